#include "sim/world/abilities/refusals.h"

#include "sim/history.h"
#include "sim/world/abilities/cooldowns.h"

#include <ironstep/replay.h>

void history_watch_refusals(iron_world *world, void (*visit)(void *user, const iron_refusal_info *refusal), void *user)
{
    world->refusal_visit = visit;
    world->refusal_user = user;
}

static NEVER_INLINE void call_watcher(iron_world *w, const iron_event *failed, const checked_payment *payment)
{
    cost_list listed;
    iron_refusal_info refusal = {.event = failed};
    if (failed->flags & IRON_REFUSED_COOLDOWN) {
        refusal.cooldown = cooldown_left(w, grant_owner(w, payment->g), payment->g, payment->ability);
    }
    if (failed->flags & IRON_REFUSED_COST) {
        costs_list(w, payment->g, payment->ability, payment->at_stage, payment->priced, &listed);
        refusal.costs = listed.costs;
        refusal.held = listed.held;
        refusal.cost_count = listed.count;
    }
    /* The watcher's queries check other abilities, and `on_fail` must still find this one's aim. */
    vec2 aim = w->aim;
    w->refusal_visit(w->refusal_user, &refusal);
    w->aim = aim;
}

void refusal_report(iron_world *w, iron_event *failed, uint32_t reasons, const checked_payment *payment)
{
    failed->flags = reasons;
    if (w->refusal_visit && failed != &w->log.dropped) {
        call_watcher(w, failed, payment);
    }
}
