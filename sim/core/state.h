/* The state, and the one way to write it.
 *
 * Fields and indexes live in one array of cells. Every write puts the cell's old value in the journal, and a write to a
 * field brings the hash up to date. Undoing the journal rewinds the indexes together with the fields. */
#ifndef SIM_CORE_STATE_H
#define SIM_CORE_STATE_H

#include "base/bump.h"
#include "base/sort.h"
#include "sim/core/schema.h"

#include <string.h>

/* Ticks and ids stay below this, so that sums of a few cannot overflow. */
#define MAX_TICK (INT64_C(1) << 42)

/* A record, as the number of its first cell. 0 is none. */
typedef uint32_t row_link;

/* A place in an unordered list: `linked_from` is the number of the 32-bit word that links to this record. */
typedef struct ring {
    row_link next;
    uint32_t linked_from;
} ring;

/* A place in an ordered list. */
typedef struct chain {
    row_link previous, next;
} chain;

typedef struct list {
    row_link first, last;
} list;

/* A removed record keeps its row and its fields until the tick ends, so pointers to it stay safe. */
enum { ROW_FREE, ROW_LIVE, ROW_REMOVED };

/* The start of every row. Members come in groups of eight bytes, so that cells are the same on every platform. */
typedef struct record {
    int64_t id;
    uint32_t layout;
    uint16_t status;
    uint16_t timer_bucket; /* 0 for none */
    row_link next_by_id;   /* or the next removed or free row */
    row_link owned;        /* its entries and ties */
    ring timer;
    int64_t def; /* the symbol of its definition: the field that is never zero */
} record;

#define COLUMN_OF(type, member) ((uint32_t)(offsetof(type, member) / sizeof(int64_t)))
#define WIDTH_OF(type) ((uint32_t)(sizeof(type) / sizeof(int64_t)))

/* The journal keeps whole cells, so code that has stored to one member may assign to the others of its cell. Say so
 * beside the struct wherever code relies on it. */
