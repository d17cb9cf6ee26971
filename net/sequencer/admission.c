#include "net/sequencer/admission.h"

#include "base/error.h"
#include "base/hash.h"
#include "net/common/compatibility.h"
#include "net/election/digest.h"
#include "net/sequencer/frames.h"
#include "net/sequencer/handover.h"
#include "net/sequencer/switchboard.h"
#include "net/sequencer/tenure.h"

#include <inttypes.h>

const char *member_name(const member *who, char name[MEMBER_NAME_SIZE])
{
    if (who->referee || who->info.seats == 0) {
        return who->referee ? "the referee" : "a spectator";
    }
    text_append_seats(&(writer){(uint8_t *)name, MEMBER_NAME_SIZE, 0}, who->info.seats);
    return name;
}

static const uint8_t no_token[IRON_TOKEN_SIZE];

/* Takes the same time wherever the tokens differ. */
static bool same_token(const uint8_t *first, const uint8_t *second)
{
    unsigned difference = 0;
    for (size_t i = 0; i < IRON_TOKEN_SIZE; i++) {
        difference |= (unsigned)(first[i] ^ second[i]);
    }
    return difference == 0;
}

static uint64_t seats_of_token(const sequencer *self, const uint8_t *token)
{
    uint64_t seats = 0;
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        const seat_claim *place = &self->seats[number];
        seats |= place->claimed && same_token(place->token, token) ? seat_bit(number) : 0;
    }
    return seats;
}

/* ---- Going ---- */

static void vacate(sequencer *self, uint64_t seats)
{
    for (; seats != 0; seats &= seats - 1) {
        self->seats[seats_lowest(seats)].vacated = true;
    }
}

static void unseat(sequencer *self, member *who)
{
    frames_forget_input(self, who);
    for (uint64_t rest = who->info.seats; rest != 0; rest &= rest - 1) {
        self->seats[seats_lowest(rest)].occupant = NULL;
        self->last_left_freely = false;
    }
    vacate(self, self->started ? 0 : who->info.seats);
    self->present &= ~who->info.seats;
}

static void depart(sequencer *self, member *who, const char *how)
{
    char name[MEMBER_NAME_SIZE];
    if (member_is_open(who) && !self->end_written) {
        unseat(self, who);
        session_notify(self->core, "%s %s", member_name(who, name), how);
    }
}

void admission_lose(sequencer *self, member *who, const char *how)
{
    depart(self, who, how);
    who->info = (iron_link_info){.state = IRON_LINK_FREE, .seat = -1};
}

void admission_expel(sequencer *self, member *who, iron_end_reason reason, const char *why)
{
    char name[MEMBER_NAME_SIZE];
    writer text = {(uint8_t *)who->close.text, sizeof who->close.text, 0};
    depart(self, who, why);
    if (!self->end_written) {
        text_append(&text, "%s ", member_name(who, name));
    }
    text_append(&text, "%s", why);
    who->close.reason = reason;
    who->info.state = IRON_LINK_CLOSING;
    who->closed_us = self->core->now_us;
    who->close_sent_us = 0;
}

iron_result admission_kick(sequencer *self, uint32_t number, iron_error *error)
{
    if (number >= self->seat_count || !self->seats[number].claimed) {
        return error_set(error, IRON_ERROR_ARGUMENT, "nobody has seat %" PRIu32, number);
    }
    seat_claim *place = &self->seats[number];
    if (place->occupant && place->occupant->channel.direct) {
        return error_set(error, IRON_ERROR_ARGUMENT, "seat %" PRIu32 " is the host's own", number);
    }
    if (place->occupant && !self->end_written) {
        admission_expel(self, place->occupant, IRON_END_KICKED, "was kicked");
    }
    for (uint64_t rest = seats_of_token(self, place->token); rest != 0; rest &= rest - 1) {
        place = &self->seats[seats_lowest(rest)];
        place->vacated = place->barred = true;
    }
    return IRON_OK;
}

static void reply_close(member *who, uint64_t nonce, const wire_close *close)
{
    writer out = wire_begin(who->reply, WIRE_CLOSE);
    wire_write_close(&out, close);
    who->reply_size = wire_seal(&out, nonce);
}

bool admission_take_bye(sequencer *self, member *who, const uint8_t *datagram, size_t size)
{
    reader in = wire_open(datagram, size, who->nonce);
    bool has_lost_link = wire_read_up_to(&in, 1) != 0;
    if (who->nonce == 0 || !reader_done(&in)) {
        return false;
    }
    /* It has stopped hearing the sequencer. That is a timeout, so its seats are kept for its token. */
    if (has_lost_link) {
        admission_lose(self, who, "timed out");
        return true;
    }
    uint64_t seats = member_is_open(who) ? who->info.seats : 0;
    admission_lose(self, who, "left");
    vacate(self, seats);
    self->last_left_freely = self->last_left_freely || seats != 0;
    reply_close(who, who->nonce, &(wire_close){IRON_END_LEFT, "left the match"});
    return true;
}

