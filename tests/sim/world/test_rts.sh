#!/bin/sh
# Bots play the RTS to a winner with no fault, it survives rollbacks and a bad link, and today's rules still play the
# recorded match the same. SEEDS=20 tries more matches.
set -eu
rts=examples/rts/rts.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for seed in $(seq "${SEEDS:-2}"); do
    echo "seed $seed"
    "$IRONSTEP" record $rts --seed "$seed" --json -o "$scratch/match.replay" | tee "$scratch/said"
    grep -q '"faults": *0,' "$scratch/said"
    grep -q '"result": *"conquest"' "$scratch/said"
done
"$IRONSTEP" synctest $rts --ticks 1500
"$IRONSTEP" netsim $rts --ticks 1800 --rtt 150 --loss 5
"$IRONSTEP" verify replays/revision_2/rts.replay --rules $rts
