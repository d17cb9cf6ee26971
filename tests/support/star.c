#include "tests/support/star.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "sim/core/random.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MOST_TURNS = 2000000, COMMAND_TICKS = 97 };

void star_fail(const star *match, const char *condition, const char *file, int line)
{
    print_error("%s:%d: seed %" PRIu64 ", turn %" PRIu64 ": %s\n", file, line, match->seed, match->turns, condition);
    for (const star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        if (node->session) {
            print_error("node %d: state %d, tick %" PRId64 ", \"%s\", \"%s\"\n", (int)(node - match->nodes),
                        (int)node->info->state, node->info->confirmed_tick, node->info->end_message, node->last_notice);
        }
    }
    fail();
    abort();
}

iron_rules *star_rules_with(const char *more, const iron_rules_options *options)
{
    static char text[8192];
    FILE *file = fopen("tests/net/duel.yaml", "rb");
    assert_non_null(file);
    size_t size = fread(text, 1, sizeof text - 1, file);
    (void)fclose(file);
    (void)snprintf(text + size, sizeof text - size, "%s", more);
    iron_rules *rules = NULL;
    iron_error error;
    if (iron_rules_load_sources(&(iron_source){"duel.yaml", text, strlen(text)}, 1, options, &rules, &error)) {
        fail_msg("%s", error.message);
    }
    return rules;
}

const iron_rules *star_rules(void)
{
    static const iron_rules *rules;
    rules = rules ? rules : star_rules_with("", NULL);
    return rules;
}

