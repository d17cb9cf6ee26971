#include "sim/world/motion/packed.h"

#include "sim/world/motion/grid.h"

/* Making the copy costs about as much as visiting every unit twice. */
enum { VISITS_PER_UNIT = 2, LEAST_BUCKETS = 64 };

/* Within these, the squares of a search's distances cannot overflow. */
#define LONGEST (INT32_MAX / 4)

typedef struct packed_unit {
    vec2 at;
    int32_t radius, team;
    int32_t cell_y;
    row_link link;
} packed_unit;

static uint32_t buckets_for(uint32_t units)
{
    return UINT32_C(2) << (63 - leading_zeros(units | LEAST_BUCKETS / 2));
}

void packed_lay_out(iron_world *w, bump_allocator *from)
{
    uint32_t capacity = w->rules->shape.tables.at[TABLE_UNIT].capacity;
    w->packed.units = bump_take(from, capacity, sizeof(packed_unit));
    w->packed.starts = bump_take(from, buckets_for(capacity) + UINT64_C(1), sizeof(uint32_t));
}

/* The unit of a row, if it belongs in the copy. */
static const unit *unit_to_pack(const iron_world *w, uint32_t row)
{
    const table *rows = &w->s.tables[TABLE_UNIT];
    const unit *u = row_at(&w->s, rows->first_row + row * rows->width);
    return is_live(u) && u->placed && !(w->walls.placed.count > 0 && unit_type(w, u)->obstacle) ? u : NULL;
}

/* A counting sort. */
static void pack(iron_world *w, uint32_t rows)
{
    packed_grid *grid = &w->packed;
    uint32_t buckets = buckets_for(rows);
    grid->mask = buckets - 1;
    memset(grid->starts, 0, (buckets + (size_t)1) * sizeof *grid->starts);
    for (uint32_t row = 0; row < rows; row++) {
        const unit *u = unit_to_pack(w, row);
        if (u) {
            grid->starts[square_hash(u->cell_x, u->cell_y) & grid->mask]++;
        }
    }
    for (uint32_t bucket = 0, end = 0; bucket <= buckets; bucket++) {
        grid->starts[bucket] = end += grid->starts[bucket];
    }
    for (uint32_t row = 0; row < rows; row++) {
        const unit *u = unit_to_pack(w, row);
        if (u) {
            grid->units[--grid->starts[square_hash(u->cell_x, u->cell_y) & grid->mask]] = (packed_unit){
                {u->x, u->y}, (int32_t)unit_type(w, u)->radius, (int32_t)u->team, u->cell_y, row_link_of(&w->s, u)};
        }
    }
    grid->is_current = true;
}

bool packed_serves(iron_world *w, iron_fix radius)
{
    uint32_t rows = w->s.tables[TABLE_UNIT].index->rows_used;
    iron_fix reach = radius + w->index->largest_radius;
    if (w->packed.visits <= (uint64_t)VISITS_PER_UNIT * rows || reach > LONGEST || w->index->cell_size > LONGEST ||
        2 * reach >= (LEAST_BUCKETS - 2) * w->index->cell_size) {
        return false;
    }
    if (!w->packed.is_current) {
        pack(w, rows);
    }
    return true;
}

typedef struct circle_search {
    vec2 centre;
    iron_fix radius;
    int32_t spared_team;
    uint32_t inside; /* the spared too */
    span found;
} circle_search;

/* Other squares share these buckets, so a unit counts only in the search of its own row of squares. Whether it is
 * inside is hard to predict, so each is stored, and kept only if it is. */
static void search_buckets(const packed_grid *grid, circle_search *search, uint32_t first, uint32_t end, int32_t cell_y)
{
    const circle_search with = *search;
    uint32_t inside = 0;
    uint32_t kept = with.found.count;
    const packed_unit *last = grid->units + grid->starts[end];
    for (const packed_unit *u = grid->units + grid->starts[first]; u < last; u++) {
        int64_t x = u->at.x - with.centre.x;
        uint64_t y = (uint64_t)(u->at.y - with.centre.y);
        uint64_t reach = (uint64_t)(with.radius + u->radius);
        unsigned is_inside = (unsigned)((uint64_t)x + reach <= 2 * reach) & (unsigned)(u->cell_y == cell_y) &
                             (unsigned)((uint64_t)x * (uint64_t)x + y * y <= reach * reach);
        with.found.at[kept].at = u->link;
        kept += is_inside & (unsigned)(u->team != with.spared_team);
        inside += is_inside;
    }
    search->inside += inside;
    search->found.count = kept;
}

span packed_in_circle(iron_world *w, vec2 centre, iron_fix radius, int64_t spared_team, uint32_t *spared)
{
    const packed_grid *grid = &w->packed;
    circle_search search = {centre, radius, spared_team >= 0 ? (int32_t)spared_team : MAX_TEAMS, 0, span_begin(w)};
    iron_fix reach = radius + w->index->largest_radius;
    int32_t first_x = cell_of(w, centre.x - reach);
    uint32_t columns = (uint32_t)(cell_of(w, centre.x + reach) - first_x + 1);
    for (int32_t y = cell_of(w, centre.y - reach), last_y = cell_of(w, centre.y + reach); y <= last_y; y++) {
        uint32_t first = square_hash(first_x, y) & grid->mask;
        uint32_t wrapped = first + columns > grid->mask + 1 ? first + columns - (grid->mask + 1) : 0;
        search_buckets(grid, &search, first, first + columns - wrapped, y);
        if (wrapped) {
            search_buckets(grid, &search, 0, wrapped, y);
        }
    }
    w->stack_used += search.found.count;
    *spared = search.inside - search.found.count;
    return search.found;
}
