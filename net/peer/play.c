#include "net/peer/play.h"

#include "net/common/succession.h"
#include "net/peer/reconnect.h"

enum {
    CATCH_UP_TICKS = 64, /* the most to confirm in one update, so that a caller's window stays alive */
    MOST_COMMAND_DEBT = COMMAND_QUEUE - 2 * STREAM_SEAT_COMMANDS,
    STALL_CREDIT_TICKS = 4 /* how much of a stall is made up for at once */
};

static void finish_broken(peer *self)
{
    peer_finish(self, IRON_END_FAILED, "the sequencer broke the protocol: its stream is malformed");
}

/* An empty parcel tells the sequencer that the state is too large. */
static void give_snapshot(peer *self, uint64_t id)
{
    packer *snapshot = &self->snapshot;
    bool fits = predictor_save(&self->predictor, &snapshot->plain) && packer_pack(snapshot);
    lane_send(&self->channel.senders[LANE_SNAPSHOT], id, snapshot->packed.data, fits ? snapshot->packed.size : 0);
}

/* If a set of groups follows the order, it asks for an excerpt of a state that the last such order had it keep.
 * Otherwise what follows says whether some peer's link is slow. */
static void give_evidence(peer *self, const stream_order *order, reader *in)
{
    const uint8_t *bits = in->size - in->at == sizeof(group_set) ? read_bytes(in, sizeof(group_set)) : NULL;
    bool is_slow = !bits && wire_read_up_to(in, 1);
    uint32_t side = order->second == self->welcome.id;
    if (!reader_done(in) || (bits && order->value >= DESYNC_STATES)) {
        finish_broken(self);
        return;
    }
    if (side == 0 && order->first != self->welcome.id) {
        return;
    }
    if (bits) {
        group_set groups;
        memcpy(groups.bits, bits, sizeof groups.bits);
        evidence_excerpt(&self->evidence, self->core, (desync_state)order->value, &groups);
    } else {
        evidence_gather(&self->evidence, &self->predictor, order->id, side, order->value, is_slow);
    }
    lane_send(&self->channel.senders[LANE_EVIDENCE], order->id, self->evidence.parcel.data, self->evidence.parcel.size);
}

/* The world that was made on admission, which nobody has seen, is for a full match. */
static void start_world(peer *self, uint32_t players)
{
    iron_error error;
    if (!self->awaits_start) {
        return;
    }
    self->awaits_start = false;
    if (players != self->welcome.players &&
        predictor_replace_world(&self->predictor, self->welcome.seed, players, &error) != IRON_OK) {
        peer_finish(self, IRON_END_FAILED, error.message);
    } else {
        predictor_start(&self->predictor);
    }
}

static void take_roster(peer *self, const stream_order *order, reader *in)
{
    if (!succession_take_roster(self->core, in, order)) {
        finish_broken(self);
        return;
    }
    peer_note_fork(self, order->value - 1);
    if (order->first != 0 && !self->core->succession) {
        peer_finish(self, IRON_END_HOST_LEFT, "the host has left, and this peer does not have the option takeover");
    }
}

static void obey(peer *self, reader *in)
{
    stream_order order;
    stream_read_order(in, &order);
    bool asked = order.first == self->welcome.id || order.second == self->welcome.id;
    if (order.kind == ORDER_SNAPSHOT && !in->failed) {
        memset(self->frame.inputs, 0, sizeof self->frame.inputs);
        if (!stream_read_frame(in, &self->frame, self->welcome.seats)) {
            finish_broken(self);
        } else if (asked) {
            give_snapshot(self, order.id);
        }
    } else if (order.kind == ORDER_ROSTER) {
        take_roster(self, &order, in);
    } else if (order.kind == ORDER_EVIDENCE) {
        give_evidence(self, &order, in);
    } else if (order.kind == ORDER_START && reader_done(in) && order.value <= self->welcome.seats) {
        start_world(self, (uint32_t)order.value);
    } else if (order.kind == ORDER_END && reader_done(in) && order.value > 0 && order.value <= IRON_END_FAILED) {
        iron_end_reason reason = (iron_end_reason)order.value;
        bool lacks_majority = reason == IRON_END_LOST && succession_is_active(self->core);
        peer_finish(self, reason, lacks_majority ? NO_MAJORITY_TEXT : end_reason_text(reason));
    } else {
        finish_broken(self);
    }
}

