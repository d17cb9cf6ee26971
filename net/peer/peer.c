#include "net/peer/peer.h"

#include "base/error.h"
#include "base/memory.h"
#include "net/common/succession.h"
#include "net/desync/report.h"
#include "net/election/digest.h"
#include "net/peer/reconnect.h"
#include "sim/history.h"

#include <inttypes.h>

enum {
    STATUS_US = 166000, /* hashes are in no hurry, and go in batches that are rarely repeated */
    EAGER_HASHES = 64,
    LEAVE_US = 1000000,
    LOBBY_RATE = 4000, /* bytes a second */
    FAREWELLS = 3,
    INBOX_SIZE = 2 * STREAM_RECORD_SIZE
};

/* Room for a few of the longest ticks, as a power of two. */
static size_t outbox_size(uint32_t local_players)
{
    size_t size = PEER_OUTBOX_SIZE;
    while (size < (size_t)local_players * 4 * STREAM_TURN_SIZE) {
        size *= 2;
    }
    return size;
}

static bool create_locals(peer *self)
{
    uint32_t count = self->core->hello.local_players;
    if (count > 0) {
        self->locals = memory_take_zeroed(&self->core->options.allocator, count * sizeof *self->locals);
        self->locals_end = self->locals ? self->locals + count : NULL;
    }
    for (local_player *local = self->locals; local != self->locals_end; local++) {
        local->seat = -1;
    }
    return count == 0 || self->locals;
}

iron_result peer_create(session_core *core, bool direct, peer **created, iron_error *error)
{
    const iron_allocator *allocator = &core->options.allocator;
    peer *self = memory_take_zeroed(allocator, sizeof *self);
    *created = self;
    if (!self) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a session");
    }
    self->core = core;
    self->link_info = (iron_link_info){.state = IRON_LINK_OPEN, .seat = -1};
    self->out.capacity = outbox_size(core->hello.local_players);
    self->out.data = memory_take(allocator, self->out.capacity);
    self->channel.in = (inbox){.data = memory_take(allocator, INBOX_SIZE), .capacity = INBOX_SIZE};
    self->channel.out = &self->out;
    self->channel.direct = direct;
    self->channel.tick_us = 1000000 / core->tick_rate;
    self->pacing.wanted_delay = core->options.input_delay;
    if (!predictor_init(&self->predictor, core) || !self->out.data || !self->channel.in.data || !create_locals(self)) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a session");
    }
    return IRON_OK;
}

void peer_destroy(peer *self)
{
    if (!self) {
        return;
    }
    const session_core *core = self->core;
    if (self->status.phase == MATCH_ELECTING) {
        peer_mark_cut_off(self);
    }
    predictor_destroy(&self->predictor);
    packer_destroy(&self->snapshot, &core->options.allocator);
    evidence_release(&self->evidence, core);
    buffer_release(&self->case_bytes, &core->options.allocator);
    memory_release(&core->options.allocator, self->locals);
    memory_release(&core->options.allocator, self->channel.in.data);
    memory_release(&core->options.allocator, self->out.data);
    memory_release(&core->options.allocator, self);
}

void peer_lose(peer *self, iron_end_reason reason, const char *text)
{
    if (self->ending.reason == IRON_END_NONE) {
        self->ending.reason = reason;
        wire_copy_text(self->ending.text, sizeof self->ending.text, text, strlen(text));
    }
}

void peer_finish(peer *self, iron_end_reason reason, const char *text)
{
    session_note_end(self->core, reason, "%s", text);
    if (reason == IRON_END_LOST || (self->status.phase == MATCH_ELECTING && reason != IRON_END_FINISHED)) {
        peer_mark_cut_off(self);
    }
    predictor_stop(&self->predictor);
    self->state = PEER_DONE;
    self->farewells_left = FAREWELLS;
}

void peer_leave(peer *self)
{
    if (self->state < PEER_LEAVING) {
        session_note_end(self->core, IRON_END_LEFT, "left the match");
        self->leave_us = self->greet_us = self->core->now_us;
        self->state = PEER_LEAVING;
    }
}

/* ---- Receiving ---- */

/* A host that cannot be taken over never comes back to its seat, and so has no token. */
static void show_token(session_core *core, uint32_t hashes)
{
    if (core->options.role == IRON_ROLE_PLAYER || (core->options.takeover && !core->hello.spectator)) {
        memcpy(core->hello.token, core->options.token, sizeof core->hello.token);
        token_digest(core->hello.token, hashes);
    }
}

static bool take_challenge(peer *self, reader *in)
{
    uint64_t cookie = read_u64(in);
    uint32_t hashes = (uint32_t)wire_read_up_to(in, TOKEN_MOST_HASHES);
    if (!reader_done(in)) {
        return false;
    }
    if (self->state == PEER_GREETING && cookie != self->cookie) {
        self->cookie = cookie;
        show_token(self->core, hashes);
        self->greet_us = 0;
        self->channel.heard_us = self->core->now_us;
    }
    return true;
}

