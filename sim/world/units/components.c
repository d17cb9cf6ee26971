#include "sim/world/units/components.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/units/section.h"

static const component_def *component_of(const iron_world *w, const component *row)
{
    return def_of(w, IRON_KIND_COMPONENT, row);
}

static bool is_finished(const iron_world *w, const component *row)
{
    return row->state >= w->rules->defs[IRON_KIND_INIT_STATE].count;
}

static iron_tick component_due(const iron_world *w, const component *row)
{
    return is_finished(w, row) ? TIMER_NEVER : TIMER_EVERY_TICK;
}

static component *component_find(const iron_world *w, const unit *u, symbol name)
{
    EACH(&w->s, component, row, lifecycle_on(u)->components, of_unit) {
        if (row->head.def == name) {
            return row;
        }
    }
    return NULL;
}

static void component_attach(iron_world *w, component *row, unit *u)
{
    list_insert(&w->s, &lifecycle_on(u)->components, row, &row->of_unit);
    STORE(&w->s, u->unready, u->unready + !is_finished(w, row));
    listener_wake(w, u);
    world_schedule(w, &row->head, component_due(w, row));
}

void component_give(iron_world *w, const context *c, unit *u, const component_def *given)
{
    component *row = component_find(w, u, given->id.name);
    if (!row && is_live(u) && (row = world_add(w, c, TABLE_COMPONENT, 0, given->id.name)) != NULL) {
        SET(w, row, unit, u->head.id);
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
    component *row = component_find(w, u, taken->id.name);
    if (!row) {
        return;
    }
    SET(w, row, count, fix_max(0, row->count - 1));
    if (row->count > 0) {
        return;
    }
    list_remove(&w->s, &lifecycle_on(u)->components, row, &row->of_unit);
    record_remove(&w->s, &row->head);
    STORE(&w->s, u->unready, u->unready - !is_finished(w, row));
    unit_changed(w, c, u);
    if (!is_finished(w, row)) {
        announce_ready(w, u);
    }
}

bool component_reached(const iron_world *w, const unit *u, const component_def *asked, const def *init_state)
{
    const component *row = component_find(w, u, asked->id.name);
    return row && row->state > init_state->index;
}

/* The component that keeps a wait from being over, or NULL. */
static const component_def *awaited_by(const iron_world *w, const unit *u, const component *waiting,
                                       component_wait wait)
{
    if (wait.component) {
        return component_reached(w, u, wait.component, wait.state) ? NULL : wait.component;
    }
    EACH(&w->s, component, other, lifecycle_on(u)->components, of_unit) {
        if (other != waiting && other->state <= wait.state->index) {
            return component_of(w, other);
        }
    }
    return NULL;
}

static bool can_enter(iron_world *w, const unit *u, const component *row)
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

static void tell_listeners(iron_world *w, context c, const unit *u, const component *moved, uint32_t entered)
{
    EACH(&w->s, component, other, lifecycle_on(u)->components, of_unit) {
        const component_def *hearing = component_of(w, other);
        for (uint32_t i = 0; i < hearing->listeners.count && is_live(other); i++) {
            component_wait heard = hearing->listeners.at[i].heard;
            bool from_it = heard.component ? heard.component == component_of(w, moved) : other != moved;
            c.rule = hearing->id.name;
            if (from_it && (!heard.state || heard.state->index == entered)) {
                hook_run(w, &c, &hearing->listeners.at[i].run);
            }
        }
    }
}

static void enter_next_state(iron_world *w, unit *u, component *row)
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
        EACH(&w->s, component, row, lifecycle_on(u)->components, of_unit) {
            while (is_live(row) && !is_finished(w, row) && can_enter(w, u, row)) {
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
        const component *row = row_at(&w->s, w->due[i].at);
        unit *u = is_live(row) ? unit_find(w, row->unit) : NULL;
        if (u && u != last) {
            components_advance(w, u);
            last = u;
        }
    }
}

void components_explain(iron_world *w, const unit *u, void (*visit)(void *user, const iron_wait_info *info), void *user)
{
    EACH(&w->s, component, row, lifecycle_on(u)->components, of_unit) {
        if (is_finished(w, row)) {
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

static const field_def COMPONENT_FIELDS[] = {
    DEFINITION_FIELD("component", IRON_KIND_COMPONENT),
    FIELD(component, unit, HOLDS_UNIT),
    FIELD(component, state, HOLDS_WITHIN(0, 64)),
    FIELD(component, count, HOLDS_SERIAL),
    END_OF_FIELDS,
};

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    return rules->defs[IRON_KIND_COMPONENT].count ? limit_value : 0;
}

static bool restore_component(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((component *)row)->unit);
    if (!u || component_find(w, u, (symbol)row->def)) {
        return false;
    }
    component_attach(w, (component *)row, u);
    return true;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    return component_due(w, (const component *)row);
}

static uint64_t digest_components(const iron_world *w, const unit *u)
{
    uint64_t digest = digest_of_list(w, lifecycle_on(u)->components, offsetof(component, of_unit));
    digest = digest_add(digest, u->unready);
    return digest_add(digest, u->advancing);
}

static void end_components(iron_world *w, unit *u)
{
    EACH(&w->s, component, row, lifecycle_on(u)->components, of_unit) {
        record_remove(&w->s, &row->head);
    }
}

const record_kind COMPONENT_KIND = {
    .table = TABLE_COMPONENT,
    .name = "component",
    .width = WIDTH_OF(component),
    .fields = COMPONENT_FIELDS,
    .limit = LIMIT_PARTS,
    .capacity = capacity_of,
    .restore = restore_component,
    .due = due_of,
    .digest_on_unit = digest_components,
    .end_with_unit = end_components,
};
