#include "sim/world/units/destroy.h"

#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/units/section.h"

void unit_destroy(iron_world *w, const context *c, unit *u)
{
    if (u->head.id < 0 || u->dying) {
        return;
    }
    context hooked = context_caused(c, unit_id(u), (symbol)u->head.def);
    hooked.level = u->level;
    u->dying = 1;
    hook_run(w, &hooked, &unit_type(w, u)->on_destroy);
    u->dying = 0;
    keys_note_removal(w->keys, &w->s, &u->head);
    record_remove(&w->s, &u->head);
    for (size_t i = 0; i < TABLE_TOTAL; i++) {
        if (RECORD_KINDS[i]->end_with_unit) {
            RECORD_KINDS[i]->end_with_unit(w, u);
        }
    }
    event_emit(w, c, IRON_EVENT_DESTROYED, u->head.id, name_of(w, u), 0);
    while (u->watchers.first) {
        effect *e = row_at(&w->s, u->watchers.first);
        note_effect(w, e);
        effect_unwatch(w, e);
    }
    note_world(w);
    settle(w, c);
    for (size_t i = 0; i < TABLE_TOTAL; i++) {
        if (RECORD_KINDS[i]->after_unit) {
            RECORD_KINDS[i]->after_unit(w, c, u);
        }
    }
}
