/* What a host can ask about units, their attributes and their effects. */
#include "sim/world/units/units.h"

static bool has_jumped(const iron_world *w, const unit *u)
{
    return u->placed && u->teleported == w->now;
}

static void describe(const iron_world *w, const unit *u, iron_unit_visitor *visit, void *user)
{
    iron_unit_info info = {{unit_id(u)},        name_of(w, u),      (int32_t)u->player, (int32_t)u->team,
                           {(int32_t)u->owner}, u->level,           u->placed != 0,     has_jumped(w, u),
                           !u->unready,         {u->x, u->y, u->z}, u->facing,          unit_type(w, u)->radius};
    visit(user, &info);
}

void iron_world_units(const iron_world *world, iron_unit_visitor *visit, void *user)
{
    /* Not read-only, since an extension may change the units that it visits. */
    iron_world *w = (iron_world *)world;
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_UNIT);
    for (uint32_t i = 0; i < all.count; i++) {
        const unit *u = row_at(&w->s, all.at[i].at);
        if (all.at[i].key > 0 && is_live(u)) {
            describe(w, u, visit, user);
        }
    }
    span_drop(w, all);
}

bool iron_unit_visit(const iron_world *world, iron_unit named, iron_unit_visitor *visit, void *user)
{
    const unit *u = unit_find(world, named.id);
    if (u && visit) {
        describe(world, u, visit, user);
    }
    return u != NULL;
}

uint32_t iron_world_positions(const iron_world *world, iron_unit *units, iron_vec *positions, iron_fix *facings,
                              bool *teleported, uint32_t capacity)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_UNIT);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const unit *u = row_at(&w->s, all.at[i].at);
        if (!u->placed || count++ >= capacity) {
            continue;
        }
        if (units) {
            units[count - 1].id = unit_id(u);
        }
        if (positions) {
            positions[count - 1] = (iron_vec){u->x, u->y, u->z};
        }
        if (facings) {
            facings[count - 1] = u->facing;
        }
        if (teleported) {
            teleported[count - 1] = has_jumped(w, u);
        }
    }
    span_drop(w, all);
    read_only_end(w, &before);
    return count;
}

iron_unit iron_world_player_unit(const iron_world *world, uint32_t seat)
{
    return (iron_unit){seat < IRON_MAX_PLAYERS ? unit_id(row_at(&world->s, player_at(world, seat)->units.first)) : 0};
}

int64_t iron_world_item_count(const iron_world *world, uint32_t seat, iron_name name)
{
    const item_def *counted = rules_def_by_hash(world->rules, IRON_KIND_ITEM, name);
    return counted && seat < IRON_MAX_PLAYERS ? inventory_count(world, seat, counted) : 0;
}

/* The unit, if it has the attribute. */
static unit *unit_with(const iron_world *w, iron_unit named, iron_name name, const attribute_def **attribute)
{
    unit *u = unit_find(w, named.id);
    *attribute = rules_def_by_hash(w->rules, IRON_KIND_ATTRIBUTE, name);
    return u && *attribute && attribute_cells(w, u, *attribute) ? u : NULL;
}

bool iron_unit_has_attribute(const iron_world *world, iron_unit named, iron_name name)
{
    const attribute_def *attribute = NULL;
    return unit_with(world, named, name, &attribute) != NULL;
}

iron_fix iron_unit_attribute(const iron_world *world, iron_unit named, iron_name name)
{
    const attribute_def *attribute = NULL;
    unit *u = unit_with(world, named, name, &attribute);
    /* Only an extension's function, called while values settle, finds one that is not up to date. */
    return u ? attribute_current((iron_world *)world, u, attribute) : 0;
}

uint32_t iron_unit_tag_count(const iron_world *world, iron_unit named, iron_name name)
{
    const unit *u = unit_find(world, named.id);
    const tag_def *tag = rules_def_by_hash(world->rules, IRON_KIND_TAG, name);
    return u && tag ? tag_count(u, tag) : 0;
}

void iron_unit_breakdown(const iron_world *world, iron_unit named, iron_name name,
                         void (*visit)(void *user, const iron_term *term), void *user)
{
    read_only_mode before;
    const attribute_def *attribute = NULL;
    unit *u = unit_with(world, named, name, &attribute);
    if (!u) {
        return;
    }
    iron_world *w = read_only_begin(world, &before);
    range inside = attribute_range(w, u, attribute);
    visit(user, &(iron_term){.kind = IRON_TERM_BASE, .value = attribute_base(w, u, attribute)});
    held_terms(w, u, attribute, visit, user);
    if (inside.has_low) {
        visit(user, &(iron_term){.kind = IRON_TERM_MIN, .value = inside.low});
    }
    if (inside.has_high) {
        visit(user, &(iron_term){.kind = IRON_TERM_MAX, .value = inside.high});
    }
    read_only_end(w, &before);
}

void iron_unit_effects(const iron_world *world, iron_unit named,
                       void (*visit)(void *user, const iron_effect_info *info), void *user)
{
    const unit *u = unit_find(world, named.id);
    if (!u) {
        return;
    }
    EACH(&world->s, effect, e, u->effects, of_unit) {
        visit(user, &(iron_effect_info){name_of(world, e),
                                        (uint32_t)e->head.id,
                                        {(int32_t)e->source},
                                        e->level,
                                        e->stacks,
                                        e->expires ? effect_time_left(world, e) : -1,
                                        e->duration ? e->duration : -1,
                                        e->inhibited != 0});
    }
}

iron_name iron_unit_slot_item(const iron_world *world, iron_unit named, iron_name name)
{
    const unit *u = unit_find(world, named.id);
    const part *slot = u ? part_find(world, u, TABLE_SLOT, names_find(&world->rules->symbols, name)) : NULL;
    return slot ? symbol_hash(world->rules, slot->item) : 0;
}

void iron_unit_waits(const iron_world *world, iron_unit named, void (*visit)(void *user, const iron_wait_info *info),
                     void *user)
{
    read_only_mode before;
    const unit *u = unit_find(world, named.id);
    if (u) {
        iron_world *w = read_only_begin(world, &before);
        components_explain(w, u, visit, user);
        read_only_end(w, &before);
    }
}

void iron_world_volumes(const iron_world *world, void (*visit)(void *user, const iron_volume_info *info), void *user)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_VOLUME);
    for (uint32_t i = 0; i < all.count; i++) {
        volume *v = row_at(&w->s, all.at[i].at);
        visit(user, &(iron_volume_info){name_of(w, v),
                                        (uint32_t)v->head.id,
                                        {(int32_t)v->source},
                                        volume_def_of(w, v)->style == VOLUME_PROJECTILE,
                                        volume_shape(w, v)});
    }
    span_drop(w, all);
    read_only_end(w, &before);
}
