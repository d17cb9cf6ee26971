#include "sim/world/motion/grid.h"

#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/motion/bodies.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/packed.h"

static row_link *bucket_of(const iron_world *w, int32_t x, int32_t y)
{
    return &w->grid[square_hash(x, y) & w->grid_mask];
}

static void enter_cell(iron_world *w, unit *u)
{
    packed_forget(w);
    STORE(&w->s, u->cell_x, cell_of(w, u->x));
    u->cell_y = cell_of(w, u->y);
    ring_insert(&w->s, bucket_of(w, u->cell_x, u->cell_y), u, &u->in_cell);
}

void grid_remove(iron_world *w, unit *u)
{
    packed_forget(w);
    ring_remove(&w->s, u, &u->in_cell);
}

/* The ring of a unit that has left, or that has a place and is still to be inserted, does not lead back to it. */
static bool is_in_grid(const iron_world *w, const unit *u)
{
    return u->in_cell.linked_from && ((const row_link *)w->s.cells)[u->in_cell.linked_from] == row_link_of(&w->s, u);
}

static void resize_cells(iron_world *w, iron_fix size)
{
    const table *units = &w->s.tables[TABLE_UNIT];
    STORE(&w->s, w->index->cell_size, size);
    for (uint32_t i = 0; i < units->index->rows_used; i++) {
        unit *u = row_at(&w->s, units->first_row + i * units->width);
        if (is_in_grid(w, u)) {
            grid_remove(w, u);
            enter_cell(w, u);
        }
    }
}

/* Resizing moves every unit, so it waits until the squares are a fifth too small. */
static NEVER_INLINE void fit_radius(iron_world *w, iron_fix radius)
{
    iron_fix suited = radius > 0 ? 8 * radius : 4 * FIX_ONE;
    iron_fix size = fix_max(w->rules->cell_size > 0 ? w->rules->cell_size : suited, FIX_ONE / 100);
    bool is_first = w->index->largest_radius == 0;
    STORE(&w->s, w->index->largest_radius, radius);
    if (size != w->index->cell_size && (is_first || size - size / 5 > w->index->cell_size)) {
        resize_cells(w, size);
    }
}

void grid_insert(iron_world *w, unit *u)
{
    iron_fix radius = unit_type(w, u)->radius;
    if (radius > w->index->largest_radius || !w->index->cell_size) {
        fit_radius(w, radius);
    }
    enter_cell(w, u);
}

bool grid_would_find(const iron_world *w, const unit *u)
{
    return is_in_grid(w, u) && u->cell_x == cell_of(w, u->x) && u->cell_y == cell_of(w, u->y) &&
           unit_type(w, u)->radius <= w->index->largest_radius;
}

static bool is_in_cell(const iron_world *w, iron_fix coordinate, int32_t cell)
{
    iron_fix into = coordinate + MAX_COORDINATE - cell * w->index->cell_size;
    return into >= 0 && into < w->index->cell_size;
}

/* What an action moves has jumped, and crosses nothing. */
static NEVER_INLINE void remember_step(iron_world *w, const unit *u, vec2 to)
{
    tick_motion *moved = &w->moved;
    uint32_t row = row_number(w, TABLE_UNIT, u);
    vec2 *step = &moved->steps[row];
    if (w->nesting == 0 && u->placed && !step->x && !step->y) {
        *step = (vec2){to.x - u->x, to.y - u->y};
        moved->stepped[moved->stepped_count++] = row;
        moved->longest = fix_max(moved->longest, fix_max(fix_abs(step->x), fix_abs(step->y)));
    } else {
        step->x = step->x || step->y ? STEP_BROKEN : 0;
    }
}

void unit_step_to(iron_world *w, unit *u, vec2 to)
{
    if (u->placed && u->x == to.x && u->y == to.y) {
        return;
    }
    if (w->moved.is_watching) {
        remember_step(w, u, to);
    }
    packed_forget(w);
    SET(w, u, x, to.x);
    SET(w, u, y, to.y);
    if (!u->placed) {
        SET(w, u, placed, 1);
        grid_insert(w, u);
    } else if (!is_in_cell(w, to.x, u->cell_x) || !is_in_cell(w, to.y, u->cell_y)) {
        grid_remove(w, u);
        enter_cell(w, u);
    }
    obstacle_follow(w, u);
    note_place(w, u);
}

