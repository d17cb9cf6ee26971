/* A simulated star of links in virtual time, for testing a game's networking. The same seed and the same calls give the
 * same deliveries on every platform. */
#ifndef IRONSTEP_NETSIM_H
#define IRONSTEP_NETSIM_H

#include "session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iron_netsim iron_netsim;

/* One link's conditions, the same in both directions. Chances run from 0 to IRON_FIX(1). The defaults are perfect. */
typedef struct iron_netsim_conditions {
    size_t size;
    uint32_t delay_us;  /* one way */
    uint32_t jitter_us; /* each datagram's delay varies by up to this much, either way */
    iron_fix loss;
    iron_fix burst; /* the chance that a datagram starts a burst, in which its direction loses everything */
    uint32_t burst_us;
    iron_fix duplication;
    iron_fix reordering; /* the chance that a datagram is held back, by up to 50 ms, for later ones to pass */
    bool partitioned;    /* nothing gets through */
    int32_t skew_ppm;    /* how much faster the joining peer's clock runs; within 500,000 either way */
    uint32_t side;       /* to split a mesh: nothing passes between links whose sides differ */
} iron_netsim_conditions;

/* Sets the defaults. `size` is sizeof *conditions. */
IRON_API void iron_netsim_conditions_init(iron_netsim_conditions *conditions, size_t size);

typedef struct iron_netsim_options {
    size_t size;
    iron_allocator allocator;
    uint64_t seed;
    uint32_t links;    /* up to 1,024. Default 1 */
    uint32_t capacity; /* datagrams in flight for each link, on average; more are lost. Default 256 */
    bool mesh;         /* make room for iron_netsim_turn_mesh. Default false */
} iron_netsim_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_netsim_options_init(iron_netsim_options *options, size_t size);

/* Takes all the memory that it will use. `options` may be NULL. */
IRON_API iron_result iron_netsim_create(const iron_netsim_options *options, iron_netsim **netsim, iron_error *error);
IRON_API void iron_netsim_destroy(iron_netsim *netsim);

/* Applies to what is sent from now on. */
IRON_API iron_result iron_netsim_configure(iron_netsim *netsim, uint32_t link, const iron_netsim_conditions *conditions,
                                           iron_error *error);

/* Limits all that the sequencer sends to `kbits` thousand bits a second, or with 0 lifts the limit. A datagram counts
 * as its size plus IRON_DATAGRAM_OVERHEAD. It queues behind those before it, and is lost if it would wait longer than
 * `queue_ms`. To add other traffic to the queue, give iron_netsim_send datagrams of any content. */
IRON_API void iron_netsim_limit_uplink(iron_netsim *netsim, uint32_t kbits, uint32_t queue_ms);

/* Moves the time on, then gives every session one turn of its loop: receive, update, send. Set input before it, and
 * read events after it. `peers` has an element for each link. A session that is NULL is dead or suspended, and what
 * arrives for it is lost. */
IRON_API void iron_netsim_turn(iron_netsim *netsim, uint32_t elapsed_us, iron_session *sequencer,
                               iron_session *const *peers);

/* As iron_netsim_turn, but any session can connect to any other, as the session's option `takeover` needs. It needs the
 * option `mesh`: without that, only the time moves.
 *
 * `sessions` has an element for each link, and the sequencer is one of them. A session that joins connects to
 * `sessions[host]`. A connection has the conditions of the link that made it. A session that is NULL for a turn loses
 * its connections. */
IRON_API void iron_netsim_turn_mesh(iron_netsim *netsim, uint32_t elapsed_us, iron_session *const *sessions,
                                    uint32_t host);

/* iron_netsim_turn in parts, for a loop of the caller's own. A link that does not exist carries nothing. */

/* Moves the time on, and returns the sequencer's clock, which starts at 0. */
IRON_API uint64_t iron_netsim_advance(iron_netsim *netsim, uint32_t elapsed_us);

/* The clock of the peer at the far end of a link. */
IRON_API uint64_t iron_netsim_clock(const iron_netsim *netsim, uint32_t link);

/* A datagram over IRON_MAX_DATAGRAM bytes, which is 1,200 with encryption, is lost. */
IRON_API void iron_netsim_send(iron_netsim *netsim, uint32_t link, bool to_sequencer, const void *datagram,
                               size_t size);

/* Writes the next datagram that has arrived, and returns its size, or 0 when there is none. */
IRON_API size_t iron_netsim_receive(iron_netsim *netsim, uint32_t *link, bool *to_sequencer,
                                    uint8_t datagram[IRON_MAX_DATAGRAM]);

#ifdef __cplusplus
}
#endif

#endif
