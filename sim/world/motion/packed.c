#include "sim/world/motion/packed.h"

#include "sim/world/motion/grid.h"

/* The copy is made once searches have cost several times what it will. A few units are quicker to go through as they
 * are. */
enum { VISITS_PER_UNIT = 4, LEAST_UNITS = 64, LEAST_BUCKETS = 64 };

/* More units than this are not copied, so that the largest worlds, which are near a replay's ceiling on memory, need
 * no more than they did when the replay was made. */
enum { MOST_UNITS = 32768 };

/* Narrower squares could not be numbered in 31 bits. */
enum { LEAST_SQUARE_BITS = 12 };

/* With more units than this in a row of squares, it is worth working out where a circle crosses the row. */
enum { LONG_ROW = 16 };

/* Within this reach, the squares of a search's distances cannot overflow. */
#define LONGEST (INT32_MAX / 4)

typedef struct packed_unit {
    vec2 at;
    uint64_t square; /* its row in the high half, and its column in the low */
    int32_t radius;
    int32_t team;
    row_link link;
    uint32_t alike; /* how many from this one on have the same team, and lie along the same row of squares */
} packed_unit;

/* The column or the row of a square. */
static uint32_t line_of(const packed_grid *grid, iron_fix coordinate)
{
    return (uint32_t)((uint64_t)(coordinate + 2 * MAX_COORDINATE) >> grid->square_bits);
}

static uint64_t square_at(const packed_grid *grid, vec2 at)
{
    return (uint64_t)line_of(grid, at.y) << 32 | line_of(grid, at.x);
}

static uint32_t bucket_of(const packed_grid *grid, uint64_t square)
{
    return square_hash((int32_t)(uint32_t)square, (int32_t)(square >> 32)) & grid->mask;
}

static uint32_t buckets_for(uint32_t units)
{
    return UINT32_C(2) << (63 - leading_zeros(units | LEAST_BUCKETS / 2));
}

