/* Comparing hashes. A tick is agreed when every voter has the same; the others are checked against that afterwards. */
#include "net/sequencer.h"

static bool is_voter(const member *who)
{
    return member_is_synced(who) && who->now.voting;
}

static uint32_t hash_of(const member *who, iron_tick tick)
{
    return who->hashes[tick % MEMBER_HASHES];
}

/* A suspect's are acknowledged and never looked at, so they may overrun the ring. */
void agreement_take_hashes(member *who, const peer_status *status)
{
    standing *now = &who->now;
    int64_t end = status->first_hashed + status->hash_count;
    for (end = now->suspect ? end : least_of(end, now->checked + MEMBER_HASHES); now->hashed < end; now->hashed++) {
        who->hashes[now->hashed % MEMBER_HASHES] = status->hashes[now->hashed - status->first_hashed];
    }
}

/* The session's own peer needs no network. After it, one that has been heard from lately, and then the lowest seat. */
static bool is_better_witness(const sequencer *self, const member *who, const member *other)
{
    if (!other || who->link.direct || other->link.direct) {
        return !other || who->link.direct;
    }
    if (member_is_quiet(self, who) != member_is_quiet(self, other)) {
        return member_is_quiet(self, other);
    }
    return who->info.seat < other->info.seat;
}

member *agreement_witness(const sequencer *self, const member *except)
{
    member *best = NULL;
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who) && who != except && !who->now.suspect && is_better_witness(self, who, best)) {
            best = who;
        }
    }
    return best;
}

static void withdraw_vote(sequencer *self, member *who)
{
    if (!who->link.direct && agreement_witness(self, who)) {
        who->now.voting = false;
        self->seats[who->info.seat].waited = false;
    }
}

/* A member votes once it is waited for, or is near enough not to hold the match back. */
static void enrol_voters(sequencer *self)
{
    const iron_session_options *options = &self->context->options;
    bool ending = self->end_reason != IRON_END_NONE;
    member *nearest = NULL;
    bool any = false;
    for (member *who = self->members; who < self->members_end; who++) {
        if (!member_counts(who)) {
            continue;
        }
        if (ending && member_is_quiet(self, who)) {
            withdraw_vote(self, who);
        } else if (!who->now.voting) {
            bool waited = options->deadline_ms == 0 && who->info.seat >= 0 && self->seats[who->info.seat].waited;
            bool near = self->confirmed - who->now.hashed < options->history_ticks / 2 &&
                        self->stream.end - who->link.acked < SEQUENCER_STREAM_SIZE / 4;
            who->now.voting = waited || near;
        }
        any = any || who->now.voting;
        nearest = nearest && nearest->now.hashed >= who->now.hashed ? nearest : who;
    }
    if (!any && nearest) {
        nearest->now.voting = true;
    }
}

bool agreement_holds_back(sequencer *self)
{
    iron_session_info *info = &self->context->info;
    const iron_session_options *options = &self->context->options;
    bool held = self->confirmed - self->agreed >= options->history_ticks;
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who) && (self->confirmed - who->now.hashed >= options->history_ticks ||
                              self->stream.end - who->link.acked > SEQUENCER_STREAM_SIZE / 2)) {
            held = true;
            info->awaited |= seat_bit(who->info.seat);
            if (options->deadline_ms > 0) {
                withdraw_vote(self, who);
            }
        }
    }
    return held;
}

static uint32_t count_voters_with(const sequencer *self, iron_tick tick, uint32_t hash)
{
    uint32_t count = 0;
    for (member *who = self->members; who < self->members_end; who++) {
        count += is_voter(who) && who->now.welcome.first_tick <= tick && who->now.hashed > tick &&
                 hash_of(who, tick) == hash;
    }
    return count;
}

/* The voters are split over the first tick that is not agreed. */
static void accuse_minority(sequencer *self, uint32_t voters)
{
    iron_tick tick = self->agreed;
    member *first = agreement_witness(self, NULL);
    member *second = NULL;
    iron_verdict verdict = first->referee ? IRON_VERDICT_REFEREE : IRON_VERDICT_UNDECIDED;
    for (member *who = self->members; who < self->members_end; who++) {
        if (verdict != IRON_VERDICT_REFEREE && is_voter(who) &&
            2 * count_voters_with(self, tick, hash_of(who, tick)) > voters) {
            first = verdict == IRON_VERDICT_UNDECIDED || is_better_witness(self, who, first) ? who : first;
            verdict = IRON_VERDICT_MAJORITY;
        }
    }
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who) && hash_of(who, tick) != hash_of(first, tick)) {
            who->now.suspect = true;
            second = !second || who->info.seat < second->info.seat ? who : second;
        }
    }
    inquiry_open(self, tick, verdict, first, second);
}

/* Agrees on one more tick, if every voter has spoken and they say the same. */
static bool agree_on_next_tick(sequencer *self)
{
    iron_tick tick = self->agreed;
    uint32_t voters = 0;
    uint32_t hash = 0;
    bool split = false;
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who)) {
            if (who->now.hashed <= tick) {
                return false;
            }
            split = split || (voters > 0 && hash_of(who, tick) != hash);
            hash = hash_of(who, tick);
            voters++;
        }
    }
    if (split && self->context->options.detect_desyncs) {
        accuse_minority(self, voters);
        return false;
    }
    self->agreed_hashes[tick % AGREED_HASHES] = voters > 0 ? hash : self->agreed_hashes[tick % AGREED_HASHES];
    self->agreed += voters > 0;
    return voters > 0;
}

/* One member differs from a tick that was agreed without it. False if nobody is left to speak for that tick. */
static bool accuse_straggler(sequencer *self, member *who)
{
    iron_tick tick = who->now.checked;
    const member *witness = agreement_witness(self, who);
    if (!witness) {
        return false;
    }
    bool outvoted = who->info.seat < 0 || count_voters_with(self, tick, self->agreed_hashes[tick % AGREED_HASHES]) > 1;
    who->now.suspect = true;
    inquiry_open(self, tick,
                 witness->referee ? IRON_VERDICT_REFEREE
                 : outvoted       ? IRON_VERDICT_MAJORITY
                                  : IRON_VERDICT_UNDECIDED,
                 witness, who);
    return true;
}

static void check_against_agreed(sequencer *self, member *who)
{
    standing *now = &who->now;
    for (; now->checked < least_of(now->hashed, self->agreed); now->checked++) {
        bool comparable = self->context->options.detect_desyncs && self->agreed - now->checked <= AGREED_HASHES;
        if (comparable && hash_of(who, now->checked) != self->agreed_hashes[now->checked % AGREED_HASHES] &&
            accuse_straggler(self, who)) {
            return;
        }
    }
}

static void check_everyone(sequencer *self)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_synced(who) && !who->now.suspect && !inquiry_holds_match(self)) {
            check_against_agreed(self, who);
        }
    }
}

void agreement_update(sequencer *self)
{
    if (inquiry_holds_match(self) || self->end_reason == IRON_END_DESYNC) {
        return;
    }
    int64_t agreed = self->agreed;
    enrol_voters(self);
    /* First, so that a new voter that went wrong earlier is found at that tick and not at the latest. */
    check_everyone(self);
    while (!inquiry_holds_match(self) && agree_on_next_tick(self)) {
    }
    if (self->agreed > agreed) {
        check_everyone(self);
    }
}
