/* Saving and loading. A snapshot is written through the journal, so one that fails a check is simply undone. */
#include "base/error.h"
#include "sim/core/journal.h"
#include "sim/core/snapshot.h"
#include "sim/game/restore.h"
#include "sim/rules/model/script.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/manifest.h"
#include "sim/world/restore.h"

#include <inttypes.h>

static iron_result save(const iron_world *world, bool has_manifest, void *buffer, size_t capacity, size_t *size,
                        iron_error *error)
{
    read_only_mode before;
    writer out = {.data = buffer, .capacity = buffer ? capacity : 0};
    iron_world *w = read_only_begin(world, &before);
    unsigned parts = (has_manifest ? SNAPSHOT_MANIFEST : 0U) | (w->games ? SNAPSHOT_OWNED : 0U);
    snapshot_write(&w->s, w->rules->info.identity, parts, &out, w->stack + w->stack_used, w->spare);
    if (w->games) {
        games_write(w, &out);
    } else {
        write_u8(&out, 0);
    }
    if (has_manifest) {
        manifest_write(w, &out);
    }
    snapshot_seal(&out);
    read_only_end(w, &before);
    if (size) {
        *size = out.size;
    }
    if (!writer_fits(&out)) {
        return error_set(error, IRON_ERROR_LIMIT, "the snapshot takes %zu bytes, and the buffer has %zu", out.size,
                         capacity);
    }
    return IRON_OK;
}

iron_result iron_world_save(const iron_world *world, void *buffer, size_t capacity, size_t *size, iron_error *error)
{
    iron_result result = history_can_restore(world->rules, "a saved game", error);
    if (result != IRON_OK && size) {
        *size = 0;
    }
    bool has_manifest = !is_revision_1(world->rules) || world->games;
    return result == IRON_OK ? save(world, has_manifest, buffer, capacity, size, error) : result;
}

iron_result history_save(const iron_world *world, void *buffer, size_t capacity, size_t *size, iron_error *error)
{
    return save(world, false, buffer, capacity, size, error);
}

size_t history_snapshot_bound(const iron_world *world)
{
    uint64_t most = snapshot_bound(&world->s) + (world->games ? games_snapshot_bound(world) : 0);
    return most < SIZE_MAX ? (size_t)most : SIZE_MAX;
}

bool history_would_keep(const iron_world *world, iron_tick tick)
{
    return journal_would_keep(&world->s, tick);
}

static iron_result read_state(iron_world *w, const snapshot_reader *from, iron_error *error)
{
    iron_result result = fields_read(w, from, false, error);
    result = result == IRON_OK && w->games ? games_read(w, from, NULL, error) : result;
    if (result != IRON_OK) {
        return result;
    }
    if (w->row->tick != from->header.tick || state_fresh_hash(&w->s) != from->header.hash) {
        return error_set(error, IRON_ERROR_DAMAGED,
                         "the snapshot's fields do not give the tick and the hash that it claims");
    }
    w->now = w->row->tick;
    const record *unsound = indexes_rebuild(w);
    if (unsound) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's %s[%" PRId64 "] does not agree with the rest of it",
                         w->rules->shape.tables.at[record_table(&w->s, unsound)].name, unsound->id);
    }
    return IRON_OK;
}

iron_result iron_world_load(iron_world *world, const void *snapshot, size_t size, iron_error *error)
{
    snapshot_reader from;
    if (!snapshot) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no snapshot to load");
    }
    iron_result result = snapshot_open(&from, snapshot, size, error);
    if (result != IRON_OK) {
        return result;
    }
    if (from.header.identity != world->rules->info.identity) {
        return error_set(error, IRON_ERROR_RULES,
                         "the snapshot was saved under other rules: %016" PRIx64 ", and these are %016" PRIx64,
                         from.header.identity, world->rules->info.identity);
    }
    const char *changed = manifest_changed_game(&from, world->rules);
    if (changed) {
        return error_set(error, IRON_ERROR_RULES,
                         "the snapshot was saved with another version of the extension '%s', or other members",
                         changed);
    }
    journal_begin(&world->s);
    result = read_state(world, &from, error);
    if (result == IRON_OK) {
        journal_restart(&world->s, from.header.tick, from.header.link);
        events_clear(world);
    } else {
        journal_abandon(&world->s);
    }
    if (world->games) {
        games_finish_reading(world, result == IRON_OK);
    }
    world_describe(world);
    return result;
}
