#!/bin/bash
# Chat, an early start and shared peers, between separate processes.
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml

# talker NAME SUBCOMMAND ARGUMENT...: a peer whose stdin is the pipe NAME.in, which stays open.
talker() {
    mkfifo "$1.in"
    # shellcheck disable=SC2016 # the inner shell expands them
    start "$1" sh -c 'exec "$@" <>"$0"' "$1.in" "$IRONSTEP" "${@:2}" --chat --timeout 120
}

talker host host "$rules" --invite-file invite --players 6 --local-players 2 --name Ada -o host.replay --json
await host said host listening
talker couch join "$rules" invite --local-players 2 --name $'Zo\e[2Je' -o couch.replay
await host said host '"id":2,"role":"player","seats":\[2,3\],"name":"Zo\?\[2Je"'
printf '/start\n%02000d\n/to 1 psst\n\e]0;"x"\a\0\xff\n' 0 >couch.in
await host said host '"private":false'
grep -qF '"private":true,"text":"psst"' host.json || fail 'the private message is missing'
grep -qF '"text":"\u001b]0;\"x\"\u0007' host.json || fail 'the text is not escaped in JSON'
python3 -c 'import json, sys; [json.loads(line) for line in sys.stdin]' <host.json || fail 'a line is not JSON'
await couch said couch '^#2 player 2, 3 \(Zo\?\[2Je\): \\x1b]0;"x"\\x07'
! said couch psst || fail 'a private message came back'
grep -q 'only the sequencer can start' couch.err || fail 'a guest was not told that it cannot start'
grep -q 'too long' couch.err || fail 'a long line was not refused'
await host said host '"state":"waiting".*"players":4'
echo /start >host.in
play_on host 20
signal couch KILL
finish couch 137
peer again join "$rules" invite --local-players 2 -o couch.replay
await again said again '"running"'
said again '"event":"joined","player":2,"seats":\[2,3\]' || fail 'the seats were not given back'
play_on again 20
echo 'good game' >host.in
await again said again '"text":"good game"'
signal host INT
finish host 0 left
finish again 0 host_left
same_end host again
agree host.replay couch-2.replay
passed a_host_and_a_couch_chat_start_early_and_rejoin

peer relay relay "$rules" --invite-file invite --players 4 --local-players 3 --wait 0 --ticks 20 -o relay.replay
finish relay 0 finished
"$IRONSTEP" info relay.replay --json >info.json
[ "$(value info players)" = 3 ] || fail 'the match did not start with the three bots'
passed a_relay_starts_with_its_bots_when_the_wait_is_over
