/* Runs as records of the state. */
#include "sim/world/abilities/runs.h"
#include "sim/world/abilities/section.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/ties.h"

static const field_def RUN_FIELDS[] = {
    DEFINITION_FIELD("ability", IRON_KIND_ABILITY),
    FIELD(run, unit, HOLDS_UNIT),
    FIELD(run, grant, HOLDS_SERIAL),
    FIELD(run, level, HOLDS_NUMBER),
    FIELD(run, target, HOLDS_UNIT),
    FIELD(run, value, HOLDS_NUMBER),
    FIELD(run, stage, HOLDS_WITHIN(0, MAX_COUNT)),
    FIELD(run, duration, HOLDS_WITHIN(UNTIMED, MAX_TICK)),
    FIELD(run, clock, HOLDS_NUMBER),
    FIELD(run, since, HOLDS_TICK),
    FIELD(run, done, HOLDS_WITHIN(0, MAX_COUNT)),
    FIELD(run, committed, HOLDS_FLAG),
    FIELD(run, group, HOLDS_WITHIN(0, GROUP_BLOCKING)),
    FIELD(run, phase, HOLDS_NAME(KIND_ANY)),
    FIELD(run, trigger, HOLDS_NAME(IRON_KIND_TAG)),
    FIELD(run, waiting, HOLDS_NAME(KIND_ANY)),
    FIELD(run, wait_until, HOLDS_TICK),
    FIELD(run, held, HOLDS_TICK),
    FIELD(run, timed_out, HOLDS_FLAG),
    FIELD(run, aim_x, HOLDS_COORDINATE),
    FIELD(run, aim_y, HOLDS_COORDINATE),
    END_OF_FIELDS,
};

static bool restore_run(iron_world *w, record *row)
{
    run *r = (run *)row;
    const ability_def *ability = ability_of(w, r);
    grant *g = record_find(&w->s, TABLE_GRANT, r->grant);
    if (!g || g->unit != r->unit || r->stage >= ability->stages.count ||
        r->done > ability->stages.at[r->stage].entries.count || r->clock < 0 || r->wait_until < 0 ||
        (r->phase && !run_phase_of(w, r))) {
        return false;
    }
    run_attach(w, r, g);
    STORE(&w->s, r->owning, 1);
    tags_restore(w, run_owner(w, r), &ability->owns);
    if (r->phase) {
        tags_restore(w, run_owner(w, r), &run_phase_of(w, r)->owns);
    }
    world_schedule(w, row, run_due(w, r));
    return true;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    return run_due(w, (const run *)row);
}

static uint64_t digest_runs(const iron_world *w, const unit *u)
{
    return digest_of_list(w, abilities_on(u)->runs, offsetof(run, of_unit));
}

static void end_runs(iron_world *w, unit *u)
{
    EACH(&w->s, run, row, abilities_on(u)->runs, of_unit) {
        run_end(w, row, IRON_ENDED_WITH_UNIT);
    }
}

/* The list of a unit that is gone is left as it is, so it can be walked once more. */
static void release_their_ties(iron_world *w, const context *c, unit *u)
{
    for (run *row = row_at(&w->s, abilities_on(u)->runs.first); row; row = row_at(&w->s, row->of_unit.next)) {
        ties_release(w, c, &row->head, IRON_ENDED_WITH_UNIT);
    }
}

static void postpone(iron_world *w, unit *u, iron_tick delay)
{
    EACH(&w->s, run, row, abilities_on(u)->runs, of_unit) {
        run_postpone(w, row, delay);
    }
}

const record_kind RUN_KIND = {
    .table = TABLE_RUN,
    .name = "run",
    .width = WIDTH_OF(run),
    .fields = RUN_FIELDS,
    .limit = LIMIT_RUNS,
    .has_cause = true,
    .restore = restore_run,
    .due = due_of,
    .digest_on_unit = digest_runs,
    .postpone = postpone,
    .end_with_unit = end_runs,
    .after_unit = release_their_ties,
};
