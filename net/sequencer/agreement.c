#include "net/sequencer/agreement.h"

#include "net/sequencer/dispute.h"
#include "net/sequencer/inquiry.h"

static bool is_voter(const member *who)
{
    return member_is_synced(who) && who->progress.voting;
}

/* A suspect's are acknowledged and never looked at, so they may overrun the ring. */
void agreement_take_hashes(member *who, const peer_status *status)
{
    member_progress *progress = &who->progress;
    int64_t end = status->first_hashed + status->hash_count;
    for (end = progress->suspect ? end : smaller_of(end, progress->checked + MEMBER_HASHES); progress->hashed < end;
         progress->hashed++) {
        who->hashes[progress->hashed % MEMBER_HASHES] = status->hashes[progress->hashed - status->first_hashed];
    }
}

bool agreement_prefers(const sequencer *self, const member *who, const member *other)
{
    if (!other || who->channel.direct || other->channel.direct) {
        return !other || who->channel.direct;
    }
    if (member_is_silent(self, who) != member_is_silent(self, other)) {
        return member_is_silent(self, other);
    }
    return who->info.seat < other->info.seat;
}

member *agreement_witness(const sequencer *self, const member *except)
{
    member *best = NULL;
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who) && who != except && !who->progress.suspect && agreement_prefers(self, who, best)) {
            best = who;
        }
    }
    return best;
}

static void withdraw_vote(sequencer *self, member *who)
{
    if (!who->channel.direct && agreement_witness(self, who)) {
        who->progress.voting = false;
        member_set_waited(self, who, false);
    }
}

/* A member votes once it is waited for, or is near enough not to hold the match back. */
static void enrol_voters(sequencer *self)
{
    const iron_session_options *options = &self->core->options;
    bool ending = self->end_reason != IRON_END_NONE;
    member *nearest = NULL;
    bool any = false;
    for (member *who = self->members; who < self->members_end; who++) {
        if (!member_counts(who)) {
            continue;
        }
        if (ending && member_is_silent(self, who)) {
            withdraw_vote(self, who);
        } else if (!who->progress.voting) {
            bool waited = options->deadline_ms == 0 && who->info.seat >= 0 && self->seats[who->info.seat].waited;
            bool near = self->confirmed - who->progress.hashed < options->history_ticks / 2 &&
                        self->stream.end - who->channel.acked < SEQUENCER_STREAM_SIZE / 4;
            who->progress.voting = waited || near;
        }
        any = any || who->progress.voting;
        nearest = nearest && nearest->progress.hashed >= who->progress.hashed ? nearest : who;
    }
    if (!any && nearest) {
        nearest->progress.voting = true;
    }
}

bool agreement_holds_back(sequencer *self)
{
    iron_session_info *info = &self->core->info;
    const iron_session_options *options = &self->core->options;
    bool held = self->confirmed - self->agreed >= options->history_ticks;
    for (member *who = self->members; who < self->members_end; who++) {
        if (is_voter(who) && (self->confirmed - who->progress.hashed >= options->history_ticks ||
                              self->stream.end - who->channel.acked > SEQUENCER_STREAM_SIZE / 2)) {
            held = true;
            info->awaited |= who->info.seats;
            if (options->deadline_ms > 0) {
                withdraw_vote(self, who);
            }
        }
    }
    return held;
}

/* Agrees on the ticks for which every voter has spoken and they say the same. True if it stops at one where they do
 * not. */
static bool agree_until_split(sequencer *self)
{
    for (;; self->agreed++) {
        iron_tick tick = self->agreed;
        const member *last = NULL;
        bool split = false;
        for (const member *who = self->members; who < self->members_end; who++) {
            if (!is_voter(who)) {
                continue;
            }
            if (who->progress.hashed <= tick) {
                return false;
            }
            split = split || (last && member_hash(who, tick) != member_hash(last, tick));
            last = who;
        }
        if (!last || (split && self->core->options.detect_desyncs)) {
            return split;
        }
        self->agreed_hashes[tick % AGREED_HASHES] = member_hash(last, tick);
    }
}

/* True if it differs from a tick that was agreed without it, which `checked` then is. */
static bool differs_from_agreed(const sequencer *self, member *who)
{
    member_progress *progress = &who->progress;
    for (; progress->checked < smaller_of(progress->hashed, self->agreed); progress->checked++) {
        bool comparable = self->core->options.detect_desyncs && progress->checked >= self->agreed_from &&
                          self->agreed - progress->checked <= AGREED_HASHES;
        if (comparable && member_hash(who, progress->checked) != agreed_hash(self, progress->checked)) {
            return true;
        }
    }
    return false;
}

/* The first agreed tick from which a player differs, or -1. */
static iron_tick check_players(sequencer *self)
{
    iron_tick first = -1;
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_counts(who) && differs_from_agreed(self, who) && (first < 0 || who->progress.checked < first)) {
            first = who->progress.checked;
        }
    }
    return first;
}

static void check_spectators(sequencer *self)
{
    for (member *who = self->members; who < self->members_end; who++) {
        bool differs =
            member_is_synced(who) && !member_counts(who) && !who->progress.suspect && differs_from_agreed(self, who);
        const member *witness = differs ? agreement_witness(self, NULL) : NULL;
        if (witness) {
            who->progress.suspect = true;
            inquiry_open(self, who->progress.checked, witness->referee ? IRON_VERDICT_REFEREE : IRON_VERDICT_MAJORITY,
                         witness, who);
        }
    }
}

void agreement_update(sequencer *self)
{
    if (inquiry_holds_match(self) || self->end_reason == IRON_END_DESYNC) {
        return;
    }
    enrol_voters(self);
    /* First, so that a new voter that went wrong earlier is found at that tick and not at the latest. */
    iron_tick disputed = check_players(self);
    if (disputed < 0) {
        int64_t agreed = self->agreed;
        bool split = agree_until_split(self);
        disputed = self->agreed > agreed ? check_players(self) : -1;
        disputed = disputed < 0 && split ? self->agreed : disputed;
    }
    if (disputed >= 0) {
        dispute_judge(self, disputed);
    } else {
        self->disputed = false;
        check_spectators(self);
    }
}
