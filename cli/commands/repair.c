#include "base/os/path.h"
#include "cli/describe/describe.h"
#include "cli/files/original.h"
#include "cli/files/output.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct repair {
    const char *from, *to;
    iron_error fault; /* what was wrong, if anything */
    int64_t ticks;
    uint32_t tick_rate;
    repair_loss loss;
    char *original; /* where a copy was kept, or NULL */
} repair;

/* Leaves `output` written, for the caller to commit. */
static iron_result write_repaired(repair *self, iron_replay *replay, output_file **output, iron_error *error)
{
    bool in_place = os_path_same_file(self->from, self->to);
    (void)iron_replay_status(replay, &self->fault);
    self->ticks = iron_replay_describe(replay)->ticks;
    self->tick_rate = iron_replay_describe(replay)->rules->tick_rate;
    iron_result result = original_measure_loss(self->from, replay, &self->loss, error);
    if (result == IRON_OK && self->ticks == 0 && self->fault.result != IRON_OK) {
        return error_set(error, IRON_ERROR_DAMAGED,
                         "nothing is written for %s, since a repair would keep no tick and lose %" PRIu64
                         " of its %" PRIu64 " bytes: %s",
                         self->from, self->loss.lost_bytes, self->loss.file_bytes, self->fault.message);
    }
    result =
        result == IRON_OK ? output_open(self->to, in_place ? OUTPUT_IN_PLACE : OUTPUT_PLAIN, output, error) : result;
    result = result == IRON_OK ? iron_replay_repair(replay, output_write, *output, error) : result;
    return result == IRON_OK && in_place && !self->loss.only_a_tail ? original_keep(self->from, &self->original, error)
                                                                    : result;
}

static void print_as_json(const repair *self)
{
    json_writer line = json_line();
    json_string(&line, "file", self->to);
    json_integer(&line, "ticks", self->ticks);
    json_string(&line, "fault", self->fault.result == IRON_OK ? NULL : self->fault.message);
    json_unsigned(&line, "lost_bytes", self->loss.lost_bytes);
    if (self->original) {
        json_string(&line, "original", self->original);
    }
    json_print(&line);
}

static void print_as_text(const repair *self)
{
    text_buffer length = {0};
    describe_duration(&length, self->ticks, self->tick_rate);
    print_line("%s: kept %s", self->to, text_string(&length));
    print_line("  %s", self->fault.result == IRON_OK ? "the replay was whole already" : self->fault.message);
    if (self->loss.lost_bytes > 0) {
        print_line("  lost %" PRIu64 " of %" PRIu64 " bytes: %s", self->loss.lost_bytes, self->loss.file_bytes,
                   self->loss.only_a_tail ? "the tail that was cut" : "all that follows the damage");
    }
    if (self->original) {
        print_line("  the original is kept as %s", self->original);
    }
    text_release(&length);
}

static int run(const cli_arguments *arguments)
{
    repair self = {.from = argument_operand(arguments, 0), .to = argument_text(arguments, "output", "")};
    replay_timer timer;
    iron_replay *replay = NULL;
    output_file *output = NULL;
    iron_error error;
    if (replay_open(arguments, self.from, &timer, &replay, &error) != IRON_OK) {
        return replay_failure(self.from, &error);
    }
    iron_result result = write_repaired(&self, replay, &output, &error);
    iron_replay_destroy(replay); /* before the commit, since Windows may replace no file that is open */
    if (result == IRON_OK) {
        result = output_commit(output, &error);
    } else {
        output_discard(output);
    }
    if (result == IRON_OK) {
        (argument_given(arguments, "json") ? print_as_json : print_as_text)(&self);
    }
    free(self.original);
    return result == IRON_OK ? STATUS_OK : fail_with(&error);
}

static const cli_option options[] = {
    REQUIRED_OUTPUT_OPTION(OPTION_FILE, "OUT", "the replay to write"),
    CEILING_OPTIONS,
    {0},
};

const cli_command repair_command = {
    .name = "repair",
    .operands = "REPLAY",
    .summary = "Close a replay that was cut short",
    .details = "It keeps every whole chunk before the cut or the damage, and says how much is lost. OUT may be REPLAY "
               "itself: if more than a cut tail would go, the original is then kept as REPLAY.damaged. If no tick "
               "would be left, nothing is written, whatever OUT is.",
    .example = "ironstep repair crashed.replay -o saved.replay",
    .options = options,
    .run = run,
};