/* A later welcome may move the peer along the stream, and cannot change what its memory was taken for. */
static bool is_same_match(const wire_welcome *first, const wire_welcome *second)
{
    return first->seed == second->seed && first->local_seats == second->local_seats &&
           first->players == second->players && first->seats == second->seats &&
           first->history_ticks == second->history_ticks && first->links == second->links;
}

static bool take_welcome(peer *self, reader *in)
{
    wire_welcome welcome;
    if (!wire_read_welcome(in, &welcome) || seats_count(welcome.local_seats) != self->core->hello.local_players ||
        (self->welcome.id > 0 && !is_same_match(&self->welcome, &welcome)) || !peer_can_follow(self, &welcome)) {
        return false;
    }
    if (self->state == PEER_GREETING || (welcome.id > self->welcome.id && self->state < PEER_LEAVING)) {
        self->welcome = welcome;
        lobby_connect(&self->core->lobby, welcome.lobby_key, welcome.peer_id);
        self->has_snapshot = false;
        self->core->info.load_received_bytes = self->core->info.load_total_bytes = 0;
        self->state = PEER_LOADING;
        self->out.end = 0;
        channel_restart(&self->channel, false, welcome.key, welcome.offset);
        self->channel.heard_us = self->core->now_us;
        self->hashes_sent = self->hashes_acked = welcome.first_tick;
        self->status.serial = 0;
        self->owes_status = true;
        self->has_new_welcome = !peer_carry_on(self);
    }
    return true;
}

static bool take_close(peer *self, reader *in)
{
    wire_close close;
    if (!wire_read_close(in, &close)) {
        return false;
    }
    peer_lose(self, close.reason, close.text);
    return true;
}

static void take_status(peer *self, const sequencer_status *status)
{
    pace *pacing = &self->pacing;
    if (!self->channel.direct) {
        self->owes_status = self->owes_status || (!pacing->measured && status->has_echo);
        pace_observe(pacing, self->core, status, status->serial - self->status.serial - 1);
    }
    self->status = *status;
    self->hashes_acked = larger_of(self->hashes_acked, status->hashed);
    self->link_info.rtt_us = (uint32_t)pacing->rtt_us;
    self->link_info.jitter_us = (uint32_t)pacing->jitter_us;
    self->link_info.loss = pacing->loss;
}

static bool take_data(peer *self, const uint8_t *datagram, size_t size)
{
    channel_data data;
    sequencer_status status = {0};
    if (!channel_open_data(&self->channel, datagram, size, &data)) {
        return false;
    }
    if (data.has_status) {
        wire_read_sequencer_status(&data.rest, &status);
    }
    if (data.rest.failed || status.hashed > self->hashes_sent) {
        return false;
    }
    channel_take_data(&self->channel, &data, self->core->now_us);
    if (status.serial > self->status.serial) {
        take_status(self, &status);
    }
    return true;
}

static uint8_t *room_for_parcel(peer *self, lane_number lane, uint64_t size)
{
    const session_core *core = self->core;
    if (lane == LANE_EVIDENCE) {
        self->case_bytes.size = 0;
        bool allowed = size <= 2 * (uint64_t)core->options.snapshot_bytes + DESYNC_HEAD_SIZE;
        return allowed && buffer_reserve(&self->case_bytes, &core->options.allocator, (size_t)size)
                   ? self->case_bytes.data
                   : NULL;
    }
    if (self->state == PEER_LOADING && size > self->snapshot.packed.capacity) {
        peer_lose(self, IRON_END_FAILED, "the match's snapshot is larger than snapshot_bytes");
    }
    return self->state == PEER_LOADING && size <= self->snapshot.packed.capacity ? self->snapshot.packed.data : NULL;
}

static bool take_piece(peer *self, const uint8_t *datagram, size_t size)
{
    lane_number number = LANE_SNAPSHOT;
    lane_piece piece;
    /* Until the update after the first welcome there is no memory for a snapshot. Its pieces will come again. */
    if (!channel_open_piece(&self->channel, datagram, size, &number, &piece) || self->has_new_welcome) {
        return false;
    }
    lane_receiver *lane = &self->channel.receivers[number];
    if (piece.id > lane->progress.id) {
        lane_expect(lane, &piece, room_for_parcel(self, number, piece.total));
    }
    bool whole = lane_take_piece(lane, &piece);
    if (number == LANE_SNAPSHOT && lane->data) {
        self->core->info.load_total_bytes = lane->size;
        self->core->info.load_received_bytes =
            (uint64_t)smaller_of((int64_t)lane->progress.base * WIRE_PIECE_SIZE, (int64_t)lane->size);
    }
    if (!whole) {
        return true;
    }
    size_t kept = lane->data ? (size_t)piece.total : 0;
    if (number == LANE_EVIDENCE) {
        self->case_bytes.size = kept;
        if (kept == 0 || !desync_adopt(self->core, &self->case_bytes)) {
            session_notify(self->core, "a desync's report is lost: it is malformed, or there is no memory for it");
        }
    } else if (lane->data) {
        self->snapshot.packed.size = kept;
        self->has_snapshot = true;
    }
    return true;
}

