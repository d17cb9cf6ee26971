#!/bin/bash
# What a newcomer runs first.
. .ci/common.sh

build default demo
[ -s "$BUILD/demo/fight.html" ] || fail 'make demo wrote no page'
build default test | tee "$SCRATCH/tests"

# The tests ran with assertions, and what `make install` would take has none.
grep -q IRON_ASSERTIONS "$BUILD/test/compile-flags" || fail 'make test built no assertions'
! nm -u "$IRONSTEP" "$BUILD"/libironstep*.{a,so} | grep __assert_fail || fail 'the default build has assertions'
tail -n 1 "$SCRATCH/tests"
