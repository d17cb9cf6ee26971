/* A manifest says what the rules gave each record of a snapshot to start with: a unit its attributes, variables, tags,
 * effects and abilities, and an effect, run or volume its values.
 *
 * A snapshot leaves out what is 0 or gone. So without a manifest a migration could not tell mana that was spent from
 * mana that a patch has added, nor an ability that was revoked from one that is new.
 *
 * It also has the version and the members of each state that an extension owns, which the rules' identity does not. */
#ifndef SIM_WORLD_MANIFEST_H
#define SIM_WORLD_MANIFEST_H

#include "sim/core/snapshot.h"
#include "sim/members/members.h"
#include "sim/world/kernel/instance_values.h"

/* These numbers are stored. */
typedef enum start_kind {
    START_ATTRIBUTE = 1,
    START_VARIABLE,
    START_TAG,
    START_EFFECT,
    START_ABILITY,
    START_VALUE,
    START_MEMBER,
    START_GAME
} start_kind;

enum { MAX_MANIFEST_ENTRIES = 1 << 24 };

typedef struct manifest {
    bool is_known; /* a snapshot of format 1 has none */
    sortable *sorted;
    uint32_t count;
} manifest;

void manifest_write(iron_world *w, writer *out);

/* The snapshot must have at most MAX_MANIFEST_ENTRIES. False if there is no memory. Release `sorted` afterwards. */
bool manifest_read(manifest *read, const snapshot_reader *from, const iron_allocator *allocator);

/* Whether the old rules gave this to the record's definition; and whether they surely did not. */
bool manifest_has(const manifest *old, const iron_world *w, const void *row, start_kind kind, iron_name name);
bool manifest_lacks(const manifest *old, const iron_world *w, const void *row, start_kind kind, iron_name name);

/* Whether the old rules' games surely had no member of this name and type. */
bool manifest_lacks_member(const manifest *old, const member_def *leaf);

/* The name of an extension whose state surely had another version or other members in the snapshot, or NULL. */
const char *manifest_changed_game(const snapshot_reader *from, const iron_rules *rules);

/* The values of an effect, run or volume, and the name of the field of one of them. */
const instance_values *values_of_instance(const iron_world *w, const record *row);
iron_name value_field_name(const iron_world *w, const record *row, uint32_t index);

#endif
