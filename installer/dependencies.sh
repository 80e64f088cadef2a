#!/usr/bin/env bash
# Installs the Debian packages that some jobs (groups in packages.txt) need and that are missing.
set -euo pipefail

jobs=${*:?usage: dependencies.sh JOB...}
list=$(dirname "$0")/packages.txt

if ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system. Install the equivalents of $list yourself." >&2
    exit 0
fi

wanted() {
    awk -v jobs=" $jobs " '
        /^\[/ { wanted = index(jobs, " " substr($0, 2, length($0) - 2) " ") }
        /^[a-z]/ && wanted' "$list"
}

missing=()
for package in $(wanted); do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
        missing+=("$package")
    fi
done

if ((${#missing[@]} == 0)); then
    exit 0
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
    as_root=(sudo "${as_root[@]}")
fi

echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
