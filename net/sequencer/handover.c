#include "net/sequencer/handover.h"

#include "base/hash.h"
#include "net/sequencer/admission.h"
#include "net/sequencer/agreement.h"
#include "net/sequencer/frames.h"
#include "net/sequencer/inquiry.h"
#include "net/sequencer/sequencer.h"
#include "net/sequencer/switchboard.h"
#include "net/sequencer/tenure.h"
#include "sim/history.h"

/* A first failure may come of an outage, or of sharing a snapshot that was ordered long before for someone else. */
enum { MOST_FAILED_LOADS = 2 };

enum { SECONDS_TO_FORGIVE = 60 };

void handover_place(sequencer *self, member *who, iron_tick first_tick, uint64_t offset)
{
    const iron_session_options *options = &self->core->options;
    member_progress *progress = &who->progress;
    uint8_t bytes[16];
    le64_store(bytes, who->nonce);
    le64_store(bytes + 8, ++self->last_id);
    progress->welcome = (wire_welcome){
        .id = self->last_id,
        .key = XXH3_64bits_withSeed(bytes, sizeof bytes, options->nonce),
        .seed = options->seed,
        .seat = who->info.seat,
        .local_seats = who->info.seats,
        .players = options->players,
        .seats = options->seats,
        .history_ticks = options->history_ticks,
        .ticks = options->ticks,
        .first_tick = first_tick,
        .offset = offset,
        .awaits_start = options->manual_start && first_tick == 0,
    };
    switchboard_welcome(self, who, &progress->welcome);
    tenure_welcome(self, &progress->welcome);
    progress->state = first_tick == 0 ? MEMBER_SYNCED : MEMBER_LOADING;
    progress->load_moved_us = self->core->now_us;
    progress->hashed = progress->checked = first_tick;
    channel_restart(&who->channel, true, progress->welcome.key, offset);
}

bool handover_resume(sequencer *self, iron_tick first_tick, uint64_t seats, const byte_buffer *snapshot)
{
    self->confirmed = self->agreed = self->agreed_from = first_tick;
    self->clock = IRON_FIX(first_tick);
    self->resumed = seats;
    self->handover = (handover){.state = HANDOVER_TRUSTED, .id = ++self->last_id, .first_tick = first_tick};
    return buffer_append(&self->handover.snapshot, &self->core->options.allocator, snapshot->data, snapshot->size);
}

void handover_restart(sequencer *self, member *who)
{
    who->progress = (member_progress){.state = MEMBER_UNPLACED, .input_tick = -1};
    frames_forget_input(self, who);
    if (self->confirmed == 0) {
        handover_place(self, who, 0, 0);
    } else if (!self->started) {
        handover_place(self, who, self->handover.first_tick, self->handover.offset);
    }
}

/* A peer that has played well since its latest resync starts its count again. A spectator gives no input, and with
 * detect_desyncs off nothing is checked, so either shows how far it has come. */
static uint32_t resyncs_in_a_row(const sequencer *self, const member *who)
{
    const member_progress *progress = &who->progress;
    iron_tick played = larger_of(progress->checked, progress->input_tick) - progress->welcome.first_tick;
    return played >= (iron_tick)SECONDS_TO_FORGIVE * self->core->tick_rate ? 0 : who->resyncs;
}

bool handover_may_resync(const sequencer *self, const member *who)
{
    return resyncs_in_a_row(self, who) < self->core->options.max_resyncs;
}

void handover_resync(sequencer *self, member *who)
{
    who->resyncs = resyncs_in_a_row(self, who) + 1;
    handover_restart(self, who);
}

static bool is_loading(const member *who)
{
    return member_is_open(who) && who->progress.state == MEMBER_LOADING;
}

static void forget_snapshot(sequencer *self)
{
    self->handover.state = HANDOVER_NONE;
    sequencer_clear_lane(self, LANE_SNAPSHOT);
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_loading(who)) {
            handover_restart(self, who);
        }
    }
}

void handover_skip_past(sequencer *self, iron_tick tick)
{
    if (self->handover.state != HANDOVER_NONE && self->handover.first_tick <= tick) {
        forget_snapshot(self);
    }
}

static void order_snapshot(sequencer *self)
{
    const member *donor = agreement_witness(self, NULL);
    handover *current = &self->handover;
    if (donor && self->confirmed > 0 && !inquiry_holds_match(self)) {
        current->state = HANDOVER_ORDERED;
        current->id = ++self->last_id;
        current->donor = donor->progress.welcome.id;
        current->first_tick = self->confirmed;
        current->offset = self->stream.end;
        sequencer_order(self, &(stream_order){.kind = ORDER_SNAPSHOT, .id = current->id, .first = current->donor});
        tenure_repeat_roster(self);
    }
}

/* The stream no longer has the ticks that follow the snapshot. */
static void fail_loads(sequencer *self)
{
    char name[MEMBER_NAME_SIZE];
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_loading(who) && ++who->failed_loads >= MOST_FAILED_LOADS) {
            admission_expel(self, who, IRON_END_FAILED,
                            "cannot be given the match: the link is too slow, and play outruns the snapshot");
        } else if (is_loading(who)) {
            session_notify(self->core, "play has outrun the snapshot for %s, who is sent a newer one",
                           member_name(who, name));
        }
    }
}

