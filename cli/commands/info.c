#include "cli/describe/describe.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

typedef struct byte_share {
    const char *name;
    uint64_t bytes;
} byte_share;

enum { SHARE_COUNT = 7 };

/* By iron_fork. */
static const struct {
    const char *name, *meaning;
} FORKS[] = {
    {"none", ""},
    {"overruled", "this peer was cut off, and the majority played on differently"},
    {"cut_off", "this peer ended without a majority, which may have played on differently"},
    {"chosen", "play went on without a majority"},
};

static void list_shares(const iron_replay_info *info, byte_share shares[SHARE_COUNT])
{
    shares[0] = (byte_share){"header", info->header_bytes};
    shares[1] = (byte_share){"inputs", info->input_bytes};
    shares[2] = (byte_share){"hashes", info->hash_bytes};
    shares[3] = (byte_share){"keyframes", info->keyframe_bytes};
    shares[4] = (byte_share){"changes", info->change_bytes};
    shares[5] = (byte_share){"index", info->index_bytes};
    shares[6] = (byte_share){"total", info->total_bytes};
}

/* Those who start the match, and those who come later. */
static uint32_t count_players(const iron_replay_info *info)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        count += seat < info->players || (info->seats >> seat & 1);
    }
    return count;
}

static const char *condition(const iron_replay *replay)
{
    iron_result status = iron_replay_status(replay, NULL);
    if (status == IRON_OK) {
        return iron_replay_describe(replay)->repaired ? "repaired" : "whole";
    }
    return status == IRON_ERROR_INCOMPLETE ? "incomplete" : "damaged";
}

static bool has_ending(const iron_replay *replay)
{
    return iron_replay_status(replay, NULL) == IRON_OK && !iron_replay_describe(replay)->repaired;
}

static void json_names(json_writer *json, const char *key, const char *const *names, uint32_t count)
{
    json_array(json, key);
    for (uint32_t i = 0; i < count; i++) {
        json_string(json, NULL, names[i]);
    }
    json_array_end(json);
}

static void json_rules(json_writer *json, const iron_replay *replay)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    json_object(json, "rules");
    json_string(json, "name", info->rules->name);
    json_integer(json, "revision", info->rules->revision);
    json_hash(json, "identity", info->rules->identity);
    json_array(json, "files");
    for (uint32_t i = 0; iron_replay_source(replay, i); i++) {
        json_string(json, NULL, iron_replay_source(replay, i)->name);
    }
    json_array_end(json);
    json_object_end(json);
    json_names(json, "buttons", info->buttons, info->button_count);
    json_names(json, "axes", info->axes, info->axis_count);
    json_array(json, "extensions");
    for (uint32_t i = 0; iron_replay_extension(replay, i); i++) {
        const iron_replay_extension_info *extension = iron_replay_extension(replay, i);
        json_object(json, NULL);
        json_string(json, "name", extension->name);
        json_integer(json, "version", extension->version);
        json_hash(json, "data_hash", extension->data_hash);
        json_object_end(json);
    }
    json_array_end(json);
}

static void print_as_json(const char *path, iron_replay *replay, const byte_share *shares)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    json_writer line = json_line();
    json_string(&line, "file", path);
    json_string(&line, "condition", condition(replay));
    json_integer(&line, "format", info->format);
    json_string(&line, "library", info->library);
    json_string(&line, "detail", info->detail == IRON_DETAIL_FULL ? "full" : "compact");
    json_unsigned(&line, "seed", info->seed);
    json_integer(&line, "players", count_players(info));
    json_integer(&line, "ticks", info->ticks);
    json_integer(&line, "first_tick", info->first_tick);
    json_integer(&line, "tick_rate", info->rules->tick_rate);
    json_unsigned(&line, "keyframes", info->keyframes);
    if (has_ending(replay)) {
        json_hash(&line, "final_hash", info->final_hash);
        json_outcome_members(&line, info->ended ? replay_names(replay) : NULL, info->ended, info->result, info->winner);
    }
    if (info->fork != IRON_FORK_NONE) {
        json_string(&line, "fork", FORKS[info->fork].name);
        json_integer(&line, "fork_tick", info->fork_tick);
    }
    json_rules(&line, replay);
    json_object(&line, "metadata");
    for (uint32_t i = 0; iron_replay_metadata(replay, i); i++) {
        json_string(&line, iron_replay_metadata(replay, i)->key, iron_replay_metadata(replay, i)->value);
    }
    json_object_end(&line);
    json_object(&line, "bytes");
    for (size_t i = 0; i < SHARE_COUNT; i++) {
        json_unsigned(&line, shares[i].name, shares[i].bytes);
    }
    json_object_end(&line);
    json_print(&line);
}

