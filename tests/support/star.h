/* A networked match in virtual time, with every peer's recordings and events kept for checking against an offline run.
 */
#ifndef TESTS_SUPPORT_STAR_H
#define TESTS_SUPPORT_STAR_H

#include "tests/support/tape.h"

#include <ironstep/ironstep.h>

enum {
    STAR_NODES = 70,
    STAR_TURN_US = 16667,
    STAR_RECORDINGS = 16,
    STAR_PENDING = 4096,
    STAR_SECOND = 60 /* in turns, and in ticks */
};

typedef struct star star;

typedef struct star_recording {
    tape stream;
    bool diverges; /* a fault was planted in it */
} star_recording;

/* One machine. Node 0 is the sequencer, and node n is at the far end of link n - 1. */
typedef struct star_node {
    star *match;
    iron_session_options options; /* for star_start */
    iron_session *session;
    const iron_session_info *info;
    bool suspended; /* it takes no turns, and what arrives for it is lost */
    bool silent;    /* it gives no input of its own */
    char last_notice[512];
    bool lacked_memory; /* a notice has said so */
    uint64_t allocations;

    uint32_t recording_count;
    star_recording recordings[STAR_RECORDINGS];

    uint32_t pending_count; /* events that are predicted and not yet settled */
    uint64_t pending[STAR_PENDING];
    uint64_t seen[3];  /* by certainty */
    uint64_t *digests; /* of each tick's confirmed events */
    size_t digest_capacity;
} star_node;

/* Sees each datagram as it arrives, before `node` does. Return false to lose it. */
typedef bool star_tap(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size);

struct star {
    const iron_rules *rules;
    uint64_t seed, random;
    uint32_t hold_ticks; /* how long each player holds an input. Default 10 */
    uint32_t turn_us;    /* of star_run and the like. Default STAR_TURN_US */
    uint64_t commanding; /* the seats that send a command now and then. Default all */
    bool records;        /* default true */
    iron_netsim *links;
    uint32_t node_count;
    star_node nodes[STAR_NODES];
    uint64_t turns;
    star_tap *tap;
    void (*after_update)(star *match, star_node *node); /* and before the node sends. May be NULL */
    void *user;
};

/* The rules in tests/net/duel.yaml, loaded once. */
const iron_rules *star_rules(void);

/* The arena's, likewise. */
const iron_rules *star_arena(void);

/* The first with `more` text after them. The caller destroys them. */
iron_rules *star_rules_with(const char *more, const iron_rules_options *options);

/* Sets options for a sequencer in this role and `players` players in seat order, and for the spare nodes after them. */
star *star_create(uint64_t seed, iron_role role, uint32_t players, uint32_t spare_nodes);
void star_destroy(star *match);

/* Gives the first `nodes` nodes these numbers of seats, in order, and the match that many players. */
void star_share_seats(star *match, uint32_t nodes, const uint32_t *counts);

/* Fails the test with the seed. */
#define star_check(match, condition) ((condition) ? (void)0 : star_fail(match, #condition, __FILE__, __LINE__))
_Noreturn void star_fail(const star *match, const char *condition, const char *file, int line);

/* From `low` to `high`, both included. */
int64_t star_random(star *match, int64_t low, int64_t high);

iron_netsim_conditions star_conditions(uint32_t rtt_ms, uint32_t loss_percent);
void star_set_link(star *match, uint32_t node, iron_netsim_conditions conditions);
void star_set_links(star *match, iron_netsim_conditions conditions);

/* Starts a node's session, in place of any that it had. */
void star_start(star *match, uint32_t node);

/* Ends it without a word to anyone. */
void star_kill(star *match, uint32_t node);

/* Starts the sequencer and the first players. */
void star_start_players(star *match);

void star_turn(star *match, uint32_t elapsed_us);
void star_run(star *match, uint32_t turns);

/* Until `node` has confirmed `tick`; until every session that takes turns has ended. */
void star_run_to(star *match, uint32_t node, iron_tick tick);
void star_finish(star *match);

/* The input that a seat gives for a tick. */
iron_input star_input(const star *match, uint32_t seat, iron_tick tick);

/* The caller destroys it. */
iron_replay *star_replay(const star *match, uint32_t node, uint32_t recording);

/* Runs the frames of node `witness` offline, and checks against that every recording, final hash and confirmed event of
 * every node. The seats in `exact` must have had their own input in every tick. */
void star_check_offline(star *match, uint32_t witness, uint64_t exact);

/* Finishes the match, checks it offline, checks that nobody saw a desync, and destroys it. */
void star_conclude(star *match, uint32_t witness, uint64_t exact);

#endif
