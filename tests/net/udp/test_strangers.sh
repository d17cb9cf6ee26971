#!/bin/bash
# Those who should not get into a match, and the mistakes that keep one from starting.
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml

# refused STATUS TEXT ARGUMENT...
refused() {
    start mistake "$IRONSTEP" "${@:3}"
    finish mistake "$1"
    grep -qF -e "$2" mistake.err || fail "no '$2' from: ${*:3}"
    ! grep -q "${key:8:16}" mistake.err mistake.json || fail "a message repeats the key"
}

start host "$IRONSTEP" host "$rules" --seats 3 --timeout 120 -o host.replay
await host said host '^ironstep://127\.0\.0\.1:[0-9]+/[0-9a-f]{32}$'
invite=$(cat host.json)
key=${invite##*/}
address=${invite#*//}
address=${address%/*}
peer guest join "$rules" "$invite" -o guest.replay
await guest agreed guest 0

sed 's/add: -3/add: -4/' "$rules" >patched.yaml
echo precious >notes.txt
refused 5 "cannot join $address" join "$rules" "${invite%/*}/$(tr 0-9a-f 1-9a-f0 <<<"$key")" --timeout 1
refused 2 '32 characters' join "$rules" "${invite%?}"
refused 2 'neither a file that exists nor an invite' join "$rules" invite.txt
refused 2 rules join patched.yaml "$invite"
refused 2 'notes.txt is not a token file' join "$rules" "$invite" --token notes.txt
refused 2 'takes no seat' join "$rules" "$invite" --spectate --seat 1
refused 2 'would replace notes.txt' join "$rules" "$invite" --token notes.txt -o notes.txt
refused 2 'would replace patched.yaml' host patched.yaml -o patched.yaml
refused 5 missing/a.replay join "$rules" "$invite" -o missing/a.replay
refused 5 "cannot listen on $address" relay "$rules" --listen "$address"
refused 2 port host "$rules" --listen 127.0.0.1:70000
refused 2 seats host "$rules" --players 3 --seats 2
refused 5 missing/invite host "$rules" --invite-file missing/invite -o notes.txt
[ "$(cat notes.txt)" = precious ] || fail 'a file was overwritten'

play_on guest 30
[ "$(value guest players)" = 2 ] || fail 'somebody got in'
signal host INT
finish host 0
finish guest 0 host_left
agree host.replay guest.replay
passed mistakes_are_named_and_disturb_nobody

peer host host "$rules" -o host.replay
await host said host '"invite"'
signal host INT
finish host 0 left
"$IRONSTEP" verify host.replay >verify.err || fail 'the replay of no ticks is not whole'
echo precious >old.replay
peer host host "$rules" -o old.replay
await host said host '"invite"'
signal host INT
finish host 0 left
[ "$(cat old.replay*)" = precious ] || fail 'a match that never started replaced a replay, or left a draft'
peer host host "$rules" --players 1 --ticks 5 -o old.replay
finish host 0 finished
[ "$("$IRONSTEP" hashes old.replay* | wc -l)" = 5 ] || fail 'a match that was played did not replace the old replay'
passed ctrl_c_before_the_start_is_a_clean_stop_that_loses_nothing

peer host host "$rules" --invite-file invite -o host.replay
await host said host listening
peer guest join "$rules" invite
await host agreed host 0
signal guest STOP
signal host INT
signal host TERM
finish host 0 left
agree host.replay
signal guest CONT
await guest said guest '"ended"'
await guest is_gone guest
passed a_second_signal_leaves_a_whole_replay_too
