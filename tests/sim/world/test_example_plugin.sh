#!/bin/sh
# The example plugin plays, records, verifies, rewinds and shows in a dump.
set -eu

plugin=$BUILD/plugins/trail.so
[ -f "$plugin" ] || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
run() {
    "$IRONSTEP" "$@" --plugin "$plugin"
}

run test examples/plugin/recall.yaml

printf 'tick,player,buttons,move_x,move_y\n0,0,0,127,0\n250,0,1,0,0\n400,0,0,0,0\n' >"$work/run.csv"
run record examples/plugin/game.yaml --inputs "$work/run.csv" --detail full -o "$work/run.replay"
run verify "$work/run.replay"

# The second footprint is left in tick 30, after 31 steps of 0.1, and has faded by tick 210.
run dump "$work/run.replay" --tick 209 | grep -Fx 'footprint[2].x = 3.1'
run dump "$work/run.replay" --tick 210 >"$work/dump"
grep -Fx 'footprint[3].x = 6.1' "$work/dump"
if grep -F 'footprint[2]' "$work/dump"; then exit 1; fi
run dump "$work/run.replay" --tick 250 | grep -Fx 'unit[1].recalls.base = 1'

run synctest examples/plugin/game.yaml --inputs "$work/run.csv"
run synctest examples/plugin/game.yaml --players 4 --ticks 400

status=0
"$IRONSTEP" verify "$work/run.replay" >"$work/without" 2>&1 || status=$?
[ $status = 4 ]
grep trail "$work/without"
