/* Tags. They form a tree by their dots: a unit that has `state.stunned` also has `state`. */
#ifndef SIM_RULES_MODEL_TAGS_H
#define SIM_RULES_MODEL_TAGS_H

#include "sim/rules/model/definition.h"

/* `column` is that of a unit's added count, if anything can add the tag. */
typedef struct tag_def {
    def id;
    const struct tag_def *parent;
    uint32_t count_word; /* which 32-bit word of a unit's row counts it */
    uint32_t carried;    /* from 1, if a cause can carry it */
    bool can_be_added, triggers;
} tag_def;

typedef ARRAY(const tag_def *) tag_list;

/* Whether `held` is `wanted` or below it. */
static inline bool tag_matches(const tag_def *held, const tag_def *wanted)
{
    while (held && held != wanted) {
        held = held->parent;
    }
    return held != NULL;
}

static inline bool tags_match(const tag_list *held, const tag_def *wanted)
{
    for (uint32_t i = 0; i < held->count; i++) {
        if (tag_matches(held->at[i], wanted)) {
            return true;
        }
    }
    return false;
}

static inline bool tags_match_any(const tag_list *held, const tag_list *wanted)
{
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (tags_match(held, wanted->at[i])) {
            return true;
        }
    }
    return false;
}

#endif
