/* Steers a small match, and gives its sessions datagrams, records and parcels of the fuzzer's making. Datagrams are
 * sealed with the right keys, as a peer that holds the invite could seal them.
 *
 * Playing up to a late join or a desync takes far longer than a run may. So each such scene is played once, and a run
 * starts from a copy of it. An input is a byte that chooses the scene, and then actions: two bytes, a length, a body.
 */
#include "base/hash.h"
#include "net/session.h"
#include "tests/support/rewindable_heap.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerInitialize(int *count, char ***arguments);

/* Node n is at the far end of the sequencer's link n - 1. */
enum { SEQUENCER = 0, PLAYER = 1, JOINER = 2, NODES = 3 };
enum { TURN_US = 16667, MOST_ACTIONS = 16, MOST_SCENE_TURNS = 300, BAD_TICK = 3 };

/* One input in LONG_RUN_SHARE, chosen by its hash, may take more turns and have the costly scene. */
enum { LONG_RUN_SHARE = 32, USUAL_TURNS = 1, LONG_TURNS = 10 };

static const char rules_text[] = "ironstep: 1\n"
                                 "limits: {units: 6, effects: 1, grants: 1, runs: 1, volumes: 1, cues: 1, entries: 1, "
                                 "ties: 1, parts: 1}\n"
                                 "tags: [shout]\n"
                                 "input: {buttons: [jump], axes: [x]}\n"
                                 "attributes: {health: {}}\n"
                                 "units: {hero: {attributes: {health: 9}}}\n"
                                 "players: {on_join: {spawn: hero, player: player}}\n"
                                 "commands:\n"
                                 "  cheer: {args: {n: number}, do: {event: shout, value: n}}\n"
                                 "  finish: {host_only: true, do: {end_match: over}}\n";

typedef struct match {
    iron_session *nodes[NODES];
    uint64_t now_us;
    uint32_t turns, most_turns;
    uint8_t altered_type, lost_type; /* of datagrams, as they arrive */
    writer edits;
} match;

static void require(bool condition, const char *what)
{
    if (!condition) {
        (void)fprintf(stderr, "fuzz_session: %s\n", what);
        abort();
    }
}

/* ---- Carrying datagrams ---- */

static channel *channel_at(iron_session *session, uint32_t link)
{
    return session->sequencer ? &session->sequencer->members[link].channel : &session->peer->channel;
}

static uint64_t key_for(const match *self, iron_session *session, uint32_t link, const writer *datagram)
{
    const channel *receiver = channel_at(session, link);
    reader head = {datagram->data, datagram->size, 1, false};
    uint64_t ack = wire_read_u16(&head, receiver->acked);
    uint64_t offset = wire_read_u16(&head, receiver->in.end);
    switch (datagram->data[0]) {
    case WIRE_HELLO:
        return 0;
    case WIRE_DATA:
    case WIRE_DATA_AND_STATUS:
        return receiver->receive_key + ack + (offset << 32);
    case WIRE_PIECE:
    case WIRE_RECEIPT:
        return receiver->receive_key;
    case WIRE_LOBBY:
        return session->sequencer ? self->nodes[link + 1]->core.lobby.link.send_key
                                  : session->core.lobby.link.receive_key;
    default:
        return session->sequencer ? session->sequencer->members[link].nonce : session->core.hello.nonce;
    }
}

static void seal_and_receive(const match *self, iron_session *session, uint32_t link, writer *datagram)
{
    size_t size = wire_seal(datagram, key_for(self, session, link, datagram));
    iron_session_receive(session, link, datagram->data, size, self->now_us);
}

/* Data seems to come after `gap` lost bytes, which its parity may then recover. */
static void forge(const match *self, iron_session *session, uint32_t link, uint8_t type, uint64_t gap,
                  const writer *body)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    writer out = wire_begin(datagram, (wire_type)type);
    if (type == WIRE_DATA || type == WIRE_DATA_AND_STATUS) {
        wire_write_u16(&out, channel_at(session, link)->sent);
        wire_write_u16(&out, channel_at(session, link)->in.end + gap);
    }
    write_bytes(&out, body->data, body->size);
    seal_and_receive(self, session, link, &out);
}

/* `edits` are pairs of a place and the bits to flip there. */
static void alter(uint8_t *bytes, size_t size, const writer *edits)
{
    reader in = {edits->data, edits->size, 0, false};
    while (size > 0 && in.at < in.size && !in.failed) {
        size_t at = (size_t)(read_varint(&in) % size);
        bytes[at] ^= read_u8(&in);
    }
}