const iron_rules *star_arena(void)
{
    static iron_rules *rules;
    iron_error error;
    if (!rules && iron_rules_load_file("examples/arena/arena.yaml", NULL, &rules, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    return rules;
}

int64_t star_random(star *match, int64_t low, int64_t high)
{
    return random_fix(&match->random, 0, low, high + 1);
}

static uint64_t mix(uint64_t first, uint64_t second, uint64_t third)
{
    uint8_t bytes[16];
    le64_store(bytes, first);
    le64_store(bytes + 8, second);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, third);
}

iron_input star_input(const star *match, uint32_t seat, iron_tick tick)
{
    uint64_t bits = mix(seat, (uint64_t)(tick + seat * 3) / match->hold_ticks, match->seed);
    iron_input input = {.buttons = (uint32_t)bits & 0x3f};
    for (unsigned axis = 0; axis < 4; axis++) {
        input.axes[axis] = (int16_t)((int)((bits >> (8 + 12 * axis)) % 255) - 127);
    }
    return input;
}

static bool sends_command(const star *match, uint32_t seat, iron_tick tick)
{
    return (match->commanding >> seat & 1) && (tick + seat * 11) % COMMAND_TICKS == 50 &&
           iron_rules_command(match->rules, iron_name_of("cheer"));
}

static void sample(void *user, iron_session *session, iron_tick tick)
{
    const star_node *node = user;
    int32_t seat = -1;
    for (uint32_t local = 0; !node->silent && (seat = iron_session_local_seat(session, local)) >= 0; local++) {
        iron_input input = star_input(node->match, (uint32_t)seat, tick);
        star_check(node->match, iron_session_set_local_input(session, local, &input, NULL) == IRON_OK);
        if (sends_command(node->match, (uint32_t)seat, tick)) {
            iron_command command = {iron_name_of("cheer"), (uint32_t)seat, 0, {IRON_FIX(tick)}};
            star_check(node->match, iron_session_command(session, &command, NULL) == IRON_OK);
        }
    }
}

static iron_recorder *record(void *user, const iron_world *world)
{
    star_node *node = user;
    iron_recorder *recorder = NULL;
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    options.allocator = node->options.allocator;
    star_check(node->match, node->recording_count < STAR_RECORDINGS);
    star_recording *recording = &node->recordings[node->recording_count++];
    recording->diverges = node->options.corrupt_tick > iron_world_describe(world)->tick;
    star_check(node->match,
               iron_recorder_create(world, tape_write, &recording->stream, &options, &recorder, NULL) == IRON_OK);
    return recorder;
}

static void notify(void *user, const char *message)
{
    star_node *node = user;
    (void)snprintf(node->last_notice, sizeof node->last_notice, "%s", message);
    node->lacked_memory = node->lacked_memory || strstr(message, "memory");
    if (getenv("IRONSTEP_TRACE")) {
        char report[1024] = "";
        if (strncmp(message, "desync", strlen("desync")) == 0) {
            iron_session_desync_text(node->session, report, sizeof report);
        }
        print_error("turn %" PRIu64 ", node %d: %s\n%s", node->match->turns, (int)(node - node->match->nodes), message,
                    report);
    }
}

static void *counted_allocate(void *user, size_t size)
{
    ((star_node *)user)->allocations++;
    return malloc(size);
}

static void counted_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

star *star_create(uint64_t seed, iron_role role, uint32_t players, uint32_t spare_nodes)
{
    star *match = calloc(1, sizeof *match);
    uint32_t first_seat_node = role == IRON_ROLE_HOST ? 0 : 1;
    assert_non_null(match);
    match->rules = star_rules();
    match->seed = seed;
    match->random = pcg32_seed(seed, 0);
    match->hold_ticks = 10;
    match->turn_us = STAR_TURN_US;
    match->records = true;
    match->commanding = UINT64_MAX;
    match->node_count = first_seat_node + players + spare_nodes;
    for (uint32_t i = 0; i < match->node_count; i++) {
        star_node *node = &match->nodes[i];
        iron_session_options *options = &node->options;
        node->match = match;
        iron_session_options_init(options, sizeof *options);
        options->allocator = (iron_allocator){counted_allocate, counted_release, node};
        options->role = i == 0 ? role : IRON_ROLE_PLAYER;
        options->seat = i < first_seat_node + players ? (int32_t)(i - first_seat_node) : IRON_ANY_SEAT;
        options->token[0] = (uint8_t)(i + 1);
        options->seed = seed;
        options->players = players;
        options->ticks = 300;
        options->max_events = 512;
        options->rewind_bytes = 1 << 20;
        options->snapshot_bytes = 1 << 20;
        options->sample = sample;
        options->notify = notify;
        options->user = node;
    }
    iron_netsim_options options;
    iron_netsim_options_init(&options, sizeof options);
    options.seed = seed;
    options.links = match->node_count;
    assert_int_equal(iron_netsim_create(&options, &match->links, NULL), IRON_OK);
    return match;
}

void star_share_seats(star *match, uint32_t nodes, const uint32_t *counts)
{
    uint32_t seats = 0;
    for (uint32_t node = 0; node < nodes; seats += counts[node++]) {
        match->nodes[node].options.local_players = counts[node];
        match->nodes[node].options.seat = (int32_t)seats;
    }
    match->nodes[0].options.players = seats;
}

void star_destroy(star *match)
{
    for (star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        iron_session_destroy(node->session);
        for (uint32_t i = 0; i < node->recording_count; i++) {
            tape_free(&node->recordings[i].stream);
        }
        free(node->digests);
    }
    iron_netsim_destroy(match->links);
    free(match);
}

iron_netsim_conditions star_conditions(uint32_t rtt_ms, uint32_t loss_percent)
{
    iron_netsim_conditions conditions;
    iron_netsim_conditions_init(&conditions, sizeof conditions);
    conditions.delay_us = rtt_ms * 500;
    conditions.loss = IRON_FIX(loss_percent) / 100;
    return conditions;
}

void star_set_link(star *match, uint32_t node, iron_netsim_conditions conditions)
{
    star_check(match, iron_netsim_configure(match->links, node - 1, &conditions, NULL) == IRON_OK);
}

void star_set_links(star *match, iron_netsim_conditions conditions)
{
    for (uint32_t node = 1; node < match->node_count; node++) {
        star_set_link(match, node, conditions);
    }
}

void star_kill(star *match, uint32_t node)
{
    star_node *self = &match->nodes[node];
    iron_session_destroy(self->session);
    self->session = NULL;
    self->info = NULL;
    self->pending_count = 0;
}

void star_start(star *match, uint32_t node)
{
    star_node *self = &match->nodes[node];
    iron_error error;
    star_kill(match, node);
    self->options.nonce = (uint64_t)star_random(match, 1, INT64_MAX - 1);
    self->options.record = match->records && self->options.role != IRON_ROLE_RELAY ? record : NULL;
    if (iron_session_create(match->rules, &self->options, &self->session, &error) != IRON_OK) {
        star_fail(match, error.message, __FILE__, __LINE__);
    }
    self->info = iron_session_describe(self->session);
}

void star_start_players(star *match)
{
    const iron_session_options *options = &match->nodes[0].options;
    for (uint32_t node = 0, seats = 0; seats < options->players; node++) {
        uint32_t count = match->nodes[node].options.local_players;
        seats += count > 0 ? count : node > 0 || options->role == IRON_ROLE_HOST;
        star_start(match, node);
    }
}

static uint64_t event_digest(const iron_event *event)
{
    uint64_t digest = mix(event->name, (uint64_t)event->value, (uint64_t)event->kind << 32 | (uint32_t)event->unit.id);
    for (uint32_t i = 0; i < event->param_count; i++) {
        digest = mix(event->params[i].name, (uint64_t)event->params[i].value, digest);
    }
    return digest;
}

static uint64_t *digest_of(star_node *node, iron_tick tick)
{
    size_t old = node->digest_capacity;
    if ((size_t)tick >= old) {
        node->digest_capacity = 2 * (size_t)tick + 512;
        uint64_t *grown = realloc(node->digests, node->digest_capacity * sizeof *grown);
        assert_non_null(grown);
        memset(grown + old, 0, (node->digest_capacity - old) * sizeof *grown);
        node->digests = grown;
    }
    return &node->digests[tick];
}

/* Does as a game would: whatever it has begun to play must be settled exactly once. */
static void follow_events(star_node *node)
{
    const iron_session_event_info *info = NULL;
    iron_tick last_confirmed = -1;
    for (uint32_t i = 0; (info = iron_session_event(node->session, i)) != NULL; i++) {
        uint32_t at = 0;
        while (at < node->pending_count && node->pending[at] != info->key) {
            at++;
        }
        star_check(node->match, info->first == (at == node->pending_count));
        star_check(node->match, info->certainty != (info->first ? IRON_RETRACTED : IRON_PREDICTED));
        node->seen[info->certainty]++;
        if (info->certainty == IRON_PREDICTED) {
            star_check(node->match, node->pending_count < STAR_PENDING);
            node->pending[node->pending_count++] = info->key;
        } else if (!info->first) {
            node->pending[at] = node->pending[--node->pending_count];
        }
        if (info->certainty == IRON_CONFIRMED) {
            uint64_t *digest = digest_of(node, info->tick);
            *digest = mix(event_digest(info->event), info->tick == last_confirmed ? *digest : 0, 0);
            last_confirmed = info->tick;
        }
    }
    star_check(node->match, node->info->state != IRON_SESSION_ENDED || node->pending_count == 0);
}

static bool takes_turns(const star_node *node)
{
    return node->session && !node->suspended;
}

static uint64_t clock_of(const star *match, const star_node *node)
{
    return iron_netsim_clock(match->links, (uint32_t)(node - match->nodes) - 1);
}

void star_turn(star *match, uint32_t elapsed_us)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    bool to_sequencer = false;
    size_t size = 0;
    star_check(match, match->turns++ < MOST_TURNS);
    iron_netsim_advance(match->links, elapsed_us);
    while ((size = iron_netsim_receive(match->links, &link, &to_sequencer, datagram)) > 0) {
        star_node *node = &match->nodes[to_sequencer ? 0 : link + 1];
        link = to_sequencer ? link : 0;
        if (takes_turns(node) && (!match->tap || match->tap(match, node, link, datagram, size))) {
            iron_session_receive(node->session, link, datagram, size, clock_of(match, node));
        }
    }
    for (uint32_t i = 0; i < match->node_count; i++) {
        star_node *node = &match->nodes[i];
        if (takes_turns(node)) {
            iron_session_update(node->session, clock_of(match, node));
            follow_events(node);
            if (match->after_update) {
                match->after_update(match, node);
            }
            while ((size = iron_session_send(node->session, &link, datagram)) > 0) {
                star_check(match, size <= IRON_MAX_DATAGRAM);
                iron_netsim_send(match->links, i == 0 ? link : i - 1, i > 0, datagram, size);
            }
        }
    }
}

