#include "sim/rules/load/extends.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"

#include <stdio.h>
#include <string.h>

/* A value that is copied counts 1, and so do 16 bytes of its text, and 16 comparisons of names. */
enum { MAX_ANCESTORS = 32, MAX_INHERITED = 1000000, STEPS_PER_VALUE = 16 };

static const form PARENT = {.json = JSON_TEXT};
static const form LEFT_OUT = {.json = "{\"type\":[\"string\",\"number\",\"array\",\"object\",\"null\"]}"};
const key EXTENDS_KEYS[] = {
    {"extends", &PARENT, 0, "It starts as a copy of this one, of the same section", KEY_REVISION_2},
    {"without", &LEFT_OUT, 0, "What it does not inherit, as in [move, {tags: human}]", KEY_REVISION_2},
    END_OF_KEYS,
};

typedef enum lineage { LINEAGE_UNSEEN, LINEAGE_OPEN, LINEAGE_WRITTEN_OUT, LINEAGE_BROKEN } lineage;

/* A definition of the section. */
typedef struct relative {
    const char *name;
    node *body;
    struct relative *parent;
    uint32_t ancestors;
    lineage state;
} relative;

typedef struct family {
    loader *l;
    const key *section;
    names names;
    ARRAY(relative) members; /* by symbol, from 1 */
    const relative *child;   /* the one that is being written out */
} family;

bool form_is_group(const form *as)
{
    /* One with both keys and an element, such as a condition, is a value that can be written in several ways. */
    return !as->is_whole && (as->is_map || !as->element);
}

bool form_can_extend(const form *as)
{
    return as->keys || as->is_map || (as->json && strcmp(as->json, JSON_MAP) == 0);
}

static bool is_joined(const node *name, const form *as)
{
    static const char *const joined[] = {"tags", "abilities", "effects", "attribute_sets"};
    for (size_t i = 0; as->keys && i < COUNT_OF(joined); i++) {
        if (node_is(name, joined[i])) {
            return true;
        }
    }
    return false;
}

/* The form of a key's value. In a free map, such as `display`, that is the map's own. */
static const form *form_under(const form *as, const node *name)
{
    const key *described = as->keys ? keys_find(as->keys, name->text) : NULL;
    if (described) {
        return described->as;
    }
    return as->is_map ? as->element : as;
}

/* ---- Copying */

static bool spend(family *f, uint64_t steps)
{
    const uint64_t most = (uint64_t)MAX_INHERITED * STEPS_PER_VALUE;
    loader *l = f->l;
    if (l->inherited <= most && l->inherited + steps > most) {
        report_error(l, f->child->body, "the rules are too large: `extends` copies more than %d values in all",
                     MAX_INHERITED);
    }
    l->inherited += steps;
    ceiling_count(l, steps < most ? (size_t)steps : 0);
    return l->inherited <= most && !loader_stopped(l);
}

static void add_item(family *f, node *container, node *item)
{
    APPEND(&f->l->scratch, container->items, (void *)&item);
}

/* NULL past the limit. */
static node *inherit(family *f, const node *original)
{
    node *copy = spend(f, STEPS_PER_VALUE + original->length) ? pool_take(&f->l->scratch, 1, sizeof *copy) : NULL;
    if (!copy) {
        return NULL;
    }
    *copy = *original;
    copy->heir = f->child->name;
    array_set(&copy->items, NULL, 0);
    for (uint32_t i = 0; i < original->items.count; i++) {
        node *inner = inherit(f, original->items.at[i]);
        if (!inner || !APPEND(&f->l->scratch, copy->items, (void *)&inner)) {
            return NULL;
        }
    }
    return copy;
}

/* The number of pairs if there is none. */
static uint32_t pair_named(const node *map, const char *name)
{
    uint32_t pair = 0;
    while (pair < node_pairs(map) && !node_is(node_key(map, pair), name)) {
        pair++;
    }
    return pair;
}

