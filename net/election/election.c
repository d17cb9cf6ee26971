#include "net/election/election.h"

#include "base/invariant.h"

#include <string.h>

voter *election_voter(const election *self, uint64_t id)
{
    for (uint32_t i = 0; i < self->voter_count; i++) {
        if (self->voters[i].id == id) {
            return (voter *)&self->voters[i];
        }
    }
    return NULL;
}

bool election_is_majority(const election *self, uint32_t count)
{
    return 2 * count > self->voter_count;
}

static void enter(election *self, election_role role, uint64_t epoch, uint64_t choice)
{
    INVARIANT(epoch >= self->own.epoch);
    self->own.role = role;
    self->own.epoch = epoch;
    self->own.choice = choice;
    self->own.stamp_us = self->changed = self->settled = 0;
    for (uint32_t i = 0; i < self->voter_count; i++) {
        self->voters[i] = (voter){.id = self->voters[i].id};
    }
}

/* ---- Leading ---- */

static uint64_t offset_held_by(const election *self, const voter *who)
{
    return who->gone || who->id == self->own.from ? self->own.held.offset : who->offset;
}

static void settle(election *self)
{
    for (uint32_t i = 0; i < self->voter_count; i++) {
        uint64_t offset = offset_held_by(self, &self->voters[i]);
        uint32_t holders = 0;
        for (uint32_t j = 0; offset > self->settled && j < self->voter_count; j++) {
            holders += offset_held_by(self, &self->voters[j]) >= offset;
        }
        self->settled = offset > self->settled && election_is_majority(self, holders) ? offset : self->settled;
    }
}

/* Whoever holds any of a record holds all of it, so one byte past its start stands for the roster. */
static void begin_roster(election *self, uint64_t offset)
{
    self->changed = offset;
    self->own.held = (log_position){self->own.epoch, offset + 1};
    settle(self);
}

static bool backs(const election *self, const voter *who, uint64_t now_us)
{
    return who->id == self->own.from || who->gone || now_us < who->backs_us;
}

bool election_has_lease(const election *self, uint64_t now_us)
{
    uint32_t backers = 0;
    for (uint32_t i = 0; i < self->voter_count; i++) {
        backers += backs(self, &self->voters[i], now_us);
    }
    return self->own.role == ROLE_LEADING && election_is_majority(self, backers);
}

static bool may_change(const election *self)
{
    return self->own.role == ROLE_LEADING && self->settled > self->changed;
}

bool election_enrol(election *self, uint64_t id, uint64_t offset, uint64_t now_us)
{
    if (!may_change(self) || !election_has_lease(self, now_us) || election_voter(self, id) ||
        self->voter_count == MAX_VOTERS) {
        return false;
    }
    self->voters[self->voter_count++] = (voter){.id = id};
    begin_roster(self, offset);
    return true;
}

static void remove_voter(election *self, voter *who, uint64_t offset)
{
    self->voter_count--;
    memmove(who, who + 1, (size_t)(self->voters + self->voter_count - who) * sizeof *who);
    begin_roster(self, offset);
}

bool election_dismiss(election *self, uint64_t id, uint64_t offset, uint64_t now_us)
{
    voter *who = election_voter(self, id);
    if (!may_change(self) || !election_has_lease(self, now_us) || !who || (backs(self, who, now_us) && !who->gone)) {
        return false;
    }
    remove_voter(self, who, offset);
    return true;
}

bool election_dismiss_other(election *self, uint64_t offset)
{
    if (!may_change(self) || self->voter_count != 2) {
        return false;
    }
    remove_voter(self, &self->voters[self->voters[0].id == self->own.from], offset);
    return true;
}

static void excuse(election *self, uint64_t id)
{
    voter *who = election_voter(self, id);
    if (who && self->own.role == ROLE_LEADING) {
        who->gone = true;
        settle(self);
    }
}

static void take_backing(election *self, voter *who, const election_notice *notice)
{
    who->backs_us = notice->stamp_us > who->backs_us ? notice->stamp_us : who->backs_us;
    if (notice->held.epoch == self->own.epoch && notice->held.offset > who->offset) {
        who->offset = notice->held.offset;
        settle(self);
    }
}

/* ---- Standing ---- */

static void count_votes(election *self)
{
    uint32_t votes = 0;
    for (uint32_t i = 0; i < self->voter_count; i++) {
        const voter *who = &self->voters[i];
        votes += who->voted || who->id == self->own.from || who->id == self->blesser;
    }
    if (election_is_majority(self, votes)) {
        enter(self, ROLE_LEADING, self->own.epoch, self->own.from);
        begin_roster(self, self->own.held.offset);
        excuse(self, self->blesser);
        self->blesser = 0;
    }
}

