/* A replay: a player owns the world, and its clock says which tick to show. */
#include "play.h"

#include <inttypes.h>
#include <stdio.h>

static iron_replay *replay;
static iron_player *player;
static iron_fix speed = IRON_FIX(1);
static iron_tick jump_seconds;
static int seat;
static bool paused;

static bool start(const play_options *options, const iron_rules *rules, iron_error *error)
{
    (void)rules;
    paused = false;
    return iron_replay_open_file(options->replay, NULL, &replay, error) == IRON_OK &&
           iron_player_create(replay, NULL, &player, error) == IRON_OK;
}

static bool advance(uint64_t elapsed_us, const iron_input *input, play_view *view, iron_error *error)
{
    const iron_replay_info *whole = iron_replay_describe(replay);
    const iron_player_info *now = iron_player_describe(player);
    iron_fix fraction = 0;
    (void)input;
    if (jump_seconds != 0) {
        iron_tick wanted = now->tick + jump_seconds * whole->rules->tick_rate;
        jump_seconds = 0;
        cues_clear();
        scene_clear();
        if (iron_player_seek(player, SDL_clamp(wanted, whole->first_tick - 1, whole->last_tick), error) != IRON_OK) {
            return false;
        }
    }
    iron_tick due = iron_player_clock(player, elapsed_us, paused ? 0 : speed, &fraction);
    while (now->tick < due) {
        if (iron_player_step(player, error) != IRON_OK) {
            return false;
        }
        cues_show_step(now->world);
    }
    *view = (play_view){now->world, real(fraction), seat, .over = now->tick == whole->last_tick};
    view->hint = "\u2190 goes back     Esc: quit";
    snprintf(view->status, sizeof view->status,
             "%s x%g   Space pause   \u2190\u2192 seek   \u2191\u2193 speed   Tab player", paused ? "paused" : "replay",
             (double)real(speed));
    if (now->diverged_tick >= 0) {
        snprintf(view->banner, sizeof view->banner, "Differs from the recording at tick %" PRId64, now->diverged_tick);
    } else if (view->over) {
        snprintf(view->banner, sizeof view->banner, "%s",
                 iron_replay_status(replay, NULL) == IRON_OK ? "End of the replay" : "The replay breaks off here");
    }
    return true;
}

static void key(SDL_Keycode pressed)
{
    uint64_t seats = iron_replay_describe(replay)->seats;
    paused ^= pressed == SDLK_SPACE;
    jump_seconds += pressed == SDLK_RIGHT ? 5 : pressed == SDLK_LEFT ? -5 : 0;
    speed = pressed == SDLK_UP ? speed * 2 : pressed == SDLK_DOWN ? speed / 2 : speed;
    speed = SDL_clamp(speed, IRON_FIX(1) / 8, IRON_FIX(16));
    if (pressed == SDLK_TAB && seats != 0) {
        do {
            seat = (seat + 1) % IRON_MAX_PLAYERS;
        } while (!(seats >> seat & 1));
    }
}

static bool stop(iron_error *error)
{
    (void)error;
    iron_player_destroy(player);
    iron_replay_destroy(replay);
    return true;
}

const play_mode watch_mode = {start, advance, NULL, key, stop};
