#!/bin/bash
# Installs three ways, removes the source, and uses what was installed: by make from the source archive without .ci/, and
# by CMake inside a C++ game that fetches us, for Linux and for Windows. The first two are also the -O0 builds of gcc
# and clang, so each verifies the goldens.
. .ci/common.sh
. .ci/windows.sh

root=$PWD
unset BUILD IRONSTEP

install_by_make() {
    local prefix=$1.prefix
    make -s -C "$1" -j"$(nproc)" install CC="$2" CFLAGS=-O0 WERROR=1 PREFIX="$prefix"
    make -s -C "$1" install CC="$2" CFLAGS=-O0 WERROR=1 PREFIX=/usr DESTDIR="$SCRATCH/a stage"
    diff <(cd "$prefix" && find . | sort) <(cd "$SCRATCH/a stage/usr" && find . | sort)
    make -s -C "$1" uninstall PREFIX=/usr DESTDIR="$SCRATCH/a stage"
    ! find "$SCRATCH/a stage" -name '*ironstep*' | grep . || fail 'make uninstall left those'
    rm -rf "$1"
}

# Usage: install_by_cmake FOLDER CMAKE_OPTION...
install_by_cmake() {
    cmake -S tests/install/fetched -B "$1" -G Ninja -DGAME_URL="file://$root" -DGAME_TAG="$(git rev-parse HEAD)" \
        -DIRONSTEP_COMMAND=ON -DIRONSTEP_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        "${@:2}" >/dev/null
    cmake --build "$1" -j "$(nproc)" -- --quiet
    cmake --install "$1" --prefix "$1.prefix" >/dev/null
    rm -rf "$1/_deps/ironstep-src"
}

use_command() {
    ironstep init game
    for game in moba rts fighter; do ironstep init "game/$game" --from $game; done
    ironstep record "$prefix/share/ironstep/arena/arena.yaml" --players 2 --ticks 600 -o command.replay
    ironstep verify command.replay "$root/replays"
    ! groff -man -ww -z "$prefix/share/man/man1/ironstep.1" 2>&1 | grep . || fail 'the man page is not well formed'
    bash -c '. "$0" && complete -p ironstep' "$prefix/share/bash-completion/completions/ironstep"
    python3 -m json.tool "$prefix/share/ironstep/rules.schema.json" >/dev/null
}

# shellcheck disable=SC2046 # pkg-config prints lists of flags
use_library() {
    cp "$root"/examples/minimal.c "$root"/tests/install/online.c .
    cc minimal.c -o pkg_config_game $(pkg-config --cflags --libs ironstep) -Wl,-rpath,"$prefix/lib"
    cc minimal.c -o pkg_config_static_game -static $(pkg-config --static --cflags --libs ironstep)
    cc online.c -o pkg_config_online $(pkg-config --cflags --libs ironstep-udp) -Wl,-rpath,"$prefix/lib"
    readelf -d pkg_config_game | grep 'NEEDED.*\[libironstep\.so\.[0-9]*\]'
    cmake -S "$root/tests/install" -B . -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build . --target shared_online static_online all >/dev/null
    ironstep test "$root/examples/plugin/recall.yaml" --plugin ./trail.so
    for program in ./*_game; do
        "$program" "$prefix/share/ironstep/arena/arena.yaml" "$program.replay"
        ironstep verify "$program.replay"
    done
    for program in ./*_online; do
        "$program"
    done
}

headers_stand_alone() {
    for header in "$prefix"/include/ironstep/*.h; do
        for compiler in "$1 -xc -std=c11" "$1 -xc++ -std=c++11"; do
            printf '#include <ironstep/%s>\n' "${header##*/}" "${header##*/}" |
                $compiler -I"$prefix/include" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
        done
    done
}

check() (
    prefix=$1.prefix
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    mkdir "$1.use"
    cd "$1.use"
    use_command
    use_library
    headers_stand_alone "$2"
)

# Prints what an installation has: its files, the names in its static libraries, and the exports of the rest.
contents() (
    cd "$1"
    find . ! -name 'ironstep-targets-*.cmake' | sort
    for file in lib/*.a; do nm -g --defined-only "$file" | awk '$3 ~ /^iron_/ { print $3 }' | sort; done
    for file in lib/*.so; do nm -D --defined-only "$file" | awk '$3 !~ /^_/ { print $3 }' | sort; done
    nm -D --defined-only bin/ironstep | awk '$3 ~ /^iron_/ { print $3 }' | sort
)

cmake_agrees_with_make() {
    diff <(make -n all BUILD="$SCRATCH/planned" | sed -n 's/.* -c \([^ ]*\.c\) .*/\1/p' | sort -u) \
        <(sed -n 's|^ *"file": ".*/ironstep-src/\(.*\)".*|\1|p' "$SCRATCH/linux/compile_commands.json" | sort -u)
    diff <(contents "$SCRATCH/archive.prefix") <(contents "$SCRATCH/linux.prefix")
    diff -r "$SCRATCH"/{archive,linux}.prefix/share
    diff -r "$SCRATCH"/{archive,linux}.use/game
}

