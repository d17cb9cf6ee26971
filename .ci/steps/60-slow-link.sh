#!/bin/bash
# A match over a round trip of 1.5 s, in real time, where OpenSSL repeats each part of the handshake several times.
. .ci/common.sh
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml

peer host host "$rules" --ticks 20 --invite-file invite -o host.replay
await host said host listening
port=$(value host address | cut -d : -f 2)
start link python3 "$root/tests/net/udp/slow_link.py" "$port" 1.5
await link said link '^[0-9]+$'
start guest "$IRONSTEP" join "$rules" "$(sed "s/:$port/:$(cat link.json)/" invite)" --json -o guest.replay
finish guest 0 finished
finish host 0 finished
agree host.replay guest.replay
echo "$(value guest ticks) ticks agreed over a round trip of 1.5 s"
