/* Bursts, hit shapes and damage numbers. They are the game's own state, which no rollback touches. */
#include "play.h"

#include <math.h>
#include <stdio.h>

enum { MAX_FLASHES = 256 };

typedef struct flash {
    uint64_t key;
    iron_event_kind kind;
    uint64_t unit_key;
    iron_shape shape;
    SDL_Color color;
    char text[32];
    bool hurts_own;
    float seconds, left;
} flash;

static flash flashes[MAX_FLASHES];
static unsigned next_flash, cues_shown, cues_retracted;
static iron_unit own_unit;

static iron_fix param(const iron_event *event, const char *name)
{
    for (uint32_t i = 0; i < event->param_count; i++) {
        if (event->params[i].name == iron_name_of(name)) {
            return event->params[i].value;
        }
    }
    return 0;
}

/* False if the event shows nothing. */
static bool flash_design(flash *self, const iron_world *world, const iron_event *event, const iron_unit_info *unit)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    switch (event->kind) {
    case IRON_EVENT_SHAPE:
        self->shape = (iron_shape){(iron_shape_kind)event->flags,
                                   {param(event, "x"), param(event, "y"), 0},
                                   param(event, "facing"),
                                   param(event, "length"),
                                   param(event, "width")};
        /* Searches for a target come from effects, or reach further than any blow. */
        return event->ability && !event->effect && self->shape.length < IRON_FIX(5);
    case IRON_EVENT_SIGNAL:
        self->color = side_color(unit);
        self->seconds = 0.6F;
        return unit->placed && event->name == iron_name_of("reaction.killed");
    case IRON_EVENT_ANIMATION_STARTED:
        snprintf(self->text, sizeof self->text, "%s!", display_name(rules, IRON_KIND_ABILITY, event->ability));
        self->seconds = 0.9F;
        return unit->placed && unit->player < 0;
    case IRON_EVENT_ATTRIBUTE_CHANGED:
        snprintf(self->text, sizeof self->text, "%+.0f", (double)real(event->value));
        self->hurts_own = event->value < 0 && event->unit.id == own_unit.id;
        self->color = event->value >= 0 ? team_color(2) : self->hurts_own ? team_color(1) : GOLD;
        self->seconds = 0.8F;
        /* In a crowd, only the player's own numbers can be read. */
        return unit->placed && fabsf(real(event->value)) >= 3 && event->name == iron_name_of("health") &&
               (own_unit.id == 0 || event->unit.id == own_unit.id || event->instigator.id == own_unit.id);
    default:
        return unit->placed && event->kind == IRON_EVENT_CUE;
    }
}

void cues_show(const iron_world *world, const iron_event *event, uint64_t key)
{
    iron_unit_info unit = {0};
    (void)scene_recall(world, event->unit, &unit);
    flash made = {key,
                  event->kind,
                  iron_unit_key(world, event->unit),
                  {IRON_SHAPE_CIRCLE, unit.position, .length = unit.radius},
                  display_color(iron_world_describe(world)->rules, IRON_KIND_ABILITY, event->ability),
                  .seconds = 0.3F};
    cues_shown += event->kind == IRON_EVENT_CUE;
    sound_play(event, key, event->unit.id == own_unit.id || event->instigator.id == own_unit.id ? 1 : 0.3F);
    /* A unit that is gone can still be seen to fall. */
    bool is_hidden = iron_unit_visit(world, event->unit, NULL, NULL) && !terrain_shows(world, event->unit);
    if (!is_hidden && flash_design(&made, world, event, &unit)) {
        made.left = made.seconds;
        flashes[next_flash++ % MAX_FLASHES] = made;
    }
}

void cues_retract(const iron_event *event, uint64_t key)
{
    cues_retracted += event->kind == IRON_EVENT_CUE;
    sound_stop(key);
    for (flash *self = flashes; self < flashes + MAX_FLASHES; self++) {
        self->left = self->key == key ? 0 : self->left;
    }
}

void cues_show_step(const iron_world *world)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)); i++) {
        cues_show(world, event, 0);
        news_add(world, event);
    }
}

void cues_clear(void)
{
    SDL_zeroa(flashes);
    news_clear();
}

static void draw_sparks(const flash *self, SDL_FPoint at, int count, float reach)
{
    float life = self->left / self->seconds;
    float distance = scene_length(self->shape.length) + reach * (1 - life * life);
    for (int i = 0; i < count; i++) {
        float angle = (float)(self - flashes) * 37 + (float)i * 360 / (float)count;
        paint_line(beside(at, angle, distance), beside(at, angle, distance + 12 * life), 2.5F,
                   faded(self->color, life));
    }
}

static void flash_draw(const flash *self, SDL_FRect area)
{
    float life = self->left / self->seconds;
    float radius = scene_length(self->shape.length);
    SDL_FPoint at = scene_point(self->shape.position);
    if (self->kind == IRON_EVENT_SHAPE) {
        scene_shape(&self->shape, faded(self->color, life * 0.35F));
    } else if (self->kind == IRON_EVENT_SIGNAL) {
        paint_arc(at, 0, radius * (3 - 2 * life), 0, 360, faded(self->color, life * life * 0.6F));
        draw_sparks(self, at, 14, radius * 3);
    } else if (self->kind == IRON_EVENT_CUE) {
        (void)scene_key_point(self->unit_key, &at);
        paint_arc(at, 0, radius, 0, 360, faded(WHITE, life * 1.6F - 0.9F));
        draw_sparks(self, at, 6, 16);
    } else {
        float drift = (float)((self - flashes) % 5 - 2) * 16 * (1.4F - life);
        paint_text((SDL_FPoint){at.x + drift, at.y - radius - 30 - 36 * (1 - life)}, 0.5F,
                   SDL_strlen(self->text) > 3 ? TEXT_LARGE : TEXT_NORMAL, faded(self->color, life * 2), "%s",
                   self->text);
    }
    if (self->hurts_own) {
        paint_box((SDL_FRect){area.x, area.y, 10, area.h}, faded(self->color, life * 0.6F - 0.3F));
        paint_box((SDL_FRect){area.x + area.w - 10, area.y, 10, area.h}, faded(self->color, life * 0.6F - 0.3F));
    }
}

void cues_draw(const play_view *view, SDL_FRect area, float seconds)
{
    own_unit = view->seat >= 0 ? iron_world_player_unit(view->world, (uint32_t)view->seat) : (iron_unit){0};
    for (flash *self = flashes; self < flashes + MAX_FLASHES; self++) {
        if (self->left > 0) {
            flash_draw(self, area);
            self->left -= seconds;
        }
    }
}

void cues_print_totals(void)
{
    printf("%u cues shown, %u taken back\n", cues_shown, cues_retracted);
}
