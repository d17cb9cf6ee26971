/* Who may sequence a match. This is the part of taking over that must never be wrong, so it is kept apart: it knows no
 * link, world or clock, and tests/net/election/ searches every order of events on it. It follows Raft (Ongaro, 2014),
 * with a lease, and one change of membership at a time.
 *
 * The confirmed stream is a log. An epoch has at most one leader, who alone appends. Rosters in the log list the
 * voters, and each peer goes by the last that it holds. Peers tell each other their state in notices, which may be
 * lost, repeated or late.
 *
 *   Lease.    A peer that hears its leader will not vote for `timeout_us`, and says so by echoing the leader's stamp.
 *             The leader counts on that for three quarters as long, and may play only while a majority backs it.
 *   Vote.     A peer votes once in an epoch, for one whose log is at least as long, and never again follows an earlier
 *             epoch. A majority of the candidate's roster elects it. A leader that leaves gives its vote to an heir.
 *   Roster.   The leader adds or removes one voter, and only when a majority holds the roster before. So the
 *             majorities of any two rosters that can still elect have a voter in common.
 *
 * A voter is a process and not a seat: one that restarts has forgotten its vote, and has a new id. */
#ifndef NET_ELECTION_ELECTION_H
#define NET_ELECTION_ELECTION_H

#include "base/private_names.h"

#include <ironstep/frame.h>

enum { MAX_VOTERS = IRON_MAX_PLAYERS + 2 }; /* with a relay, and room for a player who restarts */

/* How much of the log a peer holds: the epoch of its last roster, and the offset after its last record. */
typedef struct log_position {
    uint64_t epoch, offset;
} log_position;

typedef enum election_role { ROLE_SEEKING, ROLE_STANDING, ROLE_FOLLOWING, ROLE_LEADING, ROLE_GONE } election_role;

typedef struct election_notice {
    uint64_t from;
    election_role role;
    uint64_t epoch;  /* the latest that it has followed, led or voted in */
    uint64_t choice; /* whom it follows or voted for in that epoch; 0 for nobody */
    log_position held;
    uint64_t stamp_us; /* on the leader's clock, the end of the backing that is asked for or given; 0 for none */
} election_notice;

typedef struct voter {
    uint64_t id;
    bool voted;        /* for this peer, while it stands */
    bool gone;         /* it has left and will never vote, so it backs the leader for good */
    uint64_t backs_us; /* these two while this peer leads: the latest stamp echoed, and the offset held */
    uint64_t offset;
} voter;

typedef struct election {
    election_notice own;
    uint64_t timeout_us;
    uint64_t bound_us; /* a follower does not vote before this */
    uint64_t blesser;  /* the leader that has left its vote to this peer, or 0 */
    uint64_t changed;  /* a leader's: the offset at which its last change of roster begins */
    uint64_t settled;  /* a leader's: a majority holds the log up to this offset, so every successor will */
    uint32_t voter_count;
    voter voters[MAX_VOTERS];
} election;

static inline bool position_is_before(log_position first, log_position second)
{
    return first.epoch != second.epoch ? first.epoch < second.epoch : first.offset < second.offset;
}

/* Starts as a follower of `leader`. If that is `id`, it leads, and must append its first roster at `at`. */
void election_begin(election *self, uint64_t id, uint64_t leader, log_position at, uint64_t timeout_us,
                    uint64_t now_us);

/* The peer has taken the log up to `held`; and the voters of a roster in it. */
void election_hold(election *self, log_position held);
void election_take_roster(election *self, const uint64_t *ids, uint32_t count);

/* The roster just taken was the last word of `leader`, who has stopped for good. */
void election_take_blessing(election *self, uint64_t leader, uint64_t heir);

/* Ends the following of a leader that has been silent for the timeout. */
void election_advance(election *self, uint64_t now_us);

election_notice election_tell(const election *self, uint64_t now_us);

/* These two may make the peer the leader. It must then append a roster of the same voters before anything else. */
void election_hear(election *self, const election_notice *notice, uint64_t now_us);
void election_stand(election *self, uint64_t epoch);

voter *election_voter(const election *self, uint64_t id);
bool election_is_majority(const election *self, uint32_t count);

/* Whether the peer leads, and nobody else can be elected yet. */
bool election_has_lease(const election *self, uint64_t now_us);

/* For a leader. If one of these three returns true the voters have changed, and it must append them at `offset`. Only a
 * voter that has gone, or has stopped backing the leader, is dismissed. Of two voters neither can be elected without
 * the other, so the other may be dismissed with no lease: election_dismiss_other is for when it is known not to be
 * coming back. */
bool election_enrol(election *self, uint64_t id, uint64_t offset, uint64_t now_us);
bool election_dismiss(election *self, uint64_t id, uint64_t offset, uint64_t now_us);
bool election_dismiss_other(election *self, uint64_t offset);

/* The peer takes no more part. Its notices still give its epoch, since a vote that it has cast may yet be counted. */
void election_leave(election *self);

#endif
