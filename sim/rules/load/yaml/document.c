#include "sim/rules/load/yaml/document.h"

#include "base/hash.h"
#include "base/sort.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/yaml/commas.h"
#include "sim/rules/load/yaml/encoding.h"
#include "sim/rules/load/yaml/lookalikes.h"
#include "sim/rules/load/yaml/merges.h"
#include "sim/rules/load/yaml/syntax.h"

#include <string.h>
#include <yaml.h>

enum { MAX_DEPTH = 64, MAX_NODES = 2000000, MAX_DOCUMENTS = 10000 };

typedef struct builder {
    loader *l;
    const iron_source *source;
    node *open[MAX_DEPTH];
    symbol open_anchors[MAX_DEPTH];
    uint32_t depth, errors_before;
    syntax_progress progress;
    names anchors;
    node_list anchored; /* by symbol, from 1 */
} builder;

bool node_is_null(const node *value)
{
    return !value || (value->kind == NODE_SCALAR && !value->quoted &&
                      (value->length == 0 || node_is(value, "~") || node_is(value, "null")));
}

bool node_is_empty(const node *value)
{
    return value->kind == NODE_SCALAR && !value->quoted && value->length == 0;
}

bool node_is(const node *value, const char *text)
{
    return value && strcmp(value->text, text) == 0;
}

node *node_get(const node *map, const char *key)
{
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        if (node_is(node_key(map, i), key)) {
            return node_value(map, i);
        }
    }
    return NULL;
}

uint32_t node_elements(const node *value)
{
    if (node_is_null(value)) {
        return 0;
    }
    return value->kind == NODE_LIST ? value->items.count : 1;
}

node *node_element(node *value, uint32_t index)
{
    return value->kind == NODE_LIST ? value->items.at[index] : value;
}

node node_place_within(const node *scalar, size_t offset)
{
    node place = *scalar;
    place.column += scalar->one_line && scalar->quoted;
    for (size_t i = 0; scalar->one_line && i < offset; i++) {
        place.column += (scalar->text[i] & 0xc0) != 0x80;
    }
    return place;
}

void node_walk(loader *l, const node *name, node *value, node_visitor *visit, void *user)
{
    ceiling_count(l, 4);
    if (!value || loader_stopped(l) || !visit(l, name, value, user)) {
        return;
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        node_walk(l, node_key(value, i), node_value(value, i), visit, user);
    }
    for (uint32_t i = 0; value->kind == NODE_LIST && i < value->items.count; i++) {
        node_walk(l, NULL, value->items.at[i], visit, user);
    }
}

static void drop_ignored_pairs(node *map)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->items.count; i += 2) {
        if (!map->items.at[i]->ignored) {
            map->items.at[kept++] = map->items.at[i];
            map->items.at[kept++] = map->items.at[i + 1];
        }
    }
    map->items.count = kept;
}

static void check_keys(loader *l, node *map)
{
    merge *expanded = merge_expand(l, map);
    uint32_t count = node_pairs(map);
    uint32_t own = expanded ? expanded->own : count;
    sortable few[2 * 16];
    sortable *keys = count <= 16 ? few : pool_take(&l->scratch, (size_t)2 * count, sizeof *keys);
    if (!keys || loader_stopped(l)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        node *key = node_key(map, i);
        key->ignored = false;
        node_value(map, i)->lost_to_key = node_is_empty(node_value(map, i)) && failed_colon(key->text);
        keys[i] = (sortable){.key = (int64_t)XXH3_64bits(key->text, key->length), .at = i};
        if (key->kind != NODE_SCALAR) {
            report_error(l, key, "a key must be a plain name, not a list or a map");
        }
    }
    sort_by_key(keys, count, keys + count);
    for (uint32_t i = 1; i < count; i++) {
        const node *first = node_key(map, keys[i - 1].at);
        node *again = node_key(map, keys[i].at);
        again->ignored = again->kind == NODE_SCALAR && node_is(first, again->text);
        if (again->ignored && keys[i].at < own) {
            report_error(l, again, "'%s' is written twice here; the first is on line %u", again->text, first->line);
        }
    }
    if (expanded) {
        merge_remember(l, map, expanded);
    }
    drop_ignored_pairs(map);
}

/* A node that is `depth` deep, within the limits. */
static node *node_new(loader *l, const node *as, uint32_t depth)
{
    ceiling_count(l, 8 + as->length);
    if (++l->node_count > MAX_NODES) {
        report_error(l, as, "the rules have more than %d values", MAX_NODES);
        return NULL;
    }
    if (as->kind != NODE_SCALAR && depth >= MAX_DEPTH) {
        report_error(l, as, "lists and maps are nested more than %d deep", MAX_DEPTH);
        return NULL;
    }
    node *added = pool_take(&l->scratch, 1, sizeof *added);
    if (added) {
        *added = *as;
        array_set(&added->items, NULL, 0);
    }
    return added;
}

static node *node_copy(loader *l, const node *original, uint32_t depth)
{
    l->copied_bytes += original->length;
    if (l->copied_bytes > MAX_SOURCE_BYTES) {
        report_error(l, original, "aliases repeat more than %d MiB of text", MAX_SOURCE_BYTES >> 20);
        return NULL;
    }
    node *copy = node_new(l, original, depth);
    for (uint32_t i = 0; copy && i < original->items.count; i++) {
        node *inner = node_copy(l, original->items.at[i], depth + 1);
        if (!inner || !APPEND(&l->scratch, copy->items, (void *)&inner)) {
            return NULL;
        }
    }
    return copy;
}

static symbol anchor_named(builder *b, const yaml_char_t *anchor)
{
    const char *text = (const char *)anchor;
    symbol name = text ? names_intern(&b->anchors, &b->l->scratch, text, strlen(text)) : 0;
    node *none = NULL;
    return name > b->anchored.count && !APPEND(&b->l->scratch, b->anchored, (void *)&none) ? 0 : name;
}

