#include "net/takeover/calls.h"

#include "net/sequencer/tenure.h"

enum { EAGER_US = 80000, LONGEST_BEAT_US = 200000, BEATS_A_TIMEOUT = 16, FAREWELL_US = 25000 };

call *calls_find(const iron_session *session, uint32_t link)
{
    uint32_t first = session->core.info.link_count;
    bool exists = session->takeover && session->core.info.takeover && link >= first && link - first < MAX_CALLS;
    return exists ? &session->takeover->calls[link - first] : NULL;
}

static const char *address_of(const iron_session *session, uint64_t id)
{
    const takeover *self = session->takeover;
    const roster_voter *entry = roster_find(&session->core.succession->roster, id);
    return id == self->rumour.id && self->rumour.address[0] ? self->rumour.address : entry ? entry->address : "";
}

/* Calls take the numbers in turn, so that a transport sees one free before it is used for another address. */
int32_t calls_link_to(iron_session *session, uint64_t id)
{
    takeover *self = session->takeover;
    const char *address = address_of(session, id);
    call *found = NULL;
    for (call *made = self->calls; made < self->calls + MAX_CALLS && !found; made++) {
        found = made->id == id && strcmp(made->address, address) == 0 ? made : NULL;
    }
    for (uint32_t tried = 0; !found && address[0] && tried < MAX_CALLS; tried++) {
        call *unused = &self->calls[self->next_call++ % MAX_CALLS];
        if (unused->id == 0) {
            found = unused;
            *found = (call){.id = id, .info = {.state = IRON_LINK_OPEN, .seat = -1, .address = found->address}};
            memcpy(found->address, address, strlen(address) + 1);
            self->call_count++;
        }
    }
    if (!found) {
        return NO_UPLINK;
    }
    found->wanted = true;
    return (int32_t)session->core.info.link_count + (int32_t)(found - self->calls);
}

static void call_voters(iron_session *session)
{
    const succession *kept = session->core.succession;
    for (uint32_t i = 0; i < kept->roster.voter_count; i++) {
        uint64_t id = kept->roster.voters[i].id;
        if (id != kept->id && !(session->sequencer && tenure_member(session->sequencer, id))) {
            (void)calls_link_to(session, id);
        }
    }
}

static void end_unwanted_calls(iron_session *session)
{
    takeover *self = session->takeover;
    const call *uplink = self->uplink == NO_UPLINK ? NULL : calls_find(session, (uint32_t)self->uplink);
    for (call *made = self->calls; self->call_count > 0 && made < self->calls + MAX_CALLS; made++) {
        if (made->id != 0 && !made->wanted && made != uplink) {
            *made = (call){.info = {.seat = -1}};
            self->call_count--;
        }
        made->wanted = false;
    }
}

static void tell_at_once(takeover *self, const election_notice *own)
{
    bool is_news = own->role != self->told.role || own->epoch != self->told.epoch || own->choice != self->told.choice ||
                   (own->stamp_us == 0) != (self->told.stamp_us == 0);
    self->told = *own;
    self->ask_us = is_news ? 0 : self->ask_us;
    for (call *made = self->calls; is_news && made < self->calls + MAX_CALLS; made++) {
        made->ask_us = 0;
    }
}

void calls_update(iron_session *session)
{
    takeover *self = session->takeover;
    const election_notice *own = &session->core.succession->election.own;
    bool knows_better = self->rumour.id != 0 && self->rumour.epoch >= own->epoch &&
                        (own->role != ROLE_FOLLOWING || self->rumour.id != own->choice);
    if (own->role != ROLE_FOLLOWING && own->role != ROLE_GONE) {
        call_voters(session);
    }
    if (knows_better && own->role != ROLE_GONE) {
        (void)calls_link_to(session, self->rumour.id);
    }
    end_unwanted_calls(session);
    tell_at_once(self, own);
}

/* ---- Sending ---- */

void calls_answer(iron_session *session, uint32_t link, answer_kind kind)
{
    takeover *self = session->takeover;
    if (link < session->core.info.link_count) {
        self->answer_count += self->answers[link] == ANSWER_NONE;
        self->answers[link] = (uint8_t)kind;
    }
}

