/* The arena from above, drawn from queries alone. */
#include "play.h"

#include <math.h>

enum { RECALLED = 4096, TAIL_TICKS = 3, MAX_PATHS = 16, MAX_PATH_POINTS = 256, LEAST_OWN_RADIUS = 7 /* pixels */ };

static iron_tracker *tracker;               /* says where to draw: between two ticks, and with corrections smoothed */
static iron_unit_info last_drawn[RECALLED]; /* by id */
static const iron_world *world;
static int seat;
static const iron_rules *rules;
static SDL_FPoint origin;
static float zoom;
static int paths_left; /* in this frame: asking for one may take a search */

SDL_FPoint scene_point(iron_vec position)
{
    return (SDL_FPoint){origin.x + real(position.x) * zoom, origin.y - real(position.y) * zoom};
}

float scene_length(iron_fix length)
{
    return real(length) * zoom;
}

/* NULL for what is gone, and before the first picture. */
static const iron_track *track_of(uint64_t key)
{
    return tracker ? iron_tracker_find(tracker, key) : NULL;
}

bool scene_key_point(uint64_t key, SDL_FPoint *point)
{
    const iron_track *track = track_of(key);
    if (!track || !track->placed || !terrain_shows(world, track->unit)) {
        return false;
    }
    *point = scene_point(track->drawn);
    return true;
}

bool scene_unit_point(iron_unit unit, SDL_FPoint *point)
{
    return world && scene_key_point(iron_unit_key(world, unit), point);
}

bool scene_recall(const iron_world *from, iron_unit unit, iron_unit_info *info)
{
    bool drawn = unit.id > 0 && last_drawn[unit.id % RECALLED].unit.id == unit.id;
    if (drawn) {
        *info = last_drawn[unit.id % RECALLED];
    }
    return unit_read(from, unit, info) || drawn;
}

void scene_clear(void)
{
    iron_tracker_destroy(tracker);
    tracker = NULL;
    world = NULL;
    SDL_zeroa(last_drawn);
    terrain_clear();
}

void scene_shape(const iron_shape *shape, SDL_Color color)
{
    SDL_FPoint at = scene_point(shape->position);
    float length = scene_length(shape->length);
    float facing = real(shape->facing);
    if (shape->kind == IRON_SHAPE_CIRCLE || shape->kind == IRON_SHAPE_CONE) {
        float half = shape->kind == IRON_SHAPE_CONE ? real(shape->width) / 2 : 180;
        paint_arc(at, 0, fmaxf(length, 2), facing - half, facing + half, color);
        paint_arc(at, length - 1, length, facing - half, facing + half, color);
    } else {
        SDL_FPoint along = {cosf(facing * PI / 180) * length, -sinf(facing * PI / 180) * length};
        SDL_FPoint from = shape->kind == IRON_SHAPE_BOX ? (SDL_FPoint){at.x - along.x / 2, at.y - along.y / 2} : at;
        paint_line(from, (SDL_FPoint){from.x + along.x, from.y + along.y}, fmaxf(scene_length(shape->width), 2), color);
    }
}

static void draw_volume(void *user, const iron_volume_info *volume)
{
    const iron_track *track = track_of(iron_volume_key(world, volume->handle));
    iron_shape shape = volume->shape;
    iron_unit_info source;
    SDL_Color color = display_color(rules, IRON_KIND_VOLUME, volume->volume);
    (void)user;
    shape.position = track->drawn;
    shape.facing = track->drawn_facing;
    if (!terrain_is_lit(rules, shape.position) && !terrain_shows(world, volume->source)) {
        return;
    }
    if (volume->moving) {
        iron_vec tail = {track->drawn.x - TAIL_TICKS * (track->position.x - track->previous.x),
                         track->drawn.y - TAIL_TICKS * (track->position.y - track->previous.y), 0};
        paint_line(scene_point(tail), scene_point(shape.position), scene_length(shape.length), faded(color, 0.35F));
        shape.length = shape.length / 3 * 2;
    } else if (shape.kind == IRON_SHAPE_CIRCLE && scene_recall(world, volume->source, &source)) {
        float radius = scene_length(shape.length);
        paint_arc(scene_point(shape.position), radius, radius + 1, 0, 360, faded(side_color(&source), 0.8F));
    }
    scene_shape(&shape, faded(color, volume->moving ? 1 : 0.25F));
}