static void confirm_frame(peer *self, reader *in)
{
    predictor *prediction = &self->predictor;
    if (self->awaits_start || !stream_read_frame(in, &self->frame, self->welcome.seats)) {
        finish_broken(self);
        return;
    }
    predictor_confirm(prediction, &self->frame);
    if (!prediction->has_failed) {
        succession_add_frame(self->core, &self->frame);
        const tick_record *record = predictor_tick(prediction, prediction->confirmed);
        self->hashes[prediction->confirmed % PEER_HASHES] = record->check;
        self->owes_status = self->owes_status || record->ended != self->game_ended;
        self->game_ended = record->ended;
    }
}

/* While the match runs, a frame that is early waits for its time. While it is held, all that was confirmed is run. */
static iron_tick last_tick_to_confirm(const peer *self)
{
    const predictor *prediction = &self->predictor;
    iron_tick last = smaller_of(prediction->confirmed + CATCH_UP_TICKS, self->hashes_acked + PEER_HASHES - 1);
    if (self->status.phase != MATCH_RUNNING || self->ending.reason != IRON_END_NONE) {
        return last;
    }
    return smaller_of(last, larger_of(pace_due_tick(&self->pacing), prediction->shown));
}

void play_confirm(peer *self)
{
    stream_record record;
    iron_tick last = last_tick_to_confirm(self);
    while (self->state == PEER_PLAYING && inbox_peek(&self->channel.in, &record)) {
        if (!record.is_order && (self->predictor.confirmed >= last || reporter_is_busy(&self->predictor.events))) {
            /* A link that is lost has still delivered these ticks, and the end may be among them. */
            if (self->predictor.confirmed + 1 < self->hashes_acked + PEER_HASHES) {
                return;
            }
            break;
        }
        succession_add_record(self->core, &record);
        inbox_drop(&self->channel.in, &record);
        (record.is_order ? obey : confirm_frame)(self, &record.body);
        if (self->predictor.has_failed && self->state == PEER_PLAYING) {
            peer_finish(self, IRON_END_FAILED, self->predictor.failure.message);
        }
    }
    if (self->ending.reason == IRON_END_LOST && peer_outlives_link(self)) {
        peer_detach(self);
    } else if (self->ending.reason != IRON_END_NONE && self->state != PEER_DONE) {
        peer_finish(self, self->ending.reason, self->ending.text);
    }
}

static iron_tick last_tick_of_match(const peer *self)
{
    return self->welcome.ticks > 0 ? self->welcome.ticks - 1 : WIRE_MAX_TICKS;
}

static bool outbox_has_room(const peer *self)
{
    size_t longest_tick = (size_t)self->core->hello.local_players * (STREAM_TURN_SIZE + STREAM_HEAD_SIZE);
    return self->out.end - self->channel.acked + longest_tick <= self->out.capacity;
}

