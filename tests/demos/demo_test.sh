#!/usr/bin/env bash
# A demo has to end by itself, give a picture, and log what it logged in Chromium and Firefox.
# Usage: demo_test.sh PATH-TO-TASKWHEEL PAGE
set -euo pipefail

stem=${2%.html}
picture=$(mktemp)
trap 'rm -f "$picture"' EXIT

steps=()
[[ ! -f $stem.steps ]] || steps=(--steps "$stem.steps")
"$1" run "$2" "${steps[@]}" --screenshot "$picture" | diff --unified "$stem.expected" -
[[ -s $picture ]]
