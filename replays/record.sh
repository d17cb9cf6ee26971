#!/bin/sh
# Records every golden anew. Run it only for a change in play that is meant, and say in the commit what changed;
# `ironstep bless` keeps the recorded input instead, and tells what moved.
set -eu
cd "$(dirname "$0")/.."
ironstep=${IRONSTEP:-build/ironstep}
arena=examples/arena/arena.yaml

mkdir -p replays/arena
"$ironstep" record $arena -o replays/arena/six_bots.replay --players 6 --seed 1
"$ironstep" record $arena -o replays/arena/ten_bots.replay --players 10 --seed 2 --ticks 600 --detail full
"$ironstep" record $arena -o replays/arena/lobby.replay --inputs replays/sources/lobby.csv --detail full
"$ironstep" record replays/sources/workshop.yaml -o replays/workshop.replay --players 4 --seed 3 --detail full
"$ironstep" record replays/sources/mistakes.yaml -o replays/mistakes.replay --players 1 --ticks 40 --detail full
