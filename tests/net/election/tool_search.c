/* Searches every order of events on net/election/election.c, and checks what docs/guides/takeover.md promises in
 * each state.
 *
 *     tool_search PEERS VOTERS EPOCHS WRITES LATE [EVENTS]
 *
 * Peer 0 leads epoch 0, and the first VOTERS peers are its roster. At any moment time may pass, any peer's notice may
 * reach any other, a follower may take its leader's next record, and a free peer may stand, for up to epoch EPOCHS.
 * Whatever does not happen is a lost message, a partition or a crash. LATE notices at a time are kept in the air, each
 * to arrive anywhere, at any later time, and any number of times; records can always be late. Leaders append WRITES
 * records in all. EVENTS are the letters of those allowed: `f` a frame, `c` a change of roster, `g` a goodbye and
 * `b` a blessing. A state is known by a hash of 64 bits, the least over every renaming of the peers.
 *
 * It prints the count of states, or else the events that break a promise, and then exits with 1. */
#include "base/hash.h"
#include "net/election/election.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One step of time ends every lease and every follower's wait, so both may end or either be renewed at any moment. */
enum { MAX_PEERS = 4, MAX_EPOCHS = 4, MAX_RECORDS = 8, MAX_LATE = 2, TIMEOUT = 4, MAX_WAITING = 1 << 20 };

typedef struct record {
    uint8_t epoch;
    uint8_t voters; /* a bit a peer; 0 for a frame */
    uint8_t heir;   /* an id, or 0 */
} record;

/* A peer holds the first `own.held.offset` records of the log of epoch `own.held.epoch`. */
typedef struct epoch_log {
    uint8_t leader; /* an id, or 0 if nobody has won it */
    uint8_t length, settled;
    record records[MAX_RECORDS];
} epoch_log;

/* An election, without the room for voters that four peers never use. */
typedef struct packed_election {
    _Alignas(election) unsigned char bytes[offsetof(election, voters) + MAX_PEERS * sizeof(voter)];
} packed_election;

typedef struct state {
    packed_election peers[MAX_PEERS];
    bool left[MAX_PEERS]; /* with a blessing, after which it says nothing */
    uint8_t writes;
    epoch_log logs[MAX_EPOCHS];
    election_notice late[MAX_LATE];
    uint64_t now;
    uint32_t event; /* the one that led here */
} state;

typedef struct event {
    const char *what;
    uint32_t before;
    uint8_t peer, other;
} event;

static int peer_count, voter_count, epoch_limit, write_limit, late_count;
static const char *allowed = "fcgb";
static uint64_t *seen;
static size_t seen_count, seen_capacity;
static event *events; /* the one that first reached each state, and then the one being tried */
static state *waiting;
static size_t waiting_count;
static election unpacked;

static void fail(const char *promise)
{
    printf("broken: %s. The events, last first:\n", promise);
    for (size_t i = seen_count; i > 0; i = events[i].before) {
        printf("  peer %d %s %d\n", events[i].peer, events[i].what, events[i].other);
    }
    exit(1);
}

/* Valid until the next call. */
static election *open_peer(const state *at, int peer)
{
    memcpy(&unpacked, &at->peers[peer], sizeof(packed_election));
    return &unpacked;
}

static election_notice own_of(const state *at, int peer)
{
    election_notice own;
    memcpy(&own, at->peers[peer].bytes + offsetof(election, own), sizeof own);
    return own;
}

/* ---- Knowing a state ---- */

typedef struct print {
    uint8_t bytes[256];
    size_t size;
    const uint8_t *name; /* by id */
    uint64_t now;
} print;

static void put(print *out, uint64_t value)
{
    out->bytes[out->size++] = (uint8_t)value;
}

static void put_notice(print *out, const election_notice *notice)
{
    put(out, out->name[notice->from] | (uint64_t)out->name[notice->choice] << 4);
    put(out, (uint64_t)notice->role | notice->epoch << 2 | (uint64_t)(notice->stamp_us > 0) << 6 |
                 (uint64_t)(notice->stamp_us > out->now) << 7);
    put(out, notice->held.epoch | notice->held.offset << 4);
}

static void put_peer(print *out, const state *at, int peer)
{
    const election *self = open_peer(at, peer);
    uint8_t voters[MAX_PEERS + 1] = {0};
    put(out, at->left[peer]);
    if (at->left[peer]) {
        return;
    }
    put_notice(out, &self->own);
    put(out, out->name[self->blesser]);
    put(out, self->changed | self->settled << 4);
    for (const voter *who = self->voters; who < self->voters + self->voter_count; who++) {
        voters[out->name[who->id]] =
            (uint8_t)(1U | who->voted * 2U | who->gone * 4U | (who->backs_us > at->now) * 8U | who->offset << 4);
    }
    for (int id = 1; id <= peer_count; id++) {
        put(out, voters[id]);
    }
}

