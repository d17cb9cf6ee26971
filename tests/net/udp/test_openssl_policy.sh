#!/bin/bash
# Where the machine's OpenSSL policy forbids our cipher, each command says so at once, and asks about no firewall.
. tests/net/udp/peers.sh
rules=$root/tests/net/udp/duel.yaml

# policy TLS_SETTING [ALGORITHM_SETTING]
policy() {
    printf '%s\n' 'openssl_conf = all' '[all]' 'ssl_conf = ssl' 'alg_section = algorithms' '[algorithms]' "${2:-}" \
        '[ssl]' 'system_default = tls' '[tls]' "$1" >policy.cnf
}

is_refused() {
    local status=0
    OPENSSL_CONF=policy.cnf timeout 60 "$IRONSTEP" "$@" >refused.json 2>refused.err || status=$?
    [ $status = 5 ] || fail "$1 exited with $status under: $(xargs <policy.cnf)"
    grep -q "this machine's OpenSSL refuses .*OPENSSL_CONF" refused.err || fail "$1 did not name the policy"
    ! grep -q 'firewall\|ironstep://' refused.json refused.err || fail "$1 went on as if it could connect"
}

all_are_refused() {
    policy "$@"
    is_refused join "$rules" invite
    is_refused host "$rules"
    is_refused relay "$rules"
}

peer host host "$rules" --ticks 5 --invite-file invite
await host said host listening
all_are_refused 'CipherString = DEFAULT@SECLEVEL=4'
all_are_refused 'CipherString = DEFAULT@SECLEVEL=5'
all_are_refused 'Protocol = -DTLSv1.2'
all_are_refused 'CipherString = DEFAULT' 'default_properties = fips=yes'

policy 'CipherString = DEFAULT@SECLEVEL=3'
OPENSSL_CONF=policy.cnf peer guest join "$rules" invite
finish guest 0 finished
finish host 0 finished
passed 'a policy that forbids the cipher is named, and a strict one that allows it plays'
