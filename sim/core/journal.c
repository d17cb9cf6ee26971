#include "sim/core/journal.h"

#include "base/invariant.h"
#include "sim/core/field_hash.h"

/* The least room at the bottom that is worth starting again from. */
enum { LEAST_GAP = 1024 };

uint64_t history_field_hash(const iron_field *hashed)
{
    return field_hash(iron_name_of(hashed->name), hashed->id, hashed->value);
}

void history_extend_link(uint8_t link[16], iron_tick tick, uint64_t hash)
{
    uint8_t data[32];
    memcpy(data, link, 16);
    le64_store(data + 16, (uint64_t)tick);
    le64_store(data + 24, hash);
    XXH128_hash_t extended = XXH3_128bits(data, sizeof data);
    le64_store(link, extended.low64);
    le64_store(link + 8, extended.high64);
}

iron_field state_field(const state *s, const record *row, const column *described, int64_t stored)
{
    const field *known = &s->shape->fields.at[described->field];
    return (iron_field){known->name, known->type, row->id, column_value(s, described, stored)};
}

static tick_entry *entry_of(const journal *history, iron_tick tick)
{
    return &history->ticks[(uint64_t)(tick + 1) % (history->kept_ticks + UINT64_C(2))];
}

const tick_entry *journal_shown(const state *s)
{
    return entry_of(&s->history, s->history.shown);
}

iron_tick journal_reach(const state *s)
{
    iron_tick allowed = s->history.newest - s->history.kept_ticks;
    return allowed > s->history.oldest ? allowed : s->history.oldest;
}

bool journal_would_keep(const state *s, iron_tick tick)
{
    const journal *history = &s->history;
    uint64_t since = entry_of(history, history->newest)->changes_so_far - entry_of(history, tick)->changes_so_far;
    return history->newest - tick < history->kept_ticks && since <= history->budget;
}

static void open_tick(state *s, size_t first, size_t ceiling)
{
    s->history.first = first;
    s->history.ceiling = ceiling;
    s->next_change = s->history.changes + first;
    s->last_room = s->history.changes + ceiling - CHANGES_PER_GROUP;
}

/* Beside the history and its gap, a tick has room for every cell, and a little more so that it is seldom squeezed. */
void journal_place(state *s, bump_allocator *from, uint64_t cells, uint32_t kept_ticks, size_t kept_bytes)
{
    journal *history = &s->history;
    history->kept_ticks = kept_ticks;
    history->budget = kept_ticks ? kept_bytes / BYTES_PER_CHANGE : 0;
    uint64_t room = (uint64_t)history->budget * 3 / 2 + cells + cells / 64 + UINT64_C(2) * LEAST_GAP;
    history->room = (size_t)room;
    history->ticks = bump_take(from, (uint64_t)kept_ticks + 2, sizeof(tick_entry));
    history->seen = bump_take(from, cells / 8 + 1, 1);
    history->changes = bump_take(from, room, sizeof(change));
    if (history->changes) {
        open_tick(s, 0, history->room);
    }
}

static uint64_t cell_weight(size_t cell)
{
    return (cell * UINT64_C(0x9e3779b97f4a7c15)) | 1;
}

/* A weighted sum of the cells of every row that has been used, so that a change to one cell moves it by a known amount.
 */
static uint64_t rows_checksum(const state *s)
{
    uint64_t sum = 0;
    for (uint32_t t = 0; t < s->shape->tables.count; t++) {
        const table *rows = &s->tables[t];
        size_t end =
            s->shape->tables.at[t].exposed ? 0 : rows->first_row + (size_t)rows->index->rows_used * rows->width;
        for (size_t cell = rows->first_row; cell < end; cell++) {
            sum += (uint64_t)s->cells[cell] * cell_weight(cell);
        }
    }
    return sum;
}

void journal_begin(state *s)
{
    journal *history = &s->history;
    const tick_entry *last = entry_of(history, history->newest);
    s->hash = last->hash;
    history->rows_at_start = ASSERTIONS_ARE_ON ? rows_checksum(s) : 0;
    history->oldest = journal_reach(s);
    uint64_t kept = 0;
    while ((kept = last->changes_so_far - entry_of(history, history->oldest)->changes_so_far) > history->budget) {
        history->oldest++;
    }
    if (history->oldest == history->newest) {
        open_tick(s, 0, history->room);
        return;
    }
    size_t lowest_kept = entry_of(history, history->oldest + 1)->first_change;
    size_t end = last->first_change + last->change_count;
    if (lowest_kept >= end) {
        open_tick(s, end, lowest_kept);
    } else if (lowest_kept >= kept / 2 + LEAST_GAP) {
        /* Starting again early keeps the journal in as little memory as its history needs. */
        open_tick(s, 0, lowest_kept);
    } else {
        open_tick(s, end, history->room);
    }
}

