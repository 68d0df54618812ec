# shellcheck shell=bash disable=SC2034,SC2015
# Sourced by the scripts that run the real game in a window of their own, with no saves or settings
# but those given here. Needs Xvfb, xdotool and a Vulkan driver.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
build=${CARGO_TARGET_DIR:-target}/debug
game=$build/dangerous-deliveries
work=$(mktemp -d)
running=

need() {
    for tool; do
        command -v "$tool" >/dev/null || { echo "${0##*/}: needs $tool" >&2; exit 1; }
    done
}

need Xvfb xdotool
mkfifo "$work/display"
Xvfb -noreset -displayfd 3 -screen 0 1280x720x24 3>"$work/display" 2>/dev/null &
xvfb=$!
trap 'close; kill $xvfb; rm -rf "$work"' EXIT
read -r display <"$work/display"
export DISPLAY=:$display XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
unset WAYLAND_DISPLAY

# settings FIELDS: the fields of settings.ron for the next launch.
settings() {
    mkdir -p "$XDG_CONFIG_HOME/dangerous-deliveries"
    echo "(version: 1, $1)" >"$XDG_CONFIG_HOME/dangerous-deliveries/settings.ron"
}

# launch COMMAND...: replaces whatever is running, and gives its window the keyboard.
launch() {
    close
    "$@" >"$work/log" 2>&1 &
    running=$!
    timeout 60 xdotool search --sync --onlyvisible --name . windowfocus ||
        { cat "$work/log" >&2; exit 1; }
}

close() {
    if [ -n "$running" ]; then
        kill "$running" 2>/dev/null && wait "$running" 2>/dev/null || true
        running=
    fi
}
