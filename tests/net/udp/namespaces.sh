# shellcheck shell=bash
# Network namespaces for peers to run in, which go when the script ends. Source it after peers.sh.
net=ironstep-$$
made=()

remove_namespaces() {
    local name
    stop_peers
    for name in "${made[@]}"; do
        ip netns delete "$name"
    done
}
trap remove_namespaces EXIT

# add_namespace NAME makes $net-NAME.
add_namespace() {
    ip netns add "$net-$1"
    made+=("$net-$1")
}
