/* Who felled whom, and what has begun. Words cannot be taken back, so they wait for a confirmed tick. */
#include "play.h"

enum { KILLS_SHOWN = 5 };

typedef struct kill_line {
    const char *victor, *victim;
    SDL_Color victor_color, victim_color;
    float left;
} kill_line;

/* The texts are the rules' own. */
static kill_line kills[KILLS_SHOWN];
static struct {
    const char *title, *text;
    SDL_Color color;
    float left;
} headline;

static void announce(const iron_rules *rules, iron_kind kind, iron_name name)
{
    const char *text = iron_rules_display(rules, kind, name, "description");
    headline.title = display_name(rules, kind, name);
    headline.text = text ? text : "";
    headline.color = mixed(display_color(rules, kind, name), WHITE, 0.3F);
    headline.left = 4;
}

void news_add(const iron_world *world, const iron_event *event)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    iron_unit_info unit = {.player = -1};
    iron_unit_info victor;
    bool boss = scene_recall(world, event->unit, &unit) && unit.radius > IRON_FIX(1);
    if (event->kind == IRON_EVENT_FEATURE_ENABLED) {
        announce(rules, IRON_KIND_FEATURE, event->name);
    } else if (event->kind == IRON_EVENT_SPAWNED && boss) {
        announce(rules, IRON_KIND_UNIT, event->name);
    } else if (event->kind == IRON_EVENT_SIGNAL && event->name == iron_name_of("reaction.killed") &&
               (boss || unit.player >= 0) && scene_recall(world, event->instigator, &victor)) {
        SDL_memmove(kills + 1, kills, sizeof kills - sizeof *kills);
        kills[0] =
            (kill_line){display_name(rules, IRON_KIND_UNIT, victor.type),
                        display_name(rules, IRON_KIND_UNIT, unit.type), side_color(&victor), side_color(&unit), 6};
    }
}

void news_clear(void)
{
    SDL_zeroa(kills);
    headline.left = 0;
}

void news_draw(SDL_FRect area, float seconds)
{
    for (int i = 0; i < KILLS_SHOWN && kills[i].left > 0; i++) {
        kill_line *line = &kills[i];
        SDL_FPoint at = {area.x + area.w - 16, area.y + 26 + 20 * (float)i};
        at.x -= paint_text(at, 1, TEXT_NORMAL, faded(line->victim_color, line->left), "%s", line->victim);
        at.x -= paint_text(at, 1, TEXT_NORMAL, faded(GREY, line->left), " felled ");
        paint_text(at, 1, TEXT_NORMAL, faded(line->victor_color, line->left), "%s", line->victor);
        line->left -= seconds;
    }
    if (headline.left > 0) {
        SDL_FPoint at = {area.x + area.w / 2, area.y + 50};
        paint_box(area, faded(headline.color, (headline.left - 3) * 0.15F));
        paint_text(at, 0.5F, TEXT_LARGE, faded(headline.color, headline.left), "%s", headline.title);
        paint_text((SDL_FPoint){at.x, at.y + 28}, 0.5F, TEXT_NORMAL, faded(WHITE, headline.left), "%s", headline.text);
        headline.left -= seconds;
    }
}
