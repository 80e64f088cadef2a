#!/usr/bin/env bash
# Makes the .deb files and the .tar.gz of a finished build, in its folder. Usage: package.sh BUILD_DIR
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "${1:?usage: package.sh BUILD_DIR}" && pwd)
version=$("$build/bin/diorama" --version | cut --delimiter=' ' --fields=2)
architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-Diorama} <${DEBEMAIL:-maintainers@diorama.invalid}>"
stage=$build/stage
rm -rf "$stage"

# Finishes the folder of one package. Usage: make_deb NAME SECTION DEPENDS SUMMARY DESCRIPTION [RECOMMENDS]
make_deb() {
    local name=$1 root=$stage/$1
    local doc=$root/usr/share/doc/$name
    mkdir -p "$root/DEBIAN" "$doc"
    cp "$here/../LICENSE" "$doc/copyright"
    printf '%s (%s) stable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' \
        "$name" "$version" "$version" "$maintainer" "$(date --rfc-email)" | gzip -9n >"$doc/changelog.gz"

    cat >"$root/DEBIAN/control" <<END
Package: $name
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut --fields=1)
Section: $2
Priority: optional
Depends: $3${6:+
Recommends: $6}
Description: $4
 $5
END
    (cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
    dpkg-deb --root-owner-group --build "$root" "$build/${name}_${version}_$architecture.deb"
}

# dpkg-shlibdeps wants to find itself in a source package.
linked_packages() {
    mkdir -p "$stage/debian"
    echo "Source: diorama" >"$stage/debian/control"
    (cd "$stage" && dpkg-shlibdeps -O "$stage"/diorama/usr/bin/* 2>/dev/null) | cut --delimiter== --fields=2-
}

# They are made from --help, with a page for each of diorama's commands.
add_man_pages() {
    local folder=$1/share/man/man1
    mkdir -p "$folder"

    page() {
        help2man --no-info --source="Diorama $version" --version-string="$version" --name="$2" "${@:3}" |
            sed -e "s/^\.TH DIORAMA /.TH ${1^^} /" -e "s/^diorama \\\\- /$1 \\\\- /" >"$folder/$1.1"
        cat >>"$folder/$1.1" <<'END'
.SH "SEE ALSO"
diorama(1), diorama\-editor(1), diorama\-player(1), and a page for each command, such as diorama\-export(1).
.PP
The manual is in share/diorama/docs, and F1 shows it in the editor.
END
    }
    page diorama "run, check, merge and export Diorama scenes" "$build/bin/diorama"
    page diorama-editor "edit Diorama scenes" "$build/bin/diorama-editor"
    page diorama-player "play a Diorama game" "$build/bin/diorama-player"
    "$build/bin/diorama" --help | grep -E '^  [a-z]+  ' | while read -r command summary; do
        page "diorama-$command" "$summary" --help-option="$command --help" "$build/bin/diorama"
    done
}

library_packages() {
    awk '/^\[/ { wanted = ($0 == "[build]") } wanted && /-dev$/ { printf "%s, ", $0 }' "$here/packages.txt"
}

cmake --install "$build" --prefix "$stage/diorama/usr" --component programs --strip >/dev/null
add_man_pages "$stage/diorama/usr"
gzip -9n "$stage"/diorama/usr/share/man/man1/*
make_deb diorama graphics "$(linked_packages), qt6-qpa-plugins, libgl1-mesa-dri, fonts-inter, xdg-utils" \
    "3D scene editor and runtime" "Build a scene in the editor, script it in Lua, and export it as a game." qt6-wayland

cmake --install "$build" --prefix "$stage/diorama-dev/usr" --component sdk >/dev/null
make_deb diorama-dev libdevel "$(library_packages)pkg-config, diorama (= $version)" \
    "C++ libraries and headers of Diorama" "Add components, policies, systems and scripts in C++."

name=diorama-$version-linux-$(uname --machine)
cmake --install "$build" --prefix "$stage/$name" --strip >/dev/null
add_man_pages "$stage/$name"
cmake -DPREFIX="$stage/$name" -DQT_PLUGINS="$(qtpaths6 --plugin-dir)" -P "$here/bundle.cmake"
tar --create --gzip --owner=0 --group=0 --directory="$stage" --file="$build/$name.tar.gz" "$name"
echo "Made $build/$name.tar.gz"
