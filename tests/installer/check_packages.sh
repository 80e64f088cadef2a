#!/usr/bin/env bash
# Lints the packages, and tries them in a minimal Debian, which is given only what the manual asks for.
# It starts the programs on this display. Usage: check_packages.sh BUILD_DIR
set -euo pipefail
((EUID == 0)) || exec sudo --preserve-env=DISPLAY "$0" "$@"

build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
system=$scratch/debian
mkdir -p "$system/tmp/.X11-unix"

lintian --fail-on error "$build"/diorama*.deb
desktop-file-validate "$build"/stage/diorama/usr/share/applications/*
appstreamcli validate --no-net "$build"/stage/diorama/usr/share/metainfo/* 

# The mounts end with each command, in its namespace.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc "$0/proc" && mount --bind /tmp/.X11-unix "$0/tmp/.X11-unix" && chroot "$0" "$@"' \
        "$system" env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DISPLAY="$DISPLAY" DEBIAN_FRONTEND=noninteractive "$@"
}

add_packages() {
    inside apt-get install -qq --yes --no-install-recommends "$@" >/dev/null 2>&1
}

# Plays in a window, and holds the last frame to that of the build.
plays() {
    inside "$@" --frames 8 --dt 0.02 --size 480x270 --screenshot /tmp/seen.png

    # Where two surfaces meet at the same depth, either may win a pixel.
    local differing
    differing=$(compare -metric AE "$scratch/expected.png" "$system/tmp/seen.png" null: 2>&1) || true
    if ! [[ $differing =~ ^[0-9]+$ && $differing -le 20 ]]; then
        echo "The picture differs from the build's: $differing" >&2
        return 1
    fi
    rm "$system/tmp/seen.png"
}

# Usage: edits_and_exports BIN_DIR
edits_and_exports() {
    inside rm -rf /root/Documents /root/game
    echo "editor.create{name = 'Mine'} editor.save() editor.quit()" >"$system/tmp/edit.lua"
    inside "$1/diorama-editor" --example showcase --script /tmp/edit.lua
    grep --quiet Mine "$system/root/Documents/Diorama/showcase/main.scene.json"
    inside "$1/diorama" export /root/Documents/Diorama/showcase -o /root/game --player
    plays /root/game/diorama-player

    inside "$1/diorama" new /root/Documents/new --template third-person
    inside "$1/diorama" test /root/Documents/new
    inside "$1/diorama" export /root/Documents/new -o /root/Documents/site --web
    cmp "$build/share/diorama/web/engine.bin" "$system"/root/Documents/site/engine-*.bin
}

# shellcheck disable=SC2016
read -r mirror release < <(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' | grep -v -e -security -e -updates | sort -u)
debootstrap --variant=minbase "$release" "$system" "$mirror" >/dev/null
"$build/bin/diorama" run "$build/share/diorama/examples/showcase" --frames 8 --dt 0.02 --size 480x270 --screenshot "$scratch/expected.png"

echo "An exported game, with only a GL driver and X libraries"
add_packages libfontconfig1 libgl1 libegl1 libgl1-mesa-dri libx11-6
"$build/bin/diorama" export "$build/share/diorama/examples/showcase" -o "$system/opt/a game" --player
plays "/opt/a game/diorama-player"

echo "The archive"
add_packages libopengl0
mkdir "$system/opt/moved here"
tar --extract --strip-components=1 --directory="$system/opt/moved here" --file="$(echo "$build"/diorama-*.tar.gz)"
edits_and_exports "/opt/moved here/bin"
rm -r "$system/opt/moved here"

echo "The .deb"
cp "$build"/diorama_*.deb "$system/tmp/diorama.deb"
add_packages /tmp/diorama.deb
edits_and_exports /usr/bin

echo "All is well."
