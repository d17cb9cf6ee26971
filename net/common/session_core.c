#include "net/common/session_core.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

static void format_line(char line[WIRE_REASON_SIZE], const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void format_line(char line[WIRE_REASON_SIZE], const char *format, va_list arguments)
{
    char raw[WIRE_REASON_SIZE + 4];
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    wire_copy_text(line, WIRE_REASON_SIZE, raw, strlen(raw));
}

void session_notify(const session_core *core, const char *format, ...)
{
    if (core->options.notify) {
        char line[WIRE_REASON_SIZE];
        va_list arguments;
        va_start(arguments, format);
        format_line(line, format, arguments);
        va_end(arguments);
        core->options.notify(core->options.user, line);
    }
}

void session_note_end(session_core *core, iron_end_reason reason, const char *format, ...)
{
    if (core->info.end_reason == IRON_END_NONE) {
        va_list arguments;
        va_start(arguments, format);
        format_line(core->end_message, format, arguments);
        va_end(arguments);
        core->info.end_reason = reason;
    }
}

const char *end_reason_text(iron_end_reason reason)
{
    switch (reason) {
    case IRON_END_FINISHED:
        return "the match is over";
    case IRON_END_DESYNC:
        return "the match was stopped for a desync";
    case IRON_END_LOST:
        return "no player is left who has the match's state";
    default:
        return "the host ended the match";
    }
}

uint64_t session_draw(session_core *core)
{
    uint8_t bytes[16];
    le64_store(bytes, core->options.nonce);
    le64_store(bytes + 8, ++core->draws);
    return XXH3_64bits(bytes, sizeof bytes) | 1;
}

int64_t session_ticks_of(const session_core *core, uint64_t time_us)
{
    return (int64_t)(time_us < UINT32_MAX ? time_us : UINT32_MAX) * core->tick_rate;
}

void text_append(writer *text, const char *format, ...)
{
    bool has_room = text->size < text->capacity;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(has_room ? (char *)text->data + text->size : NULL,
                           has_room ? text->capacity - text->size : 0, format, arguments);
    va_end(arguments);
    text->size += length > 0 ? (size_t)length : 0;
}

void text_append_seats(writer *text, uint64_t seats)
{
    const char *separator = seats_count(seats) > 1 ? "players " : "player ";
    for (; seats != 0; seats &= seats - 1) {
        text_append(text, "%s%d", separator, (int)seats_lowest(seats));
        separator = ", ";
    }
}

uint32_t command_queue_take(command_queue *queue, iron_command *commands, uint32_t room)
{
    uint32_t count = queue->count < room ? queue->count : room;
    if (count > 0) {
        queue->count -= count;
        memcpy(commands, queue->commands, count * sizeof *commands);
        memmove(queue->commands, queue->commands + count, queue->count * sizeof *commands);
    }
    return count;
}
