#!/bin/bash
# What each release stored, and a program written against it, still work. Its replays are verified with the goldens.
set -euo pipefail
. tests/compat/common.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 tests/compat/surface.py "$IRONSTEP" >"$scratch/surface.txt"
for release in replays/compat/*/; do
    work=$scratch/$(basename "$release")
    mkdir "$work"
    [ -s "$release/arena.snapshot" ]
    run_program "$release" "$work" | diff "$release/program.txt" -
    mapfile -t scenarios < <(grep -rlE '(^|[ {,])expect *:' --include='*.yaml' "$work")
    "$IRONSTEP" test "${scenarios[@]}"
    if grep -vxFf "$scratch/surface.txt" "$release/surface.txt"; then
        echo "Those were in $release, and are gone."
        exit 1
    fi
done
