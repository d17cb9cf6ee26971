#include "sim/game/restore.h"

#include "base/error.h"
#include "sim/core/journal.h"

#include <inttypes.h>

enum { LARGEST_VARINT = 10 };

static bool can_restore(const game_def *known)
{
    return known->is_flat || known->given.load;
}

iron_result history_can_restore(const iron_rules *rules, const char *wanted, iron_error *error)
{
    for (uint32_t i = 0; rules->games && i < rules->games->all.count; i++) {
        if (!can_restore(&rules->games->all.at[i])) {
            return error_set(error, IRON_ERROR_UNSUPPORTED,
                             "%s needs to restore the state of '%s', which has no `save` and `load`", wanted,
                             rules->games->all.at[i].extension->name);
        }
    }
    return IRON_OK;
}

bool history_has_saving_games(const iron_rules *rules)
{
    for (uint32_t i = 0; rules->games && i < rules->games->all.count; i++) {
        if (rules->games->all.at[i].given.save) {
            return true;
        }
    }
    return false;
}

static void swap_instances(game *g)
{
    game_instance old = g->live;
    g->live = g->spare;
    g->spare = old;
}

static iron_result start_spare(const iron_world *w, game *g, iron_error *error)
{
    return instance_start(w, g, &g->spare)
               ? IRON_OK
               : error_set(error, IRON_ERROR_MEMORY, "the state of '%s' could not start an instance to load into",
                           game_name(g));
}

static iron_result load_spare(const iron_world *w, game *g, iron_error *error)
{
    iron_result result = g->spare.is_started ? IRON_OK : start_spare(w, g, error);
    if (result == IRON_OK && !g->def->given.load(g->spare.bytes, g->saved, (size_t)*g->saved_size)) {
        instance_stop(g, &g->spare);
        return error_set(error, IRON_ERROR_DAMAGED, "the `load` of '%s' refuses the %" PRId64 " bytes saved for it",
                         game_name(g), *g->saved_size);
    }
    return result;
}

iron_result games_rewind(iron_world *w, iron_error *error)
{
    EACH_GAME(w, g)
    {
        iron_result result = g->def->is_flat ? IRON_OK : load_spare(w, g, error);
        if (result != IRON_OK) {
            return result;
        }
    }
    EACH_GAME(w, g)
    {
        if (g->def->is_flat) {
            memcpy(g->live.bytes, g->image, g->def->image_size);
        } else {
            swap_instances(g);
        }
    }
    return IRON_OK;
}

/* ---- Writing ---- */

typedef struct leaf_writer {
    snapshot_group group;
    const uint8_t *image;
} leaf_writer;

static void write_leaf(void *user, const member_def *leaf, int64_t id, size_t offset)
{
    leaf_writer *self = user;
    snapshot_group_add(&self->group,
                       &(iron_field){leaf->name, leaf->type, id, member_read(leaf, self->image + offset)});
}

void games_write(const iron_world *w, writer *out)
{
    for (uint32_t i = 0; i < w->rules->games->leaves.count; i++) {
        const member_def *leaf = w->rules->games->leaves.at[i];
        leaf_writer self = {{.out = out}, game_image(&w->games->all[leaf->owner])};
        member_each(leaf, self.image, write_leaf, &self);
        snapshot_group_end(&self.group);
    }
    write_u8(out, 0);
    EACH_GAME(w, g)
    {
        if (g->def->given.save) {
            snapshot_write_save(out, iron_name_of(game_name(g)), g->saved, (size_t)*g->saved_size);
        }
    }
    write_u8(out, 0);
}

uint64_t games_snapshot_bound(const iron_world *w)
{
    uint64_t most = 1;
    for (uint32_t i = 0; i < w->rules->games->leaves.count; i++) {
        const member_def *leaf = w->rules->games->leaves.at[i];
        uint64_t count = member_most_fields(leaf);
        /* A value takes at most 2 bytes more than its member, and the step of an id with one index at most 4. */
        most += strlen(leaf->name) + 3 + count * (leaf->size + 2 + (leaf->depth > 1 ? LARGEST_VARINT : 4));
    }
    EACH_GAME(w, g)
    {
        most += 1 + sizeof(iron_name) + LARGEST_VARINT + g->def->save_room;
    }
    return most;
}

