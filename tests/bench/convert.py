#!/usr/bin/env python3
"""Times `sandtable convert` against `tiled --export-map` on a large map.

usage: convert.py PROGRAM [RUNS]

The map has 100,000 objects and a 1024 x 1024 CSV layer. Figures are medians of whole processes.
"""
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDE = 1024
OBJECTS = 100_000


def some_object(number, chance):
    """Tiles, boxes and points of twenty classes. A tenth have a stat of their own, a tenth are
    turned, and half lie off the pixel grid."""
    kind = chance.randrange(20)
    x, y = (chance.randrange(SIDE * 16) + number % 2 * chance.random() for _ in "xy")
    gid = f' gid="{kind + 1}"' if kind < 10 else ""
    size = ' width="16" height="16"' if kind < 18 else ""
    turn = f' rotation="{chance.randrange(360)}"' if chance.random() < 0.1 else ""
    inside = "" if size else "   <point/>\n"
    if chance.random() < 0.1:
        inside = ('   <properties>\n    <property name="health" type="int" '
                  f'value="{chance.randrange(1, 100)}"/>\n   </properties>\n{inside}')
    start = f'  <object id="{number}" type="kind_{kind}"{gid} x="{x:g}" y="{y:g}"{size}{turn}'
    return f"{start}>\n{inside}  </object>\n" if inside else f"{start}/>\n"


def write_map(program, folder):
    subprocess.run([program, "convert", "builtin:starters/meadow.sandtable", folder / "art.tmx"],
                   check=True)
    chance = random.Random(1)
    cells = ",\n".join(",".join(str(chance.randrange(1, 200)) for _ in range(SIDE))
                       for _ in range(SIDE))
    objects = "".join(some_object(number + 1, chance) for number in range(OBJECTS))
    (folder / "large.tmx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="meadow" tilewidth="16" tileheight="16">
  <image source="art-art/meadow.png"/>
 </tileset>
 <layer id="1" name="Ground" width="{SIDE}" height="{SIDE}">
  <data encoding="csv">
{cells}
</data>
 </layer>
 <objectgroup id="2" name="Things">
{objects} </objectgroup>
</map>
""")


def measure(command, folder):
    """Seconds on the clock, seconds of CPU, and peak megabytes."""
    (folder / command[-1]).unlink(missing_ok=True)
    start = time.perf_counter()
    # Through GNU time, as a child's own peak starts at that of this large process.
    report = subprocess.run(["time", "-f", "%U %S %M", *command], cwd=folder, check=True, text=True,
                            stderr=subprocess.PIPE,
                            env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}).stderr
    user, system, peak = map(float, report.split()[-3:])
    return time.perf_counter() - start, user + system, peak / 1024


def compare(program, runs=5):
    program = Path(program).resolve()
    cases = [("large.tmx", "out.sandtable", "tmx"), ("large.tmx", "out.tmx", "tmx"),
             ("large.tmx", "out.json", "json"), ("out.sandtable", "again.sandtable", "tmx")]
    print("| From | To | Clock, s | CPU, s | MB | Tiled: clock | CPU | MB | Share of clock | Of CPU |")
    print("|---" * 10 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_map(program, folder)
        for source, target, syntax in cases:
            commands = [[program, "convert", source, target]]
            if shutil.which("tiled"):
                commands.append(["tiled", "--export-map", syntax, "large.tmx", f"peer.{syntax}"])
            # In turns, so that both meet the same noise.
            turns = [[measure(command, folder) for command in commands] for _ in range(runs)]
            ours, *peer = ([statistics.median(figures) for figures in zip(*results)]
                           for results in zip(*turns))
            cells = [Path(source).suffix, Path(target).suffix]
            cells += ["{:.2f} | {:.2f} | {:.0f}".format(*figures) for figures in (ours, *peer)]
            cells += [f"{ours[0] / theirs[0]:.2f} | {ours[1] / theirs[1]:.2f}" for theirs in peer]
            print("|", " | ".join(cells), "|" if peer else "| absent |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    compare(sys.argv[1], *map(int, sys.argv[2:]))
