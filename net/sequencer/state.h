/* What the sequencer's modules know. A member is a peer as the sequencer sees it: a player, a spectator, or the
 * referee, which is the world of a relay that simulates. A seat belongs to a token and not to a member, so a player
 * who connects again gets it back. A member may have several seats, which all carry its token; it still has one vote.
 */
#ifndef NET_SEQUENCER_STATE_H
#define NET_SEQUENCER_STATE_H

#include "net/desync/report.h"
#include "net/wire/channel.h"

enum {
    SEQUENCER_STREAM_SIZE = STREAM_LOG_SIZE,
    MEMBER_HASHES = 1024, /* above WIRE_MAX_HISTORY + WIRE_MAX_HASHES */
    AGREED_HASHES = 4096,
    SPARE_LINKS = 8, /* for newcomers who will be refused, and players whose old link has not timed out */
    MEMBER_NAME_SIZE = 16 + 4 * IRON_MAX_PLAYERS
};

typedef enum member_state {
    MEMBER_UNPLACED, /* it has no place in the stream yet */
    MEMBER_LOADING,  /* it lacks the snapshot that goes with its place */
    MEMBER_SYNCED
} member_state;

/* What belongs to one place in the stream, and is forgotten when a member starts afresh. */
typedef struct member_progress {
    member_state state;
    wire_welcome welcome;
    bool greeted;              /* it has answered the welcome */
    bool measured, game_ended; /* as in its latest peer_status */
    uint64_t welcome_us;
    uint64_t load_pieces, load_moved_us; /* how far its snapshot has come, and when that last changed */

    uint64_t serial_heard, serial_sent; /* of the latest status each way */
    uint32_t stamp_us;                  /* its own time in that status, echoed so that it can measure the round trip */
    uint64_t stamped_us, status_us;
    uint32_t statuses_owed;

    iron_tick input_tick; /* the last whose input has been taken, for all its seats */
    uint64_t seats_taken; /* those whose input for the tick after that has been taken */

    int64_t hashed, checked; /* counts of ticks: received; found equal to the agreed ones */
    bool voting;             /* no tick is agreed without it */
    bool suspect;            /* it differs, and waits for the remedy */
} member_progress;

/* The peer at the far end of a link. */
typedef struct member {
    iron_link_info info;
    uint64_t nonce, refused_nonce;
    uint64_t admissions; /* on this link, so that an old greeting is stale */
    uint64_t admitted_us;
    bool referee, has_desynced;
    uint32_t resyncs;      /* in a row */
    uint32_t failed_loads; /* in a row */
    wire_software software;
    member_progress progress;
    channel channel;
    uint32_t hashes[MEMBER_HASHES];

    uint64_t voter; /* its id in an election, or 0; then what its notices have said */
    election_notice vote;
    char address[IRON_ADDRESS_SIZE];

    wire_close close; /* while the link is closing */
    uint64_t closed_us, close_sent_us;
    size_t reply_size; /* an answer to a greeting, which is sent once */
    uint8_t reply[IRON_MAX_DATAGRAM];
} member;

typedef struct seat_claim {
    uint8_t token[IRON_TOKEN_SIZE]; /* its digest */
    bool claimed;
    bool vacated; /* a newcomer may have it */
    bool barred;  /* it was kicked, so its token may not have it back */
    bool waited;  /* its input is waited for */
    member *occupant;
    iron_input input;       /* the latest that it gave */
    uint32_t presses;       /* every button of the inputs that the next frame stands for */
    command_queue commands; /* taken, and waiting for room in a frame */
} seat_claim;

typedef enum handover_state { HANDOVER_NONE, HANDOVER_ORDERED, HANDOVER_RECEIVED, HANDOVER_TRUSTED } handover_state;

typedef struct handover {
    handover_state state;
    uint64_t id, donor, offset;
    iron_tick first_tick;
    byte_buffer snapshot;
} handover;

typedef enum inquiry_state { INQUIRY_NONE, INQUIRY_GATHERING, INQUIRY_TELLING } inquiry_state;

