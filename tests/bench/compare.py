"""Times Sandtable against its peers: ./dev bench [NAME]...

Every figure is a ratio of medians taken in this run. A peer that is absent is skipped. The peers'
sources are looked for in $SANDTABLE_PEERS, or else in ../shared/peers.
"""

import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = Path(os.environ.get("SANDTABLE_PEERS", ROOT.parent / "shared" / "peers")).resolve()
MELEE = ROOT / "resources" / "examples" / "melee.sandtable"
SEEDS = (1, 2, 3)
WARMUP_SECONDS = 10


def output(*command, folder=None):
    text = subprocess.check_output([str(word) for word in command], text=True, cwd=folder)
    return json.loads(text[text.index("{"):])  # Godot greets first.


def both(field):
    return [f"types.a.{field}", f"types.b.{field}"]


def camp(team, x):
    return [f"things.team_{team}.{field}" for field in (
        "shape=rectangle", f"x={x}", "width=30 * sqrt(n)", "height=30 * sqrt(n)")]


def walled(side, is_wall):
    """The members of a level whose map has a wall in each cell where `is_wall(column, row)`."""
    rows = [" ".join("1" if is_wall(column, row) else "." for column in range(side))
            for row in range(side)]
    return {"terrains": {"wall": {"blocks_ground": True}},
            "map": {"columns": side, "rows": side,
                    "tilesets": {"set": {"count": 1, "runs": [{"terrain": "wall"}]}},
                    "layers": {"walls": {"kind": "tiles", "tiles": rows}}}}


