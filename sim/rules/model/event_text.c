/* The words for kinds of event and their flags. */
#include "base/compiler.h"

#include <ironstep/event.h>

typedef struct words {
    const char *const *at;
    size_t count;
} words;

#define WORDS_OF(array) ((words){array, COUNT_OF(array)})

/* Each list is by number, from 0. */
static const char *const KINDS[] = {NULL,
                                    "fault",
                                    "player_joined",
                                    "player_left",
                                    "command",
                                    "match_ended",
                                    "spawned",
                                    "destroyed",
                                    "level_changed",
                                    "team_changed",
                                    "possessed",
                                    "teleported",
                                    "attribute_changed",
                                    "mailbox_resolved",
                                    "hit_refused",
                                    "tag_added",
                                    "tag_removed",
                                    "signal",
                                    "effect_applied",
                                    "effect_refused",
                                    "effect_changed",
                                    "effect_inhibited",
                                    "effect_resumed",
                                    "effect_ended",
                                    "ability_granted",
                                    "ability_revoked",
                                    "ability_avatar_set",
                                    "ability_checked",
                                    "ability_failed",
                                    "ability_started",
                                    "ability_retriggered",
                                    "ability_committed",
                                    "ability_executed",
                                    "ability_phase",
                                    "ability_cancelled",
                                    "ability_ended",
                                    "animation_started",
                                    "animation_ended",
                                    "volume_started",
                                    "volume_ended",
                                    "hit",
                                    "shape",
                                    "cue",
                                    "cue_started",
                                    "cue_stopped",
                                    "inventory_changed",
                                    "inventory_loaded",
                                    "slot_changed",
                                    "component_reached",
                                    "unit_ready",
                                    "feature_enabled",
                                    "feature_disabled",
                                    "feature_added",
                                    "feature_removed",
                                    "sight_gained",
                                    "sight_lost"};
static const char *const FAULTS[] = {NULL,          "divide_by_zero", "domain", "missing_param", "cycle",    "too_deep",
                                     "out_of_work", "flicker",        "full",   "bad_input",     "bad_slot", "state"};
static const char *const EFFECT_REFUSALS[] = {NULL,     "immune",      "require",     "remove_when",
                                              "chance", "intercepted", "lower_level", "overflow"};
static const char *const ENDINGS[] = {"naturally", "early", "with_unit"};
static const char *const SHAPES[] = {NULL, "circle", "cone", "box", "line"};

/* By bit. */
static const char *const REFUSALS[] = {"group",     "cooldown", "cost",        "tags", "blocked",
                                       "condition", "active",   "not_granted", "range"};

static const char *word(words among, uint32_t number)
{
    return number < among.count ? among.at[number] : NULL;
}

const char *iron_event_kind_text(iron_event_kind kind)
{
    return word(WORDS_OF(KINDS), (uint32_t)kind);
}

static const char *refusal_text(uint32_t flag)
{
    for (uint32_t bit = 0; bit < COUNT_OF(REFUSALS); bit++) {
        if (flag == UINT32_C(1) << bit) {
            return REFUSALS[bit];
        }
    }
    return NULL;
}

const char *iron_event_flag_text(iron_event_kind kind, uint32_t flag)
{
    switch (kind) {
    case IRON_EVENT_FAULT:
        return word(WORDS_OF(FAULTS), flag);
    case IRON_EVENT_EFFECT_REFUSED:
        return word(WORDS_OF(EFFECT_REFUSALS), flag);
    case IRON_EVENT_ABILITY_FAILED:
        return refusal_text(flag);
    case IRON_EVENT_SHAPE:
        return word(WORDS_OF(SHAPES), flag);
    case IRON_EVENT_EFFECT_ENDED:
    case IRON_EVENT_ABILITY_ENDED:
    case IRON_EVENT_ANIMATION_ENDED:
    case IRON_EVENT_VOLUME_ENDED:
    case IRON_EVENT_SIGHT_LOST:
        return word(WORDS_OF(ENDINGS), flag);
    default:
        return NULL;
    }
}
