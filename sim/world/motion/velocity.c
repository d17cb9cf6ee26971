#include "sim/world/motion/velocity.h"

#include "sim/space/walls/exact.h"
#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/bodies.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/walking.h"

enum {
    MOST_WALLS = 3,    /* that take from one velocity in one tick */
    SLIDE_ROUNDING = 8 /* in millionths: a step that loses no more than this has met no wall */
};

typedef struct drift {
    unit *u; /* NULL for a row that has none in this tick */
    velocity after;
    vec2 step; /* zero once it has been taken */
    iron_fix z;
    iron_fix landing_speed; /* 0 unless it lands */
} drift;

typedef struct drifts {
    drift *by_row;   /* of unit */
    sortable *order; /* with the unit's id as `key`, and its row's number as `extra` */
    uint32_t count;
} drifts;

/* clang-format off */
#define VELOCITY_FIELD(member, holds) {COLUMN_OF(velocity, member), "velocity." #member, holds}
/* clang-format on */

const field_def VELOCITY_FIELDS[] = {
    VELOCITY_FIELD(x, HOLDS_COORDINATE),
    VELOCITY_FIELD(y, HOLDS_COORDINATE),
    VELOCITY_FIELD(z, HOLDS_COORDINATE),
    VELOCITY_FIELD(rest_x, HOLDS_WITHIN(INT32_MIN, INT32_MAX)),
    VELOCITY_FIELD(rest_y, HOLDS_WITHIN(INT32_MIN, INT32_MAX)),
    VELOCITY_FIELD(rest_z, HOLDS_WITHIN(INT32_MIN, INT32_MAX)),
    VELOCITY_FIELD(rest_fall, HOLDS_WITHIN(INT32_MIN, INT32_MAX)),
    END_OF_FIELDS,
};
_Static_assert(COUNT_OF(VELOCITY_FIELDS) == COLUMN_OF(velocity, among_drifting) + 1, "all but the ring are fields");

void drifts_lay_out(iron_world *w, bump_allocator *from)
{
    uint32_t capacity = w->rules->shape.tables.at[TABLE_UNIT].capacity;
    if (!w->rules->velocity_column) {
        return;
    }
    drift *by_row = bump_take(from, capacity, sizeof *by_row);
    sortable *order = bump_take(from, capacity, sizeof *order);
    w->drifts = bump_take(from, 1, sizeof *w->drifts);
    if (w->drifts) {
        *w->drifts = (drifts){by_row, order, 0};
        memset(by_row, 0, capacity * sizeof *by_row);
    }
}

/* ---- The fields, and the ring */

static velocity *velocity_of(const iron_world *w, const unit *u)
{
    return (velocity *)row_cell(u, w->rules->velocity_column);
}

static bool belongs_in_ring(const iron_world *w, const unit *u, const velocity *v)
{
    const move_def *move = unit_type(w, u)->move;
    return u->placed && (v->x != 0 || v->y != 0 || v->z != 0 || (u->z > 0 && move && move->gravity));
}

void velocity_attach(iron_world *w, unit *u)
{
    velocity *v = velocity_of(w, u);
    if (!v->among_drifting.linked_from && belongs_in_ring(w, u, v)) {
        ring_insert(&w->s, &w->index->drifting, u, &v->among_drifting);
    }
}

void velocity_detach(iron_world *w, unit *u)
{
    velocity *v = velocity_of(w, u);
    if (v->among_drifting.linked_from) {
        ring_remove(&w->s, u, &v->among_drifting);
        STORE(&w->s, v->among_drifting.linked_from, 0);
    }
}

uint64_t digest_drifting(const iron_world *w)
{
    size_t offset = w->rules->velocity_column * sizeof(int64_t) + offsetof(velocity, among_drifting);
    return digest_of_ring(w, w->index->drifting, offset);
}

static void velocity_write(iron_world *w, unit *u, velocity written)
{
    velocity *kept = velocity_of(w, u);
    bool goes_on = belongs_in_ring(w, u, &written);
    if (kept->x != written.x || kept->y != written.y || kept->z != written.z) {
        note_place(w, u);
    }
    for (uint32_t i = 0; i < COLUMN_OF(velocity, among_drifting); i++) {
        set(w, u, row_cell(kept, i), goes_on ? *row_cell(&written, i) : 0);
    }
    if (goes_on) {
        velocity_attach(w, u);
    } else {
        velocity_detach(w, u);
    }
}

