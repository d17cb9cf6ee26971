#!/bin/sh
# `ironstep view` as a command. The page itself is tested in a browser, by all.mjs.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS TEXT ARGUMENT...
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$IRONSTEP" view "$@" >"$work/said" 2>&1 || status=$?
    [ "$status" = "$wanted" ] && grep -qF -- "$text" "$work/said" && return
    echo "view $*: wanted status $wanted and '$text', got $status and: $(cat "$work/said")"
    exit 1
}

python3 tests/view/compression.py rules <tests/view/tavern.yaml >"$work/rules.yaml"
"$IRONSTEP" record "$work/rules.yaml" --inputs tests/view/tavern.csv -o "$work/a.replay" >/dev/null
"$IRONSTEP" record tests/view/tavern.yaml --players 1 --ticks 100 --seed 9 -o "$work/b.replay" >/dev/null
page=$work/page.html

expect 0 '600 ticks' "$work/a.replay" -o "$page"
python3 tests/view/compression.py check "$page" "$work/rules.yaml"
expect 0 "\"bytes\":$(wc -c <"$page" | tr -d ' ')," "$work/a.replay" -o "$work/again.html" --json
cmp "$page" "$work/again.html"
expect 0 'first difference, in tick 0' "$work/a.replay" "$work/b.replay" -o "$work/both.html"
expect 0 '11 ticks' "$work/a.replay" --from 10 --to 20 -o "$work/part.html"

# None of these touches the page that is there, or the replay.
echo 'not a replay, though long enough to be one' >"$work/junk.replay"
expect 2 'which are 0 to 599' "$work/a.replay" --from 600 -o "$page"
expect 3 junk.replay "$work/a.replay" "$work/junk.replay" -o "$page"
expect 5 absent.replay "$work/absent.replay" -o "$page"
expect 5 no-folder "$work/a.replay" -o "$work/no-folder/page.html"
expect 2 'would replace' "$work/a.replay" -o "$work/b.replay"
cmp "$page" "$work/again.html"
"$IRONSTEP" verify "$work/b.replay" >/dev/null
