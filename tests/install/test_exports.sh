#!/bin/sh
# The libraries export exactly the functions that the headers declare. The static ones also hold private names, which
# are marked hidden; .ci/steps/45-own-build.sh checks that each of those has its prefix.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for library in "$BUILD"/libironstep*.a; do
    case $library in
    *-udp.a) headers=include/ironstep/udp.h ;;
    *) headers=$(find include/ironstep -name '*.h' ! -name udp.h) ;;
    esac
    # shellcheck disable=SC2086 # a list of files
    cat $headers | tr '\n' ' ' | grep -oE '[ *]IRON_API [a-z][^(;#/]*\(' | grep -oE 'iron_[a-z0-9_]*\($' | tr -d '(' |
        sort -u >"$scratch/declared"
    [ -s "$scratch/declared" ]
    readelf -sW "$library" | awk '$5 == "GLOBAL" && $6 == "DEFAULT" && $7 != "UND" && $8 !~ /^_/ { print $8 }' | sort |
        diff "$scratch/declared" -
    nm -D --defined-only "${library%.a}.so" | awk '$3 !~ /^_/ { print $3 }' | sort | diff "$scratch/declared" -
done
