#include "cli/commands/bless/rerecord.h"

#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/loading/replays.h"

#include <stdlib.h>
#include <string.h>

typedef struct golden {
    const cli_arguments *arguments;
    replay_timer timer;
    iron_replay *replay;
    const iron_rules *rules;     /* to record under; NULL for the recorded ones */
    const iron_rules *old_rules; /* NULL if they do not load here as they were recorded */
    iron_rules *reloaded;
    iron_report *report;
    input_carrier *carrier; /* NULL under its own rules */
    iron_player *before, *after;
    iron_world *renamed; /* plays in place of `after` when there is a --rename, which a player cannot follow */
    uint64_t renamed_work;
    iron_recorder *recorder;
    output_file *output;
} golden;

/* The recorded texts with today's plugins, for when an extension's version or data is what changed. */
static iron_result reload_rules(golden *self, iron_error *error)
{
    iron_rules_options options;
    rules_options_prepare(&options);
    options.report = NULL;
    uint32_t count = 0;
    while (iron_replay_source(self->replay, count)) {
        count++;
    }
    while (iron_replay_limit(self->replay, options.limit_count)) {
        options.limit_count++;
    }
    iron_source *sources = allocate(count, sizeof *sources);
    iron_param *limits = allocate(options.limit_count, sizeof *limits);
    for (uint32_t i = 0; i < count; i++) {
        sources[i] = *iron_replay_source(self->replay, i);
    }
    for (uint32_t i = 0; i < options.limit_count; i++) {
        limits[i] = *iron_replay_limit(self->replay, i);
    }
    options.limits = limits;
    iron_result result = iron_rules_load_sources(sources, count, &options, &self->reloaded, error);
    free(sources);
    free(limits);
    return result;
}

static bool holds_rules(const golden *self)
{
    for (uint32_t i = 0; self->rules && self->old_rules; i++) {
        const iron_source *held = iron_replay_source(self->replay, i);
        const iron_source *given = iron_rules_source(self->rules, i);
        if (!held || !given) {
            return held == given;
        }
        if (strcmp(held->name, given->name) != 0 || held->size != given->size ||
            memcmp(held->text, given->text, held->size) != 0) {
            return false;
        }
    }
    return !self->rules;
}

static iron_result examine(golden *self, bool *changed, iron_error *error)
{
    iron_result result = iron_replay_status(self->replay, error);
    result = result == IRON_OK ? iron_replay_rules(self->replay, &self->old_rules, error) : result;
    if (result == IRON_ERROR_UNSUPPORTED) {
        result = reload_rules(self, error);
        /* With other rules given, these would only have named the commands. */
        result = self->rules && result != IRON_ERROR_MEMORY ? IRON_OK : result;
        self->rules = self->rules ? self->rules : self->reloaded;
    }
    if (result != IRON_OK) {
        return result;
    }
    iron_verify_options options;
    iron_verify_options_init(&options, sizeof options);
    options.rules = self->rules;
    result = iron_replay_verify(self->replay, &options, &self->report, error);
    *changed = result != IRON_OK || !holds_rules(self);
    return result == IRON_ERROR_DIVERGED && self->report ? IRON_OK : result;
}

static bool may_drop(const cli_arguments *arguments, const char *name)
{
    for (size_t i = 0; argument_repeated(arguments, "drop", i); i++) {
        if (strcmp(argument_repeated(arguments, "drop", i), name) == 0) {
            return true;
        }
    }
    return false;
}

static iron_result refuse_to_lose(const golden *self, const input_losses *losses, iron_error *error)
{
    text_buffer lost = {0};
    const char *first = NULL;
    for (size_t i = 0; i < losses->count; i++) {
        if (!may_drop(self->arguments, losses->all[i].name)) {
            text_add(&lost, first ? "; " : "");
            input_loss_describe(&lost, &losses->all[i]);
            first = first ? first : losses->all[i].name;
        }
    }
    iron_result result =
        !first ? IRON_OK
               : error_set(error, IRON_ERROR_ARGUMENT,
                           "it is left as it is, since these rules have no place for %.600s. Carry input over "
                           "with --rename %s=NEW, or let it go with --drop %s",
                           text_string(&lost), first, first);
    text_release(&lost);
    return result;
}

/* Goes through the input once, without playing it. */
static iron_result find_losses(golden *self, input_losses *losses, iron_error *error)
{
    const iron_replay_info *info = iron_replay_describe(self->replay);
    self->carrier =
        carrier_create(self->arguments, info, self->old_rules ? self->old_rules : self->reloaded, self->rules);
    for (iron_tick tick = info->first_tick; tick <= info->last_tick; tick++) {
        const iron_frame *frame = NULL;
        if (iron_replay_frame(self->replay, tick, &frame, error) != IRON_OK) {
            return error->result;
        }
        (void)carrier_carry(self->carrier, tick, frame, losses);
    }
    return refuse_to_lose(self, losses, error);
}

static iron_result start_new_match(golden *self, iron_error *error)
{
    iron_result result = iron_player_create(self->replay, self->rules, &self->after, error);
    if (result == IRON_OK && self->carrier && argument_given(self->arguments, "rename")) {
        self->renamed = iron_player_take_over(self->after);
        self->after = NULL;
    }
    return result;
}

