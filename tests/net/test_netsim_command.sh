#!/bin/sh
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
duel=tests/net/duel.yaml

# Usage: expect STATUS ARGUMENT...
expect() {
    wanted=$1 status=0
    shift
    "$IRONSTEP" "$@" >"$work/out" 2>"$work/err" || status=$?
    [ $status = "$wanted" ] && return
    echo "ironstep $*: status $status, not $wanted"
    cat "$work/out" "$work/err"
    exit 1
}

# Checks a Python expression about `peers` and `desync`, from the last output.
holds() {
    python3 -c '
import json, sys
lines = [json.loads(line) for line in open(sys.argv[1])]
peers = [line for line in lines if "player" in line]
desync = next((line["desync"] for line in lines if "desync" in line), None)
assert eval(sys.argv[2]), (sys.argv[2], lines)' "$work/out" "$1"
}

for rules in $duel examples/arena/arena.yaml; do
    rm -rf "$work/match" "$work/bad"
    expect 0 netsim "$rules" --players 4 --ticks 900 --rtt 100 --loss 5 --json -o "$work/match"
    holds '[(p["player"], p["host"], p["ticks"]) for p in peers] == [(n, n == 0, 900) for n in range(4)] and not desync'
    holds 'len({p["final_hash"] for p in peers}) == 1 and all(p["rollbacks"] > 0 for p in peers[1:])'
    holds 'all(57 < p["sent_bytes_per_tick"] <= (330 if p["host"] else 90) for p in peers)'
    cp "$work/out" "$work/first"
    expect 0 netsim "$rules" --players 4 --ticks 900 --rtt 100 --loss 5 --json
    cmp "$work/first" "$work/out"
    expect 0 verify "$work/match" --json
    [ "$(grep -c "$(sed -n '1s/.*"final_hash": *"\([0-9a-f]*\)".*/\1/p' "$work/first")" "$work/out")" = 4 ]

    expect 1 netsim "$rules" --players 3 --ticks 400 --rtt 250 --loss 20 --corrupt 2@333 --json -o "$work/bad"
    holds 'desync["tick"] == 333 and desync["players"] == [2] and desync["fields"][0]["path"].endswith(".base")'
    expect 1 diff "$work/bad/desync/tick333-first.replay" "$work/bad/desync/tick333-second.replay"
    grep -q 'differ at tick 333' "$work/out"
done

expect 0 netsim $duel --window 0 --jitter 20 --ticks 200 --json
holds 'len(peers) == 2 and all(p["rollbacks"] == 0 and p["ticks"] == 200 for p in peers)'
expect 0 netsim $duel --players 1 --ticks 1
expect 1 netsim $duel --ticks 100 --corrupt 0@99
grep -q 'desync at tick 99: players 0, 1 disagree' "$work/out"

# The game ends in tick 100. Nothing makes the host wait on these links, so it stops there.
{ cat $duel && echo 'script: {at: 100t, end_match: time_up, winner: 1}'; } >"$work/short.yaml"
expect 0 netsim "$work/short.yaml" --players 3 --json -o "$work/short"
holds '[(p["ticks"], p["ended"], p["result"], p["winner"]) for p in peers] == [(101, True, "time_up", 1)] * 3'
expect 0 verify "$work/short"
expect 0 netsim "$work/short.yaml" --players 3 --rtt 2000 --loss 20 --json
holds 'len({(p["ticks"], p["final_hash"]) for p in peers}) == 1 and 100 < peers[0]["ticks"] < 120'
expect 0 netsim "$work/short.yaml" --ticks 300
grep -q 'player 1: 300 ticks' "$work/out"
grep -qx 'the match ended: time_up, winner 1' "$work/out"
expect 1 netsim "$work/short.yaml" --corrupt 1@200
expect 0 netsim $duel --json
holds '[(p["ticks"], p["ended"]) for p in peers] == [(3600, False)] * 2'

if [ -f "$BUILD/plugins/plugin_restless.so" ]; then
    { cat $duel && echo 'extensions: [restless]'; } >"$work/restless.yaml"
    expect 1 netsim "$work/restless.yaml" --plugin "$BUILD/plugins/plugin_restless.so" --rtt 250 --loss 20 --json
    holds 'desync["tick"] == 100 and not desync["reproduces"]'
    holds '"unit[1].cheers.base" in [field["path"] for field in desync["fields"]]'
fi

# Evidence that is too large to send is collected from both sides.
cat >"$work/crowd.yaml" <<'END'
ironstep: 1
limits: {units: 4000, work_per_tick: 1000000}
attributes: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}}
units: {pawn: {attributes: {a: 0, b: 0, c: 0, d: 0, e: 0, f: 0}}}
script:
  at: 0
  repeat: 4000
  do:
    spawn: pawn
    attributes: {a: "random(0, 999)", b: "random(0, 999)", c: "random(0, 999)", d: "random(0, 999)",
                 e: "random(0, 999)", f: "random(0, 999)"}