void packed_lay_out(iron_world *w, bump_allocator *from)
{
    uint32_t capacity = w->rules->shape.tables.at[TABLE_UNIT].capacity;
    capacity = capacity < MOST_UNITS ? capacity : MOST_UNITS;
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

static void count_alike(packed_grid *grid)
{
    for (uint32_t i = grid->starts[grid->mask + 1]; i > 1; i--) {
        const packed_unit *next = &grid->units[i - 1];
        packed_unit *u = &grid->units[i - 2];
        u->alike = next->team == u->team && next->square - u->square <= grid->mask ? next->alike + 1 : 1;
    }
}

/* A counting sort, into squares that suit searches of this reach: from a sixth to a third of it. */
static void pack(iron_world *w, uint32_t rows, iron_fix reach)
{
    packed_grid *grid = &w->packed;
    uint32_t buckets = buckets_for(rows);
    grid->mask = buckets - 1;
    grid->square_bits = 63 - leading_zeros((uint64_t)reach / 3 | 1U << LEAST_SQUARE_BITS);
    grid->largest_radius = 0;
    memset(grid->starts, 0, (buckets + (size_t)1) * sizeof *grid->starts);
    for (uint32_t row = 0; row < rows; row++) {
        const unit *u = unit_to_pack(w, row);
        if (u) {
            grid->starts[bucket_of(grid, square_at(grid, (vec2){u->x, u->y}))]++;
            grid->largest_radius = fix_max(grid->largest_radius, unit_type(w, u)->radius);
        }
    }
    for (uint32_t bucket = 0, end = 0; bucket <= buckets; bucket++) {
        grid->starts[bucket] = end += grid->starts[bucket];
    }
    for (uint32_t row = 0; row < rows; row++) {
        const unit *u = unit_to_pack(w, row);
        if (u) {
            uint64_t square = square_at(grid, (vec2){u->x, u->y});
            grid->units[--grid->starts[bucket_of(grid, square)]] = (packed_unit){
                {u->x, u->y}, square, (int32_t)unit_type(w, u)->radius, (int32_t)u->team, row_link_of(&w->s, u), 1};
        }
    }
    count_alike(grid);
    grid->is_current = true;
}

bool packed_serves(iron_world *w, iron_fix radius)
{
    packed_grid *grid = &w->packed;
    uint32_t rows = w->s.tables[TABLE_UNIT].index->rows_used;
    if (rows < LEAST_UNITS || rows > MOST_UNITS || grid->visits <= (uint64_t)VISITS_PER_UNIT * rows ||
        radius + w->index->largest_radius > LONGEST) {
        return false;
    }
    if (!grid->is_current) {
        pack(w, rows, radius + w->index->largest_radius);
    }
    /* A row of its squares must not go all the way round the buckets. */
    return 2 * (radius + grid->largest_radius) >> grid->square_bits < LEAST_BUCKETS - 2;
}

typedef struct circle_search {
    vec2 centre;
    iron_fix radius;
    uint64_t first_square, columns; /* of the row of squares that is being searched */
    int32_t spared_team;
    uint32_t inside; /* the spared too */
    span found;
} circle_search;

/* Other squares share their buckets. Whether a unit is inside is hard to predict, so that is counted without a branch.
 */
static void search_units(circle_search *search, const packed_unit *first, const packed_unit *end)
{
    circle_search with = *search;
    for (const packed_unit *u = first; u < end; u++) {
        if (u->square - with.first_square >= with.columns) {
            continue;
        }
        vec2 way = {u->at.x - with.centre.x, u->at.y - with.centre.y};
        iron_fix reach = with.radius + u->radius;
        uint32_t is_inside = way.x * way.x + way.y * way.y <= reach * reach;
        with.inside += is_inside;
        if (u->team != with.spared_team) {
            with.found.at[with.found.count].at = u->link;
            with.found.count += is_inside;
        }
    }
    search->inside = with.inside;
    search->found.count = with.found.count;
}

static const packed_unit *bucket_start(const packed_grid *grid, uint32_t bucket)
{
    return grid->units + grid->starts[bucket];
}

/* For squares that are wholly inside the circle, so that the spared need only be counted. */
static void take_units(circle_search *search, const packed_unit *first, const packed_unit *end)
{
    for (const packed_unit *u = first, *next; u < end; u = next) {
        next = u + fix_min(u->alike, end - u);
        if (u->square - search->first_square >= search->columns) {
            continue;
        }
        search->inside += (uint32_t)(next - u);
        for (; u->team != search->spared_team && u < next; u++) {
            search->found.at[search->found.count++].at = u->link;
        }
    }
}

/* Half the width of a circle at i/32 of its radius from its centre, in 255ths of its radius, rounded down. */
static const uint8_t HALF_CHORDS[33] = {255, 254, 254, 253, 252, 251, 250, 248, 246, 244, 242,
                                        239, 236, 233, 229, 225, 220, 216, 210, 205, 199, 192,
                                        185, 177, 168, 159, 148, 136, 123, 107, 88,  63,  0};

/* At least half the width of a circle at a distance from its centre, which is less than its radius. */
static iron_fix half_chord_above(iron_fix radius, iron_fix distance)
{
    return radius * (HALF_CHORDS[distance * 32 / radius] + 1) / 255;
}

/* At most that, at any distance. */
static iron_fix half_chord_below(iron_fix radius, iron_fix distance)
{
    return distance < radius ? radius * HALF_CHORDS[distance * 32 / radius + 1] / 255 : 0;
}

/* Tests only the units of the squares that the circle's edge may cross. The row's buckets do not wrap round. */
static void search_long_row(const packed_grid *grid, circle_search *search, uint32_t first_bucket)
{
    iron_fix side = INT64_C(1) << grid->square_bits;
    iron_fix bottom = (iron_fix)(search->first_square >> 32) * side - 2 * MAX_COORDINATE - search->centre.y;
    iron_fix top = bottom + side - 1;
    iron_fix reach = search->radius + grid->largest_radius;
    iron_fix outer = fix_min(reach, half_chord_above(reach + 1, fix_max(0, fix_max(bottom, -top))));
    iron_fix inner = half_chord_below(search->radius, fix_max(-bottom, top));
    uint32_t shift = first_bucket - (uint32_t)search->first_square; /* from a column to its bucket */
    iron_fix x = search->centre.x;
    const packed_unit *first = bucket_start(grid, shift + line_of(grid, x - outer));
    const packed_unit *end = bucket_start(grid, shift + line_of(grid, x + outer) + 1);
    const packed_unit *inner_first = bucket_start(grid, shift + line_of(grid, x - inner) + 1);
    const packed_unit *inner_end = bucket_start(grid, shift + line_of(grid, x + inner));
    if (inner_first < inner_end) {
        search_units(search, first, inner_first);
        take_units(search, inner_first, inner_end);
        first = inner_end;
    }
    search_units(search, first, end);
}

span packed_in_circle(iron_world *w, vec2 centre, iron_fix radius, int64_t spared_team, uint32_t *spared)
{
    const packed_grid *grid = &w->packed;
    iron_fix reach = radius + grid->largest_radius;
    uint64_t first_square = square_at(grid, (vec2){centre.x - reach, centre.y - reach});
    uint32_t columns = line_of(grid, centre.x + reach) - line_of(grid, centre.x - reach) + 1;
    uint32_t rows = line_of(grid, centre.y + reach) - line_of(grid, centre.y - reach) + 1;
    circle_search search = {
        centre, radius, first_square, columns, spared_team >= 0 ? (int32_t)spared_team : MAX_TEAMS, 0, span_begin(w)};
    for (uint32_t row = 0; row < rows; row++, search.first_square += UINT64_C(1) << 32) {
        uint32_t first = bucket_of(grid, search.first_square);
        uint32_t wrapped = first + columns > grid->mask + 1 ? first + columns - (grid->mask + 1) : 0;
        const packed_unit *end = bucket_start(grid, first + columns - wrapped);
        if (wrapped) {
            search_units(&search, grid->units, bucket_start(grid, wrapped));
        } else if (end - bucket_start(grid, first) > LONG_ROW) {
            search_long_row(grid, &search, first);
            continue;
        }
        search_units(&search, bucket_start(grid, first), end);
    }
    w->stack_used += search.found.count;
    *spared = search.inside - search.found.count;
    return search.found;
}
