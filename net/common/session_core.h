/* What a session's sequencer and peer both use: its rules and options, the time, what the caller is shown of it, and
 * the latest desync. Each of the two keeps a pointer to the one core. */
#ifndef NET_COMMON_SESSION_CORE_H
#define NET_COMMON_SESSION_CORE_H

#include "base/buffer.h"
#include "base/compiler.h"
#include "net/common/lobby.h"

enum { MAX_WINDOW = 120, MAX_DELAY = 120, COMMAND_QUEUE = 64 };

/* A frame has room for this many commands from seats, and keeps the rest for the host. */
enum { SEATS_COMMANDS = IRON_MAX_COMMANDS - COMMAND_QUEUE };

typedef struct command_queue {
    uint32_t count;
    iron_command commands[COMMAND_QUEUE];
} command_queue;

typedef struct desync_case desync_case;

/* The replay that this peer made as one side of a desync, until the report arrives and takes it. */
typedef struct kept_replay {
    uint64_t inquiry;
    uint32_t side;
    byte_buffer replay;
} kept_replay;

typedef struct session_core {
    iron_session *session;
    const iron_rules *rules;
    iron_session_options options;
    iron_session_info info;
    uint64_t now_us;
    uint32_t tick_rate;
    wire_hello hello; /* this side's game and software */
    lobby lobby;
    struct succession *succession; /* NULL without the option takeover */
    uint64_t draws;
    desync_case *desync;
    kept_replay own_evidence;
    char end_message[WIRE_REASON_SIZE];
} session_core;

static inline int64_t smaller_of(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

static inline int64_t larger_of(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

void session_notify(const session_core *core, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says why the session ends, unless that has been said. */
void session_note_end(session_core *core, iron_end_reason reason, const char *format, ...) PRINTF_LIKE(3, 4);

/* The words for an end that reaches everyone through the confirmed stream. */
const char *end_reason_text(iron_end_reason reason);

/* A number that is not 0, and that no other draw of this or another session is likely to give. It is no secret. */
uint64_t session_draw(session_core *core);

/* Microseconds as millionths of a tick. */
int64_t session_ticks_of(const session_core *core, uint64_t time_us);

/* Appends as snprintf would write: `size` counts on past the capacity, and the text stays terminated. */
void text_append(writer *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* "player 3" or "players 0, 1, 4". */
void text_append_seats(writer *text, uint64_t seats);

/* Moves up to `room` of the oldest commands to `commands`, and returns how many. */
uint32_t command_queue_take(command_queue *queue, iron_command *commands, uint32_t room);

#endif
