#include "play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef PLAY_FONT
#define PLAY_FONT "font.ttf" /* the Makefile names one of the system's */
#endif

enum { STATUS_USAGE = 2, STATUS_FAILED = 5 };

static const char usage[] =
    "Usage: play [--host | --join INVITE | --watch REPLAY] [OPTION...]\n"
    "Plays against bots, unless told otherwise.\n"
    "  --rules FILE        default examples/arena/arena.yaml\n"
    "  --hero N            0 swordsman, 1 archer, 2 mage. Default: a menu asks\n"
    "  --skill N           of the enemy bots, from 0 to 2. Default 1\n"
    "  --players N         default 4 with bots, and 2 when hosting\n"
    "  --ticks N           the match's length; the window closes at its end\n"
    "  --seed N            default: from the clock\n"
    "  --listen HOST:PORT  host, and where; 0.0.0.0 lets other machines in. Default: this machine only\n"
    "  --spectate          join without a seat\n"
    "  --token FILE        keeps a seat across a restart\n"
    "  --delay N           input delay in ticks. Default: automatic\n"
    "  --output FILE       the replay. Default: a new name in --folder, or here\n"
    "  --font FILE         a TrueType font\n";

static bool read_number(const char *text, int least, int most, int *number)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return end != text && *end == '\0' && value >= least && value <= most;
}

static bool read_option(const char *name, const char *value, play_options *options)
{
    const struct {
        const char *name, **text;
        int *number, least, most;
    } known[] = {{"--rules", .text = &options->rules},
                 {"--font", .text = &options->font},
                 {"--output", .text = &options->output},
                 {"--folder", .text = &options->folder},
                 {"--listen", .text = &options->listen},
                 {"--join", .text = &options->invite},
                 {"--token", .text = &options->token},
                 {"--watch", .text = &options->replay},
                 {"--players", NULL, &options->players, 1, IRON_MAX_PLAYERS},
                 {"--hero", NULL, &options->hero, 0, HEROES - 1},
                 {"--skill", NULL, &options->skill, 0, BEST_SKILL},
                 {"--ticks", NULL, &options->ticks, 1, INT32_MAX},
                 {"--seed", NULL, &options->seed, 0, INT32_MAX},
                 {"--delay", NULL, &options->delay, 0, 120}};
    for (size_t i = 0; value && i < SDL_arraysize(known); i++) {
        if (strcmp(name, known[i].name) == 0) {
            return known[i].text ? (*known[i].text = value) != NULL
                                 : read_number(value, known[i].least, known[i].most, known[i].number);
        }
    }
    return false;
}

static bool read_options(char **words, play_options *options)
{
    for (; *words; words++) {
        if (strcmp(*words, "--host") == 0) {
            options->host = true;
        } else if (strcmp(*words, "--spectate") == 0) {
            options->spectate = true;
        } else if (read_option(words[0], words[1], options)) {
            words++;
        } else {
            /* Anything else may be an invite. */
            fprintf(stderr, "play: %s is unknown, or lacks a good value\n", **words == '-' ? *words : "an argument");
            return false;
        }
    }
    options->host |= options->listen != NULL;
    if (options->host + (options->invite != NULL) + (options->replay != NULL) > 1) {
        fputs("play: choose one of --host, --join and --watch\n", stderr);
        return false;
    }
    return true;
}

static void name_replay(const char *folder, char *path, size_t capacity)
{
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&now));
    /* Two windows may open in one second. */
    snprintf(path, capacity, "%s/match-%s-%04x.replay", folder, date, (unsigned)SDL_GetPerformanceCounter() & 0xffff);
}

typedef enum wish { WISH_GO_ON, WISH_QUIT, WISH_PLAY_AGAIN, WISH_WATCH } wish;

static wish take_events(const play_mode *mode, const play_view *view)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        SDL_Keycode key = input_key(&event);
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return WISH_QUIT;
        }
        if (view->over && key == SDLK_RETURN && mode == &solo_mode) {
            return WISH_PLAY_AGAIN;
        }
        if (view->over && key == SDLK_v && mode != &watch_mode) {
            return WISH_WATCH;
        }
        if (key == SDLK_F2 && view->invite) {
            SDL_SetClipboardText(view->invite);
        } else if (key == SDLK_m) {
            sound_toggle();
        } else if (key != SDLK_UNKNOWN) {
            mode->key(key);
        }
        input_note(&event);
    }
    return WISH_GO_ON;
}

static uint64_t now_us(void)
{
    return (uint64_t)((double)SDL_GetPerformanceCounter() * 1e6 / (double)SDL_GetPerformanceFrequency());
}

