"""Times Sandtable against its peers: ./dev bench [NAME]...

Every figure is a ratio of medians taken in this run. A peer that is absent is skipped. The peers'
sources are looked for in $SANDTABLE_PEERS, or else in ../shared/peers.
"""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = Path(os.environ.get("SANDTABLE_PEERS", ROOT.parent / "shared" / "peers"))
SEEDS = (1, 2, 3)
WARMUP_SECONDS = 10


def output(*command):
    return json.loads(subprocess.check_output([str(word) for word in command]))


def both(field):
    return [f"types.a.{field}", f"types.b.{field}"]


def camp(team, x):
    return [f"things.team_{team}.{field}" for field in (
        "shape=rectangle", f"x={x}", "width=30 * sqrt(n)", "height=30 * sqrt(n)")]


class Bench:
    def __init__(self, program, scratch):
        self.program = program
        self.scratch = scratch
        self.peer = None
        if (PEERS / "melee.cpp").exists():
            self.peer = scratch / "melee"
            subprocess.check_call(["g++", "-std=c++20", "-O3", "-march=native",
                                   PEERS / "melee.cpp", "-o", self.peer])

    def ours(self, level, ticks, threads, settings, seed=1, warmup=WARMUP_SECONDS):
        sets = [word for setting in settings for word in ("--set", setting)]
        return output(self.program, "run", level, "--json", "--seconds", ticks / 60, "--warmup",
                      warmup, "--threads", threads, "--seed", seed, *sets)["runs"][0]["ms_per_tick"]

    def against_peer(self, title, n, ticks, threads, level="melee"):
        settings = [f"vars.n={n}"] if level == "melee" else []
        ours, theirs = [], []
        for seed in SEEDS:  # In turns, so that both meet the same noise.
            ours.append(self.ours(level, ticks, threads, settings, seed))
            if self.peer:
                theirs.append(output(self.peer, n, ticks, seed)["ms_per_tick"])
        line = f"{title:<34}{statistics.median(ours):9.4f} ms"
        if theirs:
            ratio = statistics.median(theirs) / statistics.median(ours)
            line += f"   melee.cpp {statistics.median(theirs):9.4f} ms   {ratio:.2f}x"
        print(line, flush=True)

    def melee(self):
        self.against_peer("Invaders, against n = 100", 100, 18000, 1, "invaders")
        self.against_peer("n = 100", 100, 30000, 2)
        self.against_peer("n = 10,000, one thread", 10_000, 600, 1)
        self.against_peer("n = 100,000, one thread", 100_000, 300, 1)
        self.against_peer("n = 100,000, two threads", 100_000, 300, 2)

    def million(self):
        self.against_peer("n = 1,000,000, two threads", 1_000_000, 60, 2)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
        print(f"{'peak memory':<34}{peak / 1e6:9.0f} bytes a unit")

    def cliffs(self):
        cases = {
            "as it is": [],
            # No splash: in a heap each shell would hurt everyone, and the hits would be the work.
            "all on one point": both("stand_off=0") + [
                "world.width=20", "world.height=20", "types.shell.splash=0"],
            "enemy far away": both("sight=0") + camp("a", 0) + camp("b", 100_000),
            "a huge empty world": ["world.width=131072", "world.height=131072"],
            "fast, long and large": both("speed=300") + both("width=70") + [
                "weapons.gun.range=400", "types.bullet.speed=2000", "weapons.mortar.interval=0.2"],
        }
        for title, settings in cases.items():
            small, large = (statistics.median(
                self.ours("melee", 60, 1, [f"vars.n={n}", *settings], seed, 2)
                for seed in SEEDS) * 1e6 / n for n in (5000, 50_000))
            print(f"{title:<34}{small:7.0f} ns a unit, {large:7.0f} at ten times the size"
                  f"   {large / small:.2f}x", flush=True)
        plain, roomy = (self.ours("melee", 30000, 1, ["vars.n=10", *extra])
                        for extra in ([], ["pools.bullets.capacity=1000000"]))
        print(f"{'ten units, a pool of a million':<34}{roomy / plain:7.2f}x the time")

    def maze(self):
        side = 512

        def cell(column, row):  # A wall every eighth row, with a door every 64 cells.
            return "1" if row % 8 == 7 and (column + row * 4) % 64 > 3 else "."

        level = self.scratch / "maze.sandtable"
        level.write_text(json.dumps({
            "sandtable": 1, "world": {"width": side * 32, "height": side * 32},
            "terrains": {"wall": {"blocks_ground": True}},
            "types": {"walker": {"speed": 120, "separation": 20, "modes": {"go": {
                "target": {"kind": "place", "place": "goal"}, "move": {"kind": "approach"}}}}},
            "things": {"goal": {"kind": "region", "x": 48, "y": 48},
                       "crowd": {"kind": "spawner", "schedule": "once", "type": "walker",
                                 "count": 20_000, "shape": "world"}},
            "map": {"columns": side, "rows": side,
                    "tilesets": {"set": {"count": 1, "runs": [{"terrain": "wall"}]}},
                    "layers": {"walls": {"kind": "tiles", "tiles": [
                        " ".join(cell(column, row) for column in range(side))
                        for row in range(side)]}}}}))
        time = statistics.median(self.ours(level, 300, 2, [], seed) for seed in SEEDS)
        print(f"{'20,000 units in a 512 x 512 maze':<34}{time:9.2f} ms")


def main():
    # Any other NAME.py beside this file is a benchmark that takes the program's path.
    scripts = {path.stem: path for path in Path(__file__).parent.glob("*.py")
               if path.stem != Path(__file__).stem}
    known = ["melee", "cliffs", "maze", *sorted(scripts), "million"]
    chosen = sys.argv[2:] or known
    if unknown := set(chosen) - set(known):
        sys.exit(f"unknown benchmark {', '.join(unknown)}; choose from {', '.join(known)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(sys.argv[1], Path(scratch))
        for name in chosen:
            print(f"\n{name}", flush=True)
            if name in scripts:
                subprocess.check_call([sys.executable, scripts[name], sys.argv[1]])
            else:
                getattr(bench, name)()


if __name__ == "__main__":
    main()
