# shellcheck shell=bash
# What the window's tests share: a display of their own, and a real mouse and keyboard.
# The script that sources this takes the path to taskwheel as its argument.

taskwheel=$1
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck disable=SC2034
cases=$here/cases
scratch=$(mktemp -d)
program=
unset WAYLAND_DISPLAY SDL_VIDEODRIVER DISPLAY
export LSAN_OPTIONS="suppressions='$here/leaks.supp'"

clean_up() {
  [[ -z $program ]] || kill -KILL "$program" || true
  [[ -z ${server-} ]] || kill "$server" || true
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*"
  cat "$scratch/log"
  exit 1
}

# Usage: eventually COMMAND...
eventually() {
  for _ in {1..600}; do
    if "$@"; then return; fi
    sleep 0.05
  done
  fail "$*"
}

logged() { grep -qxF "$1" "$scratch/log"; }
titled() { window=$(xdotool search --onlyvisible --name "^$1\$"); }
has_ended() { ! kill -0 "$program" 2>/dev/null; }
point_at() { xdotool mousemove --window "$window" "$1" "$2"; }

# Usage: shows X Y RRGGBB
# Xvfb keeps its screen in a file that ends with the pixels, four bytes each.
shows() {
  local screen=$scratch/Xvfb_screen0
  local offset=$(($(stat --format=%s "$screen") - 4 * (1400 * (800 - $2) - $1)))
  [[ $(od --address-radix=n --format=x4 --skip-bytes="$offset" --read-bytes=4 "$screen") == *"$3" ]]
}

# Usage: open_page TITLE ARGUMENT...
open_page() {
  local title=$1
  shift
  "$taskwheel" open "$@" >"$scratch/log" 2>&1 &
  program=$!
  eventually titled "$title"
  xdotool windowmove "$window" 0 0 windowfocus "$window"
}

# Usage: expect_exit STATUS
expect_exit() {
  local status=0
  eventually has_ended
  wait "$program" || status=$?
  program=
  ((status == $1)) || fail "the exit status is $status, not $1"
}

start_display() {
  Xvfb -displayfd 3 -screen 0 1400x800x24 -fbdir "$scratch" -nolisten tcp -noreset 3>"$scratch/display" 2>"$scratch/log" &
  server=$!
  eventually test -s "$scratch/display"
  export DISPLAY
  DISPLAY=:$(<"$scratch/display")
}
