#include "cli/match/input_source.h"

#include "base/error.h"
#include "base/os/file.h"
#include "cli/csv/input_csv.h"
#include "cli/files/input.h"
#include "cli/text/console.h"

#include <ironstep/scenario.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A file in order of tick is read twice and never held. Only a pipe, or rows in another order, have this limit. */
enum { MOST_ROWS_HELD = 4000000 };

/* What the rows say about the match as a whole. */
typedef struct row_survey {
    uint32_t players, commands;
    iron_tick ticks;
    uint64_t seen;
    uint64_t late_lines[IRON_MAX_PLAYERS]; /* of a first row that leaves the seat empty at the start */
    input_row latest[IRON_MAX_PLAYERS];
} row_survey;

struct input_source {
    uint64_t seed;
    FILE *file; /* NULL for bots and for a scenario */
    bool plays_scenario;
    bool owns_file, borrows_rows;
    bool has_bots; /* in the seats that have no rows */
    input_csv csv;
    row_survey survey;
    input_row *held;
    size_t held_count, held_capacity, held_at;
    input_row next;
    bool has_next;
    iron_tick tick; /* of `frame` */
    iron_frame frame;
};

static void survey_seat(row_survey *survey, const input_row *row)
{
    uint64_t bit = UINT64_C(1) << row->player;
    if (survey->seen & bit) {
        return;
    }
    survey->seen |= bit;
    if (row->seat & (SEAT_JOIN | SEAT_EMPTY)) {
        survey->late_lines[row->player] = row->line;
    } else if (row->player >= survey->players) {
        survey->players = row->player + 1;
    }
}

/* Rows come here in order of tick. */
static bool survey_row(row_survey *survey, csv_reader *table, const input_row *row)
{
    table->line = row->line;
    survey->commands = (row->tick < survey->ticks ? survey->commands : 0) + row->has_command;
    survey->ticks = row->tick + 1;
    if (survey->commands > IRON_MAX_COMMANDS) {
        return csv_fail(table, "tick %lld has more than the limit of %d commands", (long long)row->tick,
                        IRON_MAX_COMMANDS);
    }
    if (row->player >= IRON_MAX_PLAYERS) {
        return true;
    }
    survey_seat(survey, row);
    input_row *latest = &survey->latest[row->player];
    if (row->has_input && latest->has_input && latest->tick == row->tick &&
        memcmp(&latest->input, &row->input, sizeof row->input) != 0) {
        return csv_fail(table, "player %u has other input for tick %lld in line %llu; keep one of the two rows",
                        (unsigned)row->player, (long long)row->tick, (unsigned long long)latest->line);
    }
    if (row->has_input) {
        *latest = *row;
    }
    return true;
}

static void check_late_seats(const row_survey *survey, csv_reader *table)
{
    for (uint32_t player = 0; player < survey->players; player++) {
        if (survey->late_lines[player]) {
            table->line = survey->late_lines[player];
            (void)csv_fail(table,
                           "player %u starts outside the match, but player %u starts in it, which fills every "
                           "lower seat; give that player's first row a 'join' too",
                           (unsigned)player, (unsigned)survey->players - 1);
        }
    }
}

/* False if the rows are out of order. */
static bool survey_file(input_source *source)
{
    input_row row;
    while (input_csv_read(&source->csv, &row)) {
        if (row.tick + 1 < source->survey.ticks) {
            return false;
        }
        (void)survey_row(&source->survey, &source->csv.table, &row);
    }
    return true;
}

static int compare_rows(const void *first, const void *second)
{
    const input_row *a = first;
    const input_row *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : (a->line > b->line) - (a->line < b->line);
}

static void hold_rows(input_source *source)
{
    csv_reader *table = &source->csv.table;
    input_row row;
    while (input_csv_read(&source->csv, &row)) {
        if (source->held_count == MOST_ROWS_HELD) {
            (void)csv_fail(table, "more than %d rows must come from a file, in order of tick", MOST_ROWS_HELD);
            return;
        }
        source->held = grow(source->held, &source->held_capacity, source->held_count, sizeof row);
        source->held[source->held_count++] = row;
    }
    if (!source->held) {
        return;
    }
    qsort(source->held, source->held_count, sizeof row, compare_rows);
    source->survey = (row_survey){0};
    for (size_t i = 0; i < source->held_count; i++) {
        (void)survey_row(&source->survey, table, &source->held[i]);
    }
}

static void read_again(input_source *source)
{
    const char *name = source->csv.table.name;
    if (fseek(source->file, 0, SEEK_SET) == 0) {
        (void)input_csv_open(&source->csv, source->file, name, source->csv.rules);
    } else {
        (void)error_set(&source->csv.table.error, IRON_ERROR_IO, "cannot read %s: %s", name, os_reason(errno));
    }
}

static void fetch_row(input_source *source)
{
    if (!source->held) {
        source->has_next = input_csv_read(&source->csv, &source->next);
        return;
    }
    source->has_next = source->held_at < source->held_count;
    if (source->has_next) {
        source->next = source->held[source->held_at++];
    }
}

iron_result input_source_read(FILE *file, const char *name, bool seekable, const iron_rules *rules,
                              input_source **source, iron_error *error)
{
    input_source *made = allocate(1, sizeof *made);
    csv_reader *table = &made->csv.table;
    made->file = file;
    made->tick = -1;
    (void)input_csv_open(&made->csv, file, name, rules);
    bool streams = seekable && survey_file(made);
    if (seekable && table->error.result == IRON_OK) {
        read_again(made);
    }
    if (!streams) {
        hold_rows(made);
    }
    check_late_seats(&made->survey, table);
    fetch_row(made);
    iron_result result = table->error.result;
    if (result != IRON_OK) {
        *error = table->error;
        input_source_close(made);
        made = NULL;
    }
    *source = made;
    return result;
}

