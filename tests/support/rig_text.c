#include "tests/support/rig_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *make_room(rig_text *text, size_t more)
{
    if (text->size + more >= text->room) {
        text->room = 2 * (text->size + more) + 64;
        char *grown = realloc(text->at, text->room);
        if (!grown) {
            abort();
        }
        text->at = grown;
    }
    return text->at + text->size;
}

void rig_add(rig_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(make_room(text, length), length + 1, format, arguments);
    va_end(arguments);
    text->size += length;
}

void rig_repeat(rig_text *text, const char *pattern, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (const char *part = pattern; *part;) {
            size_t length = strcspn(part, "#");
            memcpy(make_room(text, length), part, length);
            text->size += length;
            text->at[text->size] = '\0';
            part += length;
            if (*part) {
                rig_add(text, "%u", i);
                part++;
            }
        }
    }
}

void rig_clear(rig_text *text)
{
    free(text->at);
    *text = (rig_text){NULL, 0, 0};
}
