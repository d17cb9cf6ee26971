#!/bin/sh
# examples/own_game does all that its page says, with a bridge of at most 40 lines.
set -eu

plugin=$BUILD/plugins/own_game.so
[ -f "$plugin" ] || exit 77
game=examples/own_game/game.yaml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
run() {
    "$IRONSTEP" "$@" --plugin "$plugin"
}

[ "$(wc -l <examples/own_game/bridge.c)" -le 40 ]
if grep -i iron examples/own_game/rocks.[ch]; then exit 1; fi

run record $game --ticks 600 --detail full -o "$work/golden.replay"
run verify "$work/golden.replay"
run dump "$work/golden.replay" --tick 0 | grep -Fx 'rocks[2].radius = 4'
run events "$work/golden.replay" | grep -c rock_broken
run synctest $game --players 4 --ticks 200
run view "$work/golden.replay" -o "$work/page.html"
run simulate $game --seeds 2 --ticks 60 >"$work/tables"
grep 'Win rates' "$work/tables"
if grep Matchups "$work/tables"; then exit 1; fi
run netsim $game --players 3 --ticks 300 | grep -E 'player 1: 300 ticks.* [1-9][0-9]* rollbacks'

status=0
run netsim $game --players 3 --ticks 300 --corrupt 1@200 >"$work/live" || status=$?
[ $status = 1 ]
grep 'desync at tick 200: player 1 at fault' "$work/live"
grep -E '^  ships\[0\]\.hull\.pos\.x: first -?[0-9.]+, second -?[0-9.]+ \(1 ulp apart\)$' "$work/live"

# A build whose first wave is one unit in the last place larger.
sed 's/FIELD \* 0\.75F}, 4)/30}, 4.0000005F)/' examples/own_game/rocks.c >"$work/rocks.c"
${CC:-cc} -shared -fPIC -ffp-contract=off -Iinclude -Iexamples/own_game "$work/rocks.c" examples/own_game/bridge.c \
    -o "$work/drifted.so"
status=0
"$IRONSTEP" verify "$work/golden.replay" --plugin "$work/drifted.so" >"$work/said" || status=$?
[ $status = 1 ]
grep 'at tick 0' "$work/said"
grep -E 'rocks\[2\]\.radius: .* 4, .* 4\.0000005 \(1 ulp apart\)' "$work/said"

# A save from a build in which two members had other names.
for file in rocks.h rocks.c bridge.c; do
    sed 's/radius/kind/g; s/vel/speed/g' examples/own_game/$file >"$work/$file"
done
${CC:-cc} -shared -fPIC -Iinclude "$work/rocks.c" "$work/bridge.c" -o "$work/old.so"
"$IRONSTEP" record $game --ticks 9 --plugin "$work/old.so" -o "$work/old.replay"
"$IRONSTEP" dump "$work/old.replay" --tick 8 --plugin "$work/old.so" --save "$work/old.snapshot"
if run record $game --resume "$work/old.snapshot" --ticks 20 -o "$work/new.replay"; then exit 1; fi
run record $game --resume "$work/old.snapshot" --migrate --ticks 20 -o "$work/new.replay" 2>"$work/said"
grep -F 'dropped rocks[0].speed.x' "$work/said"
grep -F 'added ships[0].hull.radius = 1' "$work/said"
