#include "sim/core/state.h"

#include "base/invariant.h"
#include "sim/core/field_hash.h"
#include "sim/core/journal.h"
#include "sim/core/timers.h"

static uint32_t id_buckets(const table_shape *shape)
{
    uint32_t buckets = 2;
    while (buckets < shape->capacity) {
        buckets *= 2;
    }
    return buckets;
}

static uint64_t cells_for(uint64_t bytes)
{
    return (bytes + sizeof(int64_t) - 1) / sizeof(int64_t);
}

static uint64_t index_cells(const schema *shape, uint64_t shared_bytes)
{
    uint64_t cells = 1 + cells_for(shared_bytes);
    for (uint32_t i = 0; i < shape->tables.count; i++) {
        cells += cells_for(sizeof(table_index)) + id_buckets(&shape->tables.at[i]) / 2;
    }
    return cells;
}

static void place_tables(state *s, uint64_t shared_bytes)
{
    uint32_t rows = (uint32_t)index_cells(s->shape, shared_bytes);
    memset(s->cells, 0, rows * sizeof *s->cells);
    s->shared = s->cells + 1;
    int64_t *index = s->cells + 1 + cells_for(shared_bytes);
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        const table_shape *shape = &s->shape->tables.at[i];
        table *placed = &s->tables[i];
        *placed = (table){.first_row = rows, .width = shape->width, .capacity = shape->capacity};
        placed->index = (table_index *)index;
        placed->by_id = (row_link *)(index + cells_for(sizeof(table_index)));
        placed->id_mask = id_buckets(shape) - 1;
        placed->last_id = s->cells + s->tables[0].first_row + shape->serial_column;
        index += cells_for(sizeof(table_index)) + id_buckets(shape) / 2;
        rows += shape->capacity * shape->width;
    }
}

static void create_fixed_rows(state *s)
{
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        const table_shape *shape = &s->shape->tables.at[i];
        for (uint32_t id = 0; !shape->serial_column && id < shape->capacity; id++) {
            record_create_as(s, shape->layout, 0, id);
        }
    }
}

void state_place(state *s, bump_allocator *from, const schema *shape, uint64_t shared_bytes, uint32_t kept_ticks,
                 size_t kept_bytes)
{
    uint64_t cells = index_cells(shape, shared_bytes);
    for (uint32_t i = 0; i < shape->tables.count; i++) {
        cells += (uint64_t)shape->tables.at[i].capacity * shape->tables.at[i].width;
    }
    *s = (state){.shape = shape, .layouts = shape->layouts.at, .cell_count = (uint32_t)cells};
    s->tables = bump_take(from, shape->tables.count, sizeof *s->tables);
    char *block = bump_take(from, cells + CELLS_PER_CACHE_LINE, sizeof *s->cells);
    journal_place(s, from, cells, kept_ticks, kept_bytes);
    if (block) {
        s->cells = (int64_t *)(block + (0 - (uintptr_t)block) % (CELLS_PER_CACHE_LINE * sizeof *s->cells));
        place_tables(s, shared_bytes);
        create_fixed_rows(s);
    }
    for (uint32_t i = 0; i < shape->tables.count; i++) {
        sortable *room =
            bump_take(from, shape->tables.at[i].is_timeless ? 0 : shape->tables.at[i].capacity, sizeof *room);
        if (room) {
            s->tables[i].every_tick.at = room;
        }
    }
}

void state_add_outside_hash(state *s, uint64_t amount)
{
    STORE(s, s->cells[0], (int64_t)(state_outside_hash(s) + amount));
    s->hash += amount;
}

void state_forget_rosters(state *s)
{
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        s->tables[i].every_tick.usable = false;
    }
}

record *record_follow(const state *s, int64_t reference)
{
    int64_t kind = (reference % REFERENCE_RADIX + REFERENCE_RADIX) % REFERENCE_RADIX;
    if (reference == 0 || kind >= s->shape->tables.count) {
        return NULL;
    }
    return record_find(s, (uint32_t)kind, (reference - kind) / REFERENCE_RADIX);
}

