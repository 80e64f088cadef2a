#!/usr/bin/env bash
# Prints the clang-tidy to lint with, after installing it if need be.
# That of conda-forge is more than twice as quick as Debian's, so it is used wherever micromamba can fetch it.
set -euo pipefail

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/clang-tools-22

if [[ -n ${CLANG_TIDY:-} ]]; then
    echo "$CLANG_TIDY"
elif [[ -x $prefix/bin/clang-tidy ]] || { command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge clang-tools=22 clang-22 >&2; }; then
    echo "$prefix/bin/clang-tidy"
else
    "$(dirname "$0")/dependencies.sh" debian-tidy >&2
    echo clang-tidy-16
fi
