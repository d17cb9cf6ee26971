/* Sessions: one match played by several peers, in lockstep or with rollback. A session has no socket, clock or
 * randomness of its own. Use it from one thread at a time. Each turn of the caller's loop is:
 *
 *     iron_session_receive    for each datagram that has arrived
 *     iron_session_set_input
 *     iron_session_update
 *     iron_session_send       until it gives 0
 *     iron_session_event      for each event; then draw iron_session_info.world
 *
 * Turn at least once a tick. `now_us` is any clock that never goes back, in microseconds.
 *
 * LINKS. The network is a star around the sequencer. A link is a number for one connection of the transport. A peer
 * that joins has link 0 alone, to the sequencer. A sequencer has links 0 to link_count - 1, and its transport chooses:
 * it gives each new connection a number that it is not using, and passes that with the connection's datagrams. The
 * session needs no notice of a new connection. A link is IRON_LINK_FREE until the peer's greeting is accepted, and free
 * again when the session is done with it. So a transport closes a connection whose link has become free again, or has
 * stayed free for some seconds, and calls iron_session_disconnect whenever it closes one or loses one.
 *
 * The transport may lose, repeat and reorder datagrams. Keeping strangers out and encrypting are its job.
 *
 * SEATS. A seat belongs to a token, never to a link or an address. The joining peer makes its own token from a secure
 * random source, and keeps it wherever a restart will find it. The first time, the sequencer binds a free seat to the
 * token. Whoever shows that token later gets the same seat, over any link, and the seat's old link is closed. */
#ifndef IRONSTEP_SESSION_H
#define IRONSTEP_SESSION_H

#include "replay.h"