bool peer_receive(peer *self, const uint8_t *datagram, size_t size)
{
    bool connected = self->welcome.id > 0 && self->state != PEER_GREETING;
    if (self->state == PEER_DONE || self->detached) {
        return false;
    }
    if (datagram[0] == WIRE_DATA || datagram[0] == WIRE_DATA_AND_STATUS) {
        return connected && take_data(self, datagram, size);
    }
    if (datagram[0] == WIRE_PIECE || datagram[0] == WIRE_RECEIPT) {
        return connected &&
               (datagram[0] == WIRE_PIECE ? take_piece(self, datagram, size)
                                          : channel_take_receipt(&self->channel, datagram, size, self->core->now_us));
    }
    if (datagram[0] == WIRE_LOBBY) {
        return connected && lobby_link_receive(&self->core->lobby.link, self->core->now_us, datagram, size);
    }
    reader in = wire_open(datagram, size, self->core->hello.nonce);
    switch (datagram[0]) {
    case WIRE_CHALLENGE:
        return take_challenge(self, &in);
    case WIRE_WELCOME:
        return take_welcome(self, &in);
    case WIRE_CLOSE:
        return take_close(self, &in);
    default:
        return false;
    }
}

/* ---- Sending ---- */

static bool greeting_due(peer *self)
{
    if (self->core->now_us < self->greet_us) {
        return false;
    }
    self->greet_us = self->core->now_us + (self->state == PEER_LEAVING ? CHANNEL_IDLE_US / 4 : CHANNEL_IDLE_US);
    return true;
}

static size_t write_hello(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    writer out = wire_begin(datagram, WIRE_HELLO);
    self->core->hello.cookie = self->cookie;
    wire_write_hello(&out, &self->core->hello);
    return wire_seal(&out, 0);
}

static size_t write_bye(const peer *self, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    writer out = wire_begin(datagram, WIRE_BYE);
    write_u8(&out, self->core->info.end_reason == IRON_END_LOST);
    return wire_seal(&out, self->core->hello.nonce);
}

static int64_t hashes_made(const peer *self)
{
    return self->state == PEER_PLAYING ? self->predictor.confirmed + 1 : self->hashes_acked;
}

static bool status_due(const peer *self)
{
    int64_t sendable = smaller_of(hashes_made(self), self->hashes_acked + WIRE_MAX_HASHES);
    int64_t batch = self->status.phase == MATCH_RUNNING ? smaller_of(EAGER_HASHES, self->welcome.history_ticks / 4) : 1;
    uint64_t period_us = self->status.phase == MATCH_RUNNING ? STATUS_US : CHANNEL_IDLE_US;
    return self->owes_status || sendable - self->hashes_sent >= batch ||
           self->core->now_us - self->status_us >= period_us;
}

static void write_status(peer *self, writer *out)
{
    const pace *pacing = &self->pacing;
    peer_status status;
    status.serial = ++self->status_serial;
    status.stamp_us = (uint32_t)self->core->now_us;
    status.measured = pacing->measured || self->channel.direct;
    status.game_ended = self->game_ended;
    status.rtt_ms = (uint32_t)(pacing->rtt_us / 1000);
    status.jitter_ms = (uint32_t)(pacing->jitter_us / 1000);
    status.loss_percent = (uint32_t)(pacing->loss * 100 / IRON_FIX_ONE);
    status.first_hashed = self->hashes_acked;
    status.hash_count = (uint32_t)smaller_of(hashes_made(self) - self->hashes_acked, WIRE_MAX_HASHES);
    for (uint32_t i = 0; i < status.hash_count; i++) {
        status.hashes[i] = self->hashes[(status.first_hashed + i) % PEER_HASHES];
    }
    wire_write_peer_status(out, &status);
    self->hashes_sent = larger_of(self->hashes_sent, status.first_hashed + status.hash_count);
    self->status_us = self->core->now_us;
    self->owes_status = false;
}

size_t peer_send_lobby(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    session_core *core = self->core;
    if (self->welcome.id == 0 || self->state == PEER_GREETING || self->state == PEER_DONE) {
        return 0;
    }
    return lobby_link_send(&core->lobby.link, core->now_us, self->link_info.rtt_us, LOBBY_RATE, datagram);
}

