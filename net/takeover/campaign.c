#include "net/takeover/campaign.h"

enum {
    GRACE_US = 1000000,     /* for a voter that has not answered, once a majority has */
    DEFERENCE_US = 2000000, /* for each voter that is better placed, in case it cannot reach a majority */
    STANDING_US = 1000000,  /* before it stands again, and up to as long again, so that two do not keep colliding */
    VOTED_US = 1500000,     /* for the one that it has voted for to win */
    MOST_BACKOFF = 4,
    ALONE_US = 2000000 /* with no majority, before a fork */
};

/* What the latest notices of the voters say. The first two count this peer. */
typedef struct survey {
    uint32_t in_reach, support;
    uint32_t missing; /* not known to be free to vote, the last leader aside */
    uint32_t rivals, forking_rivals;
} survey;

static survey take_survey(const session_core *core)
{
    const succession *kept = core->succession;
    const election *votes = &kept->election;
    survey found = {0};
    bool is_senior = true;
    for (const voter *who = votes->voters; who < votes->voters + votes->voter_count; who++) {
        const heard_notice *heard = succession_heard(core, who->id);
        bool is_own = who->id == kept->id || who->id == votes->blesser;
        bool is_free = heard && (heard->vote.role == ROLE_SEEKING || heard->vote.role == ROLE_STANDING);
        bool is_ahead = is_free && position_is_before(votes->own.held, heard->vote.held);
        bool is_level = is_free && !is_ahead && !position_is_before(heard->vote.held, votes->own.held);
        bool ranks_first = who->id == kept->roster.heir || (is_senior && kept->roster.heir != kept->id);
        bool is_rival = (is_ahead || (is_level && ranks_first)) && heard->may_lead;
        found.in_reach += is_own || heard;
        found.support += is_own || (is_free && !is_ahead);
        found.missing += !is_own && !is_free && who->id != kept->roster.leader;
        found.rivals += is_rival;
        found.forking_rivals += is_rival && heard->would_fork;
        is_senior = is_senior && who->id != kept->id;
    }
    return found;
}

uint64_t campaign_next_epoch(const session_core *core)
{
    const succession *kept = core->succession;
    uint64_t epoch = kept->election.own.epoch;
    for (const heard_notice *heard = kept->heard; heard < kept->heard + MAX_VOTERS; heard++) {
        epoch = heard->vote.epoch > epoch ? heard->vote.epoch : epoch;
    }
    return epoch + 1;
}

/* Keeps in `since_us` the time from which something has been so, plus 1, or 0. Returns for how long. */
static uint64_t time_since(const session_core *core, bool is_so, uint64_t *since_us)
{
    *since_us = !is_so ? 0 : *since_us != 0 ? *since_us : core->now_us + 1;
    return is_so ? core->now_us + 1 - *since_us : 0;
}

/* The answer takes a round trip. Only the one to the last leader is known, so each epoch that comes to nothing
 * lengthens the wait too. */
static void hold_back(iron_session *session, uint64_t wait_us)
{
    const succession *kept = session->core.succession;
    uint64_t tries = kept->election.own.epoch - roster_epoch(&kept->roster);
    wait_us += session->peer ? session->peer->link_info.rtt_us : 0;
    session->takeover->stand_us = session->core.now_us + wait_us * (tries < MOST_BACKOFF ? tries : MOST_BACKOFF);
}

void campaign_note_vote(iron_session *session)
{
    hold_back(session, VOTED_US);
}

/* A peer stands only when it can expect to win, since a new epoch deposes a leader who may still have a majority. */
void campaign_update(iron_session *session)
{
    session_core *core = &session->core;
    takeover *self = session->takeover;
    election *votes = &core->succession->election;
    survey found = take_survey(core);
    bool can_win = election_is_majority(votes, found.support) && takeover_may_lead(session);
    uint64_t waited_us = time_since(core, can_win, &self->quorum_us);
    bool is_heir = votes->blesser != 0;
    /* The heir's votes come sooner than its rivals hear that it has them. */
    bool defers_to_heir = !is_heir && core->succession->roster.heir != 0;
    uint64_t wait_us =
        is_heir ? 0 : (found.missing > 0 || defers_to_heir ? GRACE_US : 0U) + (uint64_t)found.rivals * DEFERENCE_US;
    uint64_t epoch = campaign_next_epoch(core);
    if (can_win && waited_us >= wait_us && core->now_us >= self->stand_us && epoch <= WIRE_MAX_EPOCH) {
        election_stand(votes, epoch);
        hold_back(session, STANDING_US + session_draw(core) % STANDING_US);
    }
}

bool campaign_should_fork(iron_session *session)
{
    const session_core *core = &session->core;
    takeover *self = session->takeover;
    const election *votes = &core->succession->election;
    survey found = take_survey(core);
    bool is_alone = votes->own.role != ROLE_FOLLOWING && !election_has_lease(votes, core->now_us) &&
                    !election_is_majority(votes, found.in_reach);
    uint64_t alone_us = time_since(core, is_alone, &self->alone_us);
    return self->would_fork && alone_us >= ALONE_US + (uint64_t)found.forking_rivals * DEFERENCE_US &&
           campaign_next_epoch(core) <= WIRE_MAX_EPOCH;
}
