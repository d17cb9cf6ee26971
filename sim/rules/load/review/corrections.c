#include "sim/rules/load/review/corrections.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/review/merge_order.h"
#include "sim/rules/load/revision.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/load/yaml/merges.h"
#include "sim/rules/model/volumes.h"

#include <string.h>

/* What rules can use. Each correction concerns one of these, sometimes only together with another. */
typedef enum use {
    USE_NOTHING,
    USE_OBSTACLE,
    USE_SEAM,
    USE_CORNER,
    USE_RADIUS,
    USE_PROJECTILE,
    USE_MOTION,
    USE_AURA,
    USE_PUSH_AWAY,
    USE_ATTACHED_OFFSET,
    USE_TURNING_SWEEP,
    USE_SWEEP,
    USE_DISTANCE,
    USE_PLACING,
    USE_SEEK,
    USE_PERCENT,
    USE_MERGE,
    USE_TOTAL
} use;

static const struct {
    use concerns, together_with;
    const char *note;
} CORRECTIONS[] = {
    {USE_SEAM, USE_NOTHING,
     "in revision 2, obstacles that overlap or touch act as one: nothing passes through a seam or a wall of no width, "
     "and nothing catches on a joint"},
    {USE_CORNER, USE_RADIUS,
     "in revision 2, a round thing clears the corner of a box by its radius, where revision 1 "
     "grows the corner square"},
    {USE_PROJECTILE, USE_MOTION,
     "in revision 2, a projectile meets a unit that moves across its path, where in revision 1 they can swap places"},
    {USE_AURA, USE_NOTHING,
     "in revision 2, a unit has an aura's effect whenever it is inside and can take it, where revision 1 applies it "
     "only on entry"},
    {USE_PUSH_AWAY, USE_NOTHING,
     "in revision 2, a `push` with no direction goes away from a source that was destroyed in this tick, and does "
     "nothing if it went earlier, where revision 1 pushes along +x"},
    {USE_ATTACHED_OFFSET, USE_NOTHING,
     "in revision 2, an attached area keeps its `position` and direction, which revision 1 ignores"},
    {USE_TURNING_SWEEP, USE_NOTHING,
     "in revision 2, a sweep turns through the angles that its formula went through, where revision 1 goes the other "
     "way round past 180 degrees a tick"},
    {USE_SWEEP, USE_NOTHING,
     "in revision 2, sweeps that hit in the same tick trade blows, where in revision 1 the older one wins"},
    {USE_DISTANCE, USE_NOTHING,
     "in revision 2, a unit that is gone or has no position is at an infinite `distance` and not `visible`, where "
     "revision 1 gives 0 or measures to the origin"},
    {USE_PLACING, USE_OBSTACLE,
     "in revision 2, `teleport` and `spawn` put a unit at the nearest place that is clear of obstacles, which revision "
     "1 ignores"},
    {USE_SEEK, USE_NOTHING, "in revision 2, `seek` finds a path, where revision 1 walks straight"},
    {USE_PERCENT, USE_NOTHING,
     "in revision 2, a % that touches a number is a percentage, where in revision 1 it is the remainder"},
    {USE_MERGE, USE_NOTHING, "in revision 2, `<<` puts its pairs where it stands, where revision 1 puts them last"},
};

/* The uses that a key shows by being there. */
static const struct {
    const char *keyword;
    use shown;
} KEYWORDS[] = {
    {"launch", USE_PROJECTILE}, {"move", USE_MOTION},      {"dash", USE_MOTION},   {"push", USE_MOTION},
    {"teleport", USE_MOTION},   {"teleport", USE_PLACING}, {"spawn", USE_PLACING}, {"aura", USE_AURA},
    {"sweep", USE_SWEEP},       {"seek", USE_SEEK},        {"radius", USE_RADIUS},
};

typedef struct uses {
    bool in_revision_1; /* the file under review */
    bool anywhere[USE_TOTAL];
    node first[USE_TOTAL]; /* the place, in a file of revision 1. With no `file` if there is none */
    uint32_t obstacles;
} uses;

static void found(uses *all, use which, const node *at)
{
    all->anywhere[which] = true;
    if (all->in_revision_1 && !all->first[which].file) {
        all->first[which] = *at;
    }
}

/* `why` fits rules of revision 1, and `now` a file that rules of revision 2 include. */
static void warn(loader *l, uses *all, use which, const node *at, const char *why, const char *now)
{
    found(all, which, at);
    if (is_revision_1(l->rules)) {
        report_warning(l, at, "%s", why);
    } else if (all->in_revision_1) {
        report_warning(l, at, "this file says `ironstep: 1`, but the main file chooses revision 2, so %s", now);
    }
}

static bool could_be_a_remainder(token after_sign)
{
    return after_sign.kind != TOKEN_END && (after_sign.kind != TOKEN_SIGN || token_is(after_sign, "+") ||
                                            token_is(after_sign, "-") || token_is(after_sign, "("));
}

/* As in `20 % + 5`, which no revision takes for a percentage. */
static bool is_spaced_percentage(token number, token sign)
{
    token after = token_at(sign.text + sign.length);
    return number.kind == TOKEN_NUMBER && token_is(sign, "%") && (token_is(after, "+") || token_is(after, "-")) &&
           after.text[1] == ' ';
}