/* ---- Reading ---- */

static bool has_type(const member_def *leaf, iron_field_type type, bool is_lenient)
{
    return is_lenient ? member_family(leaf->type) == member_family(type) : leaf->type == type;
}

/* Lays the snapshot's fields of one game out in the scratch, as its struct would have them. */
static iron_result read_fields(const iron_world *w, const game *g, snapshot_reader from, bool is_lenient,
                               iron_error *error)
{
    const member_def *leaf = NULL;
    memset(w->games->scratch, 0, g->def->image_size);
    while (snapshot_next(&from)) {
        const iron_field *stored = &from.current;
        leaf = leaf && strcmp(leaf->name, stored->name) == 0 ? leaf : games_leaf(w->rules->games, stored->name);
        if (stored->name[0] != OWNED_MARK || (leaf && &w->games->all[leaf->owner] != g)) {
            continue;
        }
        size_t offset = 0;
        uint8_t trial[BYTES_PER_PIECE];
        if (leaf && has_type(leaf, stored->type, is_lenient) && member_locate(leaf, stored->id, &offset) &&
            member_write(leaf, trial, stored->value)) {
            memcpy(w->games->scratch + offset, trial, leaf->size);
        } else if (!is_lenient) {
            char path[IRON_FIELD_TEXT_SIZE];
            return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's %s is not something that these rules can have",
                             member_path(stored->name, stored->id, path));
        }
    }
    return IRON_OK;
}

static iron_result store_image(iron_world *w, game *g, const uint8_t *described, bool is_lenient, iron_error *error)
{
    const member_def *overfull = game_store_image(w, g, described);
    return overfull ? error_set(error, is_lenient ? IRON_ERROR_LIMIT : IRON_ERROR_DAMAGED,
                                "the snapshot makes the list %s longer than its capacity", overfull->name + 1)
                    : IRON_OK;
}

typedef struct leaf_copy {
    const uint8_t *from;
    uint8_t *to;
} leaf_copy;

static void copy_leaf(void *user, const member_def *leaf, int64_t id, size_t offset)
{
    const leaf_copy *copy = user;
    (void)id;
    memcpy(copy->to + offset, copy->from + offset, leaf->size);
}

iron_result game_rebuild_flat(const iron_world *w, game *g, iron_error *error)
{
    iron_result result = start_spare(w, g, error);
    for (uint32_t i = 0; result == IRON_OK && i < w->rules->games->leaves.count; i++) {
        const member_def *leaf = w->rules->games->leaves.at[i];
        if (&w->games->all[leaf->owner] == g) {
            member_each(leaf, game_image(g), copy_leaf, &(leaf_copy){game_image(g), g->spare.bytes});
        }
    }
    return result;
}

/* Adds to the scratch. It goes from the outside in, since a list's length may be new too. */
static iron_result start_new_members(const iron_world *w, game *g, const games_patch *patch, iron_error *error)
{
    iron_result result = start_spare(w, g, error);
    uint8_t *fields = w->games->scratch;
    for (uint32_t depth = 0; result == IRON_OK && depth <= MAX_INDEXES; depth++) {
        for (uint32_t i = 0; i < w->rules->games->leaves.count; i++) {
            const member_def *leaf = w->rules->games->leaves.at[i];
            if (leaf->depth == depth && &w->games->all[leaf->owner] == g && patch->is_new(patch->user, leaf)) {
                member_each(leaf, fields, copy_leaf, &(leaf_copy){g->spare.bytes, fields});
            }
        }
    }
    return result;
}

