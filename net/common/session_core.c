#include "net/common/session_core.h"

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

void context_notify(const net_context *context, const char *format, ...)
{
    if (context->options.notify) {
        char line[WIRE_REASON_SIZE];
        va_list arguments;
        va_start(arguments, format);
        format_line(line, format, arguments);
        va_end(arguments);
        context->options.notify(context->options.user, line);
    }
}

void context_end(net_context *context, iron_end_reason reason, const char *format, ...)
{
    if (context->info.end_reason == IRON_END_NONE) {
        va_list arguments;
        va_start(arguments, format);
        format_line(context->end_message, format, arguments);
        va_end(arguments);
        context->info.end_reason = reason;
    }
}

const char *context_end_text(iron_end_reason reason)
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

int64_t context_ticks(const net_context *context, uint64_t time_us)
{
    return (int64_t)(time_us < UINT32_MAX ? time_us : UINT32_MAX) * context->tick_rate;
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

uint32_t command_queue_take(command_queue *queue, iron_command *commands, uint32_t room)
{
    uint32_t count = queue->count < room ? queue->count : room;
    if (count > 0) {
        queue->count -= count;
        memcpy(commands, queue->items, count * sizeof *commands);
        memmove(queue->items, queue->items + count, queue->count * sizeof *commands);
    }
    return count;
}
