/* Datagrams to and from bytes, as docs/internals/wire.md lays them out. Each message has a struct, a function that
 * writes it and one that reads it. A reader that meets anything wrong fails, and stays failed, so a caller checks once,
 * at the end. */
#ifndef NET_WIRE_WIRE_H
#define NET_WIRE_WIRE_H

#include "base/bytes.h"
#include "base/private_names.h"
#include "net/election/election.h"

#include <ironstep/fix.h>
#include <ironstep/session.h>

enum {
    WIRE_PROTOCOL = 2,
    WIRE_CHECK_SIZE = 4,
    WIRE_NAME_SIZE = 64, /* these two with a terminator */
    WIRE_REASON_SIZE = 512,
    WIRE_MAX_TRAITS = 64,
    WIRE_MAX_HASHES = 255,
    WIRE_PIECE_SIZE = 1024,
    WIRE_LANES = 2,
    WIRE_MAX_SPECTATORS = 64,
    WIRE_MAX_LINKS = IRON_MAX_PLAYERS + WIRE_MAX_SPECTATORS + 8,
    WIRE_MAX_DEADLINE_MS = 10000,
    WIRE_MAX_ERAS = 16,
    WIRE_MAX_EPOCH = 1 << 30,
    WIRE_MIN_HISTORY = 8,
    WIRE_MAX_HISTORY = 600
};

/* Counts of ticks stay below this, so that a clock in millionths of a tick cannot overflow. */
#define WIRE_MAX_TICKS (INT64_C(1) << 40)

typedef enum wire_type {
    WIRE_HELLO = 1,
    WIRE_CHALLENGE = 2,
    WIRE_WELCOME = 3,
    WIRE_CLOSE = 4,
    WIRE_BYE = 5,
    WIRE_DATA = 6,
    WIRE_DATA_AND_STATUS = 7,
    WIRE_PIECE = 8,
    WIRE_RECEIPT = 9,
    WIRE_LOBBY = 10,
    WIRE_NOTICE = 11
} wire_type;

typedef enum trait_kind { TRAIT_EXTENSION = 1, TRAIT_LIMIT = 2, TRAIT_FILE = 3 } trait_kind;

/* One part of a peer's game, so that a refusal can name the part that differs. */
typedef struct wire_trait {
    trait_kind kind;
    iron_name name;
    uint64_t number, hash;
    char text[WIRE_NAME_SIZE]; /* only an extension's is sent */
} wire_trait;

typedef struct wire_software {
    char build[WIRE_NAME_SIZE], library[WIRE_NAME_SIZE], platform[WIRE_NAME_SIZE];
} wire_software;

typedef struct wire_game {
    uint64_t identity, digest; /* of the rules; of all extensions and limits */
    char name[WIRE_NAME_SIZE];
    bool whole; /* no trait was left out for lack of room */
    uint32_t trait_count;
    wire_trait traits[WIRE_MAX_TRAITS];
} wire_game;

/* The part of the confirmed stream that one sequencer wrote. */
typedef struct wire_era {
    uint64_t epoch, offset;
    iron_tick first_tick;
} wire_era;

/* The latest eras of a stream, oldest first. */
typedef struct wire_lineage {
    uint32_t count;
    wire_era eras[WIRE_MAX_ERAS];
} wire_lineage;

typedef struct wire_hello {
    uint64_t protocol, nonce, cookie;
    bool spectator;
    int32_t seat;           /* the first that it wants, or IRON_ANY_SEAT */
    uint32_t local_players; /* how many seats it wants; 0 for a spectator */
    uint8_t token[IRON_TOKEN_SIZE];
    char name[WIRE_NAME_SIZE];
    wire_software software;
    wire_game game;

    uint64_t voter; /* its id in an election; 0 without the option takeover */
    bool returns;   /* it has been in this match, and has the rest */
    log_position held;
    int64_t ticks;        /* how many it has confirmed */
    iron_tick first_tick; /* the first of them that it ran itself */
} wire_hello;

