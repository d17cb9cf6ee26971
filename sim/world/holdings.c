/* What a host can ask about all that a unit or a player holds, other than attributes. */
#include "sim/core/field_hash.h"
#include "sim/world/items/section.h"
#include "sim/world/items/slots.h"
#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"

#include <ironstep/query.h>

typedef struct visitor {
    void (*visit)(void *user, const iron_holding_info *info);
    void *user;
} visitor;

/* The definitions of one kind that have a column in this row. */
static void visit_columns(const iron_world *w, const record *row, int defined_as, iron_holding_kind kind, visitor to)
{
    const def_list *defs = &w->rules->defs[defined_as];
    for (uint32_t i = 0; i < defs->count; i++) {
        const def *named = defs->at[i];
        int64_t stored = named->column ? *row_cell(row, named->column) : 0;
        if (stored) {
            const column *described = &w->s.layouts[row->layout].columns.at[named->column];
            iron_field_type type = w->s.shape->fields.at[described->field].type;
            to.visit(to.user,
                     &(iron_holding_info){kind, 0, named->hash, 0, type, column_value(&w->s, described, stored)});
        }
    }
}

static void visit_slots(const iron_world *w, const unit *u, visitor to)
{
    EACH(&w->s, item_slot, slot, items_on(u)->slots, of_unit) {
        int64_t item = (int64_t)symbol_hash(w->rules, slot->item);
        to.visit(to.user, &(iron_holding_info){IRON_HOLDING_SLOT, 0, name_of(w, slot), 0, IRON_FIELD_NAME, item});
    }
}

static void visit_entries(const iron_world *world, const unit *u, visitor to)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    span entries = owned_by(w, &(context){.cause = NO_CAUSE}, &u->head, TABLE_ENTRY);
    for (uint32_t i = 0; i < entries.count; i++) {
        const entry *row = row_at(&w->s, entries.at[i].at);
        iron_holding_info info = {row->position ? IRON_HOLDING_LIST_ELEMENT : IRON_HOLDING_TABLE_ENTRY,
                                  (uint32_t)row->base.head.id,
                                  name_of(w, row),
                                  row->position ? row->position : row->key,
                                  row->name ? IRON_FIELD_NAME : IRON_FIELD_FIX,
                                  row->name ? row->name : row->value};
        if (rules_def(w->rules, IRON_KIND_VARIABLE, row->base.head.def)) { /* the engine keeps tables too */
            to.visit(to.user, &info);
        }
    }
    span_drop(w, entries);
    read_only_end(w, &before);
}

void iron_unit_holdings(const iron_world *world, iron_unit named,
                        void (*visit)(void *user, const iron_holding_info *info), void *user)
{
    visitor to = {visit, user};
    int64_t seat = (int64_t)IRON_PLAYER_UNIT_ID(0) - named.id;
    if (seat >= 0 && seat < IRON_MAX_PLAYERS) {
        visit_columns(world, &player_at(world, seat)->head, IRON_KIND_ITEM, IRON_HOLDING_ITEM, to);
        visit_columns(world, &player_at(world, seat)->head, IRON_KIND_SLOT, IRON_HOLDING_SLOT, to);
    }
    const unit *u = unit_find(world, named.id);
    if (!u) {
        return;
    }
    visit_columns(world, &u->head, IRON_KIND_VARIABLE, IRON_HOLDING_VARIABLE, to);
    visit_slots(world, u, to);
    if (u->head.owned) {
        visit_entries(world, u, to);
    }
}
