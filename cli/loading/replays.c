#include "cli/loading/replays.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/program/process.h"
#include "cli/files/input.h"
#include "cli/loading/load.h"
#include "cli/text/console.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

bool path_is_replay(const char *path)
{
    return string_ends_with(path, ".replay");
}

static void take_ceiling(const cli_arguments *arguments, const char *name, unsigned shift, uint64_t *ceiling)
{
    if (argument_given(arguments, name)) {
        *ceiling = (uint64_t)argument_integer(arguments, name, 0) << shift;
    }
}

static iron_replay_options with_ceilings(const cli_arguments *arguments)
{
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    take_ceiling(arguments, "max-memory", 20, &options.max_memory);
    take_ceiling(arguments, "max-size", 20, &options.max_bytes);
    take_ceiling(arguments, "max-ticks", 0, &options.max_ticks);
    take_ceiling(arguments, "max-work", 0, &options.max_work);
    return options;
}

uint32_t replays_at_once(const cli_arguments *arguments)
{
    enum { THREAD_BYTES = 80 << 20 }; /* its stack, and the heap that glibc reserves for it */
    uint64_t fitting = os_address_space() / (with_ceilings(arguments).max_memory + THREAD_BYTES);
    uint64_t wanted = (uint64_t)argument_integer(arguments, "jobs", os_processors());
    fitting = fitting > 0 ? fitting : 1;
    return (uint32_t)(wanted < fitting ? wanted : fitting);
}

static iron_result check_time(void *user, iron_error *error)
{
    const replay_timer *timer = user;
    char digits[IRON_FIX_TEXT_SIZE];
    if ((os_clock_ns() - timer->started_ns) / 1000 < (uint64_t)timer->seconds) {
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_LIMIT, "the replay takes longer than the ceiling of %s s",
                     iron_fix_format(timer->seconds, digits));
}

iron_result replay_open(const cli_arguments *arguments, const char *path, replay_timer *timer, iron_replay **replay,
                        iron_error *error)
{
    iron_replay_options options = with_ceilings(arguments);
    options.extensions = plugin_extensions(&options.extension_count);
    if (argument_given(arguments, "max-seconds")) {
        *timer = (replay_timer){argument_number(arguments, "max-seconds", 0), os_clock_ns()};
        options.check_ceiling = check_time;
        options.user = timer;
    }
    *replay = NULL;
    input_file_note(path);
    return iron_replay_open_file(path, &options, replay, error);
}

iron_result replay_check_ceilings(const cli_arguments *arguments, replay_timer *timer, uint64_t work, iron_error *error)
{
    uint64_t most = (uint64_t)argument_integer(arguments, "max-work", INT64_MAX);
    if (work > most) {
        return error_set(error, IRON_ERROR_LIMIT, "the replay passes the work ceiling of %llu",
                         (unsigned long long)most);
    }
    return argument_given(arguments, "max-seconds") ? check_time(timer, error) : IRON_OK;
}

/* The library's message names the ceiling, and cannot know the option. */
static const char *ceiling_advice(const iron_error *error)
{
    static const char *const hints[][2] = {{"pass the memory ceiling", "--max-memory MIB sets it"},
                                           {"more memory than the ceiling", "--max-memory MIB sets it"},
                                           {"unpacks to more than the ceiling", "--max-size MIB sets it"},
                                           {"is longer than the ceiling", "--max-ticks N sets it"}};
    for (size_t i = 0; error->result == IRON_ERROR_LIMIT && i < COUNT_OF(hints); i++) {
        if (strstr(error->message, hints[i][0])) {
            return hints[i][1];
        }
    }
    return NULL;
}

int replay_explain(const char *path, iron_error *error)
{
    const char *advice = plugin_advice(error) ? plugin_advice(error) : ceiling_advice(error);
    char *named = string_format("%s:", path);
    if (!strstr(error->message, named)) {
        (void)error_set(error, error->result, "%s %s", named, error->message);
    }
    free(named);
    if (advice) {
        (void)error_set(error, error->result, "%s; %s", error->message, advice);
    }
    /* Rules that do not load are the file's fault here, not the user's. */
    return error->result == IRON_ERROR_RULES ? STATUS_DAMAGED : status_of(error->result);
}

int replay_failure(const char *path, iron_error *error)
{
    int status = replay_explain(path, error);
    return fail(status, "%s", error->message);
}

int replay_ending(const char *path, const iron_replay *replay)
{
    iron_error error;
    return iron_replay_status(replay, &error) == IRON_OK ? STATUS_OK : replay_failure(path, &error);
}

