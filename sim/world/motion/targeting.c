#include "sim/world/motion/targeting.h"

#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/lists.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/heights.h"
#include "sim/world/motion/obstacles.h"

side side_of(const iron_world *w, const unit *u)
{
    return u ? (side){unit_id(u), u->owner ? unit_root(w, unit_id(u)) : unit_id(u), u->team} : (side){0, 0, -1};
}

side side_in_context(const iron_world *w, const context *c, const unit *u)
{
    if (!u && is_in(w, c->instance, TABLE_VOLUME)) {
        stand_in acting = volume_stand_in(w, c->instance);
        return (side){acting.source, c->instigator, acting.team};
    }
    return side_of(w, u);
}

bool side_opposes(const iron_world *w, side ours, const unit *u)
{
    return ours.team >= 0 && u->team >= 0 ? ours.team != u->team : ours.root != side_of(w, u).root;
}

static bool is_related(const iron_world *w, int wanted, side ours, const unit *u)
{
    switch (wanted) {
    case RELATION_OTHERS:
        return u->head.id != ours.id;
    case RELATION_ENEMIES:
        return side_opposes(w, ours, u);
    case RELATION_ALLIES:
        return !side_opposes(w, ours, u);
    default:
        return true;
    }
}

bool filter_accepts(iron_world *w, const context *c, const filter *accepts, side ours, const unit *u)
{
    return is_related(w, accepts->relation, ours, u) && (!accepts->seen || side_sees(w, &ours, u)) &&
           holds(w, c, accepts->require) && holds(w, c, accepts->where);
}

spot action_origin(const iron_world *w, const context *c, const unit *u)
{
    return is_in(w, c->instance, TABLE_VOLUME) && !c->has_subject ? volume_stand_in(w, c->instance).at : unit_spot(u);
}

spot point_resolve(iron_world *w, const context *c, const point *described, spot origin)
{
    if (!described) {
        return origin;
    }
    spot at = described->absolute ? (spot){0, 0, 0, origin.facing, true} : origin;
    if (described->of) {
        at = unit_spot(unit_find(w, evaluate_unit(w, c, described->of)));
    }
    at.x = coordinate_clamp(fix_add(at.x, evaluate_or(w, c, described->x, 0)));
    at.y = coordinate_clamp(fix_add(at.y, evaluate_or(w, c, described->y, 0)));
    at.z = coordinate_clamp(fix_add(at.z, evaluate_or(w, c, described->z, 0)));
    if (described->ahead) {
        iron_fix distance = coordinate_clamp(evaluate(w, c, described->ahead));
        vec2 step = vec2_scaled(heading(evaluate_or(w, c, described->angle, at.facing)), distance);
        at.x = coordinate_clamp(at.x + step.x);
        at.y = coordinate_clamp(at.y + step.y);
    }
    return at;
}

iron_fix direction_resolve(iron_world *w, const context *c, const direction *described, spot from, iron_fix absent)
{
    if (described->angle) {
        return angle_wrap(evaluate(w, c, described->angle));
    }
    const point *landmark = described->toward ? described->toward : described->away_from;
    spot other = point_resolve(w, c, landmark, from);
    if (!landmark || !other.placed) {
        return absent;
    }
    return described->toward ? spot_angle(from, other, absent) : spot_angle(other, from, absent);
}

vec2 offset_resolve(iron_world *w, const context *c, const shape_def *described, iron_fix facing)
{
    iron_fix ahead = coordinate_clamp(evaluate(w, c, described->offset[0]));
    vec2 turned = vec2_along((vec2){ahead, coordinate_clamp(evaluate(w, c, described->offset[1]))}, heading(-facing));
    return (vec2){coordinate_clamp(turned.x), coordinate_clamp(turned.y)};
}

iron_shape shape_resolve(iron_world *w, const context *c, const shape_def *described, spot at)
{
    if (described->offset[0]) {
        vec2 offset = offset_resolve(w, c, described, at.facing);
        at.x = coordinate_clamp(at.x + offset.x);
        at.y = coordinate_clamp(at.y + offset.y);
    }
    iron_shape shape = {described->kind, {at.x, at.y, at.z}, at.facing, 0, 0};
    shape.length = length_clamp(evaluate_or(w, c, described->length, 0));
    shape.width = length_clamp(evaluate_or(w, c, described->width, 0));
    return shape;
}

static void show_shape(iron_world *w, const context *c, const iron_shape *shape)
{
    if (w->read_only.depth) {
        return;
    }
    const iron_fix values[] = {shape->position.x, shape->position.y, shape->facing, shape->length, shape->width};
    iron_param params[COUNT_OF(values)];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        params[i] = (iron_param){symbol_hash(w->rules, w->rules->builtins[BUILTIN_X + i]), values[i]};
    }
    iron_event *told = event_emit(w, c, IRON_EVENT_SHAPE, c->self, symbol_hash(w->rules, c->rule), 0);
    told->flags = shape->kind;
    event_add_params(w, told, (param_list){params, COUNT_OF(params)});
}

/* In their order, each with its index as its value. */
static span units_of_list(iron_world *w, const context *c, const formula *named)
{
    rules_list listed = list_open(w, evaluate_table(w, c, named), named);
    span found = span_of_list(w, c, &listed);
    for (uint32_t i = 0; i < found.count; i++) {
        found.at[i] =
            (sortable){.value = i * FIX_ONE, .at = row_link_of(&w->s, unit_find(w, fix_to_int(found.at[i].value)))};
    }
    return found;
}

static span keys_of_table(iron_world *w, const context *c, const formula *named)
{
    const record *owner = evaluate_table(w, c, named);
    span found = owner ? entries_of(w, c, owner, (symbol)named->value) : span_begin(w);
    for (uint32_t i = 0; i < found.count; i++) {
        found.at[i].at = row_link_of(&w->s, unit_find(w, found.at[i].key));
    }
    return found;
}