static void draw(const play_view *view)
{
    float seconds = (float)view->elapsed_us / 1e6F;
    SDL_FRect window = paint_begin();
    SDL_FRect area = {0, HUD_TOP, window.w, window.h - HUD_TOP - HUD_BOTTOM};
    if (view->world) {
        paint_clip(&area);
        scene_draw(view, area);
        cues_draw(view, area, seconds);
        paint_clip(NULL);
        news_draw(area, seconds);
    }
    hud_draw(view, window);
    paint_end();
}

static bool run(const play_mode *mode, const play_options *options, wish *next, iron_error *error)
{
    play_view view = {.seat = -1};
    uint64_t last_us = now_us();
    /* Whatever changes the world is input, so the choice of a hero is too, and is in the replay. */
    if (options->hero >= 0 && mode->command) {
        mode->command(&(iron_command){.name = iron_name_of("pick_hero"), .arguments = {IRON_FIX(options->hero)}});
    }
    while ((*next = take_events(mode, &view)) == WISH_GO_ON && !(view.over && options->ticks > 0)) {
        uint64_t elapsed_us = now_us() - last_us;
        iron_input input = input_read(&view);
        last_us += elapsed_us;
        if (!mode->advance(elapsed_us, &input, &view, error)) {
            return false;
        }
        view.elapsed_us = elapsed_us;
        draw(&view);
    }
    return true;
}

static bool play_match(const play_options *options, const iron_rules *rules, wish *next, iron_error *error)
{
    const play_mode *mode = options->replay                    ? &watch_mode
                            : options->host || options->invite ? &online_mode
                                                               : &solo_mode;
    bool ok = mode->start(options, rules, error) && run(mode, options, next, error);
    hud_clear();
    ok = mode->stop(ok ? error : NULL) && ok;
    scene_clear();
    cues_clear();
    return ok;
}

static bool play_matches(play_options options, const iron_rules *rules, iron_error *error)
{
    bool asks = options.hero < 0 && rules && !options.spectate && iron_rules_command(rules, iron_name_of("pick_hero"));
    char path[4096];
    for (wish next = WISH_PLAY_AGAIN; next == WISH_PLAY_AGAIN || next == WISH_WATCH;) {
        if (next == WISH_PLAY_AGAIN && asks && !menu_choose(rules, &options)) {
            break;
        }
        if (!options.output) {
            name_replay(options.folder, path, sizeof path);
            options.output = path;
        }
        if (!play_match(&options, rules, &next, error)) {
            return false;
        }
        options.seed = (int)(SDL_GetPerformanceCounter() & INT32_MAX);
        options.replay = next == WISH_WATCH ? options.output : NULL;
        options.output = next == WISH_WATCH ? options.output : NULL;
    }
    return true;
}

/* With no display, SDL would open a window that nobody can see or close. */
static bool has_display(void)
{
    bool unseen = !SDL_getenv("SDL_VIDEODRIVER") && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
    return !unseen || SDL_SetError("there is no display") == 0;
}

static bool play(const play_options *options, const iron_rules *rules, iron_error *error)
{
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0 && has_display()) {
        window = SDL_CreateWindow("Ironstep", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 1100, 740,
                                  SDL_WINDOW_RESIZABLE);
    }
    bool ok = window && paint_open(window, options->font);
    if (ok) {
        SDL_SetWindowMinimumSize(window, 1000, 640);
        sound_open();
        ok = play_matches(*options, rules, error);
    } else {
        snprintf(error->message, sizeof error->message, "cannot open the window: %s", SDL_GetError());
    }
    paint_close();
    SDL_Quit();
    return ok;
}

int main(int count, char **words)
{
    play_options options = {
        .rules = "examples/arena/arena.yaml", .font = PLAY_FONT, .folder = ".", .delay = -1, .hero = -1, .skill = 1};
    iron_rules *rules = NULL;
    iron_error error = {0};
    options.seed = (int)(time(NULL) & INT32_MAX);
    if (count == 2 && strcmp(words[1], "--help") == 0) {
        return fputs(usage, stdout) < 0;
    }
    if (!read_options(words + 1, &options)) {
        fputs(usage, stderr);
        return STATUS_USAGE;
    }
    /* A replay brings its own rules. */
    bool loaded = options.replay || iron_rules_load_file(options.rules, NULL, &rules, &error) == IRON_OK;
    bool ok = loaded && play(&options, rules, &error);
    if (!ok) {
        fprintf(stderr, "play: %s\n", error.message);
    }
    iron_rules_destroy(rules);
    return ok ? 0 : loaded ? STATUS_FAILED : STATUS_USAGE;
}
