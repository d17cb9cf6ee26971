#!/bin/bash
# Seeded games give the hashes and events that release 0.1.0, built from the history, gives. Its snapshots load.
. .ci/common.sh

build default "$BUILD/tests/compat/tool_trace"
python3 tests/compat/compare.py --games 1500
