#!/bin/sh
# Stock zstd and a reader written from docs/internals/formats.md accept the goldens and fresh recordings,
# and agree with the command.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The system's Python has the system's modules, and another may come first on the path.
python=python3
"$python" -c 'import xxhash, zstandard' 2>/dev/null || python=/usr/bin/python3
read_replay() {
    "$python" -B tests/replay/second_reader.py "$@"
}

cat >"$work/rules.yaml" <<'RULES'
ironstep: 1
input: {buttons: [attack], axes: [x, y]}
attributes: {luck: {default: 0}}
effects: {charm: {duration: 20t, period: 7t, modifiers: [{attribute: luck, add: "random(-1, 1)"}]}}
abilities: {wish: {button: attack, on_start: [{apply: charm}]}}
units: {monk: {attributes: {luck: default}, abilities: [wish]}}
script: [{at: 0, spawn: monk, player: 0}, {at: 0, spawn: monk, player: 1}]
RULES
awk 'BEGIN {
    for (t = 0; t < 3700; t += 5) print t, t % 2, t % 3 + 1, (t * 37) % 255 - 127, (t * 7919) % 65536 - 32768
}' >"$work/rows"
(echo tick player buttons x y && cat "$work/rows") | tr ' ' , >"$work/inputs.csv"

for detail in compact full; do
    replay=$work/$detail.replay
    "$IRONSTEP" record "$work/rules.yaml" --inputs "$work/inputs.csv" --detail $detail -o "$replay" >/dev/null
    read_replay --inputs "$replay" | diff "$work/rows" -
    "$IRONSTEP" hashes "$replay" | grep -E '^(3599|3695) ' >"$work/hashes"
    read_replay --hashes "$replay" | grep -v '^-1 ' | diff "$work/hashes" -
done

head -c "$(($(wc -c <"$replay") - 200))" "$replay" >"$work/cut"
if read_replay "$work/cut" 2>/dev/null; then
    echo 'the second reader accepts a replay that is cut' >&2
    exit 1
fi
"$IRONSTEP" repair "$work/cut" -o "$work/repaired.replay" >/dev/null

for folder in "$work" replays replays/arena replays/compat/*; do
    for replay in "$folder"/*.replay; do
        [ -e "$replay" ] || continue
        zstd -q -t "$replay"
        read_replay "$replay"
    done
done
