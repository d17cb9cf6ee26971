/* Messages between the nodes of a star, numbered so that whoever gets one can tell that none was lost, repeated,
 * altered, misdelivered or overtaken. */
#ifndef TESTS_SUPPORT_CHATTER_H
#define TESTS_SUPPORT_CHATTER_H

#include "tests/support/star.h"

enum { CHATTER_IDS = 128, CHATTER_LOG = 16384, CHATTER_LEAST_SIZE = 8 };

/* What one session has sent and got. */
typedef struct chatter_peer {
    uint32_t posts;                  /* to anyone */
    uint32_t sent[CHATTER_IDS];      /* by the id that they went to, IRON_EVERYONE included */
    uint32_t got[CHATTER_IDS];       /* those for it alone, by the sender's id */
    uint32_t last_post[CHATTER_IDS]; /* the number of the latest of either kind, likewise */
    uint32_t logged;                 /* how many of its own the log has */
    uint32_t log_end;                /* how far it has got through the log; 0 before its first */
} chatter_peer;

typedef struct chatter {
    uint32_t chance;    /* in a hundred, that a node posts in a turn */
    uint32_t most_size; /* of those messages */
    uint64_t received;
    chatter_peer peers[CHATTER_IDS]; /* by id */
    uint32_t log_size;
    uint64_t log[CHATTER_LOG]; /* the messages to everyone, as the sequencer got them */
} chatter;

/* From now on, checks each message of the match. It takes the star's `user`, and lasts until the next is begun. */
chatter *chatter_begin(star *match);

/* False if too many are waiting. */
bool chatter_post(star *match, uint32_t node, uint32_t to, size_t size);

/* Stops posting, and runs until every live node knows the sequencer's list of peers and has all its messages. */
void chatter_settle(star *match);

#endif
