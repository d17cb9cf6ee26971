/* One step: the phases of a tick, in their order. */
#include "sim/core/journal.h"
#include "sim/world/units/units.h"

static uint32_t first_entry_from(const timeline *script, iron_tick tick)
{
    uint32_t low = 0;
    for (uint32_t high = script->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (script->at[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Entries that repeat take their turn among those that begin now, as written. */
static void script_run(iron_world *w)
{
    const timeline *script = &w->rules->script;
    uint32_t count = 0;
    for (uint32_t i = first_entry_from(script, w->now); i < script->count && script->at[i].tick == w->now; i++) {
        w->due[count++] = (sortable){.key = script->at[i].number, .at = i};
    }
    for (uint32_t i = 0; i < w->rules->repeating.count; i++) {
        const timed_action *listed = &script->at[w->rules->repeating.at[i]];
        if (listed->tick < w->now && w->now <= listed->until && (w->now - listed->tick) % listed->every == 0) {
            w->due[count++] = (sortable){.key = listed->number, .at = w->rules->repeating.at[i]};
        }
    }
    span_sort(w, (span){w->due, count});
    for (uint32_t i = 0; i < count; i++) {
        context c = context_of_unit(w, 0, w->rules->builtins[BUILTIN_SCRIPT]);
        c.in_script = true;
        actions_run(w, &c, &script->at[w->due[i].at].run, NULL, 0);
    }
}

static NEVER_INLINE void systems_run(iron_world *w, iron_phase before)
{
    static const iron_fix no_arguments[MAX_OPERANDS] = {0};
    const def_list *systems = &w->rules->defs[KIND_SYSTEM];
    for (uint32_t i = 0; i < systems->count; i++) {
        const callback_def *system = (const callback_def *)systems->at[i];
        if (system->before == before) {
            context c = context_of_unit(w, 0, system->id.name);
            extension_call(w, &c, system, no_arguments, 0);
        }
    }
}

static inline void enter_phase(iron_world *w, iron_phase phase)
{
    if (w->rules->defs[KIND_SYSTEM].count) {
        systems_run(w, phase);
    }
    w->phase = phase;
}

static void run_tick(iron_world *w, const iron_frame *frame)
{
    if (w->now == 0) {
        unit_find_or_hold(w, IRON_WORLD_UNIT_ID);
    }
    settle_time(w);
    enter_phase(w, IRON_PHASE_EFFECTS);
    effects_fire_due(w);
    units_fire_due(w);
    cues_fire_due(w);
    enter_phase(w, IRON_PHASE_RUNS);
    animations_advance_due(w);
    runs_advance_due(w);
    enter_phase(w, IRON_PHASE_HITS);
    volumes_resolve(w);
    enter_phase(w, IRON_PHASE_COMMANDS);
    frame_run(w, frame);
    components_advance_waiting(w);
    enter_phase(w, IRON_PHASE_SCRIPT);
    script_run(w);
    components_advance_waiting(w);
    enter_phase(w, IRON_PHASE_INPUT);
    input_dispatch(w);
    enter_phase(w, IRON_PHASE_MOVEMENT);
    movement_run(w);
    enter_phase(w, IRON_PHASE_MAILBOXES);
    mailboxes_resolve(w);
    w->visited = INT64_MAX;
    enter_phase(w, IRON_PHASE_CLEANUP);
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
        run_tick(w, frame);
        w->uncollected = 0;
    }
    if (w->planted.tick == w->now) {
        planted_fault_strike(w);
    }
    journal_commit(&w->s);
    world_describe(w);
    w->info.work = (uint32_t)(budget - fix_max(0, w->work_left));
}
