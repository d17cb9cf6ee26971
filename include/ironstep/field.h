/* The state as named fields, for dumps and diffs. */
#ifndef IRONSTEP_FIELD_H
#define IRONSTEP_FIELD_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum iron_field_type {
    IRON_FIELD_INTEGER = 0,
    IRON_FIELD_FIX = 1,
    IRON_FIELD_NAME = 2,   /* an iron_name */
    IRON_FIELD_BITS = 3,   /* shown in hex */
    IRON_FIELD_UNIT = 4,   /* a unit's id */
    IRON_FIELD_RECORD = 5, /* a record's id times 32, plus the number of its kind */

    /* These occur only in a state that an extension owns: see state.h. */
    IRON_FIELD_FLOAT = 6,    /* the 32 bits of an IEEE 754 number. Every NaN is 0x7fc00000 */
    IRON_FIELD_DOUBLE = 7,   /* its 64 bits. Every NaN is 0x7ff8000000000000 */
    IRON_FIELD_UNSIGNED = 8, /* to be read as a uint64_t */
    IRON_FIELD_BYTES = 9     /* up to eight bytes, with the first in the lowest bits */
} iron_field_type;

/* A field that is absent is 0. Fixed. */
typedef struct iron_field {
    const char *name; /* such as "unit.health.base", or "~rocks[].pos.x" in an extension's own state */
    iron_field_type type;
    int64_t id; /* of the record; in an extension's own state, the indexes that iron_field_path spells out */
    int64_t value;
} iron_field;

#define IRON_FIELD_TEXT_SIZE 320

/* Visits every field that is not zero, and world.tick, record by record. Return false to stop. */
typedef bool iron_field_visitor(void *user, const iron_field *field);
IRON_API void iron_world_fields(const iron_world *world, iron_field_visitor *visit, void *user);

/* Visits each field in which two snapshots differ, with its value in each. They may come from different rules. A NULL
 * snapshot is an empty one. Both are checked before the first visit. It does not allocate. */
typedef bool iron_difference_visitor(void *user, const iron_field *first, const iron_field *second);
IRON_API iron_result iron_snapshot_diff(const void *first, size_t first_size, const void *second, size_t second_size,
                                        iron_difference_visitor *visit, void *user, iron_error *error);

/* As iron_world_load, for a snapshot that may have been saved under other rules. Fields and definitions are matched by
 * name. Once it has loaded, `visit` is given each field that was dropped, added or changed: `first` as it was saved,
 * and `second` as it is now. `visit` may be NULL. If it fails, it changes nothing. It allocates a second world, and
 * frees that before it returns. */
IRON_API iron_result iron_world_migrate(iron_world *world, const void *snapshot, size_t size,
                                        iron_difference_visitor *visit, void *user, iron_error *error);

/* Writes a path such as "unit[3].health.base", and returns `text`. */
IRON_API char *iron_field_path(const iron_field *field, char text[IRON_FIELD_TEXT_SIZE]);

/* Writes the value as a designer would, and returns `text`. A name that `rules` lack, or all if NULL, is in hex. */
IRON_API char *iron_field_value(const iron_field *field, const iron_rules *rules, char text[IRON_FIELD_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
