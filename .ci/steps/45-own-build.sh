#!/bin/bash
# A game can compile the sources into its own build, with no flag but the paths, and none of our names clashes with its own.
. .ci/common.sh

root=$PWD
cd "$SCRATCH"
mapfile -t sources < <(find "$root"/{base,sim,replay,net} -name '*.c')

# Other steps have gcc make code from these, so here it only reads them, and the far quicker tcc makes the game.
printf '%s\0' "${sources[@]}" |
    xargs -0 -n 50 -P "$(nproc)" gcc -fsyntax-only -Werror=implicit-function-declaration -I"$root/include" -I"$root"
tcc -r -I"$root/include" -I"$root" "${sources[@]}" -o library.o

if nm -g --defined-only library.o "$BUILD"/libironstep*.a | awk 'NF == 3 && $3 !~ /^(iron_|_)/ { print $3 }' | sort -u | grep .; then
    fail 'Those names of the library have no prefix, so they can clash with those of a game. Run: make names'
fi

tcc -I"$root/include" "$root/tests/install/clashing_game.c" library.o -lzstd -lyaml -lssl -lcrypto -o own
cc -I"$root/include" "$root/tests/install/clashing_game.c" -L"$BUILD" -lironstep -o shared
./own "$root/examples/arena/arena.yaml" >own.hash
LD_LIBRARY_PATH=$BUILD ./shared "$root/examples/arena/arena.yaml" | cmp - own.hash

# A macro that makes text of its argument can catch the prefix too.
! readelf -p .rodata "$BUILD/libironstep.so" "$BUILD/libironstep-udp.so" | grep -a iron__ || fail 'a private name has got into a text with its prefix'
echo "$(nm -g --defined-only library.o | grep -c ' iron__') private names have their prefix, and a game may use the same"
