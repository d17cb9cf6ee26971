#!/bin/bash
# A game can compile the sources into its own build, with no flag but the paths, and none of our names clashes with its own.
. .ci/common.sh

root=$PWD
cd "$SCRATCH"
# shellcheck disable=SC2016 # for the inner shell
find "$root"/{base,sim,replay,net} -name '*.c' -print0 | xargs -0 -n 1 -P "$(nproc)" \
    bash -c 'cc -Werror=implicit-function-declaration -I"$0/include" -I"$0" -c "$1" -o "${1//\//_}.o"' "$root"

if nm -g --defined-only ./*.o "$BUILD"/libironstep*.a | awk 'NF == 3 && $3 !~ /^(iron_|_)/ { print $3 }' | sort -u | grep .; then
    fail 'Those names of the library have no prefix, so they can clash with those of a game. Run: make names'
fi

cc -I"$root/include" "$root/tests/install/clashing_game.c" ./*.o -lzstd -lyaml -lssl -lcrypto -o own
cc -I"$root/include" "$root/tests/install/clashing_game.c" -L"$BUILD" -lironstep -o shared
./own "$root/examples/arena/arena.yaml" >own.hash
LD_LIBRARY_PATH=$BUILD ./shared "$root/examples/arena/arena.yaml" | cmp - own.hash

# A macro that makes text of its argument can catch the prefix too.
! readelf -p .rodata own | grep -a iron__ || fail 'a private name has got into a text with its prefix'
echo "$(nm -g --defined-only ./*.o | grep -c ' iron__') private names have their prefix, and a game may use the same"
