#include "sim/patch/refit.h"

#include "sim/world/abilities/runs.h"
#include "sim/world/abilities/section.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/notes.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/effects/apply.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/instance_values.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/section.h"
#include "sim/world/units/units.h"
#include "sim/world/volumes/volumes.h"

typedef void refit_step(iron_world *w, const manifest *old, record *row);

/* Each record has a whole tick's work to itself. */
static void for_each_record(iron_world *w, const manifest *old, table_number in_table, refit_step *step)
{
    uint32_t count = table_collect(&w->s, in_table, w->due, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        record *row = row_at(&w->s, w->due[i].at);
        w->work_left = w->rules->limits[LIMIT_WORK];
        if (is_live(row)) {
            step(w, old, row);
        }
    }
}

static context own_context(const iron_world *w, const unit *u)
{
    return unit_own_context(w, u, (symbol)u->head.def);
}

/* ---- Starting values, which are written with no consequences, as at a spawn */

static void start_unit_values(iron_world *w, const manifest *old, record *row)
{
    unit *u = (unit *)row;
    context own = own_context(w, u);
    const def_list *variables = &w->rules->defs[IRON_KIND_VARIABLE];
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    for (uint32_t i = 0; i < variables->count; i++) {
        const variable_def *variable = (const variable_def *)variables->at[i];
        if (variable->id.column && manifest_lacks(old, w, u, START_VARIABLE, variable->id.hash)) {
            set(w, u, row_cell(u, variable->id.column), variable->initial);
        }
    }
    for (int computed = 0; computed < 2; computed++) {
        for (uint32_t i = 0; i < attributes->count; i++) {
            const attribute_def *attribute = attributes->at[i].def;
            const formula *first = attributes->at[i].value;
            if (first && (first->op != OP_CONSTANT) == computed && !attribute->meta &&
                manifest_lacks(old, w, u, START_ATTRIBUTE, attribute->id.hash)) {
                set(w, u, &attribute_cells(w, u, attribute)[ATTRIBUTE_BASE], evaluate(w, &own, first));
            }
        }
    }
}

static void start_instance_values(iron_world *w, const manifest *old, record *row)
{
    const instance_values *values = values_of_instance(w, row);
    context c = is_in(w, row, TABLE_EFFECT) ? effect_context(w, (effect *)row)
                : is_in(w, row, TABLE_RUN)  ? run_context(w, (run *)row)
                                            : volume_context(w, (volume *)row);
    for (uint32_t i = 0; i < values->count; i++) {
        const instance_value *value = &values->at[i];
        bool is_computed = value->kind == INSTANCE_SNAPSHOT || value->kind == INSTANCE_VARIABLE;
        if (is_computed && manifest_lacks(old, w, row, START_VALUE, value_field_name(w, row, i))) {
            set(w, row, &c.values[i], evaluate_or(w, &c, value->value, 0));
        }
    }
}

/* ---- Bounds, modifiers, conditions and the map */

static void settle_unit(iron_world *w, const manifest *old, record *row)
{
    unit *u = (unit *)row;
    context own = own_context(w, u);
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    (void)old;
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        /* It did not settle under the old rules either, and the next tick tries again. */
        if (e->recheck) {
            return;
        }
    }
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (!((const attribute_def *)attributes->at[i].def)->meta) {
            note_attribute(w, u, attributes->at[i].def);
        }
    }
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        note_effect(w, e);
    }
    unit_changed(w, &own, u);
}

static void leave_new_walls(iron_world *w, const manifest *old, record *row)
{
    unit *u = (unit *)row;
    context own = own_context(w, u);
    (void)old;
    if (u->placed && unit_type(w, u)->move && !motion_on(u)->dash && !is_revision_1(w->rules)) {
        vec2 clear = unit_landing_place(w, u, (vec2){u->x, u->y});
        if (clear.x != u->x || clear.y != u->y) {
            unit_move_to(w, u, clear);
            obstacles_make_room(w);
            settle(w, &own);
        }
    }
}

/* ---- What a type gives its units */

static void refit_tags(iron_world *w, const manifest *old, unit *u)
{
    context own = own_context(w, u);
    const tag_list *given = &unit_type(w, u)->gives.tags;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_TAG].count; i++) {
        const tag_def *tag = rules_def_at(w->rules, IRON_KIND_TAG, i);
        bool is_given = false;
        for (uint32_t j = 0; j < given->count; j++) {
            is_given = is_given || given->at[j] == tag;
        }
        if (is_given != manifest_has(old, w, u, START_TAG, tag->id.hash)) {
            tag_add(w, u, tag, is_given ? 1 : -1);
        }
    }
    settle(w, &own);
}

