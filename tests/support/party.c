#include "tests/support/party.h"

#include "base/hash.h"
#include "net/common/succession.h"
#include "net/session.h"
#include "sim/core/random.h"
#include "tests/support/star.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MOST_TURNS = 600 * PARTY_SECOND };

static void print_node(const party_node *node)
{
    const succession *kept = node->session->core.succession;
    const election_notice *own = kept ? &kept->election.own : &(election_notice){0};
    print_error("node %d: state %d, tick %" PRId64 ", role %d in epoch %" PRIu64 ", holds %" PRIu64 ":%" PRIu64
                ", %" PRIu32 " voters, \"%s\"\n",
                (int)(node - node->match->nodes), (int)node->info->state, node->info->confirmed_tick, (int)own->role,
                own->epoch, own->held.epoch, own->held.offset, kept ? kept->roster.voter_count : 0,
                node->info->end_message);
}

void party_fail(const party *match, const char *condition, const char *file, int line)
{
    print_error("%s:%d: seed %" PRIu64 ", turn %" PRIu64 ": %s\n", file, line, match->seed, match->turns, condition);
    for (const party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        if (node->session) {
            print_node(node);
        }
    }
    fail();
    abort();
}

static void trace(void *user, const char *message)
{
    const party_node *node = user;
    if (getenv("IRONSTEP_TRACE")) {
        print_error("turn %" PRIu64 ", node %d: %s\n", node->match->turns, (int)(node - node->match->nodes), message);
    }
}

int64_t party_random(party *match, int64_t low, int64_t high)
{
    return random_fix(&match->random, 0, low, high + 1);
}

iron_input party_input(const party *match, uint32_t seat, iron_tick tick)
{
    uint8_t bytes[16];
    le64_store(bytes, seat);
    le64_store(bytes + 8, (uint64_t)(tick + seat) / 3);
    uint64_t bits = XXH3_64bits_withSeed(bytes, sizeof bytes, match->seed);
    return (iron_input){.buttons = (uint32_t)bits & 3, .axes = {(int16_t)(bits >> 8 & 127)}};
}

bool party_commands(uint32_t seat, iron_tick tick)
{
    return (tick + seat) % 4 == 0;
}

static void sample(void *user, iron_session *session, iron_tick tick)
{
    const party_node *node = user;
    int32_t seat = -1;
    for (uint32_t local = 0; (seat = iron_session_local_seat(session, local)) >= 0; local++) {
        iron_input input = party_input(node->match, (uint32_t)seat, tick);
        iron_command command = {iron_name_of("cheer"), (uint32_t)seat, 0, {IRON_FIX(tick)}};
        party_check(node->match, iron_session_set_local_input(session, local, &input, NULL) == IRON_OK);
        if (party_commands((uint32_t)seat, tick)) {
            party_check(node->match, iron_session_command(session, &command, NULL) == IRON_OK);
        }
    }
}

static iron_recorder *record(void *user, const iron_world *world)
{
    party_node *node = user;
    party *match = node->match;
    iron_recorder *recorder = NULL;
    iron_tick fault_tick = node->options.corrupt_tick;
    party_check(match, match->recording_count < PARTY_RECORDINGS);
    node->recording = &match->recordings[match->recording_count++];
    node->recording_count++;
    *node->recording = (party_recording){.node = (uint32_t)(node - match->nodes), .doubt_tick = INT64_MAX};
    node->recording->fault_tick = fault_tick > iron_world_describe(world)->tick ? fault_tick : -1;
    match->fault_tick = fault_tick >= 0 ? smaller_of(match->fault_tick, fault_tick) : match->fault_tick;
    party_check(match,
                iron_recorder_create(world, tape_write, &node->recording->stream, NULL, &recorder, NULL) == IRON_OK);
    return recorder;
}

