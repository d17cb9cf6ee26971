/* A unit: a disc in its side's colour, and what it holds. */
#include "play.h"

static void draw_weapon(iron_name item, SDL_FPoint at, float radius, float facing, SDL_Color color)
{
    const SDL_Color wood = {150, 110, 75, 255};
    SDL_FPoint hand = beside(at, facing - 55, radius);
    SDL_FPoint tip = beside(hand, facing + 8, radius * 1.4F);
    if (item == iron_name_of("longsword")) {
        paint_line(hand, tip, radius * 0.24F, color);
        paint_line(beside(hand, facing + 75, radius * 0.4F), beside(hand, facing - 60, radius * 0.4F), radius / 6,
                   GOLD);
    } else if (item == iron_name_of("warhammer")) {
        paint_line(hand, tip, radius / 6, wood);
        paint_line(beside(tip, facing + 98, radius * 0.45F), beside(tip, facing - 82, radius * 0.45F), radius / 2,
                   color);
    } else if (item == iron_name_of("longbow") || item == iron_name_of("crossbow")) {
        float half = item == iron_name_of("longbow") ? 58 : 32;
        paint_arc(at, radius * 1.35F, radius * 1.47F, facing - half, facing + half, color);
        paint_line(beside(at, facing - half, radius * 1.4F), beside(at, facing + half, radius * 1.4F), 1, WHITE);
        paint_line(beside(at, facing, radius * 0.7F), beside(at, facing, radius * 1.9F), radius / 9, WHITE);
    } else if (item) {
        paint_line(beside(hand, facing + 188, radius / 2), tip, radius / 6, wood);
        paint_arc(tip, 0, radius * 0.45F, 0, 360, faded(color, 0.3F));
        paint_arc(tip, 0, radius * 0.22F, 0, 360, color);
    } else {
        paint_arc(beside(at, facing - 48, radius), 0, radius / 4, 0, 360, color);
        paint_arc(beside(at, facing + 48, radius), 0, radius / 4, 0, 360, color);
    }
}

void figure_draw(const iron_world *world, const iron_unit_info *unit, SDL_FPoint at, float radius)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    iron_name item = iron_unit_slot_item(world, unit->unit, iron_name_of("weapon"));
    SDL_Color own = display_color(rules, IRON_KIND_UNIT, unit->type);
    SDL_Color side = side_color(unit);
    float facing = real(unit->facing);
    if (unit_is_dead(world, unit->unit)) {
        paint_line(beside(at, 45, radius * 0.7F), beside(at, 225, radius * 0.7F), 4, faded(side, 0.5F));
        paint_line(beside(at, 135, radius * 0.7F), beside(at, 315, radius * 0.7F), 4, faded(side, 0.5F));
        return;
    }
    paint_arc((SDL_FPoint){at.x + 2, at.y + 4}, 0, radius, 0, 360, (SDL_Color){0, 0, 0, 90});
    paint_arc(at, 0, radius - 1, 0, 360, side);
    paint_arc(at, 0, radius * 0.8F - 1, 0, 360, mixed(side, PANEL, 0.4F));
    paint_arc(beside(at, facing, radius * 0.12F), 0, radius * 0.45F, 0, 360, own);
    paint_arc(beside(at, facing, radius * 0.12F), radius * 0.24F, radius * 0.3F, facing - 50, facing + 50, PANEL);
    draw_weapon(item, at, radius, facing, item ? display_color(rules, IRON_KIND_ITEM, item) : own);
}
