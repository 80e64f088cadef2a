#!/usr/bin/env bash
# Installs a build, and builds and runs the SDK's example against nothing but that and its libraries.
# Usage: sdk_test.sh BUILD_DIR [PREFIXES_OF_LIBRARIES]
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved"
cd "$scratch"

cp -r moved/share/diorama/examples/lighthouse .
(cd moved/include/diorama && find . -name '*.h' -printf '#include "%P"\n') >lighthouse/every_header.cpp
echo 'target_sources(beacon PRIVATE every_header.cpp)' >>lighthouse/CMakeLists.txt

cmake -S lighthouse -B build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved;${2:-}" >/dev/null
cmake --build build

cat >export.lua <<'END'
editor.set(editor.find("Lamp"), "beacon.code", "#.")
editor.export("game")
editor.quit()
END
build/lighthouse-editor lighthouse/coast.scene.json --script export.lua
diff <(build/lighthouse game) <(printf '%s\n' "dark at 30" "lit at 60" "dark at 90" "lit at 120" "dark at 150" "lit at 180")
