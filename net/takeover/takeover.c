#include "net/takeover/takeover.h"

#include "base/error.h"
#include "base/memory.h"
#include "net/peer/reconnect.h"
#include "net/sequencer/admission.h"
#include "net/sequencer/tenure.h"
#include "net/takeover/campaign.h"

#include <inttypes.h>

enum { FAREWELLS = 3 };

bool takeover_create(iron_session *session)
{
    session_core *core = &session->core;
    iron_role role = core->options.role;
    bool joins = role == IRON_ROLE_PLAYER || role == IRON_ROLE_SPECTATOR;
    takeover *self = memory_take_zeroed(&core->options.allocator, sizeof *self);
    session->takeover = self;
    if (!self || !succession_create(core)) {
        return false;
    }
    self->leading_role = joins ? IRON_ROLE_HOST : role;
    self->uplink = joins ? 0 : NO_UPLINK;
    self->farewells_left = FAREWELLS;
    for (call *unused = self->calls; unused < self->calls + MAX_CALLS; unused++) {
        unused->info.seat = -1;
    }
    core->succession->match = joins ? 0 : session_draw(core);
    core->info.takeover = !joins;
    return true;
}

void takeover_destroy(iron_session *session)
{
    succession_destroy(&session->core);
    memory_release(&session->core.options.allocator, session->takeover);
}

/* A leader appends where the election has its log ending, so the log may be neither shorter than that nor longer. */
static bool has_whole_log(const iron_session *session)
{
    const succession *kept = session->core.succession;
    if (!session->peer || !peer_is_at_log_end(session->peer)) {
        return false;
    }
    log_position end = succession_log_end(kept);
    return end.epoch == kept->election.own.held.epoch && end.offset == kept->election.own.held.offset;
}

bool takeover_may_lead(const iron_session *session)
{
    const succession *kept = session->core.succession;
    return kept->active && kept->address[0] && election_voter(&kept->election, kept->id) && has_whole_log(session);
}

static void set_role(session_core *core, iron_role role)
{
    core->options.role = core->info.role = role;
}

static void detach(iron_session *session)
{
    peer_detach(session->peer);
    session->takeover->uplink = NO_UPLINK;
}

/* ---- Notices ---- */

static void take_rumour(takeover *self, uint64_t own_id, const wire_notice *notice)
{
    const election_notice *vote = &notice->vote;
    const char *address = vote->role == ROLE_LEADING ? notice->address : notice->leader_address;
    bool names_leader = (vote->role == ROLE_LEADING || vote->role == ROLE_FOLLOWING) && vote->choice != own_id;
    if (names_leader && vote->epoch >= self->rumour.epoch && address[0]) {
        self->rumour.id = vote->choice;
        self->rumour.epoch = vote->epoch;
        memcpy(self->rumour.address, address, IRON_ADDRESS_SIZE);
    }
}

/* The peer leaves the election of its match for good, and follows the leader of the fork. */
static void accept_invitation(iron_session *session, const wire_notice *notice)
{
    succession *kept = session->core.succession;
    election *votes = &kept->election;
    takeover *self = session->takeover;
    if (self->would_fork && (votes->own.role == ROLE_SEEKING || votes->own.role == ROLE_STANDING) &&
        notice->vote.from != kept->id) {
        kept->match = notice->fork;
        election_begin(votes, kept->id, notice->vote.from, (log_position){notice->vote.epoch, 0}, votes->timeout_us,
                       session->core.now_us);
        self->rumour.epoch = 0;
        take_rumour(self, kept->id, notice);
    }
}

static bool invite_to_fork(iron_session *session, uint32_t link, const uint8_t *datagram, size_t size)
{
    wire_notice notice;
    reader in = wire_open(datagram, size, session->takeover->parent_match);
    if (session->takeover->parent_match == 0 || !session->sequencer || !wire_read_notice(&in, &notice)) {
        return false;
    }
    if (notice.asks && notice.would_fork) {
        calls_answer(session, link, ANSWER_INVITATION);
    }
    return true;
}

static void hear(iron_session *session, const wire_notice *notice)
{
    session_core *core = &session->core;
    succession *kept = core->succession;
    election *votes = &kept->election;
    takeover *self = session->takeover;
    election_notice before = votes->own;
    succession_note(core, notice);
    take_rumour(self, kept->id, notice);
    election_hear(votes, &notice->vote, core->now_us);
    if (votes->own.role == ROLE_SEEKING && votes->own.choice != 0 &&
        (votes->own.epoch != before.epoch || votes->own.choice != before.choice)) {
        campaign_note_vote(session);
    }
    bool from_sequencer = notice->vote.from == self->leader && notice->vote.epoch == self->epoch;
    if (from_sequencer && session->peer && session->peer->state == PEER_PLAYING) {
        kept->settled = larger_of(kept->settled, notice->settled);
    }
}