/* Returns the value that the key had, or NULL. */
static node *take_pair(node *map, const char *name)
{
    uint32_t pair = pair_named(map, name);
    if (pair == node_pairs(map)) {
        return NULL;
    }
    node *value = node_value(map, pair);
    node **gap = &map->items.at[(size_t)2 * pair];
    map->items.count -= 2;
    memmove((void *)gap, (void *)(gap + 2), (map->items.count - 2 * pair) * sizeof(node *));
    return value;
}

/* ---- Merging */

/* A constant may stand for a name. */
static const char *name_meant(const loader *l, const form *list, node *written)
{
    const char *meant = constant_written(l, written)->text;
    return find_def(l, list->element->kind, written->text, written->length) || !is_name(meant, true) ? written->text
                                                                                                     : meant;
}

static bool lists_name(family *f, const form *as, node *list, node *name)
{
    const char *wanted = name_meant(f->l, as, name);
    for (uint32_t i = 0; i < node_elements(list) && spend(f, STEPS_PER_VALUE / 4); i++) {
        if (strcmp(name_meant(f->l, as, node_element(list, i)), wanted) == 0) {
            return true;
        }
    }
    return false;
}

/* An empty list at the place of `at`, or NULL. */
static node *new_list(family *f, const node *at)
{
    node *list = pool_take(&f->l->scratch, 1, sizeof *list);
    if (list) {
        *list = (node){.kind = NODE_LIST, .text = "", .file = at->file, .line = at->line, .column = at->column};
    }
    return list;
}

/* A name that both have counts once, since a unit counts its tags. */
static node *join_lists(family *f, const form *as, node *inherited, node *own)
{
    node *joined = new_list(f, own);
    for (uint32_t i = 0; joined && i < node_elements(inherited); i++) {
        add_item(f, joined, node_element(inherited, i));
    }
    for (uint32_t i = 0; joined && i < node_elements(own); i++) {
        if (!lists_name(f, as, inherited, node_element(own, i))) {
            add_item(f, joined, node_element(own, i));
        }
    }
    return joined ? joined : own;
}

static void drop_other_choices(const form *as, node *inherited, const node *own)
{
    bool has_chosen = false;
    for (const char *const *name = as->one_of; name && *name; name++) {
        has_chosen = has_chosen || node_get(own, *name);
    }
    for (const char *const *name = as->one_of; has_chosen && *name; name++) {
        if (!node_get(own, *name)) {
            take_pair(inherited, *name);
        }
    }
    for (const key *inner = as->keys; inner && inner->name; inner++) {
        if (!inner->name[0]) {
            drop_other_choices(inner->as, inherited, own);
        }
    }
}

static node *merge_values(family *f, const form *as, node *inherited, node *own);

/* Changes `own`. The inherited keys keep their order, and new ones follow. */
static void merge_maps(family *f, const form *as, node *inherited, node *own)
{
    node merged = {.kind = NODE_MAP};
    if (!spend(f, (uint64_t)node_pairs(inherited) * node_pairs(own))) {
        return;
    }
    drop_other_choices(as, inherited, own);
    for (uint32_t i = 0; i < node_pairs(inherited); i++) {
        node *name = node_key(inherited, i);
        node *value = node_value(inherited, i);
        uint32_t pair = pair_named(own, name->text);
        if (pair < node_pairs(own)) {
            const form *inner = form_under(as, name);
            name = node_key(own, pair);
            value = is_joined(name, as) && inner->element ? join_lists(f, inner, value, take_pair(own, name->text))
                                                          : merge_values(f, inner, value, take_pair(own, name->text));
        }
        add_item(f, &merged, name);
        add_item(f, &merged, value);
    }
    for (uint32_t i = 0; i < own->items.count; i++) {
        add_item(f, &merged, own->items.at[i]);
    }
    own->items = merged.items;
}

