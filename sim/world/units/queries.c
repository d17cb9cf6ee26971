/* What a host can ask about units. */
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/span.h"
#include "sim/world/motion/heights.h"
#include "sim/world/units/components.h"

#include <ironstep/query.h>

static bool has_jumped(const iron_world *w, const unit *u)
{
    return u->placed && u->teleported == w->now;
}

static iron_fix height_for_host(const iron_world *world, const unit *u)
{
    read_only_mode before;
    if (!unit_type(world, u)->height) {
        return FIX_MAX;
    }
    iron_world *w = read_only_begin(world, &before);
    iron_fix height = unit_height(w, u);
    read_only_end(w, &before);
    return height;
}

static void describe(const iron_world *w, const unit *u, iron_unit_visitor *visit, void *user)
{
    iron_unit_info info = {{unit_id(u)},         name_of(w, u),      (int32_t)u->player, (int32_t)u->team,
                           {(int32_t)u->owner},  u->level,           u->placed != 0,     has_jumped(w, u),
                           !u->unready,          {u->x, u->y, u->z}, u->facing,          unit_type(w, u)->radius,
                           height_for_host(w, u)};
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
