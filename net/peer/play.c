/* A peer's part in the match: run the confirmed stream, give input, predict. */
#include "net/peer/evidence.h"
#include "net/peer/peer.h"

enum {
    CATCH_UP_TICKS = 64,   /* the most to confirm in one update, so that a caller's window stays alive */
    STALL_CREDIT_TICKS = 4 /* how much of a stall is made up for at once */
};

static void finish_broken(peer *self)
{
    peer_finish(self, IRON_END_FAILED, "the sequencer broke the protocol: its stream is malformed");
}

/* An empty parcel tells the sequencer that the state is too large. */
static void give_snapshot(peer *self, uint64_t id)
{
    size_t size = timeline_save(&self->line, &self->snapshot) ? self->snapshot.size : 0;
    lane_send(&self->link.senders[LANE_SNAPSHOT], id, self->snapshot.data, size);
}

static void give_evidence(peer *self, uint64_t id, iron_tick tick)
{
    evidence_gather(&self->line, tick, &self->evidence);
    lane_send(&self->link.senders[LANE_EVIDENCE], id, self->evidence.data, self->evidence.size);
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
    } else if (order.kind == ORDER_EVIDENCE && reader_done(in)) {
        if (asked) {
            give_evidence(self, order.id, order.value);
        }
    } else if (order.kind == ORDER_END && reader_done(in) && order.value > 0 && order.value <= IRON_END_FAILED) {
        peer_finish(self, (iron_end_reason)order.value, context_end_text((iron_end_reason)order.value));
    } else {
        finish_broken(self);
    }
}

static void confirm_frame(peer *self, reader *in)
{
    timeline *line = &self->line;
    if (!stream_read_frame(in, &self->frame, self->welcome.seats)) {
        finish_broken(self);
    } else if (!timeline_confirm(line, &self->frame)) {
        peer_finish(self, IRON_END_FAILED, "the predicted ticks do not fit in the journal: raise rewind_bytes");
    } else {
        const tick_slot *slot = timeline_slot(line, line->confirmed);
        self->hashes[line->confirmed % PEER_HASHES] = slot->check;
        self->owes_status = self->owes_status || slot->ended != self->game_ended;
        self->game_ended = slot->ended;
    }
}

/* While the match runs, a frame that is early waits for its time. While it is held, all that was confirmed is run. */
static iron_tick last_tick_to_confirm(const peer *self)
{
    const timeline *line = &self->line;
    iron_tick last = least_of(line->confirmed + CATCH_UP_TICKS, self->hashes_acked + PEER_HASHES - 1);
    if (self->status.phase != MATCH_RUNNING || self->ending.reason != IRON_END_NONE) {
        return last;
    }
    return least_of(last, most_of(pace_due_tick(&self->pacing), line->shown));
}

void play_confirm(peer *self)
{
    stream_record record;
    iron_tick last = last_tick_to_confirm(self);
    while (self->stage == PEER_PLAYING && inbox_peek(&self->link.in, &record)) {
        if (!record.is_order && (self->line.confirmed >= last || bulletin_is_busy(&self->line.events))) {
            /* A link that is lost has still delivered these ticks, and the end may be among them. */
            if (self->line.confirmed + 1 < self->hashes_acked + PEER_HASHES) {
                return;
            }
            break;
        }
        inbox_drop(&self->link.in, &record);
        (record.is_order ? obey : confirm_frame)(self, &record.body);
    }
    if (self->ending.reason != IRON_END_NONE && self->stage != PEER_DONE) {
        peer_finish(self, self->ending.reason, self->ending.text);
    }
}

static iron_tick last_tick_of_match(const peer *self)
{
    return self->welcome.ticks > 0 ? self->welcome.ticks - 1 : WIRE_MAX_TICKS;
}

static bool outbox_has_room(const peer *self)
{
    return self->out.end - self->link.acked + STREAM_TURN_SIZE + STREAM_HEAD_SIZE <= PEER_OUTBOX_SIZE;
}

