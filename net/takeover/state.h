/* What the modules of taking over share. */
#ifndef NET_TAKEOVER_STATE_H
#define NET_TAKEOVER_STATE_H

#include "net/common/succession.h"
#include "net/session.h"

enum { MAX_CALLS = IRON_MAX_OUTGOING_LINKS, NO_UPLINK = -1 };

/* A connection that the session has asked its transport to make. Its link's number is link_count plus its index. */
typedef struct call {
    uint64_t id; /* of the peer that is called; 0 if it is free */
    bool wanted; /* in this update */
    uint64_t ask_us;
    iron_link_info info;
    char address[IRON_ADDRESS_SIZE];
} call;

typedef enum answer_kind { ANSWER_NONE, ANSWER_NOTICE, ANSWER_INVITATION } answer_kind;

typedef struct takeover {
    iron_role leading_role; /* what the session is while it leads */

    /* Whom the peer is attached to, and over which link. */
    int32_t uplink;
    uint64_t leader, epoch;
    uint64_t ask_us; /* when to send the next notice over link 0 */

    /* The latest leader that has been heard of, from itself or from a follower. */
    struct {
        uint64_t id, epoch;
        char address[IRON_ADDRESS_SIZE];
    } rumour;

    bool adrift; /* it has neither a sequencer of its own nor a welcome from another */
    uint64_t adrift_us;
    uint64_t quorum_us; /* since when a majority has been free to vote for it; 0 while none is */
    uint64_t stand_us;  /* it does not stand before this */
    uint64_t alone_us;  /* since when no majority has been in reach; 0 while one is */
    bool would_fork;
    uint64_t parent_match; /* of a fork that this session began */

    election_notice told; /* as of the last update, since a change is told at once */
    uint32_t farewells_left;
    uint32_t answer_count, call_count, next_call;
    uint8_t answers[WIRE_MAX_LINKS]; /* answer_kind, by link */
    call calls[MAX_CALLS];
} takeover;

/* Whether the session could go on from all that it has told the others that it holds. */
bool takeover_may_lead(const iron_session *session);

#endif
