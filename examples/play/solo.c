/* Against bots: the game owns the world, and steps and records it itself. */
#include "play.h"

#include <stdio.h>

enum { LONGEST_CATCH_UP_US = 250000, COUNTDOWN_US = 2000000 };

static const play_options *settings;
static iron_world *world;
static iron_recorder *recorder;
static iron_frame frame;
static uint32_t pressed; /* since the last tick, so that a tap between two ticks is not lost */
static uint64_t owed;    /* in millionths of a tick */
static uint64_t countdown_us;
static bool paused;
static iron_rules *tuned;    /* the rules as last edited, which outlast the match; NULL until they are */
static char recording[4200]; /* the path of the replay that is being written */
static char complaint[300];  /* why the last edit was not taken up */

static bool start(const play_options *options, const iron_rules *rules, iron_error *error)
{
    iron_world_options world_options;
    iron_world_options_init(&world_options, sizeof world_options);
    world_options.players = options->players ? (uint32_t)options->players : 4;
    world_options.seed = (uint64_t)options->seed;
    settings = options;
    owed = IRON_FIX_ONE; /* the first tick puts everyone in place */
    countdown_us = COUNTDOWN_US;
    paused = false;
    snprintf(recording, sizeof recording, "%s", options->output);
    tuning_begin(options->rules, tuned ? tuned : rules);
    return iron_world_create(tuned ? tuned : rules, &world_options, &world, error) == IRON_OK &&
           iron_recorder_create_file(world, recording, NULL, &recorder, error) == IRON_OK;
}

static bool stop(iron_error *error)
{
    bool recorded = recorder && iron_recorder_finish(recorder, world, error) == IRON_OK;
    if (recorded) {
        printf("recorded %s\n", recording);
    }
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    recorder = NULL;
    world = NULL;
    return recorded;
}

/* Rules with a mistake leave the match as it is. A replay has one set of rules, so the match goes on in a new one. */
static bool take_up_edits(iron_error *error)
{
    iron_rules *edited = NULL;
    iron_world *migrated = NULL;
    iron_error refusal;
    if (iron_rules_load_file(settings->rules, NULL, &edited, &refusal) != IRON_OK ||
        (migrated = tuning_migrate(world, edited, &refusal)) == NULL) {
        snprintf(complaint, sizeof complaint, "%.299s", refusal.message);
        fprintf(stderr, "play: %s\n", refusal.message);
        iron_rules_destroy(edited);
        return true;
    }
    hud_clear();
    scene_clear();
    cues_clear();
    bool stopped = stop(error);
    iron_rules_destroy(tuned);
    tuned = edited;
    world = migrated;
    complaint[0] = 0;
    tuning_begin(settings->rules, tuned);
    long long tick = iron_world_describe(world)->tick;
    static int edits;
    const char *ending = SDL_strrchr(settings->output, '.');
    int stem =
        (int)(ending && !SDL_strchr(ending, '/') ? (size_t)(ending - settings->output) : SDL_strlen(settings->output));
    snprintf(recording, sizeof recording, "%.*s.edit%d.replay", stem, settings->output, ++edits);
    printf("took up the edited rules at tick %lld\n", tick);
    return stopped && iron_recorder_create_file(world, recording, NULL, &recorder, error) == IRON_OK;
}

static bool step(const iron_input *input, iron_error *error)
{
    const iron_world_info *info = iron_world_describe(world);
    for (uint32_t bot = 1; bot < info->players; bot++) {
        iron_world_bot(world, bot, info->seed, &frame);
        /* The enemies are the odd seats. Lesser ones take their hands off the buttons for part of every two seconds. */
        if (bot % 2 && (info->tick + 47 * (iron_tick)bot) % 120 < 36 * (BEST_SKILL - settings->skill)) {
            frame.inputs[bot].buttons = 0;
        }
    }
    frame.inputs[0] = *input;
    frame.inputs[0].buttons |= pressed;
    pressed = 0;
    iron_world_step(world, &frame);
    cues_show_step(world);
    iron_result result = iron_recorder_add(recorder, world, &frame, error);
    frame.command_count = 0;
    return result == IRON_OK;
}

static bool is_over(void)
{
    const iron_world_info *info = iron_world_describe(world);
    return info->ended || (settings->ticks > 0 && info->tick + 1 >= settings->ticks);
}

static bool advance(uint64_t elapsed_us, const iron_input *input, play_view *view, iron_error *error)
{
    if (!is_over() && tuning_is_due(settings->rules, iron_world_describe(world)->rules, elapsed_us) &&
        !take_up_edits(error)) {
        return false;
    }
    const iron_world_info *info = iron_world_describe(world);
    countdown_us -= SDL_min(countdown_us, elapsed_us);
    if (countdown_us == 0 && !paused && !is_over()) {
        pressed |= input->buttons;
        owed += SDL_min(elapsed_us, LONGEST_CATCH_UP_US) * iron_rules_describe(info->rules)->tick_rate;
    }
    for (; owed >= IRON_FIX_ONE && !is_over(); owed -= IRON_FIX_ONE) {
        if (!step(input, error)) {
            return false;
        }
    }
    *view = (play_view){.world = world, .fraction = SDL_min(real((iron_fix)owed), 1), .seat = 0, .over = is_over()};
    view->hint = view->over     ? "Enter: play again     V: watch the replay     Esc: quit"
                 : complaint[0] ? complaint
                 : paused       ? "P goes on"
                                : "You are blue, on the left";
    snprintf(view->status, sizeof view->status, "P pause    M sound    Esc quit");
    snprintf(view->banner, sizeof view->banner, "%s",
             complaint[0]       ? "The edit was not taken up"
             : paused           ? "Paused"
             : countdown_us > 0 ? "Get ready"
                                : "");
    return true;
}

static void command(const iron_command *given)
{
    if (frame.command_count < IRON_MAX_COMMANDS) {
        frame.commands[frame.command_count++] = *given;
    }
}

static void key(SDL_Keycode pressed_key)
{
    paused ^= pressed_key == SDLK_p || pressed_key == SDLK_RETURN;
}

const play_mode solo_mode = {start, advance, command, key, stop};
