#!/bin/bash
# A match between four network namespaces on a bridge that loses a fifth of all UDP, over IPv4 and IPv6 at once. One
# player is killed, and rejoins from another address. The namespaces have no link to anything else.
. .ci/common.sh
. tests/net/udp/peers.sh
. "$root/tests/net/udp/namespaces.sh"
rules=$root/examples/arena/arena.yaml

add_namespace switch
ip -n $net-switch link add bridge0 type bridge mcast_snooping 0
ip -n $net-switch link set bridge0 up
for n in 1 2 3 4; do
    add_namespace $n
    ip -n $net-switch link add port$n type veth peer name eth0 netns $net-$n
    ip -n $net-switch link set port$n master bridge0 up
    ip -n $net-$n address add 10.77.0.$n/24 dev eth0
    ip -n $net-$n address add fd77::$n/64 dev eth0 nodad
    ip -n $net-$n link set eth0 up
    ip netns exec $net-$n nft -f - <<'RULES'
table inet loss {
    chain input {
        type filter hook input priority 0
        udp length > 1208 counter drop comment "oversize"
        meta l4proto udp numgen random mod 100 < 20 counter drop comment "lost"
    }
}
RULES
done

# The system would rather answer from the host's first addresses than from these, which the players call.
ip -n $net-1 address add 10.77.0.101/24 dev eth0
ip -n $net-1 address add fd77::101/64 dev eth0 nodad preferred_lft 0

# remote N NAME SUBCOMMAND ARGUMENT...
remote() {
    start "$2" ip netns exec "$net-$1" "$IRONSTEP" "$3" "$rules" "${@:4}" --json --timeout 120
}

counted() {
    ip netns exec "$net-$1" nft list ruleset | sed -n "s/.*counter packets \([0-9]*\).*\"$2\".*/\1/p"
}

remote 1 host host --listen '[::]:7777' --players 3 --invite-file invite -o host.replay
await host said host listening
grep -q '^ironstep://10\.77\.0\.1:7777/' invite || fail 'the invite does not name an address that others can reach'
sed 's/10\.77\.0\.1/[fd77::101]/' invite >invite6
sed 's/10\.77\.0\.1/10.77.0.101/' invite >invite4
remote 2 steady join invite6 -o steady.replay
remote 3 killed join invite -o killed.replay
await killed agreed killed 240
seat=$(value killed player)
signal killed KILL
finish killed 137
remote 4 again join invite4 -o killed.replay
await again said again '"running"'
play_on again 240
[ "$(value again player)" = "$seat" ] || fail 'the seat was not given back'
signal host INT
finish host 0 left
finish steady 0 host_left
finish again 0 host_left
same_end host steady again
agree host.replay steady.replay killed-2.replay

remote 1 relay relay --listen 0.0.0.0 --public-address 10.77.0.101 --players 1 --ticks 10 --invite-file invite
await relay said relay listening
remote 2 lone join invite
finish lone 0 finished
finish relay 0 finished

for n in 1 2 3 4; do
    [ "$(counted $n lost)" -gt 10 ] || fail "namespace $n lost nothing"
    [ "$(counted $n oversize)" = 0 ] || fail "namespace $n got a datagram of over 1,200 bytes"
done
echo "$(value host ticks) ticks agreed, with $(counted 1 lost) datagrams to the host lost"
