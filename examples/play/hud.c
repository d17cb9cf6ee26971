/* The bars above and below the arena, and the banner over it. */
#include "play.h"

#include <math.h>

enum { SLOT_WIDTH = 98, SLOT_HEIGHT = 58, GAUGES_WIDTH = 200 };

/* Anything that the rules can compute, a game can ask for. These are NULL under rules with no score. */
enum { BLUE_SCORE, RED_SCORE, GOAL, FORMULAS };
static iron_formula *formulas[FORMULAS];
static bool compiled;

void hud_clear(void)
{
    for (int i = 0; i < FORMULAS; i++) {
        iron_formula_destroy(formulas[i]);
        formulas[i] = NULL;
    }
    compiled = false;
}

static void draw_score(const iron_world *world, float middle)
{
    static const char *const texts[FORMULAS] = {"team(0).score", "team(1).score", "world.goal"};
    float values[FORMULAS];
    for (int i = 0; i < FORMULAS && !compiled; i++) {
        (void)iron_formula_compile(iron_world_describe(world)->rules, texts[i], &formulas[i], NULL);
    }
    compiled = true;
    for (int i = 0; i < FORMULAS; i++) {
        if (!formulas[i]) {
            return;
        }
        values[i] = real(iron_formula_value(formulas[i], world, (iron_unit){0}, (iron_unit){0}));
    }
    paint_text((SDL_FPoint){middle, HUD_TOP / 2.0F}, 0.5F, TEXT_SMALL, GREY, "first to %.0f", (double)values[GOAL]);
    for (int team = 0; team < 2; team++) {
        float reach = middle * SDL_clamp(values[team] / fmaxf(values[GOAL], 1), 0, 1);
        paint_text((SDL_FPoint){middle + (team ? 48.0F : -48.0F), HUD_TOP / 2.0F}, (float)!team, TEXT_LARGE,
                   team_color(team), "%.0f", (double)values[team]);
        paint_box((SDL_FRect){team ? 2 * middle - reach : 0, HUD_TOP - 3, reach, 3}, team_color(team));
    }
}

static void draw_ability(const iron_rules *rules, const iron_ability_info *ability, SDL_FRect slot, iron_tick *longest)
{
    SDL_Color color = display_color(rules, IRON_KIND_ABILITY, ability->runs_as);
    SDL_Color ink = ability->refusal == 0 || ability->runs > 0 ? WHITE : GREY;
    float middle = slot.x + slot.w / 2;
    /* A query tells what is left of a cooldown, so its length is the most that has been seen. */
    *longest = ability->cooldown > 0 ? SDL_max(*longest, ability->cooldown) : 0;
    float recovered = *longest ? 1 - (float)ability->cooldown / (float)*longest : 1;
    paint_box(slot, faded(color, ability->runs > 0 ? 0.5F : ability->refusal ? 0.04F : 0.24F));
    paint_box((SDL_FRect){slot.x, slot.y, *longest ? slot.w * recovered : 0, slot.h}, faded(color, 0.1F));
    paint_box((SDL_FRect){slot.x, slot.y + slot.h - 3, slot.w * recovered, 3},
              faded(color, ability->refusal ? 0.5F : 1));
    paint_text((SDL_FPoint){slot.x + 6, slot.y + 14}, 0, TEXT_NORMAL, ink, "%s", input_label(rules, ability->button));
    paint_text((SDL_FPoint){middle, slot.y + 39}, 0.5F, TEXT_SMALL, ink, "%s",
               display_name(rules, IRON_KIND_ABILITY, ability->runs_as));
    SDL_FPoint corner = {slot.x + slot.w - 6, slot.y + 14};
    if (ability->cooldown > 0) {
        paint_text(corner, 1, TEXT_SMALL, WHITE, "%.1f s",
                   (double)ability->cooldown / iron_rules_describe(rules)->tick_rate);
    } else if (ability->stage > 1 || ability->charges > 1) {
        paint_text(corner, 1, TEXT_SMALL, WHITE, ability->stage > 1 ? "#%u" : "x%u",
                   ability->stage > 1 ? ability->stage : ability->charges);
    }
}

