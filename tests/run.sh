#!/bin/sh
# Usage: BUILD=FOLDER tests/run.sh SUITE...
# Runs suites side by side, from the repository's root. A suite is a cmocka program, a shell script, a scenario file or
# a folder of replays. One that exits with 77 is skipped. JOBS is how many run at once: by default one more than there
# are cores, since some suites mostly wait for the clock.
set -u

: "${BUILD:=$PWD/build}" "${IRONSTEP:=$BUILD/ironstep}" "${SUITE_SECONDS:=600}"
export BUILD IRONSTEP
unset MAKEFLAGS MAKELEVEL MFLAGS

start_suite() {
    case $1 in
    *.sh) set -- "$(sed -n '1s/.*[/ ]\(bash\)$/\1/p' "$1" | grep . || echo sh)" "$1" ;;
    *.yaml) set -- "$IRONSTEP" test "$1" ;;
    replays) set -- "$IRONSTEP" verify "$1" ;;
    esac
    # In the foreground, Ctrl-C reaches the suite.
    timeout --foreground "$SUITE_SECONDS" "$@" </dev/null
}

# Prints a line for the suite. Leaves "passed failed skipped" beside its log and, if it failed, what to show of it.
run_suite() {
    name=tests/${1#*tests/}
    case $1 in replays | examples/*) name=$1 ;; esac
    log=$LOGS/$(echo "$name" | tr / -).log
    started=$(date +%s)
    start_suite "$1" >"$log" 2>&1
    status=$?
    passed=$(grep -c '^\[       OK \]' "$log")
    failed=$(sed -n 's/^\[  FAILED  \] \([0-9]*\) test(s).*/\1/p' "$log" | awk '{ sum += $1 } END { print sum + 0 }')
    skipped=0
    if [ $status = 77 ]; then
        skipped=1 verdict=skip
    elif [ $status = 0 ] && [ "$failed" = 0 ]; then
        verdict=ok
        [ "$passed" != 0 ] || passed=1
    else
        verdict=FAIL
        [ "$failed" != 0 ] || failed=1
        [ $status != 124 ] || echo "stopped after $SUITE_SECONDS s" >>"$log"
    fi
    echo "$passed $failed $skipped" >"$log.count"
    printf '%-4s %s (%s s)\n' $verdict "$name" $(($(date +%s) - started))
    [ $verdict != ok ] || return 0
    {
        grep -v -e '^\[ RUN      \]' -e '^\[       OK \]' "$log" | tail -n 100 | sed 's/^/    /'
        echo "$verdict $name"
    } >"$log.report"
}

if [ "${1:-}" = --one ]; then
    run_suite "$2"
    exit 0
fi
if [ $# = 0 ]; then
    echo 'No test matches.' >&2
    exit 1
fi

export LOGS="$BUILD/logs"
rm -rf "$LOGS"
mkdir -p "$LOGS"
printf '%s\0' "$@" | xargs -0 -n 1 -P "${JOBS:-$(($(getconf _NPROCESSORS_ONLN) + 1))}" "$0" --one

# Last, where the end of a long log still shows it.
find "$LOGS" -name '*.report' -exec cat {} +

# A suite that left no count was cut off, and so has failed.
cat "$LOGS"/*.count | awk -v suites=$# '
    { passed += $1; failed += $2; skipped += $3 }
    END {
        failed += suites - NR
        if (skipped) print skipped " skipped"
        print passed + 0 " passed, " failed " failed"
        exit failed > 0
    }'
