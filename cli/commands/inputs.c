#include "cli/csv/input_csv.h"
#include "cli/describe/describe.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <string.h>

/* The replay is read twice: first only to see which columns it needs. */
typedef struct csv_writer {
    iron_replay *replay;
    const iron_rules *rules; /* NULL if there are no commands, or they do not load here */
    bool surveying, json;
    bool needed[COLUMN_COUNT];
    uint64_t seen; /* the players who have had a row */
    iron_input inputs[IRON_MAX_PLAYERS];
    iron_tick last_row_tick;
} csv_writer;

static const char *column_name(const csv_writer *writer, size_t column)
{
    const iron_replay_info *info = iron_replay_describe(writer->replay);
    bool declared = column >= COLUMN_AXIS && column < COLUMN_AXIS + (size_t)info->axis_count;
    return input_column_name((input_column)column, declared ? info->axes[column - COLUMN_AXIS] : NULL);
}

/* The buttons are written after the axes. */
static size_t column_at(size_t place)
{
    if (place < COLUMN_BUTTONS || place >= COLUMN_SEAT) {
        return place;
    }
    return place + 1 < COLUMN_SEAT ? place + 1 : COLUMN_BUTTONS;
}

static void add_name(text_buffer *cell, const iron_rules *rules, iron_name name)
{
    const char *text = rules && name ? iron_rules_text(rules, name) : NULL;
    if (text && input_name_is_safe(text)) {
        text_add(cell, text);
    } else {
        text_format(cell, "0x%llx", (unsigned long long)name);
    }
}

/* These two return whether the cell is a number. */
static bool add_argument(text_buffer *cell, const iron_rules *rules, const iron_command *command, size_t index)
{
    const iron_command_info *info = rules ? iron_rules_command(rules, command->name) : NULL;
    int64_t value = command->arguments[index];
    bool declared = info && index < info->argument_count;
    if (declared && info->argument_types[index] == IRON_ARGUMENT_UNIT) {
        text_format(cell, "%lld", (long long)value);
        return true;
    }
    if (declared && info->argument_types[index] == IRON_ARGUMENT_NUMBER && value != INT64_MIN) {
        describe_number(cell, value);
        return true;
    }
    if (declared || value != 0) {
        add_name(cell, declared ? rules : NULL, (iron_name)value);
    }
    return false;
}

static bool add_cell(text_buffer *cell, const iron_rules *rules, const input_row *row, size_t column)
{
    if (column == COLUMN_PLAYER && row->player >= IRON_HOST) {
        text_format(cell, row->player == IRON_HOST ? "host" : "0x%x", (unsigned)row->player);
    } else if (column <= COLUMN_PLAYER) {
        text_format(cell, "%lld", (long long)(column == COLUMN_TICK ? row->tick : row->player));
        return true;
    } else if (column < COLUMN_SEAT && row->has_input) {
        text_format(cell, "%lld",
                    column == COLUMN_BUTTONS ? (long long)row->input.buttons : row->input.axes[column - COLUMN_AXIS]);
        return true;
    } else if (column == COLUMN_SEAT) {
        text_add(cell, input_seat_text(row->seat));
    } else if (column == COLUMN_COMMAND && row->has_command) {
        add_name(cell, rules && iron_rules_command(rules, row->command.name) ? rules : NULL, row->command.name);
    } else if (column >= COLUMN_ARGUMENT && row->has_command) {
        return add_argument(cell, rules, &row->command, column - COLUMN_ARGUMENT);
    }
    return false;
}

static void survey_row(csv_writer *writer, const input_row *row)
{
    text_buffer cell = {0};
    for (size_t column = COLUMN_AXIS; column < COLUMN_COUNT; column++) {
        if (!writer->needed[column]) {
            (void)add_cell(&cell, writer->rules, row, column);
            writer->needed[column] = column < COLUMN_SEAT ? row->input.axes[column - COLUMN_AXIS] != 0 : cell.size > 0;
            text_clear(&cell);
        }
    }
    text_release(&cell);
}

static void print_json_row(const csv_writer *writer, const input_row *row)
{
    json_writer line = json_line();
    for (size_t place = 0; place < COLUMN_COUNT; place++) {
        size_t column = column_at(place);
        text_buffer cell = {0};
        if (writer->needed[column] && add_cell(&cell, writer->rules, row, column)) {
            json_raw(&line, column_name(writer, column), text_string(&cell));
        } else if (cell.size > 0) {
            json_string(&line, column_name(writer, column), text_string(&cell));
        }
        text_release(&cell);
    }
    json_print(&line);
}

/* A NULL row is the header. */
static void print_csv_row(const csv_writer *writer, const input_row *row)
{
    text_buffer line = {0};
    for (size_t place = 0; place < COLUMN_COUNT; place++) {
        if (!writer->needed[column_at(place)]) {
            continue;
        }
        text_add(&line, place > 0 ? "," : "");
        if (row) {
            (void)add_cell(&line, writer->rules, row, column_at(place));
        } else {
            text_add(&line, column_name(writer, column_at(place)));
        }
    }
    print_line("%s", text_string(&line));
    text_release(&line);
}

