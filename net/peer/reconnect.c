#include "net/peer/reconnect.h"

#include "net/common/succession.h"
#include "net/peer/play.h"
#include "replay/fork.h"

#include <inttypes.h>

bool peer_is_at_log_end(const peer *self)
{
    bool has_state = self->state == PEER_PLAYING || (self->state == PEER_GREETING && self->was_playing);
    return has_state && self->core->succession->log_has_roster;
}

bool peer_outlives_link(const peer *self)
{
    return self->state < PEER_LEAVING && succession_is_active(self->core) && !self->channel.direct &&
           self->core->succession->election.own.role != ROLE_GONE;
}

void peer_detach(peer *self)
{
    self->ending.reason = self->ending.reason == IRON_END_LOST ? IRON_END_NONE : self->ending.reason;
    if (self->state >= PEER_LEAVING || self->detached) {
        return;
    }
    self->was_playing = peer_is_at_log_end(self);
    self->state = PEER_GREETING;
    self->detached = true;
    self->has_new_welcome = self->has_snapshot = false;
    self->channel.direct = false;
    self->status.phase = MATCH_ELECTING;
    self->link_info.state = IRON_LINK_FREE;
}

void peer_attach(peer *self, bool direct)
{
    session_core *core = self->core;
    wire_hello *hello = &core->hello;
    uint64_t seats = self->welcome.local_seats;
    bool in_a_row = seats != 0 && seats >> seats_lowest(seats) == seats_below(hello->local_players);
    hello->nonce = session_draw(core);
    hello->seat = in_a_row ? seats_lowest(seats) : IRON_ANY_SEAT;
    hello->returns = true;
    memset(hello->token, 0, sizeof hello->token);
    hello->held = self->was_playing ? succession_log_end(core->succession) : (log_position){0};
    hello->ticks = self->predictor.confirmed + 1;
    hello->first_tick = self->predictor.first_tick;
    self->detached = false;
    self->cookie = self->greet_us = 0;
    self->channel.direct = direct;
    self->channel.heard_us = core->now_us;
    self->link_info.state = IRON_LINK_OPEN;
    self->pacing = (pace){.wanted_delay = self->pacing.wanted_delay, .delay = self->pacing.delay};
}

static void mark_from(peer *self, iron_fork kind, iron_tick tick)
{
    if (self->predictor.recorder && tick <= self->predictor.confirmed) {
        recorder_mark_fork(self->predictor.recorder, kind, tick);
    }
}

bool peer_can_follow(const peer *self, const wire_welcome *welcome)
{
    int64_t ticks = self->predictor.confirmed + 1;
    if (!welcome->carries_on || (self->state != PEER_GREETING && welcome->id <= self->welcome.id)) {
        return true;
    }
    return self->was_playing && welcome->offset == self->core->succession->log.end && welcome->next_tick >= ticks &&
           welcome->first_tick <= ticks && welcome->first_tick >= self->predictor.first_tick &&
           ticks - welcome->first_tick < PEER_HASHES;
}

bool peer_carry_on(peer *self)
{
    succession *kept = self->core->succession;
    if (kept && !kept->active && self->welcome.match != 0) {
        kept->match = self->welcome.match;
        self->core->info.takeover = true;
        self->core->info.link_count = self->welcome.links;
    }
    bool was_playing = self->was_playing;
    self->was_playing = false;
    if (self->welcome.carries_on) {
        self->state = PEER_PLAYING;
        play_repeat_turns(self, self->welcome.next_tick);
        return true;
    }
    if (kept && was_playing) {
        iron_tick parting = larger_of(lineage_parting(&kept->lineage, &self->welcome.lineage), kept->settled);
        if (parting <= self->predictor.confirmed) {
            session_notify(self->core, "the majority has played on differently from tick %" PRId64, parting);
        }
        mark_from(self, IRON_FORK_OVERRULED, parting);
    }
    succession_restart_log(self->core, self->welcome.offset);
    return false;
}

void peer_note_fork(peer *self, iron_tick tick)
{
    self->core->info.forked = self->core->info.forked || tick >= 0;
    if (tick >= 0 && self->predictor.recorder) {
        recorder_mark_fork(self->predictor.recorder, IRON_FORK_CHOSEN, tick);
    }
}

void peer_mark_cut_off(peer *self)
{
    if (succession_is_active(self->core)) {
        mark_from(self, IRON_FORK_CUT_OFF, self->core->succession->settled);
    }
}
