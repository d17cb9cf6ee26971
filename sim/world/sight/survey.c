#include "sim/world/sight/survey.h"

#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/sight/explored.h"
#include "sim/world/sight/seen.h"
#include "sim/world/sight/unit_eye.h"
#include "sim/world/volumes/volumes.h"

/* What may save time when a unit is next looked for. */
typedef struct unit_hints {
    line_hint line;
    uint32_t seer;
} unit_hints;

typedef struct survey {
    eye_index index;
    eye *eyes;             /* oldest first */
    sight_target *targets; /* one for each unit of w->due */
    region *covers;        /* the areas that conceal, oldest first */
    unit_hints *hints;     /* by the low bits of a unit's id. Only the first `hint_count` are set */
    uint32_t hint_count, hint_mask;
    explored_cache explored;
} survey;

static bool eye_is_inside(void *world, uint32_t cover, const eye *looking)
{
    const iron_world *w = world;
    return unit_in_region(w, unit_find(w, looking->unit), &w->survey->covers[cover]);
}

void survey_lay_out(iron_world *w, bump_allocator *from)
{
    const iron_rules *rules = w->rules;
    if (!rules->has_sight) {
        return;
    }
    uint32_t units = rules->shape.tables.at[TABLE_UNIT].capacity;
    uint32_t covers = rules->has_concealment ? rules->shape.tables.at[TABLE_VOLUME].capacity : 0;
    survey laid = {.index = {.obstacles = &w->walls, .is_inside = eye_is_inside, .context = w}};
    w->survey = bump_take(from, 1, sizeof laid);
    eyes_lay_out(&laid.index, from, units);
    laid.eyes = bump_take(from, units, sizeof *laid.eyes);
    laid.targets = bump_take(from, units, sizeof *laid.targets);
    laid.covers = bump_take(from, covers, sizeof *laid.covers);
    laid.hint_mask = unit_id_mask(rules);
    laid.hints = bump_take(from, laid.hint_mask + UINT64_C(1), sizeof *laid.hints);
    explored_lay_out(&laid.explored, rules, from);
    if (w->survey) {
        *w->survey = laid;
    }
}

static unit *unit_at(const iron_world *w, uint32_t place)
{
    return (unit *)(w->s.cells + w->due[place].at);
}

/* ---- Reading the world */

static uint32_t gather_eyes(iron_world *w, uint32_t units)
{
    eye *next = w->survey->eyes;
    for (uint32_t i = 0; i < units; i++) {
        next += unit_eye(w, unit_at(w, i), next);
    }
    return (uint32_t)(next - w->survey->eyes);
}

static unit_hints *hints_for(survey *under_way, const unit *u)
{
    uint32_t place = u->head.id > 0 ? (uint32_t)u->head.id & under_way->hint_mask : 0;
    for (; under_way->hint_count <= place; under_way->hint_count++) {
        under_way->hints[under_way->hint_count] = (unit_hints){.seer = UINT32_MAX};
    }
    return &under_way->hints[place];
}

static void gather_targets(iron_world *w, uint32_t units)
{
    for (uint32_t i = 0; i < units; i++) {
        const unit *u = unit_at(w, i);
        const unit_def *type = unit_type(w, u);
        sight_target *target = &w->survey->targets[i];
        target->at = (vec2){u->x, u->y};
        target->shape = type->obstacle && u->placed ? unit_wall(w, u) : NULL;
        unit_hints *hints = hints_for(w->survey, u);
        target->hint = &hints->line;
        target->seer = &hints->seer;
        target->unit = unit_id(u);
        target->hidden = type->hidden && u->placed && sight_value(w, u, type->hidden) != 0;
        target->cover_count = 0;
    }
}

static span concealing_areas(iron_world *w, const context *c)
{
    const table *rows = &w->s.tables[TABLE_VOLUME];
    span found = span_begin(w);
    for (uint32_t i = 0; i < rows->index->rows_used; i++) {
        const volume *v = row_at(&w->s, rows->first_row + i * rows->width);
        if (is_live(v) && volume_def_of(w, v)->conceals) {
            span_push(w, c, &found, (sortable){.key = v->head.id, .at = row_link_of(&w->s, v)});
        }
    }
    return span_finish_unordered(w, found);
}