static void review_formula(loader *l, uses *all, const node *text)
{
    ceiling_count(l, text->length);
    for (token word = token_at(text->text), next; word.kind != TOKEN_END; word = next) {
        next = token_at(word.text + word.length);
        if ((token_is(word, "distance") || token_is(word, "visible")) && token_is(next, "(")) {
            found(all, USE_DISTANCE, text);
        }
        if (!token_is(next, "%")) {
            continue;
        }
        node place = node_place_within(text, (size_t)(next.text - text->text));
        if (!token_has_percent_sign(word) && is_spaced_percentage(word, next)) {
            report_warning(l, &place,
                           "this %% is a remainder, and not a percentage, since it does not touch its number");
        } else if (token_has_percent_sign(word) &&
                   (!is_revision_1(l->rules) || could_be_a_remainder(token_at(next.text + 1)))) {
            warn(
                l, all, USE_PERCENT, &place,
                "this % is a remainder in revision 1, and not a percentage: write 20% as 0.2, or a remainder as 20 % 3",
                "this % is now a percentage, and not a remainder");
        }
    }
}

static bool has_direction(const node *map)
{
    return node_get(map, "angle") || node_get(map, "toward") || node_get(map, "away_from");
}

static const node *keyword_of(const node *map, const char *keyword)
{
    const node *value = node_get(map, keyword);
    return value && value->of_keyword ? value : NULL;
}

static void review_map(loader *l, uses *all, const node *name, const node *map)
{
    const node *area = keyword_of(map, "area");
    const volume_def *made = area ? find_def(l, IRON_KIND_VOLUME, area->text, area->length) : NULL;
    if (made && made->attached && (node_get(map, "position") || has_direction(map))) {
        warn(l, all, USE_ATTACHED_OFFSET, map,
             "this area is `attached`, so revision 1 ignores its `position` and direction, and puts it on its unit",
             "this attached area now keeps its `position` and direction");
    }
    if (keyword_of(map, "push") && !has_direction(map)) {
        found(all, USE_PUSH_AWAY, map);
    }
    if (merge_order_matters(l, name, map)) {
        node place = {.file = map->file, .line = map->merged->line, .column = map->merged->column};
        warn(l, all, USE_MERGE, &place,
             "revision 1 puts the pairs of this `<<` last, and here their order can change a result: write them out, "
             "or put the `<<` last",
             "this `<<` now puts its pairs where it stands, and not last");
    }
}

static bool is_zero(const node *value)
{
    return value && strspn(value->text, "0.") == value->length;
}

/* By the circles round them, with room for the largest unit to be caught in between. */
static bool is_near_an_earlier_one(loader *l, uint32_t index)
{
    const obstacle_map *map = &l->rules->map;
    if (!l->options->notes || l->result != IRON_OK || index >= map->obstacles.count) {
        return false;
    }
    const obstacle *last = &map->obstacles.at[index];
    ceiling_count(l, index);
    for (const obstacle *other = map->obstacles.at; other < last; other++) {
        iron_fix apart = fix_hypot(other->shape.position.x - last->shape.position.x,
                                   other->shape.position.y - last->shape.position.y);
        if (apart <= other->reach + last->reach + 2 * l->rules->largest_radius + FIX_ONE / 1000) {
            return true;
        }
    }
    return false;
}

static void review_obstacle(loader *l, uses *all, const node *written)
{
    const node *box = node_get(written, "box");
    found(all, USE_OBSTACLE, written);
    if (box) {
        found(all, USE_CORNER, written);
    }
    /* Only the map of revision 1 keeps them in the order written. */
    bool may_touch = is_revision_1(l->rules) ? is_near_an_earlier_one(l, all->obstacles) : all->obstacles > 0;
    all->obstacles++;
    if (may_touch || is_zero(node_get(box, "width")) || is_zero(node_get(box, "length"))) {
        found(all, USE_SEAM, written);
    }
}

static bool review_node(loader *l, const node *name, node *value, void *user)
{
    uses *all = user;
    for (size_t i = 0; value->of_keyword && i < COUNT_OF(KEYWORDS); i++) {
        if (node_is(name, KEYWORDS[i].keyword)) {
            found(all, KEYWORDS[i].shown, name);
        }
    }
    if (node_is_keyword(name, value, "turn") && strspn(value->text, "-0123456789.") < value->length) {
        found(all, USE_TURNING_SWEEP, name);
    }
    for (uint32_t i = 0; node_is_keyword(name, value, "obstacles") && i < node_elements(value); i++) {
        review_obstacle(l, all, node_element(value, i));
    }
    if (name && name->is_formula) {
        review_formula(l, all, name);
    }
    if (value->is_formula) {
        review_formula(l, all, value);
    } else if (value->kind == NODE_MAP) {
        review_map(l, all, name, value);
    }
    return true;
}

void review_corrections(loader *l)
{
    uses all = {.anywhere[USE_NOTHING] = true};
    for (uint32_t i = 0; i < l->files.count; i++) {
        all.in_revision_1 = revision_1_is_stated(l, l->files.at[i]);
        node_walk(l, NULL, l->files.at[i], review_node, &all);
    }
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS) && l->result == IRON_OK; i++) {
        const node *first = &all.first[CORRECTIONS[i].concerns];
        if (first->file && all.anywhere[CORRECTIONS[i].together_with]) {
            report_note(l, first, CORRECTIONS[i].note);
        }
    }
}
