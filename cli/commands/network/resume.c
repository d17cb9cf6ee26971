#include "cli/commands/network/resume.h"

#include "cli/loading/load.h"
#include "cli/text/console.h"

static int open_snapshot(saved_match *self, const char *path, const iron_rules *rules)
{
    iron_error error;
    return iron_world_create(rules, NULL, &self->world, &error) == IRON_OK ? load_snapshot(path, false, self->world)
                                                                           : fail_with(&error);
}

/* A replay that a crash cut short serves as far as it goes. */
static int open_replay(saved_match *self, const char *path, const cli_arguments *arguments)
{
    iron_error error;
    iron_player *player = NULL;
    if (replay_open(arguments, path, &self->timer, &self->replay, &error) != IRON_OK) {
        return replay_failure(path, &error);
    }
    const iron_replay_info *info = iron_replay_describe(self->replay);
    iron_tick tick = argument_integer(arguments, "resume-tick", info->last_tick);
    if (info->ticks == 0) {
        return fail(STATUS_USAGE, "%s holds no tick to resume from", path);
    }
    if (tick < info->first_tick || tick > info->last_tick) {
        return fail(STATUS_USAGE, "%s holds ticks %lld to %lld, and not %lld", path, (long long)info->first_tick,
                    (long long)info->last_tick, (long long)tick);
    }
    if (iron_player_create(self->replay, NULL, &player, &error) != IRON_OK ||
        iron_player_seek(player, tick, &error) != IRON_OK) {
        iron_player_destroy(player);
        return replay_failure(path, &error);
    }
    iron_tick diverged = iron_player_describe(player)->diverged_tick;
    self->world = iron_player_take_over(player);
    return diverged < 0 ? STATUS_OK
                        : fail(STATUS_DIVERGED,
                               "%s: this run differs from the recording at tick %lld; 'ironstep verify' says how", path,
                               (long long)diverged);
}

int saved_match_open(saved_match *self, const cli_arguments *arguments, const iron_rules *rules)
{
    const char *path = argument_text(arguments, "resume", NULL);
    bool is_replay = path && path_is_replay(path);
    if (argument_given(arguments, "resume-tick") && !is_replay) {
        return fail(STATUS_USAGE, "--resume-tick needs --resume with a file that ends in .replay");
    }
    if (!path) {
        return STATUS_OK;
    }
    int status = is_replay ? open_replay(self, path, arguments) : open_snapshot(self, path, rules);
    if (status != STATUS_OK) {
        return status;
    }
    const iron_world_info *saved = iron_world_describe(self->world);
    int64_t players = saved->tick < 0 ? saved->players : 0;
    for (uint64_t rest = saved->joined; rest != 0; rest &= rest - 1) {
        players++;
    }
    if (argument_integer(arguments, "players", players) != players) {
        return fail(STATUS_USAGE, "%s has %lld player%s, so --players cannot be another; --wait starts with fewer",
                    path, (long long)players, plural(players));
    }
    return STATUS_OK;
}

void saved_match_close(saved_match *self)
{
    iron_world_destroy(self->world);
    iron_replay_destroy(self->replay);
    *self = (saved_match){0};
}
