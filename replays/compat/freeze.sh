#!/bin/bash
# Usage: replays/compat/freeze.sh VERSION
# Stores what a release must go on opening and offering, beside the sources written for it. Run it once, from the root.
# The sources are program.c, plugin.c, plugin.yaml and any folders of scenarios, one to a file, up to tick 180.
set -euo pipefail
. tests/compat/common.sh
release=replays/compat/${1:?name the version}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export BUILD=${BUILD:-build}
export IRONSTEP=$BUILD/ironstep

if [ -n "$(find "$release" -type f ! -name '*.c' ! -name '*.yaml')" ]; then
    echo "$release must hold nothing but its sources: a release is frozen once." >&2
    exit 1
fi
make -s -j"$(nproc)" BUILD="$BUILD"
if [ "$("$IRONSTEP" --version)" != "ironstep $1" ]; then
    echo "Set IRON_VERSION to $1 first." >&2
    exit 1
fi
check_scenarios "$release" "$scratch"
git archive --format=tar HEAD tests/scenarios examples/{arena,recipes,parts,moba,rts,fighter} | gzip -9n >"$release/rules.tar.gz"
run_program "$release" "$scratch" >"$release/program.txt"
python3 tests/compat/surface.py "$IRONSTEP" >"$release/surface.txt"
describe_libraries "$scratch/build" "$release"
gzip -9n "$release"/*.abi

# Every replay is verified on nine platforms, most of them emulated, so these are short.
"$IRONSTEP" record examples/arena/arena.yaml --players 6 --ticks 900 --seed 11 -o "$release/compact.replay"
"$IRONSTEP" record examples/arena/arena.yaml --players 3 --ticks 300 --seed 12 --detail full -o "$release/full.replay"
"$IRONSTEP" record examples/moba/moba.yaml --players 10 --ticks 900 --seed 14 -o "$release/moba.replay"
"$IRONSTEP" record examples/rts/rts.yaml --players 2 --ticks 900 --seed 15 -o "$release/rts.replay"
"$IRONSTEP" record examples/fighter/fighter.yaml --players 2 --ticks 900 --seed 16 -o "$release/fighter.replay"
for scenario in "$release"/*/*.yaml; do
    [ -e "$scenario" ] || continue
    "$IRONSTEP" record "$scenario" --ticks 181 --detail full -o "${scenario%.yaml}.replay"
done

# Not named .replay, so that `ironstep verify replays` needs no plugin.
build_plugin "$release" "$scratch"
"$IRONSTEP" record "$release/plugin.yaml" --plugin "$scratch/plugin.so" --players 3 --ticks 600 --seed 13 --detail full \
    -o "$release/plugin.recording"
"$IRONSTEP" dump "$release/plugin.recording" --plugin "$scratch/plugin.so" --tick 299 --save "$release/plugin.snapshot"
