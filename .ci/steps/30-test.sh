#!/bin/bash
# What a newcomer runs first.
. .ci/common.sh

build default demo test-programs
[ -s "$BUILD/demo/fight.html" ] || fail 'make demo wrote no page'
build default test
