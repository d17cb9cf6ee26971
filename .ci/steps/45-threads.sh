#!/bin/bash
# Worlds on several threads, under TSan. Its runtime needs addresses that are not randomised.
. .ci/common.sh

export TSAN_OPTIONS=halt_on_error=1:exitcode=99
build thread command "$BUILDS/thread/tests/platforms/test_threads"
setarch -R "$BUILDS/thread/tests/platforms/test_threads"
mapfile -t smallest < <(find replays/*.replay replays/arena replays/revision_2 -name '*.replay' -printf '%s %p\n' |
    sort -n | head -n 2 | cut -d ' ' -f 2-)
setarch -R "$BUILDS/thread/ironstep" verify -j 4 "${smallest[@]}"
