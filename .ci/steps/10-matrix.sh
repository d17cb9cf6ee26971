#!/bin/bash
# Nine platforms agree. Its gcc and clang builds are the -O3 ones.
. .ci/common.sh

make -s matrix BUILD="$BUILDS" WERROR=1
