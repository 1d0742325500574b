#!/usr/bin/env python3
"""Times the editor on 100,000 placed units and 1024 x 1024 tiles, and in a large battle.

usage: editor.py PROGRAM [RUNS]     with the target editor_bench built beside the program

Figures are medians, under Xvfb. Opening is timed from outside, until the process goes idle.
"""
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from canvas import medians, on_display


def interface_seconds(pid):
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


def open_until_idle(command, home):
    """Seconds until its interface thread rests, all its CPU seconds, and its peak megabytes."""
    folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    start = time.perf_counter()
    process = subprocess.Popen(command, env={**os.environ, **folders}, stderr=subprocess.DEVNULL)
    step, ready, resting, used = 0.02, None, 0, 0.0
    while resting < 2 / step:
        time.sleep(step)
        before, used = used, interface_seconds(process.pid)
        resting = resting + 1 if used - before < step / 10 else 0
        if resting == 0 and ready is None:
            last_busy = time.perf_counter() - start
        if resting * step >= 0.1 and used > 0.1 and ready is None:
            ready = last_busy
    ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    peak = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    process.kill()
    process.wait()
    shutil.rmtree(home, ignore_errors=True)
    return ready, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def compare_opening(program, folder, runs):
    commands = {"Sandtable": [program, folder / "large.sandtable"]}
    if shutil.which("tiled"):
        commands["Tiled"] = ["tiled", folder / "large.tmx"]
    turns = [[open_until_idle(command, folder / "home") for command in commands.values()]
             for _ in range(runs)]
    print("| Opening | Until it answers, s | CPU, s | Peak MB |\n|---|---|---|---|")
    for name, results in zip(commands, zip(*turns)):
        print("| {} | {:.2f} | {:.2f} | {:.0f} |".format(name, *map(statistics.median, zip(*results))))


def compare(program, runs=3):
    bench = Path(program).with_name("editor_bench")
    with tempfile.TemporaryDirectory() as name:
        level = Path(name) / "large.sandtable"
        on_display(bench, "level", level)
        subprocess.run([program, "convert", level, level.with_suffix(".tmx")], check=True)
        print(on_display(sys.executable, __file__, "--opening", program, name, runs))
        for title, words in (("Gesture, ms", ("gestures", level)),
                             ("Longest pause with a panel open, ms", ("panels", level)),
                             ("Melee, 100,000 units", ("battle", 100_000))):
            print(f"| {title} | |\n|---|---|")
            for figure, value in medians(runs, bench, *words).items():
                print(f"| {figure} | {value:.4g} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--opening"]:
        compare_opening(sys.argv[2], Path(sys.argv[3]), int(sys.argv[4]))
    elif len(sys.argv) in (2, 3):
        compare(sys.argv[1], *map(int, sys.argv[2:]))
    else:
        sys.exit(__doc__)
