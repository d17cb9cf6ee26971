#include "sim/world/sight/explored.h"

#include "base/invariant.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/work.h"
#include "sim/world/sight/seen.h"
#include "sim/world/sight/unit_eye.h"

typedef struct explored {
    record head;
    fog_block cells;
} explored;

/* Such an eye has nothing to find, up to `slack` from there along both axes. */
typedef struct exhausted_place {
    vec2 at;
    iron_fix range, slack;
    uint32_t team;
} exhausted_place;

/* A record's id says whose it is and where. */
enum { IDS_PER_TEAM = 1000, CELLS_PER_WORK = 512 };
_Static_assert((MAX_FOG_SIDE / FOG_BLOCK) * (MAX_FOG_SIDE / FOG_BLOCK) < IDS_PER_TEAM, "each block has an id");

static int64_t id_of(uint32_t team, uint32_t block)
{
    return (int64_t)team * IDS_PER_TEAM + block + 1;
}

const fog_block *explored_block(const iron_world *w, uint32_t team, uint32_t block)
{
    static const fog_block nothing = {{0}};
    const explored *row = record_find(&w->s, TABLE_FOG, id_of(team, block));
    return row ? &row->cells : &nothing;
}

void explored_lay_out(explored_cache *cache, const iron_rules *rules, bump_allocator *from)
{
    *cache = (explored_cache){0};
    if (rules->fog.blocks > 0) {
        cache->mask = unit_id_mask(rules);
        cache->exhausted = bump_take(from, cache->mask + UINT64_C(1), sizeof *cache->exhausted);
    }
}

/* ---- Exploring */

/* True if it added anything. */
static bool add_gain(iron_world *w, int64_t id, const fog_gain *gain)
{
    explored *row = NULL;
    for (uint32_t i = gain->first_row; i < gain->end_row; i++) {
        if (!gain->cells.rows[i]) {
            continue;
        }
        row = row ? row : record_find(&w->s, TABLE_FOG, id);
        if (!row) {
            row = record_create_as(&w->s, w->rules->shape.tables.at[TABLE_FOG].layout, w->rules->builtins[BUILTIN_FOG],
                                   id);
        }
        INVARIANT(row != NULL); /* there is room for every block of every team */
        set(w, row, (int64_t *)&row->cells.rows[i], (int64_t)(row->cells.rows[i] | gain->cells.rows[i]));
    }
    return row != NULL;
}

typedef struct exploration {
    bool gained, met_placed_wall, met_unknown;
} exploration;

/* It looks a cell further than its range for any that are unknown. */
static exploration explore_from(iron_world *w, const eye *looking)
{
    const fog_grid *grid = &w->rules->fog;
    const eye wider = {.at = looking->at, .range = looking->range + grid->cell_size};
    fog_look look = {grid, &w->walls, looking, fog_cells_near(grid, &wider)};
    cell_box blocks = fog_blocks_of(look.near_cells);
    exploration done = {false, false, false};
    for (uint32_t up = blocks.first_row; up < blocks.end_row; up++) {
        for (uint32_t across = blocks.first_column; across < blocks.end_column; across++) {
            uint32_t block = up * grid->blocks_across + across;
            fog_gain gain;
            fog_reveal(&look, across, up, explored_block(w, looking->team, block), &gain);
            done.gained = add_gain(w, id_of(looking->team, block), &gain) || done.gained;
            done.met_placed_wall = done.met_placed_wall || gain.met_placed_wall;
            done.met_unknown = done.met_unknown || gain.met_unknown;
        }
    }
    return done;
}

static exhausted_place *exhausted_of(explored_cache *cache, const eye *looking)
{
    uint32_t place = (uint32_t)looking->unit & cache->mask;
    for (; cache->count <= place; cache->count++) {
        cache->exhausted[cache->count] = (exhausted_place){.range = 0};
    }
    return &cache->exhausted[place];
}