static node *read_alias(builder *b, const node *place, const yaml_event_t *event)
{
    symbol name = anchor_named(b, event->data.alias.anchor);
    if (!name || !b->anchored.at[name - 1]) {
        report_error(b->l, place, "'*%s' is a YAML alias, and no value that ends before it has the anchor '&%s'",
                     (const char *)event->data.alias.anchor, (const char *)event->data.alias.anchor);
        return NULL;
    }
    return node_copy(b->l, b->anchored.at[name - 1], b->depth);
}

static bool expects_key(const builder *b)
{
    const node *parent = b->depth > 0 ? b->open[b->depth - 1] : NULL;
    return parent && parent->kind == NODE_MAP && parent->items.count % 2 == 0;
}

static node *read_scalar(builder *b, node *place, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    if (event->data.scalar.tag) {
        report_error(b->l, place, "'!' begins a YAML tag, which is not supported: to negate, write `not`");
        return NULL;
    }
    if (memchr(text, 0, length)) {
        report_error(b->l, place, "text cannot hold a NUL character");
        return NULL;
    }
    place->text = pool_text(&b->l->scratch, text, length);
    place->length = (uint32_t)length;
    place->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    place->one_line = event->start_mark.line == event->end_mark.line;
    place->comment = (uint8_t)syntax_comment_after(&b->progress, b->source, event);
    node *added = place->text ? node_new(b->l, place, b->depth) : NULL;
    if (added && !added->quoted && !b->progress.odd_indent && expects_key(b) && lookalike_at(text).meant == ' ') {
        b->progress.odd_indent = added;
    }
    symbol anchor = anchor_named(b, event->data.scalar.anchor);
    if (anchor) {
        b->anchored.at[anchor - 1] = added;
    }
    return added;
}

static node *read_opening(builder *b, node *place, const yaml_event_t *event)
{
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    if (is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag) {
        report_error(b->l, place, "'!' begins a YAML tag, which is not supported: to negate, write {none: [...]}");
        return NULL;
    }
    place->kind = is_map ? NODE_MAP : NODE_LIST;
    place->bracketed = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                              : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    node *added = node_new(b->l, place, b->depth);
    if (added) {
        b->open_anchors[b->depth] =
            anchor_named(b, is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor);
        b->open[b->depth++] = added;
    }
    return added;
}

static bool add_node(builder *b, const yaml_event_t *event, node_list *documents)
{
    node place = {.file = b->source->name, .text = ""};
    node *parent = b->depth > 0 ? b->open[b->depth - 1] : NULL;
    node *added = NULL;
    place.line = (uint32_t)event->start_mark.line + 1;
    place.column = (uint32_t)event->start_mark.column + 1;
    if (event->type == YAML_ALIAS_EVENT) {
        added = read_alias(b, &place, event);
    } else {
        added = event->type == YAML_SCALAR_EVENT ? read_scalar(b, &place, event) : read_opening(b, &place, event);
    }
    if (added && parent) {
        APPEND(&b->l->scratch, parent->items, (void *)&added);
    } else if (!node_is_null(added) && documents->count == MAX_DOCUMENTS) {
        report_error(b->l, added, "a file holds at most %d scenarios", MAX_DOCUMENTS);
        return false;
    } else if (!node_is_null(added)) {
        APPEND(&b->l->scratch, *documents, (void *)&added);
    }
    return added && !loader_stopped(b->l);
}

static bool close_node(builder *b)
{
    node *closed = b->open[--b->depth];
    if (b->open_anchors[b->depth]) {
        b->anchored.at[b->open_anchors[b->depth] - 1] = closed;
    }
    if (closed->bracketed) {
        commas_check(b->l, closed);
    }
    if (closed->kind == NODE_MAP) {
        check_keys(b->l, closed);
    }
    return !loader_stopped(b->l);
}

static void report_syntax(const builder *b, const yaml_parser_t *parser)
{
    uint32_t brackets = 0;
    for (uint32_t i = 0; i < b->depth; i++) {
        brackets += b->open[i]->bracketed && b->open[i]->line <= b->progress.sound_until_line;
    }
    syntax_report(b->l, b->source, parser, &b->progress, brackets);
}

static bool take_event(builder *b, const yaml_event_t *event, node_list *documents)
{
    switch (event->type) {
    case YAML_ALIAS_EVENT:
    case YAML_SCALAR_EVENT:
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT:
        return add_node(b, event, documents);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return b->depth > 0 && close_node(b);
    case YAML_DOCUMENT_START_EVENT:
        b->anchors = (names){.buckets = NULL};
        b->anchored = (node_list){NULL, 0};
        b->errors_before = b->l->error_count;
        return true;
    case YAML_DOCUMENT_END_EVENT:
        if (b->l->error_count > b->errors_before && documents->count > 0) {
            documents->at[documents->count - 1]->faulty = true;
        }
        return true;
    default:
        return true;
    }
}

bool document_parse(loader *l, const iron_source *source, node_list *documents)
{
    builder b = {.l = l, .source = source, .progress = syntax_start(source)};
    const char *text = source_for_parser(l, source);
    yaml_parser_t parser;
    if (!text) {
        return false;
    }
    if (!yaml_parser_initialize(&parser)) {
        l->scratch.failed = true;
        return false;
    }
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, source->size);
    bool fine = true;
    for (bool more = true; more && fine;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_syntax(&b, &parser);
            fine = false;
            break;
        }
        more = event.type != YAML_STREAM_END_EVENT;
        syntax_follow(&b.progress, &event);
        fine = take_event(&b, &event, documents);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return fine;
}