static void conceal_in(iron_world *w, volume *v, uint32_t cover, uint32_t units)
{
    context c = volume_context(w, v);
    region *covered = &w->survey->covers[cover];
    *covered = region_of(shape_resolve(w, &c, &volume_def_of(w, v)->shape, area_place_now(w, v)));
    span inside = grid_in_region(w, &c, covered);
    work_charge(w, 1 + inside.count / UNITS_PER_WORK);
    for (uint32_t i = 0; i < inside.count; i++) {
        const unit *u = row_at(&w->s, inside.at[i].at);
        sight_target *target = &w->survey->targets[sorted_find(w->due, units, u->head.id) - w->due];
        if (target->cover_count < MAX_COVERS && volume_accepts(w, v, u)) {
            target->covers[target->cover_count++] = cover;
        }
    }
    span_drop(w, inside);
}

static void gather_covers(iron_world *w, const context *c, uint32_t units)
{
    span areas = concealing_areas(w, c);
    for (uint32_t i = 0; i < areas.count; i++) {
        conceal_in(w, row_at(&w->s, areas.at[i].at), i, units);
    }
    span_drop(w, areas);
}

/* ---- Writing the result */

typedef struct onlookers {
    iron_world *w;
    const context *c;
    int32_t own; /* the top owner of the unit that is seen */
    span owners;
} onlookers;

static void add_onlooker(void *gathered, const eye *seeing)
{
    onlookers *found = gathered;
    int32_t owner = unit_root(found->w, seeing->unit);
    if (owner != found->own) {
        span_push(found->w, found->c, &found->owners,
                  (sortable){.key = sight_keeper(found->w, seeing->unit, owner)->head.id});
    }
}

/* `target` is NULL if no eye without a team can see the unit. */
static NEVER_INLINE void publish_teamless(iron_world *w, const context *c, unit *u, const sight_target *target)
{
    onlookers found = {w, c, side_of(w, u).root, span_begin(w)};
    if (target) {
        eyes_visit_teamless(&w->survey->index, target, add_onlooker, &found);
    }
    seen_set_teamless(w, u, span_finish_unordered(w, found.owners));
    span_drop(w, found.owners);
}

static void publish(iron_world *w, const context *c, uint32_t units, bool any_eyes)
{
    bool any_teamless = any_eyes && eyes_have_teamless(&w->survey->index);
    for (uint32_t i = 0; i < units; i++) {
        unit *u = unit_at(w, i);
        const sight_target *target = any_eyes && u->placed ? &w->survey->targets[i] : NULL;
        uint64_t teams = target ? eyes_teams_seeing(&w->survey->index, target, ~team_bit(u->team)) : 0;
        if (teams != other_teams_seeing(u)) {
            seen_set_teams(w, u, teams);
        }
        if (any_teamless || entries_on(u)->keyed) {
            publish_teamless(w, c, u, any_teamless ? target : NULL);
        }
    }
}

void survey_run_now(iron_world *w)
{
    context nobody = context_of_unit(w, 0, 0);
    uint32_t units = table_collect(&w->s, TABLE_UNIT, w->due, w->spare);
    uint32_t eyes = w->survey ? gather_eyes(w, units) : 0;
    if (w->index->needs_survey) {
        STORE(&w->s, w->index->needs_survey, 0);
    }
    if (eyes > 0) {
        work_charge(w, (units + eyes) / UNITS_PER_WORK);
        eyes_sort(&w->survey->index, w->survey->eyes, eyes);
        gather_targets(w, units);
        if (w->rules->has_concealment) {
            gather_covers(w, &nobody, units);
        }
        if (w->rules->fog.blocks > 0) {
            explored_extend(w, &w->survey->explored, w->survey->eyes, eyes);
        }
    }
    publish(w, &nobody, units, eyes > 0);
    settle(w, &nobody);
}
