#include "net/sequencer/tenure.h"

#include "base/invariant.h"
#include "net/sequencer/handover.h"
#include "net/sequencer/sequencer.h"

enum {
    GATHERING_US = 5000000, /* the most, for voters that are heard and yet do not connect */
    RESIGNING_US = 1500000, /* the most for each of its two steps */
    ADDRESS_US = 1000000    /* the most, besides a round trip, for a first player that has given no address */
};

member *tenure_member(const sequencer *self, uint64_t id)
{
    for (member *who = self->members; who < self->members_end; who++) {
        if (member_is_open(who) && who->voter == id) {
            return who;
        }
    }
    return NULL;
}

/* ---- The roster ---- */

static bool update_seats(const sequencer *self, roster *list)
{
    bool changed = false;
    list->seat_count = self->seat_count;
    for (uint32_t i = 0; i < self->seat_count; i++) {
        const seat_claim *place = &self->seats[i];
        roster_seat seat = {place->claimed, place->vacated, place->barred, {0}};
        memcpy(seat.digest, place->token, sizeof seat.digest);
        changed = changed || memcmp(&seat, &list->seats[i], sizeof seat) != 0;
        list->seats[i] = seat;
    }
    return changed;
}

/* The election has the ids. What is not known afresh of a voter stays as the roster had it. */
static void update_voters(const sequencer *self, succession *kept)
{
    roster_voter voters[MAX_VOTERS];
    for (uint32_t i = 0; i < kept->election.voter_count; i++) {
        uint64_t id = kept->election.voters[i].id;
        const roster_voter *before = roster_find(&kept->roster, id);
        const member *who = tenure_member(self, id);
        const char *address = id == kept->id ? kept->address : who ? who->address : "";
        voters[i] = before ? *before : (roster_voter){.id = id};
        voters[i].seats = who ? who->info.seats : voters[i].seats;
        if (address[0]) {
            memcpy(voters[i].address, address, IRON_ADDRESS_SIZE);
        }
    }
    kept->roster.voter_count = kept->election.voter_count;
    memcpy(kept->roster.voters, voters, kept->roster.voter_count * sizeof *voters);
}

static void write_roster(sequencer *self)
{
    succession *kept = self->core->succession;
    writer body = {self->scratch, sizeof self->scratch, 0};
    (void)update_seats(self, &kept->roster);
    update_voters(self, kept);
    kept->roster.joined = self->announced;
    roster_write(&body, &kept->roster);
    INVARIANT(writer_fits(&body));
    outbox_add_record(&self->stream, true, &body);
    self->tenure.has_news = false;
}

void tenure_repeat_roster(sequencer *self)
{
    if (self->tenure.state != TENURE_NONE) {
        write_roster(self);
    }
}

static bool could_vote(const member *who)
{
    return member_counts(who) && !who->channel.direct && who->voter != 0 && who->address[0];
}

/* Whether the voter's seats have been given up, or taken again by its token. */
static bool is_superseded(const sequencer *self, const roster_voter *entry)
{
    int32_t seat = seats_lowest(entry->seats & seats_below(self->seat_count));
    return seat >= 0 && (self->seats[seat].occupant || self->seats[seat].vacated);
}

/* At most one change, since the next must wait for a majority to hold this one. */
static bool change_voters(sequencer *self)
{
    succession *kept = self->core->succession;
    election *votes = &kept->election;
    uint64_t now_us = self->core->now_us;
    for (const roster_voter *entry = kept->roster.voters; entry < kept->roster.voters + votes->voter_count; entry++) {
        if (entry->id != kept->id && !tenure_member(self, entry->id) &&
            (election_dismiss(votes, entry->id, self->stream.end, now_us) ||
             (is_superseded(self, entry) && election_dismiss_other(votes, self->stream.end)))) {
            return true;
        }
    }
    for (const member *who = self->members; who < self->members_end; who++) {
        bool backs = who->vote.role == ROLE_FOLLOWING && who->vote.stamp_us > now_us;
        if (backs && could_vote(who) && election_enrol(votes, who->voter, self->stream.end, now_us)) {
            /* Its backing is needed from now on, and its next notice is some way off. */
            election_hear(votes, &who->vote, now_us);
            return true;
        }
    }
    return false;
}