bool takeover_receive(iron_session *session, uint32_t link, const uint8_t *datagram, size_t size)
{
    succession *kept = session->core.succession;
    wire_notice notice;
    reader in = wire_open(datagram, size, kept->match);
    if (kept->match == 0 || !wire_read_notice(&in, &notice)) {
        return invite_to_fork(session, link, datagram, size);
    }
    if (session->sequencer && link < session->core.info.link_count) {
        tenure_take_notice(session->sequencer, &session->sequencer->members[link], &notice);
    }
    if (!kept->active) {
        return true;
    }
    if (notice.fork != 0) {
        accept_invitation(session, &notice);
    } else {
        hear(session, &notice);
    }
    if (notice.asks) {
        calls_answer(session, link, ANSWER_NOTICE);
    }
    return true;
}

/* ---- Changing roles ---- */

static void inherit_options(session_core *core, const wire_welcome *welcome)
{
    iron_session_options *options = &core->options;
    const roster *list = &core->succession->roster;
    options->seed = welcome->seed;
    options->players = welcome->players;
    options->seats = welcome->seats;
    options->ticks = welcome->ticks;
    options->history_ticks = welcome->history_ticks;
    options->timeout_ms = list->timeout_ms;
    options->deadline_ms = list->deadline_ms;
    options->spectators = list->spectators;
    options->detect_desyncs = list->detect_desyncs;
    options->manual_start = list->manual_start;
    options->remedy = list->remedy;
}

static void drop_sequencer(iron_session *session)
{
    sequencer_destroy(session->sequencer);
    session->sequencer = NULL;
    set_role(&session->core, session->core.hello.spectator ? IRON_ROLE_SPECTATOR : IRON_ROLE_PLAYER);
}

static bool create_sequencer(iron_session *session)
{
    session_core *core = &session->core;
    peer *own_peer = session->peer;
    iron_error error;
    inherit_options(core, &own_peer->welcome);
    set_role(core, session->takeover->leading_role);
    iron_result result = sequencer_create(core, &session->sequencer, &error);
    result = result == IRON_OK ? session_make_room_for_snapshot(session, &error) : result;
    if (result == IRON_OK && sequencer_link_count(session->sequencer) != core->info.link_count) {
        result = error_set(&error, IRON_ERROR_DAMAGED, "the sequencer broke the protocol: its roster is malformed");
    }
    if (result != IRON_OK) {
        drop_sequencer(session);
        election_leave(&core->succession->election);
        peer_lose(own_peer, IRON_END_FAILED, error.message);
        return false;
    }
    int64_t confirmed = own_peer->predictor.confirmed + 1;
    int64_t oldest = larger_of(own_peer->predictor.first_tick, confirmed - own_peer->welcome.history_ticks);
    int64_t agreed = smaller_of(larger_of(own_peer->status.agreed, oldest), confirmed);
    tenure_inherit(session->sequencer, &(inheritance){confirmed, agreed, own_peer->frame.inputs});
    return true;
}

static void take_office(iron_session *session)
{
    detach(session);
    if (create_sequencer(session)) {
        tenure_take_office(session->sequencer);
        peer_attach(session->peer, true);
        session_exchange(session);
        session_notify(&session->core, "this peer sequences the match from tick %" PRId64,
                       session->sequencer->confirmed);
    }
}

/* A relay has no world to go on with, so it ends. Its links fall silent, since a close would end the players too. */
static void step_down(iron_session *session)
{
    sequencer *sequencing = session->sequencer;
    session_notify(&session->core, "the others are choosing another host");
    if (session->peer) {
        detach(session);
        drop_sequencer(session);
        return;
    }
    session_note_end(&session->core, IRON_END_LOST, "the players have gone on without this relay");
    election_leave(&session->core.succession->election);
    for (member *who = sequencing->members; who < sequencing->members_end; who++) {
        who->info = (iron_link_info){.state = IRON_LINK_FREE, .seat = -1};
    }
    sequencing->done = sequencing->end_written = true;
}

/* A new match with the old one's log. Notices of the two do not pass each other's checks. */
static void fork_match(iron_session *session)
{
    session_core *core = &session->core;
    succession *kept = core->succession;
    sequencer *sequencing = session->sequencer;
    log_position at = {campaign_next_epoch(core), sequencing ? sequencing->stream.end : kept->log.end};
    iron_tick tick = sequencing ? sequencing->confirmed : session->peer->predictor.confirmed + 1;
    /* The ticks that no majority held may not be the original's either. */
    iron_tick parting = smaller_of(tick, kept->settled);
    session->takeover->parent_match = kept->match;
    session->takeover->would_fork = false;
    kept->match = session_draw(core);
    kept->roster.fork_tick = kept->roster.fork_tick < 0 ? parting : kept->roster.fork_tick;
    core->info.forked = true;
    election_begin(&kept->election, kept->id, kept->id, at, kept->election.timeout_us, core->now_us);
    election_take_roster(&kept->election, &kept->id, 1);
    session_notify(core, "going on with no majority: the match is a fork from tick %" PRId64, kept->roster.fork_tick);
    if (sequencing) {
        tenure_take_office(sequencing);
    }
}

