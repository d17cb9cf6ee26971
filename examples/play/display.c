/* How the rules' definitions look: their `display` maps, which the simulation never reads. */
#include "play.h"

#include <stdlib.h>
#include <string.h>

const char *display_name(const iron_rules *rules, iron_kind kind, iron_name name)
{
    const char *text = iron_rules_display(rules, kind, name, "name");
    text = text ? text : iron_rules_text(rules, name);
    return text ? text : "?";
}

SDL_Color display_color(const iron_rules *rules, iron_kind kind, iron_name name)
{
    const char *text = iron_rules_display(rules, kind, name, "color");
    uint64_t rgb = text && text[0] == '#' && strlen(text) == 7 ? strtoul(text + 1, NULL, 16) : name | 0x808080;
    return (SDL_Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

SDL_Color team_color(int team)
{
    static const SDL_Color sides[] = {{90, 170, 255, 255},  {255, 110, 100, 255}, {120, 220, 130, 255},
                                      {250, 205, 90, 255},  {200, 140, 255, 255}, {90, 220, 215, 255},
                                      {255, 150, 205, 255}, {255, 160, 70, 255}};
    return team >= 0 ? sides[(size_t)team % SDL_arraysize(sides)] : (SDL_Color){200, 160, 110, 255};
}

SDL_Color side_color(const iron_unit_info *unit)
{
    return team_color(unit->team >= 0 ? unit->team : unit->player);
}

bool unit_is_dead(const iron_world *world, iron_unit unit)
{
    return iron_unit_tag_count(world, unit, iron_name_of("state.dead")) > 0;
}

bool unit_has_gauge(const iron_world *world, iron_unit unit, iron_name gauge)
{
    iron_name max = iron_rules_attribute_max(iron_world_describe(world)->rules, gauge);
    return iron_unit_has_attribute(world, unit, gauge) && iron_unit_attribute(world, unit, max) > 0;
}

void gauge_draw(const iron_world *world, iron_unit unit, iron_name gauge, SDL_FRect bar, SDL_Color color)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    iron_fix max = iron_unit_attribute(world, unit, iron_rules_attribute_max(rules, gauge));
    float share = real(iron_fix_div(iron_unit_attribute(world, unit, gauge), max));
    paint_box((SDL_FRect){bar.x - 1, bar.y - 1, bar.w + 2, bar.h + 2}, (SDL_Color){0, 0, 0, 170});
    bar.w *= SDL_clamp(share, 0, 1);
    paint_box(bar, color);
}

static void copy_unit(void *user, const iron_unit_info *info)
{
    *(iron_unit_info *)user = *info;
}

bool unit_read(const iron_world *world, iron_unit unit, iron_unit_info *info)
{
    return iron_unit_visit(world, unit, copy_unit, info);
}

static void keep_if_on_button(void *user, const iron_ability_info *ability)
{
    iron_ability_info *slot = user;
    if (ability->button == slot->button) {
        *slot = *ability;
    }
}

uint32_t unit_slots(const iron_world *world, iron_unit unit, iron_ability_info slots[MAX_SLOTS])
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    uint32_t count = 0;
    iron_name button = 0;
    for (uint32_t i = 0; i < MAX_SLOTS && (button = iron_rules_definition(rules, IRON_KIND_BUTTON, i)); i++) {
        slots[count] = (iron_ability_info){.button = button};
        iron_unit_abilities(world, unit, 0, keep_if_on_button, &slots[count]);
        count += slots[count].ability != 0;
    }
    return count;
}

typedef struct effect_list {
    const iron_rules *rules;
    SDL_FPoint at;
    bool column;
} effect_list;

static void draw_effect(void *user, const iron_effect_info *effect)
{
    effect_list *list = user;
    const char *name = iron_rules_display(list->rules, IRON_KIND_EFFECT, effect->effect, "name");
    if (name && !effect->inhibited) {
        SDL_Color color = mixed(display_color(list->rules, IRON_KIND_EFFECT, effect->effect), WHITE, 0.3F);
        float width = paint_text(list->at, list->column ? 0.5F : 0, TEXT_SMALL, color,
                                 effect->stacks > 1 ? "%s x%d" : "%s", name, (int)effect->stacks);
        list->at.x += list->column ? 0 : width + 14;
        list->at.y += list->column ? 14 : 0;
    }
}

void effects_draw(const iron_world *world, iron_unit unit, SDL_FPoint at, bool column)
{
    iron_unit_effects(world, unit, draw_effect, &(effect_list){iron_world_describe(world)->rules, at, column});
}
