#include "sim/world/abilities/input.h"

#include "sim/world/abilities/activation.h"
#include "sim/world/abilities/listeners.h"
#include "sim/world/abilities/section.h"
#include "sim/world/abilities/sequences.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"

static NEVER_INLINE void store_buttons(iron_world *w, const void *row, uint32_t first_flag, int64_t *mask,
                                       uint32_t buttons)
{
    uint32_t changed = (uint32_t)*mask ^ buttons;
    STORE(&w->s, *mask, buttons);
    for (uint32_t i = 0; changed; i++, changed >>= 1) {
        if (changed & 1) {
            set(w, row, row_cell(row, first_flag + i), buttons >> i & 1);
        }
    }
}

void input_restore(iron_world *w, int64_t *mask, const int64_t *flags)
{
    int64_t buttons = 0;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_BUTTON].count; i++) {
        buttons |= flags[i] << i;
    }
    STORE(&w->s, *mask, buttons);
}

void input_suppress(iron_world *w, unit *u, uint32_t buttons)
{
    if (abilities_on(u)->suppressed != buttons) {
        store_buttons(w, u, w->rules->suppressed_column, &abilities_on(u)->suppressed, buttons);
    }
}

void input_take(iron_world *w, const iron_frame *frame)
{
    static const iron_input neutral[IRON_MAX_PLAYERS] = {0};
    const iron_input *inputs = frame ? frame->inputs : neutral;
    uint32_t axis_count = w->rules->defs[IRON_KIND_AXIS].count;
    uint32_t declared = (uint32_t)((UINT64_C(1) << w->rules->defs[IRON_KIND_BUTTON].count) - 1);
    while (frame && w->seats_used < IRON_MAX_PLAYERS &&
           memcmp(inputs + w->seats_used, neutral, (IRON_MAX_PLAYERS - w->seats_used) * sizeof *inputs) != 0) {
        w->seats_used++;
    }
    for (uint32_t seat = 0; seat < w->seats_used; seat++) {
        player *p = player_at(w, seat);
        w->previous_buttons[seat] = (uint32_t)p->buttons;
        if (p->buttons != (inputs[seat].buttons & declared)) {
            store_buttons(w, p, w->rules->button_column, &p->buttons, inputs[seat].buttons & declared);
        }
        for (uint32_t i = 0; i < axis_count; i++) {
            SET(w, p, axes[i], inputs[seat].axes[i]);
        }
    }
}

uint32_t input_held(const iron_world *w, const unit *u)
{
    return u->player >= 0 ? (uint32_t)(player_at(w, u->player)->buttons & ~abilities_on(u)->suppressed) : 0;
}

/* One unit's input in this tick. What that input itself grants or starts does not get it. */
typedef struct dispatch {
    unit *u;
    uint32_t held, pressed, released;
    int64_t last_grant, last_run;
} dispatch;

/* Of the grants of one ability on one button, the oldest gets the input. */
static inline bool listens(iron_world *w, const dispatch *to, const grant *g, uint32_t buttons, span *taken)
{
    return (g->button_mask & buttons) && g->head.id <= to->last_grant &&
           ability_of(w, g)->activation != ACTIVATE_MANUAL && grant_take_once(w, taken, g, g->button_mask);
}

static bool is_run_of(const iron_world *w, const run *r, const grant *g)
{
    return run_grant(w, r)->head.def == g->head.def;
}

static bool is_running(const iron_world *w, const unit *u, const grant *g)
{
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (is_run_of(w, r, g)) {
            return true;
        }
    }
    return false;
}

/* Whether any run had the hook. */
static bool reach_runs(iron_world *w, const dispatch *to, const grant *g, bool pressed)
{
    bool reached = false;
    int64_t newest = pressed ? to->last_run : last_id(w, TABLE_RUN);
    EACH(&w->s, run, r, abilities_on(to->u)->runs, of_unit) {
        const hook *answer = pressed ? &ability_of(w, r)->on_press : &ability_of(w, r)->on_release;
        if (answer->actions.count && is_run_of(w, r, g) && r->head.id <= newest) {
            context c = run_context(w, r);
            hook_run(w, &c, answer);
            reached = true;
        }
    }
    return reached;
}

/* A press in a freeze waits for the thaw, and then for its buffer. True if the ability started. */
static bool try_press(iron_world *w, grant *g, bool is_new)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    const ability_def *ability = grant_runs_as(w, g);
    unit *u = grant_owner(w, g);
    bool waits = unit_is_frozen(w, u);
    if (!waits && ability_try(w, NULL, g, (attempt){.silent = !is_new})) {
        SET(w, g, buffered_until, 0);
        return true;
    }
    if (is_new && (ability->buffer || waits) && is_live(g)) {
        context c = grant_context(w, NULL, g, ability, cause);
        SET(w, g, buffered_until,
            fix_max(w->now, unit_free_in(u, IRON_PHASE_INPUT)) + evaluate_ticks(w, &c, ability->buffer));
        set(w, u, &abilities_on(u)->buffered_until, fix_max(abilities_on(u)->buffered_until, g->buffered_until));
    }
    return false;
}

/* True if the press has had its effect. */
static bool press(iron_world *w, const dispatch *to, grant *g)
{
    const ability_def *ability = ability_of(w, g);
    return reach_runs(w, to, g, true) ||
           ((ability->activation != ACTIVATE_ON_GRANT || ability->button) && try_press(w, g, true));
}

static void end_holds(iron_world *w, const dispatch *to)
{
    EACH(&w->s, run, r, abilities_on(to->u)->runs, of_unit) {
        if (run_is_holding(w, r) && !(run_grant(w, r)->button_mask & to->held)) {
            run_resume(w, r, false);
        }
    }
}