static bool is_free(const election *self)
{
    return self->own.role == ROLE_SEEKING || self->own.role == ROLE_STANDING;
}

void election_stand(election *self, uint64_t epoch)
{
    if (is_free(self) && epoch > self->own.epoch && election_voter(self, self->own.from)) {
        enter(self, ROLE_STANDING, epoch, self->own.from);
        count_votes(self);
    }
}

/* ---- Following and voting ---- */

void election_begin(election *self, uint64_t id, uint64_t leader, log_position at, uint64_t timeout_us, uint64_t now_us)
{
    self->own = (election_notice){.from = id, .held = at};
    self->timeout_us = timeout_us;
    self->bound_us = now_us + timeout_us;
    self->blesser = 0;
    self->voter_count = 0;
    enter(self, leader == id ? ROLE_LEADING : ROLE_FOLLOWING, at.epoch, leader);
    if (leader == id) {
        begin_roster(self, at.offset);
    }
}

void election_hold(election *self, log_position held)
{
    if (position_is_before(self->own.held, held)) {
        self->own.held = held;
    }
    if (self->own.role == ROLE_LEADING) {
        settle(self);
    }
}

void election_take_roster(election *self, const uint64_t *ids, uint32_t count)
{
    INVARIANT(count <= MAX_VOTERS);
    self->blesser = 0;
    self->voter_count = count;
    for (uint32_t i = 0; i < count; i++) {
        self->voters[i] = (voter){.id = ids[i]};
    }
}

void election_take_blessing(election *self, uint64_t leader, uint64_t heir)
{
    self->blesser = heir == self->own.from ? leader : 0;
    if (self->own.role == ROLE_FOLLOWING && self->own.choice == leader) {
        enter(self, ROLE_SEEKING, self->own.epoch + 1, 0);
    }
}

void election_advance(election *self, uint64_t now_us)
{
    if (self->own.role == ROLE_FOLLOWING && now_us >= self->bound_us) {
        self->own.role = ROLE_SEEKING;
    }
}

void election_leave(election *self)
{
    enter(self, ROLE_GONE, self->own.epoch, 0);
}

election_notice election_tell(const election *self, uint64_t now_us)
{
    election_notice notice = self->own;
    if (notice.role == ROLE_LEADING) {
        notice.stamp_us = now_us + self->timeout_us * 3 / 4;
    }
    return notice;
}

static void follow(election *self, const election_notice *notice, uint64_t now_us)
{
    bool is_new = notice->epoch > self->own.epoch || notice->from != self->own.choice;
    if (notice->stamp_us > (is_new ? 0 : self->own.stamp_us)) {
        enter(self, ROLE_FOLLOWING, notice->epoch, notice->from);
        self->own.stamp_us = notice->stamp_us;
        self->bound_us = now_us + self->timeout_us;
    }
}

static void consider_vote(election *self, const election_notice *candidate)
{
    bool has_vote = candidate->epoch > self->own.epoch || self->own.choice == 0;
    if (is_free(self) && has_vote && !position_is_before(candidate->held, self->own.held)) {
        enter(self, ROLE_SEEKING, candidate->epoch, candidate->from);
    }
}

void election_hear(election *self, const election_notice *notice, uint64_t now_us)
{
    if (notice->role == ROLE_GONE && notice->epoch <= self->own.epoch) {
        excuse(self, notice->from);
    }
    if (notice->epoch < self->own.epoch || notice->from == self->own.from || self->own.role == ROLE_GONE) {
        return;
    }
    /* A leader gives way to any later epoch, since whoever has entered one can never follow it again. */
    bool from_own_leader = self->own.role == ROLE_FOLLOWING && notice->from == self->own.choice;
    if (notice->epoch > self->own.epoch && (self->own.role == ROLE_LEADING || from_own_leader)) {
        enter(self, ROLE_SEEKING, notice->epoch, 0);
    }
    voter *supporter = notice->epoch == self->own.epoch && notice->choice == self->own.from
                           ? election_voter(self, notice->from)
                           : NULL;
    if (notice->role == ROLE_LEADING) {
        follow(self, notice, now_us);
    } else if (notice->role == ROLE_STANDING) {
        consider_vote(self, notice);
    } else if (supporter && self->own.role == ROLE_STANDING) {
        supporter->voted = true;
        count_votes(self);
    } else if (supporter && self->own.role == ROLE_LEADING) {
        take_backing(self, supporter, notice);
    }
}