int input_source_open(const char *csv_path, const iron_rules *rules, uint64_t seed, input_source **source)
{
    *source = NULL;
    if (!csv_path) {
        *source = allocate(1, sizeof **source);
        input_source_add_bots(*source, seed);
        return STATUS_OK;
    }
    bool piped = strcmp(csv_path, "-") == 0;
    FILE *file = piped ? stdin : input_file_open(csv_path);
    if (!file) {
        return fail(STATUS_IO, "cannot read %s: %s", csv_path, os_reason(errno));
    }
    iron_error error;
    bool seekable = !piped && os_path_kind(csv_path) == OS_FILE;
    if (input_source_read(file, piped ? "stdin" : csv_path, seekable, rules, source, &error) == IRON_OK) {
        (*source)->owns_file = !piped;
        return STATUS_OK;
    }
    if (!piped) {
        (void)fclose(file);
    }
    message("%s%s", error.result == IRON_ERROR_IO ? "ironstep: " : "", error.message);
    return status_of(error.result);
}

input_source *input_source_of_scenario(const iron_rules *rules)
{
    input_source *source = allocate(1, sizeof *source);
    source->plays_scenario = true;
    source->survey.ticks = iron_scenario_ticks(rules) < MOST_TICKS ? iron_scenario_ticks(rules) : MOST_TICKS;
    return source;
}

void warn_if_scenario_is_not_played(const iron_rules *rules, const char *why)
{
    if (iron_scenario_ticks(rules) > 0) {
        message("ironstep: warning: the rules' own 'inputs' are not played, since %s", why);
    }
}

void input_source_close(input_source *source)
{
    if (!source) {
        return;
    }
    if (source->owns_file) {
        (void)fclose(source->file);
    }
    if (!source->borrows_rows) {
        free(source->held);
    }
    free(source);
}

void input_source_add_bots(input_source *source, uint64_t seed)
{
    source->has_bots = true;
    source->seed = seed;
}

int input_source_hold(input_source *source)
{
    if (!source->file || source->held || !source->has_next) {
        return STATUS_OK;
    }
    read_again(source);
    hold_rows(source);
    fetch_row(source);
    const iron_error *error = &source->csv.table.error;
    return error->result == IRON_OK ? STATUS_OK : fail_with(error);
}

input_source *input_source_copy(const input_source *source, uint64_t seed)
{
    input_source *copy = allocate(1, sizeof *copy);
    *copy = *source;
    copy->seed = seed;
    copy->owns_file = false;
    copy->borrows_rows = true;
    return copy;
}

uint32_t input_source_players(const input_source *source)
{
    return source->survey.players;
}

iron_tick input_source_ticks(const input_source *source)
{
    return source->survey.ticks;
}

int input_source_status(const input_source *source)
{
    const iron_error *error = &source->csv.table.error;
    return error->result == IRON_OK ? STATUS_OK
                                    : fail(STATUS_IO, "the input changed during the match: %s", error->message);
}

static void clear_happenings(iron_frame *frame)
{
    frame->joins = 0;
    frame->leaves = 0;
    frame->command_count = 0;
}

static void add_command(iron_frame *frame, const iron_command *command)
{
    if (frame->command_count < IRON_MAX_COMMANDS) {
        frame->commands[frame->command_count++] = *command;
    }
}

static void add_happenings(iron_frame *frame, const input_row *row)
{
    if (row->has_command) {
        add_command(frame, &row->command);
    }
    if (row->seat & SEAT_JOIN) {
        frame->joins |= UINT64_C(1) << row->player;
    }
    if (row->seat & SEAT_LEAVE) {
        frame->leaves |= UINT64_C(1) << row->player;
    }
}

/* The rows of ticks that were skipped still set the input that holds. */
static void advance(input_source *source, iron_tick tick)
{
    if (tick != source->tick) {
        clear_happenings(&source->frame);
        source->tick = tick;
    }
    for (; source->has_next && source->next.tick <= tick; fetch_row(source)) {
        if (source->next.has_input) {
            source->frame.inputs[source->next.player] = source->next.input;
        }
        if (source->next.tick == tick) {
            add_happenings(&source->frame, &source->next);
        }
    }
}

const iron_frame *input_source_frame(input_source *source, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    if (source->plays_scenario) {
        iron_scenario_frame(world, &source->frame);
        return &source->frame;
    }
    if (source->file) {
        advance(source, info->tick + 1);
    } else {
        clear_happenings(&source->frame);
    }
    for (uint32_t player = 0; source->has_bots && player < IRON_MAX_PLAYERS; player++) {
        bool in_match = (info->joined >> player & 1) || (info->tick < 0 && player < info->players);
        if (in_match && !(source->survey.seen >> player & 1)) {
            iron_world_bot(world, player, source->seed, &source->frame);
        }
    }
    return &source->frame;
}

void input_source_player(input_source *source, const iron_world *world, iron_tick tick, uint32_t player,
                         iron_frame *frame)
{
    if (!source->file) {
        iron_world_bot(world, player, source->seed, frame);
        return;
    }
    advance(source, tick);
    if (player < IRON_MAX_PLAYERS) {
        frame->inputs[player] = source->frame.inputs[player];
    }
    for (uint32_t i = 0; i < source->frame.command_count; i++) {
        if (source->frame.commands[i].player == player) {
            add_command(frame, &source->frame.commands[i]);
        }
    }
}
