/* What a session's two halves share. The sequencer orders input and simulates nothing; the peer simulates and orders
 * nothing. A host is both, joined by a link like any other. */
#ifndef NET_COMMON_SESSION_CORE_H
#define NET_COMMON_SESSION_CORE_H

#include "base/buffer.h"
#include "base/compiler.h"
#include "net/wire/wire.h"

enum { MAX_WINDOW = 120, MAX_DELAY = 120, COMMAND_QUEUE = 64 };

typedef struct command_queue {
    uint32_t count;
    iron_command items[COMMAND_QUEUE];
} command_queue;

typedef struct desync_case desync_case;

typedef struct net_context {
    iron_session *session;
    const iron_rules *rules;
    iron_session_options options;
    iron_session_info info;
    uint64_t now_us;
    uint32_t tick_rate;
    wire_hello hello; /* this side's game and software */
    desync_case *desync;
    char end_message[WIRE_REASON_SIZE];
} net_context;

static inline int64_t least_of(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

static inline int64_t most_of(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

static inline uint64_t seat_bit(int32_t seat)
{
    return seat < 0 ? 0 : UINT64_C(1) << seat;
}

void context_notify(const net_context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says why the session ends, unless that has been said. */
void context_end(net_context *context, iron_end_reason reason, const char *format, ...) PRINTF_LIKE(3, 4);

/* The words for an end that reaches everyone through the confirmed stream. */
const char *context_end_text(iron_end_reason reason);

/* Microseconds as millionths of a tick. */
int64_t context_ticks(const net_context *context, uint64_t time_us);

/* Appends as snprintf would write: `size` counts on past the capacity, and the text stays terminated. */
void text_append(writer *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Moves up to `room` of the oldest commands to `commands`, and returns how many. */
uint32_t command_queue_take(command_queue *queue, iron_command *commands, uint32_t room);

#endif
