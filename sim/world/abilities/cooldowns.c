#include "sim/world/abilities/cooldowns.h"

#include "sim/world/kernel/settle.h"

static int64_t *due_of(const unit *u, const cooldown_def *group)
{
    return row_cell(u, group->id.column);
}

static iron_tick recharge_of(const unit *u, const cooldown_def *group)
{
    return group->charges > 1 ? fix_max(1, due_of(u, group)[1]) : 0;
}

static iron_tick until_full(const iron_world *w, const unit *u, const cooldown_def *group)
{
    return fix_max(0, *due_of(u, group) - w->now);
}

static iron_tick until_usable(const iron_world *w, const unit *u, const cooldown_def *group)
{
    return fix_max(0, until_full(w, u, group) - (group->charges - 1) * recharge_of(u, group));
}

iron_tick cooldown_left(const iron_world *w, const unit *u, const grant *g, const ability_def *ability)
{
    iron_tick left = ability->cooldown_group ? until_usable(w, u, ability->cooldown_group) : 0;
    left = left > 0 && grant_stage(w, g, ability) > 0 ? 0 : left; /* a later stage need not wait */
    for (uint32_t i = 0; i < ability->shared_cooldowns.count; i++) {
        left = fix_max(left, until_usable(w, u, ability->shared_cooldowns.at[i].def));
    }
    return left;
}

int64_t charges_left(const iron_world *w, const unit *u, const ability_def *ability)
{
    const cooldown_def *group = ability->cooldown_group;
    if (!group || group->charges <= 1) {
        return !group || until_full(w, u, group) == 0;
    }
    iron_tick each = recharge_of(u, group);
    return fix_max(0, group->charges - (until_full(w, u, group) + each - 1) / each);
}

static void set_left(iron_world *w, unit *u, const cooldown_def *group, iron_tick left)
{
    set(w, u, due_of(u, group), left > 0 ? w->now + fix_min(left, MAX_DURATION) : 0);
    note_unit(w, u);
}

/* The charges that are still to come back take the new length too. */
static void spend(iron_world *w, unit *u, const cooldown_def *group, iron_tick length, iron_tick delay)
{
    iron_tick left = until_full(w, u, group);
    if (group->charges <= 1) {
        set_left(w, u, group, fix_max(left, delay + length));
        return;
    }
    iron_tick old = recharge_of(u, group);
    if (left > 0) {
        left = fix_min((left - 1) % old + 1, length) + fix_min((left - 1) / old, group->charges) * length;
    }
    set(w, u, &due_of(u, group)[1], length);
    set_left(w, u, group, left + delay + length);
}

void cooldowns_begin(iron_world *w, const context *c, run *r)
{
    const ability_def *ability = ability_of(w, r);
    const cooldown_def *group = ability->cooldown_group;
    unit *u = run_owner(w, r);
    grant *g = run_grant(w, r);
    bool is_last = r->stage + 1 == ability->stages.count;
    iron_tick window = is_last ? 0 : evaluate_ticks(w, c, ability->recast);
    if (ability->cooldown && r->stage == 0) {
        iron_tick length = evaluate_ticks(w, c, ability->cooldown);
        spend(w, u, group, fix_max(length, evaluate_ticks(w, c, ability->min_cooldown)), window);
    } else if (ability->cooldown && until_full(w, u, group) > 0) {
        set_left(w, u, group, until_full(w, u, group) + w->now + window - g->recast_until);
    }
    SET(w, g, stage, is_last ? 0 : r->stage + 1);
    SET(w, g, recast_until, is_last ? 0 : w->now + window);
    for (uint32_t i = 0; i < ability->shared_cooldowns.count; i++) {
        const named_formula *shared = &ability->shared_cooldowns.at[i];
        spend(w, u, shared->def, evaluate_ticks(w, c, shared->value), 0);
    }
    note_unit(w, u);
}

void cooldown_change(iron_world *w, unit *u, const cooldown_def *group, operation op, iron_fix amount)
{
    iron_tick left = until_full(w, u, group);
    iron_tick changed = edit_ticks(op, left, amount);
    if (changed != left) {
        set_left(w, u, group, changed);
    }
}
