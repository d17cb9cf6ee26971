#!/bin/bash
# The C# binding builds without a warning, agrees with the C headers, and passes its tests and its sample under Mono.
. .ci/common.sh

build default "$BUILD/csharp/Sample.exe" "$BUILD/csharp/Tests.exe"
export LD_LIBRARY_PATH=$BUILD

mono "$BUILD/csharp/Tests.exe" layout >"$SCRATCH/layout.cpp"
g++ -std=c++17 -Iinclude -fsyntax-only "$SCRATCH/layout.cpp"
echo "$(grep -c static_assert "$SCRATCH/layout.cpp") sizes, offsets, values and signatures agree with the headers"

mono "$BUILD/csharp/Sample.exe" bindings/csharp/Samples~/Duel/duel.yaml "$SCRATCH" | tee "$SCRATCH/sample.txt"
grep -qx 'player 1 is left with 65' "$SCRATCH/sample.txt" || fail "five blows of 7 should leave 65"

mono "$BUILD/csharp/Tests.exe" "$SCRATCH"
