#!/usr/bin/env bash
# Runs a command on a display of its own, with a window manager and fresh settings.
set -euo pipefail

scratch=$(mktemp -d)
helpers=()

finish() {
    kill "${helpers[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT

# Waits for a helper to write a file, which says that it is ready.
await() {
    for _ in $(seq 600); do
        if [[ -s $scratch/$1 ]]; then return; fi
        sleep 0.1
    done
    echo "with_display.sh: $1 did not start" >&2
    cat "$scratch/log" >&2
    exit 1
}

export XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch
export QT_QPA_PLATFORM=xcb LIBGL_ALWAYS_SOFTWARE=1
unset WAYLAND_DISPLAY QT_SCALE_FACTOR QT_QPA_PLATFORMTHEME XDG_CURRENT_DESKTOP DESKTOP_SESSION

Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>"$scratch/Xvfb" 2>>"$scratch/log" &
helpers+=($!)
await Xvfb
DISPLAY=:$(<"$scratch/Xvfb")
export DISPLAY

openbox --sm-disable --startup "sh -c 'echo ready >$scratch/openbox'" >>"$scratch/log" 2>&1 &
helpers+=($!)
await openbox

"$@"
