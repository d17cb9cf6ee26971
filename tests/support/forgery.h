/* Snapshots, and altered ones whose checksum and hash are right, so that only the checks of their meaning can tell. */
#ifndef TESTS_SUPPORT_FORGERY_H
#define TESTS_SUPPORT_FORGERY_H

#include <ironstep/ironstep.h>

/* Free `at`. */
typedef struct saved {
    uint8_t *at;
    size_t size;
} saved;

saved saved_from(const iron_world *world);
bool saved_equal(saved a, saved b);

enum { FORGERY_EDIT_SIZE = 6 };

/* Each edit changes, moves, copies or drops a field or a record, or alters a byte. */
saved forge(saved original, const uint8_t *edits, size_t size);

/* Loads a snapshot. If it is refused, checks that the world is as it was; else that its hash stays right through a
 * few ticks of bots and a rewind. Aborts with a message if not. Returns whether it loaded. */
bool load_and_play(iron_world *world, saved snapshot);

/* Limits under which any rules make a small world, whose ticks are short. */
iron_rules_options small_rules_options(void);

/* Aborts with a message unless the running hash and every cache equal fresh ones. */
void require_sound(iron_world *world);
void require_that(bool holds, const char *otherwise);

#endif
