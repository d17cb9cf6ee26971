/* One step: the phases of a tick, in their order. */
#include "base/invariant.h"
#include "sim/core/journal.h"
#include "sim/game/games.h"
#include "sim/world/abilities/animations.h"
#include "sim/world/abilities/input.h"
#include "sim/world/attributes/mailboxes.h"
#include "sim/world/effects/cues.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/held.h"
#include "sim/world/fields.h"
#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/movement.h"
#include "sim/world/script/calls.h"
#include "sim/world/script/commands.h"
#include "sim/world/script/script.h"
#include "sim/world/sight/survey.h"
#include "sim/world/units/components.h"
#include "sim/world/units/units.h"
#include "sim/world/volumes/crossings.h"
#include "sim/world/volumes/volumes.h"

static NEVER_INLINE void systems_run(iron_world *w, iron_phase before, const iron_frame *frame)
{
    static const iron_fix no_arguments[MAX_OPERANDS] = {0};
    const def_list *systems = &w->rules->defs[KIND_SYSTEM];
    for (uint32_t i = 0; i < systems->count; i++) {
        const callback_def *system = (const callback_def *)systems->at[i];
        if (system->before != before) {
            continue;
        }
        context c = context_of_unit(w, 0, system->id.name);
        if (system->callback) {
            extension_call(w, &c, system, no_arguments, 0);
        } else {
            game_step(w, &c, system, frame);
        }
    }
}

static inline void enter_phase(iron_world *w, iron_phase phase, const iron_frame *frame)
{
    if (w->rules->defs[KIND_SYSTEM].count) {
        systems_run(w, phase, frame);
    }
    w->phase = phase;
}

static void run_tick(iron_world *w, const iron_frame *frame)
{
    if (w->now == 0) {
        unit_find_or_hold(w, IRON_WORLD_UNIT_ID);
    }
    settle_time(w);
    enter_phase(w, IRON_PHASE_EFFECTS, frame);
    effects_fire_due(w);
    units_fire_due(w);
    cues_fire_due(w);
    enter_phase(w, IRON_PHASE_RUNS, frame);
    w->visited = 0;
    animations_advance_due(w);
    runs_advance_due(w);
    enter_phase(w, IRON_PHASE_HITS, frame);
    volumes_resolve(w);
    enter_phase(w, IRON_PHASE_COMMANDS, frame);
    frame_run(w, frame);
    components_advance_waiting(w);
    enter_phase(w, IRON_PHASE_SCRIPT, frame);
    script_run(w);
    components_advance_waiting(w);
    enter_phase(w, IRON_PHASE_INPUT, frame);
    input_dispatch(w);
    enter_phase(w, IRON_PHASE_MOVEMENT, frame);
    crossings_watch(w);
    movement_run(w);
    crossings_resolve(w);
    enter_phase(w, IRON_PHASE_MAILBOXES, frame);
    mailboxes_resolve(w);
    w->visited = INT64_MAX;
    survey_run(w);
    enter_phase(w, IRON_PHASE_CLEANUP, frame);
    owned_sweep(w);
    state_sweep(&w->s);
}

void iron_world_step(iron_world *world, const iron_frame *frame)
{
    iron_world *w = world;
    int64_t budget = w->rules->limits[LIMIT_WORK];
    events_clear(w);
    if (w->now >= MAX_TICK) {
        return;
    }
    journal_begin(&w->s);
    SET(w, w->row, tick, w->now + 1);
    w->info.tick = ++w->now;
    w->work_left = budget;
    work_plan_pause(w);
    input_take(w, frame);
    if (!w->row->ended) {
        w->uncollected = UINT32_MAX;
        w->phase = IRON_PHASE_EFFECTS;
        w->visited = 0;
        held_sums_keep(w, true);
        run_tick(w, frame);
        held_sums_keep(w, false);
        w->uncollected = 0;
    }
    bool wants_fault = w->planted.tick == w->now;
    if (w->games ? games_capture(w, wants_fault) : wants_fault) {
        planted_fault_strike(w);
    }
    INVARIANT(!w->pending.open && w->stack_used == 0 && w->hook_depth == 0 && w->nesting == 0);
    w->info.work = (uint32_t)(budget - fix_max(0, w->work_left));
    journal_commit(&w->s, w->info.work);
    world_describe(w);
}