void velocity_stop(iron_world *w, unit *u)
{
    velocity_write(w, u, (velocity){0});
}

void verb_impulse(iron_world *w, const context *c, const action *done, unit *u)
{
    const impulse_action *a = (const impulse_action *)done;
    const velocity *before = velocity_of(w, u);
    velocity after = {0};
    after.x = coordinate_clamp(fix_add(before->x, evaluate(w, c, a->added[0])));
    after.y = coordinate_clamp(fix_add(before->y, evaluate(w, c, a->added[1])));
    after.z = coordinate_clamp(fix_add(before->z, evaluate(w, c, a->added[2])));
    if (u->placed) {
        velocity_write(w, u, after);
        settle(w, c);
    }
}

iron_fix reading_velocity(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return w->rules->velocity_column ? *row_cell(velocity_of(w, u), (uint32_t)(f->value - MEMBER_X)) : 0;
}

/* ---- Planning */

/* What is left over of this division is added to the next. */
static int64_t divide_keeping(int64_t amount, int64_t divisor, int64_t *rest)
{
    amount += *rest;
    *rest = amount % divisor;
    return amount / divisor;
}

/* Along x and y. It loses `friction` of its speed in a second. */
static void plan_step(drift *d, iron_fix friction, int64_t rate)
{
    velocity *v = &d->after;
    vec2 before = {v->x, v->y};
    if (friction > 0) {
        iron_fix speed = fix_hypot(v->x, v->y);
        iron_fix kept = speed - fix_max(1, friction / rate);
        if (kept <= 0) {
            iron_fix until_rest = fix_min(speed, friction / rate) / 2;
            d->step = (vec2){fix_muldiv(v->x, until_rest, friction), fix_muldiv(v->y, until_rest, friction)};
            v->x = v->y = 0;
            return;
        }
        v->x = fix_muldiv(v->x, kept, speed);
        v->y = fix_muldiv(v->y, kept, speed);
    }
    d->step.x = divide_keeping(before.x + v->x, 2 * rate, &v->rest_x);
    d->step.y = divide_keeping(before.y + v->y, 2 * rate, &v->rest_y);
}

/* Along z. Returns the speed at which it meets the ground, or 0 if it does not. */
static iron_fix plan_fall(drift *d, iron_fix gravity, int64_t rate)
{
    velocity *v = &d->after;
    iron_fix ground = fix_min(0, d->z);
    /* Both are `rate` times too large, so that a tick's share of gravity is a whole number. */
    int64_t before = v->z * rate + v->rest_fall;
    int64_t after = fix_max(before - gravity, -MAX_COORDINATE * rate);
    d->z = coordinate_clamp(d->z + divide_keeping(before + after, 2 * rate * rate, &v->rest_z));
    v->z = coordinate_clamp(after / rate);
    v->rest_fall = after % rate;
    if (after >= 0 || d->z > ground) {
        return 0;
    }
    iron_fix speed = fix_max(1, -v->z);
    d->z = ground;
    v->z = v->rest_z = v->rest_fall = 0;
    return speed;
}

static void plan(iron_world *w, drift *d, unit *u)
{
    static const move_def no_move = {0};
    const move_def *move = unit_type(w, u)->move ? unit_type(w, u)->move : &no_move;
    context c = unit_own_context(w, u, (symbol)u->head.def);
    int64_t rate = w->rules->info.tick_rate;
    *d = (drift){.u = u, .after = *velocity_of(w, u), .z = u->z};
    bool is_in_air = u->z > 0 || d->after.z > 0;
    plan_step(d, is_in_air ? 0 : evaluate_or(w, &c, move->friction, 0), rate);
    iron_fix speed = plan_fall(d, length_clamp(evaluate_or(w, &c, move->gravity, 0)), rate);
    if (speed > 0 && !move->friction) {
        d->after.x = d->after.y = 0;
    }
    d->landing_speed = is_in_air ? speed : 0;
    if (d->z != u->z && unit_type(w, u)->height) {
        body_stir(w, u);
    }
}

static drift *drift_at(const iron_world *w, uint32_t index)
{
    return &w->drifts->by_row[w->drifts->order[index].extra];
}

