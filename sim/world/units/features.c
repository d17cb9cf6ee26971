#include "sim/world/units/features.h"

#include "sim/world/abilities/grants.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/effects/apply.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/units/components.h"
#include "sim/world/units/section.h"

static bool extends(const feature_def *feature, const unit *u)
{
    for (uint32_t i = 0; i < feature->units.count; i++) {
        if (feature->units.at[i]->id.name == u->head.def) {
            return u->head.id > 0;
        }
    }
    return feature->units.count == 0 && u->head.id > 0;
}

static feature_addon *addon_find(const iron_world *w, const unit *u, symbol name)
{
    EACH(&w->s, feature_addon, row, lifecycle_on(u)->addons, of_unit) {
        if (row->head.def == name) {
            return row;
        }
    }
    return NULL;
}

static void add_to(iron_world *w, const feature_def *feature, unit *u, bool is_spawning)
{
    const kit *gives = &feature->gives;
    context own = unit_own_context(w, u, feature->id.name);
    bool wanted = feature_row(w, feature) && extends(feature, u) && !addon_find(w, u, feature->id.name);
    feature_addon *addon = wanted && is_live(u) ? world_add(w, &own, TABLE_ADDON, 0, feature->id.name) : NULL;
    if (!addon) {
        return;
    }
    SET(w, addon, unit, u->head.id);
    list_insert(&w->s, &lifecycle_on(u)->addons, addon, &addon->of_unit);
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
    feature_addon *addon = feature_row(w, feature) ? NULL : addon_find(w, u, feature->id.name);
    if (!addon) {
        return;
    }
    context own = unit_own_context(w, u, feature->id.name);
    list_remove(&w->s, &lifecycle_on(u)->addons, addon, &addon->of_unit);
    record_remove(&w->s, &addon->head);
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
        for (bool wanted = u && extends(feature, u); wanted && u; u = row_at(&w->s, lifecycle_on(u)->of_type.next)) {
            span_push(w, c, &found, (sortable){.key = u->head.id, .at = row_link_of(&w->s, u)});
        }
    }
    return span_finish_unordered(w, found);
}

static void switch_feature(iron_world *w, const context *c, const feature_def *feature, enabled_feature *row)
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
    enabled_feature *row = feature_row(w, feature);
    if (row) {
        SET(w, row, count, fix_min(row->count + 1, MAX_COUNT));
    } else if ((row = world_add(w, c, TABLE_FEATURE, 0, feature->id.name)) != NULL) {
        SET(w, row, count, 1);
        switch_feature(w, c, feature, row);
    }
}

void feature_disable(iron_world *w, const context *c, const feature_def *feature)
{
    enabled_feature *row = feature_row(w, feature);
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

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    return rules->defs[IRON_KIND_FEATURE].count ? limit_value : 0;
}

static const field_def FEATURE_FIELDS[] = {
    DEFINITION_FIELD("feature", IRON_KIND_FEATURE),
    FIELD(enabled_feature, count, HOLDS_SERIAL),
    END_OF_FIELDS,
};

static bool restore_feature(iron_world *w, record *row)
{
    const feature_def *feature = def_of(w, IRON_KIND_FEATURE, row);
    bool is_only = !feature_row(w, feature);
    STORE(&w->s, w->features[feature->id.index], row_link_of(&w->s, row));
    return is_only;
}

const record_kind FEATURE_KIND = {
    .table = TABLE_FEATURE,
    .name = "feature",
    .width = WIDTH_OF(enabled_feature),
    .fields = FEATURE_FIELDS,
    .limit = LIMIT_PARTS,
    .capacity = capacity_of,
    .restore = restore_feature,
};

static const field_def ADDON_FIELDS[] = {
    DEFINITION_FIELD("feature", IRON_KIND_FEATURE),
    FIELD(feature_addon, unit, HOLDS_UNIT),
    END_OF_FIELDS,
};

static bool restore_addon(iron_world *w, record *row)
{
    feature_addon *addon = (feature_addon *)row;
    unit *u = unit_find(w, addon->unit);
    if (!u || addon_find(w, u, (symbol)row->def)) {
        return false;
    }
    list_insert(&w->s, &lifecycle_on(u)->addons, addon, &addon->of_unit);
    tags_restore(w, u, &((const feature_def *)def_of(w, IRON_KIND_FEATURE, row))->gives.tags);
    return true;
}

static uint64_t digest_addons(const iron_world *w, const unit *u)
{
    return digest_of_list(w, lifecycle_on(u)->addons, offsetof(feature_addon, of_unit));
}

static void end_addons(iron_world *w, unit *u)
{
    EACH(&w->s, feature_addon, row, lifecycle_on(u)->addons, of_unit) {
        record_remove(&w->s, &row->head);
    }
}

const record_kind ADDON_KIND = {
    .table = TABLE_ADDON,
    .name = "addon",
    .width = WIDTH_OF(feature_addon),
    .fields = ADDON_FIELDS,
    .limit = LIMIT_PARTS,
    .capacity = capacity_of,
    .restore = restore_addon,
    .digest_on_unit = digest_addons,
    .end_with_unit = end_addons,
};
