#!/bin/bash
# The C# binding builds without a warning, agrees with the C headers, and passes its tests and its sample, under Mono and
# under current .NET. There it also passes the analyzers and dotnet format.
. .ci/common.sh

build default "$BUILD/csharp/Sample.exe" "$BUILD/csharp/Tests.exe"
export LD_LIBRARY_PATH=$BUILD

check_sample() {
    "$@" 'bindings/csharp/Samples~/Duel/duel.yaml' "$SCRATCH" | tee "$SCRATCH/sample.txt"
    grep -qx 'player 1 is left with 65' "$SCRATCH/sample.txt" || fail "five blows of 7 should leave 65"
}

check_tests() {
    "$@" layout >"$SCRATCH/layout.cpp"
    g++ -std=c++17 -Werror=switch -Iinclude -fsyntax-only "$SCRATCH/layout.cpp"
    echo "$(grep -c static_assert "$SCRATCH/layout.cpp") sizes, offsets, values and signatures agree with the headers"
    "$@" "$(mktemp -d -p "$SCRATCH")"
}

# The programs of 0.1.0 compile with today's binding, and its sample runs with either binding.
check_release() {
    local old=$SCRATCH/release
    mkdir "$old"
    git archive "$1" examples/csharp tests/csharp | tar -x -C "$old"
    mcs -unsafe -out:"$old/Tests.exe" "$old"/tests/csharp/*.cs "$old/examples/csharp/Sample/Pipe.cs" \
        -r:"$BUILD/csharp/Ironstep.dll"
    for binding in bindings/csharp/Runtime "$old/examples/csharp/Ironstep"; do
        mcs -unsafe -out:"$old/Sample.exe" "$old"/examples/csharp/Sample/*.cs "$binding"/*.cs
        check_sample mono "$old/Sample.exe"
    done
}

check_sample mono "$BUILD/csharp/Sample.exe"
check_tests mono "$BUILD/csharp/Tests.exe"
release=$(sed -n 's/^RELEASE = "\(.*\)"/\1/p' tests/compat/compare.py)
missing=''
if git cat-file -e "$release" 2>/dev/null; then check_release "$release"; else missing="the repository's history"; fi

# Debian has no .NET, and conda-forge has.
export PATH=$PATH:$BUILDS/dotnet/lib/dotnet
if ! command -v dotnet >/dev/null; then
    command -v micromamba >/dev/null || skip 'Mono passed; .NET needs dotnet or micromamba'
    micromamba create -y -q -p "$BUILDS/dotnet" -c conda-forge dotnet-sdk=10
fi
export DOTNET_CLI_HOME=$SCRATCH DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
dotnet build tests/bindings/csharp -c Release -v quiet -warnaserror -m:1 --disable-build-servers \
    --artifacts-path "$SCRATCH/dotnet" --source "$SCRATCH"
check_sample dotnet "$SCRATCH/dotnet/bin/Duel/release/Duel.dll"
check_tests dotnet "$SCRATCH/dotnet/bin/Tests/release/Tests.dll"
# As in a game: the libraries are beside the program, and the first call is one of UDP.
cp -L "$BUILD"/libironstep{,-udp}.so "$SCRATCH/dotnet/bin/Tests/release"
env -u LD_LIBRARY_PATH dotnet "$SCRATCH/dotnet/bin/Tests/release/Tests.dll" listen
for folder in bindings/csharp tests/bindings/csharp; do
    dotnet format whitespace $folder --folder --verify-no-changes
done
[ -z "$missing" ] || skip "all passed but the programs of 0.1.0, which need $missing"
echo "the binding passes under Mono and .NET $(dotnet --version)"