static void skip_to(peer *self, iron_tick tick)
{
    uint8_t bytes[STREAM_TURN_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    stream_write_order(&body, &(stream_order){.kind = ORDER_SKIP, .value = tick - self->input_tick});
    outbox_add_record(&self->out, true, &body);
    self->input_tick = tick;
}

static void take_turn(peer *self)
{
    const net_context *context = self->context;
    uint8_t bytes[STREAM_TURN_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    seat_turn *turn = &self->turns[++self->input_tick % PEER_TURNS];
    if (context->options.sample) {
        context->options.sample(context->options.user, context->session, self->input_tick);
    }
    turn->input = self->input;
    turn->input.buttons |= self->presses;
    turn->command_count = command_queue_take(&self->commands, turn->commands, STREAM_SEAT_COMMANDS);
    for (uint32_t i = 0; i < turn->command_count; i++) {
        turn->commands[i].player = (uint32_t)self->welcome.seat;
    }
    stream_write_turn(&body, (uint32_t)self->welcome.seat, &self->input_sent, turn);
    outbox_add_record(&self->out, false, &body);
    self->input_sent = turn->input;
    self->presses = 0;
    pace_count_tick(&self->pacing, context);
}

void play_sample(peer *self)
{
    const timeline *line = &self->line;
    const net_context *context = self->context;
    if (self->stage != PEER_PLAYING || self->welcome.seat < 0 || self->status.phase != MATCH_RUNNING ||
        !self->pacing.started) {
        return;
    }
    /* The first input takes the seat, and may then be waited for. So it is held back while the peer is far behind. */
    int64_t lag = self->status.confirmed - line->confirmed - self->pacing.delay;
    self->caught_up = self->caught_up || lag <= context->tick_rate / 4 + 2;
    if (!self->caught_up) {
        return;
    }
    if (self->input_tick < line->confirmed && outbox_has_room(self)) {
        skip_to(self, line->confirmed);
    }
    /* One past the window, or lockstep with no delay could never give the input that it waits for. */
    int64_t clock = least_of(self->pacing.clock, IRON_FIX(line->confirmed + context->options.window + 1));
    clock = least_of(clock + IRON_FIX(self->pacing.delay), IRON_FIX(last_tick_of_match(self)));
    while (IRON_FIX(self->input_tick + 1) <= clock && outbox_has_room(self)) {
        take_turn(self);
    }
}

/* The others are taken to hold what they last held. */
static void predict_next_tick(peer *self)
{
    const seat_turn *turn = &self->turns[(self->line.tip + 1) % PEER_TURNS];
    iron_frame *frame = timeline_guess(&self->line, self->frame.inputs);
    frame->inputs[self->welcome.seat] = turn->input;
    frame->command_count = turn->command_count;
    memcpy(frame->commands, turn->commands, turn->command_count * sizeof *turn->commands);
    timeline_predict(&self->line);
}

static void count_stall(peer *self, iron_tick due, uint64_t elapsed_us)
{
    net_context *context = self->context;
    if (self->line.tip < due && self->caught_up) {
        self->stalled += (uint64_t)context_ticks(context, elapsed_us);
        context->info.stalls = (self->stalled + IRON_FIX_ONE - 1) / IRON_FIX_ONE;
    }
    self->pacing.clock = least_of(self->pacing.clock, IRON_FIX(self->line.tip + 1 + STALL_CREDIT_TICKS));
}

void play_predict(peer *self, uint64_t elapsed_us)
{
    timeline *line = &self->line;
    if (self->stage != PEER_PLAYING) {
        return;
    }
    bool running = self->status.phase == MATCH_RUNNING;
    iron_tick due = running ? least_of(pace_due_tick(&self->pacing), last_tick_of_match(self)) : -1;
    iron_tick reach = least_of(line->confirmed + self->context->options.window, self->input_tick);
    while (line->tip < least_of(most_of(due, line->shown), reach)) {
        predict_next_tick(self);
    }
    bulletin_give_up(&line->events);
    count_stall(self, due, elapsed_us);
}
