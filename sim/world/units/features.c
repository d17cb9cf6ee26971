/* Features. All that one gives a unit hangs on an addon record, so it takes back exactly that. */
#include "sim/world/units/units.h"

static bool extends(const feature_def *feature, const unit *u)
{
    for (uint32_t i = 0; i < feature->units.count; i++) {
        if (feature->units.at[i]->id.name == u->head.def) {
            return u->head.id > 0;
        }
    }
    return feature->units.count == 0 && u->head.id > 0;
}

static void add_to(iron_world *w, const feature_def *feature, unit *u, bool is_spawning)
{
    const kit *gives = &feature->gives;
    context own = unit_own_context(w, u, feature->id.name);
    bool wanted = feature_row(w, feature) && extends(feature, u) && !part_find(w, u, TABLE_ADDON, feature->id.name);
    part *addon = wanted ? part_add(w, &own, u, TABLE_ADDON, feature->id.name) : NULL;
    if (!addon) {
        return;
    }
    event_emit(w, &own, IRON_EVENT_FEATURE_ADDED, u->head.id, feature->id.hash, 0);
    for (uint32_t i = 0; i < gives->components.count; i++) {
        component_give(w, &own, u, gives->components.at[i]);
    }
    tags_hold(w, u, &gives->tags, 1);
    settle(w, &own);
    effects_give(w, &own, u, &gives->effects, &addon->head);
    for (uint32_t i = 0; i < feature->input.count && is_live(addon); i++) {
        grant_give(w, &own, u,
                   &(grant_request){.ability = feature->input.at[i].ability,
                                    .origin = &addon->head,
                                    .button = feature->input.at[i].button});
    }
    for (uint32_t i = 0; i < gives->abilities.count && is_live(addon); i++) {
        grant_give(w, &own, u, &(grant_request){.ability = gives->abilities.at[i], .origin = &addon->head});
    }
    if (is_live(addon)) {
        hook_run(w, &own, &feature->on_add);
    }
    if (!is_spawning) {
        components_advance(w, u);
    }
}

static void take_from(iron_world *w, const feature_def *feature, unit *u)
{
    part *addon = feature_row(w, feature) ? NULL : part_find(w, u, TABLE_ADDON, feature->id.name);
    if (!addon) {
        return;
    }
    context own = unit_own_context(w, u, feature->id.name);
    part_remove(w, u, addon);
    event_emit(w, &own, IRON_EVENT_FEATURE_REMOVED, u->head.id, feature->id.hash, 0);
    tags_hold(w, u, &feature->gives.tags, -1);
    settle(w, &own);
    grants_revoke_from(w, &own, u, &addon->head);
    ties_release(w, &own, &addon->head, IRON_ENDED_EARLY);
    for (uint32_t i = 0; i < feature->gives.components.count; i++) {
        component_take(w, &own, u, feature->gives.components.at[i]);
    }
    if (is_live(u)) {
        hook_run(w, &own, &feature->on_remove);
    }
}

/* Oldest first. Units of other types cost nothing, however many there are. */
static span units_extended(iron_world *w, const context *c, const feature_def *feature)
{
    if (feature->units.count == 0) {
        return span_of_table(w, c, TABLE_UNIT);
    }
    const def_list *types = &w->rules->defs[IRON_KIND_UNIT];
    span found = span_begin(w);
    for (uint32_t i = 0; i < types->count; i++) {
        const unit *u = row_at(&w->s, w->units_by_type[i]);
        for (bool wanted = u && extends(feature, u); wanted && u; u = row_at(&w->s, u->of_type.next)) {
            span_push(w, c, &found, (sortable){.key = u->head.id, .at = row_link_of(&w->s, u)});
        }
    }
    return span_finish_unordered(w, found);
}

static void switch_feature(iron_world *w, const context *c, const feature_def *feature, part *row)
{
    context hooked = context_caused(c, IRON_WORLD_UNIT_ID, feature->id.name);
    STORE(&w->s, w->features[feature->id.index], row_link_of(&w->s, row));
    event_emit(w, c, row ? IRON_EVENT_FEATURE_ENABLED : IRON_EVENT_FEATURE_DISABLED, 0, feature->id.hash, 0);
    note_world(w);
    settle(w, c);
    if (row) {
        hook_run(w, &hooked, &feature->on_enable);
    }
    span units = units_extended(w, c, feature);
    for (uint32_t i = 0; i < units.count; i++) {
        unit *u = row_at(&w->s, units.at[i].at);
        if (row) {
            add_to(w, feature, u, false);
        } else {
            take_from(w, feature, u);
        }
    }
    span_drop(w, units);
    if (!row) {
        hook_run(w, &hooked, &feature->on_disable);
    }
}

void feature_enable(iron_world *w, const context *c, const feature_def *feature)
{
    part *row = feature_row(w, feature);
    if (row) {
        SET(w, row, count, fix_min(row->count + 1, MAX_COUNT));
    } else if ((row = world_add(w, c, TABLE_FEATURE, 0, feature->id.name)) != NULL) {
        SET(w, row, count, 1);
        switch_feature(w, c, feature, row);
    }
}

void feature_disable(iron_world *w, const context *c, const feature_def *feature)
{
    part *row = feature_row(w, feature);
    if (row && row->count > 1) {
        SET(w, row, count, row->count - 1);
    } else if (row) {
        record_remove(&w->s, &row->head);
        switch_feature(w, c, feature, NULL);
    }
}

void features_extend(iron_world *w, const context *c, unit *u)
{
    span enabled = span_of_table(w, c, TABLE_FEATURE);
    for (uint32_t i = 0; i < enabled.count; i++) {
        add_to(w, def_of(w, IRON_KIND_FEATURE, row_at(&w->s, enabled.at[i].at)), u, true);
    }
    span_drop(w, enabled);
}
