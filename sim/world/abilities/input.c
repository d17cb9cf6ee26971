/* From players' buttons to abilities. */
#include "sim/world/units/units.h"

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
    if (u->suppressed != buttons) {
        store_buttons(w, u, w->rules->suppressed_column, &u->suppressed, buttons);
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
    return u->player >= 0 ? (uint32_t)(player_at(w, u->player)->buttons & ~u->suppressed) : 0;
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
    EACH(&w->s, run, r, u->runs, of_unit) {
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
    EACH(&w->s, run, r, to->u->runs, of_unit) {
        const hook *answer = pressed ? &ability_of(w, r)->on_press : &ability_of(w, r)->on_release;
        if (answer->actions.count && is_run_of(w, r, g) && r->head.id <= newest) {
            context c = run_context(w, r);
            hook_run(w, &c, answer);
            reached = true;
        }
    }
    return reached;
}

static void try_press(iron_world *w, grant *g, bool is_new)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    const ability_def *ability = grant_runs_as(w, g);
    unit *u = grant_owner(w, g);
    if (ability_try(w, NULL, g, (attempt){.silent = !is_new})) {
        SET(w, g, buffered_until, 0);
    } else if (is_new && ability->buffer && is_live(g)) {
        context c = grant_context(w, NULL, g, ability, cause);
        SET(w, g, buffered_until, w->now + evaluate_ticks(w, &c, ability->buffer));
        SET(w, u, buffered_until, fix_max(u->buffered_until, g->buffered_until));
    }
}

static void press(iron_world *w, const dispatch *to, grant *g)
{
    const ability_def *ability = ability_of(w, g);
    if (!reach_runs(w, to, g, true) && (ability->activation != ACTIVATE_ON_GRANT || ability->button)) {
        try_press(w, g, true);
    }
}

static void end_holds(iron_world *w, const dispatch *to)
{
    EACH(&w->s, run, r, to->u->runs, of_unit) {
        if (run_is_holding(w, r) && !(run_grant(w, r)->button_mask & to->held)) {
            run_resume(w, r, false);
        }
    }
}

static void try_held(iron_world *w, const dispatch *to, span *taken)
{
    EACH(&w->s, grant, g, to->u->grants, of_unit) {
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
    if (to->held & u->repeating) {
        try_held(w, to, &taken);
    }
    /* What a held button has tried stays taken, so that its press does not try it again. */
    if (to->pressed || u->buffered_until) {
        EACH(&w->s, grant, g, u->grants, of_unit) {
            if (to->pressed && listens(w, to, g, to->pressed, &taken)) {
                press(w, to, g);
            } else if (g->buffered_until && g->buffered_until >= w->now) {
                try_press(w, g, false);
            }
        }
        SET(w, u, buffered_until, u->buffered_until > w->now ? u->buffered_until : 0);
    }
    span_drop(w, taken);
    if (to->released) {
        taken = span_begin(w);
        EACH(&w->s, grant, g, u->grants, of_unit) {
            if (listens(w, to, g, to->released, &taken)) {
                reach_runs(w, to, g, false);
            }
        }
        span_drop(w, taken);
    }
}

static void dispatch_to_unit(iron_world *w, unit *u, uint32_t down, uint32_t before)
{
    uint32_t suppressed = (uint32_t)u->suppressed;
    if (input_blocked(w, u)) {
        input_suppress(w, u, down);
        return;
    }
    input_suppress(w, u, suppressed & down);
    unit_aim(w, u);
    dispatch to = {u,
                   down & ~suppressed,
                   down & ~suppressed & ~before,
                   before & ~suppressed & ~down,
                   last_id(w, TABLE_GRANT),
                   last_id(w, TABLE_RUN)};
    if ((to.held & u->repeating) || to.pressed || to.released || u->buffered_until) {
        dispatch_buttons(w, &to);
    }
    end_holds(w, &to);
}

void input_dispatch(iron_world *w)
{
    context nobody = context_plain(0, 0, 0);
    int64_t newest = last_id(w, TABLE_UNIT);
    for (uint64_t seats = w->index->seated; seats;) {
        uint32_t seat = seat_take_next(w, &seats);
        const player *p = player_at(w, seat);
        span units = span_of_player(w, &nobody, p);
        for (uint32_t i = 0; i < units.count; i++) {
            unit *u = row_at(&w->s, units.at[i].at);
            if (is_live(u) && u->player == seat && u->head.id <= newest) {
                dispatch_to_unit(w, u, (uint32_t)p->buttons, w->previous_buttons[seat]);
            }
        }
        span_drop(w, units);
    }
}
