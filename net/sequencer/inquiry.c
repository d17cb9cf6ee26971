/* From a difference to a remedy: gather two sides' evidence, tell everyone, then stop, drop or resync. */
#include "net/sequencer/sequencer.h"

#include <inttypes.h>

static bool is_suspect(const member *who)
{
    return member_is_synced(who) && who->now.suspect;
}

/* A spectator gets one fresh start. One that goes wrong again would only cost the players more evidence. */
static void deal_with(sequencer *self, member *who, iron_tick tick, iron_remedy remedy)
{
    char name[MEMBER_NAME_SIZE];
    bool dropped = who->info.seat < 0 ? who->has_desynced : remedy == IRON_REMEDY_DROP;
    if (dropped && !who->link.direct) {
        admission_expel(self, who, IRON_END_DESYNC, "was dropped for a desync");
        return;
    }
    who->has_desynced = true;
    handover_skip_past(self, tick);
    handover_restart(self, who);
    context_notify(self->context, "%s is being resynced", member_name(who, name));
}

static void resolve(sequencer *self, iron_remedy remedy)
{
    inquiry *probe = &self->probe;
    probe->stage = INQUIRY_NONE;
    sequencer_clear_lane(self, LANE_EVIDENCE);
    if (probe->holds && remedy == IRON_REMEDY_STOP) {
        sequencer_end(self, IRON_END_DESYNC);
        return;
    }
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_suspect(who) && (probe->holds || who->info.seat < 0)) {
            deal_with(self, who, probe->finding.tick, remedy);
        }
    }
}

void inquiry_open(sequencer *self, iron_tick tick, iron_verdict verdict, const member *first, member *second)
{
    inquiry *probe = &self->probe;
    bool holds = second->info.seat >= 0;
    if (!holds && probe->stage != INQUIRY_NONE) {
        context_notify(self->context, "a spectator differs from tick %" PRId64, tick);
        deal_with(self, second, tick, IRON_REMEDY_RESYNC);
        return;
    }
    if (probe->stage != INQUIRY_NONE) {
        resolve(self, IRON_REMEDY_RESYNC);
    }
    probe->stage = INQUIRY_GATHERING;
    probe->holds = holds;
    probe->remedy = holds ? self->context->options.remedy : IRON_REMEDY_RESYNC;
    probe->id = ++self->last_id;
    probe->since_us = self->context->now_us;
    probe->finding = (desync_finding){.tick = tick, .verdict = verdict};
    for (size_t i = 0; i < 2; i++) {
        const member *side = i == 0 ? first : second;
        probe->sides[i] = side->now.welcome.id;
        probe->heard[i] = false;
        probe->evidence[i].size = 0;
        probe->finding.seats[i] = side->info.seat;
        probe->finding.software[i] = side->software;
    }
    for (member *who = self->members; who < self->members_end; who++) {
        probe->finding.differing |= is_suspect(who) ? seat_bit(who->info.seat) : 0;
    }
    sequencer_order(self, &(stream_order){ORDER_EVIDENCE, probe->id, probe->sides[0], probe->sides[1], tick});
}

void inquiry_take_piece(sequencer *self, member *who, const lane_piece *piece)
{
    inquiry *probe = &self->probe;
    lane_receiver *lane = &who->link.receivers[LANE_EVIDENCE];
    size_t side = who->now.welcome.id == probe->sides[1];
    byte_buffer *evidence = &probe->evidence[side];
    bool ordered =
        probe->stage == INQUIRY_GATHERING && piece->id == probe->id && who->now.welcome.id == probe->sides[side];
    if (piece->id > lane->progress.id) {
        bool kept = ordered && piece->total <= self->context->options.snapshot_bytes &&
                    buffer_reserve(evidence, &self->context->options.allocator, (size_t)piece->total);
        lane_expect(lane, piece, kept ? evidence->data : NULL);
    }
    if (lane_take_piece(lane, piece) && ordered) {
        evidence->size = lane->data ? (size_t)piece->total : 0;
        probe->heard[side] = true;
    }
}

static bool is_overdue(const sequencer *self)
{
    return self->context->now_us - self->probe.since_us >= self->context->options.timeout_ms * UINT64_C(1000);
}

static bool has_gathered(const sequencer *self)
{
    for (size_t i = 0; i < 2; i++) {
        const member *side = sequencer_find(self, self->probe.sides[i]);
        if (!self->probe.heard[i] && side && !member_is_quiet(self, side)) {
            return is_overdue(self);
        }
    }
    return true;
}

static void tell(sequencer *self)
{
    inquiry *probe = &self->probe;
    byte_buffer bytes = {0};
    sequencer_clear_lane(self, LANE_EVIDENCE);
    probe->stage = INQUIRY_TELLING;
    probe->since_us = self->context->now_us;
    bool reported =
        desync_write(self->context, &probe->finding, probe->evidence, &bytes) && desync_adopt(self->context, &bytes);
    buffer_release(&bytes, &self->context->options.allocator);
    buffer_release(&probe->evidence[0], &self->context->options.allocator);
    buffer_release(&probe->evidence[1], &self->context->options.allocator);
    if (!reported) {
        context_notify(self->context, "desync at tick %" PRId64 ", and no memory for its report", probe->finding.tick);
        return;
    }
    const byte_buffer *adopted = desync_bytes(self->context);
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !who->link.direct && (probe->holds || who->now.welcome.id == probe->sides[1])) {
            lane_send(&who->link.senders[LANE_EVIDENCE], probe->id, adopted->data, adopted->size);
        }
    }
}

static bool has_told(const sequencer *self)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !lane_idle(&who->link.senders[LANE_EVIDENCE]) && !member_is_quiet(self, who)) {
            return is_overdue(self);
        }
    }
    return true;
}

void inquiry_update(sequencer *self)
{
    inquiry *probe = &self->probe;
    iron_remedy remedy = probe->remedy;
    if (probe->stage == INQUIRY_GATHERING && has_gathered(self)) {
        tell(self);
    } else if (probe->stage == INQUIRY_TELLING && has_told(self) && (remedy != IRON_REMEDY_ASK || self->hurried)) {
        resolve(self, remedy == IRON_REMEDY_ASK ? IRON_REMEDY_STOP : remedy);
    }
}
