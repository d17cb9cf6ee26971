# shellcheck shell=bash
# What freezing a release, and checking against one, share. Both run from the root, with $BUILD and $IRONSTEP set.

# Usage: run_program RELEASE SCRATCH
# Unpacks the release's rules into SCRATCH, and builds and runs its program against today's headers and library.
run_program() {
    tar -xzf "$1/rules.tar.gz" -C "$2"
    # shellcheck disable=SC2046 # the compiler and its flags, as the library was built with
    $(cat "$BUILD/compile-flags") "$1/program.c" "$BUILD/libironstep.a" -lzstd -lyaml -o "$2/program"
    "$2/program" "$2/examples/arena/arena.yaml" "$1/arena.snapshot"
}

# Usage: build_plugin RELEASE SCRATCH
build_plugin() {
    # shellcheck disable=SC2046 # likewise
    $(cat "$BUILD/compile-flags") -shared "$1/plugin.c" -o "$2/plugin.so"
}

# Usage: check_scenarios RELEASE SCRATCH
# The scenarios in the release's folders pass. Those in `corrections` load under the revision before, and fail there.
check_scenarios() {
    local scenario revision verdict
    for scenario in "$1"/*/*.yaml; do
        [ -e "$scenario" ] || continue
        "$IRONSTEP" test "$scenario"
        [[ $scenario == */corrections/* ]] || continue
        revision=$(sed -n 's/^ironstep: //p' "$scenario")
        sed "s/^ironstep: .*/ironstep: $((revision - 1))/" "$scenario" >"$2/uncorrected"
        if verdict=$("$IRONSTEP" test "$2/uncorrected" 2>&1) || [[ $verdict != *', expected '* ]]; then
            printf '%s does not show its correction:\n%s\n' "$scenario" "$verdict" >&2
            return 1
        fi
    done
}

# Usage: describe_libraries SCRATCH OUT
describe_libraries() {
    # abidw takes a header for public if it has the name of a public one. Dropping iron_rules, as private.abignore does
    # for others, makes abidiff 2.2 crash, so its header goes by another name here.
    local flags='-O0 -g -fdebug-prefix-map=./sim/rules/model/rules.h=private_rules.h'
    make -s -j"$(nproc)" BUILD="$1" CC=gcc CFLAGS="$flags" "$1/libironstep.so" "$1/libironstep-udp.so"
    for library in libironstep libironstep-udp; do
        abidw --no-corpus-path --no-comp-dir-path --no-elf-needed --short-locs --exported-interfaces-only \
            --headers-dir include/ironstep --drop-private-types --suppressions tests/compat/private.abignore \
            "$1/$library.so" >"$2/$library.abi"
        while read -r struct; do
            if ! grep -qr "struct $struct {" include/ironstep; then
                echo "The private struct $struct is in the ABI's description: see tests/compat/private.abignore." >&2
                return 1
            fi
        done < <(sed -n "s/.*<class-decl name='\(iron_[a-z_]*\)' size-in-bits.*/\1/p" "$2/$library.abi")
    done
}
