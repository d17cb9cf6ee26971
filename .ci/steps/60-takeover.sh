#!/bin/bash
# What docs/guides/takeover.md says of how it is checked: a search of the election, which must fail without each of its
# rules; seeded matches; and three processes whose host is killed.
. .ci/common.sh
search=tests/net/election/tool_search
matches=tests/net/takeover/test_random_takeovers
build default "$BUILD/$search" "$BUILD/$matches"

# PEERS VOTERS EPOCHS WRITES LATE EVENTS
for bounds in '2 2 2 2 1 fcgb' '3 3 1 1 1 fcgb' '3 3 2 0 1 f' '4 4 1 0 1 fcgb' '4 4 1 1 0 fcgb' '4 4 1 1 1 f' \
    '4 4 2 1 0 f' '4 3 1 2 0 c'; do
    read -ra words <<<"$bounds"
    echo -n "$bounds: "
    "$BUILD/$search" "${words[@]}"
done

# without RULE EDIT PROMISE BOUNDS...: with this edit of the election, the search must find that promise broken.
without() {
    local status=0
    sed "$2" net/election/election.c >"$SCRATCH/election.c"
    gcc -O1 -I. -Iinclude "$SCRATCH/election.c" "$BUILD/objects/$search.o" -o "$SCRATCH/search"
    "$SCRATCH/search" "${@:4}" >"$SCRATCH/found" || status=$?
    if [ $status != 1 ] || ! grep -qE "^broken: .*($3)" "$SCRATCH/found"; then
        fail "the search does not miss $1"
    fi
    echo "without $1, $(sed -n 's/^broken: \([^.]*\).*/\1/p' "$SCRATCH/found")"
}
split='two leaders|may still play'
without 'a majority of votes' 's/election_is_majority(self, votes)/votes > 0/' "$split" 3 3 1 0 0
without 'a strict majority' 's/2 \* count > /2 * count >= /' "$split" 4 4 1 0 0
without 'the lease' 's/election_is_majority(self, backers)/backers > 0/' 'may still play' 3 3 1 0 0
without 'the longest log' 's/ && !position_is_before(candidate->held, self->own.held)//' 'lacks' 3 3 1 1 0

IRONSTEP_MATCHES=400 "$BUILD/$matches"

. tests/net/udp/peers.sh
rules=$root/examples/arena/arena.yaml
start host "$IRONSTEP" host "$rules" --takeover --players 3 --timeout 3 --invite-file invite --json
await host said host listening
for name in one two; do
    peer $name join "$rules" invite -o $name.replay
done
await one agreed one 60
await two agreed two 60
signal host KILL
finish host 137

anyone_gave_up() {
    said one 'the host is gone' || said two 'the host is gone'
}
await one anyone_gave_up
gave_up=$(date +%s%N)
# A peer reports what is agreed once a second, so this errs on the long side.
for name in one two; do
    await $name said $name '"takeover"'
done
play_on one 1
ms=$((($(date +%s%N) - gave_up) / 1000000))
[ $ms -le 3000 ] || fail "play went on only $ms ms after they gave up on the host"
for name in one two; do
    signal $name INT
    finish $name 0 left
done
agree two.replay one.replay
echo "A new tick was agreed within $ms ms of giving up on a host that was killed"
