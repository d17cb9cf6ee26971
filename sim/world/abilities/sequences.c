#include "sim/world/abilities/sequences.h"

#include "sim/rules/model/motion.h"
#include "sim/world/abilities/section.h"

enum { DEFAULT_FULL_TILT = 127, BITS_PER_STEP = 8 };

static int64_t full_tilt_of(const iron_world *w, const unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    return move ? move->full_tilt : DEFAULT_FULL_TILT;
}

/* The game is seen from the side, so a unit faces one way or the other along x. */
static int forward_of(const unit *u)
{
    return fix_abs(u->facing) <= 90 * FIX_ONE ? 1 : -1;
}

/* Up to a third of full tilt counts as none. */
static int lean_of(const iron_world *w, const unit *u, const def *axis)
{
    int64_t tilt = player_at(w, u->player)->axes[axis->index] * 3;
    return (tilt > full_tilt_of(w, u)) - (tilt < -full_tilt_of(w, u));
}

static uint32_t direction_held(const iron_world *w, const unit *u, const sequence_def *read)
{
    return read->axes.count
               ? (uint32_t)(5 + 3 * lean_of(w, u, read->axes.at[1]) + forward_of(u) * lean_of(w, u, read->axes.at[0]))
               : 0;
}

static uint64_t age_at(uint64_t progress, uint32_t step)
{
    return progress >> (BITS_PER_STEP * step) & UINT8_MAX;
}

static uint64_t progress_after(const sequence_def *read, uint64_t before, uint32_t pointing, uint32_t held,
                               uint32_t pressed)
{
    uint64_t after = 0;
    uint64_t aged_before = 1; /* the step before, as the last tick left it; and as this one does */
    uint64_t reached_before = 1;
    for (uint32_t i = 0; i < read->steps.count; i++) {
        const sequence_step *step = &read->steps.at[i];
        uint64_t aged = age_at(before, i) && age_at(before, i) <= (uint64_t)read->within ? age_at(before, i) + 1 : 0;
        bool is_done = (!step->direction || step->direction == pointing) &&
                       (!step->buttons || ((held & step->buttons) == step->buttons && (pressed & step->buttons)));
        /* A button may come in the same tick as the direction before it, but one press is never two steps. */
        bool may_share_tick = i > 0 && step->buttons && !read->steps.at[i - 1].buttons;
        uint64_t start = may_share_tick ? reached_before : aged_before;
        reached_before = is_done && start && (!aged || start < aged) ? start : aged;
        aged_before = aged;
        after |= reached_before << (BITS_PER_STEP * i);
    }
    return after;
}

span sequences_advance(iron_world *w, const unit *u, uint32_t held, uint32_t pressed)
{
    context c = context_of_unit(w, unit_id(u), 0);
    span ready = span_begin(w);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        const sequence_def *read = u->player >= 0 ? grant_sequence(w, g) : NULL;
        if (!read || grant_oldest(w, u, ability_of(w, g)) != g) {
            continue;
        }
        uint64_t progress = progress_after(read, (uint64_t)g->progress, direction_held(w, u, read), held, pressed);
        bool is_complete = read->steps.count > 0 && age_at(progress, read->steps.count - 1) != 0;
        SET(w, g, progress, is_complete ? 0 : (int64_t)progress);
        if (is_complete || (g->buffered_until && g->buffered_until >= w->now)) {
            span_push(
                w, &c, &ready,
                (sortable){.key = -(int64_t)read->steps.count, .value = is_complete, .at = row_link_of(&w->s, g)});
        }
    }
    span_sort(w, ready);
    return ready;
}

void sequences_forget(iron_world *w, const unit *u)
{
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        SET(w, g, progress, 0);
    }
}

void sequence_perform(const iron_world *w, const unit *u, const sequence_def *performed, iron_input *input)
{
    uint32_t next = 0;
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        for (uint32_t i = next; i + 1 < performed->steps.count && grant_sequence(w, g) == performed; i++) {
            next = age_at((uint64_t)g->progress, i) ? i + 1 : next;
        }
    }
    const sequence_step *step = &performed->steps.at[next];
    uint32_t down = (uint32_t)player_at(w, u->player)->buttons;
    int pointing = step->direction ? (int)step->direction - 1 : 4;
    input->buttons = down & step->buttons ? 0 : step->buttons;
    if (performed->axes.count) {
        input->axes[performed->axes.at[0]->index] = (int16_t)(full_tilt_of(w, u) * (pointing % 3 - 1) * forward_of(u));
        input->axes[performed->axes.at[1]->index] = (int16_t)(full_tilt_of(w, u) * (pointing / 3 - 1));
    }
}
