#include "net/sequencer/sequencer.h"

#include "base/error.h"
#include "base/memory.h"
#include "net/sequencer/admission.h"
#include "net/sequencer/agreement.h"
#include "net/sequencer/frames.h"
#include "net/sequencer/handover.h"
#include "net/sequencer/inquiry.h"
#include "net/sequencer/switchboard.h"
#include "net/sequencer/tenure.h"

enum {
    INBOX_SIZE = 4096, /* and INBOX_SEAT_SIZE more for each seat that one peer could have */
    INBOX_SEAT_SIZE = 256,
    STATUS_US = 200000, /* a status also answers each of the peer's */
    STATUS_REPEATS = 4, /* of a change of phase */
    COUNTDOWN_US = 100000,
    HURRIED_US = 2400000,       /* for each of the two steps of an end that the host is waiting for */
    LAST_MESSAGES_US = 1000000, /* for which the end waits for the lobby */
    LONGEST_TURN_US = 250000,
    LEAST_SLACK_TICKS = 4
};

iron_result sequencer_create(session_core *core, sequencer **created, iron_error *error)
{
    const iron_session_options *options = &core->options;
    sequencer *self = memory_take_zeroed(&options->allocator, sizeof *self);
    *created = self;
    if (!self) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a sequencer");
    }
    uint32_t count = options->seats + options->spectators + SPARE_LINKS + 1;
    size_t inbox_size = INBOX_SIZE + (size_t)options->seats * INBOX_SEAT_SIZE;
    self->core = core;
    self->seat_count = options->seats;
    self->members = memory_take_zeroed(&options->allocator, count * sizeof *self->members);
    self->inboxes = memory_take(&options->allocator, count * inbox_size);
    self->stream = (outbox){memory_take(&options->allocator, SEQUENCER_STREAM_SIZE), SEQUENCER_STREAM_SIZE, 0};
    if (!self->members || !self->inboxes || !self->stream.data) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a sequencer");
    }
    self->members_end = self->members + count;
    for (member *who = self->members; who < self->members_end; who++) {
        who->info.seat = -1;
        who->channel.out = &self->stream;
        who->channel.in =
            (inbox){.data = self->inboxes + (size_t)(who - self->members) * inbox_size, .capacity = inbox_size};
        who->channel.tick_us = 1000000 / core->tick_rate;
    }
    sequencer_own_member(self)->channel.direct = true;
    return switchboard_create(self) ? IRON_OK : error_set(error, IRON_ERROR_MEMORY, "out of memory for a lobby");
}

void sequencer_destroy(sequencer *self)
{
    if (!self) {
        return;
    }
    const session_core *core = self->core;
    switchboard_destroy(self);
    buffer_release(&self->handover.snapshot, &core->options.allocator);
    inquiry_release(self);
    memory_release(&core->options.allocator, self->stream.data);
    memory_release(&core->options.allocator, self->inboxes);
    memory_release(&core->options.allocator, self->members);
    memory_release(&core->options.allocator, self);
}

member *sequencer_own_member(const sequencer *self)
{
    return self->members_end - 1;
}

uint32_t sequencer_link_count(const sequencer *self)
{
    return (uint32_t)(sequencer_own_member(self) - self->members);
}

member *sequencer_find(const sequencer *self, uint64_t connection)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_open(who) && who->progress.welcome.id == connection) {
            return who;
        }
    }
    return NULL;
}

void sequencer_order(sequencer *self, const stream_order *order)
{
    writer body = {self->scratch, sizeof self->scratch, 0};
    stream_write_order(&body, order);
    if (order->kind == ORDER_SNAPSHOT) {
        stream_write_inputs(&body, NULL, self->inputs_sent, self->seat_count);
    }
    outbox_add_record(&self->stream, true, &body);
}

void sequencer_clear_lane(sequencer *self, lane_number lane)
{
    for (member *who = self->members; who < self->members_end; who++) {
        lane_cancel(&who->channel.senders[lane]);
        who->channel.receivers[lane].data = NULL;
    }
}

/* ---- Receiving ---- */

static void take_status(sequencer *self, member *who, const peer_status *status)
{
    member_progress *progress = &who->progress;
    agreement_take_hashes(who, status);
    if (status->serial <= progress->serial_heard) {
        return;
    }
    progress->serial_heard = status->serial;
    progress->stamp_us = status->stamp_us;
    progress->stamped_us = self->core->now_us;
    progress->measured = status->measured;
    progress->game_ended = status->game_ended;
    progress->statuses_owed += progress->statuses_owed == 0;
    who->info.rtt_us = status->rtt_ms * 1000;
    who->info.jitter_us = status->jitter_ms * 1000;
    who->info.loss = IRON_FIX(status->loss_percent) / 100;
}