static region region_to_search(iron_world *w, const context *c, const query *search, spot from)
{
    from.facing = direction_resolve(w, c, &search->facing, from, from.facing);
    region searched = region_of(shape_resolve(w, c, &search->shape, from));
    show_shape(w, c, &searched.shape);
    return searched;
}

static span candidates(iron_world *w, const context *c, const query *search, spot from, region *searched)
{
    if (search->shape.kind != IRON_SHAPE_NONE) {
        if (!from.placed) {
            return span_begin(w);
        }
        *searched = region_to_search(w, c, search, from);
    }
    if (search->in) {
        return search->in->type == TYPE_LIST ? units_of_list(w, c, search->in) : keys_of_table(w, c, search->in);
    }
    return search->shape.kind != IRON_SHAPE_NONE ? grid_in_region(w, c, searched) : span_of_table(w, c, TABLE_UNIT);
}

static int64_t rank_of(iron_world *w, const context *c, const query *search, spot from, const unit *u)
{
    if (search->highest || search->lowest) {
        return search->highest ? -evaluate(w, c, search->highest) : evaluate(w, c, search->lowest);
    }
    if (search->nearest) {
        return u->placed ? unit_distance_from(w, u, (vec2){from.x, from.y}) : FIX_MAX;
    }
    return 0;
}

/* Clears the link of each that the shape misses by its heights. */
static NEVER_INLINE void strike_out_by_height(iron_world *w, heights covered, span found)
{
    for (uint32_t i = 0; i < found.count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        found.at[i].at = u && unit_touches_heights(w, u, covered) ? found.at[i].at : 0;
    }
}

span query_run(iron_world *w, const context *c, const query *search, side ours, spot origin)
{
    region searched;
    searched.shape.kind = IRON_SHAPE_NONE;
    spot from = point_resolve(w, c, search->from, origin);
    span found = candidates(w, c, search, from, &searched);
    if (search->shape.z[0]) {
        strike_out_by_height(w, shape_heights(w, c, &search->shape, from.z), found);
    }
    uint32_t count = found.count;
    context tested = *c;
    tested.value_is_hit = c->value_is_hit && !search->in;
    work_charge(w, count / UNITS_PER_WORK);
    found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sortable candidate = found.at[i];
        const unit *u = row_at(&w->s, candidate.at);
        tested.target = unit_id(u);
        tested.value = search->in ? candidate.value : c->value;
        if (!u || (u->head.id < 0 && !search->in)) {
            continue;
        }
        bool inside = !search->in || !searched.shape.kind || (u->placed && unit_in_region(w, u, &searched));
        if (inside && filter_accepts(w, &tested, &search->accepts, ours, u)) {
            candidate.key = rank_of(w, &tested, search, from, u);
            found.at[found.count++] = candidate;
        }
    }
    span_sort(w, found);
    found.count = (uint32_t)fix_min(found.count, evaluate_count(w, c, search->limit, MAX_COUNT));
    return found;
}

/* Whether the candidates may be taken in any order, and those that cannot win be skipped, with no other result. */
static bool order_is_free(const iron_world *w, const context *c, const query *search)
{
    const formula *asked[] = {search->accepts.require, search->accepts.where, search->highest, search->lowest};
    unsigned side_effects = 0;
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        side_effects |= asked[i] ? asked[i]->side_effects : 0;
    }
    bool is_plain = search->shape.kind != IRON_SHAPE_NONE && !search->shape.z[0] && !search->in && !search->limit;
    bool has_room = w->stack_room - w->stack_used > w->s.tables[TABLE_UNIT].index->rows_used;
    bool is_settled = !w->pending.open && !c->held_for; /* or reading an attribute could refresh it */
    return is_plain && has_room && is_settled && !(side_effects & (w->read_only.depth ? MAY_DRAW : UINT8_MAX));
}

/* The one that sorting would put first. */
static const unit *best_of(iron_world *w, context *tested, const query *search, side ours, spot from, span found)
{
    const unit *best = NULL;
    int64_t best_rank = 0;
    bool by_distance = search->nearest && !search->highest && !search->lowest;
    for (uint32_t i = 0; i < found.count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        bool is_further = best && by_distance && !unit_type(w, u)->obstacle &&
                          !vec2_in_circle((vec2){u->x - from.x, u->y - from.y}, best_rank + 1);
        tested->target = unit_id(u);
        if (is_further || u->head.id < 0 || !filter_accepts(w, tested, &search->accepts, ours, u)) {
            continue;
        }
        int64_t rank = rank_of(w, tested, search, from, u);
        if (!best || rank < best_rank || (rank == best_rank && u->head.id < best->head.id)) {
            best = u;
            best_rank = rank;
        }
    }
    return best;
}

const unit *query_first(iron_world *w, const context *c, const query *search, side ours, spot origin)
{
    if (!order_is_free(w, c, search)) {
        span sorted = query_run(w, c, search, ours, origin);
        span_drop(w, sorted);
        return sorted.count ? row_at(&w->s, sorted.at[0].at) : NULL;
    }
    spot from = point_resolve(w, c, search->from, origin);
    if (!from.placed) {
        return NULL;
    }
    region searched = region_to_search(w, c, search, from);
    uint32_t total = 0;
    span found = grid_gather(w, c, &searched, search->accepts.relation == RELATION_ENEMIES ? ours.team : -1, &total);
    work_charge(w, total / UNITS_PER_WORK);
    context tested = *c;
    const unit *best = best_of(w, &tested, search, ours, from, found);
    span_drop(w, found);
    return best;
}
