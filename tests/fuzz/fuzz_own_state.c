/* Snapshots of a game that owns its state, with bytes altered and sealed again: its fields, and what it saved. One that
 * loads is played; one that does not changes nothing. */
#include "base/bytes.h"
#include "base/hash.h"
#include "sim/history.h"
#include "tests/support/forgery.h"
#include "tests/support/toy_game.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { HASH_OFFSET = 21, CHECKSUM_SIZE = 8, EDIT_SIZE = 3 };

static bool add_field(void *hash, const iron_field *absent, const iron_field *field)
{
    char text[IRON_FIELD_TEXT_SIZE];
    (void)absent;
    iron_field_path(field, text);
    iron_field_value(field, NULL, text);
    *(uint64_t *)hash += history_field_hash(field);
    return true;
}

static void seal(saved snapshot)
{
    le64_store(snapshot.at + snapshot.size - CHECKSUM_SIZE, XXH3_64bits(snapshot.at, snapshot.size - CHECKSUM_SIZE));
}

/* To rules in which the toy has lost most members, and has a shorter blob and another grid. */
static void migrate_and_play(const toy_rig *from, saved forged)
{
    static const iron_member fewer[] = {{"blob", offsetof(toy, blob), TOY_BLOB / 2, 0, NULL, 0, 0, IRON_AS_BYTES},
                                        IRON_LIST(toy, grid, squad_count, IRON_AS_BYTES),
                                        IRON_TABLE_END};
    toy_rig rig;
    toy_rig_prepare(&rig, from->state.save ? TOY_SAVED : TOY_FLAT);
    rig.extension.version = 2;
    rig.state.members = fewer;
    rig.state.markers = NULL;
    rig.is_still = true;
    require_that(iron_rules_load_extension(&rig.extension, NULL, &rig.rules, NULL) == IRON_OK, "the other rules load");
    iron_world *world = toy_world(rig.rules, 0);
    uint64_t before = iron_world_describe(world)->hash;
    if (iron_world_migrate(world, forged.at, forged.size, NULL, NULL, NULL) != IRON_OK) {
        require_that(iron_world_describe(world)->hash == before, "a migration that was refused changed the world");
    }
    toy_run(world, 2);
    require_that(history_fresh_hash(world) == iron_world_describe(world)->hash, "the running hash is wrong");
    iron_world_destroy(world);
    iron_rules_destroy(rig.rules);
    require_that(rig.instances == 0, "every instance is stopped");
}

/* The first byte chooses the game, the tick, and whether to migrate too. Each edit is an offset and a byte. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static toy_rig rigs[2];
    if (size == 0) {
        return 0;
    }
    toy_rig *rig = &rigs[data[0] % 2];
    if (!rig->rules) {
        toy_rig_open(rig, data[0] % 2 ? TOY_SAVED : TOY_FLAT);
    }
    iron_world *world = toy_world(rig->rules, data[0]);
    toy_run(world, data[0] / 16);
    saved forged = saved_from(world);
    for (size_t at = 1; at + EDIT_SIZE <= size; at += EDIT_SIZE) {
        forged.at[(size_t)(data[at] | data[at + 1] << 8) % forged.size] = data[at + 2];
    }
    uint64_t hash = 0;
    seal(forged);
    iron_snapshot_diff(NULL, 0, forged.at, forged.size, add_field, &hash, NULL);
    le64_store(forged.at + HASH_OFFSET, hash);
    seal(forged);
    load_and_play(world, forged);
    iron_world_destroy(world);
    if (data[0] & 2) {
        migrate_and_play(rig, forged);
    }
    require_that(rig->instances == 0, "every instance is stopped");
    free(forged.at);
    return 0;
}
