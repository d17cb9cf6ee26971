/* Components, which advance along the init states. A component's `state` is how many it has reached. */
#include "sim/world/units/units.h"

static const component_def *component_of(const iron_world *w, const part *row)
{
    return is_in(w, row, TABLE_COMPONENT) ? def_of(w, IRON_KIND_COMPONENT, row) : NULL;
}

static bool is_finished(const iron_world *w, const part *row)
{
    return row->state >= w->rules->defs[IRON_KIND_INIT_STATE].count;
}

iron_tick component_due(const iron_world *w, const part *row)
{
    return is_finished(w, row) ? TIMER_NEVER : TIMER_EVERY_TICK;
}

void component_attach(iron_world *w, part *row, unit *u)
{
    STORE(&w->s, u->unready, u->unready + !is_finished(w, row));
    world_schedule(w, &row->head, component_due(w, row));
}

void component_give(iron_world *w, const context *c, unit *u, const component_def *given)
{
    part *row = part_find(w, u, TABLE_COMPONENT, given->id.name);
    if (!row && (row = part_add(w, c, u, TABLE_COMPONENT, given->id.name)) != NULL) {
        component_attach(w, row, u);
        note_unit(w, u);
    }
    if (row) {
        SET(w, row, count, row->count + 1);
    }
}

static void announce_ready(iron_world *w, unit *u)
{
    context own = unit_own_context(w, u, (symbol)u->head.def);
    if (is_live(u) && !u->unready) {
        event_emit(w, &own, IRON_EVENT_UNIT_READY, u->head.id, name_of(w, u), 0);
        hook_run(w, &own, &unit_type(w, u)->on_ready);
    }
}

void component_take(iron_world *w, const context *c, unit *u, const component_def *taken)
{
    part *row = part_find(w, u, TABLE_COMPONENT, taken->id.name);
    if (!row) {
        return;
    }
    SET(w, row, count, fix_max(0, row->count - 1));
    if (row->count > 0) {
        return;
    }
    part_remove(w, u, row);
    STORE(&w->s, u->unready, u->unready - !is_finished(w, row));
    unit_changed(w, c, u);
    if (!is_finished(w, row)) {
        announce_ready(w, u);
    }
}

bool component_reached(const iron_world *w, const unit *u, const component_def *asked, const def *init_state)
{
    const part *row = part_find(w, u, TABLE_COMPONENT, asked->id.name);
    return row && row->state > init_state->index;
}

/* The component that keeps a wait from being over, or NULL. */
static const component_def *awaited_by(const iron_world *w, const unit *u, const part *waiting, component_wait wait)
{
    if (wait.component) {
        return component_reached(w, u, wait.component, wait.state) ? NULL : wait.component;
    }
    EACH(&w->s, part, other, u->parts, of_unit) {
        if (other != waiting && component_of(w, other) && other->state <= wait.state->index) {
            return component_of(w, other);
        }
    }
    return NULL;
}

static bool can_enter(iron_world *w, const unit *u, const part *row)
{
    const component_step *step = &component_of(w, row)->steps[row->state];
    context c = unit_own_context(w, u, (symbol)row->head.def);
    for (uint32_t i = 0; i < step->waits.count; i++) {
        if (awaited_by(w, u, row, step->waits.at[i])) {
            return false;
        }
    }
    return holds(w, &c, step->guard);
}

static void tell_listeners(iron_world *w, context c, const unit *u, const part *moved, uint32_t entered)
{
    EACH(&w->s, part, other, u->parts, of_unit) {
        const component_def *hearing = component_of(w, other);
        for (uint32_t i = 0; hearing && i < hearing->listeners.count && is_live(other); i++) {
            component_wait heard = hearing->listeners.at[i].heard;
            bool from_it = heard.component ? heard.component == component_of(w, moved) : other != moved;
            c.rule = hearing->id.name;
            if (from_it && (!heard.state || heard.state->index == entered)) {
                hook_run(w, &c, &hearing->listeners.at[i].run);
            }
        }
    }
}

static void enter_next_state(iron_world *w, unit *u, part *row)
{
    uint32_t entered = (uint32_t)row->state;
    context c = unit_own_context(w, u, (symbol)row->head.def);
    c.value = entered * FIX_ONE;
    SET(w, row, state, entered + 1);
    bool was_last = is_finished(w, row) && u->unready == 1;
    STORE(&w->s, u->unready, u->unready - is_finished(w, row));
    world_schedule(w, &row->head, component_due(w, row));
    event_emit(w, &c, IRON_EVENT_COMPONENT_REACHED, u->head.id, name_of(w, row), c.value);
    unit_changed(w, &c, u);
    if (is_live(row)) {
        hook_run(w, &c, &component_of(w, row)->steps[entered].run);
    }
    tell_listeners(w, c, u, row, entered);
    if (was_last) {
        announce_ready(w, u);
    }
}

void components_advance(iron_world *w, unit *u)
{
    if (u->advancing) {
        return;
    }
    u->advancing = 1;
    for (bool moved = true; moved && w->work_left >= 0;) {
        moved = false;
        EACH(&w->s, part, row, u->parts, of_unit) {
            while (is_live(row) && component_of(w, row) && !is_finished(w, row) && can_enter(w, u, row)) {
                enter_next_state(w, u, row);
                moved = true;
            }
        }
    }
    u->advancing = 0;
}

void components_advance_waiting(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_COMPONENT);
    const unit *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const part *row = row_at(&w->s, w->due[i].at);
        unit *u = is_live(row) ? unit_find(w, row->unit) : NULL;
        if (u && u != last) {
            components_advance(w, u);
            last = u;
        }
    }
}

void components_explain(iron_world *w, const unit *u, void (*visit)(void *user, const iron_wait_info *info), void *user)
{
    EACH(&w->s, part, row, u->parts, of_unit) {
        if (!component_of(w, row) || is_finished(w, row)) {
            continue;
        }
        const component_step *step = &component_of(w, row)->steps[row->state];
        iron_wait_info info = {name_of(w, row), w->rules->defs[IRON_KIND_INIT_STATE].at[row->state]->hash, 0, 0, NULL};
        context c = unit_own_context(w, u, (symbol)row->head.def);
        for (uint32_t i = 0; i < step->waits.count; i++) {
            const component_def *other = awaited_by(w, u, row, step->waits.at[i]);
            if (other) {
                visit(user, &(iron_wait_info){info.component, info.state, other->id.hash, step->waits.at[i].state->hash,
                                              NULL});
            }
        }
        if (!holds(w, &c, step->guard)) {
            info.guard = step->guard_text;
            visit(user, &info);
        }
    }
}
