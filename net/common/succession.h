/* What a session with the option `takeover` keeps so that it can follow another sequencer, or become one: the roster,
 * its place in the election, and the end of the confirmed stream as it came. A successor serves those very bytes to
 * whoever is behind, and appends to them, so the stream and every replay go on unbroken. */
#ifndef NET_COMMON_SUCCESSION_H
#define NET_COMMON_SUCCESSION_H

#include "net/common/session_core.h"
#include "net/wire/roster.h"

enum {
    HEARD_LATELY_US = 1500000,      /* a voter that has been silent for longer is not waited for */
    ELECTION_PATIENCE_US = 10000000 /* a session with no majority ends after its timeout and this much more */
};

#define NO_MAJORITY_TEXT "no majority of the players is in reach"

/* A voter's latest notice. */
typedef struct heard_notice {
    election_notice vote;
    bool may_lead, would_fork;
    uint64_t at_us;
} heard_notice;

typedef struct succession {
    uint64_t id;    /* this session's, as a voter */
    uint64_t match; /* 0 until it is known that the sequencer has the option too */
    char address[IRON_ADDRESS_SIZE];

    bool active; /* there is a roster, and with it an election */
    roster roster;
    election election;
    int64_t settled; /* how many of the confirmed ticks a majority is known to hold */
    heard_notice heard[MAX_VOTERS];

    /* The records that the peer has taken since it was last given a snapshot. */
    outbox log;
    uint64_t log_start;
    bool log_has_roster; /* until it has, the next two are not known */
    wire_lineage lineage;
    uint64_t joined;
} succession;

/* False if there is no memory. Destroy it either way. */
bool succession_create(session_core *core);
void succession_destroy(session_core *core);

static inline bool succession_is_active(const session_core *core)
{
    return core->succession && core->succession->active;
}

static inline log_position succession_log_end(const succession *self)
{
    return (log_position){self->lineage.eras[self->lineage.count - 1].epoch, self->log.end};
}

/* These four are for the peer, and do nothing without the option. It restarts the log where a welcome places it, and
 * adds each record before acting on it. False if the roster is malformed. */
void succession_restart_log(session_core *core, uint64_t offset);
void succession_add_record(session_core *core, const stream_record *record);
void succession_add_frame(session_core *core, const iron_frame *frame);
bool succession_take_roster(session_core *core, reader *in, const stream_order *order);

/* Remembers a notice, if it is from a voter. */
void succession_note(session_core *core, const wire_notice *notice);

/* The voter's latest notice, or NULL if there has been none lately. */
const heard_notice *succession_heard(const session_core *core, uint64_t id);

#endif