static void check_snapshot(sequencer *self)
{
    handover *current = &self->handover;
    const member *donor = sequencer_find(self, current->donor);
    bool vouched = current->state == HANDOVER_TRUSTED || (donor && donor->progress.voting);
    if (self->stream.end - current->offset > SEQUENCER_STREAM_SIZE) {
        fail_loads(self);
        forget_snapshot(self);
    } else if (!vouched) {
        forget_snapshot(self);
    } else if (current->state == HANDOVER_RECEIVED && donor->progress.checked >= current->first_tick) {
        current->state = HANDOVER_TRUSTED;
    }
}

static void serve(sequencer *self, member *who)
{
    const handover *current = &self->handover;
    lane_sender *lane = &who->channel.senders[LANE_SNAPSHOT];
    if (current->state != HANDOVER_TRUSTED) {
        return;
    }
    if (lane->progress.id != current->id) {
        lane_send(lane, current->id, current->snapshot.data, current->snapshot.size);
    } else if (lane_idle(lane)) {
        who->progress.state = MEMBER_SYNCED;
        who->failed_loads = 0;
    }
}

/* A link may carry small datagrams and lose every large one. The wait for the players to agree is not counted. */
static void watch_load(sequencer *self, member *who)
{
    const handover *current = &self->handover;
    const member *donor = sequencer_find(self, current->donor);
    member_progress *progress = &who->progress;
    uint64_t now_us = self->core->now_us;
    uint64_t pieces = current->state == HANDOVER_ORDERED && donor
                          ? donor->channel.receivers[LANE_SNAPSHOT].progress.base
                          : who->channel.senders[LANE_SNAPSHOT].progress.base;
    if (pieces != progress->load_pieces || current->state == HANDOVER_RECEIVED) {
        progress->load_pieces = pieces;
        progress->load_moved_us = now_us;
    } else if (now_us - progress->load_moved_us >= self->core->options.timeout_ms * UINT64_C(1000) &&
               !member_is_silent(self, who)) {
        admission_expel(self, who, IRON_END_FAILED, "cannot be given the match: the snapshot has stopped arriving");
    }
}

static void catch_up(sequencer *self, member *who)
{
    char name[MEMBER_NAME_SIZE];
    if (handover_may_resync(self, who)) {
        session_notify(self->core, "%s has fallen behind, and is being resynced", member_name(who, name));
        handover_resync(self, who);
    } else {
        admission_expel(self, who, IRON_END_FAILED, "cannot keep up: it has had every resync that max_resyncs allows");
    }
}

/* No snapshot can be made of a game that has no save. The sequencer's own world cannot be turned away. */
static void refuse_without_snapshots(sequencer *self, member *who)
{
    iron_error why;
    if (history_can_restore(self->core->rules, "cannot be given the match, since that", &why) == IRON_OK) {
        return;
    }
    if (who->channel.direct) {
        session_notify(self->core, "the host %s", why.message);
        sequencer_end(self, IRON_END_DESYNC);
    } else {
        admission_expel(self, who, IRON_END_REFUSED, why.message);
    }
}

void handover_update(sequencer *self)
{
    handover *current = &self->handover;
    bool wanted = false;
    if (current->state != HANDOVER_NONE) {
        check_snapshot(self);
    }
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && self->stream.end - who->channel.acked > SEQUENCER_STREAM_SIZE) {
            catch_up(self, who);
        }
        if (member_is_open(who) && who->progress.state == MEMBER_UNPLACED && self->confirmed > 0) {
            refuse_without_snapshots(self, who);
        }
        if (member_is_open(who) && who->progress.state == MEMBER_UNPLACED) {
            if (current->state == HANDOVER_NONE) {
                order_snapshot(self);
            }
            if (current->state != HANDOVER_NONE) {
                handover_place(self, who, current->first_tick, current->offset);
            }
        }
        if (is_loading(who)) {
            serve(self, who);
        }
        if (is_loading(who)) {
            watch_load(self, who);
        }
        wanted = wanted || is_loading(who);
    }
    if (!wanted && self->started && current->state != HANDOVER_NONE) {
        forget_snapshot(self);
    }
}

void handover_take_piece(sequencer *self, member *who, const lane_piece *piece)
{
    handover *current = &self->handover;
    lane_receiver *lane = &who->channel.receivers[LANE_SNAPSHOT];
    bool ordered =
        current->state == HANDOVER_ORDERED && piece->id == current->id && who->progress.welcome.id == current->donor;
    bool fits = piece->total > 0 && piece->total <= current->snapshot.capacity;
    if (piece->id > lane->progress.id) {
        lane_expect(lane, piece, ordered && fits ? current->snapshot.data : NULL);
    }
    if (lane_take_piece(lane, piece) && lane->data) {
        current->snapshot.size = (size_t)piece->total;
        current->state = HANDOVER_RECEIVED;
    }
    for (member *other = self->members; other < self->members_end; other++) {
        if (ordered && !fits && is_loading(other)) {
            admission_expel(self, other, IRON_END_FAILED,
                            "cannot be given the match: it is larger than snapshot_bytes");
        }
    }
}
