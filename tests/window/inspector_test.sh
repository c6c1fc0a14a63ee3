#!/usr/bin/env bash
# Pauses, steps and reloads `taskwheel open`. While it is paused, the window's title says where.
# Usage: inspector_test.sh PATH-TO-TASKWHEEL
set -euo pipefail
# shellcheck source=tests/window/display.sh
source "$(dirname "${BASH_SOURCE[0]}")/display.sh"
export LC_ALL=C.UTF-8

title_has() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
log_is() { [[ $(paste -sd, "$scratch/log") == "$1" ]]; }

# Usage: step KEY WHERE [LOG]
step() {
  xdotool key "$1"
  eventually title_has "$2"
  (($# < 3)) || log_is "$3" || fail "at '$2' the log is not '$3'"
}

close_with() {
  xdotool key ctrl+w
  expect_exit "$1"
}

start_display

echo "input given while paused waits in its queue"
open_page "Steps" "$cases/steps.html"
eventually shows 20 20 ff0000
step F8 "paused: The loop is idle"
point_at 50 50
xdotool click 1
eventually title_has "Your input waits"
eventually shows 1030 610 ffe3c4

echo "a step runs one task, or one microtask, and the page is painted only between tasks"
step F10 "Task 2 runs the click listener" ""
step F9 "queues Task 3"
step F11 "Microtask 1 (queueMicrotask) starts" "listener"
step F11 "Microtask 2 (queueMicrotask) starts" "listener,first microtask"
shows 20 20 ff0000 || fail "the page was painted within a task"
step F10 "Task 3 (timer) starts" "listener,first microtask,second microtask"

echo "the first button lets the page run again"
point_at 840 30
xdotool click 1
eventually logged "timer"
eventually shows 20 20 0000ff

echo "F12 gives the page the whole window"
xdotool key F12
eventually shows 1000 700 ffffff
eventually shows 1355 755 ffffff
close_with 0

echo "a pause takes no page time and none of the limit, and the user's text stays text"
cat >"$scratch/pause.js" <<'END'
const start = Date.now();
console.log('<b>\x1b[2J</b>');
console.log(Date.now() - start < 3000);
END
open_page ".*pause.js.*" "$scratch/pause.js" --paused --lang zh --max-cpu 2
eventually title_has "已暂停"
step F9 '控制台输出：<b>\x1b[2J</b>'
sleep 3
xdotool key F8
eventually logged true
close_with 0

echo "a page that hangs can be paused and reloaded"
echo "console.log('hanging'); for (;;);" >"$scratch/hang.js"
open_page ".*hang.js" "$scratch/hang.js" --max-cpu inf
eventually logged "hanging"
step F8 "This task has been running for"
step F5 "Task 1 runs the script" "hanging"
close_with 0

echo "saving the file, or one that it loads, reloads it, even after a limit or while it is missing"
echo '<title>Saved</title><script src="part.js"></script>' >"$scratch/saved.html"
echo "console.log('one')" >"$scratch/part.js"
open_page "Saved" "$scratch/saved.html" --max-cpu 1
eventually logged "one"
echo "for (;;);" >"$scratch/part.js"
eventually grep -q "part.js:1" "$scratch/log"
rm "$scratch/saved.html"
eventually grep -q "cannot read" "$scratch/log"
echo "<script>console.log('two')</script>" >"$scratch/new.html"
mv "$scratch/new.html" "$scratch/saved.html"
eventually logged "two"
close_with 0

for host in node node10; do
  echo "$host is stepped in its own order, and its window outlasts it"
  order=$("$taskwheel" run "$cases/phases.js" --host "$host" | paste -sd,)
  open_page ".*phases.js" "$cases/phases.js" --host "$host" --clock virtual
  eventually log_is "$order"
  # The window learns of the end a moment after the last line.
  eventually shows 820 75 e2e4ef
  step F10 "Task 1 runs the" "$order"
  step F7 "phases.js"
  eventually log_is "$order,$order"
  close_with 0
done

echo "each order that explore finds is replayed and painted, whatever the mouse does"
"$taskwheel" explore "$cases/race.js" --json >"$scratch/orders" || true
mapfile -t tokens < <(grep -oP '"schedule": ?"\K[^"]*' "$scratch/orders" | head -4)
((${#tokens[@]} > 1)) || fail "explore found no race"
for token in "${tokens[@]}"; do
  order=$("$taskwheel" run "$cases/race.js" --schedule "$token" | paste -sd,)
  open_page ".*race.js.*" "$cases/race.js" --schedule "$token" --paused
  eventually title_has "paused"
  point_at 300 300
  xdotool click 1 key F8
  eventually log_is "$order"
  eventually shows 500 500 00ff00
  close_with 0
done

echo "each demo starts in the window without an error"
for demo in "$here"/../../scripts/demos/*.html; do
  options=(--until 300)
  # The run must outlast its steps, however busy the machine is.
  [[ ! -f ${demo%.html}.steps ]] || options=(--steps "${demo%.html}.steps" --clock virtual --until 5000)
  "$taskwheel" open "$demo" "${options[@]}" >"$scratch/log" 2>&1 &
  program=$!
  expect_exit 0
done

echo "a step that --until leaves out is named"
"$taskwheel" open "$cases/steps.html" --until 50 --step 'wait 60000' --step 'press a' >"$scratch/log" 2>&1 &
program=$!
expect_exit 2
grep -q "before the step 'press a'" "$scratch/log" || fail "the step is not named"

echo "the window closes at --until"
"$taskwheel" open "$cases/steps.html" --until 50 --dump-dom >"$scratch/log" 2>&1 &
program=$!
expect_exit 0
grep -q "<title>Steps</title>" "$scratch/log" || fail "the markup is missing"
