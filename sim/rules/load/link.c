/* What can be worked out only when every definition has been read. All of it is to save work in a step: none of it may
 * make a result depend on a definition that is never used. */
#include "sim/rules/load/link.h"

#include "sim/core/fix.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/map.h"
#include "sim/rules/load/keys/sight.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/shortcuts.h"
#include "sim/rules/model/script.h"
#include "sim/rules/model/units.h"
#include "sim/rules/model/volumes.h"
#include "sim/space/paths/paths.h"

static void watch_everything(const loader *l)
{
    for (uint32_t i = 0; i < l->rules->defs[IRON_KIND_ATTRIBUTE].count; i++) {
        ((attribute_def *)l->rules->defs[IRON_KIND_ATTRIBUTE].at[i])->watched = true;
    }
}

static bool reads_place(const formula *read)
{
    bool is_built_in = read->op == OP_UNIT_FIX && !read->def;
    return (is_built_in && read->value != MEMBER_LEVEL) || read->op == OP_DISTANCE || read->op == OP_ANGLE_TO ||
           read->op == OP_VISIBLE || read->op == OP_PATH_LENGTH || read->op == OP_FREE ||
           read->op == OP_POINTS_VISIBLE || read->op == OP_VELOCITY || read->op == OP_EXTENSION;
}

static void watch_add(loader *l, watch_set *into, uint32_t watched)
{
    ceiling_count(l, 1 + into->count / 8);
    for (uint32_t i = 0; i < into->count; i++) {
        if (into->at[i] == watched) {
            return;
        }
    }
    APPEND(l->memory, *into, &watched);
}

static uint8_t watch(loader *l, const formula *live, watch_set *into, formula_list *follows)
{
    if (!live) {
        return 0;
    }
    if (live->op == OP_ATTRIBUTE || live->op == OP_BASE) {
        ((attribute_def *)live->def)->watched = true;
        watch_add(l, into, WATCH_FIRST_ATTRIBUTE + ((const def *)live->def)->index);
    }
    if (live->op == OP_ATTRIBUTE && follows) {
        APPEND(l->memory, *follows, (const void *)&live);
    }
    if (live->op == OP_EXTENSION) {
        watch_everything(l);
        watch_add(l, into, WATCH_EVERY_ATTRIBUTE);
    }
    if (reads_place(live)) {
        watch_add(l, into, WATCH_PLACES);
    }
    for (uint32_t i = 0; i < live->count; i++) {
        watch(l, live->operands[i], into, follows);
    }
    return live->reads & READS_LIVE;
}

static void add_channel(loader *l, attribute_def *attribute, int32_t channel)
{
    uint32_t place = attribute->channels.count;
    for (uint32_t i = 0; i < attribute->channels.count; i++) {
        if (attribute->channels.at[i] == channel) {
            return;
        }
    }
    if (APPEND(l->memory, attribute->channels, &channel)) {
        for (; place > 0 && attribute->channels.at[place - 1] > channel; place--) {
            attribute->channels.at[place] = attribute->channels.at[place - 1];
        }
        attribute->channels.at[place] = channel;
    }
}

static uint32_t add_group(loader *l, attribute_def *attribute, const modifier *grouped)
{
    int64_t group = ((int64_t)grouped->group_name * OPERATION_TOTAL + grouped->change.op) * 4000000 + grouped->channel;
    for (uint32_t i = 0; i < attribute->groups.count; i++) {
        if (attribute->groups.at[i] == group) {
            return i + 1;
        }
    }
    APPEND(l->memory, attribute->groups, &group);
    return attribute->groups.count;
}

static void link_effect(loader *l, effect_def *linked)
{
    for (uint32_t i = 0; i < linked->modifiers.count; i++) {
        modifier *m = &linked->modifiers.at[i];
        m->is_fixed = !m->condition && m->change.amount->op == OP_CONSTANT;
    }
    for (uint32_t i = 0; linked->holds && i < linked->modifiers.count; i++) {
        modifier *held = &linked->modifiers.at[i];
        attribute_def *attribute = (attribute_def *)held->attribute;
        uint8_t reads = watch(l, held->change.amount, &linked->watches, &held->follows);
        reads |= watch(l, held->condition, &linked->watches, &held->follows);
        held->live = reads != 0;
        attribute->follows_others = attribute->follows_others || held->follows.count > 0;
        linked->live |= reads;
        add_channel(l, attribute, held->channel);
        if (held->group_name && held->change.op != OPERATION_OVERRIDE) {
            held->group = add_group(l, attribute, held);
        }
        if (attribute->groups.count > MAX_GROUPS || attribute->channels.count > MAX_GROUPS) {
            report_error(l, linked->id.key, "the modifiers of '%s' have more than %d groups or channels",
                         attribute->id.text, MAX_GROUPS);
            return;
        }
    }
    if (linked->duration) {
        linked->live |= watch(l, linked->ongoing, &linked->watches, NULL);
        linked->live |= watch(l, linked->remove_when, &linked->watches, NULL);
    }
    for (uint32_t i = 0; i < linked->intercepts.count; i++) {
        l->rules->intercepts_effects = l->rules->intercepts_effects || !linked->intercepts.at[i].attribute;
    }
    linked->reacts = linked->duration && (linked->live || linked->ongoing || linked->remove_when);
    linked->has_checks = linked->require || linked->remove_when || linked->chance;
    linked->guards = linked->intercepts.count > 0 || linked->immune_to.count > 0 || linked->replaces.count > 0;
}