static void carry(match *self, iron_session *to, uint32_t link, uint8_t datagram[IRON_MAX_DATAGRAM], size_t size)
{
    if (datagram[0] == self->altered_type) {
        writer out = {datagram, IRON_MAX_DATAGRAM - WIRE_CHECK_SIZE, size - WIRE_CHECK_SIZE};
        alter(datagram + 1, out.size - 1, &self->edits);
        seal_and_receive(self, to, link, &out);
    } else if (datagram[0] != self->lost_type) {
        iron_session_receive(to, link, datagram, size, self->now_us);
    }
}

/* Reads all that a game would, so that the sanitizers see it. */
static void look_at(const iron_session *session)
{
    const iron_session_info *info = iron_session_describe(session);
    for (uint32_t i = 0; i < info->event_count; i++) {
        const iron_session_event_info *event = iron_session_event(session, i);
        require(event->event && event->certainty != (event->first ? IRON_RETRACTED : IRON_PREDICTED), "an event");
    }
    for (uint32_t i = 0; i < info->message_count; i++) {
        const iron_message_info *message = iron_session_message(session, i);
        require(message->from->id != 0 && message->data[message->size] == '\0', "a message");
    }
    for (uint32_t i = 0; i < info->peer_count; i++) {
        require(strlen(iron_session_peer(session, i)->name) < WIRE_NAME_SIZE, "a peer's name");
    }
    require(info->tick >= info->confirmed_tick && info->load_received_bytes <= info->load_total_bytes,
            "the session's info");
}

/* It sends first, so that between two turns every node has something on its way for an action to alter. */
static void take_turn(match *self, uint64_t elapsed_us)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    self->now_us += elapsed_us;
    self->turns++;
    for (uint32_t node = 0; node < NODES && self->nodes[node]; node++) {
        uint32_t link = 0;
        for (size_t size = 0; (size = iron_session_send(self->nodes[node], &link, datagram)) > 0;) {
            if (node != SEQUENCER) {
                carry(self, self->nodes[SEQUENCER], node - 1, datagram, size);
            } else if (link + 1 < NODES && self->nodes[link + 1]) {
                carry(self, self->nodes[link + 1], 0, datagram, size);
            }
        }
    }
    for (uint32_t node = 0; node < NODES && self->nodes[node]; node++) {
        iron_session_update(self->nodes[node], self->now_us);
        look_at(self->nodes[node]);
    }
}

/* ---- The scenes ---- */

static const sequencer *sequencer_of(const match *self)
{
    return self->nodes[SEQUENCER]->sequencer;
}

static bool is_greeting(const match *self)
{
    return self->nodes[JOINER]->peer->cookie != 0;
}

static bool has_met_everyone(const match *self)
{
    return iron_session_describe(self->nodes[JOINER])->peer_count == NODES;
}

static bool is_playing(const match *self)
{
    return self->nodes[JOINER]->peer->predictor.confirmed > BAD_TICK + 8;
}

static bool is_donating(const match *self)
{
    return self->nodes[PLAYER]->peer->snapshot.packed.size > 0;
}

static bool is_serving(const match *self)
{
    return sequencer_of(self)->handover.state == HANDOVER_TRUSTED;
}

static bool has_evidence(const match *self)
{
    return self->nodes[PLAYER]->peer->evidence.parcel.size > 0;
}

static bool wants_excerpts(const match *self)
{
    return sequencer_of(self)->inquiry.wants_excerpts;
}

static bool is_telling(const match *self)
{
    return sequencer_of(self)->inquiry.state == INQUIRY_TELLING;
}

static bool has_told(const match *self)
{
    return iron_session_desync(self->nodes[PLAYER]) != NULL;
}

static bool is_ending(const match *self)
{
    return sequencer_of(self)->end_reason != IRON_END_NONE;
}

typedef struct scene {
    bool (*is_reached)(const match *self);
    iron_role role, joiner;
    iron_remedy remedy;
    uint32_t deadline_ms;
    int64_t ticks;
    bool joins_late, manual_start;
    bool desyncs;     /* the player goes wrong at BAD_TICK */
    bool has_journal; /* so that evidence is a replay, which is costly to read. The next scene stands in for it */
} scene;

