/* What a host can ask about fog. */
#include "base/bytes.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/span.h"
#include "sim/world/sight/explored.h"
#include "sim/world/sight/unit_eye.h"

#include <ironstep/sight.h>

const iron_fog_info *iron_rules_fog(const iron_rules *rules)
{
    return rules->fog.blocks > 0 ? &rules->fog_info : NULL;
}

/* Each eye of a team has its range as `key`, and a bit for each column of blocks that it reaches in `value`, and for
 * each row of them in `extra`. */
static span eyes_of_team(iron_world *w, uint32_t team)
{
    span found = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_UNIT);
    uint32_t count = found.count;
    found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        eye looking;
        if (u->team == team && unit_eye(w, u, &looking)) {
            cell_box blocks = fog_blocks_of(fog_cells_near(&w->rules->fog, &looking));
            uint32_t columns = (UINT32_C(1) << blocks.end_column) - (UINT32_C(1) << blocks.first_column);
            uint32_t rows = (UINT32_C(1) << blocks.end_row) - (UINT32_C(1) << blocks.first_row);
            found.at[found.count++] = (sortable){looking.range, columns, found.at[i].at, rows};
        }
    }
    return found;
}

static void see_block(const iron_world *w, span eyes, uint32_t across, uint32_t up, fog_block *seen)
{
    for (const sortable *listed = eyes.at; listed < eyes.at + eyes.count; listed++) {
        if (!(listed->value >> across & listed->extra >> up & 1)) {
            continue;
        }
        const unit *u = row_at(&w->s, listed->at);
        eye looking = {.at = {u->x, u->y}, .range = listed->key, .unit = unit_id(u)};
        fog_look look = {&w->rules->fog, &w->walls, &looking, fog_cells_near(&w->rules->fog, &looking)};
        fog_gain gain;
        fog_reveal(&look, across, up, seen, &gain);
        for (uint32_t row = gain.first_row; row < gain.end_row; row++) {
            seen->rows[row] |= gain.cells.rows[row];
        }
    }
}

/* Eight bits as eight bytes of 0 or 1, the lowest first. */
static uint64_t spread_bits(uint64_t bits)
{
    uint64_t apart = (bits & 0xff) * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    return (apart + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7 & UINT64_C(0x0101010101010101);
}

/* A level is the number of these two that hold: it is explored or seen, and it is seen. */
static void write_row(uint8_t *levels, uint32_t count, uint64_t seen, uint64_t explored)
{
    uint64_t known = seen | explored;
    uint32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        le64_store(levels + i, spread_bits(known >> i) + spread_bits(seen >> i));
    }
    for (; i < count; i++) {
        levels[i] = (uint8_t)((known >> i & 1) + (seen >> i & 1));
    }
}

static void write_levels(iron_world *w, uint32_t team, uint8_t *levels)
{
    const fog_grid *grid = &w->rules->fog;
    span eyes = eyes_of_team(w, team);
    for (uint32_t block = 0; block < grid->blocks; block++) {
        uint32_t left = block % grid->blocks_across * FOG_BLOCK;
        uint32_t row = block / grid->blocks_across * FOG_BLOCK;
        const fog_block *explored = explored_block(w, team, block);
        fog_block seen = {{0}};
        see_block(w, eyes, left / FOG_BLOCK, row / FOG_BLOCK, &seen);
        for (uint32_t i = 0; i < FOG_BLOCK && row + i < grid->rows; i++) {
            write_row(levels + (size_t)(row + i) * grid->columns + left,
                      (uint32_t)fix_min(FOG_BLOCK, grid->columns - left), seen.rows[i], explored->rows[i]);
        }
    }
    span_drop(w, eyes);
    fog_light_walls(grid, levels);
}

uint32_t iron_world_fog(const iron_world *world, uint32_t team, uint8_t *cells, uint32_t capacity)
{
    uint32_t count = world->rules->fog.columns * world->rules->fog.rows;
    if (cells && count > 0 && capacity >= count) {
        read_only_mode before;
        iron_world *w = read_only_begin(world, &before);
        write_levels(w, team, cells);
        read_only_end(w, &before);
    }
    return count;
}
