/* Contexts, and the limits and scratch lists of a step. */
#include "sim/history.h"
#include "sim/world/kernel/world.h"

enum { MAX_OWNERS = 16 };

const int64_t NO_CAUSE[MAX_CAUSE_WIDTH] = {0};

int32_t unit_root(const iron_world *w, int32_t id)
{
    const unit *u = unit_find(w, id);
    for (int i = 0; u && u->owner && i < MAX_OWNERS; i++) {
        id = (int32_t)u->owner;
        u = unit_find(w, id);
    }
    return id;
}

void cause_store(iron_world *w, const context *c, const void *row, int64_t *cells)
{
    const int64_t *from = c->cause;
    set(w, row, &cells[CAUSE_INSTIGATOR], c->instigator == c->source ? 0 : c->instigator);
    for (size_t i = CAUSE_INSTIGATOR + 1, width = w->rules->cause_width; i < width; i++) {
        set(w, row, &cells[i], from[i]);
    }
}

void *world_add(iron_world *w, const context *c, uint32_t in_table, uint32_t with_layout, symbol name)
{
    const table_shape *shape = &w->rules->shape.tables.at[in_table];
    void *row = record_create(&w->s, with_layout ? with_layout : shape->layout, name);
    if (!row) {
        context blamed = *c;
        blamed.rule = in_table == TABLE_ENTRY || in_table == TABLE_TIE || in_table == TABLE_MOTION ? c->rule : name;
        fault_full(w, &blamed, shape->limit);
    }
    return row;
}

void history_watch_work(iron_world *world, history_work_function *allows, void *user)
{
    world->work_allows = allows;
    world->work_user = user;
    world->work_pause = 0;
}

bool work_spend_slowly(iron_world *w, const context *c)
{
    if (w->work_left > 0 && w->work_allows(w->work_user, (uint64_t)(w->rules->limits[LIMIT_WORK] - w->work_left))) {
        work_plan_pause(w);
        w->work_left--;
        return true;
    }
    if (w->work_left >= 0) {
        w->work_left = -1;
        fault(w, c, IRON_FAULT_OUT_OF_WORK);
    }
    return false;
}

bool hook_enter(iron_world *w, const context *c, bool is_work)
{
    if (w->hook_depth >= MAX_HOOK_DEPTH) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return false;
    }
    if (is_work && !work_spend(w, c)) {
        return false;
    }
    w->hook_depth++;
    return true;
}

span span_of_table(iron_world *w, const context *c, uint32_t from_table)
{
    span all = span_begin(w);
    if (w->s.tables[from_table].index->live > w->stack_room - w->stack_used) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return all;
    }
    all.count = table_collect(&w->s, from_table, all.at, w->spare);
    w->stack_used += all.count;
    return all;
}

iron_world *read_only_begin(const iron_world *world, read_only_mode *before)
{
    iron_world *w = (iron_world *)world;
    *before = w->read_only;
    w->stack_room += w->read_only.depth++ ? 0 : w->query_room;
    w->log.open = 0;
    return w;
}

void read_only_end(iron_world *w, const read_only_mode *before)
{
    w->read_only = *before;
    w->stack_room -= w->read_only.depth ? 0 : w->query_room;
    events_reopen(w);
}
