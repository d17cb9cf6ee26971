#!/bin/bash
# The shared libraries can stand in for those of every release.
. .ci/common.sh
. tests/compat/common.sh

describe_libraries "$SCRATCH/build" "$SCRATCH"
for baseline in replays/compat/*/*.abi.gz; do
    gzip -dc "$baseline" >"$SCRATCH/baseline"
    abidiff --no-added-syms --suppressions tests/compat/allowed.abignore "$SCRATCH/baseline" \
        "$SCRATCH/$(basename "$baseline" .gz)" || fail "the library no longer fits $baseline"
done
echo "the libraries fit the baselines of: $(basename -a replays/compat/*/ | xargs)"