END
expect 1 netsim "$work/crowd.yaml" --players 3 --window 0 --ticks 20 --corrupt 2@10 -o "$work/crowd"
grep -q '^see: ironstep diff' "$work/out"
[ "$(wc -c <"$work/crowd/desync/tick10-second.replay")" -gt $((96 * 1024)) ]
expect 1 diff "$work/crowd/desync/tick10-first.replay" "$work/crowd/desync/tick10-second.replay"
grep -q 'differ at tick 10' "$work/out"

# A side that could send only the bad tick has more of its own, and the other side's files do not replace that.
cat >"$work/busy.yaml" <<'END'
ironstep: 1
attributes: {a: {}, b: {}}
effects:
  restless:
    duration: infinite
    period: 1t
    modifiers: [{attribute: a, add: "random(0, 999)"}, {attribute: b, add: "random(0, 999)"}]
units: {pawn: {attributes: {a: 0, b: 0}, effects: [restless]}}
limits: {units: 400, effects: 400}
script: {at: 0, repeat: 400, do: {spawn: pawn}}
END
for culprit in 0 2; do
    expect 1 netsim "$work/busy.yaml" --players 3 --window 0 --ticks 70 --corrupt $culprit@60 -o "$work/busy$culprit"
    for side in first second; do
        [ "$(wc -c <"$work/busy$culprit/desync/tick60-$side.replay")" -gt $((96 * 1024)) ]
    done
done

# A burst stalls a match on a thin uplink for a moment, and no longer.
expect 0 netsim $duel --players 4 --ticks 300 --uplink 500 --json
holds 'all(p["stalls"] == 0 for p in peers)'
expect 0 netsim $duel --players 4 --ticks 300 --uplink 500 --burst 75@60 --json
holds 'all(p["ticks"] == 300 for p in peers) and all(0 < p["stalls"] < 60 for p in peers[1:])'
for words in '--uplink 0' '--burst 75@60' '--uplink 500 --burst 75' '--uplink 500 --burst 75@3600'; do
    # shellcheck disable=SC2086
    expect 2 netsim $duel $words
    grep -q -e '--uplink\|--burst' "$work/err"
done

# Peers that share seats are known by the first, and the last has those that are left.
expect 0 netsim $duel --players 5 --local-players 2 --messages 5 --ticks 120 --json
holds '[(p["player"], p.get("seats")) for p in peers] == [(0, [0, 1]), (2, [2, 3]), (4, None)]'
holds 'len({p["final_hash"] for p in peers}) == 1 and all(p["messages"] >= 3 * 5 * 2 for p in peers)'
expect 1 netsim $duel --players 5 --local-players 2 --corrupt 3@20 --ticks 60
grep -q 'players 2, 3 at fault' "$work/out"

for value in 2@5 1@3600 1 @ 1@-1; do
    expect 2 netsim $duel --corrupt "$value"
    grep -q -e '--corrupt' "$work/err"
done
expect 5 netsim $duel --loss 100
grep -q 'player 1: the host did not answer' "$work/err"
expect 5 netsim $duel -o "$work/first/folder"

# Each survivor of a crash has its line, and one replay of the whole match.
expect 0 netsim $duel --players 4 --ticks 120 --loss 5 --takeover --crash 0@40 --crash 1@80 --json -o "$work/crash"
holds '[(p["player"], p["ticks"], p["forked"]) for p in peers] == [(2, 120, False), (3, 120, False)]'
holds 'len({(p["final_hash"], p["epoch"]) for p in peers}) == 1 and sum(p["host"] for p in peers) == 1'
[ "$(cd "$work/crash" && echo *)" = 'player2.replay player3.replay' ]
expect 0 verify "$work/crash" --json
holds '[line["ticks_checked"] for line in lines] == [120, 120]'
expect 0 netsim $duel --ticks 60 --takeover --crash 0@20 --json -o "$work/fork"
holds '[(p["player"], p["host"], p["ticks"], p["forked"]) for p in peers] == [(1, True, 60, True)]'
expect 0 info "$work/fork/player1.replay" --json
holds 'lines[0]["fork"] == "chosen" and lines[0]["fork_tick"] <= 21'
expect 5 netsim $duel --ticks 60 --crash 0@20
for words in 2@5 1@3600 1 '1@5 --crash 1@6' '0@5 --crash 1@6'; do
    # shellcheck disable=SC2086
    expect 2 netsim $duel --takeover --crash $words
    grep -q -e '--crash' "$work/err"
done
