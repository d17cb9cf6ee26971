#include "sim/world/fields.h"

#include "sim/core/journal.h"
#include "sim/game/fields.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/span.h"

#include <stdio.h>

typedef bool cell_visitor(void *user, const iron_field *described, const record *row, int64_t *cell);

/* Visits fields until the visitor gives false, as it then does. Without `zeros`, of those that are 0 it visits only the
 * tick. */
static bool visit_cells(iron_world *w, bool zeros, cell_visitor *visit, void *user)
{
    const schema *shape = &w->rules->shape;
    bool more = true;
    for (uint32_t t = 0; more && t < shape->tables.count; t++) {
        context nobody = {.cause = NO_CAUSE};
        span rows = span_of_table(w, &nobody, t);
        for (uint32_t i = 0; more && i < rows.count; i++) {
            const record *row = row_at(&w->s, rows.at[i].at);
            const layout *laid = &shape->layouts.at[row->layout];
            for (uint32_t c = 0; more && c < laid->columns.count; c++) {
                bool wanted = zeros || *row_cell(row, c) != 0 || row_cell(row, c) == &w->row->tick;
                if (wanted && laid->columns.at[c].field) {
                    iron_field described = state_field(&w->s, row, &laid->columns.at[c], *row_cell(row, c));
                    more = visit(user, &described, row, row_cell(row, c));
                }
            }
        }
        span_drop(w, rows);
    }
    return more;
}

typedef struct dump {
    iron_field_visitor *visit;
    void *user;
} dump;

static bool dump_cell(void *user, const iron_field *described, const record *row, int64_t *cell)
{
    const dump *to = user;
    (void)row;
    (void)cell;
    return to->visit(to->user, described);
}

void iron_world_fields(const iron_world *world, iron_field_visitor *visit, void *user)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    if (visit_cells(w, false, dump_cell, &(dump){visit, user}) && w->games) {
        games_fields(w, visit, user);
    }
    read_only_end(w, &before);
}

void history_plant_fault(iron_world *world, iron_tick tick, const char *path, int64_t amount)
{
    world->planted.tick = tick;
    world->planted.amount = amount;
    (void)snprintf(world->planted.path, sizeof world->planted.path, "%s", path ? path : "");
}

typedef struct search {
    const char *path;
    const record *row;
    int64_t *found;
} search;

static bool find_cell(void *user, const iron_field *described, const record *row, int64_t *cell)
{
    search *wanted = user;
    char path[IRON_FIELD_TEXT_SIZE];
    const char *last_part = strrchr(described->name, '.');
    bool matches = wanted->path[0] ? strcmp(iron_field_path(described, path), wanted->path) == 0
                                   : described->id > 0 && strcmp(last_part, ".base") == 0;
    if (matches && described->type != IRON_FIELD_NAME) {
        wanted->row = row;
        wanted->found = cell;
    }
    return !matches;
}

void planted_fault_strike(iron_world *w)
{
    search wanted = {w->planted.path, &w->row->head, w->planted.path[0] ? NULL : &w->row->random};
    visit_cells(w, true, find_cell, &wanted);
    if (wanted.found) {
        w->seats_used = IRON_MAX_PLAYERS; /* the field may be a player's input */
        set(w, wanted.row, wanted.found, (int64_t)((uint64_t)*wanted.found + (uint64_t)w->planted.amount));
    }
}
