#!/bin/bash
# host, join and relay as separate processes, over UDP on loopback.
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml

open_match() {
    peer "$1" "$2" "$rules" --invite-file invite "${@:3}"
    await "$1" said "$1" listening
}

open_match host host --players 3 -o host.replay
[[ $(value host address) = 127.0.0.1:* ]] || fail 'it does not listen on loopback'
peer steady join "$rules" invite --seat 1 --window 0 -o steady.replay
peer killed join "$rules" "$(cat invite)" --seat 2 -o killed.replay
await killed agreed killed 10
signal killed KILL
finish killed 137
peer intruder join "$rules" invite --seat 2 -o intruder.replay
finish intruder 5 refused
[ ! -e intruder.replay.token ] || fail 'a token for no seat was left behind'
peer again join "$rules" invite -o killed.replay
peer watcher join "$rules" invite --spectate -o watcher.replay
await again said again '"running"'
await watcher said watcher '"running"'
play_on again 30
[ "$(value again player)" = 2 ] || fail 'the seat was not given back'
[ "$(stat -c %a invite killed.replay.token | xargs)" = '600 600' ] || fail 'others can read a secret'
signal host INT
finish host 0 left
for name in steady again watcher; do
    finish $name 0 host_left
done
same_end host steady again watcher
agree host.replay steady.replay killed-2.replay watcher.replay
status=0
"$IRONSTEP" verify killed.replay >/dev/null 2>&1 || status=$?
[ $status = 3 ] || fail "the replay from before the crash gives $status, and should be there, incomplete"
[ ! -e killed.replay.token ] || fail 'the token outlived the match'
passed a_killed_player_rejoins_and_nobody_else_gets_its_seat

printf 'tick,player,buttons\n0,0,1\n0,1,2\n20,0,0\n30,1,1\n40,0,3\n59,1,0\n' >inputs.csv
open_match relay relay --ticks 60
peer first join "$rules" invite --seat 0 --inputs inputs.csv --delay 0 -o first.replay
peer second join "$(cat invite)" "$rules" --seat 1 --inputs inputs.csv --delay 0 -o second.replay
for name in relay first second; do
    finish $name 0 finished
done
"$IRONSTEP" record "$rules" --inputs inputs.csv --seed 0 -o offline.replay >/dev/null
[ "$(value first ticks)" = 60 ] || fail 'the match has the wrong length'
same_end first second
agree offline.replay first.replay second.replay
passed a_relayed_match_from_a_csv_equals_the_offline_one

open_match host host --deadline 50 -o host.replay
peer guest join "$rules" invite --token token -o guest.replay
await guest agreed guest 10
signal guest INT
finish guest 0 left
agree guest.replay
peer guest join "$rules" invite --token token -o guest.replay
await guest said guest '"running"'
signal guest STOP
play_on_alone=$(($(value host tick) + 90))
has_run() {
    [ "$(value host tick)" -ge $play_on_alone ]
}
await host has_run
signal guest CONT
signal host TERM
finish host 0 left
finish guest 0 host_left
agree host.replay guest.replay guest-2.replay
passed ctrl_c_leaves_a_whole_replay_and_a_frozen_player_holds_up_nobody

open_match relay relay -o relay.replay
peer honest join "$rules" invite --seat 0 -o honest.replay
peer faulty join "$rules" invite --seat 1 --corrupt 25 -o faulty.replay
for name in relay honest faulty; do
    finish $name 1 desync
    said $name '"desync": *\{ *"tick": *25, *"players": *\[1\].*health' || fail "$name does not name the desync"
    status=0
    "$IRONSTEP" diff $name-desync-25-{first,second}.replay >diff.err || status=$?
    { [ $status = 1 ] && grep -q health diff.err; } || fail "the evidence of $name does not show the field"
done
key=$(sed 's|.*/||' invite)
for file in *.replay; do
    zstd -qdc "$file" | od -An -v -tx1 | tr -d ' \n' >"$file.hex"
    zstd -qdc "$file" >"$file.plain"
done
! grep -il "$key" ./*.hex ./*.plain ./*.txt ./*.json ./*.err || fail 'the invite was written down'
passed everyone_saves_the_evidence_of_a_desync_without_the_invite
