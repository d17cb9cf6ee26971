#!/bin/bash
# Debian's Chipmunk2D as a state that is only described, beside abilities in YAML: it records, verifies, seeks, plays in
# lockstep and names a drift, and what needs a save is refused.
. .ci/common.sh

game=tests/physics/boxes.yaml
gcc -O2 -Wall -Wextra -Werror -shared -fPIC -ffp-contract=off -Iinclude tests/physics/chipmunk.c -lchipmunk \
    -o "$SCRATCH/chipmunk.so"
run() {
    "$IRONSTEP" "$@" --plugin "$SCRATCH/chipmunk.so"
}

# Passes if the command fails with this status, and says these words.
fails() {
    local wanted=$1 words=$2 status=0
    shift 2
    run "$@" >"$SCRATCH/said" 2>&1 || status=$?
    [ "$status" = "$wanted" ] || fail "$1 gave the status $status: $(cat "$SCRATCH/said")"
    grep -E "$words" "$SCRATCH/said"
}

# Passes if a field at a tick lies between two numbers.
between() {
    run dump "$SCRATCH/played.replay" --tick "$1" |
        awk -v path="$2" -v low="$3" -v high="$4" '$1 == path { v = $3 } END { print path, v + 0; exit !(v >= low && v <= high) }'
}

# The stack of ten stands, and sways a little. A gust gives each box of mass 1 an impulse of 3, and then
# player 0 drives the lowest away.
printf 'tick,player,buttons,drive\n0,0,0,0\n60,0,1,0\n61,0,0,0\n400,0,0,-127\n' >"$SCRATCH/input.csv"
run record $game --inputs "$SCRATCH/input.csv" --ticks 600 --detail full -o "$SCRATCH/played.replay"
run verify "$SCRATCH/played.replay"
between 59 'boxes[9].pos.y' 9.2 9.6
between 59 'boxes[9].vel.x' -0.5 0.5
between 60 'boxes[9].vel.x' 2.5 3.5
between 60 'unit[1].mana.base' 40 40
between 399 'boxes[9].pos.y' 0 3
between 599 'boxes[0].vel.x' -1000 -5
run view "$SCRATCH/played.replay" -o "$SCRATCH/boxes.html"

run netsim $game --players 3 --ticks 3600 --window 0
fails 1 '^  boxes\[0\]\..*\(1 ulp apart\)$' netsim $game --players 3 --ticks 600 --window 0 --corrupt 1@300
grep 'desync at tick 300: player 1 at fault' "$SCRATCH/said"
fails 4 "rollback needs to restore the state of 'chipmunk'" netsim $game
fails 4 "synctest needs to restore the state of 'chipmunk'" synctest $game