static void link_attributes(loader *l)
{
    const def_list *all = &l->rules->defs[IRON_KIND_ATTRIBUTE];
    for (uint32_t i = 0; i < all->count; i++) {
        const attribute_def *attribute = (const attribute_def *)all->at[i];
        if (attribute->regen) {
            watch(l, attribute->regen->add, &((regen_def *)attribute->regen)->watches, NULL);
        }
        const attribute_def *bounds[] = {attribute->min.attribute, attribute->max.attribute};
        for (size_t j = 0; !attribute->meta && j < COUNT_OF(bounds); j++) {
            if (bounds[j] && (j == 0 || bounds[0] != bounds[1])) {
                APPEND(l->memory, ((attribute_def *)bounds[j])->bounded, (const void *)&attribute);
            }
        }
    }
    for (uint32_t i = 0; i < all->count; i++) {
        attribute_def *attribute = (attribute_def *)all->at[i];
        attribute->min.number = attribute->min.given && !attribute->min.attribute ? attribute->min.number : FIX_MIN;
        attribute->max.number = attribute->max.given && !attribute->max.attribute ? attribute->max.number : FIX_MAX;
        attribute->is_plain = !attribute->meta && !attribute->regen && !attribute->watched &&
                              !attribute->bounded.count && !attribute->on_change.actions.count;
        attribute->is_plain_to_hit = attribute->is_plain && !attribute->intercepted_in && !attribute->intercepted_out;
        attribute->follows_bounds = attribute->min.attribute || attribute->max.attribute;
        attribute->sees_arrivals = attribute->on_min.actions.count || attribute->on_max.actions.count;
    }
}

static void choose_values(const named_formulas *values, const named_formula **chosen)
{
    for (uint32_t i = 0; i < values->count; i++) {
        chosen[values->at[i].index] = &values->at[i];
    }
}

static void link_unit(loader *l, unit_def *type, const named_formula **chosen)
{
    ceiling_count(l, l->rules->defs[IRON_KIND_ATTRIBUTE].count);
    for (uint32_t i = 0; i < type->attribute_sets.count && !loader_stopped(l); i++) {
        ceiling_count(l, type->attribute_sets.at[i]->values.count / 8);
        choose_values(&type->attribute_sets.at[i]->values, chosen);
    }
    choose_values(&type->listed, chosen);
    for (uint32_t i = 0; i < l->rules->defs[IRON_KIND_ATTRIBUTE].count; i++) {
        if (chosen[i]) {
            named_formula value = *chosen[i];
            const attribute_def *attribute = value.def;
            value.value = value.value ? value.value : attribute->initial;
            if (attribute->regen) {
                APPEND(l->memory, type->regenerating, (const void *)&attribute);
            }
            APPEND(l->memory, type->attributes, &value);
            chosen[i] = NULL;
        }
    }
}

/* A projectile makes its effects when it is launched, so it keeps the source's values that they take snapshots of. */
static void capture_for_effect(loader *l, volume_def *carrier, const effect_def *applied)
{
    ceiling_count(l, applied ? (size_t)8 * applied->values.count : 0);
    for (uint32_t i = 0; applied && i < applied->values.count; i++) {
        if (applied->values.at[i].of_source) {
            instance_value_add(l, carrier->id.key, &carrier->values, applied->values.at[i]);
        }
    }
}

static void capture_snapshots(loader *l, volume_def *carrier, const action_list *actions, uint32_t *visited, int depth)
{
    enum { MAX_ACTIONS_FOLLOWED = 10000000 };
    l->actions_followed += actions->count;
    ceiling_count(l, actions->count);
    if (l->actions_followed > MAX_ACTIONS_FOLLOWED && l->result == IRON_OK) {
        report_error(l, carrier->id.key, "projectiles, sweeps and areas reach more than %d actions between them",
                     MAX_ACTIONS_FOLLOWED);
    }
    for (uint32_t i = 0; i < actions->count && depth < MAX_NESTING && l->result == IRON_OK; i++) {
        const action *done = actions->at[i];
        const def *called = done->what == VERB_CALL ? ((const call_action *)done)->called : NULL;
        if (done->what == VERB_APPLY) {
            capture_for_effect(l, carrier, ((const apply_action *)done)->applied.def);
        } else if (called && called->kind == IRON_KIND_PROCEDURE && visited[called->index] != carrier->id.index + 1) {
            visited[called->index] = carrier->id.index + 1;
            capture_snapshots(l, carrier, &((const command_def *)called)->run.actions, visited, depth + 1);
        }
        capture_snapshots(l, carrier, &done->body, visited, depth + 1);
        capture_snapshots(l, carrier, &done->otherwise, visited, depth + 1);
    }
}

