/* Small matches, streams in memory and a watchful allocator, for the tests of replay/. */
#ifndef TESTS_REPLAY_RIG_H
#define TESTS_REPLAY_RIG_H

#include "tests/support/tape.h"

#include <ironstep/ironstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Where the calls below, and the tests, put their errors. */
extern iron_error rig_error;

#define expect_result(call, wanted) rig_expect((call), (wanted), "", __FILE__, __LINE__)
#define expect_ok(call) expect_result(call, IRON_OK)
#define expect_failure(call, wanted, words) rig_expect((call), (wanted), (words), __FILE__, __LINE__)
void rig_expect(iron_result result, iron_result wanted, const char *words, const char *file, int line);

/* A duel. Nothing in it reads or writes `gold`, so a fault planted there stays one field. */
extern const char duel_text[];
#define DUEL_GOLD "unit[1].gold.base"

/* The duel with the first `old` replaced by `edit`; both may be NULL, and so may `extension`. */
iron_rules *duel_rules(const char *old, const char *edit, const iron_extension *extension);

/* For a group of tests, whose `*state` is then the duel's rules. */
int duel_setup(void **state);
int duel_teardown(void **state);

/* The input of the duel's two players, which changes every few ticks. */
void duel_input(iron_tick tick, iron_frame *frame);

iron_replay *tape_open(const tape *self);

/* Opens and verifies, and gives the first result that is not IRON_OK. */
iron_result tape_verify(const tape *self, iron_report **report);

/* Counts, and refuses the allocation whose number (from 1) is `refuse`. */
typedef struct heap {
    size_t allocations, refuse, live, peak;
} heap;

iron_allocator heap_allocator(heap *self);

typedef struct take {
    const iron_rules *rules;
    uint64_t seed;
    uint32_t players;
    iron_tick first_tick, ticks; /* recorded from the first, up to but not including `ticks` */
    iron_recorder_options options;
    void (*input)(iron_tick tick, iron_frame *frame);
    iron_tick fault_tick; /* one more gold at this tick, or -1 */
    iron_tick press_tick; /* the first button is the other way at this tick, or -1 */
    uint64_t *hashes;     /* if not NULL, gets each tick's */
} take;

/* Seed 7, two players, chunks of 10 ticks, and a keyframe every 20. */
take take_of(const iron_rules *rules, iron_detail detail, iron_tick ticks);
iron_world *take_world(const take *self);
void take_step(const take *self, iron_world *world, iron_frame *frame);
tape take_record(const take *self);

/* A replay as its uncompressed parts, to alter and put together again. */
typedef struct parts {
    size_t count;
    tape contents[256];
    size_t offsets[257]; /* of their frames, and then the end */
} parts;

void parts_split(parts *self, const tape *replay);

/* The number of the `nth` part (from 0) whose first byte is `kind`. */
size_t parts_find(const parts *self, char kind, size_t nth);

/* With `relink`, each part names its predecessor as that now is, as a forger's would. */
tape parts_join(parts *self, bool relink);
void parts_free(parts *self);

/* A folder of the test's own. Removing it fails the test unless it holds exactly `files` files. */
typedef struct scratch {
    char folder[256], path[512];
} scratch;

void scratch_create(scratch *self);
const char *scratch_path(scratch *self, const char *name);
const char *scratch_write(scratch *self, const char *name, const void *bytes, size_t size);
tape scratch_read(scratch *self, const char *name);
void scratch_remove(scratch *self, size_t files);

#endif