static const scene scenes[] = {
    {is_greeting, IRON_ROLE_HOST, IRON_ROLE_PLAYER, .joins_late = false},
    {is_greeting, IRON_ROLE_RELAY, IRON_ROLE_SPECTATOR, .joins_late = true},
    {has_met_everyone, IRON_ROLE_HOST, IRON_ROLE_PLAYER, .manual_start = true},
    {is_playing, IRON_ROLE_HOST, IRON_ROLE_SPECTATOR, IRON_REMEDY_RESYNC, .deadline_ms = 30},
    {is_playing, IRON_ROLE_RELAY, IRON_ROLE_PLAYER, IRON_REMEDY_DROP, .joins_late = true},
    {is_donating, IRON_ROLE_RELAY, IRON_ROLE_PLAYER, .joins_late = true},
    {is_serving, IRON_ROLE_HOST, IRON_ROLE_SPECTATOR, .joins_late = true},
    {has_evidence, IRON_ROLE_REFEREE, IRON_ROLE_SPECTATOR, IRON_REMEDY_STOP, .desyncs = true},
    {wants_excerpts, IRON_ROLE_HOST, IRON_ROLE_PLAYER, IRON_REMEDY_DROP, .desyncs = true},
    {is_telling, IRON_ROLE_HOST, IRON_ROLE_SPECTATOR, IRON_REMEDY_RESYNC, .desyncs = true, .has_journal = true},
    {has_told, IRON_ROLE_HOST, IRON_ROLE_PLAYER, IRON_REMEDY_ASK, .desyncs = true},
    {is_ending, IRON_ROLE_REFEREE, IRON_ROLE_PLAYER, .ticks = 12},
};

/* Input that changes in every tick, so that every prediction of it is wrong. */
static void sample(void *user, iron_session *session, iron_tick tick)
{
    (void)user;
    iron_session_set_input(session, &(iron_input){.buttons = (uint32_t)tick & 1, .axes = {(int16_t)(tick % 99)}});
    if (tick % 4 == 0) {
        iron_session_command(session, &(iron_command){.name = iron_name_of("cheer"), .player = 1}, NULL);
    }
}

static iron_session *create_node(const scene *plan, uint32_t node, rewindable_heap *heap)
{
    static iron_rules *rules;
    const iron_role roles[NODES] = {plan->role, IRON_ROLE_PLAYER, plan->joiner};
    iron_session_options options;
    iron_session *session = NULL;
    iron_error error = {IRON_OK, ""};
    if (!rules) {
        iron_rules_load_sources(&(iron_source){"fuzz.yaml", rules_text, strlen(rules_text)}, 1, NULL, &rules, &error);
    }
    require(rules, error.message);
    iron_session_options_init(&options, sizeof options);
    options.allocator = rewindable_heap_allocator(heap);
    options.role = roles[node];
    options.nonce = options.token[0] = (uint8_t)(node + 1);
    options.name = "node";
    options.local_players = node == PLAYER ? 2 : 0;
    options.players = 2U + (plan->role == IRON_ROLE_HOST) + (plan->joiner == IRON_ROLE_PLAYER && !plan->joins_late);
    options.seats = 5;
    options.spectators = options.max_resyncs = 1;
    options.ticks = plan->ticks;
    options.deadline_ms = plan->deadline_ms;
    options.remedy = plan->remedy;
    options.manual_start = plan->manual_start && node == SEQUENCER;
    options.history_ticks = 32;
    options.window = node == JOINER ? 0 : 2;
    options.timeout_ms = 3000;
    options.max_events = 8;
    options.rewind_bytes = plan->has_journal ? 1 << 16 : 256;
    options.snapshot_bytes = 1 << 14;
    options.corrupt_tick = plan->desyncs && node == PLAYER ? BAD_TICK : -1;
    options.sample = sample;
    require(iron_session_create(rules, &options, &session, &error) == IRON_OK, error.message);
    return session;
}

static match play_scene(const scene *plan, rewindable_heap *heap)
{
    match played = {.nodes = {create_node(plan, SEQUENCER, heap), create_node(plan, PLAYER, heap)}};
    while (!played.nodes[JOINER] || !plan->is_reached(&played)) {
        require(played.turns < MOST_SCENE_TURNS, "a scene is never reached");
        if (!played.nodes[JOINER] && (!plan->joins_late || sequencer_of(&played)->confirmed > 2)) {
            played.nodes[JOINER] = create_node(plan, JOINER, heap);
        }
        take_turn(&played, TURN_US);
    }
    played.turns = 0;
    rewindable_heap_mark(heap);
    return played;
}

/* ---- The actions ---- */

/* A snapshot ends with a checksum of itself, which is made right again. */
static void alter_snapshot(const byte_buffer *snapshot, const writer *edits)
{
    if (snapshot->size > sizeof(uint64_t)) {
        size_t size = snapshot->size - sizeof(uint64_t);
        alter(snapshot->data, size, edits);
        le64_store((uint8_t *)snapshot->data + size, XXH3_64bits(snapshot->data, size));
    }
}

static void alter_parcel(iron_session *session, uint32_t link, uint8_t which, const writer *edits)
{
    const lane_sender *lane = &channel_at(session, link)->senders[which % WIRE_LANES];
    if (which & 2 && session->peer) {
        alter_snapshot(&session->peer->evidence.states[which % DESYNC_STATES], edits);
    } else if (!lane_idle(lane)) {
        alter((uint8_t *)lane->data, lane->size, edits);
    }
}

