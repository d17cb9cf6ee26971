/* The half of a session that turns everyone's input into one confirmed stream. Its parts:
 *
 *     sequencer.c   the links' datagrams, the match's start and end
 *     admission.c   who gets in and to which seat, and who goes
 *     frames.c      a frame a tick, on time
 *     handover.c    snapshots for those who join late or start afresh
 *     agreement.c   comparing hashes
 *     dispute.c     who is right, when they differ
 *     inquiry.c     from a difference to a report and a remedy */
#ifndef NET_SEQUENCER_SEQUENCER_H
#define NET_SEQUENCER_SEQUENCER_H

#include "net/desync/report.h"
#include "net/wire/channel.h"

enum {
    SEQUENCER_STREAM_SIZE = 262144,
    MEMBER_HASHES = 1024, /* above WIRE_MAX_HISTORY + WIRE_MAX_HASHES */
    AGREED_HASHES = 4096,
    SPARE_LINKS = 8, /* for newcomers who will be refused, and players whose old link has not timed out */
    MEMBER_NAME_SIZE = 16
};

typedef enum member_stage {
    MEMBER_UNPLACED, /* it has no place in the stream yet */
    MEMBER_LOADING,  /* it lacks the snapshot that goes with its place */
    MEMBER_SYNCED
} member_stage;

/* What belongs to one place in the stream, and is forgotten when a member starts afresh. */
typedef struct standing {
    member_stage stage;
    wire_welcome welcome;
    bool greeted; /* it has answered the welcome */
    bool measured, game_ended;
    uint64_t welcome_us;

    uint64_t serial_heard, serial_sent;
    uint32_t stamp_us;
    uint64_t stamped_us, status_us;
    uint32_t statuses_owed;

    iron_tick input_tick; /* the last whose input has been taken */
    seat_turn turn;

    int64_t hashed, checked; /* counts of ticks: received; found equal to the agreed ones */
    bool voting;             /* no tick is agreed without it */
    bool suspect;            /* it differs, and waits for the remedy */
} standing;

/* The peer at the far end of a link. */
typedef struct member {
    iron_link_info info;
    uint64_t nonce, refused_nonce;
    uint64_t admissions; /* on this link, so that an old greeting is stale */
    bool referee, has_desynced;
    wire_software software;
    standing now;
    channel link;
    uint32_t hashes[MEMBER_HASHES];

    wire_close close; /* while the link is closing */
    uint64_t closed_us, close_sent_us;
    size_t reply_size; /* an answer to a greeting, which is sent once */
    uint8_t reply[IRON_MAX_DATAGRAM];
} member;

typedef struct seat_claim {
    uint8_t token[IRON_TOKEN_SIZE];
    bool claimed;
    bool vacated; /* a newcomer may have it */
    bool barred;  /* and its token may not */
    bool waited;  /* its input is waited for */
    member *holder;
    uint32_t presses; /* every button of the inputs that the next frame stands for */
} seat_claim;

typedef enum handover_stage { HANDOVER_NONE, HANDOVER_ORDERED, HANDOVER_RECEIVED, HANDOVER_TRUSTED } handover_stage;

typedef struct handover {
    handover_stage stage;
    uint64_t id, donor, offset;
    iron_tick first_tick;
    byte_buffer snapshot;
} handover;

typedef enum inquiry_stage { INQUIRY_NONE, INQUIRY_GATHERING, INQUIRY_TELLING } inquiry_stage;

typedef struct inquiry {
    inquiry_stage stage;
    bool holds; /* the match; a spectator's does not */
    iron_remedy remedy;
    uint64_t id, since_us;
    desync_finding finding;
    uint64_t sides[2]; /* connections */
    bool heard[2];
    byte_buffer evidence[2];
} inquiry;

typedef struct sequencer {
    net_context *context;
    member *members, *members_end; /* one for each link, then the session's own peer */
    uint8_t *inboxes;
    uint32_t next_to_send;
    seat_claim seats[IRON_MAX_PLAYERS];
    uint32_t seat_count;
    uint64_t last_id; /* of connections and parcels */

    match_phase phase;
    bool started, paused;
    int64_t clock;     /* in millionths of a tick */
    int64_t confirmed; /* counts of ticks */
    int64_t agreed;
    uint32_t agreed_hashes[AGREED_HASHES];
    bool disputed; /* players differ, and one who could decide it has yet to be heard */
    uint64_t disputed_us;

    outbox stream;
    uint64_t present, announced; /* the seats in the match: now, and as of the last frame */
    iron_frame frame;            /* the next */
    iron_input inputs_sent[IRON_MAX_PLAYERS];
    command_queue commands;
    uint8_t scratch[STREAM_RECORD_SIZE];

    handover transfer;
    inquiry probe;

    iron_end_reason end_reason;
    bool last_left_freely, hurried, end_written, done;
    uint64_t ending_us;
} sequencer;

