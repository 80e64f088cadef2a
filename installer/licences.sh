#!/usr/bin/env bash
# Prints Diorama's licence, those of what is compiled into it, and those of the given libraries.
# Each is a shared library, or a folder of sources.
set -euo pipefail

compiled_in=(fonts-inter libcli11-dev libexpected-dev libfast-float-dev libglm-dev libimgui-dev libstb-dev libtinygltf-dev
    libutfcpp-dev nlohmann-json3-dev python3-glad)

owners() {
    for library in "$@"; do
        if [[ ! -d $library ]]; then
            { dpkg-query --search "*/$(basename "$library")" 2>/dev/null || true; } | cut --delimiter=: --fields=1
        fi
    done
}

cat "$(dirname "$0")/../LICENSE"

texts=$(
    { printf '%s\n' "${compiled_in[@]}" && owners "$@"; } | sort --unique | while read -r package; do
        printf '\n\n==== %s ====\n\n' "$package"
        cat "/usr/share/doc/$package/copyright" 2>/dev/null || echo "This system lacks its text. See the package."
    done

    for library in "$@"; do
        for text in "$library/debian/copyright" "$library/LICENSE" "$library/LICENSE.TXT" "$library/COPYRIGHT"; do
            if [[ -f $text ]]; then
                printf '\n\n==== %s ====\n\n' "$(basename "$library")"
                cat "$text"
                break
            fi
        done
    done
)
printf '%s\n' "$texts"

# Debian's files only point to the licences that many packages share.
for name in /usr/share/common-licenses/*; do
    if [[ -f $name && $texts == *"$name"* ]]; then
        printf '\n\n==== %s ====\n\n' "$name"
        cat "$name"
    fi
done
