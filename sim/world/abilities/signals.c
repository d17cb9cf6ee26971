#include "sim/world/abilities/signals.h"

#include "sim/world/abilities/section.h"
#include "sim/world/abilities/triggers.h"
#include "sim/world/effects/effects.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"

typedef struct sent_event {
    const tag_def *tag;
    iron_fix value;
    int32_t target;
} sent_event;

static void reach_run(iron_world *w, run *r, sent_event sent)
{
    const ability_def *ability = ability_of(w, r);
    const tag_def *awaited = rules_def(w->rules, IRON_KIND_TAG, r->waiting);
    bool wakes = awaited && tag_matches(sent.tag, awaited);
    if (ability->on_event.count) {
        context own = run_context(w, r);
        own.value = sent.value;
        own.target = sent.target ? sent.target : own.target;
        handlers_run(w, &own, &ability->on_event, sent.tag);
    }
    if (wakes && is_live(r) && r->waiting == awaited->id.name) {
        SET(w, r, value, sent.value);
        SET(w, r, target, sent.target ? sent.target : r->target);
        run_resume(w, r, false);
    }
}

static void reach_handlers(iron_world *w, const context *c, context own, const event_handlers *handlers,
                           sent_event sent)
{
    own.source = c->source;
    own.instigator = c->instigator;
    own.cause = c->cause;
    own.value = sent.value;
    own.target = sent.target ? sent.target : own.target;
    handlers_run(w, &own, handlers, sent.tag);
}

void signal_send(iron_world *w, const context *c, unit *u, const tag_def *tag, iron_fix value, int32_t target)
{
    sent_event sent = {tag, value, target};
    const unit_def *type = unit_type(w, u);
    int64_t last_run = last_id(w, TABLE_RUN);
    int64_t last_effect = last_id(w, TABLE_EFFECT);
    event_emit(w, c, IRON_EVENT_SIGNAL, u->head.id, tag->id.hash, value);
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (r->head.id <= last_run) {
            reach_run(w, r, sent);
        }
    }
    /* After the runs, so that a sweep begun in answer to the event traces at it too. */
    sweeps_notify(w, u, tag);
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (effect_def_of(w, e)->on_event.count && e->head.id <= last_effect && !e->inhibited) {
            reach_handlers(w, c, effect_context(w, e), &effect_def_of(w, e)->on_event, sent);
        }
    }
    if (type->on_event.count && is_live(u)) {
        reach_handlers(w, c, unit_own_context(w, u, type->id.name), &type->on_event, sent);
    }
    triggers_on_event(w, c, u, tag, (attempt){.target = target, .value = value});
}