static void put_row(csv_writer *writer, const input_row *row)
{
    writer->last_row_tick = row->tick;
    if (writer->surveying) {
        survey_row(writer, row);
    } else {
        (writer->json ? print_json_row : print_csv_row)(writer, row);
    }
}

/* A player's first row says whether the seat is filled from the start: it is unless the row has `join` or `empty`. */
static void put_player(csv_writer *writer, iron_tick tick, const iron_frame *frame, uint32_t player)
{
    uint64_t bit = UINT64_C(1) << player;
    input_row row = {.tick = tick, .player = player, .has_input = true, .input = frame->inputs[player]};
    uint32_t seat = (frame->joins & bit ? SEAT_JOIN : 0U) | (frame->leaves & bit ? SEAT_LEAVE : 0U);
    bool changed = memcmp(&row.input, &writer->inputs[player], sizeof row.input) != 0;
    bool sends = false;
    for (uint32_t i = 0; !(writer->seen & bit) && i < frame->command_count; i++) {
        sends = sends || frame->commands[i].player == player;
    }
    bool starts = player < iron_replay_describe(writer->replay)->players;
    if (!(writer->seen & bit) && (starts || seat || changed || sends)) {
        writer->seen |= bit;
        if (starts || !(seat & SEAT_JOIN)) {
            row.seat = starts ? 0 : SEAT_EMPTY;
            put_row(writer, &row);
            changed = false;
        }
    }
    if (changed || seat) {
        row.seat = seat;
        put_row(writer, &row);
    }
    writer->inputs[player] = row.input;
}

static void put_frame(csv_writer *writer, iron_tick tick, const iron_frame *frame)
{
    const iron_replay_info *info = iron_replay_describe(writer->replay);
    bool unchanged = tick > info->first_tick && !frame->joins && !frame->leaves && frame->command_count == 0 &&
                     memcmp(frame->inputs, writer->inputs, sizeof writer->inputs) == 0;
    for (uint32_t player = 0; !unchanged && player < IRON_MAX_PLAYERS; player++) {
        put_player(writer, tick, frame, player);
    }
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const iron_command *command = &frame->commands[i];
        writer->rules = writer->needed[COLUMN_COMMAND] ? writer->rules : replay_names(writer->replay);
        put_row(writer,
                &(input_row){.tick = tick, .player = command->player, .has_command = true, .command = *command});
    }
    /* A row that changes nothing keeps the length of the match. */
    if (tick == info->last_tick && writer->last_row_tick < tick) {
        bool seated = writer->seen & 1;
        put_row(writer,
                &(input_row){
                    .tick = tick, .player = seated ? 0 : IRON_HOST, .has_input = seated, .input = writer->inputs[0]});
    }
}

static iron_result put_frames(csv_writer *writer, iron_error *error)
{
    const iron_replay_info *info = iron_replay_describe(writer->replay);
    writer->seen = 0;
    writer->last_row_tick = -1;
    memset(writer->inputs, 0, sizeof writer->inputs);
    for (iron_tick tick = info->first_tick; tick <= info->last_tick && !print_failed(); tick++) {
        const iron_frame *frame = NULL;
        if (iron_replay_frame(writer->replay, tick, &frame, error) != IRON_OK) {
            return error->result;
        }
        put_frame(writer, tick, frame);
    }
    return IRON_OK;
}

static int write_inputs(const cli_arguments *arguments, iron_replay *replay)
{
    const char *path = argument_operand(arguments, 0);
    const iron_replay_info *info = iron_replay_describe(replay);
    csv_writer writer = {.replay = replay, .surveying = true, .json = argument_given(arguments, "json")};
    for (size_t column = 0; column < COLUMN_AXIS + (size_t)info->axis_count; column++) {
        writer.needed[column] = true;
    }
    iron_error error;
    iron_result result = put_frames(&writer, &error);
    writer.surveying = false;
    if (result == IRON_OK && !writer.json) {
        print_csv_row(&writer, NULL);
    }
    if (result != IRON_OK || put_frames(&writer, &error) != IRON_OK) {
        return replay_failure(path, &error);
    }
    if (writer.needed[COLUMN_COMMAND] && !writer.rules) {
        message("ironstep: note: commands are in hex, since the rules do not load here; they may need --plugin");
    }
    if (info->first_tick > 0) {
        message("ironstep: note: this replay starts from a snapshot, at tick %lld", (long long)info->first_tick);
    } else if (info->seed != 0) {
        message("ironstep: note: to play the same match again, record with --seed %llu",
                (unsigned long long)info->seed);
    }
    return replay_ending(path, replay);
}

static int run(const cli_arguments *arguments)
{
    return with_replay(arguments, write_inputs);
}

static const cli_option options[] = {CEILING_OPTIONS, {0}};

const cli_command inputs_command = {
    .name = "inputs",
    .operands = "REPLAY",
    .summary = "Write a replay's inputs as the CSV that record reads",
    .details = "Recording that CSV under the same rules and seed gives the same match. The columns for joins, leaves "
               "and commands are there only if the match had any.",
    .example = "ironstep inputs match.replay > match.csv",
    .options = options,
    .run = run,
};