static void put_log(print *out, const epoch_log *log)
{
    put(out, out->name[log->leader]);
    put(out, (uint64_t)(log->length | log->settled << 4));
    for (const record *entry = log->records; entry < log->records + log->length; entry++) {
        unsigned voters = 0;
        for (int peer = 0; peer < peer_count; peer++) {
            voters |= (entry->voters >> peer & 1U) << out->name[peer + 1];
        }
        put(out, voters);
        put(out, (uint64_t)(entry->epoch | out->name[entry->heir] << 4));
    }
}

static uint64_t hash_as(const state *at, const uint8_t order[MAX_PEERS])
{
    uint8_t name[MAX_PEERS + 1] = {0};
    print out = {.name = name, .now = at->now};
    for (int i = 0; i < peer_count; i++) {
        name[order[i] + 1] = (uint8_t)(i + 1);
    }
    put(&out, at->writes);
    for (int i = 0; i < peer_count; i++) {
        put_peer(&out, at, order[i]);
    }
    for (int epoch = 0; epoch <= epoch_limit; epoch++) {
        put_log(&out, &at->logs[epoch]);
    }
    for (int i = 0; i < late_count; i++) {
        put_notice(&out, &at->late[i]);
    }
    return XXH3_64bits(out.bytes, out.size) | 1;
}

/* What no renaming changes. Only the orders in which it rises need to be tried. */
static uint64_t rank_of(const state *at, int peer)
{
    election_notice own = own_of(at, peer);
    return at->left[peer] ? 0 : 1 + (own.role | own.epoch << 4 | own.held.epoch << 8 | own.held.offset << 12);
}

static uint64_t hash_state(const state *at)
{
    static const uint8_t orders[][MAX_PEERS] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 1, 3, 2},
                                                {0, 2, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1}};
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < (peer_count == 4 ? 6 : peer_count - 1); i++) {
        bool rises = true;
        for (int place = 2; place < peer_count; place++) {
            rises = rises && rank_of(at, orders[i][place - 1]) <= rank_of(at, orders[i][place]);
        }
        uint64_t hash = rises ? hash_as(at, orders[i]) : UINT64_MAX;
        least = hash < least ? hash : least;
    }
    return least;
}

static bool insert(uint64_t hash)
{
    size_t slot = (size_t)(hash >> 8) & (seen_capacity - 1);
    while (seen[slot] != 0 && seen[slot] != hash) {
        slot = (slot + 1) & (seen_capacity - 1);
    }
    bool is_new = seen[slot] == 0;
    seen[slot] = hash;
    return is_new;
}

static bool is_new(const state *at)
{
    if (seen_count >= seen_capacity / 2) {
        uint64_t *old = seen;
        size_t old_capacity = seen_capacity;
        seen_capacity = old ? 2 * old_capacity : 1024;
        seen = calloc(seen_capacity, sizeof *seen);
        events = realloc(events, seen_capacity / 2 * sizeof *events + 2 * sizeof *events);
        if (!seen || !events) {
            exit(2);
        }
        for (size_t i = 0; old && i < old_capacity; i++) {
            (void)(old[i] != 0 && insert(old[i]));
        }
        free(old);
    }
    return insert(hash_state(at));
}

/* ---- The promises ---- */

static bool begins_with(const epoch_log *log, const epoch_log *other, uint64_t length)
{
    return log->length >= length && memcmp(log->records, other->records, length * sizeof(record)) == 0;
}

static void check(const state *at)
{
    for (int epoch = 0; epoch <= epoch_limit; epoch++) {
        const epoch_log *log = &at->logs[epoch];
        bool plays = log->leader != 0 && !at->left[log->leader - 1] &&
                     own_of(at, log->leader - 1).epoch == (uint64_t)epoch &&
                     election_has_lease(open_peer(at, log->leader - 1), at->now);
        for (const epoch_log *later = log + 1; later <= at->logs + epoch_limit; later++) {
            if (later->leader != 0 && plays) {
                fail("a leader may still play after a later one was elected");
            }
            if (later->leader != 0 && !begins_with(later, log, log->settled)) {
                fail("a successor lacks what a majority held");
            }
        }
    }
}

static uint8_t voters_of(const election *self)
{
    unsigned voters = 0;
    for (uint32_t i = 0; i < self->voter_count; i++) {
        voters |= 1U << (self->voters[i].id - 1);
    }
    return (uint8_t)voters;
}