static void draw_unit(void *user, const iron_unit_info *unit)
{
    iron_unit_info *last = &last_drawn[unit->unit.id % RECALLED];
    SDL_FPoint at;
    (void)user;
    if (!scene_unit_point(unit->unit, &at)) {
        last->unit.id = last->unit.id == unit->unit.id ? 0 : last->unit.id; /* so that no cue gives it away */
        return;
    }
    float radius = fmaxf(scene_length(unit->radius), 5);
    *last = *unit;
    if (unit->player >= 0 && unit->player == seat) {
        paint_arc(at, 0, radius * 1.9F, 0, 360, faded(WHITE, 0.08F));
        paint_arc(at, radius + 1, radius + 3, 0, 360, WHITE);
        paint_line(beside(at, real(unit->facing), radius * 2), beside(at, real(unit->facing), radius * 6), 2,
                   faded(WHITE, 0.16F));
    }
    figure_draw(world, unit, at, radius);
}

/* Where the player's unit is going, and the units of its team that have a corner to go round. */
static void draw_path(void *user, const iron_unit_info *unit)
{
    const iron_unit_info *own = user;
    bool is_own = unit->unit.id == own->unit.id;
    if (!is_own && (unit->team != own->team || paths_left <= 0)) {
        return;
    }
    iron_vec points[MAX_PATH_POINTS];
    uint32_t count = iron_unit_path(world, unit->unit, NULL, points, MAX_PATH_POINTS);
    paths_left -= count > 0;
    if (count < (is_own ? 2U : 3U)) {
        return;
    }
    SDL_Color color = is_own ? faded(WHITE, 0.5F) : faded(side_color(unit), 0.4F);
    count = SDL_min(count, MAX_PATH_POINTS);
    for (uint32_t i = 1; i < count; i++) {
        paint_line(scene_point(points[i - 1]), scene_point(points[i]), 2, color);
    }
    paint_arc(scene_point(points[count - 1]), 3, 4, 0, 360, color);
}

static void draw_labels(void *user, const iron_unit_info *unit)
{
    iron_name health = iron_name_of("health");
    SDL_FPoint at;
    (void)user;
    if (!scene_unit_point(unit->unit, &at) || unit_is_dead(world, unit->unit)) {
        return;
    }
    bool boss = unit->radius > IRON_FIX(1);
    float radius = fmaxf(scene_length(unit->radius), 5);
    SDL_FRect bar = {at.x - radius - 4, at.y - radius - 15, radius * 2 + 8, 5};
    if (unit_has_gauge(world, unit->unit, health)) {
        gauge_draw(world, unit->unit, health, bar, side_color(unit));
    }
    if (unit->player >= 0 || boss) {
        bool own = !boss && unit->player == seat;
        paint_text((SDL_FPoint){at.x, bar.y - 9}, 0.5F, TEXT_SMALL, own ? WHITE : side_color(unit), "%s",
                   own ? "You" : display_name(rules, IRON_KIND_UNIT, unit->type));
    }
    if (boss) {
        effects_draw(world, unit->unit, (SDL_FPoint){at.x, at.y + radius + 12}, true);
    }
}

/* Looping cues are state, so asking for them each frame is right after any rollback or seek. */
static void draw_looping_cue(void *user, const iron_event *start)
{
    SDL_FPoint at;
    iron_unit_info unit;
    (void)user;
    if (!unit_read(world, start->unit, &unit) || !scene_unit_point(start->unit, &at)) {
        return;
    }
    SDL_Color color = start->effect ? display_color(rules, IRON_KIND_EFFECT, start->effect)
                                    : display_color(rules, IRON_KIND_ABILITY, start->ability);
    float radius = scene_length(unit.radius) + 7;
    float spin = (float)(SDL_GetTicks() % 1800) / 5 + (float)(start->name % 120);
    if (start->name == iron_name_of("cue.guard")) {
        paint_arc(at, radius + 2, radius + 7, real(unit.facing) - 70, real(unit.facing) + 70, color);
        return;
    }
    for (int third = 0; third < 360; third += 120) {
        paint_arc(at, radius, radius + 1.5F, spin + (float)third, spin + (float)third + 50, color);
    }
}

