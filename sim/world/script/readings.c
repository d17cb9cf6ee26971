#include "sim/world/script/readings.h"

#include "sim/world/abilities/readings.h"
#include "sim/world/effects/readings.h"
#include "sim/world/items/readings.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/paths.h"
#include "sim/world/motion/readings.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/sight/seen.h"
#include "sim/world/units/readings.h"

static reading_function *const READINGS[OP_TOTAL] = {
    [OP_ATTRIBUTE] = reading_attribute,
    [OP_BASE] = reading_base,
    [OP_UNIT_FIX] = reading_number,
    [OP_UNIT_WHOLE] = reading_whole,
    [OP_HAS] = reading_has,
    [OP_COUNT] = reading_count,
    [OP_STACKS_OF] = reading_effects,
    [OP_INSTANCES] = reading_effects,
    [OP_REMAINING] = reading_effects,
    [OP_GRANTED] = reading_granted,
    [OP_ACTIVE] = reading_active,
    [OP_COOLDOWN] = reading_cooldown,
    [OP_CHARGES] = reading_charges,
    [OP_NEXT_STAGE] = reading_next_stage,
    [OP_EXISTS] = reading_exists,
    [OP_IS] = reading_type_is,
    [OP_TYPE_OF] = reading_type,
    [OP_FROZEN] = reading_frozen,
    [OP_READY] = reading_ready,
    [OP_REACHED] = reading_reached,
    [OP_AXIS] = reading_axis,
    [OP_PRESSED] = reading_pressed,
    [OP_CARRIES] = reading_carries,
    [OP_EQUIPPED] = reading_equipped,
    [OP_ENEMIES] = reading_enemies,
    [OP_DISTANCE] = reading_distance,
    [OP_ANGLE_TO] = reading_angle_to,
    [OP_VELOCITY] = reading_velocity,
    [OP_VISIBLE] = reading_visible,
    [OP_PATH_LENGTH] = reading_path_length,
    [OP_SEES] = reading_sees,
};

iron_fix unit_reading(iron_world *w, const context *c, const formula *f, unit *u)
{
    if (!u && (f->op == OP_DISTANCE || f->op == OP_PATH_LENGTH) && !is_revision_1(w->rules)) {
        return FIX_MAX;
    }
    if (!u && f->op == OP_SEES) {
        return reading_team_sees(w, c, f);
    }
    if (!u) {
        /* 0 would be the first team or player, who would get the credit for what nobody did. */
        return f->op == OP_UNIT_WHOLE && f->type != TYPE_UNIT ? -FIX_ONE : 0;
    }
    if (u->record_count >= RECORDS_PER_WORK && f->op >= OP_STACKS_OF && f->op <= OP_NEXT_STAGE) {
        work_charge(w, u->record_count / RECORDS_PER_WORK);
    }
    return READINGS[f->op](w, c, f, u);
}
