#include "sheet.h"

#include <stdlib.h>

enum { FEW_TRACKS = 32 };

static uint64_t key_of(iron_name name, uint32_t instance)
{
    return name + instance * UINT64_C(0x9e3779b97f4a7c15);
}

/* Where the track is, or else the count. */
static size_t find_track(view_tracks *open, const view_row *row)
{
    if (open->count <= FEW_TRACKS) {
        size_t at = 0;
        while (at < open->count && (open->at[at].name != row->name || open->at[at].instance != row->instance)) {
            at++;
        }
        return at;
    }
    for (size_t at = open->places.count; at < open->count; at++) {
        (void)key_index_index(&open->places, key_of(open->at[at].name, open->at[at].instance));
    }
    return key_index_index(&open->places, key_of(row->name, row->instance));
}

static void open_track(view_sheet *sheet, int64_t tick, const view_row *row)
{
    view_tracks *open = &sheet->open[row->kind];
    view_series *columns = allocate(row->column_count, sizeof *columns);
    sheet->size += 4 + 2 * row->column_count;
    open->at = grow(open->at, &open->capacity, open->count, sizeof *open->at);
    view_track *opened = &open->at[open->count++];
    *opened = (view_track){row->name, row->instance, row->column_count, tick, tick, columns, {0}};
    open->set_count++;
    sheet->kinds_open |= 1U << row->kind;
    (void)view_name(sheet->glossary, row->name);
    for (uint32_t column = 0; column < row->column_count; column++) {
        opened->values[column] = row->values[column];
        view_series_open(&columns[column], tick, view_row_stored(sheet, row, column),
                         row->tolerances ? row->tolerances[column] : 0);
    }
}

static void close_track(view_sheet *sheet, uint32_t kind, view_track *ending, int64_t tick, bool with_sheet)
{
    pack_count(&sheet->closed, kind);
    pack_count(&sheet->closed, view_name(sheet->glossary, ending->name));
    pack_signed(&sheet->closed, ending->start - sheet->start - sheet->last_start);
    pack_count(&sheet->closed, with_sheet ? 0 : (uint64_t)(tick - ending->start + 1));
    sheet->last_start = ending->start - sheet->start;
    for (uint32_t column = 0; column < ending->column_count; column++) {
        view_series_close(&ending->columns[column], tick, &sheet->closed);
    }
    free(ending->columns);
}

void view_sheet_change_column(view_sheet *sheet, view_track *changed, uint32_t column, int64_t stored)
{
    view_series *series = &changed->columns[column];
    size_t before = series->pieces.size;
    view_series_set(series, changed->seen, stored);
    sheet->size += series->pieces.size - before;
}

view_track *view_sheet_track(view_sheet *sheet, int64_t tick, const view_row *row)
{
    view_tracks *open = &sheet->open[row->kind];
    size_t at = find_track(open, row);
    open->cursor = at + 1;
    if (at == open->count) {
        open_track(sheet, tick, row);
    }
    return &open->at[at];
}

static void close_unseen(view_sheet *sheet, uint32_t kind, int64_t tick)
{
    view_tracks *open = &sheet->open[kind];
    size_t kept = 0;
    for (size_t at = 0; at < open->count; at++) {
        if (open->at[at].seen == tick) {
            open->at[kept++] = open->at[at];
        } else {
            close_track(sheet, kind, &open->at[at], tick - 1, false);
        }
    }
    open->count = kept;
    key_index_release(&open->places);
}

static void prefetch_bytes(const void *start, size_t size)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 2048 };
    for (size_t at = 0; at < size && at < MOST_BYTES; at += CACHE_LINE) {
        PREFETCH((const char *)start + at);
    }
}

void view_sheet_prefetch(const view_sheet *sheet)
{
    for (uint32_t kind = 0; sheet->kinds_open >> kind; kind++) {
        prefetch_bytes(sheet->open[kind].at, sheet->open[kind].count * sizeof(view_track));
    }
}

void view_sheet_sweep(view_sheet *sheet, int64_t tick, uint32_t spared_kinds)
{
    for (uint32_t kind = 0; sheet->kinds_open >> kind; kind++) {
        view_tracks *open = &sheet->open[kind];
        if (open->set_count < open->count && !(spared_kinds >> kind & 1)) {
            close_unseen(sheet, kind, tick);
        }
        open->set_count = open->cursor = 0;
    }
}

void view_sheet_close(view_sheet *sheet, int64_t tick, text_buffer *out)
{
    for (uint32_t kind = 0; kind < VIEW_TRACK_KINDS; kind++) {
        view_tracks *open = &sheet->open[kind];
        for (size_t at = 0; at < open->count; at++) {
            close_track(sheet, kind, &open->at[at], tick, true);
        }
        key_index_release(&open->places);
        free(open->at);
    }
    pack_count(out, (uint64_t)sheet->start);
    pack_count(out, (uint64_t)(tick - sheet->start + 1));
    pack_block(out, &sheet->closed);
}
