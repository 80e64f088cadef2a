#!/usr/bin/env bash
# Installs a build, and builds and runs the SDK's example, as it is and as it was released, against
# nothing but that and its libraries.
# Usage: sdk_test.sh BUILD_DIR [PREFIXES_OF_LIBRARIES]
set -euo pipefail

frozen=$(realpath "$(dirname "$0")/frozen/lighthouse")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved"
cd "$scratch"

cp -r moved/share/diorama/examples/lighthouse .
(cd moved/include/diorama && find . -name '*.h' -printf '#include "%P"\n') >lighthouse/every_header.cpp
echo 'target_sources(lighthouse-editor PRIVATE every_header.cpp)' >>lighthouse/CMakeLists.txt

cp -r "$frozen" released

cat >export.lua <<'END'
editor.set(editor.find("Lamp"), "beacon.code", "#.")
editor.export("game")
editor.quit()
END

for example in released lighthouse; do
    cmake -S "$example" -B "$example-build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved;${2:-}" >/dev/null
    cmake --build "$example-build"

    rm -rf game
    "$example-build/lighthouse-editor" "$example/coast.scene.json" --script export.lua
    diff <("$example-build/lighthouse" game) \
        <(printf '%s\n' "dark at 30" "lit at 60" "dark at 90" "lit at 120" "dark at 150" "lit at 180")
done

cat >chart.lua <<'END'
assert(editor.get("lamp", "beacon.sectors.south.from") == 135)
editor.set("lamp", "beacon.chart", "charts/harbour.chart")
editor.export("charted")
END
lighthouse-build/lighthouse-editor lighthouse/coast.scene.json --headless --script chart.lua
diff <(lighthouse-build/lighthouse charted) \
    <(printf '%s\n' "dark at 30" "lit at 60" "dark at 90" "dark at 120" "dark at 150" "lit at 180")