static bool take_data(sequencer *self, member *who, const uint8_t *datagram, size_t size)
{
    channel_data data;
    peer_status status;
    if (!channel_open_data(&who->channel, datagram, size, &data)) {
        return false;
    }
    if (data.has_status) {
        wire_read_peer_status(&data.rest, &status);
        if (data.rest.failed || status.first_hashed > who->progress.hashed ||
            status.first_hashed + status.hash_count > self->confirmed) {
            return false;
        }
        take_status(self, who, &status);
    }
    channel_take_data(&who->channel, &data, self->core->now_us);
    who->progress.greeted = true;
    return true;
}

static bool take_piece(sequencer *self, member *who, const uint8_t *datagram, size_t size)
{
    lane_number lane = LANE_SNAPSHOT;
    lane_piece piece;
    if (!channel_open_piece(&who->channel, datagram, size, &lane, &piece)) {
        return false;
    }
    (lane == LANE_SNAPSHOT ? handover_take_piece : inquiry_take_piece)(self, who, &piece);
    return true;
}

bool sequencer_receive(sequencer *self, member *who, const uint8_t *datagram, size_t size)
{
    bool connected = member_is_open(who) && who->progress.state != MEMBER_UNPLACED;
    switch (datagram[0]) {
    case WIRE_HELLO:
        return admission_take_hello(self, who, datagram, size);
    case WIRE_BYE:
        return admission_take_bye(self, who, datagram, size);
    case WIRE_DATA:
    case WIRE_DATA_AND_STATUS:
        return connected && take_data(self, who, datagram, size);
    case WIRE_LOBBY:
        return switchboard_receive(self, who, datagram, size);
    case WIRE_PIECE:
        return connected && take_piece(self, who, datagram, size);
    case WIRE_RECEIPT:
        return connected && channel_take_receipt(&who->channel, datagram, size, self->core->now_us);
    default:
        return false;
    }
}

/* ---- Sending ---- */

static void write_status(const sequencer *self, member *who, writer *out)
{
    member_progress *progress = &who->progress;
    uint64_t now_us = self->core->now_us;
    sequencer_status status = {
        .serial = ++progress->serial_sent,
        .phase = self->phase,
        .has_echo = progress->serial_heard > 0,
        .echo_us = progress->stamp_us + (uint32_t)(now_us - progress->stamped_us),
        .clock = self->clock,
        .confirmed = self->confirmed,
        .agreed = self->agreed,
        .hashed = progress->hashed,
        .present = self->present,
        .interrupted_by = self->core->info.interrupted_by,
    };
    wire_write_sequencer_status(out, &status);
    progress->status_us = now_us;
    progress->statuses_owed -= progress->statuses_owed > 0;
}

static size_t send_data(const sequencer *self, member *who, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    uint64_t now_us = self->core->now_us;
    bool urgent = who->progress.statuses_owed > 0 || now_us - who->progress.status_us >= STATUS_US;
    if (!channel_data_due(&who->channel, now_us, urgent)) {
        return channel_send_lanes(&who->channel, now_us, who->info.rtt_us, datagram);
    }
    bool has_status = (urgent || self->phase != MATCH_RUNNING) && channel_round_begins(&who->channel);
    writer out = channel_begin_data(&who->channel, datagram, has_status);
    if (has_status) {
        write_status(self, who, &out);
    }
    return channel_finish_data(&who->channel, &out);
}

/* Whether something that is repeated until it is answered should go now. `next_us` starts as 0. */
static bool repeat_due(const sequencer *self, uint64_t *next_us)
{
    bool due = self->core->now_us >= *next_us;
    *next_us = due ? self->core->now_us + CHANNEL_IDLE_US : *next_us;
    return due;
}

size_t sequencer_send(sequencer *self, member *who, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    size_t size = who->reply_size;
    if (size > 0) {
        memcpy(datagram, who->reply, size);
        who->reply_size = 0;
        return size;
    }
    if (who->info.state == IRON_LINK_CLOSING && repeat_due(self, &who->close_sent_us)) {
        writer out = wire_begin(datagram, WIRE_CLOSE);
        wire_write_close(&out, &who->close);
        return wire_seal(&out, who->nonce);
    }
    if (!member_is_open(who) || who->progress.state == MEMBER_UNPLACED) {
        return 0;
    }
    if (!who->progress.greeted && repeat_due(self, &who->progress.welcome_us)) {
        writer out = wire_begin(datagram, WIRE_WELCOME);
        wire_write_welcome(&out, &who->progress.welcome);
        return wire_seal(&out, who->nonce);
    }
    bool in_reach = self->stream.end - who->channel.acked <= SEQUENCER_STREAM_SIZE;
    return who->progress.greeted && in_reach ? send_data(self, who, datagram) : 0;
}

