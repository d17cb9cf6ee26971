/* The index of eyes and the shadows of fog, against asking walls_visible() about every pair. exact_walls.py judges that
 * against exact fractions. The maps are seeded, from a thousandth across to the whole plane, and half of their points
 * are on a lattice, so that lines often graze corners. SEED and MAPS choose them. */
#include "sim/core/random.h"
#include "sim/space/sight/fog.h"
#include "sim/space/walls/exact.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { STEPS = 40, PLACED = 6, EYES = 150, CORNERS = 7 };

typedef struct scene {
    pool memory;
    wall_map map;
    walls all;
    uint64_t seed, random;
    iron_fix step; /* the map is STEPS of these a side, from the origin */
} scene;

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static int64_t draw(scene *s, int64_t low, int64_t high)
{
    return random_fix(&s->random, 0, low, high);
}

/* Anywhere, or on the lattice of half steps, or within a skin or two of it. */
static iron_fix draw_length(scene *s, int64_t low_steps, int64_t high_steps)
{
    int64_t way = draw(s, 0, 4);
    iron_fix on_lattice = draw(s, 2 * low_steps, 2 * high_steps) * (s->step / 2);
    if (way == 0) {
        return on_lattice + draw(s, 0, 20) - (low_steps > 0 ? 0 : 10);
    }
    return way == 1 ? draw(s, low_steps * s->step, high_steps * s->step) : on_lattice;
}

static vec2 draw_point(scene *s)
{
    iron_fix x = draw_length(s, -2, STEPS + 2);
    return (vec2){x, draw_length(s, -2, STEPS + 2)};
}

/* A circle, a box that may have no width or be very long, or a star. */
static outline draw_outline(scene *s, vec2 corners[CORNERS])
{
    outline shape = {.kind = IRON_SHAPE_BOX, .blocks = draw(s, 0, 6) ? BLOCKS_ALL : BLOCKS_WALK};
    int64_t sort = draw(s, 0, 5);
    shape.length = sort == 0 ? MAX_COORDINATE / 2 : draw_length(s, 1, 4);
    shape.width = draw(s, 0, 3) ? draw_length(s, 1, 3) : 0;
    if (sort == 1) {
        shape.kind = IRON_SHAPE_CIRCLE;
        shape.length = draw(s, 0, 8) ? shape.length / 2 : 0;
    } else if (sort == 2) {
        shape = (outline){IRON_SHAPE_NONE, 0, 0, corners, CORNERS, shape.blocks};
        for (int i = 0; i < CORNERS; i++) {
            corners[i] = vec2_scaled(heading(360 * FIX_ONE / CORNERS * i), draw_length(s, 1, 5));
        }
    }
    return shape;
}

static void add_tiles(scene *s)
{
    assert_true(wall_map_make_tiles(&s->map, &s->memory, s->step, STEPS, STEPS));
    for (int64_t blobs = draw(s, 0, 60); blobs > 0; blobs--) {
        int64_t left = draw(s, 0, STEPS);
        int64_t bottom = draw(s, 0, STEPS);
        int64_t right = fix_min(left + draw(s, 1, 4), STEPS);
        int64_t top = fix_min(bottom + draw(s, 1, 4), STEPS);
        unsigned blocks = draw(s, 0, 6) ? BLOCKS_ALL : BLOCKS_WALK;
        for (int64_t i = 0; i < (right - left) * (top - bottom); i++) {
            wall_map_set_tile(&s->map, (uint32_t)(left + i % (right - left)), (uint32_t)(bottom + i / (right - left)),
                              blocks);
        }
    }
}

static void scene_make(scene *s, uint64_t seed)
{
    static const iron_fix steps[] = {FIX_ONE, FIX_ONE, 40, 3000, 100 * FIX_ONE, 8000 * FIX_ONE};
    vec2 corners[CORNERS];
    *s = (scene){.seed = seed, .random = pcg32_seed(seed, 0), .step = steps[seed % COUNT_OF(steps)]};
    if (draw(s, 0, 3)) {
        add_tiles(s);
    }
    for (int64_t i = draw(s, 0, 14); i > 0; i--) {
        outline shape = draw_outline(s, corners);
        vec2 at = draw_point(s);
        assert_true(wall_map_add(&s->map, &s->memory, &shape, at, draw(s, 0, 2) * draw(s, 0, 360 * FIX_ONE)));
    }
    assert_true(wall_map_index(&s->map, &s->memory));
    bump_allocator parts = {NULL, 0};
    walls_lay_out(&s->all, &s->map, &parts, PLACED, CORNERS);
    parts = (bump_allocator){pool_take(&s->memory, (size_t)parts.size, 1), 0};
    walls_lay_out(&s->all, &s->map, &parts, PLACED, CORNERS);
    walls_remove_all(&s->all);
    for (uint32_t i = 0; i < PLACED; i++) {
        outline shape = draw_outline(s, corners);
        vec2 at = draw_point(s);
        walls_place(&s->all, i, (int32_t)i + 1, &shape, at, draw(s, 0, 2) * draw(s, 0, 360 * FIX_ONE));
    }
}