party *party_create(uint64_t seed, iron_role role, uint32_t players, int64_t ticks)
{
    static const iron_rules *rules;
    party *match = calloc(1, sizeof *match);
    uint32_t first_seat_node = role == IRON_ROLE_HOST ? 0 : 1;
    assert_non_null(match);
    match->rules = rules = rules ? rules : star_rules_with("tick_rate: 10\n", NULL);
    match->seed = seed;
    match->random = pcg32_seed(seed, 0);
    match->node_count = PARTY_NODES;
    match->records = true;
    match->fault_tick = INT64_MAX;
    for (uint32_t i = 0; i < match->node_count; i++) {
        party_node *node = &match->nodes[i];
        iron_session_options *options = &node->options;
        node->match = match;
        iron_netsim_conditions_init(&node->conditions, sizeof node->conditions);
        iron_session_options_init(options, sizeof *options);
        options->role = i == 0 ? role : IRON_ROLE_PLAYER;
        options->seat = i < first_seat_node + players ? (int32_t)i - (int32_t)first_seat_node : IRON_ANY_SEAT;
        le64_store(options->token, (uint64_t)party_random(match, 1, INT64_MAX - 1));
        le64_store(options->token + 8, (uint64_t)party_random(match, 1, INT64_MAX - 1));
        options->takeover = true;
        options->seed = seed;
        options->players = players;
        options->spectators = 2;
        options->ticks = ticks;
        options->timeout_ms = PARTY_TIMEOUT_MS;
        options->history_ticks = 64;
        options->max_events = 256;
        options->rewind_bytes = 1 << 19;
        options->snapshot_bytes = 1 << 18;
        options->sample = sample;
        options->notify = trace;
        options->user = node;
    }
    iron_netsim_options options;
    iron_netsim_options_init(&options, sizeof options);
    options.seed = seed;
    options.links = match->node_count;
    options.mesh = true;
    assert_int_equal(iron_netsim_create(&options, &match->links, NULL), IRON_OK);
    return match;
}

void party_destroy(party *match)
{
    for (uint32_t node = 0; node < match->node_count; node++) {
        iron_session_destroy(match->nodes[node].session);
    }
    for (uint32_t i = 0; i < match->recording_count; i++) {
        tape_free(&match->recordings[i].stream);
    }
    iron_netsim_destroy(match->links);
    free(match);
}

void party_split(party *match, uint32_t nodes)
{
    for (uint32_t node = 0; node < match->node_count; node++) {
        iron_netsim_conditions *conditions = &match->nodes[node].conditions;
        if (conditions->side != (nodes >> node & 1)) {
            trace(&match->nodes[node], conditions->side ? "* is joined to the others" : "* is parted from the others");
        }
        conditions->side = nodes >> node & 1;
        party_check(match, iron_netsim_configure(match->links, node, conditions, NULL) == IRON_OK);
    }
}

void party_set_links(party *match, uint32_t rtt_ms, uint32_t loss_percent)
{
    for (uint32_t node = 0; node < match->node_count; node++) {
        match->nodes[node].conditions = star_conditions(rtt_ms, loss_percent);
    }
    party_split(match, 0);
}

static void doubt_last_ticks(party_node *node)
{
    const succession *kept = node->session->core.succession;
    if (node->recording && node->info->state != IRON_SESSION_ENDED) {
        node->recording->doubt_tick = kept ? kept->settled : 0;
    }
}

void party_kill(party *match, uint32_t node)
{
    party_node *self = &match->nodes[node];
    if (self->session) {
        trace(self, "* is killed");
        doubt_last_ticks(self);
        iron_session_destroy(self->session);
        self->session = NULL;
        self->info = NULL;
        self->recording = NULL;
        party_run(match, 1);
    }
}

void party_leave(party *match, uint32_t node)
{
    party_node *self = &match->nodes[node];
    trace(self, "* leaves");
    if (!self->session->sequencer) {
        doubt_last_ticks(self);
    }
    iron_session_leave(self->session);
}

void party_start(party *match, uint32_t node)
{
    party_node *self = &match->nodes[node];
    iron_error error;
    party_kill(match, node);
    trace(self, "* starts");
    self->options.nonce = (uint64_t)party_random(match, 1, INT64_MAX - 1);
    self->options.record = match->records && self->options.role != IRON_ROLE_RELAY ? record : NULL;
    if (iron_session_create(match->rules, &self->options, &self->session, &error) != IRON_OK) {
        party_fail(match, error.message, __FILE__, __LINE__);
    }
    self->info = iron_session_describe(self->session);
    self->vote.epoch = 0;
}

void party_start_players(party *match)
{
    const iron_session_options *first = &match->nodes[0].options;
    for (uint32_t node = 0, seats = 0; node == 0 || seats < first->players; node++) {
        const iron_session_options *options = &match->nodes[node].options;
        party_start(match, node);
        seats += options->local_players > 0 ? options->local_players : node > 0 || first->role == IRON_ROLE_HOST;
    }
}

/* ---- After each turn ---- */

static party_era *find_era(party *match, uint64_t key, uint64_t epoch)
{
    for (party_era *era = match->eras; era < match->eras + match->era_count; era++) {
        if (era->match == key && era->epoch == epoch) {
            return era;
        }
    }
    return NULL;
}