void drifts_plan(iron_world *w)
{
    drifts *all = w->drifts;
    all->count = 0;
    for (unit *u = row_at(&w->s, w->index->drifting); u; u = row_at(&w->s, velocity_of(w, u)->among_drifting.next)) {
        if (!unit_is_frozen(w, u)) {
            all->order[all->count++] =
                (sortable){.key = u->head.id, .at = row_link_of(&w->s, u), .extra = row_number(w, TABLE_UNIT, u)};
        }
    }
    sort_by_key(all->order, all->count, w->spare);
    work_charge(w, all->count / UNITS_PER_WORK);
    for (uint32_t i = 0; i < all->count; i++) {
        plan(w, drift_at(w, i), row_at(&w->s, all->order[i].at));
    }
}

/* ---- Moving */

static drift *drift_of(const iron_world *w, const unit *u)
{
    return &w->drifts->by_row[row_number(w, TABLE_UNIT, u)];
}

iron_fix drift_next_z(const iron_world *w, const unit *u)
{
    return drift_of(w, u)->u ? drift_of(w, u)->z : u->z;
}

bool drift_is_pending(const iron_world *w, const unit *u)
{
    return is_tilted(drift_of(w, u)->step);
}

unit *drifts_next_pending(const iron_world *w, uint32_t *cursor)
{
    while (*cursor < w->drifts->count) {
        const drift *d = drift_at(w, (*cursor)++);
        if (is_tilted(d->step)) {
            return d->u;
        }
    }
    return NULL;
}

/* `normal` points out of a wall. */
static vec2 without_part_into(vec2 v, vec2 normal)
{
    return vec2_minus(v, vec2_scaled(normal, fix_min(0, vec2_along(v, normal).x)));
}

/* What is left of `speed` once a step has met the walls on its way. */
static vec2 left_by_walls(const iron_world *w, const unit *u, vec2 at, vec2 step, vec2 speed)
{
    aabb room = wall_map_room(w->walls.map, unit_type(w, u)->radius);
    for (int i = 0; i < MOST_WALLS; i++) {
        vec2 to = aabb_clamp(&room, vec2_plus(at, step));
        wall_hit met = walls_cast(&w->walls, at, to, unit_type(w, u)->radius, stops_walker(unit_id(u)));
        if (!met.blocked) {
            break;
        }
        speed = without_part_into(speed, met.normal);
        step = without_part_into(vec2_minus(to, met.at), met.normal);
        at = met.at;
    }
    return (vec2){coordinate_clamp(speed.x), coordinate_clamp(speed.y)};
}

static iron_fix left_by_bounds(iron_fix speed, iron_fix at, iron_fix low, iron_fix high)
{
    return (speed < 0 && at <= low) || (speed > 0 && at >= high) ? 0 : speed;
}

vec2 drift_take(iron_world *w, const unit *u, vec2 at, unsigned through)
{
    drift *d = drift_of(w, u);
    vec2 step = d->step;
    vec2 speed = {d->after.x, d->after.y};
    vec2 to = unit_slide(w, u, at, step, through);
    if (vec2_equal(to, at)) {
        speed = (vec2){0, 0};
    } else if (!(through & THROUGH_OBSTACLES) && !vec2_in_square(vec2_minus(to, vec2_plus(at, step)), SLIDE_ROUNDING)) {
        speed = left_by_walls(w, u, at, step, speed);
    }
    aabb room = wall_map_room(w->walls.map, unit_type(w, u)->radius);
    d->after.x = left_by_bounds(speed.x, to.x, room.low.x, room.high.x);
    d->after.y = left_by_bounds(speed.y, to.y, room.low.y, room.high.y);
    d->step = (vec2){0, 0};
    return to;
}

void drifts_write(iron_world *w)
{
    for (uint32_t i = 0; i < w->drifts->count; i++) {
        drift *d = drift_at(w, i);
        if (d->u->z != d->z) {
            SET(w, d->u, z, d->z);
            note_place(w, d->u);
        }
        d->after.rest_x = d->after.x ? d->after.rest_x : 0;
        d->after.rest_y = d->after.y ? d->after.rest_y : 0;
        velocity_write(w, d->u, d->after);
    }
}

void drifts_finish(iron_world *w)
{
    for (uint32_t i = 0; i < w->drifts->count; i++) {
        drift *d = drift_at(w, i);
        if (d->landing_speed > 0 && is_live(d->u)) {
            context c = unit_own_context(w, d->u, (symbol)d->u->head.def);
            c.value = d->landing_speed;
            hook_run(w, &c, &unit_type(w, d->u)->on_land);
        }
        d->u = NULL;
    }
}
