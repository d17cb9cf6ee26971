#!/bin/bash
# Ten processes play over round trips of 100 ms. The host has an uplink of 2 Mbit/s with a queue of 300 ms, and 75 KB of
# other traffic hit it at once. Five seconds later the match must be at full speed. Then one player is frozen, and the
# others must name it. The two namespaces have no link to anything else.
. .ci/common.sh
. tests/net/udp/peers.sh
. "$root/tests/net/udp/namespaces.sh"
rules=$root/tests/net/udp/sticks.yaml

add_namespace host
add_namespace guests
ip -n $net-host link add eth0 type veth peer name eth0 netns $net-guests
ip -n $net-host address add 10.77.0.1/24 dev eth0
ip -n $net-guests address add 10.77.0.2/24 dev eth0
ip -n $net-host link set eth0 up
ip -n $net-guests link set eth0 up
ip -n $net-guests link set lo up
tc -n $net-host qdisc add dev eth0 root tbf rate 2mbit burst 3000 limit 75000

# The host prints one of these a second.
statuses() {
    grep -c '"status"' host.json
}

has_statuses() {
    [ "$(statuses)" -ge "$1" ]
}

# status_value NUMBER KEY
status_value() {
    grep '"status"' host.json | sed -n "$1p" >one.json
    value one "$2"
}

start host ip netns exec $net-host "$IRONSTEP" host "$rules" --listen 10.77.0.1:7777 --players 10 \
    --invite-file invite --json
await host said host listening
guests=(guest{1..9})
for name in "${guests[@]}"; do
    start "$name-link" ip netns exec $net-guests python3 "$root/tests/net/udp/slow_link.py" 7777 0.1 10.77.0.1 10.77.0.2
    await "$name-link" said "$name-link" '^[0-9]+$'
    sed "s/10.77.0.1:7777/10.77.0.2:$(cat "$name-link.json")/" invite >"$name.invite"
    start "$name" ip netns exec $net-guests "$IRONSTEP" join "$rules" "$name.invite" --json
done
await host agreed host 120

ip netns exec $net-host python3 -c '
import socket
sender = socket.socket(type=socket.SOCK_DGRAM)
for _ in range(75):
    sender.sendto(bytes(958), ("10.77.0.2", 9))'
burst=$(statuses)
await host has_statuses $((burst + 8))
for ((n = burst; n <= burst + 8; n++)); do
    echo "tick $(status_value $n tick), round trip $(status_value $n rtt_ms) ms"
done
ticks=$(($(status_value $((burst + 8)) tick) - $(status_value $((burst + 5)) tick)))
[ $ticks -ge 171 ] || fail "from five seconds after the burst, three seconds had only $ticks ticks"
queued=$(tc -n $net-host -s qdisc show dev eth0 | sed -n 's/.*backlog \([0-9]*\)b.*/\1/p')
[ "${queued:-75000}" -lt 15000 ] || fail "the uplink's queue has not drained"

seat=$(value guest1 player)
signal guest1 STOP
await host said host "\"interrupted\".*\"players\": *\[$seat\]"
await guest2 said guest2 "\"interrupted\".*\"players\": *\[$seat\]"
signal guest1 CONT
await guest2 said guest2 '"resumed"'

signal host INT
finish host 0 left
for name in "${guests[@]}"; do
    finish "$name" 0 host_left
done
same_end host "${guests[@]}"
echo "$ticks ticks in the three seconds from five after the burst"
