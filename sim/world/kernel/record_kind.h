/* What a kind of record says about itself, so that laying out the state, loading a snapshot, auditing, and
 * destroying a unit need not know it. Each feature describes its own kinds, and sim/world/record_kinds.c lists them
 * all. */
#ifndef SIM_WORLD_KERNEL_RECORD_KIND_H
#define SIM_WORLD_KERNEL_RECORD_KIND_H

#include "sim/world/kernel/evaluate.h"

/* One field of a row. Its name is a stored format: a field may be added if it is 0 wherever its feature is unused, and
 * none may be renamed. */
typedef struct field_def {
    uint32_t place; /* its column */
    const char *name;
    iron_field_type type;
    int kind;          /* of the definition that a name must be */
    int64_t low, high; /* what a snapshot may hold, besides 0 */
} field_def;

/* What a field can hold. */
#define HOLDS_NUMBER IRON_FIELD_FIX, KIND_ANY, FIX_MIN, FIX_MAX
#define HOLDS_ANY_NUMBER IRON_FIELD_FIX, KIND_ANY, INT64_MIN, INT64_MAX
#define HOLDS_COORDINATE IRON_FIELD_FIX, KIND_ANY, -MAX_COORDINATE, MAX_COORDINATE
#define HOLDS_ANGLE IRON_FIELD_FIX, KIND_ANY, -180 * FIX_ONE, 180 * FIX_ONE
#define HOLDS_BITS IRON_FIELD_BITS, KIND_ANY, INT64_MIN, INT64_MAX
#define HOLDS_WITHIN(low, high) IRON_FIELD_INTEGER, KIND_ANY, low, high
#define HOLDS_FLAG HOLDS_WITHIN(0, 1)
#define HOLDS_TICK HOLDS_WITHIN(-1, 2 * MAX_TICK)
#define HOLDS_SERIAL HOLDS_WITHIN(0, MAX_TICK)
#define HOLDS_UNIT IRON_FIELD_UNIT, KIND_ANY, IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS - 1), INT32_MAX
#define HOLDS_RECORD IRON_FIELD_RECORD, KIND_ANY, INT64_MIN, INT64_MAX
#define HOLDS_NAME(kind) IRON_FIELD_NAME, kind, INT64_MIN, INT64_MAX

/* A name as a formula holds it, where HOLDS_NAME is a symbol. */
#define HOLDS_NAME_VALUE IRON_FIELD_NAME, KIND_NAME_VALUE, INT64_MIN, INT64_MAX
enum { KIND_NAME_VALUE = KIND_ANY - 1 };

/* clang-format off */
#define FIELD(type, member, holds) {COLUMN_OF(type, member), #member, holds}
/* A field of a feature's section of a unit's row. */
#define SECTION_FIELD(section, type, member, holds) {(section) + COLUMN_OF(type, member), #member, holds}
/* The field that names a record's definition. It is never 0, so it is how a snapshot says that the record exists. */
#define DEFINITION_FIELD(name, kind) {COLUMN_OF(record, def), name, HOLDS_NAME(kind)}
#define END_OF_FIELDS {0, NULL, HOLDS_FLAG}
/* clang-format on */

/* Any of its functions may be NULL, where there is nothing to do. */
typedef struct record_kind {
    table_number table;
    const char *name;

    /* ---- Its row */
    uint32_t width;
    uint32_t revision_1_width; /* if not 0, revision 1 has only this many cells, and must touch no others */
    const field_def *fields;
    const field_def *unit_fields; /* those that it adds to its feature's section of every unit, or NULL */
    bool has_cause;               /* a cause follows the struct */
    bool has_own_ids;             /* its feature chooses them, and its `last_id` stays 0 */

    /* ---- How many there can be: the value of `limit`, unless `capacity` makes something else of that */
    limit limit;
    uint32_t (*capacity)(const iron_rules *rules, uint32_t limit_value);
    bool blames_maker; /* its own name would tell a designer nothing, so the fault of a full table names the rule */

    /* ---- Restoring: makes a record's indexes and sets its timer. Its fields may have come from anywhere, so this
     * checks whatever a step relies on, and gives false if the rules could not have made it. Tables are restored in the
     * order of their numbers. */
    bool (*restore)(iron_world *w, record *row);

    /* ---- Auditing: the tick that its timer must not be later than, which every kind with a timer gives; and digests
     * of the indexes that a unit, and the world, keep of these records, which must be the same after restoring */
    iron_tick (*due)(const iron_world *w, const record *row);
    uint64_t (*digest_on_unit)(const iron_world *w, const unit *u);
    uint64_t (*digest_in_world)(const iron_world *w);

    /* ---- Freezing: puts off all that is still to come of a unit's records. It may run no hook */
    void (*postpone)(iron_world *w, unit *u, iron_tick delay);

    /* ---- Ending. When a unit is destroyed, `end_with_unit` first removes its records, and may run no hook. Once that
     * has settled, `after_unit` ends what depended on them, and may. */
    void (*end_with_unit)(iron_world *w, unit *u);
    void (*after_unit)(iron_world *w, const context *c, unit *u);
    /* What it was tied to has ended. */
    void (*untie)(iron_world *w, const context *c, record *row, int64_t amount, iron_ending how);
} record_kind;

/* Every kind, in the order in which a unit's records end. */
extern const record_kind *const RECORD_KINDS[TABLE_TOTAL];

/* NULL for the table of an extension. */
const record_kind *record_kind_of(uint32_t in_table);

/* For `due`. */
iron_tick due_in_every_tick(const iron_world *w, const record *row);

/* ---- For digests. `offset` is that of the member that links the records. */

static inline uint64_t digest_add(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * UINT64_C(0x100000001b3) + 1;
}

uint64_t digest_of_list(const iron_world *w, list listed, size_t offset);

/* A sum, since the order of a ring means nothing. */
uint64_t digest_of_ring(const iron_world *w, row_link first, size_t offset);

#endif
