#!/usr/bin/env bash
# Fetches Debian's sources of the libraries that the web player is made with, each into a folder of its name.
# Usage: web_sources.sh FOLDER
set -euo pipefail

packages=(bullet draco flac fmtlib freetype harfbuzz imgui libogg libsndfile libvorbis libwebp lua5.4 meshoptimizer opus
    recastnavigation simdjson zlib)

mkdir -p "${1:?usage: web_sources.sh FOLDER}"
folder=$(cd "$1" && pwd)
download=$folder/.download

# Apt gets lists of its own, so this needs no root and changes nothing in the system.
private_apt() {
    (cd "$download" && apt-get -qq -o Dir::Etc::sourcelist="$download/sources.list" -o Dir::Etc::sourceparts=- \
        -o Dir::State::lists="$download/lists" -o Dir::Cache="$download" -o APT::Sandbox::User="$(id --user --name)" "$@")
}

list_sources() {
    local release
    release=$(sed --quiet 's/^VERSION_CODENAME=//p' /etc/os-release)
    rm -rf "$download"
    mkdir -p "$download/lists/partial"

    # shellcheck disable=SC2016 # Apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' "Release: $release" | sort --unique >"$download/sources.list"
    private_apt update
}

is_listed=false
for package in "${packages[@]}"; do
    if [[ -d $folder/$package ]]; then
        continue
    fi
    if ! $is_listed; then
        list_sources
        is_listed=true
    fi

    echo "Fetching the source of $package" >&2
    private_apt source "$package" >/dev/null
    mv "$download/$package"-*/ "$folder/$package"
done
rm -rf "$download"
