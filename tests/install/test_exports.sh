#!/bin/sh
# The libraries, static and shared, export exactly the functions that the headers declare.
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
    nm -g --defined-only "$library" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort | diff "$scratch/declared" -
    nm -D --defined-only "${library%.a}.so" | awk '$3 !~ /^_/ { print $3 }' | sort | diff "$scratch/declared" -
done
