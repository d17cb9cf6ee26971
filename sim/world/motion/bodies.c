#include "sim/world/motion/bodies.h"

#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/heights.h"
#include "sim/world/motion/velocity.h"

/* Looking round a place costs about as much as resolving this many bodies at rest, so past a point all are taken. */
enum { BODIES_PER_LOOK = 8, FREE_LOOKS = 8, MOST_STIRRED = 1024 };

typedef struct stirred_place {
    vec2 at;
    iron_fix range;
} stirred_place;

typedef struct body_marks {
    uint64_t taken_in;  /* the `round` in which it was last added or left out */
    iron_fix height;    /* if its type has a formula for that which is no constant */
    bool is_intangible; /* the `if` of its type fails */
} body_marks;

typedef struct solid_units {
    crowd crowd;
    row_link *units;   /* by body */
    body *wanted;      /* a copy of those that were added, in case they must be resolved again */
    body_marks *marks; /* by row of unit */
    const unit_def **types;
    uint32_t type_count;
    uint32_t most_looks; /* that are cheaper than taking every body */
    uint64_t round;

    iron_tick resolved_tick;
    uint64_t obstacles_version;
    bool all_stirred;
    uint32_t stirred_count;
    stirred_place stirred[MOST_STIRRED];
} solid_units;

/* Returns how many there are. `out` may be NULL. */
static uint32_t list_solid_types(const iron_rules *rules, const unit_def **out)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_UNIT].count; i++) {
        const unit_def *type = (const unit_def *)rules->defs[IRON_KIND_UNIT].at[i];
        if (type->solid && out) {
            out[count] = type;
        }
        count += type->solid != NULL;
    }
    return count;
}

void bodies_lay_out(iron_world *w, bump_allocator *from)
{
    uint32_t capacity = w->rules->shape.tables.at[TABLE_UNIT].capacity;
    uint32_t type_count = list_solid_types(w->rules, NULL);
    if (type_count == 0) {
        return;
    }
    crowd laid;
    crowd_lay_out(&laid, from, capacity);
    row_link *units = bump_take(from, capacity, sizeof *units);
    body *wanted = bump_take(from, MOST_STIRRED, sizeof *wanted);
    body_marks *marks = bump_take(from, capacity, sizeof *marks);
    const unit_def **types = bump_take(from, type_count, sizeof(void *));
    w->bodies = bump_take(from, 1, sizeof *w->bodies);
    if (w->bodies) {
        *w->bodies = (solid_units){laid, units, wanted, marks, types, type_count, .all_stirred = true};
        memset(marks, 0, capacity * sizeof *marks);
        list_solid_types(w->rules, types);
    }
}

static body_marks *marks_of(const iron_world *w, const unit *u)
{
    return &w->bodies->marks[row_number(w, TABLE_UNIT, u)];
}

static void stir(solid_units *all, vec2 at, iron_fix range)
{
    if (all->stirred_count >= all->most_looks) {
        all->all_stirred = true;
    } else {
        all->stirred[all->stirred_count++] = (stirred_place){at, range};
    }
}

static iron_fix range_at_rest(const iron_world *w, const unit *u)
{
    return body_range(&(body){.radius = unit_type(w, u)->radius});
}

void body_stir_now(iron_world *w, const unit *u)
{
    stir(w->bodies, (vec2){u->x, u->y}, range_at_rest(w, u));
}

static bool has_changing_height(const unit_def *type)
{
    return type->height && type->height->op != OP_CONSTANT;
}

/* The units of a type are in no order, so their formulas must leave no trace. */
static void marks_update(iron_world *w, const unit_def *type)
{
    read_only_mode before;
    read_only_begin(w, &before);
    for (const unit *u = row_at(&w->s, w->units_by_type[type->id.index]); u; u = unit_next_of_type(w, u)) {
        context c = unit_own_context(w, u, (symbol)u->head.def);
        bool is_intangible = !holds(w, &c, type->solid->only_if);
        iron_fix height = has_changing_height(type) ? unit_height(w, u) : 0;
        body_marks *marks = marks_of(w, u);
        if (marks->is_intangible != is_intangible || marks->height != height) {
            marks->is_intangible = is_intangible;
            marks->height = height;
            body_stir_now(w, u);
        }
    }
    read_only_end(w, &before);
}

void bodies_begin(iron_world *w)
{
    solid_units *all = w->bodies;
    all->round++;
    all->crowd.count = 0;
    all->all_stirred |= all->resolved_tick != w->now - 1 || all->obstacles_version != w->index->obstacles_version;
    all->resolved_tick = w->now;
    all->obstacles_version = w->index->obstacles_version;
    for (uint32_t i = 0; i < all->type_count; i++) {
        if (all->types[i]->solid->only_if || has_changing_height(all->types[i])) {
            marks_update(w, all->types[i]);
        }
    }
}

bool unit_is_solid(const iron_world *w, const unit *u)
{
    const solid_def *solid = unit_type(w, u)->solid;
    return solid && u->placed && !(solid->only_if && marks_of(w, u)->is_intangible);
}