void star_run(star *match, uint32_t turns)
{
    for (uint32_t i = 0; i < turns; i++) {
        star_turn(match, match->turn_us);
    }
}

void star_run_to(star *match, uint32_t node, iron_tick tick)
{
    while (match->nodes[node].info->confirmed_tick < tick) {
        star_check(match, match->nodes[node].info->state != IRON_SESSION_ENDED);
        star_turn(match, match->turn_us);
    }
}

void star_finish(star *match)
{
    for (const star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        while (takes_turns(node) && node->info->state != IRON_SESSION_ENDED) {
            star_turn(match, match->turn_us);
        }
    }
}

/* ---- Checking ---- */

typedef struct offline_tick {
    uint64_t hash, digest;
} offline_tick;

iron_replay *star_replay(const star *match, uint32_t node, uint32_t recording)
{
    const tape *kept = &match->nodes[node].recordings[recording].stream;
    iron_replay *replay = NULL;
    star_check(match, iron_replay_open_memory(kept->data, kept->size, NULL, &replay, NULL) == IRON_OK);
    return replay;
}

static void check_exact_input(const star *match, const iron_frame *frame, iron_tick tick, uint32_t seat)
{
    iron_input input = star_input(match, seat, tick);
    uint32_t commands = 0;
    for (uint32_t i = 0; i < frame->command_count; i++) {
        commands += frame->commands[i].player == seat && frame->commands[i].arguments[0] == IRON_FIX(tick);
    }
    star_check(match, memcmp(&input, &frame->inputs[seat], sizeof input) == 0);
    star_check(match, commands == sends_command(match, seat, tick));
}