/* Prints `value`, unless it is empty, and clears it. */
static void print_row(const char *label, text_buffer *value)
{
    if (value->size > 0) {
        print_line("%-12s%s", label, text_string(value));
    }
    text_release(value);
}

static void print_names(const char *label, const char *const *names, uint32_t count)
{
    text_buffer value = {0};
    for (uint32_t i = 0; i < count; i++) {
        text_format(&value, "%s%s", i ? ", " : "", names[i]);
    }
    print_row(label, &value);
}

static void print_rules(const iron_replay *replay)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    print_line("rules       %s, revision %u, identity %016llx", info->rules->name[0] ? info->rules->name : "unnamed",
               (unsigned)info->rules->revision, (unsigned long long)info->rules->identity);
    text_buffer value = {0};
    for (uint32_t i = 0; iron_replay_source(replay, i); i++) {
        text_format(&value, "%s%s", i ? ", " : "", iron_replay_source(replay, i)->name);
    }
    print_row("sources", &value);
    for (uint32_t i = 0; iron_replay_extension(replay, i); i++) {
        print_line("extension   %s, version %u", iron_replay_extension(replay, i)->name,
                   (unsigned)iron_replay_extension(replay, i)->version);
    }
    print_names("buttons", info->buttons, info->button_count);
    print_names("axes", info->axes, info->axis_count);
}

static void print_as_text(const char *path, iron_replay *replay, const byte_share *shares)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    print_line("file        %s (%s)", path, condition(replay));
    print_line("format      %u, %s detail, recorded by Ironstep %s", (unsigned)info->format,
               info->detail == IRON_DETAIL_FULL ? "full" : "compact", info->library);
    print_rules(replay);
    print_line("seed        %llu", (unsigned long long)info->seed);
    print_line("players     %u", (unsigned)count_players(info));
    text_buffer value = {0};
    describe_duration(&value, info->ticks, info->rules->tick_rate);
    text_format(&value, " at %u a second", (unsigned)info->rules->tick_rate);
    if (info->first_tick > 0) {
        text_format(&value, ", from tick %lld", (long long)info->first_tick);
    }
    print_row("length", &value);
    if (info->fork != IRON_FORK_NONE) {
        print_line("fork        from tick %lld: %s", (long long)info->fork_tick, FORKS[info->fork].meaning);
    }
    if (has_ending(replay)) {
        print_line("final hash  %016llx", (unsigned long long)info->final_hash);
    }
    if (has_ending(replay) && info->ended) {
        describe_outcome(&value, replay_names(replay), info->result, info->winner);
        print_row("outcome", &value);
    }
    for (uint32_t i = 0; iron_replay_metadata(replay, i); i++) {
        print_line("metadata    %s = %s", iron_replay_metadata(replay, i)->key, iron_replay_metadata(replay, i)->value);
    }
    print_line("bytes");
    for (size_t i = 0; i < SHARE_COUNT; i++) {
        print_line("  %-10s%10llu", shares[i].name, (unsigned long long)shares[i].bytes);
    }
}

static int show(const cli_arguments *arguments, iron_replay *replay)
{
    const char *path = argument_operand(arguments, 0);
    byte_share shares[SHARE_COUNT];
    list_shares(iron_replay_describe(replay), shares);
    (argument_given(arguments, "json") ? print_as_json : print_as_text)(path, replay, shares);
    return replay_ending(path, replay);
}

static int run(const cli_arguments *arguments)
{
    return with_replay(arguments, show);
}

static const cli_option options[] = {CEILING_OPTIONS, {0}};

const cli_command info_command = {
    .name = "info",
    .operands = "REPLAY",
    .summary = "Show a replay's header, and what its bytes are spent on",
    .details = "It checks the file's structure and runs nothing, so it needs no plugins.",
    .example = "ironstep info match.replay",
    .options = options,
    .run = run,
};