/* ---- The match's course ---- */

static void watch_links(sequencer *self)
{
    uint64_t now_us = self->core->now_us;
    uint64_t timeout_us = self->end_written ? CHANNEL_GIVE_UP_US : self->core->options.timeout_ms * UINT64_C(1000);
    for (member *who = self->members; who < self->members_end; who++) {
        bool closed = who->info.state == IRON_LINK_CLOSING && now_us - who->closed_us >= CHANNEL_GIVE_UP_US;
        if (closed || (member_is_open(who) && !who->channel.direct && now_us - who->channel.heard_us >= timeout_us)) {
            admission_lose(self, who, "timed out");
        }
    }
}

/* A world's first players have the seats from 0 up, with no gap. Whoever sits past a gap joins by the first frame. */
static uint32_t players_before_gap(uint64_t seats)
{
    return seats_count(seats & ~(seats + 1));
}

void sequencer_count_down(sequencer *self, uint32_t slowest_us)
{
    self->clock = IRON_FIX(self->confirmed) - session_ticks_of(self->core, COUNTDOWN_US + (uint64_t)slowest_us * 3 / 2);
}

static void start_when_ready(sequencer *self)
{
    const iron_session_options *options = &self->core->options;
    uint64_t wanted = seats_below(options->manual_start ? self->seat_count : options->players);
    wanted = self->resumed != 0 && !options->manual_start ? self->resumed : wanted;
    uint32_t slowest_us = 0;
    self->present = 0;
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_counts(who) && who->progress.measured) {
            self->present |= who->info.seats & wanted;
            slowest_us = who->info.rtt_us > slowest_us ? who->info.rtt_us : slowest_us;
        }
    }
    bool ready = options->manual_start ? self->start_wanted && self->present != 0 : self->present == wanted;
    if (!ready || tenure_awaits_address(self)) {
        return;
    }
    self->started = true;
    self->announced = self->resumed != 0 ? self->resumed : seats_below(players_before_gap(self->present));
    sequencer_count_down(self, slowest_us);
    for (uint64_t rest = self->present; rest != 0; rest &= rest - 1) {
        self->seats[seats_lowest(rest)].waited = true;
    }
    if (options->manual_start && self->resumed == 0) {
        sequencer_order(self, &(stream_order){.kind = ORDER_START, .value = players_before_gap(self->present)});
    }
    tenure_found(self);
    session_notify(self->core, "the match starts");
}

void sequencer_end(sequencer *self, iron_end_reason reason)
{
    if (self->end_written) {
        return;
    }
    if (self->end_reason == IRON_END_NONE || reason == IRON_END_DESYNC) {
        self->end_reason = reason;
    }
    if (!self->hurried) {
        self->ending_us = self->core->now_us;
    }
    self->hurried = self->hurried || reason == IRON_END_HOST_LEFT;
}

static void end_when_over(sequencer *self)
{
    int64_t ticks = self->core->options.ticks;
    bool has_state = false;
    bool game_ended = true;
    for (member *who = self->members; who < self->members_end; who++) {
        has_state = has_state || member_counts(who);
        game_ended = game_ended && (!member_counts(who) || !who->progress.voting || who->progress.game_ended);
    }
    if (!has_state) {
        sequencer_end(self, self->last_left_freely ? IRON_END_FINISHED : IRON_END_LOST);
    } else if (ticks > 0 ? self->confirmed >= ticks : game_ended) {
        sequencer_end(self, IRON_END_FINISHED);
    }
}

static bool end_is_overdue(const sequencer *self)
{
    uint64_t waited_us = self->core->now_us - self->ending_us;
    return waited_us >= (self->hurried ? HURRIED_US : self->core->options.timeout_ms * UINT64_C(1000));
}

/* A desync in the very last tick is still a desync, so the end waits for everyone's hashes. */
static bool all_is_checked(const sequencer *self)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_counts(who) && !member_is_silent(self, who) && who->progress.checked < self->confirmed) {
            return false;
        }
    }
    return self->inquiry.state == INQUIRY_NONE && !self->disputed;
}