/* The first few units are the placed walls. */
static eye draw_eye(scene *s, int32_t unit)
{
    static const uint32_t teams[] = {0, 0, 1, 1, 63, NO_TEAM};
    eye drawn = {.at = draw_point(s), .unit = unit};
    drawn.range = draw_length(s, 1, draw(s, 0, 12) ? 8 : 50);
    drawn.detects = draw(s, 0, 2) ? 0 : fix_min(drawn.range, draw_length(s, 1, 8));
    drawn.team = teams[draw(s, 0, COUNT_OF(teams))];
    return drawn;
}

static bool is_within(vec2 a, vec2 b, iron_fix range)
{
    return !wide_less(exact_product(range, range), exact_dot(vec2_minus(a, b), vec2_minus(a, b)));
}

/* ---- Eyes */

static bool is_in_cover(void *unused, uint32_t cover, const eye *looking)
{
    (void)unused;
    return (uint32_t)looking->unit % 5 == cover;
}

static bool is_that_near(const eye *looking, const sight_target *target, iron_fix range)
{
    return range > 0 && (target->shape ? wall_distance(target->shape, looking->at) <= range
                                       : is_within(looking->at, target->at, range));
}

static bool should_see(const scene *s, const eye *looking, const sight_target *target)
{
    bool is_exposed = !target->hidden && target->cover_count == 0;
    for (uint32_t i = 0; i < target->cover_count && !target->hidden; i++) {
        is_exposed = is_exposed || is_in_cover(NULL, target->covers[i], looking);
    }
    wall_filter counted = {BLOCKS_SIGHT, {looking->unit, target->unit}};
    return is_that_near(looking, target, is_exposed ? looking->range : looking->detects) &&
           (target->shape ? walls_show(&s->all, looking->at, target->shape, counted)
                          : walls_visible(&s->all, looking->at, target->at, counted));
}

static void add_square_of_unit(void *sum, const eye *seeing)
{
    *(int64_t *)sum += (int64_t)seeing->unit * seeing->unit;
}

/* Gives whether anyone sees it. */
static bool check_target(const scene *s, const eye_index *index, const eye *eyes, uint32_t count,
                         const sight_target *target)
{
    uint64_t teams = 0;
    int64_t teamless = 0;
    int64_t visited = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool sees = should_see(s, &eyes[i], target);
        if (sees && eyes[i].team == NO_TEAM) {
            add_square_of_unit(&teamless, &eyes[i]);
        } else if (sees) {
            teams |= UINT64_C(1) << eyes[i].team;
        }
    }
    eyes_visit_teamless(index, target, add_square_of_unit, &visited);
    if (eyes_teams_seeing(index, target, UINT64_MAX) != teams || visited != teamless ||
        eyes_teams_seeing(index, target, ~UINT64_C(1)) != (teams & ~UINT64_C(1))) {
        fail_msg("SEED=%llu: the index is wrong about unit %d", (unsigned long long)s->seed, (int)target->unit);
    }
    return teams != 0;
}

static int64_t check_eyes(scene *s)
{
    eye eyes[EYES];
    eye_index index = {.obstacles = &s->all, .is_inside = is_in_cover};
    bump_allocator parts = {NULL, 0};
    uint32_t count = (uint32_t)draw(s, 0, EYES + 1);
    line_hint hints[3] = {{.thickness = 0}};
    int64_t seen = 0;
    eyes_lay_out(&index, &parts, count);
    parts = (bump_allocator){pool_take(&s->memory, (size_t)parts.size, 1), 0};
    eyes_lay_out(&index, &parts, count);
    for (uint32_t i = 0; i < count; i++) {
        eyes[i] = draw_eye(s, (int32_t)i + 1);
        if (s->seed % 5 == 0 && i % 4 != 0) { /* a crowd */
            eyes[i] = (eye){{eyes[i].at.x / 4, eyes[i].at.y / 4}, eyes[i].range, eyes[i].detects, eyes[i].unit, 0};
        }
    }
    eyes_sort(&index, eyes, count);
    for (uint32_t i = 0; i < EYES; i++) {
        sight_target target = {.at = draw_point(s), .unit = (int32_t)i + 1, .covers = {i % 5, i % 3}};
        target.shape = i < PLACED ? walls_placed(&s->all, i) : NULL;
        target.hint = &hints[i % COUNT_OF(hints)];
        uint32_t seer = i * 7; /* any number will do, even of no eye */
        target.seer = i % 2 ? &seer : NULL;
        target.hidden = draw(s, 0, 5) == 0;
        target.cover_count = (uint8_t)fix_max(0, draw(s, -4, 3));
        seen += check_target(s, &index, eyes, count, &target);
    }
    return seen;
}

