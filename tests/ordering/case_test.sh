#!/usr/bin/env bash
# A case has to end by itself and log what it logged in Chromium and Firefox.
# Usage: case_test.sh PATH-TO-TASKWHEEL CASE [OPTION...]
set -euo pipefail

stem=${2%.*}
steps=()
[[ ! -f $stem.steps ]] || steps=(--steps "$stem.steps")
# Some cases throw on purpose, which is status 1.
{ "$1" run "${@:2}" "${steps[@]}" || (($? == 1)); } | diff --unified "$stem.expected" -
