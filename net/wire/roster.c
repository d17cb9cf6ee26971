#include "net/wire/roster.h"

enum { SEAT_CLAIMED = 1, SEAT_VACATED = 2, SEAT_BARRED = 4, SEAT_FLAGS = 7 };
enum { NOTICE_ASKS = 1, NOTICE_MAY_LEAD = 2, NOTICE_WOULD_FORK = 4, NOTICE_FLAGS = 7 };

const roster_voter *roster_find(const roster *self, uint64_t id)
{
    for (const roster_voter *who = self->voters; who < self->voters + self->voter_count; who++) {
        if (who->id == id) {
            return who;
        }
    }
    return NULL;
}

static void write_seat(writer *out, const roster_seat *seat)
{
    write_u8(out, (uint8_t)(seat->claimed * SEAT_CLAIMED | seat->vacated * SEAT_VACATED | seat->barred * SEAT_BARRED));
    if (seat->claimed) {
        write_bytes(out, seat->digest, sizeof seat->digest);
    }
}

static void read_seat(reader *in, roster_seat *seat)
{
    uint64_t flags = wire_read_up_to(in, SEAT_FLAGS);
    *seat = (roster_seat){(flags & SEAT_CLAIMED) != 0, (flags & SEAT_VACATED) != 0, (flags & SEAT_BARRED) != 0, {0}};
    for (size_t i = 0; seat->claimed && i < sizeof seat->digest; i++) {
        seat->digest[i] = read_u8(in);
    }
}

void roster_write(writer *out, const roster *self)
{
    stream_write_order(out, &(stream_order){.kind = ORDER_ROSTER, .first = self->heir, .value = self->fork_tick + 1});
    write_u64(out, self->match);
    write_u64(out, self->leader);
    wire_write_lineage(out, &self->lineage);
    write_varint(out, self->joined);
    write_varint(out, self->timeout_ms);
    write_varint(out, self->deadline_ms);
    write_varint(out, self->spectators);
    write_u8(out, self->detect_desyncs);
    write_u8(out, self->manual_start);
    write_u8(out, (uint8_t)self->remedy);
    write_varint(out, self->voter_count);
    for (const roster_voter *who = self->voters; who < self->voters + self->voter_count; who++) {
        write_u64(out, who->id);
        write_varint(out, who->seats);
        wire_write_text(out, who->address);
    }
    write_varint(out, self->seat_count);
    for (uint32_t i = 0; i < self->seat_count; i++) {
        write_seat(out, &self->seats[i]);
    }
}

static void read_voters(reader *in, roster *self)
{
    uint32_t count = (uint32_t)wire_read_up_to(in, MAX_VOTERS);
    for (self->voter_count = 0; self->voter_count < count; self->voter_count++) {
        roster_voter *who = &self->voters[self->voter_count];
        who->id = read_u64(in);
        who->seats = read_varint(in);
        wire_read_text(in, who->address, sizeof who->address);
        in->failed = in->failed || who->id == 0 || roster_find(self, who->id);
    }
}

bool roster_read(reader *in, const stream_order *order, roster *self)
{
    self->heir = order->first;
    self->fork_tick = order->value - 1;
    self->match = read_u64(in);
    self->leader = read_u64(in);
    wire_read_lineage(in, &self->lineage);
    self->joined = read_varint(in);
    self->timeout_ms = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    self->deadline_ms = (uint32_t)wire_read_up_to(in, WIRE_MAX_DEADLINE_MS);
    self->spectators = (uint32_t)wire_read_up_to(in, WIRE_MAX_SPECTATORS);
    self->detect_desyncs = wire_read_up_to(in, 1) != 0;
    self->manual_start = wire_read_up_to(in, 1) != 0;
    self->remedy = (iron_remedy)wire_read_up_to(in, IRON_REMEDY_ASK);
    read_voters(in, self);
    self->seat_count = (uint32_t)wire_read_up_to(in, IRON_MAX_PLAYERS);
    for (uint32_t i = 0; i < self->seat_count; i++) {
        read_seat(in, &self->seats[i]);
    }
    return reader_done(in) && self->match != 0 && self->lineage.count > 0 && self->timeout_ms > 0 &&
           self->joined <= seats_below(self->seat_count) && roster_find(self, self->leader);
}

/* ---- Lineages ---- */

void lineage_extend(wire_lineage *self, wire_era era)
{
    if (self->count == WIRE_MAX_ERAS) {
        memmove(self->eras, self->eras + 1, --self->count * sizeof *self->eras);
    }
    self->eras[self->count++] = era;
}

bool lineage_holds(const wire_lineage *self, log_position held, uint64_t end)
{
    for (uint32_t i = self->count; i-- > 0; end = self->eras[i].offset) {
        if (self->eras[i].epoch == held.epoch) {
            return held.offset > self->eras[i].offset && held.offset <= end;
        }
    }
    return false;
}

static iron_tick end_of_era(const wire_lineage *self, uint32_t index)
{
    return index + 1 < self->count ? self->eras[index + 1].first_tick : WIRE_MAX_TICKS;
}

iron_tick lineage_parting(const wire_lineage *first, const wire_lineage *second)
{
    for (uint32_t i = first->count; i-- > 0;) {
        for (uint32_t j = 0; j < second->count; j++) {
            if (first->eras[i].epoch == second->eras[j].epoch) {
                return end_of_era(first, i) < end_of_era(second, j) ? end_of_era(first, i) : end_of_era(second, j);
            }
        }
    }
    return 0;
}

/* ---- Notices ---- */

void wire_write_notice(writer *out, const wire_notice *notice)
{
    const election_notice *vote = &notice->vote;
    write_u64(out, vote->from);
    write_u8(out, (uint8_t)vote->role);
    write_varint(out, vote->epoch);
    write_u64(out, vote->choice);
    write_varint(out, vote->held.epoch);
    write_varint(out, vote->held.offset);
    write_varint(out, vote->stamp_us);
    write_u8(out, (uint8_t)(notice->asks * NOTICE_ASKS | notice->may_lead * NOTICE_MAY_LEAD |
                            notice->would_fork * NOTICE_WOULD_FORK));
    write_varint(out, notice->fork);
    write_varint(out, (uint64_t)notice->settled);
    wire_write_text(out, notice->address);
    wire_write_text(out, notice->leader_address);
}

bool wire_read_notice(reader *in, wire_notice *notice)
{
    election_notice *vote = &notice->vote;
    vote->from = read_u64(in);
    vote->role = (election_role)wire_read_up_to(in, ROLE_GONE);
    vote->epoch = wire_read_up_to(in, WIRE_MAX_EPOCH);
    vote->choice = read_u64(in);
    vote->held.epoch = wire_read_up_to(in, vote->epoch);
    vote->held.offset = wire_read_up_to(in, INT64_MAX);
    vote->stamp_us = read_varint(in);
    uint64_t flags = wire_read_up_to(in, NOTICE_FLAGS);
    notice->asks = (flags & NOTICE_ASKS) != 0;
    notice->may_lead = (flags & NOTICE_MAY_LEAD) != 0;
    notice->would_fork = (flags & NOTICE_WOULD_FORK) != 0;
    notice->fork = read_varint(in);
    notice->settled = (int64_t)wire_read_up_to(in, WIRE_MAX_TICKS);
    wire_read_text(in, notice->address, sizeof notice->address);
    wire_read_text(in, notice->leader_address, sizeof notice->leader_address);
    return reader_done(in) && vote->from != 0;
}