/* Shows the whole map, unless the player's unit would then be too small. In that case it follows the unit. */
static void aim_camera(SDL_FRect area, const iron_shape *bounds, const iron_unit_info *own)
{
    iron_vec centre = bounds->position;
    zoom = fminf((area.w - 24) / real(bounds->length), (area.h - 24) / real(bounds->width));
    if (own->placed && own->radius > 0 && scene_length(own->radius) < LEAST_OWN_RADIUS) {
        zoom = LEAST_OWN_RADIUS * 1.5F / real(own->radius);
        centre = track_of(iron_unit_key(world, own->unit))->drawn;
    }
    origin = (SDL_FPoint){area.x + area.w / 2 - real(centre.x) * zoom, area.y + area.h / 2 + real(centre.y) * zoom};
}

static void draw_ground(const iron_shape *bounds)
{
    SDL_FPoint centre = scene_point(bounds->position);
    SDL_FRect ground = {.w = scene_length(bounds->length), .h = scene_length(bounds->width)};
    ground.x = centre.x - ground.w / 2;
    ground.y = centre.y - ground.h / 2;
    paint_box((SDL_FRect){ground.x - 2, ground.y - 2, ground.w + 4, ground.h + 4}, (SDL_Color){58, 66, 86, 255});
    paint_box(ground, (SDL_Color){27, 32, 43, 255});
    for (int team = 0; team < 2; team++) {
        paint_box((SDL_FRect){ground.x + (float)team * ground.w * 0.85F, ground.y, ground.w * 0.15F, ground.h},
                  faded(team_color(team), 0.06F));
    }
    paint_arc(centre, ground.h / 6, ground.h / 6 + 1, 0, 360, faded(WHITE, 0.06F));
    float cell = ground.w / 20;
    for (int i = 1; i < 20; i++) {
        paint_box((SDL_FRect){ground.x + cell * (float)i, ground.y, 1, ground.h}, faded(WHITE, 0.035F));
        if (cell * (float)i < ground.h) {
            paint_box((SDL_FRect){ground.x, ground.y + cell * (float)i, ground.w, 1}, faded(WHITE, 0.035F));
        }
    }
}

void scene_draw(const play_view *view, SDL_FRect area)
{
    static const iron_shape open_field = {IRON_SHAPE_BOX, .length = IRON_FIX(40), .width = IRON_FIX(28)};
    iron_unit_info own = {.team = -1};
    if ((!tracker && iron_tracker_create(NULL, &tracker, NULL) != IRON_OK) ||
        iron_tracker_update(tracker, view->world, (iron_fix)(view->fraction * IRON_FIX_ONE), view->elapsed_us, NULL) !=
            IRON_OK) {
        return; /* out of memory */
    }
    world = view->world;
    seat = view->seat;
    rules = iron_world_describe(world)->rules;
    if (seat >= 0) {
        (void)unit_read(world, iron_world_player_unit(world, (uint32_t)seat), &own);
    }
    const iron_shape *bounds = iron_rules_bounds(rules) ? iron_rules_bounds(rules) : &open_field;
    aim_camera(area, bounds, &own);
    draw_ground(bounds);
    terrain_draw(world, own.team);
    paths_left = MAX_PATHS;
    iron_world_units(world, draw_path, &own);
    iron_world_volumes(world, draw_volume, NULL);
    iron_world_units(world, draw_unit, NULL);
    iron_world_cues(world, draw_looping_cue, NULL);
    iron_world_units(world, draw_labels, NULL);
}