const iron_rules *replay_names(iron_replay *replay)
{
    const iron_rules *rules = NULL;
    if (iron_replay_rules(replay, &rules, NULL) == IRON_ERROR_MEMORY) {
        out_of_memory();
    }
    return rules;
}

int with_replay(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, iron_replay *replay))
{
    const char *path = argument_operand(arguments, 0);
    replay_timer timer;
    iron_replay *replay = NULL;
    iron_error error;
    if (replay_open(arguments, path, &timer, &replay, &error) != IRON_OK) {
        return replay_failure(path, &error);
    }
    int status = use(arguments, replay);
    iron_replay_destroy(replay);
    return status;
}

static int refuse_tick(const char *path, const iron_replay *replay, iron_tick tick)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    int status = status_worse(STATUS_USAGE, replay_ending(path, replay));
    if (info->ticks == 0) {
        return fail(status, "%s holds no ticks", path);
    }
    return fail(status, "%s holds ticks %lld to %lld, and not tick %lld", path, (long long)info->first_tick,
                (long long)info->last_tick, (long long)tick);
}

static int play_range(const cli_arguments *arguments, iron_player *player, playback wanted)
{
    const iron_player_info *now = iron_player_describe(player);
    iron_error error;
    int status = STATUS_OK;
    while (status == STATUS_OK && now->tick < wanted.last && !print_failed()) {
        bool seeks = wanted.seek && now->tick + 1 < wanted.first;
        if ((seeks ? iron_player_seek(player, wanted.first, &error) : iron_player_step(player, &error)) != IRON_OK) {
            return replay_failure(argument_operand(arguments, 0), &error);
        }
        if (now->tick >= wanted.first) {
            status = wanted.show(arguments, now->world);
        }
    }
    if (status == STATUS_OK && now->diverged_tick >= 0 && !argument_given(arguments, "rules")) {
        return fail(STATUS_DIVERGED, "%s: this run differs from the recording at tick %lld; 'ironstep verify' says how",
                    argument_operand(arguments, 0), (long long)now->diverged_tick);
    }
    return status;
}

static int play(const cli_arguments *arguments, iron_replay *replay, const iron_rules *rules, playback wanted)
{
    const char *path = argument_operand(arguments, 0);
    const iron_replay_info *info = iron_replay_describe(replay);
    bool asks_for_a_tick = wanted.first > 0 || wanted.last != PLAYBACK_END;
    wanted.first = wanted.first == PLAYBACK_END ? info->last_tick : wanted.first;
    if (asks_for_a_tick && (info->ticks == 0 || wanted.first > info->last_tick || wanted.last < info->first_tick)) {
        return refuse_tick(path, replay, wanted.first);
    }
    wanted.last = wanted.last < info->last_tick ? wanted.last : info->last_tick;
    iron_player *player = NULL;
    iron_error error;
    if (iron_player_create(replay, rules, &player, &error) != IRON_OK) {
        return replay_failure(path, &error);
    }
    int status = play_range(arguments, player, wanted);
    iron_player_destroy(player);
    return status == STATUS_OK ? replay_ending(path, replay) : status;
}

int playback_run(const cli_arguments *arguments, playback wanted)
{
    if (wanted.first > wanted.last) {
        return usage_error(arguments, "--from %lld is after --to %lld", (long long)wanted.first,
                           (long long)wanted.last);
    }
    const char *path = argument_operand(arguments, 0);
    iron_rules *rules = NULL;
    replay_timer timer;
    iron_replay *replay = NULL;
    iron_error error;
    int status = load_other_rules(arguments, &rules);
    if (status == STATUS_OK) {
        status = replay_open(arguments, path, &timer, &replay, &error) == IRON_OK
                     ? play(arguments, replay, rules, wanted)
                     : replay_failure(path, &error);
    }
    iron_replay_destroy(replay);
    iron_rules_destroy(rules);
    return status;
}

bool show_tick_progress(void *unused, int64_t done, int64_t ticks)
{
    (void)unused;
    progress_show("ticks", (uint64_t)done, (uint64_t)ticks);
    return true;
}

void print_tally(const size_t *counts, const char *const *words, size_t kinds)
{
    text_buffer listed = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < kinds; i++) {
        if (counts[i] > 0) {
            text_format(&listed, "%s %llu %s", total > 0 ? "," : ":", (unsigned long long)counts[i], words[i]);
        }
        total += counts[i];
    }
    print_line("%llu replays%s", (unsigned long long)total, text_string(&listed));
    text_release(&listed);
}
