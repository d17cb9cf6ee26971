#include "net/common/succession.h"

#include "base/memory.h"

bool succession_create(session_core *core)
{
    const iron_session_options *options = &core->options;
    succession *self = memory_take_zeroed(&options->allocator, sizeof *self);
    core->succession = self;
    if (!self) {
        return false;
    }
    self->id = core->hello.voter = session_draw(core);
    self->log = (outbox){memory_take(&options->allocator, STREAM_LOG_SIZE), STREAM_LOG_SIZE, 0};
    return self->log.data != NULL;
}

void succession_destroy(session_core *core)
{
    if (core->succession) {
        memory_release(&core->options.allocator, core->succession->log.data);
        memory_release(&core->options.allocator, core->succession);
    }
}

void succession_restart_log(session_core *core, uint64_t offset)
{
    succession *self = core->succession;
    if (self) {
        self->log.end = self->log_start = offset;
        self->log_has_roster = false;
    }
}

void succession_add_record(session_core *core, const stream_record *record)
{
    succession *self = core->succession;
    if (!self || record->body.failed) {
        return;
    }
    outbox_add_record(&self->log, record->is_order, &(writer){(uint8_t *)record->body.data, 0, record->body.size});
}

void succession_add_frame(session_core *core, const iron_frame *frame)
{
    succession *self = core->succession;
    if (self) {
        self->joined = (self->joined | frame->joins) & ~frame->leaves & seats_below(core->info.seats);
    }
}

static void adopt(session_core *core, const roster *taken)
{
    succession *self = core->succession;
    uint64_t ids[MAX_VOTERS];
    if (!self->active || taken->match != self->match || roster_epoch(taken) > self->election.own.epoch) {
        election_begin(&self->election, self->id, taken->leader, succession_log_end(self),
                       taken->timeout_ms * UINT64_C(1000), core->now_us);
    }
    self->active = true;
    self->match = taken->match;
    self->roster = *taken;
    for (uint32_t i = 0; i < taken->voter_count; i++) {
        ids[i] = taken->voters[i].id;
    }
    election_hold(&self->election, succession_log_end(self));
    election_take_roster(&self->election, ids, taken->voter_count);
    if (taken->heir != 0) {
        election_take_blessing(&self->election, taken->leader, taken->heir);
    }
}

bool succession_take_roster(session_core *core, reader *in, const stream_order *order)
{
    succession *self = core->succession;
    roster taken;
    if (!self) {
        return !in->failed;
    }
    if (!roster_read(in, order, &taken) || taken.seat_count != core->info.seats || !core->info.takeover) {
        return false;
    }
    self->log_has_roster = true;
    self->lineage = taken.lineage;
    self->joined = taken.joined;
    /* A leader has its own rosters already, and a snapshot can take a peer back past one that it has had. */
    bool is_news = !self->active || position_is_before(self->election.own.held, succession_log_end(self));
    if (is_news && taken.leader != self->id && self->election.own.role != ROLE_GONE) {
        adopt(core, &taken);
    }
    return true;
}

void succession_note(session_core *core, const wire_notice *notice)
{
    succession *self = core->succession;
    heard_notice *place = self->heard;
    if (!roster_find(&self->roster, notice->vote.from)) {
        return;
    }
    for (heard_notice *other = self->heard; other < self->heard + MAX_VOTERS; other++) {
        if (other->vote.from == notice->vote.from) {
            place = other;
            break;
        }
        place = other->at_us < place->at_us ? other : place;
    }
    *place = (heard_notice){notice->vote, notice->may_lead, notice->would_fork, core->now_us};
}

const heard_notice *succession_heard(const session_core *core, uint64_t id)
{
    const succession *self = core->succession;
    for (const heard_notice *heard = self->heard; heard < self->heard + MAX_VOTERS; heard++) {
        if (heard->vote.from == id) {
            return core->now_us - heard->at_us < HEARD_LATELY_US && heard->vote.role != ROLE_GONE ? heard : NULL;
        }
    }
    return NULL;
}
