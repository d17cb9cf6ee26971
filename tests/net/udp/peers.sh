# shellcheck shell=bash
# Runs peers of a match as separate processes. A peer called NAME writes NAME.json and NAME.err in a new folder, which
# becomes the current one. Scripts wait for what a peer reports, never for a length of time.
set -euo pipefail

root=$PWD
folder=$(mktemp -d)
declare -A pids=()

stop_peers() {
    local pid
    for pid in "${pids[@]}"; do
        kill -KILL "$pid" 2>/dev/null || true
    done
    wait 2>/dev/null
    cd "$root"
    rm -rf "$folder" "${SCRATCH:-}"
}
trap stop_peers EXIT
cd "$folder"

fail() {
    echo "FAILED: $*" >&2
    tail -n 6 ./*.json ./*.err >&2
    exit 1
}

# start NAME COMMAND...
start() {
    local name=$1
    shift
    : >"$name.json"
    "$@" >"$name.json" 2>"$name.err" &
    pids[$name]=$!
}

# peer NAME SUBCOMMAND ARGUMENT...
peer() {
    start "$1" "$IRONSTEP" "${@:2}" --json --timeout 120
}

# await NAME COMMAND...: until the command succeeds, while that peer lives.
await() {
    local name=$1 give_up=$((SECONDS + 120))
    shift
    until "$@"; do
        kill -0 "${pids[$name]}" 2>/dev/null || "$@" || fail "$name ended before: $*"
        [ $SECONDS -lt $give_up ] || fail "$name never got to: $*"
        sleep 0.05
    done
}

# value NAME KEY: the last value that a peer printed for a key.
value() {
    sed -n "s/.*\"$2\": *\"\{0,1\}\([^\",}]*\).*/\1/p" "$1.json" | tail -n 1
}

said() {
    grep -qE "$2" "$1.json"
}

agreed() {
    local tick
    tick=$(value "$1" agreed_tick)
    [ "${tick:--1}" -ge "$2" ]
}

# play_on NAME TICKS: until the peer has agreed with the others on that many ticks more.
play_on() {
    local tick
    tick=$(value "$1" tick)
    await "$1" agreed "$1" $((${tick:-0} + $2))
}

is_gone() {
    ! kill -0 "${pids[$1]}" 2>/dev/null
}

# finish NAME STATUS [REASON]
finish() {
    local status=0
    await "$1" is_gone "$1"
    wait "${pids[$1]}" 2>/dev/null || status=$?
    unset "pids[$1]"
    [ $status = "$2" ] || fail "$1 exited with $status, not $2"
    [ $# = 2 ] || [ "$(value "$1" reason)" = "$3" ] || fail "$1 did not end as '$3'"
}

signal() {
    kill "-$2" "${pids[$1]}"
}

# agree WHOLE PART...: all verify, and every hash of each part is the first replay's hash for that tick.
agree() {
    local part
    "$IRONSTEP" verify "$@" >verify.err 2>&1 || fail "not all of these verify: $*"
    "$IRONSTEP" hashes "$1" >whole.hashes
    for part in "${@:2}"; do
        "$IRONSTEP" hashes "$part" >part.hashes
        [ -s part.hashes ] || fail "$part is empty"
        ! grep -vxFf whole.hashes part.hashes >differing.err || fail "$part differs from $1"
    done
}

# same_end NAME...: the peers report the same length and final hash.
same_end() {
    local name
    [ -n "$(value "$1" final_hash)" ] || fail "$1 gave no final hash"
    [ -n "$(value "$1" ended)" ] || fail "$1 did not say whether the game ended"
    for name in "${@:2}"; do
        [ "$(value "$name" ticks) $(value "$name" final_hash)" = "$(value "$1" ticks) $(value "$1" final_hash)" ] ||
            fail "$name and $1 ended differently"
    done
}

passed() {
    echo "[       OK ] $*"
    rm -f ./*
}
