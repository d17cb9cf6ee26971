#include "sim/rules/load/yaml/merges.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/report.h"

static void add_pair(loader *l, node_list *pairs, const node *from, uint32_t pair)
{
    APPEND(&l->scratch, *pairs, (void *)&from->items.at[(size_t)2 * pair]);
    APPEND(&l->scratch, *pairs, (void *)&from->items.at[(size_t)2 * pair + 1]);
}

static void add_maps(loader *l, node_list *pairs, node *maps, merge *made)
{
    for (uint32_t i = 0; i < node_elements(maps); i++) {
        const node *other = node_element(maps, i);
        uint32_t first = pairs->count / 2;
        if (other->kind != NODE_MAP) {
            report_error(l, other, "<< takes a map, or a list of maps");
        }
        ceiling_count(l, node_pairs(other));
        for (uint32_t j = 0; j < node_pairs(other); j++) {
            uint32_t index = first + (other->merged ? other->merged->in_place.at[j] : j);
            add_pair(l, pairs, other, j);
            APPEND(&l->scratch, made->in_place, &index);
        }
    }
}

merge *merge_expand(loader *l, node *map)
{
    node *maps = node_get(map, "<<");
    merge *made = maps ? pool_take(&l->scratch, 1, sizeof *made) : NULL;
    node_list pairs = {NULL, 0};
    uint32_t before = 0;
    if (!made) {
        return NULL;
    }
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        if (node_value(map, i) == maps) {
            before = i;
        } else {
            add_pair(l, &pairs, map, i);
        }
    }
    made->line = node_key(map, before)->line;
    made->column = node_key(map, before)->column;
    made->own = node_pairs(map) - 1;
    for (uint32_t i = 0; i <= made->own; i++) {
        if (i == before) {
            add_maps(l, &pairs, maps, made);
        }
        if (i < made->own) {
            APPEND(&l->scratch, made->in_place, &i);
        }
    }
    array_set(&map->items, pairs.at, loader_stopped(l) ? 0 : pairs.count);
    return made;
}

void merge_remember(loader *l, node *map, merge *expanded)
{
    uint32_t *index_once_dropped = pool_take(&l->scratch, node_pairs(map), sizeof(uint32_t));
    uint32_t *order = expanded->in_place.at;
    uint32_t kept = 0;
    if (!index_once_dropped) {
        return;
    }
    for (uint32_t i = 0, index = 0; i < node_pairs(map); i++) {
        index_once_dropped[i] = index;
        index += !node_key(map, i)->ignored;
    }
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        if (!node_key(map, order[i])->ignored) {
            order[kept] = index_once_dropped[order[i]];
            map->merged = order[kept] != kept ? expanded : map->merged;
            kept++;
        }
    }
    expanded->in_place.count = kept;
}

static bool put_in_place(loader *l, const node *name, node *value, void *user)
{
    node_list pairs = {NULL, 0};
    (void)name;
    (void)user;
    for (uint32_t i = 0; value->merged && i < node_pairs(value); i++) {
        add_pair(l, &pairs, value, value->merged->in_place.at[i]);
    }
    if (value->merged && !loader_stopped(l)) {
        array_set(&value->items, pairs.at, pairs.count);
    }
    return true;
}

void merges_arrange(loader *l)
{
    for (uint32_t i = 0; i < l->files.count && !is_revision_1(l->rules); i++) {
        node_walk(l, NULL, l->files.at[i], put_in_place, NULL);
    }
}