/* No tick that a majority held, or that one of its voters had confirmed, is taken back. */
static void check_succession(party *match, const party_node *leader)
{
    const succession *kept = leader->session->core.succession;
    const wire_lineage *lineage = &kept->roster.lineage;
    const wire_era *era = &lineage->eras[lineage->count - 1];
    party_check(match, era->first_tick >= match->settled);
    for (const party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        if (era->epoch > 0 && node->vote.epoch == era->epoch && node->vote.choice == kept->id &&
            node->vote.log_epoch == era[-1].epoch) {
            party_check(match, node->vote.confirmed < era->first_tick);
        }
    }
    if (era->epoch >= match->latest_epoch) {
        match->latest_epoch = era->epoch;
        match->host = (uint32_t)(leader - match->nodes);
    }
}

static void watch_sequencer(party *match, party_node *node)
{
    const succession *kept = node->session->core.succession;
    uint64_t epoch = roster_epoch(&kept->roster);
    int64_t confirmed = node->session->sequencer->confirmed;
    party_era *era = find_era(match, kept->match, epoch);
    if (!era) {
        party_check(match, match->era_count < PARTY_ERAS);
        era = &match->eras[match->era_count++];
        era->match = kept->match;
        era->epoch = epoch;
        era->leader = (uint32_t)(node - match->nodes);
        node->sequenced = confirmed;
        if (!node->info->forked) {
            check_succession(match, node);
        }
    }
    party_check(match, &match->nodes[era->leader] == node);
    /* It may be deposed and vote before its next update, and must then count all that it has confirmed. */
    party_check(match, kept->election.own.role != ROLE_LEADING ||
                           kept->election.own.held.offset == node->session->sequencer->stream.end);
    if (!node->info->forked) {
        /* Once there is a successor, an earlier sequencer confirms nothing. */
        party_check(match, confirmed == node->sequenced || epoch == match->latest_epoch);
        match->settled = larger_of(match->settled, kept->settled);
    }
    node->sequenced = confirmed;
}

/* No two peers of one epoch disagree before a planted fault. party_finish checks that they are brought together. */
static void watch_peer(party *match, party_node *node)
{
    const succession *kept = node->session->core.succession;
    const election_notice *own = &kept->election.own;
    iron_tick tick = node->info->confirmed_tick;
    if (!kept->log_has_roster || !node->recording) {
        return;
    }
    uint64_t log_epoch = succession_log_end(kept).epoch;
    party_era *era = log_epoch == roster_epoch(&kept->roster) ? find_era(match, kept->roster.match, log_epoch) : NULL;
    if (era && tick >= 0 && tick < match->fault_tick) {
        party_check(match, tick < PARTY_MOST_TICKS);
        party_check(match, era->hashes[tick] == 0 || era->hashes[tick] == node->info->confirmed_hash);
        era->hashes[tick] = node->info->confirmed_hash;
    }
    if (own->role == ROLE_SEEKING && own->epoch > log_epoch && own->choice != 0 && own->epoch != node->vote.epoch) {
        node->vote.epoch = own->epoch;
        node->vote.choice = own->choice;
        node->vote.log_epoch = log_epoch;
        node->vote.confirmed = tick;
    }
}

static void watch(party *match, party_node *node)
{
    party_check(match, node->info->desyncs == 0 || match->fault_tick < INT64_MAX);
    party_check(match, node->info->end_reason != IRON_END_FAILED || node->options.allocator.allocate);
    party_check(match, node->info->recording.result == IRON_OK);
    if (!succession_is_active(&node->session->core)) {
        return;
    }
    if (node->session->sequencer) {
        watch_sequencer(match, node);
    }
    watch_peer(match, node);
    if (node->forks && node->info->state == IRON_SESSION_ELECTING) {
        party_check(match, iron_session_fork(node->session, NULL) == IRON_OK);
    }
}

void party_run(party *match, uint32_t turns)
{
    for (; turns > 0; turns--, match->turns++) {
        iron_session *sessions[PARTY_NODES];
        party_check(match, match->turns < MOST_TURNS);
        for (uint32_t i = 0; i < match->node_count; i++) {
            const party_node *node = &match->nodes[i];
            sessions[i] = node->session && node->info->state != IRON_SESSION_ENDED ? node->session : NULL;
        }
        iron_netsim_turn_mesh(match->links, PARTY_TURN_US, sessions, match->host);
        for (uint32_t i = 0; i < match->node_count; i++) {
            party_node *node = &match->nodes[i];
            if (!sessions[i] || !node->session || !node->info) {
                continue;
            }
            watch(match, node);
            if (node->info->state == IRON_SESSION_ENDED) {
                trace(node, node->info->end_message);
            }
        }
    }
}