static iron_result read_saved(iron_world *w, game *g, const snapshot_reader *from, bool is_lenient, iron_error *error)
{
    const iron_state *given = &g->def->given;
    reader saved = snapshot_find_save(from, iron_name_of(game_name(g)));
    iron_result result = start_spare(w, g, error);
    if (result != IRON_OK) {
        return result;
    }
    /* A game that a migration adds begins now. */
    bool is_new = saved.size == 0 && is_lenient;
    size_t size = is_new ? given->save(g->spare.bytes, w->games->new_save, given->max_save_size) : saved.size;
    if (size == 0 || size > given->max_save_size) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot has %zu bytes for '%s', which saves from 1 to %zu",
                         size, game_name(g), given->max_save_size);
    }
    if (!is_new) {
        memcpy(w->games->new_save, saved.data, size);
    }
    game_store_saved(w, g, size);
    return load_spare(w, g, error);
}

typedef struct first_difference {
    iron_field now;
    int64_t stored;
} first_difference;

static bool keep_first(void *user, const member_def *leaf, const iron_field *after, int64_t before)
{
    (void)leaf;
    *(first_difference *)user = (first_difference){*after, before};
    return false;
}

/* The spare instance must give the fields that the snapshot has, which are in the image. */
static iron_result check_described(const iron_world *w, const game *g, const uint8_t *described, iron_error *error)
{
    first_difference found = {0};
    member_diff diff = {game_image(g), described, w->games->changed, keep_first, &found, 0, NULL, false, {0}};
    words_that_differ(diff.before, described, g->def->image_size, w->games->changed);
    members_diff(g->def->root, &diff);
    if (!found.now.name) {
        return IRON_OK;
    }
    char path[IRON_FIELD_TEXT_SIZE];
    char now[IRON_FIELD_TEXT_SIZE];
    char stored[IRON_FIELD_TEXT_SIZE];
    iron_field_value(&found.now, NULL, now);
    found.now.value = found.stored;
    return error_set(error, IRON_ERROR_DAMAGED, "'%s' does not come back as it was saved: %s was %s, and is %s",
                     game_name(g), member_path(found.now.name, found.now.id, path),
                     iron_field_value(&found.now, NULL, stored), now);
}

static iron_result restore_spare(iron_world *w, game *g, const snapshot_reader *from, bool is_lenient,
                                 iron_error *error)
{
    if (g->def->is_flat) {
        return game_rebuild_flat(w, g, error);
    }
    if (g->def->given.load) {
        return read_saved(w, g, from, is_lenient, error);
    }
    /* Before the first tick there is nothing to restore. */
    return from->header.tick < 0 ? start_spare(w, g, error) : history_can_restore(w->rules, "loading", error);
}

static iron_result read_game(iron_world *w, game *g, const snapshot_reader *from, const games_patch *patch,
                             iron_error *error)
{
    bool is_lenient = patch != NULL;
    iron_result result = read_fields(w, g, *from, is_lenient, error);
    result = result == IRON_OK && patch && g->def->is_flat ? start_new_members(w, g, patch, error) : result;
    result = result == IRON_OK ? store_image(w, g, w->games->scratch, is_lenient, error) : result;
    result = result == IRON_OK ? restore_spare(w, g, from, is_lenient, error) : result;
    if (result != IRON_OK) {
        return result;
    }
    const uint8_t *described = instance_described(w, g, &g->spare);
    result = is_lenient ? IRON_OK : check_described(w, g, described, error);
    return result == IRON_OK ? store_image(w, g, described, is_lenient, error) : result;
}

iron_result games_read(iron_world *w, const snapshot_reader *from, const games_patch *patch, iron_error *error)
{
    iron_result result = IRON_OK;
    EACH_GAME(w, g)
    {
        result = result == IRON_OK ? read_game(w, g, from, patch, error) : result;
    }
    return result;
}

/* Whichever instance is left over may have been started for another match. */
void games_finish_reading(iron_world *w, bool is_accepted)
{
    EACH_GAME(w, g)
    {
        if (is_accepted) {
            swap_instances(g);
        }
        instance_stop(g, &g->spare);
    }
}
