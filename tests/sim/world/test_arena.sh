#!/bin/sh
# Bots play the arena to a winner with no fault, and today's rules still play the recorded matches the same.
set -eu
arena=examples/arena/arena.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for players in 1 2 6 10; do
    "$IRONSTEP" record $arena --players $players --seed 1 --json -o "$scratch/match.replay" | tee "$scratch/said"
    grep -q '"faults": *0,' "$scratch/said"
    grep -q '"result": *"victory"' "$scratch/said"
done
"$IRONSTEP" verify replays/revision_2/arena --rules $arena