static offline_tick *run_offline(const star *match, iron_replay *replay, uint64_t exact)
{
    const iron_replay_info *recorded = iron_replay_describe(replay);
    offline_tick *ticks = calloc((size_t)recorded->ticks + 1, sizeof *ticks);
    iron_world *world = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = match->nodes[0].options.seed;
    options.players = match->nodes[0].options.manual_start ? recorded->players : match->nodes[0].options.players;
    star_check(match, ticks && recorded->first_tick == 0);
    star_check(match, iron_world_create(match->rules, &options, &world, NULL) == IRON_OK);
    for (iron_tick tick = 0; tick <= recorded->last_tick; tick++) {
        const iron_frame *frame = NULL;
        const iron_event *event = NULL;
        star_check(match, iron_replay_frame(replay, tick, &frame, NULL) == IRON_OK);
        iron_world_step(world, frame);
        ticks[tick].hash = iron_world_describe(world)->hash;
        for (uint32_t i = 0; (event = iron_world_event(world, i)) != NULL; i++) {
            ticks[tick].digest = mix(event_digest(event), ticks[tick].digest, 0);
        }
        for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS && exact >> seat != 0; seat++) {
            if (exact >> seat & 1) {
                check_exact_input(match, frame, tick, seat);
            }
        }
    }
    iron_world_destroy(world);
    return ticks;
}

static void check_recording(star *match, uint32_t node, uint32_t index, const offline_tick *ticks, int64_t count)
{
    star_node *self = &match->nodes[node];
    iron_replay *replay = star_replay(match, node, index);
    const iron_replay_info *recorded = iron_replay_describe(replay);
    star_check(match, iron_replay_status(replay, NULL) == IRON_OK && recorded->last_tick < count);
    if (!self->recordings[index].diverges) {
        star_check(match, iron_replay_verify(replay, NULL, NULL, NULL) == IRON_OK);
        star_check(match, recorded->last_tick < 0 || recorded->final_hash == ticks[recorded->last_tick].hash);
        for (iron_tick tick = recorded->first_tick; tick <= recorded->last_tick; tick++) {
            star_check(match,
                       self->info && self->info->events_dropped ? true : *digest_of(self, tick) == ticks[tick].digest);
        }
    }
    iron_replay_destroy(replay);
}

void star_check_offline(star *match, uint32_t witness, uint64_t exact)
{
    iron_replay *replay = star_replay(match, witness, 0);
    int64_t count = iron_replay_describe(replay)->ticks;
    offline_tick *ticks = run_offline(match, replay, exact);
    iron_replay_destroy(replay);
    for (uint32_t i = 0; i < match->node_count; i++) {
        const star_node *node = &match->nodes[i];
        if (node->session && node->info->state != IRON_SESSION_ENDED) {
            star_kill(match, i);
        }
        for (uint32_t index = 0; index < node->recording_count; index++) {
            check_recording(match, i, index, ticks, count);
        }
        if (node->session && node->info->end_reason == IRON_END_FINISHED && node->info->confirmed_tick == count - 1 &&
            node->info->world && !node->recordings[node->recording_count - 1].diverges) {
            star_check(match, node->info->confirmed_hash == ticks[count - 1].hash);
            star_check(match, iron_world_describe(node->info->world)->hash == ticks[count - 1].hash);
        }
    }
    free(ticks);
}

void star_conclude(star *match, uint32_t witness, uint64_t exact)
{
    star_finish(match);
    const iron_session_info *whole = match->nodes[witness].info;
    star_check(match, whole->end_reason == IRON_END_FINISHED);
    star_check(match, whole->confirmed_tick == match->nodes[0].options.ticks - 1);
    for (const star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        star_check(match, !node->session || (node->info->desyncs == 0 && node->info->recording.result == IRON_OK));
        star_check(match, !node->session || node->info->end_reason != IRON_END_FAILED);
    }
    uint64_t finished = 0;
    for (const star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        if (node->session && node->info->end_reason == IRON_END_FINISHED &&
            node->info->confirmed_tick == whole->confirmed_tick) {
            finished |= node->info->local_seats;
        }
    }
    star_check(match, (exact & ~finished) == 0);
    star_check_offline(match, witness, exact);
    star_destroy(match);
}
