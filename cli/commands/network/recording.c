/* Where a peer's replays go, so that none of them costs the user another file. */
#include "base/os/path.h"
#include "cli/commands/network/match.h"
#include "cli/files/output.h"

#ifndef IRON_NO_UDP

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

/* After a rejoin or a resync, the file that is there holds the earlier part of this very match. */
static char *choose_replay_path(const char *output, const iron_world *world)
{
    if (iron_world_describe(world)->tick < 0) {
        return string_copy(output);
    }
    char *stem = replay_stem(output);
    const char *ending = output + strlen(stem);
    char *unused = unused_stem(stem, (const char *const[]){ending, NULL});
    char *path = string_format("%s%s", unused, ending);
    free(unused);
    free(stem);
    return path;
}

/* The session records from the moment it waits for players, so an old file is replaced only once there has been play.
 */
void recording_settle(match *self)
{
    if (!self->replay) {
        return;
    }
    const iron_session_info *info = iron_session_describe(self->session);
    if (self->replay_replaces && info->confirmed_tick < 0) {
        output_discard(self->replay);
        free(self->replay_path);
        self->replay_path = NULL;
    } else if (info->recording.result == IRON_OK) {
        (void)output_commit(self->replay, &self->recording);
    } else {
        output_keep(self->replay);
    }
    self->replay = NULL;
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
    self->replay_replaces = os_path_kind(path) == OS_FILE;
    if (output_open(path, OUTPUT_RECORDING, &self->replay, &self->recording) != IRON_OK ||
        iron_recorder_create(world, output_write, self->replay, &options, &recorder, &self->recording) != IRON_OK) {
        output_discard(self->replay);
        self->replay = NULL;
        free(path);
        return NULL;
    }
    free(self->replay_path);
    self->replay_path = path;
    return recorder;
}

#endif
