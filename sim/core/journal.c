#include "sim/core/journal.h"

#include "sim/core/bytes.h"
#include "sim/core/hash.h"

/* The rows of a tick with few changes are still in the cache when it is committed. */
enum { FEW_CHANGES = 2048, CHANGES_AHEAD = 24 };

static inline uint64_t field_hash(uint64_t seed, int64_t id, int64_t value)
{
    uint8_t data[16];
    le64_store(data, (uint64_t)id);
    le64_store(data + 8, (uint64_t)value);
    return value ? XXH3_64bits_withSeed(data, sizeof data, seed) : 0;
}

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

static inline int64_t logical(const state *s, const column *described, int64_t stored)
{
    return described->is_name ? (int64_t)s->shape->symbols->entries.at[stored].hash : stored;
}

iron_field state_field(const state *s, const record *row, const column *described, int64_t stored)
{
    const field *known = &s->shape->fields.at[described->field];
    return (iron_field){known->name, known->type, row->id, logical(s, described, stored)};
}

static tick_entry *entry_of(const journal *history, iron_tick tick)
{
    return &history->ticks[(uint64_t)(tick + 1) % (history->kept_ticks + UINT64_C(2))];
}

static size_t changes_end(const journal *history, iron_tick tick)
{
    return tick == history->newest ? history->end : entry_of(history, tick + 1)->first_change;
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

void journal_begin(state *s)
{
    journal *history = &s->history;
    history->oldest = journal_reach(s);
    while (history->end - changes_end(history, history->oldest) > history->budget) {
        history->oldest++;
    }
    size_t first = changes_end(history, history->oldest);
    size_t kept = history->end - first;
    /* Sliding down once the dead part is several times the live part keeps the journal in cache for little copying. */
    if (first > 0 && (first >= 8 * kept || history->end > 2 * history->budget)) {
        memmove(history->changes, history->changes + first, kept * sizeof(change));
        for (iron_tick tick = history->oldest + 1; tick <= history->newest; tick++) {
            entry_of(history, tick)->first_change -= first;
        }
        history->end = kept;
    }
    s->next_change = history->changes + history->end;
}

/* The field that a change is to, or NULL for an index. */
static inline const column *column_of(const state *s, const change *entry, const record **row)
{
    if (!entry->column) {
        return NULL;
    }
    *row = (const record *)(s->cells + entry->cell - entry->column);
    const column *described = &s->layouts[(*row)->layout].columns.at[entry->column];
    return described->field ? described : NULL;
}

/* Ends the writes of a tick, and returns what they add to the hash. */
static uint64_t close_writes(const state *shared, const change *first, const change *end)
{
    /* A copy, which the compiler can keep in registers. */
    const state s = {
        .cells = shared->cells, .marks = shared->marks, .shape = shared->shape, .layouts = shared->layouts};
    const change *prefetching_until = end - first > FEW_CHANGES ? end - CHANGES_AHEAD : first;
    uint64_t added = 0;
    for (const change *entry = first; entry < end; entry++) {
        const record *row = NULL;
        if (entry < prefetching_until) {
            PREFETCH(s.cells + entry[CHANGES_AHEAD].cell);
            PREFETCH(s.marks + entry[CHANGES_AHEAD].cell);
            PREFETCH(s.cells + entry[CHANGES_AHEAD].cell - entry[CHANGES_AHEAD].column);
        }
        s.marks[entry->cell] = (uint16_t)entry->column;
        const column *described = column_of(&s, entry, &row);
        if (described) {
            added += field_hash(described->seed, row->id, logical(&s, described, s.cells[entry->cell])) -
                     field_hash(described->seed, row->id, logical(&s, described, entry->old));
        }
    }
    return added;
}

void journal_commit(state *s)
{
    journal *history = &s->history;
    tick_entry committed = *entry_of(history, history->newest);
    committed.first_change = history->end;
    committed.hash += close_writes(s, history->changes + history->end, s->next_change);
    history->end = (size_t)(s->next_change - history->changes);
    history->shown = ++history->newest;
    history_extend_link(committed.link, history->newest, committed.hash);
    *entry_of(history, history->newest) = committed;
}

/* Exchanging old and new undoes a tick, and exchanging again redoes it. No cell is in a tick twice. */
static void exchange(state *s, size_t first, size_t end)
{
    state_forget_rosters(s);
    for (change *entry = s->history.changes + first; entry < s->history.changes + end; entry++) {
        int64_t old = entry->old;
        memcpy(&entry->old, &s->cells[entry->cell], sizeof old);
        memcpy(&s->cells[entry->cell], &old, sizeof old);
    }
}

static void forget_writes(state *s)
{
    while (s->next_change > s->history.changes + s->history.end) {
        s->next_change--;
        s->marks[s->next_change->cell] = (uint16_t)s->next_change->column;
    }
    s->removed = 0;
}

void journal_abandon(state *s)
{
    exchange(s, s->history.end, (size_t)(s->next_change - s->history.changes));
    forget_writes(s);
}

void journal_restart(state *s, iron_tick tick, const uint8_t link[16])
{
    journal *history = &s->history;
    forget_writes(s);
    history->oldest = history->newest = history->shown = tick;
    history->end = 0;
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
        iron_tick crossed = history->shown > tick ? history->shown-- : ++history->shown;
        exchange(s, entry_of(history, crossed)->first_change, changes_end(history, crossed));
    }
    return true;
}

void journal_truncate(state *s)
{
    journal *history = &s->history;
    history->oldest = journal_reach(s);
    history->end = changes_end(history, history->shown);
    history->newest = history->shown;
}

void journal_changes(const state *s, history_change_visitor *visit, void *user)
{
    const journal *history = &s->history;
    if (history->shown <= history->oldest) {
        return;
    }
    const change *end = history->changes + changes_end(history, history->shown);
    for (const change *entry = history->changes + journal_shown(s)->first_change; entry < end; entry++) {
        const record *row = NULL;
        const column *described = column_of(s, entry, &row);
        if (described && entry->old != s->cells[entry->cell]) {
            iron_field changed = state_field(s, row, described, s->cells[entry->cell]);
            visit(user, described->field, &changed, logical(s, described, entry->old));
        }
    }
}

uint64_t state_fresh_hash(const state *s)
{
    uint64_t hash = 0;
    for (uint32_t t = 0; t < s->shape->tables.count; t++) {
        const table *rows = &s->tables[t];
        for (uint32_t i = 0; i < rows->index->rows_used; i++) {
            const record *row = (const record *)(s->cells + rows->first_row + (size_t)i * rows->width);
            const layout *shape = &s->layouts[row->layout];
            for (uint32_t c = 0; row->status == ROW_LIVE && c < shape->columns.count; c++) {
                const column *described = &shape->columns.at[c];
                if (described->field) {
                    hash += field_hash(described->seed, row->id, logical(s, described, *row_cell(row, c)));
                }
            }
        }
    }
    return hash;
}
