#include "sim/world/attributes/regen.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/notes.h"
#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/work.h"

/* Looking at a formula to see whether to wake must leave no trace, or the result would depend on how often we look. */
static iron_fix peek(iron_world *w, const unit *u, const attribute_def *attribute, const formula *f)
{
    if (f->op == OP_CONSTANT) {
        return f->value;
    }
    read_only_mode before;
    context c = unit_own_context(w, u, attribute->id.name);
    iron_fix value = evaluate(read_only_begin(w, &before), &c, f);
    read_only_end(w, &before);
    return value;
}

static inline int64_t *due_of(const unit_def *type, const unit *u, const attribute_def *attribute)
{
    return row_cell(u, type->columns[attribute->id.index]) + ATTRIBUTE_REGEN_DUE;
}

static iron_tick ticks_of(iron_world *w, const unit *u, const attribute_def *attribute, const formula *time)
{
    return fix_max(1, time_to_ticks(peek(w, u, attribute, time)));
}

static bool has_work(iron_world *w, const unit *u, const attribute_def *attribute)
{
    const formula *add = attribute->regen->add;
    iron_fix base = attribute_cells(w, u, attribute)[ATTRIBUTE_BASE];
    if (add->reads & (READS_ANYONE | READS_TIME | READS_RANDOM)) {
        return true;
    }
    return range_clamp(attribute_range(w, u, attribute), fix_add(base, peek(w, u, attribute, add))) != base;
}

void regen_review(iron_world *w, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->regenerating.count; i++) {
        const attribute_def *attribute = type->regenerating.at[i];
        int64_t *due = due_of(type, u, attribute);
        if (!*due && has_work(w, u, attribute)) {
            set(w, u, due, w->now + ticks_of(w, u, attribute, attribute->regen->every));
            unit_schedule(w, u);
        }
    }
}

void regen_count_watches(iron_world *w, const unit *u, uint32_t step)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->regenerating.count; i++) {
        watches_count(w, &type->regenerating.at[i]->regen->watches, step);
    }
}

void regen_delay(iron_world *w, unit *u, const attribute_def *attribute, iron_fix moved)
{
    const regen_def *regen = attribute->regen;
    if (regen->delay && (moved < 0) == (peek(w, u, attribute, regen->add) >= 0)) {
        set(w, u, due_of(unit_type(w, u), u, attribute), w->now + ticks_of(w, u, attribute, regen->delay));
        unit_schedule(w, u);
    }
}

void regen_step_due(iron_world *w, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->regenerating.count && is_live(u); i++) {
        const attribute_def *attribute = type->regenerating.at[i];
        int64_t *due = due_of(type, u, attribute);
        if (!*due || *due > w->now) {
            continue;
        }
        context c = unit_own_context(w, u, attribute->id.name);
        set(w, u, due, w->now + ticks_of(w, u, attribute, attribute->regen->every));
        if (work_spend(w, &c)) {
            attribute_write(w, &c, u, attribute, OPERATION_ADD, evaluate(w, &c, attribute->regen->add));
        }
        if (is_live(u) && !has_work(w, u, attribute)) {
            set(w, u, due, 0);
        }
    }
}

static iron_tick regen_due(const iron_world *w, const unit *u)
{
    const unit_def *type = unit_type(w, u);
    iron_tick first = TIMER_NEVER;
    for (uint32_t i = 0; i < type->regenerating.count; i++) {
        iron_tick due = *due_of(type, u, type->regenerating.at[i]);
        first = due ? fix_min(first, due) : first;
    }
    return first;
}

iron_tick unit_due(const iron_world *w, const unit *u)
{
    return fix_min(regen_due(w, u), u->expires ? u->expires : TIMER_NEVER);
}

void unit_schedule(iron_world *w, unit *u)
{
    world_schedule(w, &u->head, unit_due(w, u));
}
