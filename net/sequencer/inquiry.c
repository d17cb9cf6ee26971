#include "net/sequencer/inquiry.h"

#include "net/sequencer/admission.h"
#include "net/sequencer/handover.h"
#include "net/sequencer/sequencer.h"
#include "sim/history.h"

#include <inttypes.h>

enum { QUICK_TRIP_US = 125000 };

static bool is_suspect(const member *who)
{
    return member_is_synced(who) && who->progress.suspect;
}

/* The sequencer's own world cannot be dropped, so the match stops. */
static void give_up_on(sequencer *self, member *who)
{
    char name[MEMBER_NAME_SIZE];
    if (who->channel.direct) {
        session_notify(self->core, "%s has had every resync that max_resyncs allows", member_name(who, name));
        sequencer_end(self, IRON_END_DESYNC);
    } else {
        admission_expel(self, who, IRON_END_DESYNC,
                        "was dropped for a desync: it has had every resync that max_resyncs allows");
    }
}

/* A spectator gets one fresh start. One that goes wrong again would only cost the players more evidence. */
static void deal_with(sequencer *self, member *who, iron_tick tick, iron_remedy remedy)
{
    char name[MEMBER_NAME_SIZE];
    bool dropped = who->info.seat < 0 ? who->has_desynced : remedy == IRON_REMEDY_DROP;
    if (dropped && !who->channel.direct) {
        admission_expel(self, who, IRON_END_DESYNC, "was dropped for a desync");
        return;
    }
    if (!handover_may_resync(self, who)) {
        give_up_on(self, who);
        return;
    }
    who->has_desynced = true;
    handover_skip_past(self, tick);
    handover_resync(self, who);
    session_notify(self->core, "%s is being resynced", member_name(who, name));
}

static void resolve(sequencer *self, iron_remedy remedy)
{
    inquiry *current = &self->inquiry;
    current->state = INQUIRY_NONE;
    sequencer_clear_lane(self, LANE_EVIDENCE);
    if (current->holds_match && remedy == IRON_REMEDY_STOP) {
        sequencer_end(self, IRON_END_DESYNC);
        return;
    }
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_suspect(who) && (current->holds_match || who->info.seat < 0)) {
            deal_with(self, who, current->finding.tick, remedy);
        }
    }
}

static void order_evidence(sequencer *self)
{
    const inquiry *current = &self->inquiry;
    writer body = {self->scratch, sizeof self->scratch, 0};
    bool is_slow = false;
    for (const member *who = self->members; who < self->members_end; who++) {
        is_slow = is_slow || (member_is_synced(who) && who->info.rtt_us > QUICK_TRIP_US);
    }
    stream_write_order(&body, &(stream_order){ORDER_EVIDENCE, current->id, current->sides[0], current->sides[1],
                                              current->finding.tick});
    write_varint(&body, is_slow);
    outbox_add_record(&self->stream, true, &body);
}

void inquiry_open(sequencer *self, iron_tick tick, iron_verdict verdict, const member *first, member *second)
{
    inquiry *current = &self->inquiry;
    bool holds_match = second->info.seat >= 0;
    if (!holds_match && current->state != INQUIRY_NONE) {
        session_notify(self->core, "a spectator differs from tick %" PRId64, tick);
        deal_with(self, second, tick, IRON_REMEDY_RESYNC);
        return;
    }
    if (current->state != INQUIRY_NONE) {
        resolve(self, IRON_REMEDY_RESYNC);
    }
    current->state = INQUIRY_GATHERING;
    current->holds_match = holds_match;
    current->remedy = holds_match ? self->core->options.remedy : IRON_REMEDY_RESYNC;
    current->id = ++self->last_id;
    current->since_us = self->core->now_us;
    current->finding = (desync_finding){.inquiry = current->id, .tick = tick, .verdict = verdict};
    current->wants_excerpts = false;
    current->latest_tick = self->confirmed - 1;
    for (size_t i = 0; i < 2; i++) {
        const member *side = i == 0 ? first : second;
        current->sides[i] = side->progress.welcome.id;
        current->heard[i] = false;
        current->evidence[i].size = current->excerpts[i].size = 0;
        current->finding.seats[i] = side->info.seat;
        current->finding.software[i] = side->software;
    }
    for (member *who = self->members; who < self->members_end; who++) {
        current->finding.differing |= is_suspect(who) ? who->info.seats : 0;
    }
    order_evidence(self);
}

void inquiry_take_piece(sequencer *self, member *who, const lane_piece *piece)
{
    inquiry *current = &self->inquiry;
    lane_receiver *lane = &who->channel.receivers[LANE_EVIDENCE];
    size_t side = who->progress.welcome.id == current->sides[1];
    byte_buffer *evidence = current->wants_excerpts ? &current->excerpts[side] : &current->evidence[side];
    bool ordered = current->state == INQUIRY_GATHERING && piece->id == current->id &&
                   who->progress.welcome.id == current->sides[side];
    if (piece->id > lane->progress.id) {
        bool kept = ordered && piece->total <= self->core->options.snapshot_bytes + DESYNC_EVIDENCE_HEAD_SIZE &&
                    buffer_reserve(evidence, &self->core->options.allocator, (size_t)piece->total);
        lane_expect(lane, piece, kept ? evidence->data : NULL);
    }
    if (lane_take_piece(lane, piece) && ordered) {
        evidence->size = lane->data ? (size_t)piece->total : 0;
        current->heard[side] = true;
    }
}

static bool is_overdue(const sequencer *self)
{
    return self->core->now_us - self->inquiry.since_us >= self->core->options.timeout_ms * UINT64_C(1000);
}

