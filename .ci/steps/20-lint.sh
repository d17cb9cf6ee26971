#!/bin/bash
# Every language's linters.
. .ci/common.sh

make -s lint BUILD="$BUILDS/lint"
