/* A game on Ironstep and SDL2. main.c has the loop; solo.c, online.c and watch.c are three ways to move a world on;
 * the rest turns devices into input, and the world into a picture. */
#ifndef PLAY_H
#define PLAY_H

#include <SDL2/SDL.h>
#include <ironstep/ironstep.h>
#include <ironstep/replay.h>

enum { HEROES = 3, BEST_SKILL = 2 };

typedef struct play_options {
    const char *rules, *font, *output, *folder;
    const char *listen, *invite, *token, *replay;
    bool host, spectate;
    int players, delay, ticks, seed;
    int hero;  /* -1 until chosen */
    int skill; /* of the enemy bots, from 0 to BEST_SKILL */
} play_options;

/* All that the picture is made from. */
typedef struct play_view {
    const iron_world *world; /* NULL until there is one */
    float fraction;          /* of the way from the tick before the world's to the world's */
    int seat;                /* whose abilities to show, or -1 */
    const char *invite;      /* NULL unless hosting */
    const char *hint;        /* under the banner; may be NULL */
    bool over;
    uint64_t elapsed_us; /* since the last picture */
    char status[160], banner[300];
} play_view;

/* One way to move a world on. The functions that can fail write `error`. */
typedef struct play_mode {
    bool (*start)(const play_options *options, const iron_rules *rules, iron_error *error);
    bool (*advance)(uint64_t elapsed_us, const iron_input *input, play_view *view, iron_error *error);
    void (*command)(const iron_command *command); /* NULL for a replay */
    void (*key)(SDL_Keycode key);
    bool (*stop)(iron_error *error); /* whether or not it started */
} play_mode;

extern const play_mode solo_mode, online_mode, watch_mode;

#define PI 3.14159265F

static inline float real(iron_fix value)
{
    return (float)((double)value / IRON_FIX_ONE);
}

/* ---- menu.c ---- */

/* Asks for `hero` and `skill`. False if the player would rather quit. */
bool menu_choose(const iron_rules *rules, play_options *options);

/* ---- tuning.c ---- */

/* Due when a file of the rules, which were loaded from `path`, has changed since the last look. */
void tuning_begin(const char *path, const iron_rules *rules);
bool tuning_is_due(const char *path, const iron_rules *rules, uint64_t elapsed_us);

/* A new world that goes on from `world` under other rules, or NULL. */
iron_world *tuning_migrate(const iron_world *world, const iron_rules *rules, iron_error *error);

/* ---- input.c ---- */

void input_note(const SDL_Event *event);
iron_input input_read(const play_view *view);

/* The key that an event presses, if any. A gamepad's Start is Enter. */
SDL_Keycode input_key(const SDL_Event *event);

/* The key, or the gamepad's button, for one of the rules' buttons. NULL if it has none. */
const char *input_label(const iron_rules *rules, iron_name button);

/* ---- cues.c, sound.c and news.c: what an event shows for a moment ---- */

/* `key` lets it be taken back. */
void cues_show(const iron_world *world, const iron_event *event, uint64_t key);
void cues_retract(const iron_event *event, uint64_t key);

/* For a world that never rolls back: the cues and the news of its last step. */
void cues_show_step(const iron_world *world);
void cues_clear(void);
void cues_draw(const play_view *view, SDL_FRect area, float seconds);
void cues_print_totals(void);

/* Without an audio device, the game is silent. */
void sound_open(void);
void sound_toggle(void);
void sound_play(const iron_event *event, uint64_t key, float loudness);
void sound_stop(uint64_t key);

/* Kills and announcements, from events that are certain. */
void news_add(const iron_world *world, const iron_event *event);
void news_clear(void);
void news_draw(SDL_FRect area, float seconds);

/* ---- scene.c, figure.c and hud.c ---- */

void scene_draw(const play_view *view, SDL_FRect area);
void scene_clear(void);
void figure_draw(const iron_world *world, const iron_unit_info *unit, SDL_FPoint at, float radius);
void hud_draw(const play_view *view, SDL_FRect window);

/* Before the rules that it has drawn are destroyed. */
void hud_clear(void);

enum { HUD_TOP = 48, HUD_BOTTOM = 100 };

/* From the world's plane to pixels. */
SDL_FPoint scene_point(iron_vec position);
float scene_length(iron_fix length);
void scene_shape(const iron_shape *shape, SDL_Color color);

