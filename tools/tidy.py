#!/usr/bin/env python3
"""Runs clang-tidy on the sources of a build, skipping those that passed with the same content.

Nearly all of its time goes into library headers, so a folder's sources are read as one translation unit.
Their file-local names must therefore differ.

Usage: tidy.py BUILD_DIR CLANG_TIDY
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "diorama" / "tidy"
HEADERS = f"^{ROOT}/(app|assets|editor|engine|serialization|tests)/"

Entry = dict[str, str]


def portable_flags(command: list[str]) -> list[str]:
    """Keeps what both compilers understand: neither GCC's warnings nor its precompiled header."""
    flags: list[str] = []
    words = iter(command)
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith(("-D", "-I", "-std=", "-fPIC")):
            flags.append(word)

    return flags


def fingerprint(compiler: str, flags: list[str], settings: bytes) -> str:
    # Comments and macros stay in, because NOLINT and several checks read them.
    text = subprocess.run([compiler, "-E", "-fdirectives-only", *flags], capture_output=True, check=False)
    return hashlib.sha256(settings + text.stdout.replace(bytes(ROOT), b"") + text.stderr).hexdigest()


def system_flags(compiler: str) -> list[str]:
    """Has a clang-tidy that was built for another system read this one's headers."""
    target = subprocess.check_output([compiler, "-dumpmachine"], text=True).strip()
    return ["--gcc-toolchain=/usr", "--sysroot=/", f"--target={target}"]


def passes(tidy: str, batch: list[Entry], settings: bytes) -> bool:
    command = shlex.split(batch[0]["command"])
    *others, last = sorted(entry["file"] for entry in batch)
    flags = portable_flags(command) + [word for file in others for word in ("-include", file)]
    stamp = CACHE / fingerprint(command[0], [*flags, last], settings)
    if stamp.exists():
        return True

    call = [tidy, "--quiet", f"--header-filter={HEADERS}", last, "--", *system_flags(command[0]), *flags]
    result = subprocess.run(call, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
        return False

    stamp.touch()
    return True


def sources_of(file: Path, build: Path) -> list[Path]:
    """The project's own sources that are compiled as this file, which may be a batch that CMake has written."""
    if not file.is_relative_to(build):
        return [file]

    batched = re.findall(r'^#include "(.*\.cpp)"', file.read_text(encoding="utf-8"), re.M) if "Unity" in file.parts else []
    return [Path(source) for source in batched if not Path(source).is_relative_to(build)]


def main(build: Path, tidy: str) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    settings = (ROOT / ".clang-tidy").read_bytes() + subprocess.check_output([tidy, "--version"])

    batches: dict[tuple[str, ...], list[Entry]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        flags = portable_flags(shlex.split(entry["command"]))
        for file in sources_of(Path(entry["file"]), build):
            together = file if file.name.endswith("main.cpp") else file.parent
            batches.setdefault((str(together), *flags), []).append({**entry, "file": str(file)})

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda batch: passes(tidy, batch, settings), batches.values()))

    print(f"clang-tidy: {sum(results)} of {len(results)} batches pass")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2]))