void party_run_to(party *match, uint32_t node, iron_tick tick)
{
    while (match->nodes[node].info->confirmed_tick < tick) {
        party_check(match, match->nodes[node].info->state != IRON_SESSION_ENDED);
        party_run(match, 1);
    }
}

void party_run_until(party *match, uint32_t node, iron_session_state state)
{
    while (match->nodes[node].info->state != state) {
        party_check(match, match->nodes[node].info->state != IRON_SESSION_ENDED);
        party_run(match, 1);
    }
}

/* ---- At the end ---- */

static iron_replay *open_recording(const party *match, const party_recording *recording)
{
    iron_replay *replay = NULL;
    party_check(match, iron_replay_open_memory(recording->stream.data, recording->stream.size, NULL, &replay, NULL) ==
                           IRON_OK);
    party_check(match, iron_replay_status(replay, NULL) == IRON_OK);
    return replay;
}

iron_replay *party_replay(const party *match, uint32_t node, uint32_t index)
{
    const party_recording *recording = match->recordings;
    for (; recording->node != node || index-- > 0; recording++) {
        party_check(match, recording + 1 < match->recordings + match->recording_count);
    }
    return open_recording(match, recording);
}

static uint64_t digest_of(const iron_frame *frame)
{
    uint64_t inputs = XXH3_64bits(frame, offsetof(iron_frame, reserved));
    return XXH3_64bits_withSeed(frame->commands, frame->command_count * sizeof *frame->commands, inputs) | 1;
}

/* `frames` has a digest of the one true frame of each tick, as far as the replays so far tell. */
static void check_recording(party *match, const party_recording *recording, uint64_t *frames)
{
    iron_replay *replay = open_recording(match, recording);
    const iron_replay_info *info = iron_replay_describe(replay);
    iron_verify_options options;
    iron_verify_options_init(&options, sizeof options);
    bool is_faulty = recording->fault_tick >= 0 && recording->fault_tick <= info->last_tick;
    party_check(match, iron_replay_verify(replay, &options, NULL, NULL) == (is_faulty ? IRON_ERROR_DIVERGED : IRON_OK));
    iron_tick end = smaller_of(info->last_tick + 1, recording->doubt_tick);
    end = info->fork != IRON_FORK_NONE ? smaller_of(end, info->fork_tick) : end;
    for (iron_tick tick = info->first_tick; tick < end; tick++) {
        const iron_frame *frame = NULL;
        party_check(match, tick < PARTY_MOST_TICKS && iron_replay_frame(replay, tick, &frame, NULL) == IRON_OK);
        if (frames[tick] != 0 && frames[tick] != digest_of(frame)) {
            print_error("tick %" PRId64 " of a replay of node %" PRIu32 " differs\n", tick, recording->node);
            party_fail(match, "two replays pass for the original", __FILE__, __LINE__);
        }
        frames[tick] = digest_of(frame);
    }
    iron_replay_destroy(replay);
}

/* A desync in the last second is reported, but the match may end before the resync. */
static bool has_finished(const party_node *node)
{
    const iron_desync *desync = node->session ? iron_session_desync(node->session) : NULL;
    if (desync && desync->tick >= node->options.ticks - PARTY_RATE) {
        return false;
    }
    return node->session && node->info->takeover && node->info->world && node->info->end_reason == IRON_END_FINISHED &&
           node->info->confirmed_tick == node->options.ticks - 1;
}

/* Whoever played a match to its end has the same state, even after a desync. */
static void check_ends(const party *match)
{
    for (const party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        for (const party_node *other = match->nodes; has_finished(node) && other < node; other++) {
            if (has_finished(other) &&
                other->session->core.succession->match == node->session->core.succession->match) {
                party_check(match, other->info->confirmed_hash == node->info->confirmed_hash);
            }
        }
    }
}

void party_finish(party *match)
{
    uint64_t frames[PARTY_MOST_TICKS] = {0};
    for (uint32_t node = 0; node < match->node_count; node++) {
        while (match->nodes[node].session && match->nodes[node].info->state != IRON_SESSION_ENDED) {
            party_run(match, 1);
        }
    }
    for (uint32_t i = 0; i < match->recording_count; i++) {
        check_recording(match, &match->recordings[i], frames);
    }
    check_ends(match);
}
