#!/bin/bash
# The viewer's page works in headless Chromium, at a desktop's size and a phone's, and in Firefox.
. .ci/common.sh

.ci/js/install "$BUILDS/lint/js"
status=0
NODE_PATH=$BUILDS/lint/js/node_modules node --test-reporter=tap tests/view/all.mjs >"$SCRATCH/tap" || status=$?
grep -vE '^ *(duration_ms|type:|---$|\.\.\.$)|^# ' "$SCRATCH/tap"
echo "viewer: $(grep -c '^ok' "$SCRATCH/tap") passed, $(grep -c '^not ok' "$SCRATCH/tap") failed"
exit $status
