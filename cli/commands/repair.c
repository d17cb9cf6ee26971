#include "base/os/path.h"
#include "cli/describe/describe.h"
#include "cli/files/output.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

typedef struct salvage {
    iron_error was; /* what was wrong, if anything */
    int64_t ticks;
    uint32_t tick_rate;
} salvage;

/* The replay is closed before the commit, since Windows replaces no file that is open. */
static int write_repaired(const cli_arguments *arguments, salvage *kept)
{
    const char *path = argument_operand(arguments, 0);
    replay_timer timer;
    iron_replay *replay = NULL;
    output_file *output = NULL;
    iron_error error;
    if (replay_open(arguments, path, &timer, &replay, &error) != IRON_OK) {
        return replay_failure(path, &error);
    }
    (void)iron_replay_status(replay, &kept->was);
    kept->ticks = iron_replay_describe(replay)->ticks;
    kept->tick_rate = iron_replay_describe(replay)->rules->tick_rate;
    bool written =
        output_open(argument_text(arguments, "output", ""),
                    os_path_same_file(path, argument_text(arguments, "output", "")) ? OUTPUT_IN_PLACE : OUTPUT_PLAIN,
                    &output, &error) == IRON_OK &&
        iron_replay_repair(replay, output_write, output, &error) == IRON_OK;
    iron_replay_destroy(replay);
    if (!written) {
        output_discard(output);
    }
    return written && output_commit(output, &error) == IRON_OK ? STATUS_OK : fail_with(&error);
}

static int run(const cli_arguments *arguments)
{
    const char *path = argument_text(arguments, "output", "");
    salvage kept = {0};
    int status = write_repaired(arguments, &kept);
    if (status != STATUS_OK) {
        return status;
    }
    if (argument_given(arguments, "json")) {
        json_writer line = json_line();
        json_string(&line, "file", path);
        json_integer(&line, "ticks", kept.ticks);
        json_string(&line, "fault", kept.was.result == IRON_OK ? NULL : kept.was.message);
        json_print(&line);
        return STATUS_OK;
    }
    text_buffer length = {0};
    describe_duration(&length, kept.ticks, kept.tick_rate);
    print_line("%s: kept %s", path, text_string(&length));
    print_line("  %s", kept.was.result == IRON_OK ? "the replay was whole already" : kept.was.message);
    text_release(&length);
    return STATUS_OK;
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
    .details = "It keeps every whole chunk before the cut or the damage. OUT may be REPLAY itself.",
    .example = "ironstep repair crashed.replay -o saved.replay",
    .options = options,
    .run = run,
};