/* The goodbye waits a little for the last messages. */
static bool has_last_words(const peer *self)
{
    return self->state == PEER_LEAVING && self->welcome.id > 0 && !lobby_link_delivered(&self->core->lobby.link) &&
           self->core->now_us - self->leave_us < LEAVE_US / 2;
}

size_t peer_send(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    uint64_t now_us = self->core->now_us;
    if (self->state == PEER_DONE) {
        size_t size = self->farewells_left > 0 ? write_bye(self, datagram) : 0;
        self->farewells_left -= size > 0;
        return size;
    }
    if (self->state == PEER_GREETING || self->state == PEER_LEAVING) {
        if (has_last_words(self) || !greeting_due(self)) {
            return 0;
        }
        return self->state == PEER_GREETING ? write_hello(self, datagram) : write_bye(self, datagram);
    }
    bool has_status = status_due(self);
    if (!channel_data_due(&self->channel, now_us, has_status)) {
        return channel_send_lanes(&self->channel, now_us, self->link_info.rtt_us, datagram);
    }
    has_status = has_status && channel_round_begins(&self->channel);
    writer out = channel_begin_data(&self->channel, datagram, has_status);
    if (has_status) {
        write_status(self, &out);
    }
    return channel_finish_data(&self->channel, &out);
}

/* ---- Acting on what has arrived ---- */

static iron_result create_world(peer *self, iron_error *error)
{
    session_core *core = self->core;
    iron_result result = predictor_create_world(&self->predictor, &self->welcome, error);
    if (result != IRON_OK) {
        return result;
    }
    size_t bound = history_snapshot_bound(self->predictor.world);
    size_t most = core->options.snapshot_bytes;
    if (!packer_create(&self->snapshot, &core->options.allocator, bound < most ? bound : most)) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a snapshot");
    }
    core->info.seat = self->link_info.seat = self->welcome.seat;
    core->info.local_seats = self->link_info.seats = self->welcome.local_seats;
    uint64_t rest = self->welcome.local_seats;
    for (local_player *local = self->locals; local != self->locals_end; local++, rest &= rest - 1) {
        local->seat = seats_lowest(rest);
    }
    core->info.players = self->welcome.players;
    core->info.seats = self->welcome.seats;
    return IRON_OK;
}

static void start_playing(peer *self)
{
    self->state = PEER_PLAYING;
    self->caught_up = self->welcome.first_tick == 0;
    self->input_tick = -1;
    for (local_player *local = self->locals; local != self->locals_end; local++) {
        local->input_sent = (iron_input){0};
    }
    memset(self->frame.inputs, 0, sizeof self->frame.inputs);
    self->awaits_start = self->welcome.awaits_start;
    if (!self->awaits_start) {
        predictor_start(&self->predictor);
    }
}

static iron_result follow_welcome(peer *self, iron_error *error)
{
    self->has_new_welcome = false;
    predictor_stop(&self->predictor);
    iron_result result = self->predictor.world ? IRON_OK : create_world(self, error);
    if (result != IRON_OK || self->welcome.first_tick > 0) {
        return result;
    }
    if (self->predictor.tip >= 0) {
        return error_set(error, IRON_ERROR_DAMAGED, "the sequencer broke the protocol: it started the match again");
    }
    start_playing(self);
    return IRON_OK;
}

static iron_result load_snapshot(peer *self, iron_error *error)
{
    self->has_snapshot = false;
    iron_result result = packer_unpack(&self->snapshot, error);
    if (result == IRON_OK) {
        result = predictor_load(&self->predictor, &self->snapshot.plain, self->welcome.first_tick, error);
    }
    if (result != IRON_OK) {
        return error_set(error, result, "the match's snapshot does not load: %s", error->message);
    }
    start_playing(self);
    return IRON_OK;
}

static void watch_for_silence(peer *self)
{
    const session_core *core = self->core;
    if (self->state == PEER_LEAVING && core->now_us - self->leave_us >= LEAVE_US) {
        peer_lose(self, IRON_END_LEFT, "");
    }
    if (!self->channel.direct && !self->detached &&
        core->now_us - self->channel.heard_us >= core->options.timeout_ms * UINT64_C(1000)) {
        peer_lose(self, IRON_END_LOST,
                  self->state == PEER_GREETING ? "the host did not answer" : "the host has stopped answering");
    }
}

void peer_prepare(peer *self)
{
    iron_error error;
    reporter_begin_update(&self->predictor.events);
    if (self->state == PEER_DONE) {
        return;
    }
    watch_for_silence(self);
    if (self->state == PEER_LOADING && ((self->has_new_welcome && follow_welcome(self, &error) != IRON_OK) ||
                                        (self->has_snapshot && load_snapshot(self, &error) != IRON_OK))) {
        self->failure = error.result;
        peer_finish(self, IRON_END_FAILED, error.message);
    }
}