static void draw_player(const iron_world *world, const iron_unit_info *unit, SDL_FRect bar)
{
    static iron_tick longest[MAX_SLOTS];
    const iron_rules *rules = iron_world_describe(world)->rules;
    iron_ability_info slots[MAX_SLOTS];
    uint32_t count = unit_slots(world, unit->unit, slots);
    const iron_name gauges[] = {iron_name_of("health"), iron_name_of("stamina"), iron_name_of("mana")};
    float y = bar.y + 22;
    paint_text((SDL_FPoint){16, bar.y + 17}, 0, TEXT_NORMAL, side_color(unit), "%s, level %d",
               display_name(rules, IRON_KIND_UNIT, unit->type), (int)real(unit->level));
    for (size_t i = 0; i < SDL_arraysize(gauges); i++) {
        iron_name gauge = gauges[i];
        if (!unit_has_gauge(world, unit->unit, gauge)) {
            continue;
        }
        y += 30;
        gauge_draw(world, unit->unit, gauge, (SDL_FRect){16, y, GAUGES_WIDTH, 7},
                   display_color(rules, IRON_KIND_ATTRIBUTE, gauge));
        paint_text((SDL_FPoint){16, y - 10}, 0, TEXT_SMALL, GREY, "%s",
                   display_name(rules, IRON_KIND_ATTRIBUTE, gauge));
        paint_text((SDL_FPoint){16 + GAUGES_WIDTH, y - 10}, 1, TEXT_SMALL, WHITE, "%.0f",
                   (double)ceilf(real(iron_unit_attribute(world, unit->unit, gauge))));
    }
    if (unit_is_dead(world, unit->unit)) {
        paint_text((SDL_FPoint){bar.w / 2, bar.y - 50}, 0.5F, TEXT_LARGE, WHITE, "Fallen, and back in a moment");
    }
    SDL_FRect slot = {GAUGES_WIDTH + 40, bar.y + 32, SLOT_WIDTH, SLOT_HEIGHT};
    effects_draw(world, unit->unit, (SDL_FPoint){slot.x, bar.y + 17}, false);
    slot.w = fminf(SLOT_WIDTH, (bar.w - slot.x - 10) / (float)SDL_max(count, 1) - 6);
    for (uint32_t i = 0; i < count; i++) {
        draw_ability(rules, &slots[i], slot, &longest[i]);
        slot.x += slot.w + 6;
    }
}

static void draw_banner(const play_view *view, int own_team, SDL_FRect window)
{
    const iron_world_info *info = view->world ? iron_world_describe(view->world) : NULL;
    SDL_FPoint at = {window.w / 2, window.h * 0.4F};
    bool ended = info && info->ended;
    if (!view->banner[0] && !view->over && !ended) {
        return;
    }
    paint_box((SDL_FRect){0, at.y - 36, window.w, 96}, faded(PANEL, 0.9F));
    if (ended && info->winner >= 0) {
        int winner = (int)real(info->winner);
        paint_text(at, 0.5F, TEXT_LARGE, team_color(winner), "%s%s wins",
                   own_team < 0         ? ""
                   : own_team == winner ? "Victory: "
                                        : "Defeat: ",
                   winner ? "red" : "blue");
    } else {
        const char *text = ended ? "A draw" : view->banner;
        paint_text(at, 0.5F, SDL_strlen(text) < 40 ? TEXT_LARGE : TEXT_NORMAL, WHITE, "%s", text);
    }
    paint_text((SDL_FPoint){at.x, at.y + 34}, 0.5F, TEXT_NORMAL, GREY, "%s", view->hint ? view->hint : "");
}

void hud_draw(const play_view *view, SDL_FRect window)
{
    SDL_FRect bottom = {0, window.h - HUD_BOTTOM, window.w, HUD_BOTTOM};
    iron_unit_info unit = {.team = -1};
    paint_box((SDL_FRect){0, 0, window.w, HUD_TOP}, PANEL);
    paint_box(bottom, PANEL);
    paint_text((SDL_FPoint){window.w - 16, HUD_TOP / 2.0F}, 1, TEXT_SMALL, GREY, "%s", view->status);
    if (view->world) {
        const iron_world_info *info = iron_world_describe(view->world);
        const iron_rules_info *rules = iron_rules_describe(info->rules);
        int seconds = (int)((info->tick + 1) / rules->tick_rate);
        paint_text((SDL_FPoint){16, HUD_TOP / 2.0F}, 0, TEXT_NORMAL, WHITE, "%s   %d:%02d", rules->name, seconds / 60,
                   seconds % 60);
        draw_score(view->world, window.w / 2);
        if (view->seat >= 0 &&
            unit_read(view->world, iron_world_player_unit(view->world, (uint32_t)view->seat), &unit)) {
            draw_player(view->world, &unit, bottom);
        }
    }
    draw_banner(view, unit.team, window);
}
