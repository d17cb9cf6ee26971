#include "fog.h"

#include "pack.h"

#include <ironstep/query.h>

#include <stdlib.h>

enum { FRAMES_A_SECOND = 10, CELLS_AT_FULL_RATE = 65536, WHOLE_EVERY = 64 };

static void note_team(void *user, const iron_unit_info *info)
{
    view_fog *fog = user;
    if (info->team >= 0 && info->team < VIEW_FOG_TEAMS) {
        fog->teams |= UINT64_C(1) << info->team;
    }
}

static unsigned code_of(const uint8_t *before, const uint8_t *cells, uint32_t at)
{
    return before && before[at] == cells[at] ? 0 : cells[at] + 1U;
}

/* `before` is NULL for a whole frame. A last run of unchanged cells is left out. */
static void pack_runs(text_buffer *runs, const uint8_t *before, const uint8_t *cells, uint32_t count)
{
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        unsigned code = code_of(before, cells, start);
        while (end < count && code_of(before, cells, end) == code) {
            end++;
        }
        if (code != 0 || end < count) {
            pack_count(runs, (uint64_t)(end - start) * 4 + code);
        }
    }
}

static void add_frame(view_fog *fog, const iron_world *world, uint32_t team, uint32_t count)
{
    bool is_whole = fog->frame_counts[team] % WHOLE_EVERY == 0;
    uint8_t *cells = allocate(count, 1);
    text_buffer runs = {0};
    iron_world_fog(world, team, cells, count);
    pack_runs(&runs, is_whole ? NULL : fog->cells[team], cells, count);
    free(fog->cells[team]);
    fog->cells[team] = cells;
    if (runs.size > 0) {
        fog->frame_counts[team]++;
        pack_count(&fog->frames, team);
        pack_count(&fog->frames, (uint64_t)iron_world_describe(world)->tick);
        pack_count(&fog->frames, is_whole);
        pack_block(&fog->frames, &runs);
    }
}

void view_fog_add(view_fog *fog, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    const iron_fog_info *grid = iron_rules_fog(info->rules);
    if (!grid || info->tick < fog->next_tick) {
        return;
    }
    uint32_t count = grid->columns * grid->rows;
    iron_tick interval = (iron_rules_describe(info->rules)->tick_rate + FRAMES_A_SECOND - 1) / FRAMES_A_SECOND;
    fog->next_tick = info->tick + interval * ((count + CELLS_AT_FULL_RATE - 1) / CELLS_AT_FULL_RATE);
    iron_world_units(world, note_team, fog);
    for (uint32_t team = 0; team < VIEW_FOG_TEAMS; team++) {
        if (fog->teams >> team & 1) {
            add_frame(fog, world, team, count);
        }
    }
}

void view_fog_close(view_fog *fog, const iron_rules *rules, json_writer *json, text_buffer *out)
{
    const iron_fog_info *grid = iron_rules_fog(rules);
    if (grid) {
        json_object(json, "fog");
        json_fix(json, "x", grid->x);
        json_fix(json, "y", grid->y);
        json_fix(json, "size", grid->cell_size);
        json_integer(json, "columns", grid->columns);
        json_integer(json, "rows", grid->rows);
        json_object_end(json);
    }
    pack_block(out, &fog->frames);
    for (size_t team = 0; team < VIEW_FOG_TEAMS; team++) {
        free(fog->cells[team]);
    }
}
