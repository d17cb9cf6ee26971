#include "net/sequencer/dispute.h"

#include "net/sequencer/agreement.h"
#include "net/sequencer/handover.h"
#include "net/sequencer/inquiry.h"

static bool has_spoken(const member *who, iron_tick tick)
{
    return member_counts(who) && who->progress.hashed > tick;
}

/* One that joined later only has the word of whoever gave it a snapshot. */
static bool has_a_say(const member *who, iron_tick tick)
{
    return member_counts(who) && who->progress.welcome.first_tick <= tick;
}

static uint32_t claim_of(const sequencer *self, const member *who, iron_tick tick)
{
    return who->progress.checked > tick ? agreed_hash(self, tick) : member_hash(who, tick);
}

static bool is_awaited(const sequencer *self, const member *who, iron_tick tick)
{
    const session_core *core = self->core;
    bool overdue = core->now_us - self->disputed_us >= core->options.timeout_ms * UINT64_C(1000);
    bool left_behind = self->hurried || (self->end_reason != IRON_END_NONE && member_is_silent(self, who));
    return has_a_say(who, tick) && !has_spoken(who, tick) && !overdue && !left_behind;
}

/* What speaks for the state of a member that has spoken. */
static iron_verdict verdict_for(const sequencer *self, const member *who, iron_tick tick)
{
    uint32_t everyone = 0;
    uint32_t alike = 0;
    for (const member *other = self->members; other < self->members_end; other++) {
        bool heard = has_a_say(other, tick) && has_spoken(other, tick);
        everyone += heard || is_awaited(self, other, tick);
        alike += heard && claim_of(self, other, tick) == claim_of(self, who, tick);
    }
    if (who->referee) {
        return IRON_VERDICT_REFEREE;
    }
    return has_a_say(who, tick) && 2 * alike > everyone ? IRON_VERDICT_MAJORITY : IRON_VERDICT_UNDECIDED;
}

/* The member with the strongest verdict, and then one that has kept up. */
static const member *first_side(const sequencer *self, iron_tick tick, iron_verdict *verdict)
{
    const member *first = NULL;
    int best = -1;
    for (const member *who = self->members; who < self->members_end; who++) {
        int rank = has_spoken(who, tick) ? 2 * (int)verdict_for(self, who, tick) + who->progress.voting : -1;
        if (rank > best || (rank == best && first && agreement_prefers(self, who, first))) {
            first = who;
            best = rank;
        }
    }
    *verdict = (iron_verdict)(best / 2);
    return first;
}

/* Marks those who differ from the first side. Returns the lowest seat among them that ran the tick, or else any. */
static member *mark_suspects(sequencer *self, iron_tick tick, uint32_t right)
{
    member *second = NULL;
    for (member *who = self->members; who < self->members_end; who++) {
        if (has_spoken(who, tick) && claim_of(self, who, tick) != right) {
            who->progress.suspect = true;
            bool better =
                !second || (has_a_say(who, tick) && (!has_a_say(second, tick) || who->info.seat < second->info.seat));
            second = better ? who : second;
        }
    }
    return second;
}

/* Whatever was agreed from `tick` on was wrong, and so is every spectator and snapshot that has followed it. */
static void take_back(sequencer *self, iron_tick tick)
{
    self->agreed = tick;
    handover_skip_past(self, WIRE_MAX_TICKS);
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !member_counts(who) && who->progress.checked > tick) {
            handover_restart(self, who);
        }
    }
}

void dispute_judge(sequencer *self, iron_tick tick)
{
    self->disputed_us = self->disputed ? self->disputed_us : self->core->now_us;
    iron_verdict verdict = IRON_VERDICT_UNDECIDED;
    const member *first = first_side(self, tick, &verdict);
    self->disputed = false;
    for (const member *who = self->members; who < self->members_end; who++) {
        bool matters = who->referee || verdict == IRON_VERDICT_UNDECIDED;
        self->disputed = self->disputed || (matters && is_awaited(self, who, tick));
    }
    if (self->disputed || !first) {
        return;
    }
    uint32_t right = claim_of(self, first, tick);
    member *second = mark_suspects(self, tick, right);
    if (tick < self->agreed && right != agreed_hash(self, tick)) {
        take_back(self, tick);
    }
    if (second) {
        inquiry_open(self, tick, verdict, first, second);
    }
}
