/* The state, and the one way to write it.
 *
 * Fields and indexes live in one array of cells. The first write to a cell in a tick puts its old value in the journal.
 * When the tick is committed, those entries bring the hash up to date, and undoing them rewinds the indexes together
 * with the fields. */
#ifndef SIM_CORE_STATE_H
#define SIM_CORE_STATE_H

#include "sim/core/schema.h"
#include "sim/core/sort.h"

#include <string.h>

/* Ticks and ids stay below this, so that sums of a few cannot overflow. */
#define MAX_TICK (INT64_C(1) << 42)

/* A record, as the number of its first cell. 0 is none. */
typedef uint32_t row_link;

/* A place in an unordered list: `holder` is the number of the 32-bit word that links to this record. */
typedef struct ring {
    row_link next;
    uint32_t holder;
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

enum { WHEEL_SIZE = 256, TIMER_BUCKETS = 2 * WHEEL_SIZE + 2 };

typedef struct table_index {
    uint32_t live, removed;
    uint32_t rows_used;
    row_link free_rows;
    row_link timers[TIMER_BUCKETS];
} table_index;

/* A copy of a table's every-tick timers, by id. Walking their ring would wait for the memory of each row in turn. It is
 * outside the journal, so whatever else changes the ring must clear `usable`. */
typedef struct roster {
    item *at;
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
    uint32_t cell;
    uint32_t column; /* 0 outside a row's fields */
    int64_t old;
} change;

typedef struct tick_entry {
    size_t first_change;
    uint64_t hash;
    uint8_t link[16];
} tick_entry;

typedef struct journal {
    change *changes;
    size_t budget;       /* how many changes of finished ticks are kept */
    tick_entry *ticks;   /* a ring, by tick */
    uint32_t kept_ticks; /* the ring has two more */
    iron_tick oldest, newest, shown;
    size_t end; /* of the newest tick's changes */
} journal;

enum { MARK_WRITTEN = 0x8000, CELLS_PER_CACHE_LINE = 8 };

typedef struct state {
    int64_t *cells;
    uint16_t *marks; /* for each cell: its column, and whether this tick has written it */
    change *next_change;
    const schema *shape;
    const layout *layouts; /* the schema's */
    table *tables;
    void *shared;     /* index cells for the caller's own use */
    row_link removed; /* in this tick */
    uint32_t cell_count;
    journal history;
} state;

/* Hands out parts of one block. With no block, it only adds up the size. */
typedef struct carver {
    char *block;
    uint64_t size;
} carver;

void *carve(carver *from, uint64_t count, size_t size);

/* Lays a state out in the carver's block, and starts it if there is one. */
void state_place(state *s, carver *from, const schema *shape, uint64_t shared_bytes, uint32_t kept_ticks,
                 size_t kept_bytes);

/* The journal has room for every cell, so this cannot fail. */
static ALWAYS_INLINE void state_touch(state *s, const void *place)
{
    uint32_t cell = (uint32_t)((size_t)((const char *)place - (const char *)s->cells) / sizeof(int64_t));
    uint16_t mark = s->marks[cell];
    if (!(mark & MARK_WRITTEN)) {
        change *entry = s->next_change++;
        s->marks[cell] = mark | MARK_WRITTEN;
        entry->cell = cell;
        entry->column = mark;
        memcpy(&entry->old, &s->cells[cell], sizeof entry->old);
    }
}

/* Writes a member of an index. `place` is evaluated twice. */
#define STORE(s, place, value) (state_touch(s, &(place)), (void)((place) = (value)))

static ALWAYS_INLINE void state_set(state *s, int64_t *cell, int64_t value)
{
    if (*cell != value) {
        state_touch(s, cell);
        *cell = value;
    }
}

static inline void *row_at(const state *s, row_link at)
{
    return at ? s->cells + at : NULL;
}

static inline row_link row_link_of(const state *s, const void *row)
{
    return row ? (row_link)((const int64_t *)row - s->cells) : 0;
}

static inline int64_t *row_cell(const void *row, uint32_t place)
{
    return (int64_t *)row + place;
}

/* Asks the processor for the first cells of a row that will soon be used, and for their marks. */
static ALWAYS_INLINE void row_prefetch(const state *s, row_link at, uint32_t cells)
{
    UNROLLED
    for (uint32_t i = 0; i < cells; i += CELLS_PER_CACHE_LINE) {
        PREFETCH(s->cells + at + i);
    }
    PREFETCH(s->cells + at + cells - 1);
    PREFETCH(s->marks + at + cells - 1);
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
    while (row && row->id != id) {
        row = row_at(s, row->next_by_id);
    }
    return row;
}

/* A reference to a record of any kind, as a field holds it. */
static inline int64_t record_reference(const state *s, const record *row)
{
    return row->id * RECORD_KINDS + record_table(s, row);
}

record *record_follow(const state *s, int64_t reference);

/* With the next serial id, or NULL if the table is full. */
void *record_create(state *s, uint32_t with_layout, symbol def);
void *record_create_as(state *s, uint32_t with_layout, symbol def, int64_t id);
void record_remove(state *s, record *row);

/* For when cells have been changed behind the backs of the timers. */
void state_forget_rosters(state *s);

/* Frees the rows removed in this tick. */
void state_sweep(state *s);

/* Zeroes every field and index, through the journal. Rows that always exist stay. */
void state_clear(state *s);

/* Zeroes the indexes that the state's user keeps in rows, timers and shared cells, through the journal. */
void state_clear_indexes(state *s);

/* Writes the live records of a table, sorted by id, and returns how many. */
uint32_t table_collect(const state *s, uint32_t from_table, item *out, item *spare);

#endif
