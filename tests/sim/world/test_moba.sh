#!/bin/sh
# Bots play the MOBA to a winner with no fault, it survives rollbacks and a bad link, and today's rules still play the
# recorded match the same. SEEDS=20 tries more matches.
set -eu
moba=examples/moba/moba.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for seed in $(seq "${SEEDS:-1}"); do
    for players in 2 4; do
        echo "seed $seed"
        "$IRONSTEP" record $moba --players $players --seed "$seed" --json -o "$scratch/match.replay" | tee "$scratch/said"
        grep -q '"faults": *0,' "$scratch/said"
        grep -q '"result": *"victory"' "$scratch/said"
    done
done
"$IRONSTEP" synctest $moba --players 4 --ticks 450
"$IRONSTEP" netsim $moba --players 4 --ticks 600 --rtt 150 --loss 5
"$IRONSTEP" verify replays/revision_2/moba.replay --rules $moba
