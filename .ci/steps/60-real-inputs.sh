#!/bin/bash
# People's controller input, which is kept outside the repository, makes fights that verify and are small.
. .ci/common.sh

inputs=${REAL_INPUTS:-../shared/inputs}
rules=examples/arena/arena.yaml
compgen -G "$inputs/*.csv" >/dev/null || skip "there are no input CSVs in $inputs; set REAL_INPUTS to a folder of them"

for csv in "$inputs"/*.csv; do
    match=$SCRATCH/$(basename "$csv" .csv)
    "$IRONSTEP" record $rules --inputs "$csv" --detail compact -o "$match.replay"
    "$IRONSTEP" verify "$match.replay"
    "$IRONSTEP" inputs "$match.replay" >"$match.csv"
    "$IRONSTEP" events --json "$match.replay" | python3 .ci/real_inputs.py "$csv" "$match.csv"
    "$IRONSTEP" record $rules --inputs "$match.csv" -o "$match.again.replay"
    "$IRONSTEP" hashes "$match.replay" >"$match.hashes"
    "$IRONSTEP" hashes "$match.again.replay" | cmp - "$match.hashes"
done

long=$SCRATCH/melee_long_2p.replay
info=$("$IRONSTEP" info --json "$long")
spent=$(($(json_value bytes inputs <<<"$info") + $(json_value bytes hashes <<<"$info")))
per_minute=$((spent * 3600 / $(json_value ticks <<<"$info")))
size=$(wc -c <"$long")
echo "melee_long_2p: $per_minute bytes a minute of inputs and hashes (at most 11000), $size in all (at most 100000)"
[ "$per_minute" -le 11000 ] && [ "$size" -le 100000 ]