typedef struct inquiry {
    inquiry_state state;
    bool holds_match; /* a player's desync pauses the match; a spectator's does not */
    iron_remedy remedy;
    uint64_t id, since_us;
    desync_finding finding;
    uint64_t sides[2]; /* connections */
    bool heard[2];
    bool wants_excerpts;   /* it has the evidence, which lacks a replay */
    iron_tick latest_tick; /* the last before the order for evidence */
    byte_buffer evidence[2], excerpts[2];
} inquiry;

typedef enum tenure_state {
    TENURE_NONE, /* the match has not started, or cannot be taken over */
    TENURE_GATHERING,
    TENURE_SERVING,
    TENURE_RESIGNING, /* it waits for a majority to hold its last tick */
    TENURE_RESIGNED   /* it has named its heir */
} tenure_state;

typedef struct tenure {
    tenure_state state;
    bool has_lease, had_lease;
    bool has_news; /* for the roster */
    uint64_t since_us, backed_us;
    uint64_t stream_start; /* a successor that began with a snapshot has nothing before this offset */
    uint64_t awaited_offset;
    int64_t awaited_ticks; /* are settled when a majority holds awaited_offset */
} tenure;

typedef struct switchboard switchboard;

typedef struct sequencer {
    session_core *core;
    member *members, *members_end; /* one for each link, then the session's own peer */
    uint8_t *inboxes;
    uint32_t next_to_send;
    seat_claim seats[IRON_MAX_PLAYERS];
    uint32_t seat_count;
    uint64_t last_id; /* of connections and parcels */

    match_phase phase;
    bool started, paused;
    bool start_wanted;   /* by iron_session_start */
    int64_t clock;       /* in millionths of a tick */
    int64_t confirmed;   /* how many ticks have their frame in the stream */
    int64_t agreed;      /* how many have the same hash from every voter */
    int64_t agreed_from; /* the hashes before this were agreed under an earlier sequencer, and are not known */
    uint32_t agreed_hashes[AGREED_HASHES];
    bool disputed; /* players differ, and one who could decide it has yet to be heard */
    uint64_t disputed_us;

    outbox stream;
    uint64_t present, announced; /* the seats in the match: now, and as of the last frame */
    iron_frame frame;            /* the next */
    iron_input inputs_sent[IRON_MAX_PLAYERS];
    command_queue commands;
    uint8_t scratch[STREAM_RECORD_SIZE];

    uint64_t resumed; /* the seats in the state that the match resumes from, or 0 */
    tenure tenure;
    handover handover;
    inquiry inquiry;
    switchboard *switchboard;

    iron_end_reason end_reason;
    bool last_left_freely; /* the latest player to go said goodbye, so a match with nobody left is finished, not lost */
    bool hurried;          /* the host has left, so the end waits only briefly for anyone */
    bool end_written;      /* the order to end is in the stream */
    bool done;             /* and everyone has it, or has been given up */
    uint64_t ending_us;
} sequencer;

static inline bool member_is_open(const member *who)
{
    return who->info.state == IRON_LINK_OPEN;
}

static inline bool member_is_synced(const member *who)
{
    return member_is_open(who) && who->progress.state == MEMBER_SYNCED;
}

/* Whether its state is the match's, and not only a view of it. */
static inline bool member_counts(const member *who)
{
    return member_is_synced(who) && (who->info.seat >= 0 || who->referee);
}

/* Sets whether the input of a member's seats is waited for. */
static inline void member_set_waited(sequencer *self, const member *who, bool waited)
{
    for (uint64_t rest = who->info.seats; rest != 0; rest &= rest - 1) {
        self->seats[seats_lowest(rest)].waited = waited;
    }
}

static inline bool member_is_silent(const sequencer *self, const member *who)
{
    return !who->channel.direct && self->core->now_us - who->channel.heard_us > CHANNEL_GIVE_UP_US;
}

static inline uint32_t member_hash(const member *who, iron_tick tick)
{
    return who->hashes[tick % MEMBER_HASHES];
}

static inline uint32_t agreed_hash(const sequencer *self, iron_tick tick)
{
    return self->agreed_hashes[tick % AGREED_HASHES];
}

#endif
