/* A match that can be taken over, on a simulated mesh in virtual time. After every turn it checks what
 * docs/guides/takeover.md promises, against its own record of who led, voted and confirmed what. At the end it
 * checks every replay. */
#ifndef TESTS_SUPPORT_PARTY_H
#define TESTS_SUPPORT_PARTY_H

#include "tests/support/tape.h"

#include <ironstep/ironstep.h>

enum {
    PARTY_NODES = 10,
    PARTY_RECORDINGS = 128,
    PARTY_ERAS = 64,
    PARTY_RATE = 10, /* ticks a second */
    PARTY_TURN_US = 25000,
    PARTY_SECOND = 1000000 / PARTY_TURN_US, /* in turns */
    PARTY_TIMEOUT_MS = 2000,
    PARTY_MOST_TICKS = 1024
};

typedef struct party party;

typedef struct party_recording {
    uint32_t node;
    tape stream;
    iron_tick fault_tick; /* at which a fault was planted in it, or -1 */
    iron_tick doubt_tick; /* its peer went without a word, and may have been wrong from here on */
} party_recording;

/* One machine. Its address, and its link of the simulator, are its index. */
typedef struct party_node {
    party *match;
    iron_session_options options; /* for party_start. Only a node with an allocator may fail */
    iron_netsim_conditions conditions;
    iron_session *session;
    const iron_session_info *info;
    bool forks;                 /* it asks to go on whenever it is electing */
    party_recording *recording; /* the latest */
    uint32_t recording_count;
    int64_t sequenced; /* as of the last turn */
    struct {
        uint64_t epoch, choice, log_epoch;
        iron_tick confirmed;
    } vote;
} party_node;

/* One sequencer's time in office, and the hashes that its peers confirmed. */
typedef struct party_era {
    uint64_t match, epoch;
    uint32_t leader;
    uint64_t hashes[PARTY_MOST_TICKS];
} party_era;

struct party {
    const iron_rules *rules;
    uint64_t seed, random, turns;
    bool records; /* default true */
    iron_netsim *links;
    uint32_t node_count;
    uint32_t host; /* whom a new session calls: the latest to take office in the original match */
    party_node nodes[PARTY_NODES];
    uint32_t recording_count, era_count;
    party_recording recordings[PARTY_RECORDINGS];
    party_era eras[PARTY_ERAS];
    uint64_t latest_epoch; /* these two of the original match */
    int64_t settled;
    iron_tick fault_tick; /* the first at which one is planted, or INT64_MAX */
};

/* Node 0 is the sequencer, the first players follow in seat order, and the other nodes are spare. */
party *party_create(uint64_t seed, iron_role role, uint32_t players, int64_t ticks);
void party_destroy(party *match);

#define party_check(match, condition) ((condition) ? (void)0 : party_fail(match, #condition, __FILE__, __LINE__))
_Noreturn void party_fail(const party *match, const char *condition, const char *file, int line);

/* From `low` to `high`, both included. */
int64_t party_random(party *match, int64_t low, int64_t high);

void party_set_links(party *match, uint32_t rtt_ms, uint32_t loss_percent);

/* Parts the nodes in the mask from the others, and applies each node's `conditions`. 0 heals. */
void party_split(party *match, uint32_t nodes);

void party_start(party *match, uint32_t node);
void party_start_players(party *match);
void party_kill(party *match, uint32_t node);
void party_leave(party *match, uint32_t node);

void party_run(party *match, uint32_t turns);
void party_run_to(party *match, uint32_t node, iron_tick tick);
void party_run_until(party *match, uint32_t node, iron_session_state state);

/* Runs until every session has ended, and checks that every replay verifies, and that all of them agree wherever they
 * are not marked as forks. */
void party_finish(party *match);

/* The input that a seat gives for a tick, and whether it sends a command in it. */
iron_input party_input(const party *match, uint32_t seat, iron_tick tick);
bool party_commands(uint32_t seat, iron_tick tick);

/* Counting from that node's first. The caller destroys it. */
iron_replay *party_replay(const party *match, uint32_t node, uint32_t index);

#endif
