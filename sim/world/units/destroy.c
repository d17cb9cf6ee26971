/* Destroying a unit. What is its own goes without hooks. What was tied to those things then ends as usual. */
#include "sim/world/units/units.h"

static void drop_own_records(iron_world *w, unit *u)
{
    if (u->animation) {
        animation_end(w, row_at(&w->s, u->animation), IRON_ENDED_WITH_UNIT);
    }
    EACH(&w->s, run, r, u->runs, of_unit) {
        run_end(w, r, IRON_ENDED_WITH_UNIT);
    }
    EACH(&w->s, effect, e, u->effects, of_unit) {
        effect_end(w, e, IRON_ENDED_WITH_UNIT);
    }
    EACH(&w->s, grant, g, u->grants, of_unit) {
        record_remove(&w->s, &g->head);
    }
    EACH(&w->s, cue, row, u->cues, of_unit) {
        cue_stop(w, row);
    }
    EACH(&w->s, part, p, u->parts, of_unit) {
        record_remove(&w->s, &p->head);
    }
    unit_halt(w, u);
    regen_count_watches(w, u, UINT32_MAX);
    mailboxes_drop(w, u);
    entries_drop_keyed(w, u);
    unit_leave_player(w, u);
    ring_remove(&w->s, u, &u->of_type);
    if (u->placed) {
        grid_remove(w, u);
    }
}

/* The lists of a unit that is gone are left as they are, so they can be walked once more. */
static void release_ties(iron_world *w, const context *c, unit *u)
{
    EACH(&w->s, volume, v, u->anchored, of_anchor) {
        volume_end(w, v, IRON_ENDED_WITH_UNIT);
    }
    for (run *r = row_at(&w->s, u->runs.first); r; r = row_at(&w->s, r->of_unit.next)) {
        ties_release(w, c, &r->head, IRON_ENDED_WITH_UNIT);
    }
    for (effect *e = row_at(&w->s, u->effects.first); e; e = row_at(&w->s, e->of_unit.next)) {
        ties_release(w, c, &e->head, IRON_ENDED_WITH_UNIT);
    }
}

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
    record_remove(&w->s, &u->head);
    drop_own_records(w, u);
    event_emit(w, c, IRON_EVENT_DESTROYED, u->head.id, name_of(w, u), 0);
    while (u->watchers.first) {
        effect *e = row_at(&w->s, u->watchers.first);
        note_effect(w, e);
        effect_unwatch(w, e);
    }
    note_world(w);
    settle(w, c);
    release_ties(w, c, u);
}