static bool is_exhausted(const exhausted_place *place, const eye *looking)
{
    return looking->range == place->range && looking->team == place->team &&
           vec2_in_square((vec2){looking->at.x - place->at.x, looking->at.y - place->at.y}, place->slack);
}

/* By the square of cells round the eye's circle. */
static bool pay_for(iron_world *w, const context *c, const eye *looking)
{
    const fog_grid *grid = &w->rules->fog;
    int64_t width = 2 * looking->range / grid->cell_size + 1;
    bool paid = work_spend(w, c);
    work_charge(w, (uint32_t)(fix_min(width, grid->columns) * fix_min(width, grid->rows)) / CELLS_PER_WORK);
    return paid;
}

void explored_extend(iron_world *w, explored_cache *cache, const eye *eyes, uint32_t count)
{
    context c = context_of_unit(w, 0, w->rules->builtins[BUILTIN_FOG]);
    bool is_new_version = w->index->explored_version == 0 || w->index->explored_version != cache->version;
    cache->count = is_new_version ? 0 : cache->count;
    for (const eye *looking = eyes; looking < eyes + count; looking++) {
        exhausted_place *exhausted = exhausted_of(cache, looking);
        if (looking->team != NO_TEAM && pay_for(w, &c, looking) && !is_exhausted(exhausted, looking)) {
            exploration done = explore_from(w, looking);
            is_new_version = is_new_version || done.gained;
            if (!done.met_placed_wall) {
                iron_fix slack = done.met_unknown ? 0 : w->rules->fog.cell_size;
                *exhausted = (exhausted_place){looking->at, looking->range, slack, looking->team};
            }
        }
    }
    if (is_new_version) {
        cache->version = ++cache->last_version;
        STORE(&w->s, w->index->explored_version, cache->version);
    }
}

/* ---- The record */

/* clang-format off */
#define ROW(number) {COLUMN_OF(explored, cells) + (number), "row." #number, HOLDS_BITS}
static const field_def FOG_FIELDS[] = {
    DEFINITION_FIELD("kind", KIND_ANY),
    ROW(0), ROW(1), ROW(2), ROW(3), ROW(4), ROW(5), ROW(6), ROW(7),
    ROW(8), ROW(9), ROW(10), ROW(11), ROW(12), ROW(13), ROW(14), ROW(15),
    ROW(16), ROW(17), ROW(18), ROW(19), ROW(20), ROW(21), ROW(22), ROW(23),
    ROW(24), ROW(25), ROW(26), ROW(27), ROW(28), ROW(29), ROW(30), ROW(31),
    ROW(32), ROW(33), ROW(34), ROW(35), ROW(36), ROW(37), ROW(38), ROW(39),
    ROW(40), ROW(41), ROW(42), ROW(43), ROW(44), ROW(45), ROW(46), ROW(47),
    ROW(48), ROW(49), ROW(50), ROW(51), ROW(52), ROW(53), ROW(54), ROW(55),
    ROW(56), ROW(57), ROW(58), ROW(59), ROW(60), ROW(61), ROW(62), ROW(63),
    END_OF_FIELDS,
};
/* clang-format on */

static const field_def UNIT_FIELDS[] = {SECTION_FIELD(SIGHT_SECTION, unit_sight, seen_by, HOLDS_BITS), END_OF_FIELDS};

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    (void)limit_value;
    return MAX_TEAMS * rules->fog.blocks;
}

static bool restore_explored(iron_world *w, record *row)
{
    return row->def == w->rules->builtins[BUILTIN_FOG] && row->id < id_of(MAX_TEAMS, 0) &&
           (row->id - 1) % IDS_PER_TEAM < w->rules->fog.blocks;
}

const record_kind FOG_KIND = {
    .table = TABLE_FOG,
    .name = "(fog)", /* an extension's record cannot have such a name */
    .width = WIDTH_OF(explored),
    .fields = FOG_FIELDS,
    .unit_fields = UNIT_FIELDS,
    .has_own_ids = true,
    .capacity = capacity_of,
    .restore = restore_explored,
    .after_unit = seen_end,
};
