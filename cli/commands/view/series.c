#include "series.h"

static int64_t divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static void begin_piece(view_series *series, int64_t tick, int64_t value)
{
    series->start = series->end = tick;
    series->first = series->last = value;
    series->least_slope = INT64_MIN;
    series->most_slope = INT64_MAX;
}

/* Narrows the open piece's slopes to those that also pass near this point, unless that leaves none. */
static bool extend_piece(view_series *series, int64_t tick, int64_t value)
{
    int64_t ticks = tick - series->start;
    int64_t rise = value - series->first;
    int64_t least = -divide_down(series->tolerance - rise, ticks);
    int64_t most = divide_down(series->tolerance + rise, ticks);
    least = least > series->least_slope ? least : series->least_slope;
    most = most < series->most_slope ? most : series->most_slope;
    if (least > most) {
        return false;
    }
    series->least_slope = least;
    series->most_slope = most;
    series->end = tick;
    series->last = value;
    return true;
}

static void write_piece(view_series *series, int64_t ticks, text_buffer *out)
{
    bool level = series->least_slope <= 0 && series->most_slope >= 0;
    int64_t slope = level ? 0 : (series->least_slope + series->most_slope) / 2;
    pack_count(out, (uint64_t)ticks * 2 + !level);
    pack_signed(out, series->first - series->expected);
    if (!level) {
        pack_signed(out, slope);
    }
    series->expected = series->first + slope * ticks;
}

static void append(view_series *series, int64_t value)
{
    int64_t tick = series->end + 1;
    if (!extend_piece(series, tick, value)) {
        write_piece(series, tick - series->start, &series->pieces);
        begin_piece(series, tick, value);
    }
}

/* A line that is near both ends of a level stretch is near all of it. */
static void hold_through(view_series *series, int64_t tick)
{
    while (series->end < tick) {
        append(series, series->last);
        if (series->end < tick) {
            extend_piece(series, tick, series->last);
        }
    }
}

void view_series_open(view_series *series, int64_t tick, int64_t value, int64_t tolerance)
{
    *series = (view_series){.tolerance = tolerance};
    begin_piece(series, tick, value);
}

void view_series_set(view_series *series, int64_t tick, int64_t value)
{
    /* A countdown goes on along its line, and needs no division to tell. */
    if (series->tolerance == 0 && series->end == tick - 1 && series->least_slope == value - series->last) {
        series->end = tick;
        series->last = value;
        return;
    }
    hold_through(series, tick - 1);
    append(series, value);
}

void view_series_close(view_series *series, int64_t tick, text_buffer *out)
{
    hold_through(series, tick);
    text_add_bytes(out, text_string(&series->pieces), series->pieces.size);
    text_release(&series->pieces);
    write_piece(series, 0, out);
}