static void open_epoch(state *at, const election *self, log_position before)
{
    epoch_log *log = &at->logs[self->own.epoch];
    if (log->leader != 0) {
        fail("an epoch has two leaders");
    }
    *log = (epoch_log){.leader = (uint8_t)self->own.from, .length = (uint8_t)before.offset};
    memcpy(log->records, at->logs[before.epoch].records, log->length * sizeof(record));
    for (int peer = 0; peer < peer_count; peer++) {
        election_notice other = own_of(at, peer);
        bool voted = other.epoch == self->own.epoch && other.choice == self->own.from;
        if (voted && other.held.epoch == before.epoch && other.held.offset > before.offset) {
            fail("a successor lacks what one of its voters held");
        }
    }
    log->records[log->length++] = (record){(uint8_t)self->own.epoch, voters_of(self), 0};
}

/* ---- Events ---- */

static void close_peer(state *at, int peer, const election *self)
{
    election_notice before = own_of(at, peer);
    if (self->own.role == ROLE_LEADING && (before.role != ROLE_LEADING || before.epoch != self->own.epoch)) {
        open_epoch(at, self, before.held);
    }
    if (self->own.role == ROLE_LEADING) {
        at->logs[self->own.epoch].settled = (uint8_t)self->settled;
    }
    memcpy(&at->peers[peer], self, sizeof(packed_election));
}

/* `self` is what has become of `peer` in `next`, or NULL. */
static void step(state *next, const election *self, int peer, const char *what, int other)
{
    events[seen_count] = (event){what, next->event, (uint8_t)peer, (uint8_t)other};
    if (self) {
        close_peer(next, peer, self);
    }
    if (is_new(next)) {
        check(next);
        next->event = (uint32_t)seen_count++;
        if (waiting_count == MAX_WAITING) {
            exit(2);
        }
        waiting[waiting_count++] = *next;
    }
}

static void hear(const state *at, int peer, const election_notice *notice, const char *what)
{
    election *self = open_peer(at, peer);
    election_hear(self, notice, at->now);
    if (memcmp(self, &at->peers[peer], sizeof(packed_election)) != 0) {
        state next = *at;
        step(&next, self, peer, what, (int)notice->from - 1);
    }
}

static void take_roster(election *self, const epoch_log *log, const record *entry)
{
    uint64_t ids[MAX_PEERS];
    uint32_t count = 0;
    for (int peer = 0; peer < peer_count; peer++) {
        ids[count] = (uint64_t)peer + 1;
        count += entry->voters >> peer & 1U;
    }
    election_take_roster(self, ids, count);
    if (entry->heir != 0) {
        election_take_blessing(self, log->leader, entry->heir);
    }
}

/* The next record of its leader's log; or, as after a snapshot, a later roster of that leader's own. */
static void take_records(const state *at, int peer)
{
    election_notice own = own_of(at, peer);
    const epoch_log *log = &at->logs[own.epoch];
    bool continues = begins_with(log, &at->logs[own.held.epoch], own.held.offset);
    for (uint64_t offset = 0; offset < log->length; offset++) {
        const record *entry = &log->records[offset];
        log_position after = {entry->epoch, offset + 1};
        bool skips = entry->voters != 0 && entry->epoch == own.epoch && position_is_before(own.held, after);
        if (skips || (continues && offset == own.held.offset)) {
            state next = *at;
            election *self = open_peer(at, peer);
            election_hold(self, after);
            if (entry->voters != 0) {
                take_roster(self, &at->logs[entry->epoch], entry);
            }
            step(&next, self, peer, "takes record", (int)offset);
        }
    }
}

static void append(const state *at, election *self, record entry, const char *what, int other)
{
    state next = *at;
    int peer = (int)self->own.from - 1;
    epoch_log *log = &next.logs[self->own.epoch];
    entry.epoch = (uint8_t)self->own.epoch;
    log->records[log->length++] = entry;
    next.writes++;
    next.left[peer] = entry.heir != 0;
    election_hold(self, (log_position){self->own.epoch, log->length});
    step(&next, self, peer, what, other);
}

static void change_roster(const state *at, int peer, int other)
{
    uint64_t id = (uint64_t)other + 1;
    uint64_t offset = own_of(at, peer).held.offset;
    election *self = open_peer(at, peer);
    if (election_enrol(self, id, offset, at->now) || election_dismiss(self, id, offset, at->now)) {
        append(at, self, (record){.voters = voters_of(self)}, "enrols or dismisses", other);
    }
    self = open_peer(at, peer);
    if (election_voter(self, id) && election_dismiss_other(self, offset)) {
        append(at, self, (record){.voters = voters_of(self)}, "dismisses the other,", other);
    }
}