void unit_move_to(iron_world *w, unit *u, vec2 to)
{
    if (u->placed) {
        body_stir(w, u);
    }
    unit_step_to(w, u, to);
    body_stir(w, u);
}

/* One of the two is not NULL. */
typedef struct grid_search {
    const region *area;
    const ray *path;
    vec2 low, high;  /* no unit whose centre is outside this box can be found */
    bool by_circles; /* even the units that are obstacles */
    bool spares;     /* it may leave out the units of `spared_team` */
    int64_t spared_team;
} grid_search;

static inline bool is_near(const grid_search *with, const unit *u)
{
    return u->x >= with->low.x && u->x <= with->high.x && u->y >= with->low.y && u->y <= with->high.y;
}

static ALWAYS_INLINE void consider(iron_world *w, const context *c, const grid_search *with, const unit *u, span *found)
{
    iron_fix radius = unit_type(w, u)->radius;
    vec2 centre = {u->x, u->y};
    iron_fix distance =
        with->path ? ray_meets_circle(with->path, centre, radius) : region_overlaps(with->area, centre, radius) - 1;
    if (distance >= 0) {
        span_push(w, c, found, (sortable){u->head.id, distance, row_link_of(&w->s, u), 0});
    }
}

static void search_every_unit(iron_world *w, const context *c, const grid_search *with, span *found)
{
    const table *units = &w->s.tables[TABLE_UNIT];
    w->packed.visits += units->index->rows_used;
    const grid_search held = *with; /* a copy, which can stay in registers */
    const int64_t *end = w->s.cells + units->first_row + (size_t)units->index->rows_used * units->width;
    for (const int64_t *row = w->s.cells + units->first_row; row < end; row += units->width) {
        const unit *u = (const unit *)row;
        if (u->placed && !(held.spares && u->team == held.spared_team) && is_live(u) && is_near(&held, u)) {
            consider(w, c, &held, u, found);
        }
    }
}

/* What is left of the bucket of one square. */
typedef struct trail {
    row_link next;
    int32_t x, y;
} trail;

enum { TRAILS_AT_ONCE = 32 };

/* 1 if the trail goes on. */
static ALWAYS_INLINE uint32_t trail_lead(const iron_world *w, trail *kept, trail rest)
{
    if (!rest.next) {
        return 0;
    }
    const unit *u = (const unit *)(w->s.cells + rest.next);
    PREFETCH(u);
    PREFETCH(&u->cell_x);
    PREFETCH(&u->y);
    *kept = rest;
    return 1;
}

/* A step along each in turn, so that the waits for memory overlap. */
static inline void trails_follow(iron_world *w, const context *c, const grid_search *with, trail *trails,
                                 uint32_t count, span *found)
{
    for (uint32_t kept = 0; count > 0; count = kept, kept = 0) {
        w->packed.visits += count;
        for (uint32_t i = 0; i < count; i++) {
            trail at = trails[i];
            const unit *u = (const unit *)(w->s.cells + at.next);
            kept += trail_lead(w, &trails[kept], (trail){u->in_cell.next, at.x, at.y});
            if (u->cell_x == at.x && u->cell_y == at.y && is_near(with, u)) {
                consider(w, c, with, u, found);
            }
        }
    }
}

