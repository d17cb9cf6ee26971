/* Every kind of record. sim/world/kernel/record_kind.h says what each tells of itself. */
#include "sim/world/abilities/animations.h"
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/runs.h"
#include "sim/world/attributes/mailboxes.h"
#include "sim/world/effects/cues.h"
#include "sim/world/effects/effects.h"
#include "sim/world/items/slots.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/motion/movement.h"
#include "sim/world/sight/explored.h"
#include "sim/world/units/components.h"
#include "sim/world/units/features.h"
#include "sim/world/units/units.h"
#include "sim/world/volumes/volumes.h"

static const field_def WORLD_FIELDS[] = {
    FIELD(world_row, tick, HOLDS_WITHIN(-1, MAX_TICK)),
    FIELD(world_row, seed, HOLDS_BITS),
    FIELD(world_row, players, HOLDS_WITHIN(0, IRON_MAX_PLAYERS)),
    FIELD(world_row, random, HOLDS_BITS),
    FIELD(world_row, last_shot, HOLDS_SERIAL),
    FIELD(world_row, ended, HOLDS_FLAG),
    FIELD(world_row, result, HOLDS_NAME(KIND_ANY)),
    FIELD(world_row, winner, HOLDS_NUMBER),
    END_OF_FIELDS,
};

static uint32_t only_one(const iron_rules *rules, uint32_t limit_value)
{
    (void)rules;
    (void)limit_value;
    return 1;
}

static const record_kind WORLD_KIND = {
    .table = TABLE_WORLD,
    .name = "world",
    .width = WIDTH_OF(world_row),
    .fields = WORLD_FIELDS,
    .capacity = only_one,
};

/* When a unit is destroyed its records end in this order. Their events and hooks show it, so add a new kind at the end.
 */
const record_kind *const RECORD_KINDS[TABLE_TOTAL] = {
    &VOLUME_KIND, &ANIMATION_KIND, &RUN_KIND,     &EFFECT_KIND, &GRANT_KIND, &CUE_KIND,
    &SLOT_KIND,   &COMPONENT_KIND, &ADDON_KIND,   &MOTION_KIND, &MAIL_KIND,  &ENTRY_KIND,
    &UNIT_KIND,   &TIE_KIND,       &FEATURE_KIND, &PLAYER_KIND, &WORLD_KIND, &FOG_KIND,
};
