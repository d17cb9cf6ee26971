/* Obstacles through the public API: what a host can draw, and that those made in play follow the state through history.
 */
#include "sim/history.h"
#include "tests/sim/world/small_game.h"

typedef struct drawing {
    int count;
    uint64_t digest;
    iron_obstacle_info last;
    iron_point corners[4]; /* of the last */
} drawing;

static void draw(void *user, const iron_obstacle_info *info)
{
    drawing *drawn = user;
    drawn->count++;
    drawn->last = *info;
    for (uint32_t i = 0; i < info->corner_count; i++) {
        drawn->corners[i % 4] = info->corners[i];
        drawn->digest =
            drawn->digest * 1000003 + (uint64_t)(info->corners[i].x * 31 + info->corners[i].y + info->unit.id);
    }
}

static drawing units_drawn(const iron_world *world)
{
    drawing drawn = {0};
    iron_world_obstacles(world, draw, &drawn);
    return drawn;
}

static void a_host_can_draw_polygons_tiles_and_units(void **state)
{
    (void)state;
    small_game game =
        small_game_at("ironstep: 2\n"
                      "space:\n"
                      "  tiles: {size: 2, legend: {'~': walk}, rows: ['...', '#.~']}\n"
                      "  obstacles: [{circle: 1, at: [9, 9]}, {polygon: [[0, 0], [0, 1], [1, 0]], blocks: sight}]\n"
                      "units: {man: {}, rock: {obstacle: {circle: 0.5, blocks: [walk, shots]}}}\n"
                      "script: [{at: 0, spawn: man, position: [1, 1]}, {at: 0, spawn: rock, position: [3, 1]}]\n",
                      NULL, 0);
    drawing map = {0};
    iron_rules_obstacles(game.rules, draw, &map);
    assert_true(map.count == 2 && map.last.corner_count == 3 && map.last.blocks == IRON_BLOCKS_SIGHT);
    assert_true(map.last.unit.id == 0 && map.corners[0].x == IRON_FIX(1) && map.corners[1].y == IRON_FIX(1));
    assert_true(iron_rules_obstacle(game.rules, 0)->kind == IRON_SHAPE_CIRCLE && !iron_rules_obstacle(game.rules, 1));

    const iron_tiles_info *tiles = iron_rules_tiles(game.rules);
    assert_true(tiles->size == IRON_FIX(2) && tiles->columns == 3 && tiles->rows == 2);
    assert_int_equal(iron_rules_tile(game.rules, 0, 1), IRON_BLOCKS_WALK | IRON_BLOCKS_SHOTS | IRON_BLOCKS_SIGHT);
    assert_int_equal(iron_rules_tile(game.rules, 2, 1), IRON_BLOCKS_WALK);
    assert_int_equal(iron_rules_tile(game.rules, 1, 1) | iron_rules_tile(game.rules, UINT32_MAX, 0), 0);
    assert_true(iron_rules_bounds(game.rules)->length == IRON_FIX(6) &&
                iron_rules_bounds(game.rules)->position.y == IRON_FIX(2));

    drawing units = units_drawn(game.world);
    assert_true(units.count == 1 && units.last.unit.id == 2 && units.last.radius == IRON_FIX_ONE / 2);
    assert_true(units.corners[0].x == IRON_FIX(3) && units.last.blocks == (IRON_BLOCKS_WALK | IRON_BLOCKS_SHOTS));
    small_game_end(&game);
}

static void a_map_of_revision_1_is_drawn_in_the_same_way(void **state)
{
    (void)state;
    small_game game = small_game_at(
        "ironstep: 1\nspace: {obstacles: {box: {length: 4, width: 2}, at: [10, 0], angle: 90}}\n", NULL, 0);
    drawing map = {0};
    iron_rules_obstacles(game.rules, draw, &map);
    assert_true(map.count == 1 && map.corners[0].x == IRON_FIX(11) && map.corners[0].y == IRON_FIX(-2));
    assert_null(iron_rules_tiles(game.rules));
    assert_int_equal(units_drawn(game.world).count, 0);
    small_game_end(&game);
}