/* Nothing stands for a group with no keys, and so does the `true` of `solid: true`. */
static bool is_empty_group(const loader *l, const form *as, node *value)
{
    const node *written = constant_written(l, value);
    bool is_true = node_is(written, "true") || node_is(written, "True") || node_is(written, "TRUE");
    return node_is_null(value) || (as->keys && as->json && is_true);
}

static node *merge_values(family *f, const form *as, node *inherited, node *own)
{
    if (inherited->kind != NODE_MAP || !form_is_group(as)) {
        return own;
    }
    if (own->kind == NODE_MAP) {
        merge_maps(f, as, inherited, own);
    }
    return is_empty_group(f->l, as, own) ? inherited : own;
}

/* ---- `without` */

static void report_not_inherited(family *f, const node *name, node *inherited)
{
    suggestion closest = suggestion_for(name->text, name->length);
    for (uint32_t i = 0; i < node_pairs(inherited); i++) {
        suggest(&closest, node_key(inherited, i)->text);
    }
    for (uint32_t i = 0; inherited->kind != NODE_MAP && i < node_elements(inherited); i++) {
        suggest(&closest, node_element(inherited, i)->text);
    }
    const char *hint = suggestion_text(&closest);
    report_error(f->l, name, "'%s' is not inherited from '%s' here%s", name->text, f->child->parent->name,
                 *hint ? hint : "; `without` takes keys, or says where to look, as in [move, {tags: human}]");
}

static node *leave_out_of_list(family *f, const form *as, node *inherited, node *unwanted)
{
    node *kept = new_list(f, inherited);
    for (uint32_t i = 0; i < node_elements(unwanted); i++) {
        if (!lists_name(f, as, inherited, node_element(unwanted, i))) {
            report_not_inherited(f, node_element(unwanted, i), inherited);
        }
    }
    for (uint32_t i = 0; kept && i < node_elements(inherited); i++) {
        if (!lists_name(f, as, unwanted, node_element(inherited, i))) {
            add_item(f, kept, node_element(inherited, i));
        }
    }
    return kept ? kept : inherited;
}

static void leave_out(family *f, const form *as, node *inherited, node *unwanted);

static void leave_out_under(family *f, const form *as, node *inherited, const node *name, node *unwanted)
{
    const form *inner = form_under(as, name);
    uint32_t pair = pair_named(inherited, name->text);
    node *value = pair < node_pairs(inherited) ? node_value(inherited, pair) : NULL;
    if (!value) {
        report_not_inherited(f, name, inherited);
    } else if (form_is_group(inner) && (value->kind == NODE_MAP || node_is_null(value))) {
        leave_out(f, inner, value, unwanted);
    } else if (inner->element && inner->element->read == read_def && !inner->is_map) {
        inherited->items.at[(size_t)2 * pair + 1] = leave_out_of_list(f, inner, value, unwanted);
    } else {
        report_error(f->l, name, "'%s' is inherited whole or not at all: write it anew, or list it under `without`",
                     name->text);
    }
}

/* Each element of `unwanted` is a key to drop, or a map of keys to what is unwanted under each. */
static void leave_out(family *f, const form *as, node *inherited, node *unwanted)
{
    for (uint32_t i = 0; i < node_elements(unwanted) && spend(f, node_pairs(inherited)); i++) {
        node *element = node_element(unwanted, i);
        if (element->kind != NODE_MAP && !take_pair(inherited, element->text)) {
            report_not_inherited(f, element, inherited);
        }
        for (uint32_t j = 0; j < node_pairs(element) && spend(f, node_pairs(inherited)); j++) {
            leave_out_under(f, as, inherited, node_key(element, j), node_value(element, j));
        }
    }
}

/* ---- Parents */

static relative *member_named(const family *f, const node *name)
{
    symbol found = names_find_text(&f->names, name->text, name->length);
    return found ? &f->members.at[found - 1] : NULL;
}

