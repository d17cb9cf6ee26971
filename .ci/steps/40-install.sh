#!/bin/bash
# From the source archive without .ci/, and from a clone: install, remove the source, and use what was installed. These
# are also the -O0 builds of gcc and clang, so each verifies the goldens.
. .ci/common.sh

root=$PWD
unset BUILD IRONSTEP

install_from() {
    make -s -C "$1" -j"$(nproc)" install CC="$2" CFLAGS=-O0 WERROR=1 PREFIX="$prefix"
    make -s -C "$1" install CC="$2" CFLAGS=-O0 WERROR=1 PREFIX=/usr DESTDIR="$SCRATCH/a stage"
    diff <(cd "$prefix" && find . | sort) <(cd "$SCRATCH/a stage/usr" && find . | sort)
    make -s -C "$1" uninstall PREFIX=/usr DESTDIR="$SCRATCH/a stage"
    ! find "$SCRATCH/a stage" -name '*ironstep*' | grep . || fail 'make uninstall left those'
    rm -rf "$1"
}

use_command() {
    ironstep init game
    ironstep record "$prefix/share/ironstep/arena/arena.yaml" --players 2 --ticks 600 -o command.replay
    ironstep verify command.replay "$root/replays"
    ! groff -man -ww -z "$prefix/share/man/man1/ironstep.1" 2>&1 | grep . || fail 'the man page is not well formed'
    bash -c '. "$0" && complete -p ironstep' "$prefix/share/bash-completion/completions/ironstep"
    python3 -m json.tool "$prefix/share/ironstep/rules.schema.json" >/dev/null
}

# shellcheck disable=SC2046 # pkg-config prints lists of flags
use_library() {
    cp "$root"/examples/minimal.c "$root"/tests/install/{CMakeLists.txt,online.c} .
    cc minimal.c -o pkg_config_game $(pkg-config --cflags --libs ironstep) -Wl,-rpath,"$prefix/lib"
    cc minimal.c -o pkg_config_static_game -static $(pkg-config --static --cflags --libs ironstep)
    cc online.c -o pkg_config_online $(pkg-config --cflags --libs ironstep-udp) -Wl,-rpath,"$prefix/lib"
    readelf -d pkg_config_game | grep 'NEEDED.*\[libironstep\.so\.[0-9]*\]'
    cmake . -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build . >/dev/null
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
    install_from "$1" "$2"
    mkdir "$1.use"
    cd "$1.use"
    use_command
    use_library
    headers_stand_alone "$2"
)

mkdir "$SCRATCH/archive"
tar -xf "$(make -s dist BUILD="$SCRATCH/dist")" -C "$SCRATCH/archive" --strip-components=1
rm -r "$SCRATCH/archive/.ci"
tar -tf "$(make -s -C "$SCRATCH/archive" dist BUILD="$SCRATCH/again")" | sort |
    diff - <(tar -tf "$SCRATCH"/dist/*.tar.gz | grep -vF /.ci/ | sort) || fail 'without git, make dist takes other files'
check "$SCRATCH/archive" gcc

git clone -q "file://$root" "$SCRATCH/clone"
check "$SCRATCH/clone" clang
echo 'the archive and a clone both install and work'
