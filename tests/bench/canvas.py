#!/usr/bin/env python3
"""Times the canvas against LÖVE's SpriteBatch.

usage: canvas.py PROGRAM [RUNS]     with the target canvas_bench built beside the program

Figures are medians of CPU milliseconds, all threads counted, at 1280 x 720 under Xvfb.
"""
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# Sprites, how many of them are in view, and their side in screen pixels.
SCENES = [(10_000, 10_000, 12), (10_000, 250, 32), (100_000, 100_000, 12), (100_000, 100_000, 4),
          (100_000, 250, 32)]


def on_display(*command):
    return subprocess.run(["xvfb-run", "-a", "-s", "-screen 0 1920x1200x24", *map(str, command)],
                          check=True, stdout=subprocess.PIPE, text=True).stdout


def medians(runs, *command):
    results = [json.loads(on_display(*command).splitlines()[-1]) for _ in range(runs)]
    return {key: statistics.median(result[key] for result in results) for key in results[0]}


def compare(program, runs=3):
    bench = Path(program).with_name("canvas_bench")
    print("| Sprites | In view | Size | Sandtable | LÖVE | Share |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "tank.png"
        on_display(bench, "picture", picture)
        for scene in SCENES:
            ours = medians(runs, bench, "sprites", *scene)["ms"]
            peer = "absent | "
            if shutil.which("love"):
                theirs = medians(runs, "love", Path(__file__).with_suffix(""), *scene, picture)["ms"]
                peer = f"{theirs:.1f} | {ours / theirs:.2f}"
            print("| {:,} | {:,} | {} px".format(*scene), f"| {ours:.1f} | {peer} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    compare(sys.argv[1], *map(int, sys.argv[2:]))
