#include "sim/rules/load/review/merge_order.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/yaml/merges.h"

#include <string.h>

/* A larger map is not searched, and its order is taken to matter. */
enum { MOST_PAIRS_COMPARED = 64 };

typedef struct pair {
    const node *name, *value;
} pair;

static bool mentions(const node *value, const char *name)
{
    token before = {TOKEN_END, value->text, 0};
    for (token word = token_at(value->text); word.kind != TOKEN_END; word = token_at(word.text + word.length)) {
        if (token_is(word, name) && !token_is(before, ".")) {
            return true;
        }
        before = word;
    }
    return false;
}

static bool is_under(const node *tag, const node *parent)
{
    return strncmp(tag->text, parent->text, parent->length) == 0 && tag->text[parent->length] == '.';
}

static bool can_affect(const node *map_name, pair one, pair other)
{
    bool are_formulas = one.value->kind == NODE_SCALAR && other.value->kind == NODE_SCALAR;
    bool both_draw = mentions(one.value, "random") && mentions(other.value, "random");
    if (node_is(map_name, "let") || node_is(map_name, "vars")) {
        return both_draw || mentions(one.value, other.name->text) || mentions(other.value, one.name->text);
    }
    if (are_formulas &&
        (node_is(map_name, "params") || node_is(map_name, "attributes") || node_is(map_name, "buttons"))) {
        return both_draw;
    }
    if (node_is(map_name, "on_event")) {
        return is_under(one.name, other.name) || is_under(other.name, one.name);
    }
    return !node_is(map_name, "wait_for");
}

static pair written_at(const loader *l, const node *map, uint32_t place)
{
    uint32_t index = is_revision_1(l->rules) ? map->merged->in_place.at[place] : place;
    return (pair){node_key(map, index), node_value(map, index)};
}

bool merge_order_matters(loader *l, const node *name, const node *map)
{
    if (!map->merged || !map->ordered || node_pairs(map) > MOST_PAIRS_COMPARED) {
        return map->merged && map->ordered;
    }
    const uint32_t *in_revision_1 = map->merged->in_place.at;
    for (uint32_t i = 0; i < node_pairs(map) && !loader_stopped(l); i++) {
        for (uint32_t j = i + 1; j < node_pairs(map); j++) {
            pair earlier = written_at(l, map, i);
            pair later = written_at(l, map, j);
            ceiling_count(l, (size_t)earlier.value->length + later.value->length);
            if (in_revision_1[i] > in_revision_1[j] && can_affect(name, earlier, later)) {
                return true;
            }
        }
    }
    return false;
}
