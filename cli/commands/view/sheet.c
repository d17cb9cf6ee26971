#include "sheet.h"

#include <stdlib.h>

typedef struct view_track {
    view_track_kind kind;
    uint32_t name, instance, column_count;
    int64_t start, seen;
    view_series *columns;
} track;

enum { FEW_TRACKS = 64 };

static uint64_t key_of(view_track_kind kind, uint32_t name, uint32_t instance)
{
    return (uint64_t)instance << 32 | name << 4 | kind;
}

static uint64_t key_at(const view_sheet *sheet, size_t at)
{
    return key_of(sheet->open[at].kind, sheet->open[at].name, sheet->open[at].instance);
}

/* Where the track is, or else `open_count`. Rows come in the same order every tick, so it is usually at the cursor. */
static size_t find_track(view_sheet *sheet, uint64_t key)
{
    size_t count = sheet->open_count;
    size_t tries = count > FEW_TRACKS ? 1 : count;
    for (size_t at = sheet->cursor; tries > 0; tries--, at++) {
        at = at < count ? at : 0;
        if (key_at(sheet, at) == key) {
            return at;
        }
    }
    if (count <= FEW_TRACKS) {
        return count;
    }
    for (size_t at = sheet->places.count; at < count; at++) {
        (void)key_index_index(&sheet->places, key_at(sheet, at));
    }
    return key_index_index(&sheet->places, key);
}

static void open_track(view_sheet *sheet, int64_t tick, const view_row *row)
{
    view_series *columns = allocate(row->column_count, sizeof *columns);
    sheet->size += 4 + 2 * row->column_count;
    sheet->open = grow(sheet->open, &sheet->open_capacity, sheet->open_count, sizeof *sheet->open);
    sheet->open[sheet->open_count++] =
        (track){row->kind, row->name, row->instance, row->column_count, tick, tick, columns};
    for (uint32_t column = 0; column < row->column_count; column++) {
        view_series_open(&columns[column], tick, row->values[column], row->tolerances ? row->tolerances[column] : 0);
    }
}

static void close_track(view_sheet *sheet, track *ending, int64_t tick, bool with_sheet)
{
    pack_count(&sheet->closed, ending->kind);
    pack_count(&sheet->closed, ending->name);
    pack_signed(&sheet->closed, ending->start - sheet->start - sheet->last_start);
    pack_count(&sheet->closed, with_sheet ? 0 : (uint64_t)(tick - ending->start + 1));
    sheet->last_start = ending->start - sheet->start;
    for (uint32_t column = 0; column < ending->column_count; column++) {
        view_series_close(&ending->columns[column], tick, &sheet->closed);
    }
    free(ending->columns);
}

void view_sheet_set(view_sheet *sheet, int64_t tick, const view_row *row)
{
    size_t at = find_track(sheet, key_of(row->kind, row->name, row->instance));
    if (at == sheet->open_count) {
        open_track(sheet, tick, row);
        return;
    }
    track *found = &sheet->open[at];
    sheet->cursor = at + 1;
    found->seen = tick;
    for (uint32_t column = 0; column < row->column_count; column++) {
        view_series *series = &found->columns[column];
        if (row->values[column] != series->last) {
            size_t before = series->pieces.size;
            view_series_set(series, tick, row->values[column]);
            sheet->size += series->pieces.size - before;
        }
    }
}

void view_sheet_sweep(view_sheet *sheet, int64_t tick, uint32_t spared_kinds)
{
    size_t count = sheet->open_count;
    track *tracks = sheet->open;
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        if (tracks[at].seen == tick || (spared_kinds >> tracks[at].kind & 1)) {
            tracks[kept++] = tracks[at];
        } else {
            close_track(sheet, &tracks[at], tick - 1, false);
        }
    }
    sheet->open_count = kept;
    if (kept < count) {
        key_index_release(&sheet->places);
    }
}

void view_sheet_close(view_sheet *sheet, int64_t tick, text_buffer *out)
{
    size_t count = sheet->open_count;
    track *tracks = sheet->open;
    for (size_t at = 0; at < count; at++) {
        close_track(sheet, &tracks[at], tick, true);
    }
    pack_count(out, (uint64_t)sheet->start);
    pack_count(out, (uint64_t)(tick - sheet->start + 1));
    pack_block(out, &sheet->closed);
    key_index_release(&sheet->places);
    free(sheet->open);
}