static const char BUSY_MAP[] =
    "ironstep: 2\n"
    "limits: {units: 128}\n"
    "vars: {inside: 0}\n"
    "space:\n"
    "  tiles: {size: 6, rows: ['.....', '.#...', '..#..', '.....', '#...#']}\n"
    "  obstacles: {polygon: [[20, 2], [28, 2], [22, 4], [28, 12]]}\n"
    "units:\n"
    "  man: {radius: 0.4}\n"
    "  ice: {obstacle: {box: {length: 0.5, width: 5}}}\n"
    "  rock: {obstacle: {circle: 1.5}}\n"
    "script:\n"
    "  - {at: 0, every: 1t, until: 29t, spawn: man, position: ['random(0, 30)', 'random(0, 30)']}\n"
    "  - {at: 9t, every: 5t, spawn: ice, position: ['random(0, 30)', 'random(0, 30)'], angle: 'random(0, 360)',\n"
    "     lifetime: 'random(1t, 40t)'}\n"
    "  - {at: 9t, every: 7t, spawn: rock, position: ['random(0, 30)', 'random(0, 30)'], lifetime: 3t}\n"
    "  - {at: 0, every: 4t, each: {where: 'random(0, 1) < 0.3'},\n"
    "     do: {unit: target, do: [{face: {angle: 'random(0, 360)'}}, {dash: 'random(0, 20)', duration: 3t}]}}\n";

enum { TICKS = 400, SNAPSHOT_BYTES = 1 << 16 };

static void assert_men_are_clear(const small_game *game)
{
    iron_unit units[128];
    uint32_t count = iron_world_positions(game->world, units, NULL, NULL, NULL, 128);
    for (uint32_t i = 0; i < count; i++) {
        if (value_of(game, "is(self, man) and not free(self.position.x, self.position.y, 0.4)", units[i], units[i])) {
            fail_msg("unit %d is in a wall at tick %d", (int)units[i].id, (int)iron_world_describe(game->world)->tick);
        }
    }
}

static void obstacles_follow_every_peek_rewind_and_load_and_nobody_is_ever_inside_one(void **state)
{
    (void)state;
    static uint64_t hashes[TICKS];
    static uint64_t drawn[TICKS];
    static uint8_t snapshots[2][SNAPSHOT_BYTES];
    size_t sizes[2];
    small_game game = small_game_at(BUSY_MAP, NULL, -1);
    for (int tick = 0; tick < TICKS; tick++) {
        step_to(&game, tick);
        hashes[tick] = iron_world_describe(game.world)->hash;
        drawn[tick] = units_drawn(game.world).digest;
        assert_men_are_clear(&game);
        if (tick == 0 || tick == 200) {
            assert_int_equal(iron_world_save(game.world, snapshots[tick > 0], SNAPSHOT_BYTES, &sizes[tick > 0], NULL),
                             IRON_OK);
        }
    }
    assert_true(drawn[0] == 0 && drawn[200] != 0);
    for (int from = 0; from <= 200; from += 200) {
        assert_int_equal(iron_world_load(game.world, snapshots[from > 0], sizes[from > 0], NULL), IRON_OK);
        assert_int_equal(units_drawn(game.world).digest, drawn[from]);
        for (int tick = from + 20; tick < TICKS; tick += 3) {
            int earlier = tick - tick % 19;
            step_to(&game, tick);
            assert_int_equal(iron_world_describe(game.world)->hash, hashes[tick]);
            assert_true(history_peek(game.world, earlier));
            assert_int_equal(units_drawn(game.world).digest, drawn[earlier]);
            history_unpeek(game.world);
            assert_int_equal(history_audit(game.world, NULL), IRON_OK);
            assert_int_equal(units_drawn(game.world).digest, drawn[tick]);
            assert_int_equal(iron_world_rewind(game.world, earlier, NULL), IRON_OK);
        }
    }
    small_game_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_can_draw_polygons_tiles_and_units),
        cmocka_unit_test(a_map_of_revision_1_is_drawn_in_the_same_way),
        cmocka_unit_test(obstacles_follow_every_peek_rewind_and_load_and_nobody_is_ever_inside_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
