#include "sim/rules/load/document.h"

#include "base/hash.h"
#include "base/sort.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/commas.h"
#include "sim/rules/load/encoding.h"
#include "sim/rules/load/report.h"

#include <string.h>
#include <yaml.h>

enum { MAX_DEPTH = 64, MAX_NODES = 2000000, MAX_DOCUMENTS = 10000 };

typedef struct builder {
    loader *l;
    const iron_source *source;
    node *open[MAX_DEPTH];
    symbol open_anchors[MAX_DEPTH];
    uint32_t depth, errors_before;
    names anchors;
    node_list anchored; /* by symbol, from 1 */
} builder;

bool node_is_null(const node *value)
{
    return !value || (value->kind == NODE_SCALAR && !value->quoted &&
                      (value->length == 0 || node_is(value, "~") || node_is(value, "null")));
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

/* Takes out each `<<`, and adds the pairs of its maps after the others. Returns how many the map had of its own. */
static uint32_t merge_keys(loader *l, node *map)
{
    node *merged = node_get(map, "<<");
    node_list pairs = {NULL, 0};
    if (!merged) {
        return node_pairs(map);
    }
    for (uint32_t i = 0; i < map->items.count; i++) {
        if (node_value(map, i / 2) != merged) {
            APPEND(&l->scratch, pairs, (void *)&map->items.at[i]);
        }
    }
    uint32_t own = pairs.count / 2;
    for (uint32_t i = 0; i < node_elements(merged); i++) {
        const node *other = node_element(merged, i);
        if (other->kind != NODE_MAP) {
            report_error(l, other, "<< takes a map, or a list of maps");
        }
        for (uint32_t j = 0; j < 2 * node_pairs(other); j++) {
            APPEND(&l->scratch, pairs, (void *)&other->items.at[j]);
        }
    }
    array_set(&map->items, pairs.at, pairs.count);
    return own;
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
    uint32_t own = merge_keys(l, map);
    uint32_t count = node_pairs(map);
    sortable few[2 * 16];
    sortable *keys = count <= 16 ? few : pool_take(&l->scratch, (size_t)2 * count, sizeof *keys);
    if (!keys || loader_stopped(l)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        node *key = node_key(map, i);
        key->ignored = false;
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
    node *added = place->text ? node_new(b->l, place, b->depth) : NULL;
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

static bool indents_with(const char *text, const char *character)
{
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, "\r\n ");
        if (strncmp(line, character, strlen(character)) == 0) {
            return true;
        }
    }
    return false;
}

/* What an editor does not show upsets the parser only later, so the whole file is searched. */
static const char *unseen_hint(const char *text)
{
    if (strstr(text, ":\xc2\xa0")) {
        return "; a colon in this file is followed by a no-break space, U+00A0, where YAML needs a plain one";
    }
    if (indents_with(text, "\xc2\xa0") || indents_with(text, "\xe3\x80\x80")) {
        return "; a line of this file is indented with U+00A0 or U+3000, where YAML needs plain spaces";
    }
    if (indents_with(text, "\xef\xbb\xbf")) {
        return "; a line of this file begins with a byte order mark, U+FEFF, as when files are joined";
    }
    if (strstr(text, "\xc2\x85") || strstr(text, "\xe2\x80\xa8") || strstr(text, "\xe2\x80\xa9")) {
        return "; this file holds U+0085, U+2028 or U+2029, which ends a line in YAML, even in a comment";
    }
    return NULL;
}

static const char *syntax_hint(const builder *b, const yaml_parser_t *parser)
{
    if (parser->buffer.pointer < parser->buffer.last && parser->buffer.pointer[0] == '`') {
        return "; take out the ``` lines of Markdown";
    }
    bool at_tab = parser->buffer.pointer < parser->buffer.last && parser->buffer.pointer[0] == '\t';
    if (at_tab || strstr(parser->problem, "tab character")) {
        return "; YAML is indented with spaces, never with a tab";
    }
    const char *unseen = unseen_hint(b->source->text);
    if (unseen) {
        return unseen;
    }
    if (strstr(parser->problem, "<document start>")) {
        return "; a title or other text above the rules needs a # before it";
    }
    if (parser->context && strstr(parser->context, "flow")) {
        return "; look for a missing bracket, and quote a formula that has a comma or square brackets";
    }
    if (strstr(parser->problem, "mapping values")) {
        return "; check the indentation, and quote text that has a colon";
    }
    return "";
}

static void report_syntax(builder *b, const yaml_parser_t *parser)
{
    node place = {.file = b->source->name};
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        b->l->scratch.failed = true;
    } else if (parser->error == YAML_READER_ERROR) {
        place = source_place(b->source, parser->problem_offset);
        report_error(b->l, &place, "%s: save the file as UTF-8", parser->problem);
    } else {
        place.line = (uint32_t)parser->problem_mark.line + 1;
        place.column = (uint32_t)parser->problem_mark.column + 1;
        if (parser->context) {
            report_error(b->l, &place, "%s, %s that begins on line %u%s", parser->problem, parser->context,
                         (unsigned)parser->context_mark.line + 1, syntax_hint(b, parser));
        } else {
            report_error(b->l, &place, "%s%s", parser->problem, syntax_hint(b, parser));
        }
    }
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
    builder b = {.l = l, .source = source};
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
        fine = take_event(&b, &event, documents);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return fine;
}
