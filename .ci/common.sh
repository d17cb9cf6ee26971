# shellcheck shell=bash
# What each script in .ci/steps sources. A step runs from the repository's root, and passes by exiting with 0.
#   $BUILD, $IRONSTEP   the default build, which is ready and has no assertions, and its command
#   $SCRATCH            an empty folder for this step, removed when it ends
#   skip REASON...      ends a step that cannot check anything here; it is reported as skipped
#   build KIND GOAL...  makes goals in one of the shared builds, in $BUILDS/KIND
set -euo pipefail

BUILDS=$PWD/build/ci
export BUILD=$BUILDS/default IRONSTEP=$BUILDS/default/ironstep
export ASAN_OPTIONS=detect_leaks=1:exitcode=99 UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
JOBS=$(nproc) && export JOBS # other steps use the time in which a suite waits
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

build() {
    local kind=$1 checks='-g1 -fno-sanitize-recover=all -fsanitize=address,undefined' settings
    shift
    case $kind in
    default) settings=(CC=gcc 'CFLAGS=-O2') ;;
    sanitize) settings=(ASSERTIONS=1 CC=clang "CFLAGS=-O1 $checks") ;;
    fuzz) settings=(ASSERTIONS=1 CC=clang "CFLAGS=-O1 $checks,fuzzer-no-link") ;;
    thread) settings=(ASSERTIONS=1 CC=clang 'CFLAGS=-O0 -g1 -fsanitize=thread') ;;
    *) fail "no build is called $kind" ;;
    esac
    mkdir -p "$BUILDS"
    flock "$BUILDS/$kind.lock" make -s -j"$(nproc)" BUILD="$BUILDS/$kind" WERROR=1 "${settings[@]}" "$@"
}

# Prints one value from a line of JSON on stdin: json_value bytes inputs
json_value() {
    python3 -c 'import functools, json, sys; print(functools.reduce(dict.__getitem__, sys.argv[1:], json.load(sys.stdin)))' "$@"
}
