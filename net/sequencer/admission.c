#include "net/sequencer/admission.h"

#include "base/error.h"
#include "base/hash.h"
#include "net/common/compatibility.h"
#include "net/sequencer/handover.h"

#include <inttypes.h>
#include <stdio.h>

const char *member_name(const member *who, char name[MEMBER_NAME_SIZE])
{
    if (who->info.seat < 0) {
        return who->referee ? "the referee" : "a spectator";
    }
    (void)snprintf(name, MEMBER_NAME_SIZE, "player %d", (int)(uint8_t)who->info.seat);
    return name;
}

/* ---- Going ---- */

static void unseat(sequencer *self, member *who)
{
    if (who->info.seat >= 0) {
        seat_claim *place = &self->seats[who->info.seat];
        place->occupant = NULL;
        place->waited = false;
        place->vacated = place->vacated || !self->started;
        self->present &= ~seat_bit(who->info.seat);
        self->last_left_freely = false;
    }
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
    place->vacated = place->barred = true;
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
    if (who->nonce == 0 || !reader_done(&in)) {
        return false;
    }
    int32_t number = member_is_open(who) ? who->info.seat : -1;
    admission_lose(self, who, "left");
    if (number >= 0) {
        self->seats[number].vacated = self->last_left_freely = true;
    }
    reply_close(who, who->nonce, &(wire_close){IRON_END_LEFT, "left the match"});
    return true;
}

/* ---- Coming ---- */

/* Takes the same time wherever the tokens differ. */
static bool same_token(const uint8_t *first, const uint8_t *second)
{
    unsigned difference = 0;
    for (size_t i = 0; i < IRON_TOKEN_SIZE; i++) {
        difference |= (unsigned)(first[i] ^ second[i]);
    }
    return difference == 0;
}

static int32_t refuse(wire_close *refusal, iron_end_reason reason, const char *text)
{
    refusal->reason = reason;
    wire_copy_text(refusal->text, sizeof refusal->text, text, strlen(text));
    return -1;
}

/* Before the start the lowest seats matter. After it, one that a player might come back to is the last to go. */
static int32_t free_seat(const sequencer *self, wire_close *refusal)
{
    int32_t vacated = -1;
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        const seat_claim *place = &self->seats[number];
        if (!place->claimed || (place->vacated && !self->started)) {
            return number;
        }
        vacated = vacated < 0 && place->vacated ? number : vacated;
    }
    return vacated >= 0 ? vacated : refuse(refusal, IRON_END_REFUSED, "every seat is taken");
}

static int32_t choose_seat(const sequencer *self, const member *who, const wire_hello *hello, wire_close *refusal)
{
    static const uint8_t no_token[IRON_TOKEN_SIZE];
    if (!who->channel.direct && same_token(hello->token, no_token)) {
        return refuse(refusal, IRON_END_REFUSED, "a player needs a token");
    }
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        const seat_claim *place = &self->seats[number];
        if (!place->claimed || !same_token(place->token, hello->token)) {
            continue;
        }
        if (place->barred) {
            return refuse(refusal, IRON_END_KICKED, "this token's player was kicked");
        }
        bool wanted = hello->seat == IRON_ANY_SEAT || hello->seat == number;
        return wanted ? number : refuse(refusal, IRON_END_REFUSED, "this token belongs to another seat");
    }
    if (hello->seat == IRON_ANY_SEAT) {
        return free_seat(self, refusal);
    }
    if (hello->seat >= (int32_t)self->seat_count) {
        return refuse(refusal, IRON_END_REFUSED, "the match has no such seat");
    }
    const seat_claim *place = &self->seats[hello->seat];
    return !place->claimed || place->vacated ? hello->seat
                                             : refuse(refusal, IRON_END_REFUSED, "that seat belongs to another token");
}

static bool has_room_to_watch(const sequencer *self, const member *newcomer)
{
    uint32_t watching = 0;
    for (member *who = self->members; who < self->members_end; who++) {
        watching += who != newcomer && member_is_open(who) && who->info.seat < 0 && !who->referee;
    }
    return newcomer->channel.direct || watching < self->core->options.spectators;
}

/* Returns the seat, or -1 for a spectator. It is a refusal if that has been given a reason. */
static int32_t judge(const sequencer *self, const member *who, const wire_hello *hello, wire_close *refusal)
{
    if (!compatibility_check(&self->core->hello, hello, refusal->text)) {
        refusal->reason = IRON_END_INCOMPATIBLE;
        return -1;
    }
    if (self->end_reason != IRON_END_NONE) {
        return refuse(refusal, IRON_END_REFUSED, "the match is over");
    }
    if (hello->spectator) {
        return has_room_to_watch(self, who) ? -1 : refuse(refusal, IRON_END_REFUSED, "there is no room to watch");
    }
    return choose_seat(self, who, hello, refusal);
}

/* A player who is back before the old link has timed out never leaves the match. */
static void take_seat(sequencer *self, member *who, int32_t number, const wire_hello *hello, uint64_t present)
{
    seat_claim *place = &self->seats[number];
    if (place->occupant) {
        admission_expel(self, place->occupant, IRON_END_REPLACED, "has connected again");
    }
    *place = (seat_claim){.claimed = true, .occupant = who};
    memcpy(place->token, hello->token, sizeof place->token);
    self->present |= present & seat_bit(number);
}

static void admit(sequencer *self, member *who, int32_t number, const wire_hello *hello)
{
    char name[MEMBER_NAME_SIZE];
    uint64_t present = self->present;
    admission_lose(self, who, "has connected again");
    if (number >= 0) {
        take_seat(self, who, number, hello, present);
    }
    who->info = (iron_link_info){.state = IRON_LINK_OPEN, .seat = number};
    who->nonce = hello->nonce;
    who->admissions++;
    who->referee = who->channel.direct && number < 0;
    who->has_desynced = false;
    who->software = hello->software;
    who->channel.heard_us = self->core->now_us;
    handover_restart(self, who);
    if (!who->channel.direct) {
        session_notify(self->core, "%s connected", member_name(who, name));
    }
}

/* It shows that a greeting is fresh: one from an earlier match, or an earlier connection, has another. */
static uint64_t cookie_for(const sequencer *self, const member *who, uint64_t nonce)
{
    uint8_t bytes[24];
    le64_store(bytes, nonce);
    le64_store(bytes + 8, (uint64_t)(who - self->members));
    le64_store(bytes + 16, who->admissions);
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
    if (hello.protocol == WIRE_PROTOCOL && hello.cookie != cookie) {
        writer out = wire_begin(who->reply, WIRE_CHALLENGE);
        write_u64(&out, cookie);
        who->reply_size = wire_seal(&out, hello.nonce);
        return true;
    }
    int32_t number = judge(self, who, &hello, &refusal);
    if (refusal.reason == IRON_END_NONE) {
        admit(self, who, number, &hello);
        return true;
    }
    reply_close(who, hello.nonce, &refusal);
    if (who->refused_nonce != hello.nonce) {
        who->refused_nonce = hello.nonce;
        session_notify(self->core, "a peer was refused: %s", refusal.text);
    }
    return true;
}