static bool has_gathered(const sequencer *self)
{
    for (size_t i = 0; i < 2; i++) {
        const member *side = sequencer_find(self, self->inquiry.sides[i]);
        if (!self->inquiry.heard[i] && side && !member_is_silent(self, side)) {
            return is_overdue(self);
        }
    }
    return true;
}

/* Of evidence that is missing or malformed, nothing is known. */
static desync_exhibit read_evidence(const byte_buffer *evidence, state_summary summaries[DESYNC_STATES])
{
    reader in = {evidence->data, evidence->size, 0, false};
    desync_exhibit exhibit = {.rerun = (iron_rerun)wire_read_up_to(&in, IRON_RERUN_DIFFERENT)};
    exhibit.replay = desync_read_bytes(&in);
    for (size_t i = 0; i < DESYNC_STATES; i++) {
        groups_read_summary(&in, &summaries[i]);
    }
    if (!reader_done(&in)) {
        summaries[DESYNC_BAD_STATE].size = summaries[DESYNC_LATEST_STATE].size = 0;
        return (desync_exhibit){0};
    }
    return exhibit;
}

static void order_excerpts(sequencer *self, desync_state state, const state_summary *first, const state_summary *second)
{
    inquiry *current = &self->inquiry;
    group_set groups;
    writer body = {self->scratch, sizeof self->scratch, 0};
    sequencer_clear_lane(self, LANE_EVIDENCE);
    current->id = ++self->last_id;
    current->since_us = self->core->now_us;
    current->wants_excerpts = true;
    current->heard[0] = current->heard[1] = false;
    current->finding.excerpt_tick = state == DESYNC_BAD_STATE ? current->finding.tick : current->latest_tick;
    current->finding.groups_left_out = groups_choose(first, second, &groups);
    stream_write_order(&body,
                       &(stream_order){ORDER_EVIDENCE, current->id, current->sides[0], current->sides[1], state});
    write_bytes(&body, groups.bits, sizeof groups.bits);
    outbox_add_record(&self->stream, true, &body);
}

/* Orders excerpts of the earliest state that both sides have. False if there is none, or if the replays will do. */
static bool asks_for_more(sequencer *self)
{
    const inquiry *current = &self->inquiry;
    state_summary first[DESYNC_STATES];
    state_summary second[DESYNC_STATES];
    if (current->wants_excerpts) {
        return false;
    }
    size_t first_replay = read_evidence(&current->evidence[0], first).replay.size;
    size_t second_replay = read_evidence(&current->evidence[1], second).replay.size;
    for (size_t i = 0; i < DESYNC_STATES && (first_replay == 0 || second_replay == 0); i++) {
        if (first[i].size > 0 && second[i].size > 0) {
            order_excerpts(self, (desync_state)i, &first[i], &second[i]);
            return true;
        }
    }
    return false;
}

/* Everyone gets the case, so each excerpt is cut down to the fields in which the other differs. */
static bool write_case(const sequencer *self, byte_buffer *bytes)
{
    const inquiry *current = &self->inquiry;
    const iron_allocator *allocator = &self->core->options.allocator;
    state_summary unused[DESYNC_STATES];
    desync_exhibit exhibits[2];
    for (size_t i = 0; i < 2; i++) {
        const byte_buffer *ours = &current->excerpts[i];
        const byte_buffer *theirs = &current->excerpts[1 - i];
        byte_buffer *cut = &exhibits[i].excerpt;
        exhibits[i] = read_evidence(&current->evidence[i], unused);
        if (ours->size > 0 && theirs->size > 0 && buffer_reserve(cut, allocator, ours->size)) {
            cut->size =
                history_snapshot_excerpt(ours->data, ours->size, theirs->data, theirs->size, NULL, NULL, cut->data);
        }
    }
    bool written = desync_write(self->core, &current->finding, exhibits, bytes);
    buffer_release(&exhibits[0].excerpt, allocator);
    buffer_release(&exhibits[1].excerpt, allocator);
    return written;
}

void inquiry_release(sequencer *self)
{
    for (size_t i = 0; i < 2; i++) {
        buffer_release(&self->inquiry.evidence[i], &self->core->options.allocator);
        buffer_release(&self->inquiry.excerpts[i], &self->core->options.allocator);
    }
}

static void tell(sequencer *self)
{
    inquiry *current = &self->inquiry;
    byte_buffer bytes = {0};
    sequencer_clear_lane(self, LANE_EVIDENCE);
    current->state = INQUIRY_TELLING;
    current->since_us = self->core->now_us;
    bool reported = write_case(self, &bytes) && desync_adopt(self->core, &bytes);
    buffer_release(&bytes, &self->core->options.allocator);
    inquiry_release(self);
    if (!reported) {
        session_notify(self->core, "desync at tick %" PRId64 ", and no memory for its report", current->finding.tick);
        return;
    }
    const byte_buffer *adopted = desync_bytes(self->core);
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !who->channel.direct &&
            (current->holds_match || who->progress.welcome.id == current->sides[1])) {
            lane_send(&who->channel.senders[LANE_EVIDENCE], current->id, adopted->data, adopted->size);
        }
    }
}

static bool has_told(const sequencer *self)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !lane_idle(&who->channel.senders[LANE_EVIDENCE]) && !member_is_silent(self, who)) {
            return is_overdue(self);
        }
    }
    return true;
}

void inquiry_update(sequencer *self)
{
    inquiry *current = &self->inquiry;
    iron_remedy remedy = current->remedy;
    if (current->state == INQUIRY_GATHERING && has_gathered(self)) {
        if (!asks_for_more(self)) {
            tell(self);
        }
    } else if (current->state == INQUIRY_TELLING && has_told(self) && (remedy != IRON_REMEDY_ASK || self->hurried)) {
        resolve(self, remedy == IRON_REMEDY_ASK ? IRON_REMEDY_STOP : remedy);
    }
}
