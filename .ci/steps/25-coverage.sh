#!/bin/bash
# Every test under gcc, and how much of the library the tests and the goldens reach.
. .ci/common.sh

make -s -j"$(nproc)" coverage BUILD="$BUILDS" WERROR=1
