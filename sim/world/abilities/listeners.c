#include "sim/world/abilities/listeners.h"

#include "sim/rules/model/motion.h"
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/runs.h"
#include "sim/world/abilities/section.h"
#include "sim/world/abilities/sequences.h"
#include "sim/world/kernel/upcalls.h"

typedef struct listener_walk {
    const player *p;
    span units; /* with room for all of the player's */
    uint32_t next;
    int64_t newest;
    bool has_all; /* the rest of `units` are all of the player's, and not only the listeners */
} listener_walk;

/* Even neutral input may have something to do. None of this can begin in a tick that a player rests through. */
static bool has_unfinished_input(const iron_world *w, const unit *u)
{
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (run_is_holding(w, r)) {
            return true;
        }
    }
    if (w->rules->defs[KIND_SEQUENCE].count) {
        EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
            if (grant_sequence(w, g)) {
                return true;
            }
        }
    }
    return abilities_on(u)->suppressed || abilities_on(u)->buffered_until;
}

static bool is_listener(const iron_world *w, const unit *u)
{
    const unit_def *type = unit_type(w, u);
    if (type->bot || (type->move && (type->move->axes.count || type->move->aim.count))) {
        return true;
    }
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (g->button_mask) {
            return true;
        }
    }
    return (w->rules->defs[IRON_KIND_BUTTON].count && input_blocked(w, u)) || has_unfinished_input(w, u);
}

static bool is_in_ring(const unit *u)
{
    return abilities_on(u)->listening.linked_from != 0;
}

static void leave_ring(iron_world *w, unit *u)
{
    if (is_in_ring(u)) {
        ring_remove(&w->s, u, &abilities_on(u)->listening);
        STORE(&w->s, abilities_on(u)->listening.linked_from, 0);
    }
}

static void set_resting(iron_world *w, player *p, bool resting)
{
    if (p->resting != resting) {
        STORE(&w->s, p->resting, resting);
    }
}

/* A hook is about to change who listens, or whose a unit is, in the middle of a walk. So the walk goes on through all
 * the units that the player had when it began. */
static void widen_walk(iron_world *w, const unit *changed)
{
    listener_walk *walk = w->listener_walk;
    if (!walk || walk->has_all || walk->p->head.id != changed->player || changed->head.id > walk->newest) {
        return;
    }
    int64_t reached = walk->units.at[walk->next - 1].key;
    walk->has_all = true;
    walk->units.count = walk->next;
    EACH(&w->s, unit, u, walk->p->units, of_player) {
        if (u->head.id > reached && u->head.id <= walk->newest) {
            walk->units.at[walk->units.count++] = (sortable){.key = u->head.id, .at = row_link_of(&w->s, u)};
        }
    }
}

void listener_wake(iron_world *w, unit *u)
{
    if (u->player < 0 || u->head.id < 0 || !is_live(u)) {
        return;
    }
    player *p = player_at(w, u->player);
    set_resting(w, p, false);
    if (!is_in_ring(u)) {
        widen_walk(w, u);
        ring_insert(&w->s, &p->listeners, u, &abilities_on(u)->listening);
    }
}

void unit_join_player(iron_world *w, unit *u)
{
    if (u->player < 0 || u->head.id < 0) {
        return;
    }
    player *p = player_at(w, u->player);
    listener_wake(w, u);
    list_insert(&w->s, &p->units, u, &u->of_player);
    STORE(&w->s, p->unit_count, p->unit_count + 1);
    STORE(&w->s, w->index->seated, w->index->seated | UINT64_C(1) << u->player);
}

void unit_leave_player(iron_world *w, unit *u)
{
    if (u->player < 0) {
        return;
    }
    player *p = player_at(w, u->player);
    if (is_live(u)) {
        widen_walk(w, u);
    }
    leave_ring(w, u);
    list_remove(&w->s, &p->units, u, &u->of_player);
    STORE(&w->s, p->unit_count, p->unit_count - 1);
    if (!p->units.first) {
        STORE(&w->s, w->index->seated, w->index->seated & ~(UINT64_C(1) << u->player));
    }
}

static unit *next_listener(const iron_world *w, const unit *u)
{
    return row_at(&w->s, abilities_on(u)->listening.next);
}

/* This is for the start of a phase, when the stack is empty and has room for every unit. */
span listeners_of(iron_world *w, const player *p)
{
    span found = span_begin(w);
    for (const unit *u = row_at(&w->s, p->listeners); u; u = next_listener(w, u)) {
        found.at[found.count++] = (sortable){.key = u->head.id, .at = row_link_of(&w->s, u)};
    }
    w->stack_used += found.count;
    if (found.count > 1) {
        sort_reverse(found.at, found.count); /* a ring has the last to join first, so this often sorts it */
        span_sort(w, found);
    }
    return found;
}

const unit *listener_with_bot(const iron_world *w, const player *p)
{
    const unit *oldest = row_at(&w->s, p->units.first);
    if (!oldest || unit_type(w, oldest)->bot) {
        return oldest;
    }
    oldest = NULL;
    for (const unit *u = row_at(&w->s, p->listeners); u; u = next_listener(w, u)) {
        oldest = unit_type(w, u)->bot && (!oldest || u->head.id < oldest->head.id) ? u : oldest;
    }
    return oldest;
}

bool sticks_are_neutral(const iron_world *w, const player *p)
{
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        if (p->axes[i]) {
            return false;
        }
    }
    return true;
}

void listeners_visit(iron_world *w, uint32_t seat, int64_t newest, listener_visitor *visit)
{
    player *p = player_at(w, seat);
    bool is_neutral = !p->buttons && !w->previous_buttons[seat] && sticks_are_neutral(w, p);
    if (is_neutral && p->resting) {
        return;
    }
    set_resting(w, p, is_neutral);
    listener_walk walk = {.p = p, .units = listeners_of(w, p), .newest = newest};
    /* What the stack has left can decide a result, so it may not depend on how many listen. */
    w->stack_used += p->unit_count - walk.units.count;
    w->listener_walk = &walk;
    while (walk.next < walk.units.count) {
        unit *u = row_at(&w->s, walk.units.at[walk.next++].at);
        if (is_live(u) && u->player == seat && u->head.id <= newest) {
            visit(w, u);
        }
        if (!is_live(u) || u->player != seat) {
            continue;
        }
        if (!is_listener(w, u)) {
            leave_ring(w, u);
        } else if (p->resting && has_unfinished_input(w, u)) {
            set_resting(w, p, false);
        }
    }
    w->listener_walk = NULL;
    span_drop(w, walk.units);
}

uint32_t listeners_missing(const iron_world *w, const player *p)
{
    uint32_t missing = 0;
    EACH(&w->s, unit, u, p->units, of_player) {
        missing += (!is_in_ring(u) && is_listener(w, u)) || (p->resting && has_unfinished_input(w, u));
    }
    return missing;
}