takes_the_games_targets() {
    cmake -S tests/install/own_targets -B "$SCRATCH/own" -G Ninja >/dev/null
    ninja -C "$SCRATCH/own" -t commands game >"$SCRATCH/own/commands"
    grep -q 'from_game_zstd.*from_yaml.*/sim/' "$SCRATCH/own/commands"
    grep -q 'libironstep.a.*linked_game_zstd.*linked_yaml' "$SCRATCH/own/commands"
}

# There is no Godot for Windows here, so this only looks at what it would load.
has_the_godot_addon() {
    local dll
    dll=$1/$(sed -n 's/^windows.* = "\(.*\)"/\1/p' "$1/ironstep.gdextension")
    diff -r -x bin -x LICENSE bindings/godot/addon "$1"
    llvm-readobj --coff-exports "$dll" | awk '$1 == "Name:" { print $2 }' | diff - <(echo ironstep_godot_init)
    ! llvm-readobj --coff-imports "$dll" | grep Name: | grep -viE 'kernel32|msvcrt|ws2_32|lib(ssl|crypto)' ||
        fail 'the addon for Windows needs those DLLs'
}

games_verify_each_other() (
    cd "$SCRATCH"
    for kind in static shared; do
        "linux/${kind}_game" record "$root/examples/arena/arena.yaml" linux.replay >hash.txt
        wine "windows/${kind}_game.exe" verify linux.replay | cmp - hash.txt
        wine "windows/${kind}_game.exe" record "$root/examples/arena/arena.yaml" windows.replay | cmp - hash.txt
        "linux/${kind}_game" verify windows.replay | cmp - hash.txt
    done
)

mkdir "$SCRATCH/archive"
tar -xf "$(make -s dist BUILD="$SCRATCH/dist")" -C "$SCRATCH/archive" --strip-components=1
rm -r "$SCRATCH/archive/.ci"
tar -tf "$(make -s -C "$SCRATCH/archive" dist BUILD="$SCRATCH/again")" | sort |
    diff - <(tar -tf "$SCRATCH"/dist/*.tar.gz | grep -vF /.ci/ | sort) || fail 'without git, make dist takes other files'
install_by_make "$SCRATCH/archive" gcc
check "$SCRATCH/archive" gcc

CC=clang CXX=clang++ install_by_cmake "$SCRATCH/linux"
check "$SCRATCH/linux" clang
cmake_agrees_with_make
takes_the_games_targets

sources=$BUILDS/matrix/libraries/source
packaging/sources "$sources"
windows_openssl "$BUILDS/matrix/openssl"
. .ci/godot.sh
options=(--toolchain "$root/packaging/cmake/mingw.cmake" -DOPENSSL_ROOT_DIR="$WINDOWS_OPENSSL" -DIRONSTEP_GODOT="$GODOT")
# Unoptimised, zstd takes several times as long to compile without these.
options+=('-DCMAKE_C_FLAGS=-DZSTD_NO_INLINE -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0')
for name in zstd yaml xxhash zlib b64; do
    options+=("-DIRONSTEP_${name^^}_SOURCE=$sources/$name")
done
install_by_cmake "$SCRATCH/windows" "${options[@]}" ${WINDOWS_OPENSSL:+-DIRONSTEP_UDP=ON}
built=$SCRATCH/windows/_deps/ironstep-build
has_the_godot_addon "$built/godot/addons/ironstep"
tests/platforms/clang_cl.sh "$built/embedded" "$built/godot/include" \
    "$sources"/{zstd/lib,yaml/include,xxhash,zlib,b64/include} ${WINDOWS_OPENSSL:+"$WINDOWS_OPENSSL/include"}

wine_open
trap 'wine_close; rm -rf "$SCRATCH"' EXIT
games_verify_each_other
IRONSTEP=$BUILDS/default/ironstep tests/platforms/windows.sh "$SCRATCH/windows.prefix" -DOPENSSL_ROOT_DIR="$WINDOWS_OPENSSL"
[ -n "$WINDOWS_OPENSSL" ] || skip 'all passed but UDP on Windows, whose OpenSSL needs micromamba'
echo 'make and CMake install the same, and games on Linux and Windows verify each other'