class Bench:
    def __init__(self, program, scratch):
        self.program = program
        self.scratch = scratch
        self.peer = self.build_peer("melee", {})

    def build_peer(self, name, constants):
        """melee.cpp with other values for some of its constants; None if it is absent."""
        if not (PEERS / "melee.cpp").exists():
            return None
        source = (PEERS / "melee.cpp").read_text()
        for constant, value in constants.items():
            source, found = re.subn(rf"\b{constant} = [^,;]+", f"{constant} = {value}", source)
            assert found == 1, constant
        subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", "-xc++", "-", "-o",
                        self.scratch / name], input=source, text=True, check=True)
        return self.scratch / name

    def ours(self, level, ticks, threads, settings, seed=1, warmup=WARMUP_SECONDS):
        sets = [word for setting in settings for word in ("--set", setting)]
        return output(self.program, "run", level, "--json", "--seconds", ticks / 60, "--warmup",
                      warmup, "--threads", threads, "--seed", seed, *sets)["runs"][0]["ms_per_tick"]

    def against_peer(self, title, n, ticks, threads, level="melee", changes=(), peer=None):
        settings = [] if level == "invaders" else [f"vars.n={n}", *changes]
        ours, theirs = [], []
        for seed in SEEDS:  # In turns, so that both meet the same noise.
            ours.append(self.ours(level, ticks, threads, settings, seed))
            if self.peer:
                theirs.append(output(peer or self.peer, n, ticks, seed)["ms_per_tick"])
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

    def mixed(self, teams, kinds):
        """Melee with that many teams, all at war, of that many types each."""
        level = json.loads(MELEE.read_text())
        models = [level["types"].pop(key) for key in "ab"]
        spawner = level["things"]["team_a"]
        names = "abcdefgh"[:teams]
        level.update(hud=[], things={}, teams={
            team: {"enemies": [other for other in names if other != team]} for team in names})
        share = f"n / {teams * kinds}"
        for index, team in enumerate(names):
            for kind in range(kinds):
                key = f"{team}_{kind}"
                level["pools"][key] = {"capacity": share}
                level["types"][key] = {**models[index % 2], "team": team, "pool": key,
                                       "speed": 58 + 4 * kind}
                level["things"][key] = {**spawner, "type": key, "count": share}
        file = self.scratch / "mixed.sandtable"
        file.write_text(json.dumps(level))
        return file

    def variants(self):
        """The peer gets the same changes, but it has only two teams of one type."""
        n, ticks = 40_000, 200
        changed = {
            "twice the speed": (
                both("speed=128") + ["types.bullet.speed=256", "types.shell.speed=256"],
                {"kStep": "128.f / 60", "kShotStep": "256.f / 60"}),
            "longer sight and range": (
                both("sight=600") + ["weapons.gun.range=250", "weapons.mortar.range=250"],
                {"kSight": 600, "kRange": 250}),
            "larger units and splash": (
                both("width=56") + both("height=56") + ["types.shell.splash=56"],
                {"kHitReach": 32, "kBlast": 56}),
            "twice the rate of fire": (
                ["weapons.gun.interval=0.25", "weapons.mortar.interval=0.25"], {"kInterval": 15}),
        }
        for title, (changes, constants) in changed.items():
            self.against_peer(title, n, ticks, 1, changes=changes,
                              peer=self.build_peer("changed", constants))
        self.against_peer("eight types", n, ticks, 1, self.mixed(2, 4))
        self.against_peer("four teams", n, ticks, 1, self.mixed(4, 1))
        self.against_peer("eight teams", n, ticks, 1, self.mixed(8, 1))

    def scripts(self):
        for title, command, n, ticks in (
                ("LuaJIT", ["luajit", PEERS / "melee.lua"], 10_000, 600),
                ("Godot 3", ["godot3-server", "-s", PEERS / "melee.gd"], 1000, 300)):
            if not shutil.which(command[0]) or not command[-1].exists():
                print(f"{title} is absent")
                continue
            turns = [(self.ours("melee", ticks, 1, [f"vars.n={n}"], seed),
                      output(*command, n, ticks, seed, folder=self.scratch)["ms_per_tick"])
                     for seed in SEEDS]
            ours, theirs = map(statistics.median, zip(*turns))
            print(f"{f'n = {n:,}, one thread':<34}{ours:9.4f} ms   {title} {theirs:9.4f} ms"
                  f"   {theirs / ours:.1f}x", flush=True)

    def million(self):
        self.against_peer("n = 1,000,000, two threads", 1_000_000, 60, 2)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
        print(f"{'peak memory':<34}{peak / 1e6:9.0f} bytes a unit")

    def rocky(self, n):
        """Melee with rock on an eighth of the cells, so that many route to many moving goals."""
        side, chance = int(100 * n ** 0.5 / 32), random.Random(1)
        level = json.loads(MELEE.read_text())
        level.update(walled(side, lambda column, row: chance.random() < 1 / 8))
        file = self.scratch / "rocky.sandtable"
        file.write_text(json.dumps(level))
        return file

    def timed_modes(self):
        """Melee in which a unit keeps its target for a while before it looks again."""
        level = json.loads(MELEE.read_text())
        for key in "ab":
            modes = level["types"][key]["modes"]
            modes["hold"] = {**modes["fight"], "target": {"kind": "keep"}, "transitions": [
                {"when": [{"kind": "time", "at_least": "0.5..1"}], "to": "fight"}]}
            modes["fight"]["transitions"] = [{"when": [{"kind": "arrived"}], "to": "hold"}]
        file = self.scratch / "timed.sandtable"
        file.write_text(json.dumps(level))
        return file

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
            "separation and slow turns": both("separation=24") + both("turn_rate=180"),
        }
        levels = {"among rocks": self.rocky, "modes on timers": lambda n: self.timed_modes()}
        for title in (*cases, *levels):
            small, large = (statistics.median(
                self.ours(levels[title](n) if title in levels else "melee", 60, 1,
                          [f"vars.n={n}", *cases.get(title, [])], seed, 2)
                for seed in SEEDS) * 1e6 / n for n in (5000, 50_000))
            print(f"{title:<34}{small:7.0f} ns a unit, {large:7.0f} at ten times the size"
                  f"   {large / small:.2f}x", flush=True)
        plain, roomy = (
            statistics.median(self.ours("melee", 30000, 1, ["vars.n=10", *extra], seed)
                              for seed in SEEDS)
            for extra in ([], ["pools.bullets.capacity=1000000"]))
        print(f"{'ten units, a pool of a million':<34}{roomy / plain:7.2f}x the time")

    def maze(self):
        side = 512

        def is_wall(column, row):  # Every eighth row, with a door every 64 cells.
            return row % 8 == 7 and (column + row * 4) % 64 > 3

        level = self.scratch / "maze.sandtable"
        level.write_text(json.dumps({
            "sandtable": 1, "world": {"width": side * 32, "height": side * 32},
            "types": {"walker": {"speed": 120, "separation": 20, "modes": {"go": {
                "target": {"kind": "place", "place": "goal"}, "move": {"kind": "approach"}}}}},
            "things": {"goal": {"kind": "region", "x": 48, "y": 48},
                       "crowd": {"kind": "spawner", "schedule": "once", "type": "walker",
                                 "count": 20_000, "shape": "world"}},
            **walled(side, is_wall)}))
        time = statistics.median(self.ours(level, 300, 2, [], seed) for seed in SEEDS)
        print(f"{'20,000 units in a 512 x 512 maze':<34}{time:9.2f} ms")


def main():
    # Any other NAME.py beside this file is a benchmark that takes the program's path.
    scripts = {path.stem: path for path in Path(__file__).parent.glob("*.py")
               if path.stem != Path(__file__).stem}
    known = ["melee", "variants", "scripts", "cliffs", "maze", *sorted(scripts), "million"]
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