/* ---- Fog */

static bool is_near_wall(void *at, const wall *found)
{
    return wall_overlaps(found, *(const vec2 *)at, WALL_SKIN);
}

static bool should_reveal(const scene *s, const fog_grid *grid, const eye *looking, uint32_t x, uint32_t y)
{
    vec2 centre = {grid->corner.x + grid->cell_size * x + grid->cell_size / 2,
                   grid->corner.y + grid->cell_size * y + grid->cell_size / 2};
    probe around = probe_in(aabb_around(centre, s->step));
    wall_filter counted = {BLOCKS_SIGHT, {looking->unit, 0}};
    return x < grid->columns && y < grid->rows && is_within(looking->at, centre, looking->range) &&
           walls_visible(&s->all, looking->at, centre, counted) &&
           !walls_search(&s->all, &around, counted, WALLS_TILES | WALLS_PERMANENT, is_near_wall, &centre);
}

static int64_t check_block(scene *s, const fog_look *look, uint32_t across, uint32_t up)
{
    fog_block known = {{0}};
    fog_gain gain;
    int64_t revealed = 0;
    for (int64_t i = draw(s, -FOG_BLOCK, FOG_BLOCK); i >= 0; i--) {
        known.rows[i] = (uint64_t)draw(s, 0, INT64_MAX) << draw(s, 0, 2);
    }
    fog_reveal(look, across, up, &known, &gain);
    for (uint32_t i = 0; i < FOG_BLOCK * FOG_BLOCK; i++) {
        uint32_t row = i / FOG_BLOCK;
        uint32_t x = across * FOG_BLOCK + i % FOG_BLOCK;
        bool is_gained = row >= gain.first_row && row < gain.end_row && (gain.cells.rows[row] >> i % FOG_BLOCK & 1);
        bool is_known = known.rows[row] >> i % FOG_BLOCK & 1;
        if (is_gained != (!is_known && should_reveal(s, look->grid, look->looking, x, up * FOG_BLOCK + row))) {
            fail_msg("SEED=%llu: unit %d is wrong about cell %u, %u", (unsigned long long)s->seed,
                     (int)look->looking->unit, (unsigned)x, (unsigned)(up * FOG_BLOCK + row));
        }
        revealed += is_gained;
    }
    return revealed;
}

static int64_t check_fog(scene *s)
{
    const iron_fix sizes[] = {s->step, s->step / 2, 2 * s->step, draw(s, s->step / 3, 2 * s->step)};
    fog_grid grid;
    int64_t revealed = 0;
    aabb covered = {{-s->step * draw(s, 0, 3), 0}, {STEPS * s->step, STEPS * s->step}};
    assert_true(fog_grid_make(&grid, &s->memory, covered, sizes[draw(s, 0, COUNT_OF(sizes))]));
    for (uint32_t row = 0; row < grid.rows; row++) {
        fog_mark_walls(&grid, &s->map, row);
    }
    for (int32_t unit = 1; unit <= 24; unit++) {
        eye looking = draw_eye(s, unit);
        fog_look look = {&grid, &s->all, &looking, fog_cells_near(&grid, &looking)};
        for (uint32_t block = 0; block < grid.blocks; block++) {
            revealed += check_block(s, &look, block % grid.blocks_across, block / grid.blocks_across);
        }
    }
    return revealed;
}

static void on_random_maps(int64_t (*check)(scene *s))
{
    uint64_t first = setting("SEED", 1);
    uint64_t maps = setting("MAPS", 120);
    int64_t found = 0;
    for (uint64_t seed = first; seed < first + maps; seed++) {
        scene s;
        scene_make(&s, seed);
        found += check(&s);
        pool_release(&s.memory);
    }
    assert_true(found > 10 * (int64_t)maps);
}

static void the_index_finds_the_eyes_that_see_and_no_others(void **unused)
{
    (void)unused;
    on_random_maps(check_eyes);
}

static void an_eye_reveals_the_unknown_cells_whose_centres_it_sees(void **unused)
{
    (void)unused;
    on_random_maps(check_fog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_the_eyes_that_see_and_no_others),
        cmocka_unit_test(an_eye_reveals_the_unknown_cells_whose_centres_it_sees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
