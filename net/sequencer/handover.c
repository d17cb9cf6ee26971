/* Places in the stream for those who join late or start afresh. The sequencer has no state of its own to give, so it
 * orders a snapshot from a member, and passes it on once the players have agreed on its tick. */
#include "base/hash.h"
#include "net/sequencer/sequencer.h"

static void place(sequencer *self, member *who, iron_tick first_tick, uint64_t offset)
{
    const iron_session_options *options = &self->context->options;
    standing *now = &who->now;
    uint8_t bytes[16];
    le64_store(bytes, who->nonce);
    le64_store(bytes + 8, ++self->last_id);
    now->welcome = (wire_welcome){
        .id = self->last_id,
        .key = XXH3_64bits_withSeed(bytes, sizeof bytes, options->nonce),
        .seed = options->seed,
        .seat = who->info.seat,
        .players = options->players,
        .seats = options->seats,
        .history_ticks = options->history_ticks,
        .ticks = options->ticks,
        .first_tick = first_tick,
        .offset = offset,
    };
    now->stage = first_tick == 0 ? MEMBER_SYNCED : MEMBER_LOADING;
    now->hashed = now->checked = first_tick;
    channel_restart(&who->link, true, now->welcome.key, offset);
}

void handover_restart(sequencer *self, member *who)
{
    who->now = (standing){.stage = MEMBER_UNPLACED, .input_tick = -1};
    if (who->info.seat >= 0) {
        self->seats[who->info.seat].waited = false;
    }
    if (self->confirmed == 0) {
        place(self, who, 0, 0);
    }
}

static bool is_loading(const member *who)
{
    return member_is_open(who) && who->now.stage == MEMBER_LOADING;
}

static void forget_snapshot(sequencer *self)
{
    self->transfer.stage = HANDOVER_NONE;
    sequencer_clear_lane(self, LANE_SNAPSHOT);
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_loading(who)) {
            handover_restart(self, who);
        }
    }
}

void handover_skip_past(sequencer *self, iron_tick tick)
{
    if (self->transfer.stage != HANDOVER_NONE && self->transfer.first_tick <= tick) {
        forget_snapshot(self);
    }
}

static void order_snapshot(sequencer *self)
{
    const member *donor = agreement_witness(self, NULL);
    handover *transfer = &self->transfer;
    if (donor && !inquiry_holds_match(self)) {
        transfer->stage = HANDOVER_ORDERED;
        transfer->id = ++self->last_id;
        transfer->donor = donor->now.welcome.id;
        transfer->first_tick = self->confirmed;
        transfer->offset = self->stream.end;
        sequencer_order(self, &(stream_order){.kind = ORDER_SNAPSHOT, .id = transfer->id, .first = transfer->donor});
    }
}

static void check_snapshot(sequencer *self)
{
    handover *transfer = &self->transfer;
    const member *donor = sequencer_find(self, transfer->donor);
    bool vouched = transfer->stage == HANDOVER_TRUSTED || (donor && donor->now.voting);
    if (!vouched || self->stream.end - transfer->offset > SEQUENCER_STREAM_SIZE) {
        forget_snapshot(self);
    } else if (transfer->stage == HANDOVER_RECEIVED && donor->now.checked >= transfer->first_tick) {
        transfer->stage = HANDOVER_TRUSTED;
    }
}

static void serve(sequencer *self, member *who)
{
    const handover *transfer = &self->transfer;
    lane_sender *lane = &who->link.senders[LANE_SNAPSHOT];
    if (transfer->stage != HANDOVER_TRUSTED) {
        return;
    }
    if (lane->progress.id != transfer->id) {
        lane_send(lane, transfer->id, transfer->snapshot.data, transfer->snapshot.size);
    } else if (lane_idle(lane)) {
        who->now.stage = MEMBER_SYNCED;
    }
}

void handover_update(sequencer *self)
{
    handover *transfer = &self->transfer;
    bool wanted = false;
    if (transfer->stage != HANDOVER_NONE) {
        check_snapshot(self);
    }
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && self->stream.end - who->link.acked > SEQUENCER_STREAM_SIZE) {
            handover_restart(self, who);
        }
        if (member_is_open(who) && who->now.stage == MEMBER_UNPLACED) {
            if (transfer->stage == HANDOVER_NONE) {
                order_snapshot(self);
            }
            if (transfer->stage != HANDOVER_NONE) {
                place(self, who, transfer->first_tick, transfer->offset);
            }
        }
        if (is_loading(who)) {
            serve(self, who);
        }
        wanted = wanted || is_loading(who);
    }
    if (!wanted && transfer->stage != HANDOVER_NONE) {
        forget_snapshot(self);
    }
}

void handover_take_piece(sequencer *self, member *who, const lane_piece *piece)
{
    handover *transfer = &self->transfer;
    lane_receiver *lane = &who->link.receivers[LANE_SNAPSHOT];
    bool ordered =
        transfer->stage == HANDOVER_ORDERED && piece->id == transfer->id && who->now.welcome.id == transfer->donor;
    bool fits = piece->total > 0 && piece->total <= transfer->snapshot.capacity;
    if (piece->id > lane->progress.id) {
        lane_expect(lane, piece, ordered && fits ? transfer->snapshot.data : NULL);
    }
    if (lane_take_piece(lane, piece) && lane->data) {
        transfer->snapshot.size = (size_t)piece->total;
        transfer->stage = HANDOVER_RECEIVED;
    }
    for (member *other = self->members; other < self->members_end; other++) {
        if (ordered && !fits && is_loading(other)) {
            admission_expel(self, other, IRON_END_FAILED,
                            "cannot be given the match: it is larger than snapshot_bytes");
        }
    }
}
