#!/bin/bash
# A host on every address invites others to one that they can reach. It runs in a network namespace of its own.
if [ $# = 0 ]; then
    unshare -rn ip link add near type veth peer name far 2>/dev/null || { [ -z "${CI:-}" ] && exit 77; } || exit 1
    exec unshare -rn bash "$0" inside
fi
. tests/net/udp/peers.sh

# interface NAME ADDRESS: one that is up, and has no carrier until it is plugged in.
interface() {
    ip link add "$1" type veth peer name "$1-far"
    ip address add "$2" dev "$1"
    ip link set "$1" up
}

is_running() {
    [[ $(ip -br link show "$1") == *' UP '* ]]
}

plug_in() {
    ip link set "$1-far" up
    until is_running "$1"; do sleep 0.05; done
}

# invites LISTEN HOST
invites() {
    start host "$IRONSTEP" host "$root/tests/net/udp/duel.yaml" --listen "$1"
    await host said host ironstep://
    signal host INT
    finish host 0
    grep -qF "ironstep://$2:" host.json || fail "on $1, the invite does not name $2"
}

ip link set lo up
interface unplugged 10.1.0.1/24
invites 0.0.0.0 127.0.0.1
grep -q 'only this machine can join' host.err || fail 'the host does not say that the invite is of no use to others'
passed 'without a carrier anywhere, the invite names loopback and the host says so'

interface lonely 169.254.3.4/16
plug_in lonely
invites 0.0.0.0 169.254.3.4
interface wired 10.2.0.1/24
plug_in wired
invites 0.0.0.0 10.2.0.1
! grep -q 'only this machine' host.err || fail 'the host warns without cause'
[ ! -e /proc/net/if_inet6 ] || invites '[::]' 10.2.0.1
passed 'an interface without a carrier is passed over, and a self-assigned address comes last'