/* It collides at the heights that it has at the end of the phase. */
static void give_heights(const iron_world *w, const unit *u, body *given)
{
    const unit_def *type = unit_type(w, u);
    given->bottom = w->drifts ? drift_next_z(w, u) : u->z;
    given->top =
        given->bottom + (has_changing_height(type) ? marks_of(w, u)->height : length_clamp(type->height->value));
}

body *body_add(iron_world *w, const unit *u, vec2 step)
{
    solid_units *all = w->bodies;
    const unit_def *type = unit_type(w, u);
    body *added = &all->crowd.bodies[all->crowd.count];
    all->units[all->crowd.count++] = row_link_of(&w->s, u);
    marks_of(w, u)->taken_in = all->round;
    added->at = (vec2){u->x, u->y};
    added->step = step;
    added->radius = type->radius;
    added->mass = type->solid->mass;
    added->bottom = FIX_MIN;
    added->top = FIX_MAX;
    if (type->height) {
        give_heights(w, u, added);
    }
    added->facing = u->facing;
    added->is_side_on = type->move && type->move->axes.count == 1;
    added->id = unit_id(u);
    added->through_walls = type->move && (type->move->through & THROUGH_OBSTACLES);
    added->seeks.stride = 0;
    return added;
}

void body_leave_out(iron_world *w, const unit *u)
{
    marks_of(w, u)->taken_in = w->bodies->round;
    body_stir_now(w, u);
}

static bool is_missing(const iron_world *w, const unit *u)
{
    return unit_is_solid(w, u) && marks_of(w, u)->taken_in != w->bodies->round;
}

static void add_all(iron_world *w)
{
    solid_units *all = w->bodies;
    for (uint32_t i = 0; i < all->type_count; i++) {
        const unit *u = row_at(&w->s, w->units_by_type[all->types[i]->id.index]);
        for (; u; u = unit_next_of_type(w, u)) {
            if (is_missing(w, u)) {
                body_add(w, u, (vec2){0, 0});
            }
        }
    }
    all->most_looks = (uint32_t)fix_min(MOST_STIRRED, FREE_LOOKS + all->crowd.count / BODIES_PER_LOOK);
}

static void add_in_range(iron_world *w, vec2 at, iron_fix range)
{
    context nobody = context_of_unit(w, 0, 0);
    span found = grid_around(
        w, &nobody, at, range + body_range(&(body){.radius = w->index->largest_radius}) - w->index->largest_radius);
    for (uint32_t i = 0; i < found.count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        if (is_missing(w, u) && vec2_in_circle((vec2){u->x - at.x, u->y - at.y}, range + range_at_rest(w, u))) {
            body_add(w, u, (vec2){0, 0});
        }
    }
    span_drop(w, found);
}

/* Adds those in range of a stirred place or of another body. False if there are too many for that to be worth it. */
static bool add_stirred(iron_world *w)
{
    solid_units *all = w->bodies;
    for (uint32_t i = 0; i < all->stirred_count; i++) {
        add_in_range(w, all->stirred[i].at, all->stirred[i].range);
    }
    for (uint32_t i = 0; i < all->crowd.count && all->crowd.count <= all->most_looks; i++) {
        add_in_range(w, all->crowd.bodies[i].at, body_range(&all->crowd.bodies[i]));
    }
    return all->crowd.count <= all->most_looks;
}

/* False, with the bodies as they were, if that will not do. */
static bool resolve_stirred(iron_world *w)
{
    solid_units *all = w->bodies;
    if (all->all_stirred || all->crowd.count > all->most_looks || !add_stirred(w)) {
        return false;
    }
    memcpy(all->wanted, all->crowd.bodies, all->crowd.count * sizeof *all->wanted);
    if (all->crowd.count == 0 || !crowd_resolve(&all->crowd, &w->walls)) {
        return true;
    }
    memcpy(all->crowd.bodies, all->wanted, all->crowd.count * sizeof *all->wanted);
    return false;
}

void bodies_resolve(iron_world *w)
{
    solid_units *all = w->bodies;
    const body *bodies = all->crowd.bodies;
    uint32_t wanting = all->crowd.count;
    work_charge(w, wanting / UNITS_PER_WORK);

    /* Whoever wants to move may be all that holds another still, so it stirs the next tick even if it gets nowhere. */
    bool is_busy = wanting > all->most_looks;
    iron_fix widest = 0;
    for (uint32_t i = 0; i < wanting && !is_busy; i++) {
        widest = fix_max(widest, body_range(&bodies[i]));
    }
    bool looked_far = false;
    if (!resolve_stirred(w)) {
        add_all(w);
        looked_far = crowd_resolve(&all->crowd, &w->walls);
    }
    all->stirred_count = 0;
    all->all_stirred = looked_far || is_busy;
    for (uint32_t i = is_busy ? wanting : 0; i < all->crowd.count; i++) {
        const body *b = &bodies[i];
        if (i < wanting) {
            stir(all, b->at, widest + fix_abs(b->step.x) + fix_abs(b->step.y));
        } else if (b->step.x != 0 || b->step.y != 0) {
            stir(all, b->at, body_range(b));
            unit_step_to(w, row_at(&w->s, all->units[i]), (vec2){b->at.x + b->step.x, b->at.y + b->step.y});
        }
    }
}
