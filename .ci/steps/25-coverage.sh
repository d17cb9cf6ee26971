#!/bin/bash
# How much of the library the tests and the goldens reach. Two long suites are left to the other steps.
. .ci/common.sh

make -s -j"$(nproc)" coverage BUILD="$BUILDS" WERROR=1 EXCEPT='net/test_matches test_bench'
