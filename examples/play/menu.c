/* The choice of a hero. What each can do is asked of a world of three, whose seats take the heroes in turn. */
#include "play.h"

enum { CARD_WIDTH = 320, CARD_HEIGHT = 452, CARD_GAP = 12, CARD_TOP = 84, SETTLING_TICKS = 60 };

static SDL_FRect card_of(int hero, SDL_FRect window)
{
    return (SDL_FRect){window.w / 2 + (float)(hero - 1) * (CARD_WIDTH + CARD_GAP) - CARD_WIDTH / 2.0F,
                       window.h / 2 - 320 + CARD_TOP, CARD_WIDTH, CARD_HEIGHT};
}

static const char *description(const iron_rules *rules, iron_kind kind, iron_name name)
{
    const char *text = iron_rules_display(rules, kind, name, "description");
    return text ? text : "";
}

static void draw_card(const iron_world *world, int hero, SDL_FRect card, bool chosen)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    iron_ability_info slots[MAX_SLOTS];
    iron_unit_info unit;
    if (!unit_read(world, iron_world_player_unit(world, (uint32_t)hero), &unit)) {
        return;
    }
    SDL_Color color = display_color(rules, IRON_KIND_UNIT, unit.type);
    SDL_FPoint at = {card.x + 14, card.y + 112};
    paint_box((SDL_FRect){card.x - 2, card.y - 2, card.w + 4, card.h + 4}, faded(color, chosen ? 1 : 0.12F));
    paint_box(card, mixed(PANEL, color, chosen ? 0.1F : 0));
    unit.team = 0;
    unit.facing = IRON_FIX(20);
    figure_draw(world, &unit, (SDL_FPoint){card.x + 44, card.y + 44}, 24);
    paint_text((SDL_FPoint){card.x + 116, card.y + 40}, 0, TEXT_LARGE, chosen ? WHITE : GREY, "%s",
               display_name(rules, IRON_KIND_UNIT, unit.type));
    paint_text((SDL_FPoint){at.x, card.y + 86}, 0, TEXT_SMALL, mixed(color, WHITE, 0.4F), "%s",
               description(rules, IRON_KIND_UNIT, unit.type));
    uint32_t count = unit_slots(world, unit.unit, slots);
    for (uint32_t i = 0; i < count; i++) {
        paint_text(at, 0, TEXT_NORMAL, GOLD, "%s", input_label(rules, slots[i].button));
        paint_text((SDL_FPoint){at.x + 58, at.y}, 0, TEXT_NORMAL, WHITE, "%s",
                   display_name(rules, IRON_KIND_ABILITY, slots[i].ability));
        paint_paragraph((SDL_FPoint){at.x + 58, at.y + 16}, card.w - 80, GREY,
                        description(rules, IRON_KIND_ABILITY, slots[i].ability));
        at.y += 50;
    }
}

static SDL_FRect draw_menu(const iron_world *world, const play_options *options)
{
    static const char *const skills[BEST_SKILL + 1] = {"gentle", "fair", "fierce"};
    SDL_FRect window = paint_begin();
    SDL_FPoint at = {window.w / 2, card_of(0, window).y - 44};
    paint_text(at, 0.5F, TEXT_LARGE, WHITE, "Choose your hero");
    for (int hero = 0; hero < HEROES; hero++) {
        draw_card(world, hero, card_of(hero, window), hero == options->hero);
    }
    at.y += CARD_HEIGHT + 68;
    paint_text(at, 0.5F, TEXT_NORMAL, GOLD,
               options->host || options->invite ? "Click, or \u2190\u2192 and Enter"
                                                : "Click, or \u2190\u2192 and Enter          \u2191\u2193 enemies: %s",
               skills[options->skill]);
    paint_text((SDL_FPoint){at.x, at.y + 30}, 0.5F, TEXT_NORMAL, WHITE,
               "W A S D or the left stick moves. The mouse or the right stick aims.");
    paint_text((SDL_FPoint){at.x, at.y + 54}, 0.5F, TEXT_NORMAL, GREY,
               "Fell heroes for 1 point and the ogre for 5. Footmen give experience.");
    paint_end();
    return window;
}

static SDL_Keycode menu_key(const SDL_Event *event)
{
    static const SDL_Keycode keys[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = SDLK_RETURN,       [SDL_CONTROLLER_BUTTON_START] = SDLK_RETURN,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = SDLK_UP,     [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = SDLK_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = SDLK_LEFT, [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = SDLK_RIGHT};
    if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
        return keys[event->cbutton.button];
    }
    return event->type == SDL_QUIT ? SDLK_ESCAPE : input_key(event);
}

/* Returns the key that the event amounts to. */
static SDL_Keycode take_event(const SDL_Event *event, SDL_FRect window, play_options *options)
{
    SDL_Keycode key = menu_key(event);
    bool clicked = event->type == SDL_MOUSEBUTTONDOWN;
    for (int hero = 0; hero < HEROES && (clicked || event->type == SDL_MOUSEMOTION); hero++) {
        SDL_FRect card = card_of(hero, window);
        float x = (float)(clicked ? event->button.x : event->motion.x) - card.x;
        float y = (float)(clicked ? event->button.y : event->motion.y) - card.y;
        if (x >= 0 && x < card.w && y >= 0 && y < card.h) {
            options->hero = hero;
            key = clicked ? SDLK_RETURN : key;
        }
    }
    options->hero = (options->hero + HEROES + (key == SDLK_RIGHT) - (key == SDLK_LEFT)) % HEROES;
    options->skill += (key == SDLK_UP && options->skill < BEST_SKILL) - (key == SDLK_DOWN && options->skill > 0);
    input_note(event);
    return key;
}

bool menu_choose(const iron_rules *rules, play_options *options)
{
    iron_world *world = NULL;
    iron_world_options three;
    iron_world_options_init(&three, sizeof three);
    three.players = HEROES;
    if (iron_world_create(rules, &three, &world, NULL) != IRON_OK) {
        return true; /* the match will fail in the same way, and say why */
    }
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        iron_world_step(world, NULL);
    }
    options->hero = SDL_max(options->hero, 0);
    SDL_Keycode key = SDLK_UNKNOWN;
    while (key != SDLK_RETURN && key != SDLK_ESCAPE) {
        SDL_FRect window = draw_menu(world, options);
        SDL_Event event;
        while (key != SDLK_RETURN && key != SDLK_ESCAPE && SDL_PollEvent(&event)) {
            key = take_event(&event, window, options);
        }
    }
    iron_world_destroy(world);
    return key == SDLK_RETURN;
}
