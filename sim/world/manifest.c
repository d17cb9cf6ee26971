#include "sim/world/manifest.h"

#include "base/hash.h"
#include "base/memory.h"
#include "sim/rules/model/games.h"
#include "sim/world/abilities/runs.h"
#include "sim/world/effects/effects.h"
#include "sim/world/volumes/volumes.h"

static uint64_t entry_of(start_kind kind, uint64_t first, uint64_t second)
{
    uint8_t bytes[17] = {(uint8_t)kind};
    le64_store(bytes + 1, first);
    le64_store(bytes + 9, second);
    return XXH3_64bits(bytes, sizeof bytes);
}

/* All units have the same variables, so those are listed once, for no definition. */
static uint64_t digest_of(const iron_world *w, const void *row, start_kind kind, iron_name name)
{
    return entry_of(kind, kind == START_VARIABLE ? 0 : name_of(w, row), name);
}

static uint64_t entry_of_member(const member_def *leaf)
{
    return entry_of(START_MEMBER, leaf->seed, member_family(leaf->type));
}

static uint64_t entry_of_game(const game_defs *games, uint32_t number)
{
    const iron_extension *extension = games->all.at[number].extension;
    uint64_t sum = extension->version + extension->data_hash;
    for (uint32_t i = 0; i < games->leaves.count; i++) {
        sum += games->leaves.at[i]->owner == number ? entry_of_member(games->leaves.at[i]) : 0;
    }
    return entry_of(START_GAME, iron_name_of(extension->name), sum);
}

const instance_values *values_of_instance(const iron_world *w, const record *row)
{
    if (is_in(w, row, TABLE_EFFECT)) {
        return &effect_def_of(w, (const effect *)row)->values;
    }
    return is_in(w, row, TABLE_RUN) ? &ability_of(w, row)->values : &volume_def_of(w, (const volume *)row)->values;
}

/* They are the last of its columns. */
iron_name value_field_name(const iron_world *w, const record *row, uint32_t index)
{
    const layout *shape = &w->s.layouts[row->layout];
    return shape->columns.at[shape->columns.count - values_of_instance(w, row)->count + index].seed;
}

static void write_unit(const iron_world *w, const unit *u, writer *out)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        write_u64(out, digest_of(w, u, START_ATTRIBUTE, ((const def *)type->attributes.at[i].def)->hash));
    }
    for (uint32_t i = 0; i < type->gives.tags.count; i++) {
        write_u64(out, digest_of(w, u, START_TAG, type->gives.tags.at[i]->id.hash));
    }
    for (uint32_t i = 0; i < type->gives.effects.count; i++) {
        write_u64(out, digest_of(w, u, START_EFFECT, type->gives.effects.at[i]->id.hash));
    }
    for (uint32_t i = 0; i < type->gives.abilities.count; i++) {
        write_u64(out, digest_of(w, u, START_ABILITY, type->gives.abilities.at[i]->id.hash));
    }
}

static void write_instance(const iron_world *w, const record *row, writer *out)
{
    for (uint32_t i = 0; i < values_of_instance(w, row)->count; i++) {
        write_u64(out, digest_of(w, row, START_VALUE, value_field_name(w, row, i)));
    }
}

/* Only for the definitions that have records, each once. */
static void write_table(iron_world *w, table_number in_table, writer *out)
{
    sortable *rows = w->stack + w->stack_used;
    uint32_t count = table_collect(&w->s, in_table, rows, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        rows[i].key = (int64_t)name_of(w, row_at(&w->s, rows[i].at));
    }
    sort_by_key(rows, count, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && rows[i].key == rows[i - 1].key) {
            continue;
        }
        if (in_table == TABLE_UNIT) {
            write_unit(w, row_at(&w->s, rows[i].at), out);
        } else {
            write_instance(w, row_at(&w->s, rows[i].at), out);
        }
    }
}

void manifest_write(iron_world *w, writer *out)
{
    const def_list *variables = &w->rules->defs[IRON_KIND_VARIABLE];
    for (uint32_t i = 0; i < variables->count; i++) {
        write_u64(out, digest_of(w, NULL, START_VARIABLE, variables->at[i]->hash));
    }
    write_table(w, TABLE_UNIT, out);
    write_table(w, TABLE_EFFECT, out);
    write_table(w, TABLE_RUN, out);
    write_table(w, TABLE_VOLUME, out);
    const game_defs *games = w->rules->games;
    for (uint32_t i = 0; games && i < games->leaves.count; i++) {
        write_u64(out, entry_of_member(games->leaves.at[i]));
    }
    for (uint32_t i = 0; games && i < games->all.count; i++) {
        write_u64(out, entry_of_game(games, i));
    }
}

bool manifest_read(manifest *read, const snapshot_reader *from, const iron_allocator *allocator)
{
    size_t count = from->manifest_count;
    *read = (manifest){.is_known = from->has_manifest, .count = (uint32_t)count};
    read->sorted = memory_take(allocator, (2 * count + 1) * sizeof(sortable));
    if (!read->sorted) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        read->sorted[i] = (sortable){.key = (int64_t)le64_load(from->manifest + i * sizeof(uint64_t))};
    }
    sort_by_key(read->sorted, read->count, read->sorted + count);
    return true;
}

static bool has_entry(const manifest *old, uint64_t entry)
{
    int64_t wanted = (int64_t)entry;
    uint32_t low = 0;
    for (uint32_t high = old->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (old->sorted[middle].key < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < old->count && old->sorted[low].key == wanted;
}

bool manifest_has(const manifest *old, const iron_world *w, const void *row, start_kind kind, iron_name name)
{
    return has_entry(old, digest_of(w, row, kind, name));
}

bool manifest_lacks(const manifest *old, const iron_world *w, const void *row, start_kind kind, iron_name name)
{
    return old->is_known && !manifest_has(old, w, row, kind, name);
}

bool manifest_lacks_member(const manifest *old, const member_def *leaf)
{
    return old->is_known && !has_entry(old, entry_of_member(leaf));
}

/* A load may not allocate, so this reads the manifest where it lies. */
static bool snapshot_lists(const snapshot_reader *from, uint64_t entry)
{
    for (size_t i = 0; i < from->manifest_count; i++) {
        if (le64_load(from->manifest + i * sizeof entry) == entry) {
            return true;
        }
    }
    return false;
}

const char *manifest_changed_game(const snapshot_reader *from, const iron_rules *rules)
{
    for (uint32_t i = 0; from->has_manifest && rules->games && i < rules->games->all.count; i++) {
        if (!snapshot_lists(from, entry_of_game(rules->games, i))) {
            return rules->games->all.at[i].extension->name;
        }
    }
    return NULL;
}
