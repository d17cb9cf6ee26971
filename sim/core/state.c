#include "sim/core/state.h"

#include "sim/core/timers.h"

void *carve(carver *from, uint64_t count, size_t size)
{
    void *part = from->block ? from->block + from->size : NULL;
    from->size += (count * size + 63) / 64 * 64;
    return part;
}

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
    memset(s->marks, 0, rows * sizeof *s->marks);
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

void state_place(state *s, carver *from, const schema *shape, uint64_t shared_bytes, uint32_t kept_ticks,
                 size_t kept_bytes)
{
    uint64_t cells = index_cells(shape, shared_bytes);
    for (uint32_t i = 0; i < shape->tables.count; i++) {
        cells += (uint64_t)shape->tables.at[i].capacity * shape->tables.at[i].width;
    }
    *s = (state){.shape = shape, .layouts = shape->layouts.at, .cell_count = (uint32_t)cells};
    s->history.budget = kept_ticks ? kept_bytes / sizeof(change) : 0;
    s->history.kept_ticks = kept_ticks;
    s->tables = carve(from, shape->tables.count, sizeof *s->tables);
    s->history.ticks = carve(from, (uint64_t)kept_ticks + 2, sizeof(tick_entry));
    s->cells = carve(from, cells, sizeof *s->cells);
    s->marks = carve(from, cells, sizeof *s->marks);
    s->history.changes = carve(from, cells + 2 * (uint64_t)s->history.budget, sizeof(change));
    if (from->block) {
        s->next_change = s->history.changes;
        place_tables(s, shared_bytes);
        create_fixed_rows(s);
    }
    for (uint32_t i = 0; i < shape->tables.count; i++) {
        item *room = carve(from, shape->tables.at[i].capacity, sizeof *room);
        if (room) {
            s->tables[i].every_tick.at = room;
        }
    }
}

void state_forget_rosters(state *s)
{
    for (uint32_t i = 0; i < s->shape->tables.count; i++) {
        s->tables[i].every_tick.usable = false;
    }
}

record *record_follow(const state *s, int64_t reference)
{
    int64_t kind = (reference % RECORD_KINDS + RECORD_KINDS) % RECORD_KINDS;
    if (reference == 0 || kind >= s->shape->tables.count) {
        return NULL;
    }
    return record_find(s, (uint32_t)kind, (reference - kind) / RECORD_KINDS);
}

static record *take_row(state *s, table *rows)
{
    table_index *index = rows->index;
    record *row = row_at(s, index->free_rows);
    if (row) {
        STORE(s, index->free_rows, row->next_by_id);
        return row;
    }
    row_link at = rows->first_row + index->rows_used * rows->width;
    if (index->rows_used == rows->rows_prepared) {
        memset(s->cells + at, 0, rows->width * sizeof *s->cells);
        for (uint32_t i = 0; i < rows->width; i++) {
            s->marks[at + i] = (uint16_t)(i < COLUMN_OF(record, def) ? 0 : i);
        }
        rows->rows_prepared++;
    }
    STORE(s, index->rows_used, index->rows_used + 1);
    return (record *)(s->cells + at);
}

void *record_create_as(state *s, uint32_t with_layout, symbol def, int64_t id)
{
    table *rows = &s->tables[s->layouts[with_layout].table];
    if (rows->index->live + rows->index->removed >= rows->capacity) {
        return NULL;
    }
    record *row = take_row(s, rows);
    row_link *bucket = &rows->by_id[(uint32_t)id & rows->id_mask];
    state_set(s, &row->id, id);
    state_set(s, &row->def, def);
    STORE(s, row->layout, with_layout);
    row->status = ROW_LIVE;
    STORE(s, row->next_by_id, *bucket);
    STORE(s, *bucket, row_link_of(s, row));
    STORE(s, rows->index->live, rows->index->live + 1);
    return row;
}

void *record_create(state *s, uint32_t with_layout, symbol def)
{
    int64_t *last_id = s->tables[s->layouts[with_layout].table].last_id;
    record *row = *last_id < MAX_TICK ? record_create_as(s, with_layout, def, *last_id + 1) : NULL;
    if (row) {
        state_set(s, last_id, row->id);
    }
    return row;
}

void record_remove(state *s, record *row)
{
    table *rows = &s->tables[record_table(s, row)];
    row_link *holder = &rows->by_id[(uint32_t)row->id & rows->id_mask];
    while (*holder != row_link_of(s, row)) {
        holder = &((record *)(s->cells + *holder))->next_by_id;
    }
    timer_cancel(s, row);
    STORE(s, *holder, row->next_by_id);
    STORE(s, row->status, ROW_REMOVED);
    STORE(s, row->next_by_id, s->removed);
    s->removed = row_link_of(s, row);
    STORE(s, rows->index->live, rows->index->live - 1);
    rows->index->removed++;
}

static inline void clear_cells(state *s, int64_t *first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int64_t value = 0;
        memcpy(&value, &first[i], sizeof value);
        if (value != 0) {
            state_touch(s, &first[i]);
            memset(&first[i], 0, sizeof value);
        }
    }
}

void state_sweep(state *s)
{
    for (record *row = row_at(s, s->removed); row; row = row_at(s, s->removed)) {
        const layout *shape = &s->layouts[row->layout];
        table_index *index = s->tables[shape->table].index;
        uint32_t first = COLUMN_OF(record, timer);
        /* The id and the layout stay: committing needs them to take the old fields out of the hash. */
        clear_cells(s, row_cell(row, first), shape->columns.count - first);
        s->removed = row->next_by_id;
        STORE(s, row->status, ROW_FREE);
        STORE(s, row->next_by_id, index->free_rows);
        row->owned = 0;
        STORE(s, index->free_rows, row_link_of(s, row));
        STORE(s, index->removed, index->removed - 1);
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

uint32_t table_collect(const state *s, uint32_t from_table, item *out, item *spare)
{
    const table *rows = &s->tables[from_table];
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows->index->rows_used; i++) {
        row_link at = rows->first_row + i * rows->width;
        const record *row = (const record *)(s->cells + at);
        if (row->status == ROW_LIVE) {
            out[count++] = (item){.key = row->id, .at = at};
        }
    }
    items_sort(out, count, spare);
    return count;
}