#ifdef __cplusplus
extern "C" {
#endif

#define IRON_MAX_DATAGRAM 1171    /* 1,200 bytes inside a DTLS record */
#define IRON_DATAGRAM_OVERHEAD 57 /* the bytes that IPv4, UDP and DTLS add to each */
#define IRON_TOKEN_SIZE 16
#define IRON_ANY_SEAT (-1)
#define IRON_AUTOMATIC_DELAY (-1)
#define IRON_MAX_MESSAGE 1024       /* bytes in a message of the lobby */
#define IRON_ADDRESS_SIZE 128       /* of a peer's address, with its terminator */
#define IRON_MAX_OUTGOING_LINKS 132 /* with the option `takeover`: see "Taking over" below */
#define IRON_EVERYONE 0             /* for iron_session_post, in place of a peer's id */

typedef struct iron_session iron_session;

typedef enum iron_role {
    IRON_ROLE_HOST = 0,     /* the sequencer, and a player in seat 0 */
    IRON_ROLE_RELAY = 1,    /* the sequencer alone. It has no world, so it cannot record */
    IRON_ROLE_REFEREE = 2,  /* a relay that simulates, and so decides who is at fault in a desync */
    IRON_ROLE_PLAYER = 3,   /* joins a sequencer */
    IRON_ROLE_SPECTATOR = 4 /* joins without a seat, and holds up nobody */
} iron_role;

/* What the sequencer does once everyone has the report of a desync. Where nobody is known to be at fault, those who
 * differ from the report's first side are dropped or resynced. The sequencer's own world is never dropped. */
typedef enum iron_remedy {
    IRON_REMEDY_STOP = 0,
    IRON_REMEDY_DROP = 1,
    IRON_REMEDY_RESYNC = 2,
    IRON_REMEDY_ASK = 3 /* hold the match until iron_session_resolve */
} iron_remedy;

typedef struct iron_session_options {
    size_t size;
    iron_allocator allocator;
    iron_role role;

    /* Random, and new for every session that is created, restarts included. It tells this session's datagrams from
     * those of an earlier one. 0 is refused. */
    uint64_t nonce;
    const char *build; /* the game's own version, for desync reports; at most 63 bytes. May be NULL */

    /* ---- For a player that joins ---- */
    uint8_t token[IRON_TOKEN_SIZE]; /* secret and random. All zero is refused */
    int32_t seat;                   /* the seat wanted, or IRON_ANY_SEAT, the default */

    /* ---- For the sequencer, which tells the others ---- */
    uint64_t seed;
    uint32_t players;       /* the match starts when seats 0 to players - 1 are taken. Default 2 */
    uint32_t seats;         /* up to 64; those past `players` are for late joiners. 0, the default, means `players` */
    uint32_t spectators;    /* how many may watch; up to 64. Default 4 */
    int64_t ticks;          /* the match's length. 0, the default, means until the rules end it */
    uint32_t deadline_ms;   /* a later input is replaced by the seat's last. 0, the default, waits for it */
    uint32_t history_ticks; /* how far play may run past the last tick that all agreed on; 8 to 600. Default 256 */
    bool detect_desyncs;    /* default true */
    iron_remedy remedy;     /* default IRON_REMEDY_STOP */

    /* ---- For every peer ---- */
    uint32_t window;        /* how many ticks it may predict, up to 120. 0 is lockstep. Default 8 */
    int32_t input_delay;    /* in ticks, up to 120, or IRON_AUTOMATIC_DELAY, the default */
    uint32_t timeout_ms;    /* a link that is silent for this long is lost. Default 15,000 */
    uint32_t max_events;    /* in a tick. Default 4,096 */
    size_t rewind_bytes;    /* as in iron_world_options. Default 8 MiB, and a multiple of it for a large world */
    size_t snapshot_bytes;  /* the largest snapshot, or evidence of a desync, to send or take. Default 16 MiB */
    iron_tick corrupt_tick; /* to rehearse a desync, alters an attribute on this peer in that tick. Default -1 */

    /* Recording. Confirmed ticks go to the file `record_path`, or else to the recorder that `record` makes of the world
     * (NULL for none), which the session finishes and destroys. A late joiner's replay starts at its snapshot. A resync
     * starts another replay: `record` is called again, and "a.replay" is followed by "a-2.replay". If recording fails
     * the match goes on: see iron_session_info.recording. */
    const char *record_path;
    const iron_recorder_options *record_options; /* for record_path; NULL for the defaults; must outlive the session */
    iron_recorder *(*record)(void *user, const iron_world *world);

    /* Called inside iron_session_update just before the input for `tick` is taken, for bots and scripted input. It may
     * call iron_session_set_input and iron_session_command, and nothing else that changes the session. May be NULL. */
    void (*sample)(void *user, iron_session *session, iron_tick tick);

    /* One line for a log, such as "player 2 timed out". It holds no token and no control character. May be NULL. */
    void (*notify)(void *user, const char *message);
    void *user;

    /* How many seats this peer plays, for a couch or for bots: up to 64. 0, the default, means one for a host or a
     * player, and none for a referee. A sequencer's are the first seats, and `seat` is the first of a player's. A relay
     * or a spectator has none. They share one token and one input delay, and come and go together. */
    uint32_t local_players;

    /* For the sequencer: the match starts at iron_session_start, and not when `players` have come. Until then no peer
     * has a world to show, and each may allocate once more to make it. Default false. */
    bool manual_start;

    /* This peer's name, which the others see in iron_peer_info. It is cut to 63 bytes. May be NULL. */
    const char *name;

    /* For the sequencer: how many times in a row one peer may be resynced, after a desync or for falling behind. The
     * next time, it is dropped. A minute of play without a resync starts the count again. Default 3. */
    uint32_t max_resyncs;

    /* Units and volumes get keys that survive a rollback, as in tracker.h. An event is then known by its unit's key and
     * not its id, and an update's retractions come before its other reports. Default false. */
    bool stable_keys;

    /* For the sequencer: a world to play on from, such as one that a snapshot was loaded into, or that of a replay's
     * player. It is copied. It gives the seed, and the match starts when the seats that are in it are taken, whatever
     * `players` says. `ticks` still counts from tick 0, and `seat` chooses the host's own. May be NULL. */
    const iron_world *resume;

    /* The match outlives its sequencer: see "Taking over" below. The sequencer must set it, and so must each peer that
     * is to take part. A host then needs a `token` too. Default false. */
    bool takeover;
} iron_session_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_session_options_init(iron_session_options *options, size_t size);

/* The rules must outlive the session. It makes its own world, and allocates for the last time as it does: a sequencer
 * here, the others when they are admitted. After that only a desync, a manual start and a takeover allocate. */
IRON_API iron_result iron_session_create(const iron_rules *rules, const iron_session_options *options,
                                         iron_session **session, iron_error *error);

/* Finishes the replay, and tells nobody: see iron_session_leave. */
IRON_API void iron_session_destroy(iron_session *session);

/* ---- The loop ---- */

/* False, and nothing but a count changes, if the datagram is malformed or belongs to another connection. */
IRON_API bool iron_session_receive(iron_session *session, uint32_t link, const void *datagram, size_t size,
                                   uint64_t now_us);

/* Runs what is due: confirms, rolls back, predicts. */
IRON_API void iron_session_update(iron_session *session, uint64_t now_us);

/* Writes the next datagram to send and its link, and returns its size, or 0 when there is none. */
IRON_API size_t iron_session_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* The transport has lost or closed this link's connection. The link is free at once. A player's seat leaves the match
 * and is kept for its token. On a peer that joined, the session ends. A free link is ignored. */
IRON_API void iron_session_disconnect(iron_session *session, uint32_t link);

/* ---- Playing ---- */

/* This peer's input, until it is set again. A button pressed and released between two ticks is held for one. */
IRON_API void iron_session_set_input(iron_session *session, const iron_input *input);

/* The seat of one of this peer's local_players, which count from 0. -1 past the last, and until it is admitted. */
IRON_API int32_t iron_session_local_seat(const iron_session *session, uint32_t index);

/* As iron_session_set_input, for one of the local_players. That function sets the input of the first. */
IRON_API iron_result iron_session_set_local_input(iron_session *session, uint32_t index, const iron_input *input,
                                                  iron_error *error);

/* Sends a command in the next tick that has room. If `command->player` is IRON_HOST it comes from the host, which only
 * a sequencer may ask for. Otherwise it comes from this peer's own seat, whatever `player` says, and must not be one
 * that the rules keep for the host. On a peer with several seats, `player` must be one of them. With 64 waiting already
 * for that seat it is IRON_ERROR_LIMIT. */
IRON_API iron_result iron_session_command(iron_session *session, const iron_command *command, iron_error *error);

/* In ticks, up to 120, or IRON_AUTOMATIC_DELAY. The delay in force moves there a tick at a time. */
IRON_API iron_result iron_session_set_delay(iron_session *session, int32_t input_delay, iron_error *error);

/* Leaves the match. A sequencer ends it, unless there is someone to take over. Keep the loop turning until
 * IRON_SESSION_ENDED, which takes a round trip or two, and at most 5 s. */
IRON_API void iron_session_leave(iron_session *session);

/* These three are for the sequencer alone. A kicked peer's seats are open to others, and closed to its token. */
IRON_API iron_result iron_session_kick(iron_session *session, uint32_t seat, iron_error *error);
IRON_API iron_result iron_session_pause(iron_session *session, bool paused, iron_error *error);
IRON_API iron_result iron_session_resolve(iron_session *session, iron_remedy remedy, iron_error *error);

/* ---- Looking ---- */

typedef enum iron_session_state {
    IRON_SESSION_CONNECTING = 0, /* not admitted yet */
    IRON_SESSION_WAITING = 1,    /* for the other players */
    IRON_SESSION_LOADING = 2,    /* a snapshot is on its way */
    IRON_SESSION_RUNNING = 3,
    IRON_SESSION_PAUSED = 4,
    IRON_SESSION_DESYNCED = 5, /* held, while evidence is gathered and until the sequencer's remedy */
    IRON_SESSION_ENDING = 6,
    IRON_SESSION_ENDED = 7,   /* the replay is finished. Send what iron_session_send still gives, then destroy it */
    IRON_SESSION_ELECTING = 8 /* only with `takeover`: held, until a sequencer has a majority behind it */
} iron_session_state;

typedef enum iron_end_reason {
    IRON_END_NONE = 0,
    IRON_END_FINISHED = 1,  /* the match ran its length, or the rules ended it */
    IRON_END_LEFT = 2,      /* by iron_session_leave, here */
    IRON_END_HOST_LEFT = 3, /* by iron_session_leave on the sequencer */
    IRON_END_KICKED = 4,
    IRON_END_LOST = 5,         /* the link fell silent or was disconnected; a relay has lost every player */
    IRON_END_REPLACED = 6,     /* the seat's token was shown on another connection */
    IRON_END_DESYNC = 7,       /* the match was stopped for one, or this peer dropped */
    IRON_END_INCOMPATIBLE = 8, /* another protocol, other rules or other extensions */
    IRON_END_REFUSED = 9,      /* no room, or the seat is another's */
    IRON_END_FAILED = 10       /* out of memory, past a limit, or the other side broke the protocol */
} iron_end_reason;

typedef struct iron_session_info {
    iron_session_state state;
    iron_end_reason end_reason;
    const char *end_message; /* why it ended, in words; "" until it has */
    iron_role role;
    int32_t seat; /* -1 for none, or none yet */
    uint32_t link_count;
    uint32_t players, seats; /* as in the sequencer's options; 0 until admitted */
    uint64_t present;        /* a bit for each seat in the match now or, before the start, ready for it */
    uint64_t awaited;        /* on the sequencer: the seats whose input is overdue */

    /* NULL on a relay, and until there is a state to show. After that the pointer stays the same. */
    const iron_world *world;
    iron_tick tick;           /* the world's, predicted ticks included */
    iron_tick confirmed_tick; /* the last that ran with everyone's real input; on a relay, the last sent */
    iron_tick agreed_tick;    /* the last on whose hash the players who keep up agree. A desync can lower it */
    uint64_t confirmed_hash;  /* the state's, at confirmed_tick */
    iron_fix fraction;        /* 0 to 1: how far to draw from the tick before `tick` towards `tick` */
    uint32_t input_delay;     /* in force */

    uint32_t event_count; /* of the last update */
    uint32_t loads;       /* snapshots loaded. When it moves, start the looping cues afresh from iron_world_cues */
    uint32_t desyncs;     /* reports so far. When it moves, see iron_session_desync */

    /* Totals */
    uint64_t events_dropped; /* past max_events */
    uint64_t rollbacks, rolled_back_ticks;
    uint64_t stalls;      /* ticks that were due and had to wait for input */
    uint64_t late_inputs; /* on the sequencer: inputs replaced at the deadline */
    uint64_t sent_datagrams, sent_bytes, received_datagrams, received_bytes, refused_datagrams; /* payloads only */
    iron_error recording; /* IRON_OK, or why recording stopped */

    uint64_t local_seats; /* a bit for each of this peer's seats, of which `seat` is the lowest */

    /* The lobby */
    uint32_t peer_id;       /* this peer's own; 0 until it is admitted */
    uint32_t peer_count;    /* who is there, this peer included */
    uint32_t peer_changes;  /* it moves when someone comes or goes */
    uint32_t message_count; /* of the last update */

    /* For a progress bar in IRON_SESSION_LOADING: how much of the snapshot has arrived. Both are 0 until it begins. */
    uint64_t load_received_bytes, load_total_bytes;

    /* The match has stood still for about half a second. `interrupted_by` has a bit for each seat that it waits for. If
     * that is 0, this peer cannot hear the sequencer. If it has this peer's own seat, the sequencer cannot hear it. */
    bool interrupted;
    uint64_t interrupted_by;

    /* Taking over. With `takeover`, `role` can change, and a joining peer's link_count grows when it is admitted. */
    bool takeover;  /* this peer and the sequencer both have the option */
    bool forked;    /* the match has gone on with no majority */
    uint64_t epoch; /* 0 under the first sequencer, and higher under each that follows */
} iron_session_info;

/* Valid as long as the session, and brought up to date by each call that changes it. */
IRON_API const iron_session_info *iron_session_describe(const iron_session *session);

typedef enum iron_link_state {
    IRON_LINK_FREE = 0,
    IRON_LINK_OPEN = 1,
    IRON_LINK_CLOSING = 2 /* its peer is out, and is being told why: keep carrying its datagrams */
} iron_link_state;

typedef struct iron_link_info {
    iron_link_state state;
    int32_t seat; /* of the peer that joined over it; -1 for a spectator */
    uint32_t rtt_us, jitter_us;
    iron_fix loss;       /* of what the sequencer sends, from 0 to 1 */
    uint64_t seats;      /* a bit for each seat of that peer, of which `seat` is the lowest */
    const char *address; /* where to connect, for an outgoing link that is in use. Otherwise NULL */
} iron_link_info;

/* NULL past link_count or, with `takeover`, past the outgoing links. Valid as long as the session. */
IRON_API const iron_link_info *iron_session_link(const iron_session *session, uint32_t link);

typedef enum iron_certainty {
    IRON_PREDICTED = 0, /* it comes once more, as one of the other two */
    IRON_CONFIRMED = 1,
    IRON_RETRACTED = 2
} iron_certainty;

/* Play a sound when `first` is set, and cut it short on IRON_RETRACTED. Count a kill on IRON_CONFIRMED. */
typedef struct iron_session_event_info {
    iron_certainty certainty;
    bool first; /* it has not been reported before */
    iron_tick tick;
    uint32_t occurrence; /* among the tick's events of the same kind, unit and name, from 0 */
    uint64_t key;        /* a hash of those five, the same each time that it is reported, and on every peer */
    const iron_event *event;
    uint64_t unit_key; /* iron_unit_key of the event's unit, just after its tick */
} iron_session_event_info;

/* One event of the last update, or NULL past the end. It and all that it points to are valid until the next update. */
IRON_API const iron_session_event_info *iron_session_event(const iron_session *session, uint32_t index);

/* ---- The lobby: who is there, and their messages. It is open from admission to the end, and is no part of the world
 * or the replay. ---- */

typedef struct iron_peer_info {
    uint32_t id; /* they count from 1, which is the sequencer's. A peer that connects again gets a new one */
    iron_role role;
    uint64_t seats;   /* a bit for each seat that it plays */
    const char *name; /* UTF-8 with no control character, or "". Two peers may choose the same */
} iron_peer_info;

/* In the order of their ids, or NULL past peer_count. Valid until the next receive or update. */
IRON_API const iron_peer_info *iron_session_peer(const iron_session *session, uint32_t index);

/* Sends up to IRON_MAX_MESSAGE bytes to the peer with the id `to`, or to IRON_EVERYONE, this peer included. A message
 * arrives once, in order, as long as both peers stay, and all see those to everyone in the same order. Messages go
 * slowly enough to leave the network to the match: while about 7 KB are waiting, this is IRON_ERROR_LIMIT. */
IRON_API iron_result iron_session_post(iron_session *session, uint32_t to, const void *data, size_t size,
                                       iron_error *error);

typedef struct iron_message_info {
    const iron_peer_info *from; /* the sequencer fills this in, so a peer cannot forge it */
    uint32_t to;                /* this peer's id, or IRON_EVERYONE */
    size_t size;
    const char *data; /* any bytes that the sender chose, not aligned, and then a zero that `size` does not count */
} iron_message_info;

/* One message of the last update, or NULL past the end. It and all that it points to are valid until the next. */
IRON_API const iron_message_info *iron_session_message(const iron_session *session, uint32_t index);

/* For a sequencer with manual_start: starts the match with the seats in iron_session_info.present. There must be at
 * least one. The other seats stay open to late joiners. */
IRON_API iron_result iron_session_start(iron_session *session, iron_error *error);

/* ---- Taking over ----
 *
 * When the sequencer leaves, or is silent for its timeout_ms, a majority of the players elects one of themselves. That
 * session's role becomes IRON_ROLE_HOST, and it allocates a sequencer. So once iron_session_info.takeover is set, a
 * transport does three more things:
 *
 *   - It takes connections on every peer, and numbers them below link_count, as a sequencer's transport does.
 *   - It gives iron_session_set_address what the others need in order to connect.
 *   - It connects the outgoing links, which are the IRON_MAX_OUTGOING_LINKS numbers from link_count up. When
 *     iron_session_send gives a datagram for one that has no connection, it connects to the link's `address`; the
 *     datagram may be lost. It closes any link that has gone back to IRON_LINK_FREE, link 0 included, and calls
 *     iron_session_disconnect as for any other. */

/* Text that means something to the transport, such as "HOST:PORT". Every peer of the match is told it. A player has no
 * vote until it has given one. */
IRON_API iron_result iron_session_set_address(iron_session *session, const char *address, iron_error *error);

/* In IRON_SESSION_ELECTING, asks to go on even with no majority. Once no majority has been in reach for 2 s, this
 * peer plays on with those in reach who have asked too, and their replays mark a fork. With a majority it has no
 * effect. */
IRON_API iron_result iron_session_fork(iron_session *session, iron_error *error);

/* For the sequencer: ends the match for everyone, where iron_session_leave would hand it over. */
IRON_API iron_result iron_session_end(iron_session *session, iron_error *error);

/* ---- Desyncs ---- */

typedef enum iron_verdict {
    IRON_VERDICT_UNDECIDED = 0, /* two players, or no majority: only that they differ */
    IRON_VERDICT_MAJORITY = 1,
    IRON_VERDICT_REFEREE = 2
} iron_verdict;

typedef enum iron_rerun {
    IRON_RERUN_UNKNOWN = 0,  /* that side gave no evidence */
    IRON_RERUN_SAME = 1,     /* running the tick again there gave the same state */
    IRON_RERUN_DIFFERENT = 2 /* it did not: something outside the state and the input had a hand in it */
} iron_rerun;

typedef struct iron_desync_side {
    int32_t seat;                /* -1 for a referee or a spectator */
    const char *build, *library; /* the game's version and Ironstep's */
    const char *platform;        /* such as "x86_64 linux gcc 12.2" */
    iron_rerun rerun;
} iron_desync_side;

typedef struct iron_desync {
    iron_tick tick; /* the first whose state differs */
    iron_verdict verdict;
    uint64_t at_fault;  /* a bit a seat; 0 if undecided, or if it is a spectator */
    uint64_t differing; /* the seats whose state differs from the first side's */
    bool reproduces;    /* both sides' re-runs gave what they had before */

    /* One peer that is in the right, if anyone is known to be, and one that differs from it. */
    const iron_desync_side *first, *second;

    /* The diff of the two sides' evidence: see iron_report_field. */
    const iron_report *report;
    iron_error report_error; /* IRON_OK, or why `report` is NULL: a side had no evidence to give, or memory ran out */
} iron_desync;

/* The latest report, or NULL. Valid until iron_session_info.desyncs moves, which a receive or an update may do. */
IRON_API const iron_desync *iron_session_desync(const iron_session *session);

/* Writes the latest report as PREFIX.txt, and each side's evidence as PREFIX-first.replay and PREFIX-second.replay, for
 * `ironstep diff` and `ironstep view`. A replay too large to send is written only by the peer that is that side. */
IRON_API iron_result iron_session_save_desync(const iron_session *session, const char *prefix, iron_error *error);

/* Writes the latest report in words, as snprintf would, and returns its whole length: 0 if there is none. */
IRON_API size_t iron_session_desync_text(const iron_session *session, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