/* The oldest that the unit's type gave it, and gives no more. */
static effect *withdrawn_effect(const iron_world *w, const manifest *old, const unit *u, int64_t after)
{
    const effect_list *given = &unit_type(w, u)->gives.effects;
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        bool stays =
            e->head.id <= after || e->source != u->head.id || !manifest_has(old, w, u, START_EFFECT, name_of(w, e));
        for (uint32_t i = 0; i < given->count; i++) {
            stays = stays || given->at[i] == effect_def_of(w, e);
        }
        if (!stays) {
            return e;
        }
    }
    return NULL;
}

static grant *withdrawn_grant(const iron_world *w, const manifest *old, const unit *u, int64_t after)
{
    const ability_list *given = &unit_type(w, u)->gives.abilities;
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        bool stays = g->head.id <= after || g->origin || !manifest_has(old, w, u, START_ABILITY, name_of(w, g));
        for (uint32_t i = 0; i < given->count; i++) {
            stays = stays || given->at[i] == ability_of(w, g);
        }
        if (!stays) {
            return g;
        }
    }
    return NULL;
}

static void refit_effects(iron_world *w, const manifest *old, unit *u)
{
    context own = own_context(w, u);
    const effect_list *given = &unit_type(w, u)->gives.effects;
    int64_t newest = last_id(w, TABLE_EFFECT);
    effect *e = NULL;
    while (is_live(u) && (e = withdrawn_effect(w, old, u, e ? e->head.id : 0)) != NULL && e->head.id <= newest) {
        effect_end(w, e, IRON_ENDED_EARLY);
    }
    for (uint32_t i = 0; i < given->count && is_live(u); i++) {
        if (manifest_lacks(old, w, u, START_EFFECT, given->at[i]->id.hash)) {
            effect_apply(w, &own, u, &(effect_request){.applied = given->at[i], .level = u->level, .stacks = 1});
        }
    }
}

static void refit_abilities(iron_world *w, const manifest *old, unit *u)
{
    context own = own_context(w, u);
    const ability_list *given = &unit_type(w, u)->gives.abilities;
    int64_t newest = last_id(w, TABLE_GRANT);
    grant *g = NULL;
    while (is_live(u) && (g = withdrawn_grant(w, old, u, g ? g->head.id : 0)) != NULL && g->head.id <= newest) {
        grant_revoke(w, &own, g);
    }
    for (uint32_t i = 0; i < given->count && is_live(u); i++) {
        if (manifest_lacks(old, w, u, START_ABILITY, given->at[i]->id.hash)) {
            grant_give(w, &own, u, &(grant_request){.ability = given->at[i]});
        }
    }
}

static void refit_gifts(iron_world *w, const manifest *old, record *row)
{
    if (old->is_known) {
        refit_tags(w, old, (unit *)row);
        refit_effects(w, old, (unit *)row);
        refit_abilities(w, old, (unit *)row);
    }
}

/* The world, a team or a player may have attributes for the first time. */
static void make_holders(iron_world *w, const manifest *old, record *row)
{
    const unit *u = (const unit *)row;
    (void)old;
    if (u->team >= 0) {
        unit_find_or_hold(w, IRON_TEAM_UNIT_ID((int32_t)u->team));
    }
    if (u->player >= 0) {
        unit_find_or_hold(w, IRON_PLAYER_UNIT_ID((int32_t)u->player));
    }
}

/* Until a unit is made by the new rules, every record is one that the manifest speaks of. So gifts, whose hooks may
 * spawn, come after starting values, and look only at the units that there were. */
void world_refit(iron_world *w, const manifest *old)
{
    for_each_record(w, old, TABLE_UNIT, start_unit_values);
    for_each_record(w, old, TABLE_EFFECT, start_instance_values);
    for_each_record(w, old, TABLE_RUN, start_instance_values);
    for_each_record(w, old, TABLE_VOLUME, start_instance_values);
    for_each_record(w, old, TABLE_UNIT, refit_gifts);
    if (w->now >= 0) {
        unit_find_or_hold(w, IRON_WORLD_UNIT_ID);
    }
    for_each_record(w, old, TABLE_UNIT, make_holders);
    for_each_record(w, old, TABLE_UNIT, settle_unit);
    for_each_record(w, old, TABLE_UNIT, leave_new_walls);
}
