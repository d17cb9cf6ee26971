#!/bin/bash
# A short, seeded run of each fuzz target.
. .ci/common.sh

build fuzz fuzzers
.ci/fuzz "$BUILDS/fuzz" 5