void tenure_take_notice(sequencer *self, member *who, const wire_notice *notice)
{
    const succession *kept = self->core->succession;
    if (!member_is_open(who) || who->voter != notice->vote.from) {
        return;
    }
    who->vote = notice->vote.epoch == kept->election.own.epoch ? notice->vote : who->vote;
    if (notice->address[0] && strcmp(who->address, notice->address) != 0) {
        const roster_voter *entry = roster_find(&kept->roster, who->voter);
        memcpy(who->address, notice->address, sizeof who->address);
        self->tenure.has_news = self->tenure.has_news || (entry && strcmp(entry->address, who->address) != 0);
    }
}

/* ---- Taking office ---- */

void tenure_take_office(sequencer *self)
{
    succession *kept = self->core->succession;
    uint64_t epoch = kept->election.own.epoch;
    INVARIANT(kept->election.own.role == ROLE_LEADING && kept->election.changed == self->stream.end);
    self->tenure = (tenure){
        .state = epoch == 0 ? TENURE_SERVING : TENURE_GATHERING,
        .since_us = self->core->now_us,
        .backed_us = self->core->now_us,
        .stream_start = self->tenure.stream_start,
        .awaited_offset = self->stream.end + 1,
        .awaited_ticks = self->confirmed,
    };
    /* The orders of earlier epochs that name a connection must not be taken for one of this. */
    self->last_id = epoch > 0 ? epoch << 32 : self->last_id;
    kept->active = true;
    kept->roster.match = kept->match;
    kept->roster.leader = kept->id;
    kept->roster.heir = 0;
    lineage_extend(&kept->roster.lineage, (wire_era){epoch, self->stream.end, self->confirmed});
    write_roster(self);
}

bool tenure_awaits_address(const sequencer *self)
{
    for (const member *who = self->members; self->core->succession && who < self->members_end; who++) {
        if (member_counts(who) && !who->channel.direct && who->voter != 0 && !who->address[0] &&
            self->core->now_us - who->admitted_us < ADDRESS_US + (uint64_t)who->info.rtt_us) {
            return true;
        }
    }
    return false;
}

void tenure_found(sequencer *self)
{
    const session_core *core = self->core;
    const iron_session_options *options = &core->options;
    succession *kept = core->succession;
    if (!kept) {
        return;
    }
    uint64_t ids[MAX_VOTERS] = {kept->id};
    uint32_t count = 1;
    for (const member *who = self->members; who < self->members_end && count < MAX_VOTERS; who++) {
        if (could_vote(who) && who->voter != kept->id && tenure_member(self, who->voter) == who) {
            ids[count++] = who->voter;
        }
    }
    kept->roster.fork_tick = -1;
    kept->roster.timeout_ms = options->timeout_ms;
    kept->roster.deadline_ms = options->deadline_ms;
    kept->roster.spectators = options->spectators;
    kept->roster.detect_desyncs = options->detect_desyncs;
    kept->roster.manual_start = options->manual_start;
    kept->roster.remedy = options->remedy;
    kept->settled = self->confirmed;
    election_begin(&kept->election, kept->id, kept->id, (log_position){0, self->stream.end},
                   options->timeout_ms * UINT64_C(1000), core->now_us);
    election_take_roster(&kept->election, ids, count);
    tenure_take_office(self);
}

void tenure_inherit(sequencer *self, const inheritance *from)
{
    const succession *kept = self->core->succession;
    memcpy(self->stream.data, kept->log.data, STREAM_LOG_SIZE);
    self->stream.end = kept->log.end;
    self->tenure.stream_start = kept->log_start;
    self->started = true;
    self->confirmed = from->confirmed;
    self->clock = IRON_FIX(from->confirmed);
    self->agreed = self->agreed_from = from->agreed;
    self->present = self->announced = kept->joined;
    memcpy(self->inputs_sent, from->inputs, sizeof self->inputs_sent);
    for (uint32_t i = 0; i < self->seat_count; i++) {
        const roster_seat *seat = &kept->roster.seats[i];
        seat_claim *place = &self->seats[i];
        place->claimed = seat->claimed;
        place->vacated = seat->vacated;
        place->barred = seat->barred;
        memcpy(place->token, seat->digest, sizeof place->token);
    }
}