static void lead(const state *at, int peer)
{
    if (strchr(allowed, 'f') && election_has_lease(open_peer(at, peer), at->now)) {
        append(at, open_peer(at, peer), (record){0}, "appends a frame at", (int)own_of(at, peer).held.offset);
    }
    for (int other = 0; other < peer_count; other++) {
        if (other != peer && strchr(allowed, 'c')) {
            change_roster(at, peer, other);
        }
        election *self = open_peer(at, peer);
        if (other != peer && strchr(allowed, 'b') && self->own.epoch < (uint64_t)epoch_limit) {
            append(at, self, (record){.voters = voters_of(self), .heir = (uint8_t)(other + 1)}, "blesses", other);
        }
    }
}

static void act(const state *at, int peer)
{
    election_notice notice = election_tell(open_peer(at, peer), at->now);
    for (int other = 0; other < peer_count; other++) {
        if (!at->left[other]) {
            hear(at, other, &notice, "hears");
        }
    }
    for (int i = 0; i < late_count; i++) {
        state next = *at;
        next.late[i] = notice;
        step(&next, NULL, peer, "sends late notice", i);
        hear(at, peer, &at->late[i], "hears the late notice of");
    }
    for (int epoch = (int)notice.epoch + 1; epoch <= epoch_limit; epoch++) {
        state next = *at;
        election *self = open_peer(at, peer);
        election_stand(self, (uint64_t)epoch);
        if (self->own.epoch != notice.epoch) {
            step(&next, self, peer, "stands for epoch", epoch);
        }
    }
    if (notice.role != ROLE_LEADING && notice.role != ROLE_GONE && strchr(allowed, 'g')) {
        state next = *at;
        election *self = open_peer(at, peer);
        election_leave(self);
        step(&next, self, peer, "leaves in epoch", (int)notice.epoch);
    }
    if (notice.role == ROLE_FOLLOWING) {
        take_records(at, peer);
    } else if (notice.role == ROLE_LEADING && at->writes < write_limit) {
        lead(at, peer);
    }
}

static void explore(const state *at)
{
    state next = *at;
    next.now += TIMEOUT;
    for (int peer = 0; peer < peer_count; peer++) {
        election *self = open_peer(at, peer);
        election_advance(self, next.now);
        close_peer(&next, peer, self);
    }
    step(&next, NULL, 0, "and all others let pass a time of", TIMEOUT);
    for (int peer = 0; peer < peer_count; peer++) {
        if (!at->left[peer]) {
            act(at, peer);
        }
    }
}

static int argument(char **argv, int index, int least, int most)
{
    long value = strtol(argv[index], NULL, 10);
    if (value < least || value > most) {
        (void)fprintf(stderr, "argument %d must be from %d to %d\n", index, least, most);
        exit(2);
    }
    return (int)value;
}

int main(int argc, char **argv)
{
    static state first;
    if (argc < 6) {
        (void)fputs("usage: tool_search PEERS VOTERS EPOCHS WRITES LATE [EVENTS]\n", stderr);
        return 2;
    }
    peer_count = argument(argv, 1, 2, MAX_PEERS);
    voter_count = argument(argv, 2, 1, peer_count);
    epoch_limit = argument(argv, 3, 1, MAX_EPOCHS - 1);
    write_limit = argument(argv, 4, 0, MAX_RECORDS - MAX_EPOCHS);
    late_count = argument(argv, 5, 0, MAX_LATE);
    allowed = argc > 6 ? argv[6] : allowed;
    first.logs[0] = (epoch_log){.leader = 1, .length = 1, .records = {{.voters = (uint8_t)((1 << voter_count) - 1)}}};
    for (int peer = 0; peer < peer_count; peer++) {
        election_begin(&unpacked, (uint64_t)peer + 1, 1, (log_position){0}, TIMEOUT, 0);
        take_roster(&unpacked, &first.logs[0], &first.logs[0].records[0]);
        election_hold(&unpacked, (log_position){0, 1});
        memcpy(&first.peers[peer], &unpacked, sizeof(packed_election));
    }
    waiting = malloc(MAX_WAITING * sizeof *waiting);
    events = malloc(sizeof *events);
    if (!waiting || !events) {
        return 2;
    }
    step(&first, NULL, 0, "leads epoch", 0);
    while (waiting_count > 0) {
        first = waiting[--waiting_count];
        explore(&first);
    }
    free(waiting);
    free(events);
    printf("%zu states\n", seen_count);
    free(seen);
    return 0;
}