static size_t cell_number(const state *s, const change *entry)
{
    return (size_t)(entry->cell - (const char *)s->cells) / sizeof(int64_t);
}

/* Prepares to ask is_first_change of each of these in turn. */
static void forget_seen(const state *s, const change *first, const change *end)
{
    for (const change *entry = first; entry < end; entry++) {
        s->history.seen[cell_number(s, entry) / 8] = 0;
    }
}

static bool is_first_change(const state *s, const change *entry)
{
    uint8_t *bits = &s->history.seen[cell_number(s, entry) / 8];
    unsigned bit = 1U << cell_number(s, entry) % 8;
    bool is_first = !(*bits & bit);
    *bits = (uint8_t)(*bits | bit);
    return is_first;
}

/* Moves the ticks that lie above the one under way to the very top. */
static void raise_ceiling(state *s)
{
    journal *history = &s->history;
    iron_tick past = history->oldest + 1;
    size_t count = 0;
    for (; past <= history->newest && entry_of(history, past)->first_change >= history->ceiling; past++) {
        count += entry_of(history, past)->change_count;
    }
    size_t rise = history->room - count - history->ceiling;
    memmove(history->changes + history->ceiling + rise, history->changes + history->ceiling, count * sizeof(change));
    for (iron_tick tick = history->oldest + 1; tick < past; tick++) {
        entry_of(history, tick)->first_change += rise;
    }
    history->ceiling += rise;
    s->last_room += rise;
}

static void drop_repeats(state *s)
{
    change *kept = s->history.changes + s->history.first;
    forget_seen(s, kept, s->next_change);
    for (const change *entry = kept; entry < s->next_change; entry++) {
        if (is_first_change(s, entry)) {
            *kept++ = *entry;
        }
    }
    s->next_change = kept;
}

void journal_make_room(state *s)
{
    if (s->history.ceiling < s->history.room) {
        raise_ceiling(s);
    }
    if (s->next_change >= s->last_room) {
        drop_repeats(s);
    }
}

/* The field in a cell, and its row. NULL for an index. */
static const column *column_at(const state *s, size_t cell, const record **row)
{
    const table *rows = s->tables;
    if (cell < rows->first_row) {
        return NULL;
    }
    while (rows + 1 < s->tables + s->shape->tables.count && rows[1].first_row <= cell) {
        rows++;
    }
    uint32_t place = (uint32_t)(cell - rows->first_row) % rows->width;
    *row = (const record *)(s->cells + cell - place);
    const layout *shape = &s->layouts[(*row)->layout];
    return place < shape->columns.count && shape->columns.at[place].field ? &shape->columns.at[place] : NULL;
}

bool journal_has_every_write(const state *s)
{
    const change *first = s->history.changes + s->history.first;
    uint64_t checksum = s->history.rows_at_start;
    uint64_t hash = entry_of(&s->history, s->history.newest)->hash;
    forget_seen(s, first, s->next_change);
    for (const change *entry = first; entry < s->next_change; entry++) {
        const record *row = NULL;
        size_t cell = cell_number(s, entry);
        if (cell == 0 && is_first_change(s, entry)) {
            hash += state_outside_hash(s) - (uint64_t)entry->old;
        }
        if (cell < s->tables[0].first_row || !is_first_change(s, entry)) {
            continue;
        }
        const column *described = column_at(s, cell, &row);
        if (!s->shape->tables.at[record_table(s, row)].exposed) {
            checksum += ((uint64_t)s->cells[cell] - (uint64_t)entry->old) * cell_weight(cell);
        }
        if (described) {
            hash += field_hash(described->seed, row->id, column_value(s, described, s->cells[cell])) -
                    field_hash(described->seed, row->id, column_value(s, described, entry->old));
        }
    }
    return checksum == rows_checksum(s) && hash == s->hash;
}