/* For a name, or an index. */
static NEVER_INLINE void change_other(state *s, const record *row, int64_t *cell, int64_t value,
                                      const column *described)
{
    if (described->is_name) {
        s->hash += hash_difference(described->seed, row->id, column_value(s, described, *cell),
                                   column_value(s, described, value));
    }
    STORE(s, *cell, value);
}

/* Apart, so that filling a new record does not pay for the registers that two hashes take. */
static NEVER_INLINE void change_again(state *s, const record *row, int64_t *cell, int64_t value,
                                      const column *described)
{
    ASSUME(*cell != 0);
    state_change_number(s, described->seed, row->id, cell, value);
}

void state_change(state *s, const record *row, int64_t *cell, int64_t value)
{
    /* A field is hashed with the id of its row, so it must be given its own. */
    INVARIANT(cell > (const int64_t *)row && cell < row_cell(row, s->layouts[row->layout].columns.count));
    const column *described = s->layouts[row->layout].columns.at + (cell - (const int64_t *)row);
    if (!described->is_number) {
        change_other(s, row, cell, value, described);
    } else if (*cell) {
        change_again(s, row, cell, value, described);
    } else {
        state_change_number(s, described->seed, row->id, cell, value);
    }
}

static NEVER_INLINE record *take_fresh_row(state *s, table *rows)
{
    table_index *index = rows->index;
    row_link at = rows->first_row + index->rows_used * rows->width;
    if (index->rows_used == rows->rows_prepared) {
        memset(s->cells + at, 0, rows->width * sizeof *s->cells);
        rows->rows_prepared++;
    }
    STORE(s, index->rows_used, index->rows_used + 1);
    return (record *)(s->cells + at);
}

void *record_create_as(state *s, uint32_t with_layout, symbol def, int64_t id)
{
    table *rows = &s->tables[s->layouts[with_layout].table];
    table_index *index = rows->index;
    if (index->live + index->removed >= rows->capacity) {
        return NULL;
    }
    record *row = index->free_rows ? (record *)(s->cells + index->free_rows) : take_fresh_row(s, rows);
    row_link *bucket = &rows->by_id[(uint32_t)id & rows->id_mask];
    change *next = s->next_change;
    PUT(next, index->free_rows, row->next_by_id);
    PUT(next, index->live, index->live + 1);
    PUT(next, row->id, id);
    PUT(next, row->layout, with_layout);
    row->status = ROW_LIVE;
    PUT(next, row->next_by_id, *bucket);
    PUT(next, *bucket, (row_link)((int64_t *)row - s->cells));
    state_end_group(s, next);
    if (def) {
        row_filler first = filler_begin(s, row);
        fill_name(&first, &row->def, def);
        filler_end(&first);
    }
    return row;
}

void *record_create(state *s, uint32_t with_layout, symbol def)
{
    int64_t *last_id = s->tables[s->layouts[with_layout].table].last_id;
    record *row = *last_id < MAX_TICK ? record_create_as(s, with_layout, def, *last_id + 1) : NULL;
    if (row) {
        const int64_t *shared = s->cells + s->tables[0].first_row;
        const column *columns = s->layouts[((const record *)shared)->layout].columns.at;
        state_change_number(s, columns[last_id - shared].seed, ((const record *)shared)->id, last_id, row->id);
    }
    return row;
}

void record_remove(state *s, record *row)
{
    table *rows = &s->tables[record_table(s, row)];
    row_link at = (row_link)((int64_t *)row - s->cells);
    row_link *holder = &rows->by_id[(uint32_t)row->id & rows->id_mask];
    while (*holder != at) {
        holder = &((record *)(s->cells + *holder))->next_by_id;
    }
    change *next = timer_leave(s, s->next_change, rows, row);
    PUT(next, *holder, row->next_by_id);
    PUT(next, row->status, ROW_REMOVED);
    row->timer_bucket = 0;
    PUT(next, row->next_by_id, s->removed);
    s->removed = at;
    PUT(next, rows->index->live, rows->index->live - 1);
    rows->index->removed++;
    state_end_group(s, next);
}