/* ---- Coming ---- */

/* Returns no seats. */
static uint64_t refuse(wire_close *refusal, iron_end_reason reason, const char *text)
{
    refusal->reason = reason;
    wire_copy_text(refusal->text, sizeof refusal->text, text, strlen(text));
    return 0;
}

/* Adds the lowest of `more` to `seats`, until there are `count`. */
static uint64_t top_up(uint64_t seats, uint64_t more, uint32_t count)
{
    for (; more != 0 && seats_count(seats) < count; more &= more - 1) {
        seats |= seat_bit(seats_lowest(more));
    }
    return seats;
}

/* The seats that a newcomer may have, and those of them that nobody has had. */
static uint64_t open_seats(const sequencer *self, uint64_t *unused)
{
    uint64_t open = 0;
    *unused = 0;
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        const seat_claim *place = &self->seats[number];
        *unused |= place->claimed ? 0 : seat_bit(number);
        open |= !place->claimed || place->vacated ? seat_bit(number) : 0;
    }
    return open;
}

/* A token's own seats come first. Before the start the lowest free seats matter, or those that are resumed. After it,
 * one that a player might come back to is the last to go. */
static uint64_t choose_any_seats(const sequencer *self, uint64_t held, uint32_t count, wire_close *refusal)
{
    uint64_t unused = 0;
    uint64_t open = open_seats(self, &unused);
    uint64_t seats = top_up(held & ~open, held, count);
    seats = top_up(seats, self->started ? unused : open & self->resumed, count);
    seats = top_up(seats, open, count);
    if (seats_count(seats) == count) {
        return seats;
    }
    if (seats == 0) {
        return refuse(refusal, IRON_END_REFUSED, "every seat is taken");
    }
    refusal->reason = IRON_END_REFUSED;
    text_append(&(writer){(uint8_t *)refusal->text, sizeof refusal->text, 0},
                "the peer has %" PRIu32 " players, and the match has room for %" PRIu32, count, seats_count(seats));
    return 0;
}

static uint64_t choose_named_seats(const sequencer *self, uint64_t held, const wire_hello *hello, wire_close *refusal)
{
    uint64_t unused = 0;
    uint64_t open = open_seats(self, &unused);
    uint64_t wanted = seats_below(hello->local_players) << hello->seat;
    if ((held != 0 && (held & wanted) == 0) || (held & ~open & ~wanted) != 0) {
        return refuse(refusal, IRON_END_REFUSED, "this token belongs to another seat");
    }
    if ((uint32_t)hello->seat + hello->local_players > self->seat_count) {
        return refuse(refusal, IRON_END_REFUSED, "the match has no such seat");
    }
    return (wanted & ~held & ~open) == 0 ? wanted
                                         : refuse(refusal, IRON_END_REFUSED, "that seat belongs to another token");
}

static uint64_t choose_seats(const sequencer *self, const member *who, const wire_hello *hello, wire_close *refusal)
{
    if (!who->channel.direct && same_token(hello->token, no_token)) {
        return refuse(refusal, IRON_END_REFUSED, "a player needs a token");
    }
    uint64_t unused = 0;
    uint64_t held = seats_of_token(self, hello->token);
    uint32_t kept = seats_count(held & ~open_seats(self, &unused));
    if (held != 0 && self->seats[seats_lowest(held)].barred) {
        return refuse(refusal, IRON_END_KICKED, "this token's player was kicked");
    }
    if (kept > hello->local_players) {
        refusal->reason = IRON_END_REFUSED;
        text_append(&(writer){(uint8_t *)refusal->text, sizeof refusal->text, 0},
                    "this token has %" PRIu32 " seats, and the peer asks for only %" PRIu32, kept,
                    hello->local_players);
        return 0;
    }
    return hello->seat == IRON_ANY_SEAT ? choose_any_seats(self, held, hello->local_players, refusal)
                                        : choose_named_seats(self, held, hello, refusal);
}

static bool has_room_to_watch(const sequencer *self, const member *newcomer)
{
    uint32_t watching = 0;
    for (member *who = self->members; who < self->members_end; who++) {
        watching += who != newcomer && member_is_open(who) && who->info.seat < 0 && !who->referee;
    }
    return newcomer->channel.direct || watching < self->core->options.spectators;
}

