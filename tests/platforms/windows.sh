#!/bin/bash
# Usage: IRONSTEP=LINUX_COMMAND tests/platforms/windows.sh PREFIX [CMAKE_OPTION...]
# Uses an Ironstep for Windows that is installed in PREFIX, under a Wine that is ready. The options say where a game
# finds the dependencies.
set -euo pipefail
root=$PWD prefix=$1
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E
export WINEPATH="$prefix/bin;${WINEPATH:-}"

ironstep() {
    timeout 120 wine "$prefix/bin/ironstep.exe" "$@"
}

# Usage: refuses TEXT ARGUMENT...
refuses() {
    if ironstep "${@:2}" 2>refusal; then return 1; fi
    grep -F "$1" refusal
}

exports_of() {
    llvm-readobj --coff-exports "$1" | awk '$1 == "Name:" && NF == 2 { print $2 }' | sort
}

has_what_linux_has() {
    local file linux
    for file in "$prefix"/bin/*; do
        linux=$(basename "${file%.*}")
        nm -D --defined-only "$(dirname "$IRONSTEP")/lib$linux.so" | awk '$3 !~ /^_/ { print $3 }' | sort |
            diff - <(exports_of "$file")
        llvm-readobj --coff-imports "$file" | awk '$1 == "Name:" { print tolower($2) }' >imports
        grep -q kernel32 imports
        if grep -vE '^(kernel32|msvcrt|shell32|ws2_32|ironstep|lib(ssl|crypto)-.*)\.dll$' imports; then return 1; fi
    done
}

links_with_a_game() {
    cmake -S "$root/tests/install" -B . --toolchain "$root/packaging/cmake/mingw.cmake" \
        -Dironstep_ROOT="$prefix" "$@" >/dev/null
    cmake --build . >/dev/null
    [ -z "$(exports_of static_game.exe)" ]
    for game in static_game shared_game; do
        wine $game.exe examples/arena/arena.yaml $game.replay
        "$IRONSTEP" verify $game.replay
    done
    [ ! -f "$prefix/bin/ironstep-udp.dll" ] || { wine static_online.exe && wine shared_online.exe; }
}

loads_a_plugin() {
    ironstep test 'examples\plugin\recall.yaml' --plugin '.\trail.dll'
    refuses 'does not export the function iron_plugin' check examples/plugin/game.yaml --plugin "$prefix/bin/ironstep.dll"
}

# Usage: verifies 'FILE...' OPERAND...
verifies() {
    ironstep verify --json "${@:2}" | grep -o '"file": *"[^"]*"' | cut -d '"' -f 4 | xargs | diff - <(echo "$1")
}

takes_paths_as_windows_gives_them() {
    mkdir -p runs/{a,b} Replays/COMPAT
    ironstep record 'EXAMPLES\Arena\arena.YAML' --ticks 60 -o 'runs\a\one.replay'
    for copy in runs/a/{TWO.REPLAY,.hidden.replay} runs/b/{twé.replay,one.replay.old} Replays/COMPAT/old.replay; do
        cp runs/a/one.replay "$copy"
    done
    verifies 'runs/a/TWO.REPLAY runs/a/one.replay runs/b/twé.replay' "runs\\"
    verifies 'runs/a/TWO.REPLAY runs/a/one.replay' 'runs\a\*.replay'
    verifies 'runs/a/TWO.REPLAY runs/b/twé.replay' 'runs\*\tw?.Replay'
    verifies 'runs/a/one.replay' 'r*s\?\one.replay'
    verifies "Z:$PWD/runs/b/twé.replay" "Z:${PWD//\//\\}\\runs\\b\\*.replay"
    refuses 'runs/*.replay: No such file' verify 'runs\*.replay'
    refuses 'one argument too many' info 'runs\a\*'
    refuses 'would replace' record examples/arena/arena.yaml -o 'EXAMPLES\ARENA\ARENA.YAML'
    ironstep bless 'Replays\COMPAT\old.replay' --json | grep skipped
    ironstep init 'new\game'
    ironstep test 'new\game\scenarios\*.YAML'
}

# Usage: plays_over_udp HOST GUEST
plays_over_udp() {
    rm -f invite.txt
    "$1" host examples/arena/arena.yaml --ticks 120 --invite-file invite.txt -o host.replay >host.log 2>&1 &
    for _ in $(seq 600); do [ -s invite.txt ] || sleep 0.1; done
    "$2" join examples/arena/arena.yaml invite.txt -o guest.replay
    wait $! || { cat host.log && false; }
    "$IRONSTEP" verify host.replay guest.replay
    "$IRONSTEP" diff host.replay guest.replay
}

linux() {
    timeout 120 "$IRONSTEP" "$@"
}

cd "$scratch"
mkdir examples
cp -r "$root"/examples/{arena,plugin} examples
has_what_linux_has
links_with_a_game "${@:2}"
loads_a_plugin
takes_paths_as_windows_gives_them
if [ -f "$prefix/bin/ironstep-udp.dll" ]; then
    plays_over_udp ironstep linux
    plays_over_udp linux ironstep
fi