static ALWAYS_INLINE int64_t cell_read(const int64_t *cell)
{
    int64_t value = 0;
    memcpy(&value, cell, sizeof value);
    return value;
}

static ALWAYS_INLINE void cell_clear(state *s, int64_t *cell)
{
    change *next = change_add(s->next_change, cell, sizeof *cell);
    memset(cell, 0, sizeof *cell);
    state_end_group(s, next);
}

/* It leaves the hash alone. */
static void clear_cells(state *s, int64_t *first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (cell_read(&first[i]) != 0) {
            cell_clear(s, &first[i]);
        }
    }
}

/* The id and the layout stay, to say whose fields the journal's entries were. */
static NEVER_INLINE void clear_row(state *s, record *row, const layout *shape)
{
    const column *columns = shape->columns.at;
    const size_t width = shape->columns.count;
    const int64_t id = row->id;
    int64_t *cells = row_cell(row, 0);
    uint64_t hash = s->hash;
    for (size_t i = COLUMN_OF(record, timer); i < width;) {
        change *next = s->next_change;
        for (size_t end = i + CHANGES_PER_GROUP < width ? i + CHANGES_PER_GROUP : width; i < end; i++) {
            int64_t old = cell_read(&cells[i]);
            if (old == 0) {
                continue;
            }
            *next++ = (change){(char *)&cells[i], old};
            memset(&cells[i], 0, sizeof *cells);
            if (columns[i].is_number) {
                hash -= hash_of_nonzero(columns[i].seed, id, old);
            } else if (columns[i].field) {
                hash -= hash_of_nonzero(columns[i].seed, id, column_value(s, &columns[i], old));
            }
        }
        state_end_group(s, next);
    }
    s->hash = hash;
}

void state_sweep(state *s)
{
    while (s->removed) {
        row_link at = s->removed;
        record *row = (record *)(s->cells + at);
        const layout *shape = &s->layouts[row->layout];
        table_index *index = s->tables[shape->table].index;
        clear_row(s, row, shape);
        s->removed = row->next_by_id;
        /* record_remove has journalled these cells. */
        row->status = ROW_FREE;
        row->next_by_id = index->free_rows;
        row->owned = 0;
        index->removed--;
        STORE(s, index->free_rows, at);
    }
}

void state_clear(state *s)
{
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        const table *rows = &s->tables[i];
        clear_cells(s, s->cells + rows->first_row, (size_t)rows->index->rows_used * rows->width);
    }
    clear_cells(s, s->cells, s->tables[0].first_row);
    state_forget_rosters(s);
    create_fixed_rows(s);
}

void state_clear_indexes(state *s)
{
    state_forget_rosters(s);
    clear_cells(s, s->shared, (size_t)((int64_t *)s->tables[0].index - (int64_t *)s->shared));
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        const table *rows = &s->tables[i];
        for (uint32_t n = 0; n < rows->index->rows_used; n++) {
            record *row = (record *)(s->cells + rows->first_row + (size_t)n * rows->width);
            const layout *shape = &s->layouts[row->layout];
            timer_cancel(s, row);
            STORE(s, row->owned, 0);
            for (uint32_t c = WIDTH_OF(record); c < shape->columns.count; c++) {
                clear_cells(s, row_cell(row, c), shape->columns.at[c].field ? 0 : 1);
            }
        }
    }
}

uint32_t table_collect(const state *s, uint32_t from_table, sortable *out, sortable *spare)
{
    const table *rows = &s->tables[from_table];
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows->index->rows_used; i++) {
        row_link at = rows->first_row + i * rows->width;
        const record *row = (const record *)(s->cells + at);
        if (row->status == ROW_LIVE) {
            out[count++] = (sortable){.key = row->id, .at = at};
        }
    }
    sort_by_key(out, count, spare);
    return count;
}
