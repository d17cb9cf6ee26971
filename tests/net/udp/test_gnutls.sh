#!/bin/bash
# Another implementation of DTLS completes the handshake with the invite's key, and with no other.
. tests/net/udp/peers.sh
command -v gnutls-cli >/dev/null || { [ -z "${CI:-}" ] && exit 77; } || fail 'gnutls-cli is not installed'

peer host host "$root/tests/net/udp/duel.yaml" --invite-file invite
await host said host listening
key=$(sed 's|.*/||' invite)
mkfifo held_open
exec 3<>held_open

# GnuTLS 3.7.9 crashes after an ECDHE-PSK handshake with any server, as it prints the user name. So its exit status
# says nothing, and the proof is its description of the session and the host's count of connections.
call() {
    ulimit -c 0
    exec stdbuf -oL gnutls-cli --udp --port "$(value host address | cut -d : -f 2)" 127.0.0.1 --debug 4 \
        --pskusername ironstep --pskkey "$1" --priority NORMAL:-KX-ALL:+ECDHE-PSK <&3
}

has_sent_its_proof() {
    grep -q 'FINISHED was queued' wrong.err && [ "$(grep -c '"status"' host.json)" -ge "$1" ]
}

start wrong call "$(tr 0-9a-f 1-9a-f0 <<<"$key")"
await wrong has_sent_its_proof 0
await host has_sent_its_proof $(($(grep -c '"status"' host.json) + 2))
! said wrong Description || fail 'a wrong key completed the handshake'
! said host '"connections": *[1-9]' || fail 'the host took a wrong key'

start right call "$key"
await host said host '"connections": *1'
await right said right 'Description: \(DTLS1\.2.*\(ECDHE-.*\(CHACHA20-POLY1305\)'
signal host INT
finish host 0 left
passed gnutls_completes_the_handshake_with_the_right_key_only
