#include "sim/rules/load/suggestion.h"

#include "base/edit_distance.h"
#include "sim/rules/load/ceiling.h"

#include <stdio.h>
#include <string.h>

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

suggestion suggestion_for(const char *wanted, size_t length)
{
    return (suggestion){.wanted = wanted, .length = length, .distance = smaller(length / 3 + 2, smaller(length, 4))};
}

void suggest(suggestion *s, const char *candidate)
{
    size_t length = strlen(candidate);
    size_t distance = edit_distance(s->wanted, s->length, candidate, length, s->distance);
    if (length <= MAX_NAME_LENGTH && distance < s->distance) {
        s->distance = distance;
        s->best = candidate;
    }
}

void suggest_kind(suggestion *s, loader *l, int kind)
{
    for (uint32_t i = 0; i < l->rules->defs[kind].count && !loader_stopped(l); i++) {
        ceiling_count(l, s->length < MAX_NAME_LENGTH ? s->length : 1);
        suggest(s, l->rules->defs[kind].at[i]->text);
    }
}

const char *suggestion_text(suggestion *s)
{
    if (s->best) {
        (void)snprintf(s->text, sizeof s->text, "; did you mean '%s'?", s->best);
    }
    return s->text;
}
