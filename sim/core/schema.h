/* The one description of the state's fields, which the hash, undo, snapshots, dumps and diffs all follow.
 *
 * A table is an array of rows of 64-bit cells. A row's layout says which field each of its cells holds, so rows of one
 * table differ by definition: a unit has only its own attributes. A cell that holds no field is part of an index. */
#ifndef SIM_CORE_SCHEMA_H
#define SIM_CORE_SCHEMA_H

#include "sim/core/names.h"

#include <ironstep/field.h>

enum { MAX_COLUMNS = 32000, MAX_FIELD_NAME = 240, REFERENCE_RADIX = 32 };

typedef struct field_use {
    uint32_t layout, column;
} field_use;

typedef struct field {
    const char *name;
    iron_field_type type;
    uint32_t table;
    int kind;          /* of the definition that a name must be, or -1 for any */
    int64_t low, high; /* what a snapshot may hold, besides 0 */
    bool holds_hash;   /* of a name: its cell has the hash itself, and not a symbol */
    ARRAY(field_use) uses;
} field;

typedef struct column {
    uint64_t seed;  /* XXH3-64 of the field's name */
    uint32_t field; /* 0 for an index */
    bool is_name;   /* the cell holds a symbol, and the field's value is that name's hash */
    bool is_number; /* it is a field, and no name */
} column;

typedef struct layout {
    ARRAY(column) columns;
    const void *owner; /* for the user: the one definition whose records have it, or NULL */
    uint32_t table;
} layout;

typedef struct table_shape {
    const char *name;
    uint32_t capacity;
    uint32_t width;         /* of its widest layout */
    uint32_t layout;        /* its first */
    uint32_t serial_column; /* where the world's row keeps its last id; 0 if its rows always exist */
    symbol limit;           /* the key that sets its capacity */
    bool is_timeless;       /* its records set no timers */
    bool exposed;           /* an extension is given pointers into its rows, so no assertion can vouch for them */
} table_shape;

typedef struct schema {
    const names *symbols;
    names field_names;   /* a field's number is its symbol here */
    ARRAY(field) fields; /* by number */
    uint32_t *by_name;   /* the numbers from 1, sorted by name */
    ARRAY(layout) layouts;
    ARRAY(table_shape) tables; /* the first is the world's, of one row */
} schema;

/* Each of these does nothing once the pool has failed. */
void schema_add_table(schema *shape, pool *memory, const char *name, uint32_t capacity, symbol limit);

/* Begins a layout of `width` index cells, and returns its number. */
uint32_t schema_add_layout(schema *shape, pool *memory, uint32_t table, uint32_t width);

/* Puts a field in a column of the newest layout, which grows to hold it. Its name follows the table's and a dot.
 * False if the layout has a field of that name already. */
bool schema_add_field(schema *shape, pool *memory, uint32_t place, const field *description);

/* Widens the newest layout to at least `width`. */
void schema_widen(schema *shape, pool *memory, uint32_t width);

void schema_finish(schema *shape, pool *memory);

/* The column of a field in a layout, or 0. */
uint32_t schema_column(const field *wanted, uint32_t in_layout);

#endif
