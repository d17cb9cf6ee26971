#!/bin/sh
# Records every golden anew. Run it only for a change in play that is meant, and say in the commit what changed;
# `ironstep bless` keeps the recorded input instead, and tells what moved.
set -eu
cd "$(dirname "$0")/.."
ironstep=${IRONSTEP:-build/ironstep}
arena=examples/arena/arena.yaml
workshop=replays/sources/workshop.yaml
snapshot=$(mktemp)
trap 'rm -f "$snapshot"' EXIT

mkdir -p replays/arena
"$ironstep" record $arena -o replays/arena/six_bots.replay --players 6 --seed 1
"$ironstep" record $arena -o replays/arena/ten_bots.replay --players 10 --seed 2 --ticks 600 --detail full
"$ironstep" record $arena -o replays/arena/lobby.replay --inputs replays/sources/lobby.csv --detail full
"$ironstep" record $workshop -o replays/workshop.replay --players 4 --seed 3 --detail full
"$ironstep" record replays/sources/mistakes.yaml -o replays/mistakes.replay --players 1 --ticks 40 --detail full
"$ironstep" record replays/sources/corners.yaml -o replays/corners.replay --inputs replays/sources/corners.csv --detail full

# A match that starts from a snapshot, in the middle of everything.
"$ironstep" dump replays/workshop.replay --tick 200 --save "$snapshot"
"$ironstep" record $workshop -o replays/resumed.replay --resume "$snapshot" --players 4 --seed 3 --ticks 260 --detail full