static void try_held(iron_world *w, const dispatch *to, span *taken)
{
    EACH(&w->s, grant, g, abilities_on(to->u)->grants, of_unit) {
        if ((g->button_mask & to->held) && ability_of(w, g)->activation == ACTIVATE_WHILE_HELD &&
            !is_running(w, to->u, g) && listens(w, to, g, to->held, taken)) {
            ability_try(w, NULL, g, (attempt){.silent = !(g->button_mask & to->pressed)});
        }
    }
}

static NEVER_INLINE void dispatch_buttons(iron_world *w, const dispatch *to)
{
    unit *u = to->u;
    span taken = span_begin(w);
    if ((to->held & abilities_on(u)->repeating) && !unit_is_frozen(w, u)) {
        try_held(w, to, &taken);
    }
    /* What a held button has tried stays taken, so that its press does not try it again. */
    if (to->pressed || abilities_on(u)->buffered_until) {
        EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
            if (grant_sequence(w, g)) {
                continue;
            }
            if (to->pressed && listens(w, to, g, to->pressed, &taken)) {
                press(w, to, g);
            } else if (g->buffered_until && g->buffered_until >= w->now) {
                try_press(w, g, false);
            }
        }
        set(w, u, &abilities_on(u)->buffered_until,
            abilities_on(u)->buffered_until > w->now ? abilities_on(u)->buffered_until : 0);
    }
    span_drop(w, taken);
    if (to->released) {
        taken = span_begin(w);
        EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
            if (listens(w, to, g, to->released, &taken)) {
                reach_runs(w, to, g, false);
            }
        }
        span_drop(w, taken);
    }
}

/* What a sequence has used is no press of its own, now or from a buffer. */
static void use_up(iron_world *w, dispatch *to, uint32_t buttons)
{
    to->pressed &= ~buttons;
    EACH(&w->s, grant, g, abilities_on(to->u)->grants, of_unit) {
        if (g->button_mask & buttons) {
            SET(w, g, buffered_until, 0);
        }
    }
}

/* Sequences come before single buttons, and longer ones before shorter. */
static NEVER_INLINE void dispatch_sequences(iron_world *w, dispatch *to)
{
    span ready = sequences_advance(w, to->u, to->held, to->pressed);
    for (uint32_t i = 0; i < ready.count; i++) {
        grant *g = row_at(&w->s, ready.at[i].at);
        bool is_new = ready.at[i].value && (!g->button_mask || (g->button_mask & to->pressed));
        if (is_live(g) &&
            (is_new ? press(w, to, g) : g->buffered_until && g->buffered_until >= w->now && try_press(w, g, false))) {
            use_up(w, to, g->button_mask);
        }
    }
    span_drop(w, ready);
}

static void dispatch_to_unit(iron_world *w, unit *u)
{
    uint32_t down = (uint32_t)player_at(w, u->player)->buttons;
    uint32_t before = w->previous_buttons[u->player];
    uint32_t suppressed = (uint32_t)abilities_on(u)->suppressed;
    if (input_blocked(w, u)) {
        input_suppress(w, u, down);
        if (w->rules->defs[KIND_SEQUENCE].count) {
            sequences_forget(w, u);
        }
        return;
    }
    input_suppress(w, u, suppressed & down);
    if (!unit_is_frozen(w, u)) {
        unit_aim(w, u);
    }
    dispatch to = {u,
                   down & ~suppressed,
                   down & ~suppressed & ~before,
                   before & ~suppressed & ~down,
                   last_id(w, TABLE_GRANT),
                   last_id(w, TABLE_RUN)};
    if (w->rules->defs[KIND_SEQUENCE].count) {
        dispatch_sequences(w, &to);
    }
    if ((to.held & abilities_on(u)->repeating) || to.pressed || to.released || abilities_on(u)->buffered_until) {
        dispatch_buttons(w, &to);
    }
    end_holds(w, &to);
}

void input_dispatch(iron_world *w)
{
    int64_t newest = last_id(w, TABLE_UNIT);
    for (uint64_t seats = w->index->seated; seats;) {
        listeners_visit(w, seat_take_next(w, &seats), newest, dispatch_to_unit);
    }
}

static const field_def PLAYER_FIELDS[] = {
    FIELD(player, joined, HOLDS_FLAG),
    FIELD(player, inventory_loaded, HOLDS_FLAG),
    END_OF_FIELDS,
};

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    (void)rules;
    (void)limit_value;
    return IRON_MAX_PLAYERS;
}

static bool restore_player(iron_world *w, record *row)
{
    player *p = (player *)row;
    STORE(&w->s, w->index->joined, w->index->joined | (uint64_t)p->joined << row->id);
    input_restore(w, &p->buttons, row_cell(p, w->rules->button_column));
    bool has_input = p->buttons != 0;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        has_input = has_input || p->axes[i] != 0;
    }
    if (has_input && row->id >= w->seats_used) {
        w->seats_used = (uint32_t)row->id + 1;
    }
    return true;
}

static uint64_t digest_players(const iron_world *w)
{
    uint64_t digest = digest_add(w->index->joined, w->index->seated);
    for (int seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        digest = digest_add(digest, digest_of_list(w, player_at(w, seat)->units, offsetof(unit, of_player)));
        digest = digest_add(digest, player_at(w, seat)->unit_count);
        digest = digest_add(digest, listeners_missing(w, player_at(w, seat)));
    }
    return digest;
}

const record_kind PLAYER_KIND = {
    .table = TABLE_PLAYER,
    .name = "player",
    .width = WIDTH_OF(player),
    .fields = PLAYER_FIELDS,
    .capacity = capacity_of,
    .restore = restore_player,
    .digest_in_world = digest_players,
};
