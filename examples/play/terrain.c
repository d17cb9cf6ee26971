/* The map under the units: tiles, obstacles, and the fog of the player's team. */
#include "play.h"

#include <ironstep/obstacle.h>
#include <ironstep/sight.h>

/* By the IRON_BLOCKS_ bits: water stops only walking, a thicket only sight, and stone everything. */
static const SDL_Color COLORS[] = {{36, 42, 56, 255}, {30, 70, 112, 255}, {112, 88, 52, 255}, {100, 92, 84, 255},
                                   {38, 88, 60, 255}, {44, 102, 90, 255}, {88, 70, 120, 255}, {78, 87, 110, 255}};

static picture *tiles, *fog;
static uint8_t *fog_cells;
static iron_tick fog_tick;
static int team = -1; /* whose sight is shown, or -1 to show all */

void terrain_clear(void)
{
    picture_destroy(tiles);
    picture_destroy(fog);
    SDL_free(fog_cells);
    tiles = fog = NULL;
    fog_cells = NULL;
}

/* Where a grid lies on the screen. Its row 0 is at the bottom. */
static SDL_FRect grid_area(iron_vec low, iron_fix size, uint32_t columns, uint32_t rows)
{
    SDL_FPoint corner = scene_point((iron_vec){low.x, low.y + size * rows, 0});
    return (SDL_FRect){corner.x, corner.y, scene_length(size * columns), scene_length(size * rows)};
}

static void draw_tiles(const iron_rules *rules, const iron_tiles_info *grid)
{
    uint32_t count = grid->columns * grid->rows;
    uint8_t *cells = tiles ? NULL : SDL_malloc(count);
    if (cells) {
        SDL_Color palette[SDL_arraysize(COLORS)];
        SDL_memcpy(palette, COLORS, sizeof palette);
        palette[0].a = 0;
        for (uint32_t i = 0; i < count; i++) {
            cells[i] = (uint8_t)iron_rules_tile(rules, i % grid->columns, i / grid->columns);
        }
        tiles = picture_create(cells, (int)grid->columns, (int)grid->rows, palette, false);
        SDL_free(cells);
    }
    paint_picture(tiles, grid_area((iron_vec){0}, grid->size, grid->columns, grid->rows));
}

static void draw_shape(const iron_obstacle_info *obstacle, SDL_FPoint shift, SDL_Color fill, SDL_Color edge)
{
    SDL_FPoint corners[MAX_CORNERS];
    int count = (int)SDL_min(obstacle->corner_count, MAX_CORNERS);
    for (int i = 0; i < count; i++) {
        corners[i] = scene_point((iron_vec){obstacle->corners[i].x, obstacle->corners[i].y, 0});
        corners[i] = (SDL_FPoint){corners[i].x + shift.x, corners[i].y + shift.y};
    }
    if (count == 1) {
        float radius = scene_length(obstacle->radius);
        paint_arc(corners[0], 0, radius - 1, 0, 360, fill);
        paint_arc(corners[0], radius - 1.5F, radius - 0.5F, 0, 360, edge);
    } else {
        paint_polygon(corners, count, fill, edge);
    }
}

/* What stops shots is tall, and casts a shadow. */
static void draw_shadow(void *user, const iron_obstacle_info *obstacle)
{
    const SDL_Color shadow = {17, 20, 28, 255};
    (void)user;
    if (obstacle->blocks & IRON_BLOCKS_SHOTS) {
        draw_shape(obstacle, (SDL_FPoint){4, 5}, shadow, shadow);
    }
}

static void draw_obstacle(void *user, const iron_obstacle_info *obstacle)
{
    const iron_world *world = user;
    SDL_Color fill = COLORS[obstacle->blocks % SDL_arraysize(COLORS)];
    iron_unit_info unit;
    if (obstacle->unit.id == 0) {
        draw_shape(obstacle, (SDL_FPoint){0, 0}, fill, mixed(fill, WHITE, 0.15F));
    } else if (terrain_shows(world, obstacle->unit) && unit_read(world, obstacle->unit, &unit)) {
        draw_shape(obstacle, (SDL_FPoint){0, 0}, mixed(fill, side_color(&unit), 0.2F), side_color(&unit));
    }
}

/* The world works out the fog when it is asked, so it is asked once a tick. */
static void draw_fog(const iron_world *world, const iron_fog_info *grid)
{
    static const SDL_Color palette[] = {
        [IRON_FOG_UNEXPLORED] = {4, 5, 9, 205}, [IRON_FOG_EXPLORED] = {4, 5, 9, 125}, [IRON_FOG_SEEN] = {4, 5, 9, 0}};
    uint32_t count = grid->columns * grid->rows;
    iron_tick tick = iron_world_describe(world)->tick;
    fog_cells = fog_cells ? fog_cells : SDL_malloc(count);
    if (fog_cells && (!fog || fog_tick != tick)) {
        iron_world_fog(world, (uint32_t)team, fog_cells, count);
        picture_destroy(fog);
        fog = picture_create(fog_cells, (int)grid->columns, (int)grid->rows, palette, true);
        fog_tick = tick;
    }
    paint_picture(fog, grid_area((iron_vec){grid->x, grid->y, 0}, grid->cell_size, grid->columns, grid->rows));
}

void terrain_draw(const iron_world *world, int watching_team)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    watching_team = iron_rules_fog(rules) ? watching_team : -1;
    fog_tick = watching_team == team ? fog_tick : -2;
    team = watching_team;
    iron_rules_obstacles(rules, draw_shadow, NULL);
    if (iron_rules_tiles(rules)) {
        draw_tiles(rules, iron_rules_tiles(rules));
    }
    iron_rules_obstacles(rules, draw_obstacle, NULL);
    if (team >= 0) {
        draw_fog(world, iron_rules_fog(rules));
    }
    iron_world_obstacles(world, draw_obstacle, (void *)world);
}

bool terrain_is_lit(const iron_rules *rules, iron_vec place)
{
    const iron_fog_info *grid = iron_rules_fog(rules);
    if (team < 0 || !fog_cells) {
        return true;
    }
    int64_t column = SDL_clamp((place.x - grid->x) / grid->cell_size, 0, (int64_t)grid->columns - 1);
    int64_t row = SDL_clamp((place.y - grid->y) / grid->cell_size, 0, (int64_t)grid->rows - 1);
    return fog_cells[row * grid->columns + column] == IRON_FOG_SEEN;
}

bool terrain_shows(const iron_world *world, iron_unit unit)
{
    return team < 0 || iron_unit_seen_by(world, unit) >> team & 1;
}