static void write_end(sequencer *self)
{
    iron_end_reason reason = inquiry_holds_match(self) ? IRON_END_DESYNC : self->end_reason;
    reason = tenure_is_settled(self) ? reason : IRON_END_LOST;
    self->inquiry.state = INQUIRY_NONE;
    self->end_written = true;
    self->ending_us = self->core->now_us;
    session_note_end(self->core, reason == IRON_END_HOST_LEFT ? IRON_END_LEFT : reason, "%s", end_reason_text(reason));
    sequencer_order(self, &(stream_order){.kind = ORDER_END, .value = reason});
    self->end_reason = reason;
}

static void close_links(sequencer *self)
{
    bool overdue = end_is_overdue(self);
    self->done = true;
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_open(who) && (who->progress.state != MEMBER_SYNCED || overdue)) {
            admission_expel(self, who, self->end_reason, end_reason_text(self->end_reason));
        }
        self->done = self->done && (who->info.state == IRON_LINK_FREE || who->channel.direct || overdue);
    }
}

static void carry_on_ending(sequencer *self)
{
    bool may_wait = (inquiry_holds_match(self) || self->disputed) && !self->hurried;
    /* An end that no majority holds could be played again to another result. */
    bool awaits_majority =
        !tenure_is_settled(self) && self->end_reason != IRON_END_LOST && !(self->hurried && end_is_overdue(self));
    bool awaits_messages = self->core->now_us - self->ending_us < LAST_MESSAGES_US && !switchboard_is_idle(self);
    if (self->end_written) {
        close_links(self);
    } else if (awaits_majority || awaits_messages) {
        return;
    } else if (self->end_reason == IRON_END_DESYNC || all_is_checked(self) || (end_is_overdue(self) && !may_wait)) {
        write_end(self);
    }
}

/* The last tick has been played, but the majority went before it held that. The caller may still ask for a fork. */
static bool finish_is_in_doubt(const sequencer *self)
{
    return self->end_reason == IRON_END_FINISHED && !self->hurried && !tenure_is_settled(self) &&
           tenure_is_in_doubt(self);
}

static void announce_phase(sequencer *self)
{
    match_phase phase = inquiry_holds_match(self)           ? MATCH_DESYNCED
                        : finish_is_in_doubt(self)          ? MATCH_ELECTING
                        : self->end_reason != IRON_END_NONE ? MATCH_ENDING
                        : !self->started                    ? MATCH_WAITING
                        : tenure_is_in_doubt(self)          ? MATCH_ELECTING
                        : self->paused                      ? MATCH_PAUSED
                                                            : MATCH_RUNNING;
    if (phase != self->phase) {
        self->phase = phase;
        for (member *who = self->members; who < self->members_end; who++) {
            who->progress.statuses_owed = who->channel.direct ? 1 : STATUS_REPEATS;
        }
    }
}

/* The clock may get a little ahead of the frames, so that a short wait is made up for. A long one stops it. */
static void limit_clock(sequencer *self, uint64_t grace_us)
{
    const session_core *core = self->core;
    int64_t slack = IRON_FIX(larger_of(LEAST_SLACK_TICKS, core->options.window));
    slack = larger_of(slack, session_ticks_of(core, core->options.deadline_ms * UINT64_C(1000)));
    self->clock = smaller_of(self->clock, IRON_FIX(self->confirmed) + slack + session_ticks_of(core, grace_us));
}

void sequencer_advance(sequencer *self, uint64_t elapsed_us)
{
    if (self->phase == MATCH_RUNNING) {
        self->clock += session_ticks_of(self->core, elapsed_us);
        limit_clock(self, LONGEST_TURN_US);
    }
    watch_links(self);
    switchboard_update(self);
}

void sequencer_settle(sequencer *self)
{
    if (!self->started && self->end_reason == IRON_END_NONE) {
        start_when_ready(self);
    }
    tenure_update(self);
    if (self->tenure.state == TENURE_GATHERING && self->end_reason == IRON_END_NONE) {
        announce_phase(self);
        return;
    }
    if (!self->end_written && self->tenure.state != TENURE_RESIGNED) {
        agreement_update(self);
        inquiry_update(self);
        handover_update(self);
    }
    announce_phase(self);
    self->core->info.awaited = 0;
    if (self->phase == MATCH_RUNNING) {
        if (tenure_may_confirm(self)) {
            frames_confirm(self);
        }
        limit_clock(self, 0);
    }
    if (self->started && self->end_reason == IRON_END_NONE && self->tenure.state < TENURE_RESIGNING) {
        end_when_over(self);
    }
    if (self->end_reason != IRON_END_NONE) {
        carry_on_ending(self);
    }
    announce_phase(self);
}
