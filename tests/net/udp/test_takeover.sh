#!/bin/bash
# Taking over and resuming, with separate processes over UDP on loopback.
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml
timeout=2

# The host's timeout is the match's: after that long a silence the others give up on it.
open_match() {
    start "$1" "$IRONSTEP" "$2" "$rules" --invite-file invite --json --timeout "$timeout" "${@:3}"
    await "$1" said "$1" listening
}

# Only one that has been playing for a while is sure to be a voter.
await_play() {
    local name
    for name in "$@"; do
        await "$name" agreed "$name" 30
    done
}

fork_of() {
    "$IRONSTEP" info "$1" --json | sed -n 's/.*"fork": *"\([a-z_]*\)".*/\1/p'
}

open_match host host --takeover --players 3 -o host.replay
peer one join "$rules" invite --seat 1 --invite-file invite2 -o one.replay
peer two join "$rules" invite --seat 2 --invite-file invite2 -o two.replay
await_play one two
signal host KILL
finish host 137
await one said one 'the host is gone'
await one said one '"takeover"'
await two said two '"takeover"'
await one test -s invite2
peer back join "$rules" invite2 -o host.replay
await back said back '"running"'
play_on back 30
[ "$(value back player)" = 0 ] || fail 'the first host was not given its seat back'
successor=one other=two
said one '"takeover".*"host": *true' || successor=two other=one
signal $successor INT
finish $successor 0 left
await $other said $other '"epoch": *[2-9]'
play_on back 30
signal back INT
finish back 0 left
signal $other INT
finish $other 0 left
agree $other.replay $successor.replay host-2.replay
[ -z "$(fork_of one.replay)$(fork_of two.replay)$(fork_of host-2.replay)" ] || fail 'a replay is marked as a fork'
passed play_goes_on_when_the_host_is_killed_and_when_its_successor_leaves

open_match host host --takeover
peer guest join "$rules" invite --fork -o guest.replay
await_play guest
signal host KILL
finish host 137
await guest said guest '"takeover".*"forked": *true'
play_on guest 30
signal guest INT
finish guest 0 left
agree guest.replay
[ "$(fork_of guest.replay)" = chosen ] || fail 'the replay does not say that it is a fork'
"$IRONSTEP" info guest.replay | grep -q '^fork  *from tick [0-9]*: play went on without a majority' ||
    fail 'info does not show the fork'
passed one_of_two_goes_on_as_a_marked_fork

printf 'tick,player,buttons\n0,0,1\n0,1,2\n20,0,0\n30,1,1\n40,0,3\n59,1,0\n' >inputs.csv
"$IRONSTEP" record "$rules" --inputs inputs.csv --seed 5 -o whole.replay >/dev/null
"$IRONSTEP" dump whole.replay --tick 24 --save saved.snapshot >/dev/null
timeout=120
open_match relay relay --resume whole.replay --resume-tick 34 --ticks 60
peer first join "$rules" invite --inputs inputs.csv --delay 0 -o first.replay
peer second join "$rules" invite --inputs inputs.csv --delay 0 -o second.replay
for name in relay first second; do
    finish $name 0 finished
done
open_match host host --resume saved.snapshot --seat 1 --inputs inputs.csv -o host.replay
peer guest join "$rules" invite --inputs inputs.csv --delay 0 -o guest.replay
finish host 0 finished
finish guest 0 finished
same_end first second host guest
agree whole.replay first.replay second.replay host.replay guest.replay
[ "$(value guest player)" = 0 ] || fail 'the guest was not given the seat that was left'
for wrong in '--resume whole.replay --resume-tick 60:holds ticks 0 to 59' '--resume-tick 3:needs --resume' \
    '--resume saved.snapshot --ticks 25:has had 25 already' '--resume saved.snapshot --players 3:has 2 players' \
    '--resume saved.snapshot --seat 2:no such seat' '--seat 1:needs --resume' '--fork:needs --takeover'; do
    read -ra words <<<"${wrong%:*}"
    peer wrong host "$rules" "${words[@]}"
    finish wrong 2
    grep -q -- "${wrong#*:}" wrong.err || fail "'${wrong%:*}' is not explained"
done
passed a_resumed_match_goes_on_as_the_whole_one_did
