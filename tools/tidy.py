#!/usr/bin/env python3
"""Runs clang-tidy on each source of a build, skipping those that passed with the same content.

Usage: tidy.py BUILD_DIR
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "diorama" / "tidy"
HEADERS = f"^{ROOT}/(app|assets|editor|engine|serialization|tests)/"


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


def fingerprint(compiler: str, file: str, flags: list[str], settings: bytes) -> str:
    # Comments and macros stay in, because NOLINT and several checks read them.
    text = subprocess.run([compiler, "-E", "-fdirectives-only", *flags, file], capture_output=True, check=False)
    return hashlib.sha256(settings + text.stdout.replace(bytes(ROOT), b"") + text.stderr).hexdigest()


def passes(entry: dict[str, str], settings: bytes) -> bool:
    command = shlex.split(entry["command"])
    flags = portable_flags(command)
    stamp = CACHE / fingerprint(command[0], entry["file"], flags, settings)
    if stamp.exists():
        return True

    call = [TIDY, "--quiet", f"--header-filter={HEADERS}", entry["file"], "--", *flags]
    result = subprocess.run(call, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
        return False

    stamp.touch()
    return True


def main(build: Path) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    settings = (ROOT / ".clang-tidy").read_bytes() + subprocess.check_output([TIDY, "--version"])
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    ours = [entry for entry in entries if not Path(entry["file"]).is_relative_to(build)]

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: passes(entry, settings), ours))

    print(f"clang-tidy: {sum(results)} of {len(results)} files pass")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
