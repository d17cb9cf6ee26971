#include "sim/core/keys.h"

#include "base/bytes.h"
#include "base/hash.h"

/* So that keys made in different ways, and notes of different things, never meet. */
enum { FROM_ID = 1, FROM_ORIGIN, REMOVED };

key_store *keys_place(bump_allocator *from, bump_allocator *cells, const schema *shape, const uint32_t tables[2],
                      bool wanted)
{
    if (!wanted) {
        return NULL;
    }
    key_store placed = {.tables = {tables[0], tables[1]}, .step = 1};
    uint64_t rows = 0;
    for (uint32_t i = 0; i < 2; i++) {
        rows += shape->tables.at[tables[i]].capacity;
        placed.by_row[i] = bump_take(cells, shape->tables.at[tables[i]].capacity, sizeof(uint64_t));
    }
    /* A row is not used twice in a step, so it makes two notes at most. */
    uint64_t note_count = 4;
    while (note_count < 3 * rows) {
        note_count *= 2;
    }
    placed.note_mask = note_count - 1;
    placed.notes = bump_take(from, note_count, sizeof *placed.notes);
    key_store *keys = bump_take(from, 1, sizeof *keys);
    if (keys) {
        memset(placed.notes, 0, (size_t)note_count * sizeof *placed.notes);
        *keys = placed;
    }
    return keys;
}

/* Never 0. */
static uint64_t mix(uint64_t so_far, uint64_t value)
{
    uint8_t bytes[16];
    le64_store(bytes, so_far);
    le64_store(bytes + 8, value);
    uint64_t hash = XXH3_64bits(bytes, sizeof bytes);
    return hash ? hash : 1;
}

/* The note about something, or the empty one where it would go. */
static key_note *note_find(const key_store *keys, uint64_t about)
{
    uint64_t at = about & keys->note_mask;
    while (keys->notes[at].step == keys->step && keys->notes[at].about != about) {
        at = (at + 1) & keys->note_mask;
    }
    return &keys->notes[at];
}

static uint64_t note_value(const key_store *keys, const key_note *found)
{
    return found->step == keys->step ? found->value : 0;
}

static uint64_t *key_cell(const key_store *keys, const state *s, const record *row)
{
    uint32_t in_table = record_table(s, row);
    const table *rows = &s->tables[in_table];
    return &keys->by_row[in_table == keys->tables[1]][(row_link_of(s, row) - rows->first_row) / rows->width];
}

static uint64_t about_type(const state *s, const record *row, uint64_t how)
{
    return mix(how << 32 | record_table(s, row), s->shape->symbols->entries.at[row->def].hash);
}

static uint64_t about_removal(uint32_t from_table, int64_t id)
{
    return mix((uint64_t)REMOVED << 32 | from_table, (uint64_t)id);
}

void keys_give(key_store *keys, state *s, const record *row, const key_origin *origin)
{
    if (!keys) {
        return;
    }
    uint64_t about = mix(about_type(s, row, FROM_ORIGIN), (uint64_t)origin->tick);
    about = mix(about, (uint64_t)origin->rule << 32 | origin->seat);
    for (uint32_t i = 0; i < COUNT_OF(origin->makers); i++) {
        about = mix(about, key_of_id(keys, s, keys->tables[0], origin->makers[i]));
    }
    key_note *count = note_find(keys, about);
    *count = (key_note){keys->step, about, note_value(keys, count) + 1};
    uint64_t *cell = key_cell(keys, s, row);
    STORE(s, *cell, mix(about, count->value));
}

void keys_note_removal(key_store *keys, const state *s, const record *row)
{
    if (keys) {
        uint64_t about = about_removal(record_table(s, row), row->id);
        *note_find(keys, about) = (key_note){keys->step, about, key_of_record(keys, s, row)};
    }
}

uint64_t key_of_record(const key_store *keys, const state *s, const record *row)
{
    /* A record that chose its own id was given no key, whatever its row held before. */
    uint64_t given = keys && row->id > 0 ? *key_cell(keys, s, row) : 0;
    return given ? given : mix(about_type(s, row, FROM_ID), (uint64_t)row->id);
}

uint64_t key_of_id(const key_store *keys, const state *s, uint32_t in_table, int64_t id)
{
    const record *row = record_find(s, in_table, id);
    if (row) {
        return key_of_record(keys, s, row);
    }
    return keys ? note_value(keys, note_find(keys, about_removal(in_table, id))) : 0;
}
