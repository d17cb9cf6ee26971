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

/* The first byte chooses the game and the tick. Each edit is an offset and a byte. */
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
    require_that(rig->instances == 0, "every instance is stopped");
    free(forged.at);
    return 0;
}
