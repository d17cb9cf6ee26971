#include "sim/rules/load/review/items.h"

#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

#include <string.h>

enum { WITH_ITEM = 1, WITHOUT_ITEM = 2, EITHER_WAY = WITH_ITEM | WITHOUT_ITEM };

/* These run under the cause of whatever names them. An ability's runs begin a cause of their own. */
static const int FOLLOWED_KINDS[] = {IRON_KIND_EFFECT, IRON_KIND_VOLUME, IRON_KIND_PROCEDURE};

typedef struct search {
    uint8_t *ways[KIND_TOTAL]; /* in which each definition is reached, by its index */
    def_list waiting;          /* those whose ways have grown since their mentions were followed */
    uint8_t any_cause;         /* the ways of a hook that anything can set off */
} search;

/* Part of a definition, and the ways in which it is reached. */
typedef struct visit {
    search *all;
    uint8_t ways;
    bool is_ability; /* whose `on_event` keeps the cause of its run */
    void (*at_scalar)(loader *l, const struct visit *inside, const node *scalar);
} visit;

static void reach(loader *l, search *all, const def *reached, uint8_t ways)
{
    if (reached && (ways & ~all->ways[reached->kind][reached->index])) {
        all->ways[reached->kind][reached->index] |= ways;
        APPEND(&l->scratch, all->waiting, (const void *)&reached);
    }
}

static void reach_named(loader *l, search *all, int kind, const node *name, uint8_t ways)
{
    reach(l, all, name ? find_def(l, kind, name->text, name->length) : NULL, ways);
}

static void follow_mention(loader *l, const visit *inside, const node *scalar)
{
    for (size_t i = 0; !scalar->is_formula && i < COUNT_OF(FOLLOWED_KINDS); i++) {
        reach_named(l, inside->all, FOLLOWED_KINDS[i], scalar, inside->ways);
    }
}

static void warn_of_read(loader *l, const visit *inside, const node *scalar)
{
    if (scalar->reads_item && inside->ways == WITHOUT_ITEM) {
        report_warning(l, scalar,
                       "in '%s', a param of `item` always reads 0: there is an item only in what an item's own "
                       "`ability` and `effects` set off, and they never lead here",
                       scalar->text);
    }
}

static bool is_among(const node *name, const node *value, const char *const *keywords)
{
    while (*keywords && !node_is_keyword(name, value, *keywords)) {
        keywords++;
    }
    return *keywords != NULL;
}

/* The keys that run under another cause than the definition that they stand in. */
static uint8_t ways_under(const visit *inside, const node *name, const node *value)
{
    static const char *const uncaused[] = {"script", "inputs", "expect", "bot", "move", "on_join", "on_leave", NULL};
    static const char *const caused_by_others[] = {"intercept", "on_event", NULL};
    if (is_among(name, value, uncaused)) {
        return WITHOUT_ITEM;
    }
    return is_among(name, value, caused_by_others) && !inside->is_ability ? inside->all->any_cause : inside->ways;
}

static bool visit_node(loader *l, const node *name, node *value, void *user)
{
    visit inside = *(const visit *)user;
    uint8_t ways = ways_under(&inside, name, value);
    if (ways != inside.ways) {
        inside.ways = ways;
        node_walk(l, NULL, value, visit_node, &inside);
        return false;
    }
    if (value->kind == NODE_SCALAR) {
        inside.at_scalar(l, &inside, value);
    }
    return !node_is_keyword(name, value, "display");
}

static void visit_definition(loader *l, visit how, const def *visited)
{
    how.ways = how.all->ways[visited->kind][visited->index];
    how.is_ability = visited->kind == IRON_KIND_ABILITY;
    node_walk(l, NULL, (node *)visited->body, visit_node, &how);
}

static void visit_all(loader *l, visit how)
{
    static const char *const sections[] = {"world", "teams", "players", "script", "inputs", "expect"};
    for (int kind = 0; kind < KIND_TOTAL; kind++) {
        for (uint32_t i = 0; i < l->rules->defs[kind].count; i++) {
            visit_definition(l, how, l->rules->defs[kind].at[i]);
        }
    }
    for (uint32_t i = 0; i < l->files.count; i++) {
        const node *root = l->files.at[i];
        for (uint32_t pair = 0; pair < node_pairs(root); pair++) {
            for (size_t j = 0; j < COUNT_OF(sections); j++) {
                how.ways = how.all->any_cause;
                if (node_is(node_key(root, pair), sections[j])) {
                    node_walk(l, node_key(root, pair), node_value(root, pair), visit_node, &how);
                }
            }
        }
    }
}

static uint8_t first_ways(const loader *l, const search *all, int kind)
{
    switch (kind) {
    case IRON_KIND_ITEM:
        return WITH_ITEM;
    case IRON_KIND_COMMAND:
    case IRON_KIND_ABILITY:
        return WITHOUT_ITEM;
    case IRON_KIND_EFFECT:
    case IRON_KIND_VOLUME:
    case IRON_KIND_PROCEDURE:
        /* An extension's code can name any of them. */
        return l->rules->extensions.count > 0 ? all->any_cause : 0;
    default:
        return all->any_cause;
    }
}

static void reach_abilities_of_items(loader *l, search *all)
{
    const def_list *items = &l->rules->defs[IRON_KIND_ITEM];
    const def_list *effects = &l->rules->defs[IRON_KIND_EFFECT];
    for (uint32_t i = 0; i < items->count; i++) {
        reach_named(l, all, IRON_KIND_ABILITY, node_get(items->at[i]->body, "ability"), WITH_ITEM);
    }
    /* One that runs in place of another keeps that one's item. */
    for (uint32_t i = 0; i < effects->count; i++) {
        const node *replaced = node_get(effects->at[i]->body, "replaces");
        for (uint32_t j = 0; j < node_pairs(replaced); j++) {
            reach_named(l, all, IRON_KIND_ABILITY, node_value(replaced, j), all->any_cause);
        }
    }
}

static bool items_set_anything_off(const loader *l)
{
    const def_list *items = &l->rules->defs[IRON_KIND_ITEM];
    for (uint32_t i = 0; i < items->count; i++) {
        if (node_get(items->at[i]->body, "ability") || node_get(items->at[i]->body, "effects")) {
            return true;
        }
    }
    return false;
}

void review_item_reads(loader *l)
{
    search all = {.any_cause = items_set_anything_off(l) ? EITHER_WAY : WITHOUT_ITEM};
    if (l->rules->defs[KIND_ITEM_PARAM].count == 0) {
        return;
    }
    for (int kind = 0; kind < KIND_TOTAL; kind++) {
        all.ways[kind] = pool_take(&l->scratch, l->rules->defs[kind].count, 1);
        if (!all.ways[kind]) {
            return;
        }
        memset(all.ways[kind], first_ways(l, &all, kind), l->rules->defs[kind].count);
    }
    visit following = {.all = &all, .at_scalar = follow_mention};
    reach_abilities_of_items(l, &all);
    visit_all(l, following);
    for (uint32_t i = 0; i < all.waiting.count; i++) {
        visit_definition(l, following, all.waiting.at[i]);
    }
    visit_all(l, (visit){.all = &all, .at_scalar = warn_of_read});
}
