#!/bin/bash
# What each release stored, and a program written against it, still work. Its replays are verified with the goldens.
set -euo pipefail
. tests/compat/common.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The replay verifies, and the snapshot, played on with the replay's input, ends in the same state.
check_plugin() {
    local with=(--plugin "$2/plugin.so") replay=$1/plugin.recording
    build_plugin "$1" "$2"
    "$IRONSTEP" verify "$replay" "${with[@]}"
    "$IRONSTEP" inputs "$replay" >"$2/inputs.csv"
    "$IRONSTEP" record "$1/plugin.yaml" --resume "$1/plugin.snapshot" --inputs "$2/inputs.csv" --ticks 600 "${with[@]}" \
        -o "$2/resumed.replay"
    "$IRONSTEP" hashes "$replay" "${with[@]}" | tail -n 300 | diff - <("$IRONSTEP" hashes "$2/resumed.replay" "${with[@]}")
}

python3 tests/compat/surface.py "$IRONSTEP" >"$scratch/surface.txt"
for release in replays/compat/*/; do
    work=$scratch/$(basename "$release")
    mkdir "$work"
    [ -s "$release/arena.snapshot" ]
    run_program "$release" "$work" | diff "$release/program.txt" -
    grep -q IRON_NO_PLUGINS "$BUILD/compile-flags" || check_plugin "$release" "$work"
    check_scenarios "$release" "$work"
    mapfile -t scenarios < <(grep -rlE '(^|[ {,])expect *:' --include='*.yaml' "$work")
    "$IRONSTEP" test "${scenarios[@]}"
    if grep -vxFf "$scratch/surface.txt" "$release/surface.txt"; then
        echo "Those were in $release, and are gone."
        exit 1
    fi
done
