/* What a host can ask about obstacles. */
#include "sim/world/kernel/read_only.h"
#include "sim/world/motion/obstacles.h"

#include <ironstep/obstacle.h>

static void describe(const wall *shape, iron_obstacle_visitor *visit, void *user)
{
    iron_obstacle_info info = {{shape->unit}, shape->blocks, shape->corners, shape->count, shape->radius};
    visit(user, &info);
}

void iron_rules_obstacles(const iron_rules *rules, iron_obstacle_visitor *visit, void *user)
{
    for (uint32_t i = 0; i < rules->walls.walls.count; i++) {
        describe(&rules->walls.walls.at[i], visit, user);
    }
    for (uint32_t i = 0; is_revision_1(rules) && i < rules->map.obstacles.count; i++) {
        const iron_shape *old = &rules->map.obstacles.at[i].shape;
        outline shape = {old->kind, old->length, old->width, NULL, 0, BLOCKS_ALL};
        vec2 corners[4];
        wall made = wall_of(&shape, (vec2){old->position.x, old->position.y}, old->facing, corners);
        describe(&made, visit, user);
    }
}

void iron_world_obstacles(const iron_world *world, iron_obstacle_visitor *visit, void *user)
{
    if (world->walls.placed.count == 0) {
        return;
    }
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_UNIT);
    for (uint32_t i = 0; i < all.count; i++) {
        const wall *shape = unit_wall(w, row_at(&w->s, all.at[i].at));
        if (shape) {
            describe(shape, visit, user);
        }
    }
    span_drop(w, all);
    read_only_end(w, &before);
}

const iron_tiles_info *iron_rules_tiles(const iron_rules *rules)
{
    return rules->walls.tiles_info.rows > 0 ? &rules->walls.tiles_info : NULL;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): `column` names a type here */
uint32_t iron_rules_tile(const iron_rules *rules, uint32_t x, uint32_t y)
{
    return tile_blocks(&rules->walls.tiles, x, y);
}
