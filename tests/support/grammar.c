#include "tests/support/grammar.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

uint32_t roll(dice *d, uint32_t sides)
{
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (d->state ^ d->state >> 29) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)(mixed >> 32) % sides;
}

static const char *choose(const production *grammar, dice *d, const char *name, size_t length, bool first)
{
    for (size_t i = 0; grammar[i].name; i++) {
        if (strlen(grammar[i].name) != length || memcmp(grammar[i].name, name, length) != 0) {
            continue;
        }
        const char *choice = grammar[i].choices;
        uint32_t count = 1;
        for (const char *bar = strchr(choice, '|'); bar; bar = strchr(bar + 1, '|')) {
            count++;
        }
        for (uint32_t skipped = first ? 0 : roll(d, count); skipped > 0; skipped--) {
            choice += strcspn(choice, "|") + 1;
        }
        return choice;
    }
    abort();
}

static void expand(const production *grammar, dice *d, const char *pattern, int depth, rig_text *out)
{
    for (;;) {
        size_t length = strcspn(pattern, "$|");
        rig_add(out, "%.*s", (int)length, pattern);
        if (pattern[length] != '$') {
            return;
        }
        const char *name = pattern + length + 1;
        length = strcspn(name, "$?");
        if (name[length] == '$' || roll(d, 3) == 0) {
            expand(grammar, d, choose(grammar, d, name, length, depth > 14), depth + 1, out);
        }
        pattern = name + length + 1;
    }
}

void grammar_expand(const production *grammar, dice *d, const char *pattern, rig_text *out)
{
    expand(grammar, d, pattern, 0, out);
}
