#include "sim/rules/document.h"

#include "sim/core/bytes.h"
#include "sim/core/hash.h"
#include "sim/core/sort.h"
#include "sim/rules/loader.h"

#include <yaml.h>

enum { MAX_DEPTH = 64, MAX_NODES = 2000000 };

typedef struct builder {
    loader *l;
    const iron_source *source;
    node *open[MAX_DEPTH];
    uint32_t depth;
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

static uint64_t combine(uint64_t a, uint64_t b)
{
    uint8_t data[16];
    le64_store(data, a);
    le64_store(data + 8, b);
    return XXH3_64bits(data, sizeof data);
}

static uint64_t scalar_digest(const node *value)
{
    if (!value->is_formula) {
        return XXH3_64bits(value->text, value->length);
    }
    uint64_t digest = 0;
    for (token word = token_at(value->text); word.kind != TOKEN_END; word = token_at(word.text + word.length)) {
        digest = combine(digest, XXH3_64bits(word.text, word.length));
    }
    return digest;
}

uint64_t node_digest_onto(uint64_t digest, node *value)
{
    if (value->kind != NODE_MAP) {
        for (uint32_t i = 0; i < node_elements(value); i++) {
            node *element = node_element(value, i);
            digest =
                combine(digest, element->kind == NODE_SCALAR ? scalar_digest(element) : node_digest_onto(0, element));
        }
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        node *inner = node_value(value, i);
        if (!inner->ignored) {
            uint64_t content =
                inner->kind == NODE_LIST && inner->items.count == 1 && inner->items.at[0]->kind == NODE_MAP
                    ? node_digest_onto(0, inner->items.at[0])
                    : node_digest_onto(0, inner);
            uint64_t pair = combine(scalar_digest(node_key(value, i)), content);
            digest = value->ordered ? combine(digest, pair) : digest + pair;
        }
    }
    return digest;
}

static void check_keys(loader *l, const node *map)
{
    uint32_t count = node_pairs(map);
    item few[2 * 16];
    item *keys = count <= 16 ? few : pool_take(&l->scratch, (size_t)2 * count, sizeof *keys);
    for (uint32_t i = 0; keys && i < count; i++) {
        const node *key = node_key(map, i);
        keys[i] = (item){.key = (int64_t)XXH3_64bits(key->text, key->length), .at = i};
        if (key->kind != NODE_SCALAR) {
            report_error(l, key, "a key must be a plain name, not a list or a map");
        }
    }
    if (keys) {
        items_sort(keys, count, keys + count);
    }
    for (uint32_t i = 1; keys && i < count; i++) {
        const node *first = node_key(map, keys[i - 1].at);
        const node *again = node_key(map, keys[i].at);
        if (again->kind == NODE_SCALAR && node_is(first, again->text)) {
            report_error(l, again, "'%s' is written twice here; the first is on line %u", again->text, first->line);
        }
    }
}

static bool add_scalar(builder *b, node *added, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    if (memchr(text, 0, length)) {
        report_error(b->l, added, "text cannot hold a NUL character");
        return false;
    }
    added->text = pool_text(&b->l->scratch, text, length);
    added->length = (uint32_t)length;
    added->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    added->one_line = event->start_mark.line == event->end_mark.line;
    return added->text != NULL;
}

static bool add_node(builder *b, const yaml_event_t *event, node_list *documents)
{
    node *added = pool_take(&b->l->scratch, 1, sizeof *added);
    if (!added) {
        return false;
    }
    *added = (node){.file = b->source->name, .text = ""};
    added->line = (uint32_t)event->start_mark.line + 1;
    added->column = (uint32_t)event->start_mark.column + 1;
    if (event->type == YAML_ALIAS_EVENT) {
        report_error(b->l, added,
                     "YAML aliases are not supported: share values by `include`, `attribute_sets` or `procedures`");
        return false;
    }
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.tag) {
        report_error(b->l, added, "'!' begins a YAML tag, which is not supported: to negate, write `not`");
        return false;
    }
    if (++b->l->node_count > MAX_NODES) {
        report_error(b->l, added, "the rules have more than %d values", MAX_NODES);
        return false;
    }
    if (event->type == YAML_SCALAR_EVENT && !add_scalar(b, added, event)) {
        return false;
    }
    if (b->depth > 0) {
        APPEND(&b->l->scratch, b->open[b->depth - 1]->items, (void *)&added);
    } else if (event->type != YAML_SCALAR_EVENT || !node_is_null(added)) {
        APPEND(&b->l->scratch, *documents, (void *)&added);
    }
    if (event->type != YAML_SCALAR_EVENT) {
        if (b->depth == MAX_DEPTH) {
            report_error(b->l, added, "lists and maps are nested more than %d deep", MAX_DEPTH);
            return false;
        }
        added->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        b->open[b->depth++] = added;
    }
    return !b->l->scratch.failed;
}

/* For an error of encoding, libyaml gives only an offset. */
static void locate_offset(const iron_source *source, size_t offset, node *place)
{
    place->line = place->column = 1;
    for (size_t i = 0; i < offset && i < source->size; i++) {
        bool breaks = source->text[i] == '\n';
        place->line += breaks;
        place->column = breaks ? 1 : place->column + ((source->text[i] & 0xc0) != 0x80);
    }
}

static const char *syntax_hint(const yaml_parser_t *parser)
{
    bool at_tab = parser->buffer.pointer < parser->buffer.last && parser->buffer.pointer[0] == '\t';
    if (at_tab || strstr(parser->problem, "tab character")) {
        return "; YAML is indented with spaces, never with a tab";
    }
    if (parser->context && strstr(parser->context, "flow")) {
        return "; inside { } and [ ], quote a formula that has a comma or square brackets";
    }
    return "";
}

static void report_syntax(builder *b, const yaml_parser_t *parser)
{
    node place = {.file = b->source->name};
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        b->l->scratch.failed = true;
    } else if (parser->error == YAML_READER_ERROR) {
        locate_offset(b->source, parser->problem_offset, &place);
        report_error(b->l, &place, "%s: save the file as UTF-8", parser->problem);
    } else {
        place.line = (uint32_t)parser->problem_mark.line + 1;
        place.column = (uint32_t)parser->problem_mark.column + 1;
        if (parser->context) {
            report_error(b->l, &place, "%s, %s that begins on line %u%s", parser->problem, parser->context,
                         (unsigned)parser->context_mark.line + 1, syntax_hint(parser));
        } else {
            report_error(b->l, &place, "%s%s", parser->problem, syntax_hint(parser));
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
        if (b->depth > 0) {
            check_keys(b->l, b->open[--b->depth]);
        }
        return true;
    default:
        return true;
    }
}

bool document_parse(loader *l, const iron_source *source, node_list *documents)
{
    builder b = {.l = l, .source = source};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        l->scratch.failed = true;
        return false;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->size);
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