static wire_notice own_notice(const iron_session *session)
{
    const succession *kept = session->core.succession;
    const roster_voter *entry = roster_find(&kept->roster, kept->id);
    wire_notice notice = {
        .vote = election_tell(&kept->election, session->core.now_us),
        .may_lead = takeover_may_lead(session),
        .would_fork = session->takeover->would_fork,
        .settled = session->sequencer ? kept->settled : 0,
    };
    notice.vote.from = kept->id;
    if (!entry || strcmp(entry->address, kept->address) != 0 || !session->peer || session->sequencer) {
        memcpy(notice.address, kept->address, sizeof notice.address);
    }
    return notice;
}

static size_t write_notice(const wire_notice *notice, uint64_t match, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    writer out = wire_begin(datagram, WIRE_NOTICE);
    wire_write_notice(&out, notice);
    return wire_seal(&out, match);
}

static size_t send_answer(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    takeover *self = session->takeover;
    const succession *kept = session->core.succession;
    wire_notice notice = own_notice(session);
    for (*link = 0; self->answers[*link] == ANSWER_NONE;) {
        ++*link;
    }
    bool invites = self->answers[*link] == ANSWER_INVITATION;
    self->answers[*link] = ANSWER_NONE;
    self->answer_count--;
    notice.fork = invites ? kept->match : 0;
    if (session->sequencer && member_is_open(&session->sequencer->members[*link])) {
        notice.address[0] = '\0';
    } else if (notice.vote.role == ROLE_FOLLOWING) {
        const char *address = address_of(session, notice.vote.choice);
        memcpy(notice.leader_address, address, strlen(address) + 1);
    }
    return write_notice(&notice, invites ? self->parent_match : kept->match, datagram);
}

/* While the match runs, notices only renew the lease. Whenever something waits for them they go more often. */
static uint64_t period_us(const iron_session *session)
{
    const succession *kept = session->core.succession;
    const election *votes = &kept->election;
    if (votes->own.role == ROLE_GONE) {
        return FAREWELL_US;
    }
    bool is_steady = kept->active && votes->own.role == ROLE_FOLLOWING && votes->own.stamp_us != 0 && session->peer &&
                     session->peer->status.phase <= MATCH_PAUSED;
    uint64_t longest_us = is_steady ? LONGEST_BEAT_US : EAGER_US;
    return kept->active ? (uint64_t)smaller_of((int64_t)longest_us, (int64_t)votes->timeout_us / BEATS_A_TIMEOUT) + 1
                        : longest_us;
}

static bool is_due(const iron_session *session, uint64_t *ask_us)
{
    bool due = session->core.now_us >= *ask_us;
    *ask_us = due ? session->core.now_us + period_us(session) : *ask_us;
    return due;
}

static bool next_to_ask(iron_session *session, uint32_t *link)
{
    takeover *self = session->takeover;
    /* The link of a peer that has ended closes at once, so its last notices go together, before its goodbyes. */
    if (session->peer && session->peer->state == PEER_DONE && self->uplink != NO_UPLINK && self->farewells_left > 0) {
        self->farewells_left--;
        *link = (uint32_t)self->uplink;
        return true;
    }
    if (self->uplink == 0 && is_due(session, &self->ask_us)) {
        *link = 0;
        return true;
    }
    for (uint32_t i = 0; self->call_count > 0 && i < MAX_CALLS; i++) {
        if (self->calls[i].id != 0 && is_due(session, &self->calls[i].ask_us)) {
            *link = session->core.info.link_count + i;
            return true;
        }
    }
    return false;
}

size_t calls_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    const succession *kept = session->core.succession;
    if (kept->match == 0 || (session->sequencer && session->sequencer->tenure.state == TENURE_RESIGNED)) {
        return 0;
    }
    if (session->takeover->answer_count > 0) {
        return send_answer(session, link, datagram);
    }
    if (!next_to_ask(session, link)) {
        return 0;
    }
    wire_notice notice = own_notice(session);
    notice.asks = notice.vote.role != ROLE_GONE;
    notice.vote.stamp_us = notice.vote.role == ROLE_LEADING ? 0 : notice.vote.stamp_us;
    return write_notice(&notice, kept->match, datagram);
}