static void link_volumes(loader *l)
{
    uint32_t *visited = pool_take(&l->scratch, l->rules->defs[IRON_KIND_PROCEDURE].count, sizeof *visited);
    for (uint32_t i = 0; visited && i < l->rules->defs[IRON_KIND_VOLUME].count; i++) {
        volume_def *carrier = (volume_def *)l->rules->defs[IRON_KIND_VOLUME].at[i];
        const hook *hooks[] = {&carrier->on_hit, &carrier->on_enter, &carrier->on_exit, &carrier->on_obstacle,
                               &carrier->on_end};
        capture_for_effect(l, carrier, carrier->aura);
        for (size_t j = 0; j < COUNT_OF(hooks); j++) {
            capture_snapshots(l, carrier, &hooks[j]->actions, visited, 0);
        }
    }
}

static void link_relationships(loader *l)
{
    const iron_rules *rules = l->rules;
    if (rules->relationships.count > MAX_ATTRIBUTES) {
        report_error(l, &(node){.file = l->main_name}, "there can be at most %d rows of relationships", MAX_ATTRIBUTES);
        return;
    }
    uint32_t *had_by = pool_take(&l->scratch, rules->defs[IRON_KIND_TAG].count, sizeof *had_by);
    for (uint32_t i = 0; had_by && i < rules->defs[IRON_KIND_ABILITY].count && !loader_stopped(l); i++) {
        ceiling_count(l, rules->relationships.count);
        ability_def *ability = (ability_def *)rules->defs[IRON_KIND_ABILITY].at[i];
        for (uint32_t j = 0; j < ability->tags.count; j++) {
            for (const tag_def *tag = ability->tags.at[j]; tag; tag = tag->parent) {
                had_by[tag->id.index] = i + 1;
            }
        }
        for (uint32_t j = 0; j < rules->relationships.count; j++) {
            const relationship *row = &rules->relationships.at[j];
            if (had_by[row->tag->id.index] == i + 1) {
                APPEND(l->memory, ability->relationships, (const void *)&row);
            }
        }
    }
}

static bool is_under_ceiling(void *user)
{
    ceiling_check(user);
    return !loader_stopped(user);
}

static void link_paths(loader *l)
{
    iron_rules *rules = l->rules;
    const def_list *types = &rules->defs[IRON_KIND_UNIT];
    bool has_obstacles = rules->walls.tiles.rows > 0 || rules->walls.walls.count > 0 || rules->most_unit_corners > 0;
    if (is_revision_1(rules) || !has_obstacles || l->result != IRON_OK || l->memory->failed) {
        return;
    }
    iron_fix *radii = pool_take(&l->scratch, types->count, sizeof *radii);
    uint32_t count = 0;
    for (uint32_t i = 0; radii && i < types->count; i++) {
        const unit_def *type = (const unit_def *)types->at[i];
        if (type->move) {
            radii[count++] = type->radius;
        }
    }
    rules->paths = path_atlas_make(l->memory, &rules->walls, radii, count, is_under_ceiling, l);
}

void rules_link(loader *l)
{
    static const int unit_kinds[] = {IRON_KIND_UNIT, KIND_HOLDER};
    iron_rules *rules = l->rules;
    const named_formula **chosen = pool_take(&l->scratch, rules->defs[IRON_KIND_ATTRIBUTE].count, sizeof(void *));
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_EFFECT].count && l->result == IRON_OK; i++) {
        link_effect(l, (effect_def *)rules->defs[IRON_KIND_EFFECT].at[i]);
    }
    link_attributes(l);
    shortcuts_link(l);
    for (size_t k = 0; chosen && k < COUNT_OF(unit_kinds); k++) {
        for (uint32_t i = 0; i < rules->defs[unit_kinds[k]].count; i++) {
            link_unit(l, (unit_def *)rules->defs[unit_kinds[k]].at[i], chosen);
        }
    }
    link_volumes(l);
    map_link(l);
    link_paths(l);
    sight_link(l);
    link_relationships(l);
    for (uint32_t i = 0; i < rules->script.count; i++) {
        rules->script.at[i].number = i;
    }
    timeline_sort(l, &rules->script);
    for (uint32_t i = 0; i < rules->script.count; i++) {
        if (rules->script.at[i].every) {
            APPEND(l->memory, rules->repeating, &i);
        }
    }
}