static inline bool member_is_open(const member *who)
{
    return who->info.state == IRON_LINK_OPEN;
}

static inline bool member_is_synced(const member *who)
{
    return member_is_open(who) && who->now.stage == MEMBER_SYNCED;
}

/* Whether its state is the match's, and not only a view of it. */
static inline bool member_counts(const member *who)
{
    return member_is_synced(who) && (who->info.seat >= 0 || who->referee);
}

static inline bool member_is_quiet(const sequencer *self, const member *who)
{
    return !who->link.direct && self->context->now_us - who->link.heard_us > CHANNEL_QUIET_US;
}

static inline uint32_t member_hash(const member *who, iron_tick tick)
{
    return who->hashes[tick % MEMBER_HASHES];
}

static inline uint32_t agreed_hash(const sequencer *self, iron_tick tick)
{
    return self->agreed_hashes[tick % AGREED_HASHES];
}

/* ---- sequencer.c ---- */

iron_result sequencer_create(net_context *context, sequencer **created, iron_error *error);
void sequencer_destroy(sequencer *self);

/* The member for the session's own peer. */
member *sequencer_own_member(const sequencer *self);

/* The open member with this connection, or NULL. */
member *sequencer_find(const sequencer *self, uint64_t connection);

bool sequencer_receive(sequencer *self, member *who, const uint8_t *datagram, size_t size);
size_t sequencer_send(sequencer *self, member *who, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* An update is these two. A host's own peer gives its input in between. */
void sequencer_advance(sequencer *self, uint64_t elapsed_us);
void sequencer_settle(sequencer *self);

/* Adds an order to the confirmed stream. */
void sequencer_order(sequencer *self, const stream_order *order);

/* Confirms no more ticks, and ends once those so far are checked. A desync outranks an earlier reason. */
void sequencer_end(sequencer *self, iron_end_reason reason);

/* Stops every parcel in this lane, before its bytes are reused. */
void sequencer_clear_lane(sequencer *self, lane_number lane);

/* ---- admission.c ---- */

bool admission_take_hello(sequencer *self, member *who, const uint8_t *datagram, size_t size);
bool admission_take_bye(sequencer *self, member *who, const uint8_t *datagram, size_t size);

/* Frees a link at once. */
void admission_lose(sequencer *self, member *who, const char *how);

/* Frees it once the peer has been told why, in words that follow its name: "was kicked". */
void admission_expel(sequencer *self, member *who, iron_end_reason reason, const char *why);

iron_result admission_kick(sequencer *self, uint32_t number, iron_error *error);

/* "player 3", "a spectator" or "the referee". */
const char *member_name(const member *who, char name[MEMBER_NAME_SIZE]);

/* ---- frames.c ---- */

/* Confirms each tick that is due and has its input. */
void frames_confirm(sequencer *self);

/* ---- handover.c ---- */

/* Makes an open member start afresh, from a snapshot if the match has begun. */
void handover_restart(sequencer *self, member *who);

/* Gives up a snapshot that is on its way if it is from before `tick`, so that nobody starts from it and runs that tick.
 */
void handover_skip_past(sequencer *self, iron_tick tick);

void handover_update(sequencer *self);
void handover_take_piece(sequencer *self, member *who, const lane_piece *piece);

/* ---- agreement.c ---- */

void agreement_take_hashes(member *who, const peer_status *status);
void agreement_update(sequencer *self);

/* Whether the match has run as far past the last agreed tick as it may. Under a deadline, those who are to blame lose
 * their vote. */
bool agreement_holds_back(sequencer *self);

/* Whether `who` is the better one to give a snapshot or evidence. The session's own peer needs no network. After it
 * comes one that has been heard from lately, and then the lowest seat. `other` may be NULL. */
bool agreement_prefers(const sequencer *self, const member *who, const member *other);

/* The best such voter, other than `except`, or NULL. */
member *agreement_witness(const sequencer *self, const member *except);

/* ---- dispute.c ---- */

/* Players differ over `tick`, and over none before it. Opens an inquiry, or sets `disputed` and is called again. */
void dispute_judge(sequencer *self, iron_tick tick);

/* ---- inquiry.c ---- */

/* Every member that differs is marked as a suspect already. */
void inquiry_open(sequencer *self, iron_tick tick, iron_verdict verdict, const member *first, member *second);
void inquiry_update(sequencer *self);
void inquiry_take_piece(sequencer *self, member *who, const lane_piece *piece);

static inline bool inquiry_holds_match(const sequencer *self)
{
    return self->probe.stage != INQUIRY_NONE && self->probe.holds;
}

#endif