/* Returns the seats, of which a spectator has none. It is a refusal if that has been given a reason. */
static uint64_t judge(const sequencer *self, const member *who, const wire_hello *hello, wire_close *refusal)
{
    if (!compatibility_check(&self->core->hello, hello, refusal->text)) {
        refusal->reason = IRON_END_INCOMPATIBLE;
        return 0;
    }
    /* The end may be waiting for one that returns to make up the majority. */
    if (hello->returns ? self->end_written : self->end_reason != IRON_END_NONE) {
        return refuse(refusal, IRON_END_REFUSED, "the match is over");
    }
    if (hello->spectator) {
        return has_room_to_watch(self, who) ? 0 : refuse(refusal, IRON_END_REFUSED, "there is no room to watch");
    }
    return choose_seats(self, who, hello, refusal);
}

/* A player who is back before the old link has timed out never leaves the match. */
static void take_seats(sequencer *self, member *who, uint64_t seats, const wire_hello *hello, uint64_t present)
{
    for (uint64_t rest = seats; rest != 0; rest &= rest - 1) {
        seat_claim *place = &self->seats[seats_lowest(rest)];
        if (place->occupant) {
            admission_expel(self, place->occupant, IRON_END_REPLACED, "has connected again");
        }
        *place = (seat_claim){.claimed = true, .occupant = who};
        memcpy(place->token, hello->token, sizeof place->token);
    }
    self->present |= present & seats;
}

static void admit(sequencer *self, member *who, uint64_t seats, const wire_hello *hello)
{
    char name[MEMBER_NAME_SIZE];
    uint64_t present = self->present;
    admission_lose(self, who, "has connected again");
    take_seats(self, who, seats, hello, present);
    who->info = (iron_link_info){.state = IRON_LINK_OPEN, .seat = seats_lowest(seats), .seats = seats};
    who->nonce = hello->nonce;
    who->admissions++;
    who->referee = who->channel.direct && self->core->options.role == IRON_ROLE_REFEREE;
    who->has_desynced = false;
    who->resyncs = who->failed_loads = 0;
    who->software = hello->software;
    who->admitted_us = who->channel.heard_us = self->core->now_us;
    switchboard_admit(self, who, hello);
    handover_restart(self, who);
    tenure_admit(self, who, hello);
    if (!who->channel.direct) {
        session_notify(self->core, "%s connected", member_name(who, name));
    }
}

/* How many times a player is to hash its token before showing it, in that epoch. */
static uint32_t hashes_wanted(const sequencer *self, uint64_t epoch)
{
    if (!self->core->succession) {
        return 0;
    }
    return epoch < TOKEN_MOST_HASHES ? TOKEN_MOST_HASHES - (uint32_t)epoch : 1;
}

/* It shows that a greeting is fresh: one from an earlier match, epoch or connection has another. */
static uint64_t cookie_for(const sequencer *self, const member *who, uint64_t nonce)
{
    uint8_t bytes[32];
    le64_store(bytes, nonce);
    le64_store(bytes + 8, (uint64_t)(who - self->members));
    le64_store(bytes + 16, who->admissions);
    le64_store(bytes + 24, self->core->info.epoch);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, self->core->options.nonce) | 1;
}

bool admission_take_hello(sequencer *self, member *who, const uint8_t *datagram, size_t size)
{
    wire_hello hello;
    wire_close refusal = {IRON_END_NONE, ""};
    reader in = wire_open(datagram, size, 0);
    if (!wire_read_hello(&in, &hello)) {
        return false;
    }
    if (who->info.state != IRON_LINK_FREE && hello.nonce == who->nonce) {
        who->channel.heard_us = self->core->now_us;
        return true;
    }
    uint64_t cookie = cookie_for(self, who, hello.nonce);
    uint32_t hashes = hashes_wanted(self, self->core->info.epoch);
    if (hello.protocol == WIRE_PROTOCOL && hello.cookie != cookie) {
        writer out = wire_begin(who->reply, WIRE_CHALLENGE);
        write_u64(&out, cookie);
        write_varint(&out, hashes);
        who->reply_size = wire_seal(&out, hello.nonce);
        return true;
    }
    /* Only a digest is kept, since that may be told to others. It is one hash past what the first epoch is shown. */
    if (!same_token(hello.token, no_token)) {
        token_digest(hello.token, hashes_wanted(self, 0) + 1 - hashes);
    }
    uint64_t seats = judge(self, who, &hello, &refusal);
    if (refusal.reason == IRON_END_NONE) {
        admit(self, who, seats, &hello);
        return true;
    }
    reply_close(who, hello.nonce, &refusal);
    if (who->refused_nonce != hello.nonce) {
        who->refused_nonce = hello.nonce;
        session_notify(self->core, "a peer was refused: %s", refusal.text);
    }
    return true;
}