typedef struct wire_welcome {
    uint64_t id; /* of the connection; a later one replaces it */
    uint64_t key, seed;
    int32_t seat;         /* the lowest of local_seats, or -1 */
    uint64_t local_seats; /* a bit for each of the peer's */
    uint32_t players, seats, history_ticks;
    int64_t ticks;
    iron_tick first_tick; /* if it is not 0, a snapshot of the tick before will follow */
    uint64_t offset;      /* where that tick begins in the confirmed stream */
    bool awaits_start;    /* the match's first players are not known until ORDER_START */
    uint32_t peer_id;
    uint64_t lobby_key; /* it stays the same through a resync */

    uint64_t match; /* 0 unless the match can be taken over, and then the rest follow */
    uint32_t links;
    wire_lineage lineage;
    bool carries_on;     /* the peer reads on from `offset` with the world that it has, and hashes from first_tick */
    iron_tick next_tick; /* then, the first that the sequencer has no frame of */
} wire_welcome;

typedef struct wire_close {
    iron_end_reason reason;
    char text[WIRE_REASON_SIZE];
} wire_close;

typedef struct peer_status {
    uint64_t serial;
    uint32_t stamp_us;
    bool measured; /* it knows the round trip, so it is ready to start */
    bool game_ended;
    uint32_t rtt_ms, jitter_ms, loss_percent;
    iron_tick first_hashed;
    uint32_t hash_count;
    uint32_t hashes[WIRE_MAX_HASHES];
} peer_status;

typedef enum match_phase {
    MATCH_WAITING = 0,
    MATCH_RUNNING = 1,
    MATCH_PAUSED = 2,
    MATCH_DESYNCED = 3,
    MATCH_ENDING = 4,
    MATCH_ELECTING = 5
} match_phase;

/* `confirmed`, `agreed` and `hashed` count ticks, so each is one more than the last such tick. */
typedef struct sequencer_status {
    uint64_t serial;
    match_phase phase;
    bool has_echo;
    uint32_t echo_us; /* the peer's latest stamp, plus the time for which it was held */
    int64_t clock;    /* in millionths of a tick */
    int64_t confirmed, agreed, hashed;
    uint64_t present, interrupted_by;
} sequencer_status;

static inline uint64_t seat_bit(int32_t seat)
{
    return seat < 0 ? 0 : UINT64_C(1) << seat;
}

static inline uint64_t seats_below(uint32_t count)
{
    return count >= IRON_MAX_PLAYERS ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline uint32_t seats_count(uint64_t seats)
{
    uint32_t count = 0;
    for (; seats != 0; seats &= seats - 1) {
        count++;
    }
    return count;
}

/* -1 if there is none. */
static inline int32_t seats_lowest(uint64_t seats)
{
    return seats == 0 ? -1 : (int32_t)seats_count(~seats & (seats - 1));
}

/* A datagram begins with its type, and ends with a check that is seeded by a key of its connection and direction. */
writer wire_begin(uint8_t datagram[IRON_MAX_DATAGRAM], wire_type type);
size_t wire_seal(writer *out, uint64_t key);

/* What lies between the two, or a reader that has failed. */
reader wire_open(const uint8_t *datagram, size_t size, uint64_t key);

void wire_write_u16(writer *out, uint64_t value);

/* The number nearest to `expected` that has these low 16 bits. */
uint64_t wire_read_u16(reader *in, uint64_t expected);

/* Fails the reader above `most`. */
uint64_t wire_read_up_to(reader *in, uint64_t most);

/* Copies as much as fits, with a question mark for each control character or byte that is not UTF-8. */
void wire_copy_text(char *text, size_t capacity, const char *from, size_t size);

void wire_write_text(writer *out, const char *text);
void wire_read_text(reader *in, char *text, size_t capacity);

void wire_write_lineage(writer *out, const wire_lineage *lineage);
void wire_read_lineage(reader *in, wire_lineage *lineage);

void wire_write_software(writer *out, const wire_software *software);
void wire_read_software(reader *in, wire_software *software);

/* Leaves out the traits that do not fit. Of another protocol's hello, only the protocol and the nonce are read. */
void wire_write_hello(writer *out, const wire_hello *hello);
bool wire_read_hello(reader *in, wire_hello *hello);

void wire_write_welcome(writer *out, const wire_welcome *welcome);
bool wire_read_welcome(reader *in, wire_welcome *welcome);

void wire_write_close(writer *out, const wire_close *close);
bool wire_read_close(reader *in, wire_close *close);

void wire_write_peer_status(writer *out, const peer_status *status);
void wire_read_peer_status(reader *in, peer_status *status);

void wire_write_sequencer_status(writer *out, const sequencer_status *status);
void wire_read_sequencer_status(reader *in, sequencer_status *status);

#endif
