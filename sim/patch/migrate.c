/* Loading a snapshot that was saved under other rules. Fields and definitions are matched by name. The work is done in
 * a world of its own, which is audited and saved; the caller's world only ever loads that, as it would any snapshot. */
#include "base/error.h"
#include "base/memory.h"
#include "sim/core/journal.h"
#include "sim/game/restore.h"
#include "sim/patch/refit.h"
#include "sim/world/abilities/grants.h"
#include "sim/world/effects/effects.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/restore.h"

typedef struct migration {
    snapshot_reader from;
    manifest old;
    iron_world *trial;
    tie *orphans; /* copies of the ties whose owners were dropped */
    uint32_t orphan_count;
    void *result;
    size_t result_size;
} migration;

static bool gives_its_own_hash(snapshot_reader from)
{
    uint64_t hash = 0;
    while (snapshot_next(&from)) {
        hash += history_field_hash(&from.current);
    }
    return hash == from.header.hash;
}

/* An effect that has gained or lost a period goes on, unless the new one cannot be known without running anything. */
static void follow_period(iron_world *w, effect *e)
{
    const formula *period = effect_def_of(w, e)->period;
    if (!period || (!e->period && period->op == OP_CONSTANT)) {
        SET(w, e, period, period ? fix_max(1, time_to_ticks(period->value)) : 0);
        SET(w, e, first_due, period ? w->now + e->period : 0);
    }
}

static bool can_stay(iron_world *w, record *row)
{
    if (is_in(w, row, TABLE_EFFECT)) {
        effect *e = (effect *)row;
        follow_period(w, e);
        SET(w, e, inhibited, e->inhibited && effect_def_of(w, e)->ongoing);
    }
    return record_restore(w, row);
}

static bool has_lost_its_origin(const iron_world *w, const record *row)
{
    int64_t origin = is_in(w, row, TABLE_GRANT) ? ((const grant *)row)->origin : 0;
    return origin && !record_follow(&w->s, origin);
}

/* Restores every record that can be, and removes the others. True if there were any: the indexes are then unsound. */
static bool drop_misfits(migration *self)
{
    iron_world *w = self->trial;
    bool has_dropped = false;
    for (uint32_t t = TABLE_PLAYER; t < w->rules->shape.tables.count; t++) {
        uint32_t count = table_collect(&w->s, t, w->due, w->spare);
        for (uint32_t i = 0; i < count; i++) {
            record *row = row_at(&w->s, w->due[i].at);
            if (!has_lost_its_origin(w, row) && can_stay(w, row)) {
                continue;
            }
            if (t == TABLE_TIE) {
                self->orphans[self->orphan_count++] = *(const tie *)row;
            }
            record_remove(&w->s, row);
            has_dropped = true;
        }
    }
    return has_dropped;
}

static void end_what_was_tied(migration *self)
{
    iron_world *w = self->trial;
    context nobody = context_of_unit(w, 0, 0);
    for (uint32_t i = 0; i < self->orphan_count; i++) {
        w->work_left = w->rules->limits[LIMIT_WORK];
        tie_release(w, &nobody, &self->orphans[i], IRON_ENDED_EARLY);
    }
}

static bool is_new_member(const void *old, const member_def *leaf)
{
    return manifest_lacks_member(old, leaf);
}

static iron_result convert(migration *self, iron_error *error)
{
    iron_world *w = self->trial;
    journal_begin(&w->s);
    iron_result result = fields_read(w, &self->from, true, error);
    if (result != IRON_OK) {
        return result;
    }
    w->now = w->row->tick;
    if (w->now != self->from.header.tick) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's fields do not give the tick that it claims");
    }
    while (drop_misfits(self)) {
        state_clear_indexes(&w->s);
        state_sweep(&w->s);
    }
    if (w->games) {
        result = games_read(w, &self->from, &(games_patch){is_new_member, &self->old}, error);
        games_finish_reading(w, result == IRON_OK);
    }
    if (result != IRON_OK) {
        return result;
    }
    journal_restart(&w->s, w->now, self->from.header.link);
    world_describe(w);
    if (!w->row->ended) {
        journal_begin(&w->s);
        w->phase = IRON_PHASE_CLEANUP;
        w->visited = INT64_MAX;
        world_refit(w, &self->old);
        end_what_was_tied(self);
        owned_sweep(w);
        state_sweep(&w->s);
        if (w->games) {
            games_capture(w, false);
        }
        journal_restart(&w->s, w->now, self->from.header.link);
        world_describe(w);
    }
    iron_error audit;
    if (history_audit(w, &audit) != IRON_OK) {
        return error_set(error, IRON_ERROR_RULES, "the snapshot cannot be made to fit these rules: %s", audit.message);
    }
    return IRON_OK;
}

static iron_result out_of_memory(iron_error *error)
{
    return error_set(error, IRON_ERROR_MEMORY, "out of memory while migrating a snapshot");
}

static iron_result make_result(migration *self, const iron_world *world, iron_error *error)
{
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.allocator = world->allocator;
    options.rewind_ticks = 0;
    iron_result result = iron_world_create(world->rules, &options, &self->trial, error);
    if (result != IRON_OK) {
        return result;
    }
    self->orphans = memory_take(&world->allocator, (world->s.tables[TABLE_TIE].capacity + (size_t)1) * sizeof(tie));
    if (!self->orphans || !manifest_read(&self->old, &self->from, &world->allocator)) {
        return out_of_memory(error);
    }
    result = convert(self, error);
    if (result != IRON_OK) {
        return result;
    }
    (void)history_save(self->trial, NULL, 0, &self->result_size, NULL);
    self->result = memory_take(&world->allocator, self->result_size);
    return self->result ? history_save(self->trial, self->result, self->result_size, NULL, error)
                        : out_of_memory(error);
}

/* A later version of an extension may also have given up its state. */
static bool is_unpatched(const snapshot_reader *from, const iron_rules *rules)
{
    return from->header.identity == rules->info.identity && !manifest_changed_game(from, rules) &&
           (rules->games || !from->has_owned);
}

iron_result iron_world_migrate(iron_world *world, const void *snapshot, size_t size, iron_difference_visitor *visit,
                               void *user, iron_error *error)
{
    migration self = {0};
    iron_result result = snapshot_open(&self.from, snapshot, size, error);
    if (result != IRON_OK) {
        return result;
    }
    if (!snapshot || is_unpatched(&self.from, world->rules)) {
        return iron_world_load(world, snapshot, size, error);
    }
    if (self.from.manifest_count > MAX_MANIFEST_ENTRIES) {
        return error_set(error, IRON_ERROR_LIMIT, "the snapshot's manifest has %zu entries, and the limit is %d",
                         self.from.manifest_count, MAX_MANIFEST_ENTRIES);
    }
    if (!gives_its_own_hash(self.from)) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's fields do not give the hash that it claims");
    }
    result = make_result(&self, world, error);
    if (result == IRON_OK && (result = iron_world_load(world, self.result, self.result_size, error)) == IRON_OK) {
        result = iron_snapshot_diff(snapshot, size, self.result, self.result_size, visit, user, error);
    }
    memory_release(&world->allocator, self.result);
    memory_release(&world->allocator, self.orphans);
    memory_release(&world->allocator, self.old.sorted);
    iron_world_destroy(self.trial);
    return result;
}