static void follow(iron_session *session)
{
    takeover *self = session->takeover;
    const election_notice *own = &session->core.succession->election.own;
    /* A peer's first leader is the one that it joined, and a fork's first followers are those that it had. */
    bool is_connected = !session->peer->detached && (self->leader == 0 || self->leader == own->choice) &&
                        (self->leader == 0 || own->held.epoch == own->epoch || self->epoch == own->epoch);
    if (!is_connected) {
        detach(session);
        self->uplink = calls_link_to(session, own->choice);
    }
    if (!is_connected && self->uplink != NO_UPLINK) {
        peer_attach(session->peer, false);
    }
    self->leader = own->choice;
    self->epoch = own->epoch;
}

static void watch_drift(iron_session *session)
{
    session_core *core = &session->core;
    takeover *self = session->takeover;
    peer *own_peer = session->peer;
    bool adrift = !session->sequencer && own_peer->state == PEER_GREETING;
    if (adrift != self->adrift) {
        self->adrift = adrift;
        self->adrift_us = core->now_us;
        self->quorum_us = 0;
    }
    if (adrift && core->now_us - self->adrift_us >= core->succession->election.timeout_us + ELECTION_PATIENCE_US) {
        election_leave(&core->succession->election);
        peer_lose(own_peer, IRON_END_LOST, "the host is gone, and " NO_MAJORITY_TEXT);
    }
}

void takeover_begin_update(iron_session *session)
{
    session_core *core = &session->core;
    election *votes = &core->succession->election;
    const sequencer *sequencing = session->sequencer;
    if (!core->succession->active || votes->own.role == ROLE_GONE || (sequencing && sequencing->end_written)) {
        return;
    }
    election_advance(votes, core->now_us);
    if (sequencing &&
        (votes->own.role != ROLE_LEADING || votes->own.epoch != roster_epoch(&core->succession->roster))) {
        step_down(session);
    }
    if (votes->own.role == ROLE_SEEKING || votes->own.role == ROLE_STANDING) {
        if (!session->peer->detached && !session->takeover->adrift) {
            session_notify(core, "the host is gone, and the players are choosing another");
        }
        detach(session);
        campaign_update(session);
    }
    bool can_fork = session->sequencer ? session->sequencer->phase == MATCH_ELECTING && !session->sequencer->hurried
                                       : has_whole_log(session);
    if (core->info.state != IRON_SESSION_ELECTING) {
        session->takeover->would_fork = false;
        session->takeover->alone_us = 0;
    } else if (votes->own.role != ROLE_GONE && campaign_should_fork(session) && can_fork) {
        fork_match(session);
    }
    if (votes->own.role == ROLE_LEADING && !session->sequencer) {
        take_office(session);
    } else if (votes->own.role == ROLE_FOLLOWING) {
        follow(session);
    }
    if (session->peer) {
        watch_drift(session);
    }
}

void takeover_end_update(iron_session *session)
{
    session_core *core = &session->core;
    succession *kept = core->succession;
    election *votes = &kept->election;
    peer *own_peer = session->peer;
    if (!kept->active) {
        return;
    }
    /* The next notice may ask for its vote, which must weigh all that this update has confirmed. */
    if (session->sequencer && votes->own.role == ROLE_LEADING) {
        election_hold(votes, (log_position){votes->own.epoch, session->sequencer->stream.end});
    } else if (!session->sequencer && kept->log_has_roster && votes->own.role != ROLE_GONE) {
        election_hold(votes, succession_log_end(kept));
    }
    if (own_peer && session->sequencer && session->sequencer->done && own_peer->state != PEER_DONE) {
        peer_finish(own_peer, IRON_END_LEFT, "left the match");
    }
    if (own_peer && !session->sequencer && own_peer->state >= PEER_LEAVING && votes->own.role != ROLE_GONE) {
        election_leave(votes);
    }
    call *uplink = calls_find(session, (uint32_t)session->takeover->uplink);
    if (own_peer && uplink) {
        uplink->info = own_peer->link_info;
        uplink->info.state = IRON_LINK_OPEN;
        uplink->info.address = uplink->address;
    }
    core->info.epoch = roster_epoch(&kept->roster);
    calls_update(session);
}

/* ---- The public calls ---- */

iron_result iron_session_set_address(iron_session *session, const char *address, iron_error *error)
{
    succession *kept = session->core.succession;
    char text[IRON_ADDRESS_SIZE];
    if (!kept) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only a session with the option takeover has an address");
    }
    address = address ? address : "";
    wire_copy_text(text, sizeof text, address, strlen(address));
    if (!text[0] || strcmp(text, address) != 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "an address is 1 to %d bytes of UTF-8, with no control character",
                         IRON_ADDRESS_SIZE - 1);
    }
    if (strcmp(kept->address, text) == 0) {
        return IRON_OK;
    }
    if (session->sequencer) {
        session->sequencer->tenure.has_news = true;
    }
    session->takeover->ask_us = 0;
    memcpy(kept->address, text, strlen(text) + 1);
    return IRON_OK;
}

iron_result iron_session_fork(iron_session *session, iron_error *error)
{
    if (session->core.info.state != IRON_SESSION_ELECTING || !succession_is_active(&session->core)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only a session that is electing can go on as a fork");
    }
    session->takeover->would_fork = true;
    return IRON_OK;
}