/* In no order. */
static span gather(iron_world *w, const context *c, grid_search *with, iron_fix margin)
{
    span found = span_begin(w);
    if (!w->index->cell_size) {
        return found; /* no unit has had a place yet */
    }
    margin += w->index->largest_radius;
    with->low = (vec2){with->low.x - margin, with->low.y - margin};
    with->high = (vec2){with->high.x + margin, with->high.y + margin};
    int32_t first_x = cell_of(w, with->low.x);
    int32_t last_x = cell_of(w, with->high.x);
    int32_t first_y = cell_of(w, with->low.y);
    int32_t last_y = cell_of(w, with->high.y);
    if ((int64_t)(last_x - first_x + 1) * (last_y - first_y + 1) > (int64_t)w->s.tables[TABLE_UNIT].index->rows_used) {
        search_every_unit(w, c, with, &found);
        last_y = first_y - 1;
    }
    trail trails[TRAILS_AT_ONCE];
    uint32_t count = 0;
    for (int32_t y = first_y; y <= last_y; y++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            count += trail_lead(w, &trails[count], (trail){*bucket_of(w, x, y), x, y});
            if (count == TRAILS_AT_ONCE) {
                trails_follow(w, c, with, trails, count, &found);
                count = 0;
            }
        }
    }
    trails_follow(w, c, with, trails, count, &found);
    if (w->walls.placed.count > 0 && !with->by_circles) {
        obstacles_amend_search(w, c, with->area, with->path, &found);
    }
    return found;
}

static span search(iron_world *w, const context *c, grid_search *with, iron_fix margin)
{
    return span_finish_unordered(w, gather(w, c, with, margin));
}

span grid_gather(iron_world *w, const context *c, const region *searched, int64_t spared_team, uint32_t *total)
{
    vec2 centre = {searched->shape.position.x, searched->shape.position.y};
    bool is_packed = searched->shape.kind == IRON_SHAPE_CIRCLE && packed_serves(w, searched->reach);
    uint32_t spared = 0;
    grid_search with = {.area = searched, .low = centre, .high = centre, .spared_team = spared_team};
    with.spares = spared_team >= 0 && w->read_only.depth;
    span found = is_packed ? packed_in_circle(w, centre, searched->reach, spared_team, &spared)
                           : gather(w, c, &with, searched->reach);
    if (is_packed && w->walls.placed.count > 0) {
        obstacles_add_to_search(w, c, searched, NULL, &found);
    }
    *total = found.count + spared;
    return found;
}

span grid_in_region(iron_world *w, const context *c, const region *searched)
{
    vec2 centre = {searched->shape.position.x, searched->shape.position.y};
    return search(w, c, &(grid_search){.area = searched, .low = centre, .high = centre}, searched->reach);
}

span grid_around(iron_world *w, const context *c, vec2 centre, iron_fix reach)
{
    region around = region_of((iron_shape){IRON_SHAPE_CIRCLE, {centre.x, centre.y, 0}, 0, reach, 0});
    return search(w, c, &(grid_search){.area = &around, .low = centre, .high = centre, .by_circles = true}, reach);
}

span grid_under_wall(iron_world *w, const context *c, const wall *shape)
{
    const aabb *box = &shape->box;
    vec2 centre = {(box->low.x + box->high.x) / 2, (box->low.y + box->high.y) / 2};
    iron_fix reach = fix_hypot(box->high.x - box->low.x, box->high.y - box->low.y) / 2 + 2 * WALL_SKIN;
    region around = region_of((iron_shape){IRON_SHAPE_CIRCLE, {centre.x, centre.y, 0}, 0, reach, 0});
    span found = search(w, c, &(grid_search){.area = &around, .low = box->low, .high = box->high, .by_circles = true},
                        WALL_SKIN);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found.count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        found.at[kept] = found.at[i];
        kept += wall_overlaps(shape, (vec2){u->x, u->y}, unit_type(w, u)->radius);
    }
    found.count = kept;
    return found;
}

span grid_on_ray(iron_world *w, const context *c, const ray *path)
{
    vec2 to = ray_point(path, path->length);
    vec2 low = {fix_min(path->from.x, to.x), fix_min(path->from.y, to.y)};
    vec2 high = {fix_max(path->from.x, to.x), fix_max(path->from.y, to.y)};
    iron_fix rounding = FIX_ONE / 100 + (path->length + path->radius + w->index->largest_radius) / 1000;
    span found = search(w, c, &(grid_search){.path = path, .low = low, .high = high}, path->radius + rounding);
    for (uint32_t i = 0; i < found.count; i++) {
        found.at[i].key = found.at[i].value;
    }
    span_sort(w, found);
    return found;
}
