"""Runs clang-format and clang-tidy on all C++ code, or on the given folders and files.

clang-tidy spends most of its time in library headers, so each module's sources are joined into
one translation unit. Names in anonymous namespaces must therefore be unique within a module, as
the unity build needs too.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def code_files(places):
    listed = subprocess.check_output(
        ["git", "ls-files", "-zco", "--exclude-standard", "--", *places], cwd=ROOT, text=True)
    files = [Path(name) for name in listed.split("\0") if name.endswith((".cpp", ".h"))]
    return [file for file in files if (ROOT / file).exists()]


def compiler_flags(build):
    """Every include path and definition of the build, so that any module can be parsed."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                flags["-isystem" + following] = None
            elif word.startswith("-D") and word != "-DNDEBUG":
                flags[word] = None
    return ["-std=c++20", "-fPIC", "-Wall", "-Wextra", f"-I{ROOT}", *flags]


def unit_name(source):
    if source.name.endswith("_simd.cpp"):  # Highway includes these once for each target.
        return source.stem
    return "_".join(source.parts[:-1][:1 if source.parts[0] == "app" else 2])


def tidy(name, sources, scratch, flags):
    lines = []
    for index, source in enumerate(sources):
        for generated in (f"{source.stem}.moc", f"moc_{source.stem}.cpp"):
            (scratch / generated).touch()
        lines += [f"#define main main{index}", f'#include "{source}"', "#undef main"]
    unit = scratch / f"{name}.cpp"
    unit.write_text("\n".join(lines) + "\n")
    result = subprocess.run(
        ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit, "--",
         f"-I{scratch}", *flags], capture_output=True, text=True, check=False)
    print(f"clang-tidy {name}: {len(sources)} files", flush=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main():
    build = Path(sys.argv[1]).resolve()
    files = code_files(sys.argv[2:])
    formatted = subprocess.run(
        ["clang-format-19", "--dry-run", "--Werror", *files], cwd=ROOT, check=False).returncode == 0

    units = {}
    for source in files:
        if source.suffix == ".cpp":
            units.setdefault(unit_name(source), []).append(source)
    scratch = build / "lint"
    scratch.mkdir(exist_ok=True)
    flags = compiler_flags(build)
    largest_first = sorted(units.items(), key=lambda unit: -len(unit[1]))
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count()))) as pool:
        clean = all(list(pool.map(lambda unit: tidy(*unit, scratch, flags), largest_first)))
    return 0 if formatted and clean else 1


if __name__ == "__main__":
    sys.exit(main())
