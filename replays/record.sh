#!/bin/sh
# Usage: replays/record.sh [1]
# Records the goldens of revision 2 anew. Run it only for a change in play that is meant, and say in the commit what
# changed; `ironstep bless` keeps the recorded input instead, and tells what moved.
# With 1, it records those of revision 1. Their play is fixed for good, so only a new format of replay calls for that.
set -eu
cd "$(dirname "$0")/.."
ironstep=${IRONSTEP:-build/ironstep}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# record_arena RULES FOLDER
record_arena() {
    mkdir -p "$2"
    "$ironstep" record "$1" -o "$2/six_bots.replay" --players 6 --seed 1
    "$ironstep" record "$1" -o "$2/ten_bots.replay" --players 10 --seed 2 --ticks 600 --detail full
    "$ironstep" record "$1" -o "$2/lobby.replay" --inputs replays/sources/lobby.csv --detail full
}

# record_and_resume RULES WHOLE RESUMED OPTION...: the second starts from a snapshot, in the middle of everything.
record_and_resume() {
    rules=$1 whole=$2 resumed=$3
    shift 3
    "$ironstep" record "$rules" -o "$whole" --players 4 --seed 3 "$@"
    "$ironstep" dump "$whole" --tick 200 --save "$scratch/snapshot"
    "$ironstep" record "$rules" -o "$resumed" --resume "$scratch/snapshot" --players 4 --seed 3 --ticks 260 --detail full
}

if [ "${1:-2}" = 1 ]; then
    "$ironstep" rules replays/arena/lobby.replay -o "$scratch/arena"
    record_arena "$scratch/arena/arena.yaml" replays/arena
    record_and_resume replays/sources/workshop.yaml replays/workshop.replay replays/resumed.replay --detail full
    "$ironstep" record replays/sources/mistakes.yaml -o replays/mistakes.replay --players 1 --ticks 40 --detail full
    "$ironstep" record replays/sources/corners.yaml -o replays/corners.replay --inputs replays/sources/corners.csv --detail full
else
    record_arena examples/arena/arena.yaml replays/revision_2/arena
    "$ironstep" record examples/moba/moba.yaml -o replays/revision_2/moba.replay --players 10 --seed 1
    "$ironstep" record examples/rts/rts.yaml -o replays/revision_2/rts.replay --players 2 --seed 1
    "$ironstep" record examples/fighter/fighter.yaml -o replays/revision_2/fighter.replay --seed 1
    record_and_resume replays/sources/siege.yaml replays/revision_2/siege.replay replays/revision_2/resumed.replay --ticks 600
    "$ironstep" record replays/sources/drills.yaml -o replays/revision_2/drills.replay --inputs replays/sources/drills.csv --detail full
fi