#define SAME_CELL(type, one, other)                                                                                    \
    _Static_assert(COLUMN_OF(type, one) == COLUMN_OF(type, other), #one " and " #other " must share a cell")

SAME_CELL(record, layout, status);
SAME_CELL(record, status, timer_bucket);
SAME_CELL(record, next_by_id, owned);

enum { WHEEL_SIZE = 256, TIMER_BUCKETS = 2 * WHEEL_SIZE + 2 };

typedef struct table_index {
    uint32_t live, removed;
    uint32_t rows_used;
    row_link free_rows;
    row_link timers[TIMER_BUCKETS];
} table_index;

SAME_CELL(table_index, live, removed);

/* A copy of a table's every-tick timers, by id. Walking their ring would wait for the memory of each row in turn. It is
 * outside the journal, so whatever else changes the ring must clear `usable`. */
typedef struct roster {
    sortable *at;
    uint32_t count;
    bool usable, has_leavers;
} roster;

typedef struct table {
    table_index *index;
    row_link *by_id;
    int64_t *last_id;
    roster every_tick;
    row_link first_row;
    uint32_t id_mask, width, capacity;
    uint32_t rows_prepared; /* rows are zeroed on first use, so that unused capacity is never touched */
} table;

typedef struct change {
    char *cell;
    int64_t old;
} change;

/* What a change counts for in a budget, whatever the size of a pointer. */
enum { BYTES_PER_CHANGE = 16 };

typedef struct tick_entry {
    size_t first_change, change_count;
    uint64_t changes_so_far; /* in all ticks through this one */
    uint64_t hash;
    uint8_t link[16];
    uint32_t work; /* that it spent of its limit */
} tick_entry;

/* The changes of a tick lie together. A tick follows the one before, or else starts again from the bottom. */
typedef struct journal {
    change *changes;
    uint8_t *seen; /* scratch: a bit for each cell */
    size_t room;
    size_t budget;         /* how many changes of finished ticks are kept */
    size_t first, ceiling; /* the room of the tick under way */
    tick_entry *ticks;     /* a ring, by tick */
    uint32_t kept_ticks;   /* the ring has two more */
    iron_tick oldest, newest, shown;
    uint64_t rows_at_start; /* with assertions: a checksum of the rows as the tick under way found them */
} journal;

enum { CELLS_PER_CACHE_LINE = 8 };

typedef struct state {
    int64_t *cells;
    change *next_change;
    change *last_room; /* from here on, the journal may lack room for a group of changes */
    uint64_t hash;     /* with the writes of the tick under way */
    const schema *shape;
    const layout *layouts; /* the schema's */
    table *tables;
    void *shared;     /* index cells for the caller's own use */
    row_link removed; /* in this tick */
    uint32_t cell_count;
    journal history;
} state;

/* Lays a state out in the allocator's block, and starts it if there is one. */
void state_place(state *s, bump_allocator *from, const schema *shape, uint64_t shared_bytes, uint32_t kept_ticks,
                 size_t kept_bytes);

/* A group of up to CHANGES_PER_GROUP writes to indexes shares one check for room: take `next_change`, pass it through
 * PUT for each, and give it back to state_end_group. */
enum { CHANGES_PER_GROUP = 16 };

/* `place` is a cell, or a part of one if its `size` is less. */
static ALWAYS_INLINE change *change_add(change *next, void *place, size_t size)
{
    char *cell = (char *)place - (size < sizeof(int64_t) ? (uintptr_t)place % sizeof(int64_t) : 0);
    memcpy(&next->old, cell, sizeof next->old);
    next->cell = cell;
    return next + 1;
}

/* `place` is evaluated twice. */
#define PUT(next, place, value) ((next) = change_add(next, &(place), sizeof(place)), (void)((place) = (value)))

/* A tick needs only its first change to each cell, and there is room for that, so this cannot fail. It is not
 * marked SELDOM, since gcc 12 then takes the code before some calls to it for cold too, and compiles that for size. */
void journal_make_room(state *s);

static ALWAYS_INLINE void state_end_group(state *s, change *next)
{
    s->next_change = next;
    if (!USUALLY(next < s->last_room)) {
        journal_make_room(s);
    }
}

/* Writes a member of an index. For the rest of the tick, its whole cell may be assigned to directly. */
#define STORE(s, place, value)                                                                                         \
    (state_end_group(s, change_add((s)->next_change, &(place), sizeof(place))), (void)((place) = (value)))

/* The value differs from the cell's. */
void state_change(state *s, const record *row, int64_t *cell, int64_t value);

/* Writes a field of `row`. */
static ALWAYS_INLINE void state_set(state *s, const void *row, int64_t *cell, int64_t value)
{
    if (*cell != value) {
        state_change(s, row, cell, value);
    }
}

static inline void *row_at(const state *s, row_link at)
{
    if (!at) {
        return NULL;
    }
    int64_t *row = s->cells + at;
    ASSUME(row != NULL);
    return row;
}

static inline row_link row_link_of(const state *s, const void *row)
{
    return row ? (row_link)((const int64_t *)row - s->cells) : 0;
}

static inline int64_t *row_cell(const void *row, uint32_t place)
{
    return (int64_t *)row + place;
}

/* Asks the processor for the first cells of a row that will soon be used. */
static ALWAYS_INLINE void row_prefetch(const state *s, row_link at, uint32_t cells)
{
    UNROLLED
    for (uint32_t i = 0; i + 1 < cells; i += CELLS_PER_CACHE_LINE) {
        PREFETCH(s->cells + at + i);
    }
    PREFETCH(s->cells + at + cells - 1);
}

static inline bool is_live(const void *row)
{
    return row && ((const record *)row)->status == ROW_LIVE;
}

static inline uint32_t record_table(const state *s, const record *row)
{
    return s->layouts[row->layout].table;
}

/* A live record, or NULL. */
static inline void *record_find(const state *s, uint32_t in_table, int64_t id)
{
    const table *rows = &s->tables[in_table];
    record *row = row_at(s, rows->by_id[(uint32_t)id & rows->id_mask]);
    while (row && !USUALLY(row->id == id)) {
        row = row_at(s, row->next_by_id);
    }
    return row;
}

/* A reference to a record of any kind, as a field holds it. */
static inline int64_t record_reference(const state *s, const record *row)
{
    return row->id * REFERENCE_RADIX + record_table(s, row);
}

record *record_follow(const state *s, int64_t reference);

/* With the next serial id, or NULL if the table is full. */
void *record_create(state *s, uint32_t with_layout, symbol def);
void *record_create_as(state *s, uint32_t with_layout, symbol def, int64_t id);
void record_remove(state *s, record *row);

/* Fields may also lie outside the rows. Whoever writes those moves the hash through this, which keeps their sum in the
 * first cell, where no row can be. */
void state_add_outside_hash(state *s, uint64_t amount);

static inline uint64_t state_outside_hash(const state *s)
{
    return (uint64_t)s->cells[0];
}

/* For when cells have been changed behind the backs of the timers. */
void state_forget_rosters(state *s);

/* Frees the rows removed in this tick. */
void state_sweep(state *s);

/* Zeroes every field and index, through the journal. Rows that always exist stay. */
void state_clear(state *s);

/* Zeroes the indexes that the state's user keeps in rows, timers and shared cells, through the journal. */
void state_clear_indexes(state *s);

/* Writes the live records of a table, sorted by id, and returns how many. */
uint32_t table_collect(const state *s, uint32_t from_table, sortable *out, sortable *spare);

#endif