static bool has_records_from(const sequencer *self, log_position held)
{
    return lineage_holds(&self->core->succession->roster.lineage, held, self->stream.end) &&
           held.offset >= self->tenure.stream_start && self->stream.end - held.offset <= STREAM_LOG_SIZE / 2;
}

void tenure_welcome(const sequencer *self, wire_welcome *welcome)
{
    const succession *kept = self->core->succession;
    if (kept) {
        welcome->match = kept->match;
        welcome->links = sequencer_link_count(self);
        welcome->lineage = kept->roster.lineage;
    }
}

void tenure_admit(sequencer *self, member *who, const wire_hello *hello)
{
    who->voter = hello->voter;
    who->vote = (election_notice){0};
    who->address[0] = '\0';
    /* One that began with a snapshot has no hashes before it, and those ticks were agreed in order to give it that. */
    bool has_hashes = hello->first_tick <= self->agreed || self->tenure.state == TENURE_GATHERING;
    if (self->tenure.state == TENURE_NONE || !hello->returns) {
        return;
    }
    if (!has_records_from(self, hello->held) || hello->ticks > self->confirmed || !has_hashes) {
        who->progress.state = hello->ticks > 0 ? MEMBER_UNPLACED : who->progress.state;
        return;
    }
    if (hello->first_tick > self->agreed) {
        self->agreed = self->agreed_from = hello->first_tick;
    }
    handover_place(self, who, smaller_of(self->agreed, hello->ticks), hello->held.offset);
    who->progress.state = MEMBER_SYNCED;
    who->progress.welcome.carries_on = true;
    who->progress.welcome.next_tick = self->confirmed;
}

static bool is_on_its_way(const sequencer *self, uint64_t id)
{
    const heard_notice *heard = succession_heard(self->core, id);
    const member *who = tenure_member(self, id);
    if (who) {
        return member_is_synced(who) && !who->progress.measured && !member_is_silent(self, who);
    }
    return heard && (heard->would_fork || roster_find(&self->core->succession->roster, id));
}

/* The seats of those who have not come leave the match, and are kept for their tokens. */
static void gather(sequencer *self)
{
    const succession *kept = self->core->succession;
    bool waits = false;
    for (const heard_notice *heard = kept->heard; heard < kept->heard + MAX_VOTERS; heard++) {
        waits = waits || (heard->vote.from != 0 && is_on_its_way(self, heard->vote.from));
    }
    if (!self->tenure.has_lease || (waits && self->core->now_us - self->tenure.since_us < GATHERING_US)) {
        return;
    }
    uint64_t occupied = 0;
    uint32_t slowest_us = 0;
    for (const member *who = self->members; who < self->members_end; who++) {
        occupied |= member_is_open(who) ? who->info.seats : 0;
        if (member_counts(who) && (who->info.seats & self->present) != 0 && who->progress.measured) {
            member_set_waited(self, who, true);
            slowest_us = (uint32_t)larger_of(slowest_us, who->info.rtt_us);
        }
    }
    self->present &= occupied;
    self->tenure.state = TENURE_SERVING;
    sequencer_count_down(self, slowest_us);
}

/* ---- Leaving it ---- */

/* The voter that has been in the roster for longest, of those that keep up. */
static uint64_t choose_heir(const sequencer *self)
{
    const roster *list = &self->core->succession->roster;
    for (const roster_voter *entry = list->voters; entry < list->voters + list->voter_count; entry++) {
        const member *who = tenure_member(self, entry->id);
        if (who && member_counts(who) && !who->channel.direct && who->progress.voting && !who->progress.suspect &&
            !member_is_silent(self, who)) {
            return entry->id;
        }
    }
    return 0;
}

bool tenure_resign(sequencer *self)
{
    tenure *office = &self->tenure;
    if (office->state == TENURE_SERVING && self->end_reason == IRON_END_NONE && choose_heir(self) != 0) {
        office->state = TENURE_RESIGNING;
        office->since_us = self->core->now_us;
    }
    return office->state >= TENURE_RESIGNING;
}