static relative *need_parent(family *f, node *name)
{
    relative *parent = member_named(f, name) ? member_named(f, name) : member_named(f, constant_written(f->l, name));
    if (name->kind != NODE_SCALAR || node_is_null(name)) {
        report_error(f->l, name, "`extends` takes the name of one definition");
        return NULL;
    }
    suggestion closest = suggestion_for(name->text, name->length);
    for (uint32_t i = 0; !parent && i < f->members.count; i++) {
        ceiling_count(f->l, 16);
        suggest(&closest, f->members.at[i].name);
    }
    if (!parent) {
        report_error(f->l, name, "there is no '%s' under `%s` to extend%s", name->text, f->section->name,
                     suggestion_text(&closest));
    }
    return parent;
}

static void report_circle(family *f, const node *at, const relative *first)
{
    char chain[400] = "";
    const relative *link = first;
    do {
        size_t used = strlen(chain);
        (void)snprintf(chain + used, sizeof chain - used, "%s -> ", link->name);
        link = link->parent;
    } while (link != first);
    report_error(f->l, at, "'%s' extends itself, in a circle: %s%s", first->name, chain, first->name);
}

static bool write_out(family *f, relative *child, uint32_t descendants);

/* False if it cannot be copied, which has been reported once. */
static bool prepare_parent(family *f, relative *child, node *name, uint32_t descendants)
{
    relative *parent = child->parent = need_parent(f, name);
    if (parent && parent->state == LINEAGE_OPEN) {
        report_circle(f, name, child);
        return false;
    }
    if (!parent || (descendants < MAX_ANCESTORS && !write_out(f, parent, descendants + 1))) {
        return false;
    }
    child->ancestors = parent->ancestors + 1;
    if (descendants == MAX_ANCESTORS || child->ancestors > MAX_ANCESTORS) {
        report_error(f->l, name, "definitions extend each other more than %d deep here", MAX_ANCESTORS);
        return false;
    }
    return true;
}

static bool write_out(family *f, relative *child, uint32_t descendants)
{
    const form *as = f->section->as->element;
    if (child->state != LINEAGE_UNSEEN) {
        return child->state == LINEAGE_WRITTEN_OUT;
    }
    node *parent_name = take_pair(child->body, "extends");
    node *unwanted = parent_name || as->keys ? take_pair(child->body, "without") : NULL;
    node *inherited = NULL;
    child->state = LINEAGE_OPEN;
    if (parent_name && prepare_parent(f, child, parent_name, descendants)) {
        f->child = child;
        inherited = inherit(f, child->parent->body);
    } else if (unwanted && !parent_name) {
        report_error(f->l, unwanted, "`without` needs `extends`: it says what not to inherit");
    }
    if (inherited) {
        leave_out(f, as, inherited, unwanted);
        merge_maps(f, as, inherited, child->body);
    }
    child->state = parent_name && !inherited ? LINEAGE_BROKEN : LINEAGE_WRITTEN_OUT;
    /* Whatever it lacks, its parent might have had. */
    child->body->reported = child->body->reported || child->state == LINEAGE_BROKEN;
    return child->state == LINEAGE_WRITTEN_OUT;
}

/* A second definition of a name is an error when it is declared. */
static void gather_members(family *f, const node *map)
{
    for (uint32_t i = 0; i < node_pairs(map) && !loader_stopped(f->l); i++) {
        const node *name = node_key(map, i);
        relative member = {.name = name->text, .body = node_value(map, i)};
        ceiling_count(f->l, name->length + node_pairs(member.body));
        if (names_intern(&f->names, &f->l->scratch, name->text, name->length) > f->members.count) {
            APPEND(&f->l->scratch, f->members, &member);
        }
    }
}

void extends_write_out(loader *l, const key *section)
{
    family f = {.l = l, .section = section};
    if (is_revision_1(l->rules)) {
        return;
    }
    for (uint32_t i = 0; i < l->files.count; i++) {
        gather_members(&f, node_get(l->files.at[i], section->name));
    }
    for (uint32_t i = 0; i < f.members.count && !loader_stopped(l); i++) {
        write_out(&f, &f.members.at[i], 0);
    }
}
