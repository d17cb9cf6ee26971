/* The two messages of taking over. A roster is an order in the confirmed stream, with all that a successor must know
 * besides the world. A notice is a datagram with one peer's place in the election (net/election/election.h). */
#ifndef NET_WIRE_ROSTER_H
#define NET_WIRE_ROSTER_H

#include "net/wire/stream.h"

typedef struct roster_voter {
    uint64_t id, seats;
    char address[IRON_ADDRESS_SIZE];
} roster_voter;

typedef struct roster_seat {
    bool claimed, vacated, barred;
    uint8_t digest[IRON_TOKEN_SIZE]; /* of its token */
} roster_seat;

typedef struct roster {
    uint64_t match;      /* seeds the check of notices. A fork has another */
    uint64_t leader;     /* a voter's id, as `heir` is */
    uint64_t heir;       /* 0, unless the leader has left */
    iron_tick fork_tick; /* the first that was played with no majority, or -1 */
    wire_lineage lineage;
    uint64_t joined; /* the seats in the match, as of the last frame */

    /* The options of the first sequencer that no welcome has. */
    uint32_t timeout_ms, deadline_ms, spectators;
    bool detect_desyncs, manual_start;
    iron_remedy remedy;

    uint32_t voter_count, seat_count;
    roster_voter voters[MAX_VOTERS];
    roster_seat seats[IRON_MAX_PLAYERS];
} roster;

static inline uint64_t roster_epoch(const roster *self)
{
    return self->lineage.eras[self->lineage.count - 1].epoch;
}

/* NULL if it is not there. */
const roster_voter *roster_find(const roster *self, uint64_t id);

/* Reading follows stream_read_order, which has the heir and the fork: a peer that takes no part needs only those. */
void roster_write(writer *out, const roster *self);
bool roster_read(reader *in, const stream_order *order, roster *self);

/* Adds an era, and forgets the oldest if there is no room. */
void lineage_extend(wire_lineage *self, wire_era era);

/* Whether a log that ends at `held` is a beginning of the one with this lineage, whose end is `end`. */
bool lineage_holds(const wire_lineage *self, log_position held, uint64_t end);

/* The first tick that the two logs may have from different leaders: WIRE_MAX_TICKS if there is none, and 0 if they have
 * no era in common. */
iron_tick lineage_parting(const wire_lineage *first, const wire_lineage *second);

typedef struct wire_notice {
    election_notice vote;
    bool asks;       /* for a notice in answer */
    bool may_lead;   /* it has the state at `vote.held`, and an address */
    bool would_fork; /* its caller has asked to go on with no majority */
    uint64_t fork;   /* from the leader of a fork, to such a peer of the match that it left: the fork's `match` */
    int64_t settled; /* a leader's: how many ticks a majority holds */
    char address[IRON_ADDRESS_SIZE];        /* its own; "" where the reader has it already */
    char leader_address[IRON_ADDRESS_SIZE]; /* a follower's, in an answer */
} wire_notice;

void wire_write_notice(writer *out, const wire_notice *notice);
bool wire_read_notice(reader *in, wire_notice *notice);

#endif