void journal_commit(state *s, uint32_t work)
{
    INVARIANT(journal_has_every_write(s));
    journal *history = &s->history;
    tick_entry committed = *entry_of(history, history->newest);
    committed.first_change = history->first;
    committed.change_count = (size_t)(s->next_change - history->changes) - history->first;
    committed.changes_so_far += committed.change_count;
    committed.hash = s->hash;
    committed.work = work;
    history->shown = ++history->newest;
    history_extend_link(committed.link, history->newest, committed.hash);
    *entry_of(history, history->newest) = committed;
}

static inline void exchange(change *entry)
{
    int64_t old = entry->old;
    memcpy(&entry->old, entry->cell, sizeof old);
    memcpy(entry->cell, &old, sizeof old);
}

/* Exchanging old and new, from the last change to the first, undoes a tick. From the first to the last, it redoes it.
 */
static void undo(state *s, change *first, change *end)
{
    state_forget_rosters(s);
    while (end > first) {
        exchange(--end);
    }
}

static void redo(state *s, change *first, const change *end)
{
    state_forget_rosters(s);
    while (first < end) {
        exchange(first++);
    }
}

void journal_abandon(state *s)
{
    undo(s, s->history.changes + s->history.first, s->next_change);
    s->removed = 0;
}

void journal_restart(state *s, iron_tick tick, const uint8_t link[16])
{
    journal *history = &s->history;
    s->removed = 0;
    history->oldest = history->newest = history->shown = tick;
    tick_entry *only = entry_of(history, tick);
    *only = (tick_entry){.hash = state_fresh_hash(s)};
    memcpy(only->link, link, sizeof only->link);
}

bool journal_show(state *s, iron_tick tick)
{
    journal *history = &s->history;
    if (tick < journal_reach(s) || tick > history->newest) {
        return false;
    }
    while (history->shown != tick) {
        bool is_back = history->shown > tick;
        const tick_entry *crossed = entry_of(history, is_back ? history->shown-- : ++history->shown);
        change *first = history->changes + crossed->first_change;
        if (is_back) {
            undo(s, first, first + crossed->change_count);
        } else {
            redo(s, first, first + crossed->change_count);
        }
    }
    return true;
}

void journal_truncate(state *s)
{
    s->history.oldest = journal_reach(s);
    s->history.newest = s->history.shown;
}

void journal_changes(const state *s, history_change_visitor *visit, void *user)
{
    if (s->history.shown <= s->history.oldest) {
        return;
    }
    const change *first = s->history.changes + journal_shown(s)->first_change;
    const change *end = first + journal_shown(s)->change_count;
    forget_seen(s, first, end);
    for (const change *entry = first; entry < end; entry++) {
        const record *row = NULL;
        size_t cell = cell_number(s, entry);
        const column *described = is_first_change(s, entry) ? column_at(s, cell, &row) : NULL;
        if (described && entry->old != s->cells[cell]) {
            iron_field changed = state_field(s, row, described, s->cells[cell]);
            visit(user, described->field, &changed, column_value(s, described, entry->old));
        }
    }
}

void journal_cells_before(const state *s, const int64_t *cells, size_t size, uint8_t *copy)
{
    const change *first = s->history.changes + journal_shown(s)->first_change;
    const change *entry = first + (s->history.shown > s->history.oldest ? journal_shown(s)->change_count : 0);
    memcpy(copy, cells, size);
    while (entry > first) {
        entry--;
        if (entry->cell >= (const char *)cells && entry->cell < (const char *)cells + size) {
            memcpy(copy + (entry->cell - (const char *)cells), &entry->old, sizeof entry->old);
        }
    }
}

uint64_t state_fresh_hash(const state *s)
{
    uint64_t hash = state_outside_hash(s);
    for (uint32_t t = 0; t < s->shape->tables.count; t++) {
        const table *rows = &s->tables[t];
        for (uint32_t i = 0; i < rows->index->rows_used; i++) {
            const record *row = (const record *)(s->cells + rows->first_row + (size_t)i * rows->width);
            const layout *shape = &s->layouts[row->layout];
            for (uint32_t c = 0; row->status == ROW_LIVE && c < shape->columns.count; c++) {
                const column *described = &shape->columns.at[c];
                if (described->field) {
                    hash += field_hash(described->seed, row->id, column_value(s, described, *row_cell(row, c)));
                }
            }
        }
    }
    return hash;
}