static void add_record(iron_session *session, uint8_t which, const writer *body)
{
    lobby_link *lobby = &session->core.lobby.link;
    if (!(which & 2)) {
        outbox_add_record(session->sequencer ? &session->sequencer->stream : &session->peer->out, which & 1, body);
    } else if (lobby->out.data && lobby_link_room(lobby) >= LOBBY_RECORD_SIZE) {
        outbox_add_record(&lobby->out, which & 1, body);
    }
}

static void call(iron_session *session, uint32_t link, uint8_t which, const writer *body)
{
    const iron_command finish = {.name = iron_name_of("finish"), .player = IRON_HOST};
    uint32_t argument = which >> 4;
    switch (which & 15) {
    case 0:
        iron_session_leave(session);
        break;
    case 1:
        iron_session_kick(session, argument, NULL);
        break;
    case 2:
        iron_session_pause(session, argument & 1, NULL);
        break;
    case 3:
        iron_session_disconnect(session, link);
        break;
    case 4:
        iron_session_resolve(session, (iron_remedy)(argument & 3), NULL);
        break;
    case 5:
        iron_session_start(session, NULL);
        break;
    case 6:
        iron_session_command(session, &finish, NULL);
        break;
    case 7:
        iron_session_set_delay(session, (int32_t)argument - 1, NULL);
        break;
    default:
        iron_session_post(session, argument, body->data, body->size, NULL);
    }
}

/* The low two bits of `action` choose one end of one link, and the next three what is done there. */
static void act(match *self, uint8_t action, uint8_t detail, const writer *body)
{
    static const uint64_t turn_us[] = {TURN_US, 3 * TURN_US, 2100000, 3100000};
    uint32_t far_node = action & 1 ? JOINER : PLAYER;
    iron_session *session = self->nodes[action & 2 ? SEQUENCER : far_node];
    uint32_t link = action & 2 ? far_node - 1 : 0;
    switch (action >> 2 & 7) {
    case 0:
        forge(self, session, link, detail & 15, action >> 5, body);
        break;
    case 1:
        add_record(session, detail, body);
        break;
    case 2:
        alter_parcel(session, link, detail, body);
        break;
    case 3:
        self->altered_type = detail & 15;
        self->lost_type = detail >> 4;
        self->edits = *body;
        break;
    case 4:
        call(session, link, detail, body);
        break;
    default:
        if (self->turns < self->most_turns) {
            take_turn(self, turn_us[detail & 3]);
        }
    }
}

/* libFuzzer's entropic schedule spends longer on the thousands of features of a run than the run takes. */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    static char flag[] = "-entropic=0";
    static char **longer;
    longer = calloc((size_t)*count + 2, sizeof *longer);
    require(longer, "out of memory");
    memcpy(longer + 1, *arguments, (size_t)*count * sizeof *longer);
    longer[0] = longer[1];
    longer[1] = flag;
    *arguments = longer;
    ++*count;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static rewindable_heap heaps[COUNT_OF(scenes)];
    static match starts[COUNT_OF(scenes)];
    reader in = {data, size, 0, false};
    size_t chosen = read_u8(&in) % COUNT_OF(scenes);
    bool is_long = XXH3_64bits(data, size) % LONG_RUN_SHARE == 0;
    chosen += scenes[chosen].has_journal && !is_long;
    if (!heaps[chosen].marked) {
        starts[chosen] = play_scene(&scenes[chosen], &heaps[chosen]);
    }
    match run = starts[chosen];
    run.most_turns = is_long ? LONG_TURNS : USUAL_TURNS;
    for (int actions = 0; actions < MOST_ACTIONS && in.at < in.size; actions++) {
        uint8_t action = read_u8(&in);
        uint8_t detail = read_u8(&in);
        size_t length = read_u8(&in);
        length = length < in.size - in.at ? length : in.size - in.at;
        act(&run, action, detail, &(writer){(uint8_t *)in.data + in.at, length, length});
        in.at += length;
    }
    if (run.turns < run.most_turns) {
        take_turn(&run, TURN_US / 8); /* for what has arrived to be acted on */
    }
    for (uint32_t node = 0; node < NODES; node++) {
        char text[256];
        iron_session_desync_text(run.nodes[node], text, sizeof text);
        iron_session_destroy(run.nodes[node]);
    }
    require(rewindable_heap_is_empty(&heaps[chosen]), "a session has leaked memory");
    rewindable_heap_rewind(&heaps[chosen]);
    return 0;
}