static void skip_to(peer *self, iron_tick tick)
{
    uint8_t bytes[STREAM_TURN_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    stream_write_order(&body, &(stream_order){.kind = ORDER_SKIP, .value = tick - self->input_tick});
    outbox_add_record(&self->out, true, &body);
    self->input_tick = tick;
}

/* A frame cannot hold every seat's most commands. A seat may go over its share for a moment, but by no more than the
 * sequencer can keep waiting, so that its commands never hold up its input there. */
static void take_commands(const peer *self, local_player *local, seat_turn *turn)
{
    uint32_t share = SEATS_COMMANDS / self->welcome.seats;
    local->command_debt -= (uint32_t)smaller_of(local->command_debt, share);
    uint32_t room = (uint32_t)smaller_of(STREAM_SEAT_COMMANDS, MOST_COMMAND_DEBT - local->command_debt);
    turn->command_count = command_queue_take(&local->commands, turn->commands, room);
    local->command_debt += turn->command_count;
    for (uint32_t i = 0; i < turn->command_count; i++) {
        turn->commands[i].player = (uint32_t)local->seat;
    }
}

static void send_turn(peer *self, local_player *local)
{
    uint8_t bytes[STREAM_TURN_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    const seat_turn *turn = &local->turns[self->input_tick % PEER_TURNS];
    stream_write_turn(&body, (uint32_t)local->seat, &local->input_sent, turn);
    outbox_add_record(&self->out, false, &body);
    local->input_sent = turn->input;
}

void play_repeat_turns(peer *self, iron_tick first)
{
    iron_tick last = self->input_tick;
    self->input_tick = -1;
    for (local_player *local = self->locals; local != self->locals_end; local++) {
        local->input_sent = (iron_input){0};
    }
    if (smaller_of(first - 1, last) >= 0) {
        skip_to(self, smaller_of(first - 1, last));
    }
    while (self->input_tick < last && outbox_has_room(self)) {
        self->input_tick++;
        for (local_player *local = self->locals; local != self->locals_end; local++) {
            send_turn(self, local);
        }
    }
}

static void take_turn(peer *self, local_player *local)
{
    seat_turn *turn = &local->turns[self->input_tick % PEER_TURNS];
    turn->input = local->input;
    turn->input.buttons |= local->presses;
    take_commands(self, local, turn);
    send_turn(self, local);
    local->presses = 0;
}

static void take_turns(peer *self)
{
    const session_core *core = self->core;
    self->input_tick++;
    if (core->options.sample) {
        core->options.sample(core->options.user, core->session, self->input_tick);
    }
    for (local_player *local = self->locals; local != self->locals_end; local++) {
        take_turn(self, local);
    }
    pace_count_tick(&self->pacing, core);
}

void play_sample(peer *self)
{
    const predictor *prediction = &self->predictor;
    const session_core *core = self->core;
    if (self->state != PEER_PLAYING || self->welcome.seat < 0 || self->status.phase != MATCH_RUNNING ||
        !self->pacing.started || self->awaits_start) {
        return;
    }
    /* The first input takes the seat, and may then be waited for. So it is held back while the peer is far behind. */
    int64_t lag = self->status.confirmed - prediction->confirmed - self->pacing.delay;
    self->caught_up = self->caught_up || lag <= core->tick_rate / 4 + 2;
    if (!self->caught_up) {
        return;
    }
    if (self->input_tick < prediction->confirmed && outbox_has_room(self)) {
        skip_to(self, prediction->confirmed);
    }
    /* One past the window, or lockstep with no delay could never give the input that it waits for. */
    int64_t clock = smaller_of(self->pacing.clock, IRON_FIX(prediction->confirmed + core->options.window + 1));
    clock = smaller_of(clock + IRON_FIX(self->pacing.delay), IRON_FIX(last_tick_of_match(self)));
    while (IRON_FIX(self->input_tick + 1) <= clock && outbox_has_room(self)) {
        take_turns(self);
    }
}

/* The others are taken to hold what they last held. */
static void predict_next_tick(peer *self)
{
    iron_frame *frame = predictor_guess(&self->predictor, self->frame.inputs);
    for (const local_player *local = self->locals; local != self->locals_end; local++) {
        const seat_turn *turn = &local->turns[(self->predictor.tip + 1) % PEER_TURNS];
        uint32_t count = (uint32_t)smaller_of(turn->command_count, SEATS_COMMANDS - frame->command_count);
        frame->inputs[local->seat] = turn->input;
        memcpy(frame->commands + frame->command_count, turn->commands, count * sizeof *turn->commands);
        frame->command_count += count;
    }
    predictor_predict(&self->predictor);
}

static void count_stall(peer *self, iron_tick reached, iron_tick due, uint64_t elapsed_us)
{
    session_core *core = self->core;
    if (reached < due && self->caught_up) {
        self->stalled += (uint64_t)session_ticks_of(core, elapsed_us);
        core->info.stalls = (self->stalled + IRON_FIX_ONE - 1) / IRON_FIX_ONE;
    }
    self->pacing.clock = smaller_of(self->pacing.clock, IRON_FIX(reached + 1 + STALL_CREDIT_TICKS));
}

void play_predict(peer *self, uint64_t elapsed_us)
{
    predictor *prediction = &self->predictor;
    if (self->state != PEER_PLAYING) {
        return;
    }
    bool running = self->status.phase == MATCH_RUNNING;
    iron_tick due = running ? smaller_of(pace_due_tick(&self->pacing), last_tick_of_match(self)) : -1;
    iron_tick reach = smaller_of(prediction->confirmed + self->core->options.window, self->input_tick);
    iron_tick goal = smaller_of(larger_of(due, prediction->shown), reach);
    while (prediction->tip < goal && predictor_has_room(prediction)) {
        predict_next_tick(self);
    }
    reporter_give_up(&prediction->events);
    /* A peer that predicts less for lack of room shows an earlier tick. Its clock and its input keep their pace. */
    count_stall(self, larger_of(prediction->tip, goal), due, elapsed_us);
}
