#!/bin/bash
# Usage: replays/compat/freeze.sh VERSION
# Stores what a release must go on opening and offering, beside the sources written for it. Run it once, from the root.
set -euo pipefail
. tests/compat/common.sh
release=replays/compat/${1:?name the version}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export BUILD=$PWD/build IRONSTEP=$PWD/build/ironstep

if [ "$(cd "$release" && echo *)" != 'plugin.c plugin.yaml program.c' ]; then
    echo "$release must hold plugin.c, plugin.yaml and program.c, and nothing else: a release is frozen once." >&2
    exit 1
fi
make -s
git archive --format=tar HEAD tests/scenarios examples/arena examples/recipes | gzip -9n >"$release/rules.tar.gz"
run_program "$release" "$scratch" >"$release/program.txt"
python3 tests/compat/surface.py "$IRONSTEP" >"$release/surface.txt"
describe_libraries "$scratch/build" "$release"
gzip -9n "$release"/*.abi
"$IRONSTEP" record examples/arena/arena.yaml --players 6 --ticks 5400 --seed 11 -o "$release/compact.replay"
"$IRONSTEP" record examples/arena/arena.yaml --players 3 --ticks 900 --seed 12 --detail full -o "$release/full.replay"

# Not named .replay, so that `ironstep verify replays` needs no plugin.
build_plugin "$release" "$scratch"
"$IRONSTEP" record "$release/plugin.yaml" --plugin "$scratch/plugin.so" --players 3 --ticks 600 --seed 13 --detail full \
    -o "$release/plugin.recording"
"$IRONSTEP" dump "$release/plugin.recording" --plugin "$scratch/plugin.so" --tick 299 --save "$release/plugin.snapshot"
