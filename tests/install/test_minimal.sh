#!/bin/sh
# The smallest example records a match that the command verifies to the same hash, and explains a failure.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

said=$("$BUILD/examples/minimal" examples/arena/arena.yaml "$scratch/match.replay")
"$IRONSTEP" verify --json "$scratch/match.replay" >"$scratch/verdict"
grep -E "\"final_hash\": ?\"${said##* }\"" "$scratch/verdict"

status=0
"$BUILD/examples/minimal" "$scratch/absent.yaml" "$scratch/other.replay" 2>"$scratch/message" || status=$?
[ $status = 1 ]
grep absent.yaml "$scratch/message"
