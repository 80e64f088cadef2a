#!/usr/bin/env bash
# Prints the folder with Emscripten's programs, after installing them if need be.
# Debian 12's Emscripten is too old for C++20's ranges, so this one comes from conda-forge.
set -euo pipefail

version=4.0.9
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/emscripten-$version

if [[ -n ${EMSDK:-} ]]; then
    echo "$EMSDK/upstream/emscripten"
elif [[ -e $prefix/complete ]]; then
    echo "$prefix/bin"
elif command -v micromamba >/dev/null; then
    echo "Installing Emscripten $version into $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "emscripten=$version" >&2

    # The optimiser that the package asks for is too old for it.
    micromamba create --quiet --yes --prefix "$prefix/binaryen" --channel conda-forge binaryen=121 >&2
    printf '\nBINARYEN_ROOT = LLVM_ROOT + "/../binaryen"\n' >>"$prefix/lib/emscripten-$version/.emscripten"
    touch "$prefix/complete"
    echo "$prefix/bin"
else
    echo "The web player needs Emscripten $version. Install micromamba, with which this script fetches it," >&2
    echo "or install that version with Emscripten's own emsdk and load its emsdk_env.sh." >&2
    exit 1
fi
