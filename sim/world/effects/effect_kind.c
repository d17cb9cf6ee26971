/* Effects as records of the state. */
#include "sim/world/effects/effects.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/ties.h"

static const field_def EFFECT_FIELDS[] = {
    DEFINITION_FIELD("effect", IRON_KIND_EFFECT),
    FIELD(effect, unit, HOLDS_UNIT),
    FIELD(effect, source, HOLDS_UNIT),
    FIELD(effect, level, HOLDS_NUMBER),
    FIELD(effect, stacks, HOLDS_WITHIN(1, MAX_COUNT)),
    FIELD(effect, since, HOLDS_TICK),
    FIELD(effect, expires, HOLDS_TICK),
    FIELD(effect, duration, HOLDS_TICK),
    FIELD(effect, period, HOLDS_WITHIN(1, MAX_TICK)),
    FIELD(effect, first_due, HOLDS_TICK),
    FIELD(effect, inhibited, HOLDS_FLAG),
    FIELD(effect, recheck, HOLDS_TICK),
    FIELD(effect, claims, HOLDS_WITHIN(0, MAX_TICK * 1024)),
    FIELD(effect, lent, HOLDS_WITHIN(0, MAX_COUNT)),
    END_OF_FIELDS,
};

static bool restore_effect(iron_world *w, record *row)
{
    effect *e = (effect *)row;
    const effect_def *d = effect_def_of(w, e);
    unit *u = unit_find(w, e->unit);
    if (!u || !d->duration || e->stacks < 1 || e->lent > e->stacks || !d->period != !e->period || e->expires < 0 ||
        e->duration < 0 || e->recheck < 0) {
        return false;
    }
    effect_attach(w, e, u);
    effect_schedule(w, e);
    if (!e->inhibited) {
        tags_restore(w, u, &d->grants.tags);
    }
    return true;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    return effect_due(w, (const effect *)row);
}

static uint64_t digest_effects(const iron_world *w, const unit *u)
{
    uint64_t digest = digest_of_list(w, effects_on(u)->effects, offsetof(effect, of_unit));
    digest = digest_add(digest, digest_of_list(w, u->watchers, offsetof(effect, watching)));
    digest = digest_add(digest, effects_on(u)->guarding);
    return digest_add(digest, u->holding);
}

static uint64_t digest_watchers(const iron_world *w)
{
    uint64_t digest = digest_of_list(w, w->index->watch_anyone, offsetof(effect, watching));
    digest = digest_add(digest, digest_of_list(w, w->index->watch_time, offsetof(effect, watching)));
    digest = digest_add(digest_add(digest, w->index->anyone_watchers), w->index->upgrades);
    for (uint32_t i = 0; i < WATCH_FIRST_ATTRIBUTE + w->rules->defs[IRON_KIND_ATTRIBUTE].count; i++) {
        digest = digest_add(digest, w->watch_counts[i]);
    }
    return digest;
}

static void end_effects(iron_world *w, unit *u)
{
    EACH(&w->s, effect, row, effects_on(u)->effects, of_unit) {
        effect_end(w, row, IRON_ENDED_WITH_UNIT);
    }
}

/* The list of a unit that is gone is left as it is, so it can be walked once more. */
static void release_their_ties(iron_world *w, const context *c, unit *u)
{
    for (effect *row = row_at(&w->s, effects_on(u)->effects.first); row; row = row_at(&w->s, row->of_unit.next)) {
        ties_release(w, c, &row->head, IRON_ENDED_WITH_UNIT);
    }
}

/* Stacks go only when fewer are claimed than were lent, so two auras of a one-stack effect hold it between them. */
static void give_back_stacks(iron_world *w, const context *c, record *row, int64_t amount, iron_ending how)
{
    effect *e = (effect *)row;
    (void)c;
    (void)how;
    SET(w, e, claims, fix_max(0, e->claims - amount));
    int64_t excess = e->lent - e->claims;
    if (excess > 0) {
        SET(w, e, lent, e->claims);
        effect_take_stacks(w, e, excess);
    }
}

static void postpone(iron_world *w, unit *u, iron_tick delay)
{
    EACH(&w->s, effect, row, effects_on(u)->effects, of_unit) {
        effect_postpone(w, row, delay);
    }
}

const record_kind EFFECT_KIND = {
    .table = TABLE_EFFECT,
    .name = "effect",
    .width = WIDTH_OF(effect),
    .fields = EFFECT_FIELDS,
    .limit = LIMIT_EFFECTS,
    .has_cause = true,
    .restore = restore_effect,
    .due = due_of,
    .digest_on_unit = digest_effects,
    .postpone = postpone,
    .digest_in_world = digest_watchers,
    .end_with_unit = end_effects,
    .after_unit = release_their_ties,
    .untie = give_back_stacks,
};
