#!/usr/bin/env bash
# Drives `taskwheel open` with a real mouse on a display of its own.
# Usage: window_test.sh PATH-TO-TASKWHEEL
set -euo pipefail

# shellcheck source=tests/window/display.sh
source "$(dirname "${BASH_SOURCE[0]}")/display.sh"

echo "without a display, open says so"
"$taskwheel" open "$cases/window.html" >"$scratch/log" 2>&1 &
program=$!
expect_exit 2
grep -q "there is no display" "$scratch/log" || fail "the message does not name the cause"

start_display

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
  open_page "Window test" "$cases/window.html" --max-cpu inf --step "eval runAway('$runaway')"
  eventually logged "running away"
  xdotool key ctrl+q
  expect_exit 0
done
