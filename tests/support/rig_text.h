/* Text that a test builds piece by piece, such as generated rules. */
#ifndef TESTS_SUPPORT_RIG_TEXT_H
#define TESTS_SUPPORT_RIG_TEXT_H

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>

/* All zero is empty. */
typedef struct rig_text {
    char *at;
    size_t size, room;
} rig_text;

void rig_add(rig_text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds `pattern` `count` times, with the round's number for each '#'. */
void rig_repeat(rig_text *text, const char *pattern, uint32_t count);
void rig_clear(rig_text *text);

#endif
