/* Characters that pass for an ASCII space or sign, or for nothing at all. Input methods for Chinese and Japanese, word
 * processors and web pages put them where the ASCII one was meant. They are fine in free text, so this module only
 * helps to explain something that has gone wrong. */
#ifndef SIM_RULES_LOAD_YAML_LOOKALIKES_H
#define SIM_RULES_LOAD_YAML_LOOKALIKES_H

#include "base/private_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lookalike {
    uint32_t code;    /* 0 if the character is no lookalike */
    char meant;       /* the ASCII character, or 0 if there is none. A space for one that is invisible */
    const char *name; /* such as "a full-width colon" */
    size_t length;    /* in bytes */
} lookalike;

/* Of the character that `text` starts with. */
lookalike lookalike_at(const char *text);

/* Names it, and says what to write instead. Returns `text`. */
enum { LOOKALIKE_TEXT_SIZE = 128 };
const char *lookalike_explain(lookalike found, char text[LOOKALIKE_TEXT_SIZE]);

/* If `text` starts with a name and then a colon that YAML does not take for one, as in `key:value` or after a
 * full-width colon, where that colon is. Else NULL. */
const char *failed_colon(const char *text);

#endif
