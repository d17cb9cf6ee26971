#include "sim/world/motion/motions.h"

#include "sim/rules/model/motion.h"
#include "sim/world/kernel/records.h"
#include "sim/world/motion/course.h"
#include "sim/world/motion/section.h"

void motion_end(iron_world *w, row_link *held_at)
{
    if (*held_at) {
        record_remove(&w->s, row_at(&w->s, *held_at));
        STORE(&w->s, *held_at, 0);
    }
}

void unit_halt(iron_world *w, unit *u)
{
    motion_end(w, &motion_on(u)->dash);
    motion_end(w, &motion_on(u)->seek);
    course_forget(w, u);
}

static bool motion_attach(iron_world *w, motion *row, unit *u)
{
    bool is_dash = row->head.def == w->rules->builtins[BUILTIN_DASH];
    row_link *held_at = is_dash ? &motion_on(u)->dash : &motion_on(u)->seek;
    if (*held_at || !u->placed || (is_dash ? row->ticks < 1 : !unit_type(w, u)->move)) {
        return false;
    }
    STORE(&w->s, *held_at, row_link_of(&w->s, row));
    world_schedule(w, &row->head, TIMER_EVERY_TICK);
    return true;
}

void seek_forget_crowd(iron_world *w, motion *row)
{
    SET(w, row, veer, 0);
    SET(w, row, detour, 0);
    SET(w, row, tactic, 0);
    SET(w, row, effort, 0);
    SET(w, row, lag, 0);
    SET(w, row, toil, 0);
    SET(w, row, nearest, 0);
}

/* Near enough, so that a seeker that is sent again in every tick still finds its way round others. */
static bool has_same_goal(const motion *row, const motion *wanted, iron_fix radius)
{
    return row->goal == wanted->goal && vec2_in_square((vec2){row->x - wanted->x, row->y - wanted->y}, 2 * radius);
}

motion *motion_set(iron_world *w, const context *c, unit *u, builtin kind, const motion *wanted)
{
    motion *row = row_at(&w->s, kind == BUILTIN_DASH ? motion_on(u)->dash : motion_on(u)->seek);
    bool is_new = !row;
    if (!u->placed || (is_new && (row = world_add(w, c, TABLE_MOTION, 0, w->rules->builtins[kind])) == NULL)) {
        return NULL;
    }
    if (!is_new && !is_revision_1(w->rules) && !has_same_goal(row, wanted, unit_type(w, u)->radius)) {
        seek_forget_crowd(w, row);
    }
    SET(w, row, unit, u->head.id);
    SET(w, row, goal, wanted->goal);
    SET(w, row, x, wanted->x);
    SET(w, row, y, wanted->y);
    SET(w, row, range, wanted->range);
    SET(w, row, ticks, wanted->ticks);
    if (!is_revision_1(w->rules)) {
        SET(w, row, straight, wanted->straight);
        SET(w, row, through, wanted->through);
        SET(w, row, approach, wanted->approach);
        SET(w, row, reach, wanted->reach);
        SET(w, row, aim_x, wanted->aim_x);
        SET(w, row, aim_y, wanted->aim_y);
        SET(w, row, aimed, wanted->aimed);
    }
    if (is_new) {
        motion_attach(w, row, u);
    }
    return row;
}

static const field_def MOTION_FIELDS[] = {
    DEFINITION_FIELD("kind", KIND_ANY),
    FIELD(motion, unit, HOLDS_UNIT),
    FIELD(motion, goal, HOLDS_UNIT),
    FIELD(motion, x, HOLDS_COORDINATE),
    FIELD(motion, y, HOLDS_COORDINATE),
    FIELD(motion, range, HOLDS_COORDINATE),
    FIELD(motion, ticks, HOLDS_WITHIN(1, MAX_TICK)),
    FIELD(motion, straight, HOLDS_WITHIN(0, STRAIGHT_AND_DONE)),
    FIELD(motion, through, HOLDS_WITHIN(0, THROUGH_UNITS | THROUGH_OBSTACLES)),
    FIELD(motion, veer, HOLDS_WITHIN(INT32_MIN, INT32_MAX)),
    FIELD(motion, detour, HOLDS_COORDINATE),
    FIELD(motion, tactic, HOLDS_WITHIN(0, UINT8_MAX)),
    FIELD(motion, effort, HOLDS_NUMBER),
    FIELD(motion, lag, HOLDS_NUMBER),
    FIELD(motion, toil, HOLDS_NUMBER),
    FIELD(motion, nearest, HOLDS_NUMBER),
    FIELD(motion, approach, HOLDS_SERIAL),
    FIELD(motion, reach, HOLDS_COORDINATE),
    FIELD(motion, aimed, HOLDS_FLAG),
    FIELD(motion, aim_x, HOLDS_COORDINATE),
    FIELD(motion, aim_y, HOLDS_COORDINATE),
    END_OF_FIELDS,
};

/* Room for a dash and a seek on each unit, and as many again that have ended in this tick. */
static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    (void)rules;
    return 4 * limit_value;
}

static bool restore_motion(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((motion *)row)->unit);
    return u && motion_attach(w, (motion *)row, u);
}

static uint64_t digest_motions(const iron_world *w, const unit *u)
{
    (void)w;
    uint64_t digest = motion_on(u)->dash;
    return digest_add(digest, motion_on(u)->seek);
}

const record_kind MOTION_KIND = {
    .table = TABLE_MOTION,
    .name = "motion",
    .width = WIDTH_OF(motion),
    .revision_1_width = COLUMN_OF(motion, straight),
    .fields = MOTION_FIELDS,
    .limit = LIMIT_UNITS,
    .capacity = capacity_of,
    .blames_maker = true,
    .restore = restore_motion,
    .due = due_in_every_tick,
    .digest_on_unit = digest_motions,
    .end_with_unit = unit_halt,
};
