#!/usr/bin/env bash
# Drives `taskwheel open` with a real mouse on a display of its own.
# Usage: window_test.sh PATH-TO-TASKWHEEL
set -euo pipefail

taskwheel=$1
here=$(dirname "${BASH_SOURCE[0]}")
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
  local offset=$(($(stat --format=%s "$screen") - 4 * (1024 * (768 - $2) - $1)))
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

echo "without a display, open says so"
"$taskwheel" open "$cases/window.html" >"$scratch/log" 2>&1 &
program=$!
expect_exit 2
grep -q "there is no display" "$scratch/log" || fail "the message does not name the cause"

Xvfb -displayfd 3 -screen 0 1024x768x24 -fbdir "$scratch" -nolisten tcp -noreset 3>"$scratch/display" 2>"$scratch/log" &
server=$!
eventually test -s "$scratch/display"
export DISPLAY
DISPLAY=:$(<"$scratch/display")

echo "the page is shown, and follows the mouse"
open_page "Window test" "$cases/window.html"
eventually shows 20 20 ff0000
point_at 50 50
eventually shows 20 20 0000ff

echo "a click is trusted, and microtasks run between its listeners"
xdotool click 1
eventually logged "click at 50,50 trusted: listener, microtask, listener"
eventually titled "Clicked"

echo "the page follows the window's size"
xdotool windowsize "$window" 500 400
eventually logged "resized to 500x400"
eventually shows 499 50 ffff00

echo "the wheel scrolls"
point_at 150 50
xdotool click --repeat 3 5
eventually shows 120 20 00ff00
xdotool click 1
eventually logged "clicked below"

echo "Ctrl+W closes the window"
xdotool key ctrl+w
expect_exit 0

echo "keys reach a field, at the caret that a click placed"
open_page "Controls" "$cases/controls.html"
point_at 150 15
xdotool click 1 type "Hi!"
eventually logged "field: abHi!"
point_at 2 15
xdotool click 1 key Delete
eventually logged "field: bHi!"

echo "a click opens a select, and another chooses"
point_at 50 55
xdotool click 1
eventually shows 90 100 00ff00
point_at 90 100
xdotool click 1
eventually logged "list: two"

echo "a slider follows a drag"
point_at 60 208
xdotool mousedown 1
point_at 198 208
xdotool mouseup 1
eventually logged "slider: 100"

echo "the wheel scrolls an element"
point_at 50 350
xdotool click 5
eventually logged "pane: 60"

echo "a media query reports a resize"
xdotool windowsize "$window" 500 500
eventually logged "narrow: true"
xdotool key ctrl+w
expect_exit 0

for runaway in loop microtasks; do
  echo "the window closes while the page is stuck in endless $runaway"
  open_page "Window test" "$cases/window.html" --step "eval runAway('$runaway')"
  eventually logged "running away"
  xdotool key ctrl+q
  expect_exit 0
done