/* Where a unit was last drawn. False if it was not. What outlasts a frame holds a key, since a rollback may change an
 * id. */
bool scene_unit_point(iron_unit unit, SDL_FPoint *point);
bool scene_key_point(uint64_t key, SDL_FPoint *point);

/* A unit as it is or, if it is gone, as it was last drawn. */
bool scene_recall(const iron_world *world, iron_unit unit, iron_unit_info *info);

/* ---- terrain.c ---- */

/* If the rules have fog, it is drawn for `watching_team`, unless that is -1. */
void terrain_draw(const iron_world *world, int watching_team);
void terrain_clear(void);

/* Whether that team sees a place, or a unit. Without fog, all are shown. */
bool terrain_is_lit(const iron_rules *rules, iron_vec place);
bool terrain_shows(const iron_world *world, iron_unit unit);

/* ---- display.c ---- */

#define WHITE ((SDL_Color){236, 239, 245, 255})
#define GREY ((SDL_Color){146, 154, 172, 255})
#define GOLD ((SDL_Color){255, 214, 130, 255})
#define PANEL ((SDL_Color){22, 26, 35, 255})

bool unit_read(const iron_world *world, iron_unit unit, iron_unit_info *info);
SDL_Color team_color(int team);
SDL_Color side_color(const iron_unit_info *unit);

bool unit_is_dead(const iron_world *world, iron_unit unit);

/* The abilities that have a key, in the order of the rules' buttons. */
enum { MAX_SLOTS = 10 };
uint32_t unit_slots(const iron_world *world, iron_unit unit, iron_ability_info slots[MAX_SLOTS]);

/* The unit's effects that have a `display` name, in a row from `at`, or a column under it. */
void effects_draw(const iron_world *world, iron_unit unit, SDL_FPoint at, bool column);

/* A definition's `display` name and colour, or else its own name and a colour made from that. */
const char *display_name(const iron_rules *rules, iron_kind kind, iron_name name);
SDL_Color display_color(const iron_rules *rules, iron_kind kind, iron_name name);

/* A gauge is an attribute that has another as its maximum. */
bool unit_has_gauge(const iron_world *world, iron_unit unit, iron_name gauge);
void gauge_draw(const iron_world *world, iron_unit unit, iron_name gauge, SDL_FRect bar, SDL_Color color);

/* ---- paint.c, in pixels ---- */

typedef enum text_size { TEXT_SMALL, TEXT_NORMAL, TEXT_LARGE, TEXT_SIZES } text_size;

bool paint_open(SDL_Window *window, const char *font);
void paint_close(void);
SDL_FRect paint_begin(void);

/* Keeps what is drawn from now on inside an area, or with NULL the window. */
void paint_clip(const SDL_FRect *area);

/* Shows the frame. It waits if the display does not. */
void paint_end(void);

SDL_Color faded(SDL_Color color, float opacity);
SDL_Color mixed(SDL_Color from, SDL_Color to, float share);
SDL_FPoint beside(SDL_FPoint from, float degrees, float distance);
void paint_box(SDL_FRect box, SDL_Color color);
void paint_line(SDL_FPoint from, SDL_FPoint to, float width, SDL_Color color);

/* It may be concave. */
enum { MAX_CORNERS = 1024 };
void paint_polygon(const SDL_FPoint *corners, int count, SDL_Color fill, SDL_Color edge);

/* A grid of colours, from the bottom row up: each cell is an index into `palette`. NULL draws nothing. */
typedef struct SDL_Texture picture;
picture *picture_create(const uint8_t *cells, int columns, int rows, const SDL_Color *palette, bool smooth);
void picture_destroy(picture *grid);
void paint_picture(picture *grid, SDL_FRect area);

/* The band between two radii, from one angle to another, in degrees anticlockwise. */
void paint_arc(SDL_FPoint centre, float inner, float outer, float from, float to, SDL_Color color);

/* `anchor` is 0 for its left end at `at`, 0.5 for its middle, and 1 for its right end. Returns its width. */
float paint_text(SDL_FPoint at, float anchor, text_size size, SDL_Color color, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(5);
void paint_paragraph(SDL_FPoint at, float width, SDL_Color color, const char *text);

#endif
