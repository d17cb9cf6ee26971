#include "sim/space/sight/eyes.h"

#include "base/invariant.h"
#include "sim/space/sight/range.h"

#include <string.h>

/* ---- Sorting */

/* A grid has fewer than four cells for each of its eyes. */
enum { CELLS_PER_EYE = 4 };

/* If an eye finds this many others in its cell on average, the next sort uses cells of half the width. */
enum { CROWDED = 16 };

void eyes_lay_out(eye_index *index, bump_allocator *memory, uint32_t capacity)
{
    index->sorted = bump_take(memory, capacity, sizeof *index->sorted);
    index->clusters = bump_take(memory, capacity, sizeof *index->clusters);
    index->numbers = bump_take(memory, capacity, sizeof *index->numbers);
    index->starts = bump_take(memory, (uint64_t)CELLS_PER_EYE * capacity + 1, sizeof *index->starts);
    index->cell_of = bump_take(memory, capacity, sizeof *index->cell_of);
    index->grid_count = 0;
    index->is_crowded = false;
}

/* Before wrapping round. */
static inline uint64_t line_of(const eye_grid *grid, iron_fix coordinate)
{
    return (uint64_t)(coordinate + 16 * MAX_COORDINATE) >> grid->cell_bits;
}

static inline uint32_t cell_at(const eye_grid *grid, uint64_t column, uint64_t row)
{
    uint32_t mask = (UINT32_C(1) << grid->side_bits) - 1;
    return grid->first_cell + (((uint32_t)row & mask) << grid->side_bits) + ((uint32_t)column & mask);
}

static iron_fix mean_range(const eye *eyes, uint32_t count)
{
    uint64_t sum = 0; /* 2^24 eyes that see 2^40 fit */
    for (uint32_t i = 0; i < count; i++) {
        sum += (uint64_t)eyes[i].range;
    }
    return (iron_fix)(sum / count);
}

/* Fills in `grids` by their place among all that there could be, and leaves each eye's in `cell_of`. */
static void count_by_grid(eye_index *index, const eye *eyes, uint32_t count)
{
    iron_fix far_sighted = 2 * mean_range(eyes, count);
    memset(index->grids, 0, sizeof index->grids);
    for (uint32_t i = 0; i < count; i++) {
        INVARIANT(eyes[i].team <= NO_TEAM && eyes[i].range > 0 && eyes[i].detects <= eyes[i].range);
        index->cell_of[i] = 2 * eyes[i].team + (eyes[i].range > far_sighted);
        eye_grid *grid = &index->grids[index->cell_of[i]];
        grid->count++;
        grid->range = fix_max(grid->range, eyes[i].range);
        grid->detects = fix_max(grid->detects, eyes[i].detects);
    }
}

/* Sizes the grids that have eyes and moves them to the front. Gives how many cells they have in all. */
static uint32_t pack_grids(eye_index *index, uint8_t moved_to[EYE_GRIDS])
{
    uint32_t cells = 0;
    for (uint32_t i = 0; i < EYE_GRIDS; i++) {
        if (index->grids[i].count == 0) {
            continue;
        }
        eye_grid grid = index->grids[i];
        while (UINT32_C(1) << 2 * grid.side_bits < grid.count) {
            grid.side_bits++;
        }
        grid.team = i / 2;
        grid.first_cell = cells;
        grid.cell_bits = 63 - leading_zeros((uint64_t)(grid.range + grid.range / 2));
        grid.cell_bits -= index->is_crowded && grid.cell_bits > 0;
        cells += UINT32_C(1) << 2 * grid.side_bits;
        moved_to[i] = (uint8_t)index->grid_count;
        index->grids[index->grid_count++] = grid;
    }
    return cells;
}

static void make_clusters(eye_index *index)
{
    for (uint32_t first = 0; first < index->given_count; first = index->clusters[first].end) {
        eye_cluster made = {aabb_empty(), 0, index->starts[index->cell_of[index->numbers[first]] + 1]};
        for (const eye *looking = index->sorted + first; looking < index->sorted + made.end; looking++) {
            made.box = aabb_union(made.box, aabb_around(looking->at, 0));
            made.range = fix_max(made.range, looking->range);
        }
        index->clusters[first] = made;
    }
}

void eyes_sort(eye_index *index, const eye *eyes, uint32_t count)
{
    uint8_t moved_to[EYE_GRIDS] = {0};
    index->grid_count = 0;
    index->given = eyes;
    index->given_count = count;
    if (count == 0) {
        return;
    }
    count_by_grid(index, eyes, count);
    uint32_t cells = pack_grids(index, moved_to);
    uint32_t *starts = index->starts;
    memset(starts, 0, (cells + (size_t)1) * sizeof *starts);
    uint64_t neighbours = 0;
    for (uint32_t i = 0; i < count; i++) {
        const eye_grid *grid = &index->grids[moved_to[index->cell_of[i]]];
        index->cell_of[i] = cell_at(grid, line_of(grid, eyes[i].at.x), line_of(grid, eyes[i].at.y));
        neighbours += starts[index->cell_of[i]]++;
    }
    index->is_crowded = neighbours > (uint64_t)count * (index->is_crowded ? CROWDED / 8 : CROWDED);
    for (uint32_t cell = 0, end = 0; cell <= cells; cell++) {
        starts[cell] = end += starts[cell];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = --starts[index->cell_of[i]];
        index->sorted[place] = eyes[i];
        index->numbers[place] = i;
    }
    if (index->is_crowded) {
        make_clusters(index);
    }
}

/* ---- One eye */

