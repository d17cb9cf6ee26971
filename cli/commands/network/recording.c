/* Where a peer's replays go, so that none of them costs the user another file. */
#include "cli/commands/network/match.h"

#ifndef IRON_NO_UDP

#include "cli/files/files.h"
#include "cli/support/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char replay_ending[] = ".replay";

char *replay_stem(const char *path)
{
    char *stem = string_copy(path);
    if (string_ends_with(stem, replay_ending)) {
        stem[strlen(stem) - strlen(replay_ending)] = '\0';
    }
    return stem;
}

char *unused_stem(const char *stem, const char *ending)
{
    for (uint32_t number = 1;; number++) {
        char *numbered = number == 1 ? string_copy(stem) : string_format("%s-%u", stem, (unsigned)number);
        char *path = string_format("%s%s", numbered, ending);
        bool unused = system_path_kind(path) != PATH_FILE;
        free(path);
        if (unused) {
            return numbered;
        }
        free(numbered);
    }
}

/* After a rejoin or a resync, the file that is there holds the earlier part of this very match. */
static char *choose_replay_path(const char *output, const iron_world *world)
{
    if (iron_world_describe(world)->tick < 0) {
        return string_copy(output);
    }
    char *stem = replay_stem(output);
    const char *ending = output + strlen(stem);
    char *unused = unused_stem(stem, ending);
    char *path = string_format("%s%s", unused, ending);
    free(unused);
    free(stem);
    return path;
}

iron_result recording_check(const match *self, iron_error *error)
{
    const cli_arguments *arguments = self->arguments;
    const char *path = argument_text(arguments, "output", NULL);
    const char *others[] = {argument_operand(arguments, 0),
                            role_joins(self->role) ? argument_operand(arguments, 1) : NULL,
                            argument_text(arguments, "inputs", NULL), argument_text(arguments, "token", NULL)};
    output_file *trial = NULL;
    if (!path || system_path_kind(path) == PATH_DEVICE) {
        return IRON_OK;
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i] && is_same_file(path, others[i])) {
            return error_set(error, IRON_ERROR_ARGUMENT, "the replay would replace %s, which the match needs", path);
        }
    }
    iron_result result = output_open(path, &trial, error);
    output_discard(trial);
    return result;
}

/* The session records from the moment it waits for players, so an old file is replaced only once there has been play.
 */
void recording_settle(match *self)
{
    if (!self->draft_path) {
        return;
    }
    const iron_session_info *info = iron_session_describe(self->session);
    char *target = system_real_path(self->replay_path);
    if (info->confirmed_tick < 0) {
        system_remove(self->draft_path);
        free(self->replay_path);
        self->replay_path = NULL;
    } else if (info->recording.result == IRON_OK && !system_replace(self->draft_path, target)) {
        (void)error_set(&self->recording, IRON_ERROR_IO, "cannot replace %s with %s: %s", self->replay_path,
                        self->draft_path, strerror(errno));
    }
    free(target);
    free(self->draft_path);
    self->draft_path = NULL;
}

static char *choose_draft_path(const char *path)
{
    char *target = system_real_path(path);
    char *stem = unused_stem(target, ".partial");
    char *draft = string_format("%s.partial", stem);
    free(stem);
    free(target);
    return draft;
}

iron_recorder *recording_start(void *user, const iron_world *world)
{
    match *self = user;
    iron_recorder_options options;
    iron_recorder *recorder = NULL;
    iron_recorder_options_init(&options, sizeof options);
    if (strcmp(argument_text(self->arguments, "detail", ""), "full") == 0) {
        options.detail = IRON_DETAIL_FULL;
    }
    recording_settle(self);
    char *path = choose_replay_path(argument_text(self->arguments, "output", ""), world);
    char *draft = system_path_kind(path) == PATH_FILE ? choose_draft_path(path) : NULL;
    if (iron_recorder_create_file(world, draft ? draft : path, &options, &recorder, &self->recording) != IRON_OK) {
        free(draft);
        free(path);
        return NULL;
    }
    free(self->replay_path);
    self->replay_path = path;
    self->draft_path = draft;
    return recorder;
}

#endif