/* From here on the session must stay silent in the election, since its vote belongs to the heir. */
static void bless(sequencer *self)
{
    succession *kept = self->core->succession;
    kept->roster.heir = choose_heir(self);
    if (kept->roster.heir == 0 || self->end_reason != IRON_END_NONE) {
        kept->roster.heir = 0;
        self->tenure.state = TENURE_SERVING;
        sequencer_end(self, IRON_END_HOST_LEFT);
        return;
    }
    write_roster(self);
    election_leave(&kept->election);
    self->tenure.state = TENURE_RESIGNED;
    self->tenure.since_us = self->core->now_us;
    session_note_end(self->core, IRON_END_LEFT, "left the match to the others");
}

static bool is_blessing_known(const sequencer *self)
{
    const succession *kept = self->core->succession;
    for (const member *who = self->members; who < self->members_end; who++) {
        const heard_notice *heard = who->voter != 0 ? succession_heard(self->core, who->voter) : NULL;
        if (member_is_synced(who) && !who->channel.direct && who->channel.acked < self->stream.end &&
            !(heard && heard->vote.epoch > kept->election.own.epoch)) {
            return false;
        }
    }
    return true;
}

/* ---- Each turn ---- */

/* The election knows offsets and not ticks, so one pair of them at a time waits for a majority. */
static void settle_ticks(sequencer *self)
{
    succession *kept = self->core->succession;
    tenure *office = &self->tenure;
    election_hold(&kept->election, (log_position){kept->election.own.epoch, self->stream.end});
    if (kept->election.settled >= office->awaited_offset) {
        kept->settled = office->awaited_ticks;
        office->awaited_offset = self->stream.end;
        office->awaited_ticks = self->confirmed;
    }
}

static void watch_lease(sequencer *self)
{
    const session_core *core = self->core;
    const election *votes = &core->succession->election;
    tenure *office = &self->tenure;
    bool was_in_doubt = tenure_is_in_doubt(self);
    office->has_lease = election_has_lease(votes, core->now_us);
    office->had_lease = office->had_lease || office->has_lease;
    office->backed_us = office->has_lease ? core->now_us : office->backed_us;
    if (!was_in_doubt && tenure_is_in_doubt(self)) {
        session_notify(core, NO_MAJORITY_TEXT ", so the match is held");
    }
    if (core->now_us - office->backed_us >= votes->timeout_us + ELECTION_PATIENCE_US &&
        self->end_reason != IRON_END_LOST) {
        session_note_end(self->core, IRON_END_LOST, NO_MAJORITY_TEXT);
        self->end_reason = IRON_END_LOST;
        self->hurried = true;
    }
}

void tenure_update(sequencer *self)
{
    tenure *office = &self->tenure;
    bool overdue = self->core->now_us - office->since_us >= RESIGNING_US;
    if (office->state == TENURE_NONE || self->end_written) {
        return;
    }
    if (office->state == TENURE_RESIGNED) {
        self->done = overdue || is_blessing_known(self);
        return;
    }
    if (change_voters(self) || update_seats(self, &self->core->succession->roster) || office->has_news) {
        write_roster(self);
    }
    settle_ticks(self);
    watch_lease(self);
    if (office->state == TENURE_GATHERING) {
        gather(self);
    } else if (office->state == TENURE_RESIGNING && (overdue || tenure_is_settled(self))) {
        bless(self);
    }
}

bool tenure_may_confirm(const sequencer *self)
{
    return self->tenure.state == TENURE_NONE || (self->tenure.state == TENURE_SERVING && self->tenure.has_lease);
}

/* The first lease takes a round trip or two, about as long as the countdown. */
bool tenure_is_in_doubt(const sequencer *self)
{
    const tenure *office = &self->tenure;
    bool is_starting = office->state == TENURE_SERVING && !office->had_lease &&
                       self->core->now_us - office->since_us < CHANNEL_GIVE_UP_US;
    return !tenure_may_confirm(self) && !is_starting;
}

bool tenure_is_settled(const sequencer *self)
{
    return self->tenure.state == TENURE_NONE || self->core->succession->settled >= self->confirmed;
}
