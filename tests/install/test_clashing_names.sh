#!/bin/sh
# A game that has its own heading, fault and intern links with the static library, and plays as with the shared one.
# shellcheck disable=SC2046 # the compiler and its flags, as the library was built with
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

$(cat "$BUILD/compile-flags") tests/install/clashing_game.c "$BUILD/libironstep.a" -lzstd -lyaml -o "$scratch/static"
$(cat "$BUILD/compile-flags") tests/install/clashing_game.c -L"$BUILD" -lironstep -o "$scratch/shared"
"$scratch/static" examples/arena/arena.yaml >"$scratch/static.hash"
LD_LIBRARY_PATH=$BUILD "$scratch/shared" examples/arena/arena.yaml >"$scratch/shared.hash"
cmp "$scratch/static.hash" "$scratch/shared.hash"