static ALWAYS_INLINE bool reaches(const eye *looking, const sight_target *target, iron_fix range)
{
    if (target->shape) {
        return wall_distance(target->shape, looking->at) <= range;
    }
    return is_in_range(vec2_minus(target->at, looking->at), range);
}

static bool shares_cover(const eye_index *index, const eye *looking, const sight_target *target)
{
    for (uint32_t i = 0; i < target->cover_count; i++) {
        if (index->is_inside(index->context, target->covers[i], looking)) {
            return true;
        }
    }
    return false;
}

/* For an eye whose range reaches the target. */
static NEVER_INLINE bool sees_in_range(const eye_index *index, const eye *looking, const sight_target *target)
{
    if (target->hidden || target->cover_count > 0) {
        bool detected = looking->detects > 0 && reaches(looking, target, looking->detects);
        if (!detected && (target->hidden || !shares_cover(index, looking, target))) {
            return false;
        }
    }
    wall_filter counted = {BLOCKS_SIGHT, {looking->unit, target->unit}};
    return target->shape ? walls_show(index->obstacles, looking->at, target->shape, counted)
                         : line_is_clear(index->obstacles, looking->at, target->at, counted, target->hint);
}

/* ---- Searching. Without a visitor, a search ends at the first eye that sees, and gives true. */

typedef struct eye_search {
    const eye_index *index;
    const sight_target *target;
    eye_visitor *visit;
    void *context;
} eye_search;

static ALWAYS_INLINE bool search_eyes(const eye_search *search, uint32_t first, uint32_t end)
{
    const eye_index *index = search->index;
    for (const eye *looking = index->sorted + first, *last = index->sorted + end; looking < last; looking++) {
        if (reaches(looking, search->target, looking->range) && sees_in_range(index, looking, search->target)) {
            if (!search->visit && search->target->seer) {
                *search->target->seer = index->numbers[looking - index->sorted];
            }
            if (!search->visit) {
                return true;
            }
            search->visit(search->context, looking);
        }
    }
    return false;
}

static NEVER_INLINE bool search_clusters(const eye_search *search, uint32_t first, uint32_t end)
{
    vec2 at = search->target->at;
    for (const eye_cluster *cluster; first < end; first = cluster->end) {
        cluster = &search->index->clusters[first];
        if (is_in_range(vec2_minus(aabb_clamp(&cluster->box, at), at), cluster->range) &&
            search_eyes(search, first, cluster->end)) {
            return true;
        }
    }
    return false;
}

static ALWAYS_INLINE bool search_cells(const eye_search *search, uint32_t first_cell, uint32_t end_cell)
{
    uint32_t first = search->index->starts[first_cell];
    uint32_t end = search->index->starts[end_cell];
    if (first == end) {
        return false;
    }
    return search->index->is_crowded && !search->target->shape ? search_clusters(search, first, end)
                                                               : search_eyes(search, first, end);
}

static ALWAYS_INLINE bool search_grid(const eye_search *search, const eye_grid *grid)
{
    const sight_target *target = search->target;
    iron_fix reach = target->hidden ? grid->detects : grid->range;
    /* The distance to a wall is rounded, so an eye a little further off may count. */
    aabb box = target->shape ? aabb_grown(target->shape->box, reach + WALL_SKIN) : aabb_around(target->at, reach);
    uint32_t side = UINT32_C(1) << grid->side_bits;
    uint64_t column = line_of(grid, box.low.x);
    uint64_t row = line_of(grid, box.low.y);
    uint32_t columns = (uint32_t)fix_min((int64_t)(line_of(grid, box.high.x) - column + 1), side);
    uint32_t rows = (uint32_t)fix_min((int64_t)(line_of(grid, box.high.y) - row + 1), side);
    uint32_t left = (uint32_t)column & (side - 1);
    uint32_t wrapped = left + columns > side ? left + columns - side : 0;
    for (uint32_t i = 0; i < rows; i++) {
        uint32_t first = cell_at(grid, 0, row + i);
        if (search_cells(search, first + left, first + left + columns - wrapped) ||
            (wrapped && search_cells(search, first, first + wrapped))) {
            return true;
        }
    }
    return false;
}

/* The bit of the team whose eye saw the target last, if that is asked about and still sees it. */
static uint64_t seen_as_before(const eye_index *index, const sight_target *target, uint64_t asked)
{
    if (!target->seer || *target->seer >= index->given_count) {
        return 0;
    }
    const eye *last = &index->given[*target->seer];
    if (last->team < NO_TEAM && (asked >> last->team & 1) && reaches(last, target, last->range) &&
        sees_in_range(index, last, target)) {
        return UINT64_C(1) << last->team;
    }
    *target->seer = UINT32_MAX;
    return 0;
}

uint64_t eyes_teams_seeing(const eye_index *index, const sight_target *target, uint64_t asked)
{
    const eye_search search = {index, target, NULL, NULL};
    uint64_t seeing = seen_as_before(index, target, asked);
    for (const eye_grid *grid = index->grids; grid < index->grids + index->grid_count && grid->team < NO_TEAM; grid++) {
        if (((asked & ~seeing) >> grid->team & 1) && search_grid(&search, grid)) {
            seeing |= UINT64_C(1) << grid->team;
        }
    }
    return seeing;
}

void eyes_visit_teamless(const eye_index *index, const sight_target *target, eye_visitor *visit, void *context)
{
    const eye_search search = {index, target, visit, context};
    for (uint32_t i = index->grid_count; i > 0 && index->grids[i - 1].team == NO_TEAM; i--) {
        search_grid(&search, &index->grids[i - 1]);
    }
}