static const iron_world *new_world(const golden *self)
{
    return self->renamed ? self->renamed : iron_player_describe(self->after)->world;
}

/* Without a player, the ceilings on work and time are checked here, between ticks. */
static iron_result step_renamed(golden *self, const iron_frame **frame, iron_error *error)
{
    const iron_world_info *info = iron_world_describe(self->renamed);
    if (iron_replay_frame(self->replay, info->tick + 1, frame, error) != IRON_OK) {
        return error->result;
    }
    *frame = carrier_carry(self->carrier, info->tick + 1, *frame, NULL);
    iron_world_step(self->renamed, *frame);
    self->renamed_work += info->work;
    return replay_check_ceilings(self->arguments, &self->timer, self->renamed_work, error);
}

static iron_result record_next_tick(golden *self, iron_error *error)
{
    const iron_frame *frame = NULL;
    iron_result result = self->renamed ? step_renamed(self, &frame, error) : iron_player_step(self->after, error);
    frame = self->renamed ? frame : iron_player_describe(self->after)->frame;
    return result == IRON_OK ? iron_recorder_add(self->recorder, new_world(self), frame, error) : result;
}

static iron_result write_nowhere(void *user, const void *bytes, size_t size, iron_error *error)
{
    (void)user, (void)bytes, (void)size, (void)error;
    return IRON_OK;
}

static iron_result start_recorder(golden *self, iron_error *error)
{
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    options.detail = iron_replay_describe(self->replay)->detail;
    while (iron_replay_metadata(self->replay, options.metadata_count)) {
        options.metadata_count++;
    }
    iron_metadata *metadata = allocate(options.metadata_count, sizeof *metadata);
    for (uint32_t i = 0; i < options.metadata_count; i++) {
        metadata[i] = *iron_replay_metadata(self->replay, i);
    }
    options.metadata = metadata;
    iron_result result = iron_recorder_create(new_world(self), self->output ? output_write : write_nowhere,
                                              self->output, &options, &self->recorder, error);
    free(metadata);
    return result;
}

/* The old events can be had only while this build still plays the old rules as they were recorded. */
static iron_result follow_old_match(golden *self, story *changes, bool *following, iron_error *error)
{
    const iron_player_info *before = iron_player_describe(self->before);
    iron_result result = iron_player_step(self->before, error);
    *following =
        result == IRON_OK && before->diverged_tick < 0 && story_compare(changes, before->world, new_world(self));
    return result;
}

static iron_result play(golden *self, story *changes, iron_error *error)
{
    const iron_replay_info *info = iron_replay_describe(self->replay);
    const iron_world_info *after = iron_world_describe(new_world(self));
    bool following = self->rules && self->old_rules && (self->renamed || self->report->tick >= 0);
    if (following && iron_player_create(self->replay, NULL, &self->before, error) != IRON_OK) {
        return error->result;
    }
    while (after->tick < info->last_tick) {
        if (record_next_tick(self, error) != IRON_OK ||
            (following && follow_old_match(self, changes, &following, error) != IRON_OK)) {
            return error->result;
        }
    }
    if (!self->renamed) { /* the report is of a run without the renamed input */
        story_add_fields(changes, self->report);
    } else if (changes->line_count == 0 && !following) {
        text_add(&changes->lines[changes->line_count++],
                 "the old match does not play here as it was recorded, so the changes in play are not known");
    }
    story_add_outcome(changes, info, self->old_rules, after);
    return iron_recorder_finish(self->recorder, new_world(self), error);
}

iron_result rerecord(const cli_arguments *arguments, const char *path, const iron_rules *rules, rerecording *done,
                     iron_error *error)
{
    golden self = {.arguments = arguments, .rules = rules};
    iron_result result = replay_open(arguments, path, &self.timer, &self.replay, error);
    result = result == IRON_OK ? examine(&self, &done->changed, error) : result;
    /* A golden that holds the new rules has been renamed already. */
    if (result == IRON_OK && self.rules && !holds_rules(&self)) {
        result = find_losses(&self, &done->losses, error);
    }
    if (result == IRON_OK && done->changed) {
        result =
            argument_given(arguments, "dry-run") ? IRON_OK : output_open(path, OUTPUT_IN_PLACE, &self.output, error);
        result = result == IRON_OK ? start_new_match(&self, error) : result;
        result = result == IRON_OK ? start_recorder(&self, error) : result;
        result = result == IRON_OK ? play(&self, &done->changes, error) : result;
    }
    iron_recorder_destroy(self.recorder);
    iron_player_destroy(self.before);
    iron_player_destroy(self.after);
    iron_world_destroy(self.renamed);
    carrier_destroy(self.carrier);
    iron_report_destroy(self.report);
    iron_replay_destroy(self.replay); /* before the commit, since Windows replaces no file that is open */
    iron_rules_destroy(self.reloaded);
    if (result == IRON_OK && self.output) {
        return output_commit(self.output, error);
    }
    output_discard(self.output);
    return result;
}
