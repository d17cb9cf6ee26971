#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

/* The rules' own `constants` are listed as one more kind. */
enum { KIND_OF_CONSTANTS = IRON_KIND_PROCEDURE + 1 };

static const char *const kind_words[] = {
    [IRON_KIND_TAG] = "tag",
    [IRON_KIND_BUTTON] = "button",
    [IRON_KIND_AXIS] = "axis",
    [IRON_KIND_CURVE] = "curve",
    [IRON_KIND_ATTRIBUTE] = "attribute",
    [IRON_KIND_EFFECT] = "effect",
    [IRON_KIND_ABILITY] = "ability",
    [IRON_KIND_ITEM] = "item",
    [IRON_KIND_SLOT] = "slot",
    [IRON_KIND_UNIT] = "unit",
    [IRON_KIND_COMMAND] = "command",
    [IRON_KIND_COMPONENT] = "component",
    [IRON_KIND_INIT_STATE] = "init_state",
    [IRON_KIND_FEATURE] = "feature",
    [IRON_KIND_VOLUME] = "volume",
    [IRON_KIND_ANIMATION] = "animation",
    [IRON_KIND_VARIABLE] = "variable",
    [IRON_KIND_PROCEDURE] = "procedure",
    [KIND_OF_CONSTANTS] = "constant",
};

typedef struct constant {
    text_buffer identifier;
    const char *text;
    iron_name name;
    uint32_t index;
    bool clashes;
    iron_fix value;         /* of one of the rules' constants */
    const char *value_name; /* NULL unless that is a name */
} constant;

/* Capitals, digits and underscores. A character outside ASCII is spelt by its code point, as U706B. */
static void add_identifier(text_buffer *identifier, const char *text)
{
    while (*text) {
        uint32_t code = 0;
        size_t length = utf8_read(text, &code);
        if (code >= 0x80) {
            text_format(identifier, "U%04X", (unsigned)code);
        } else if (code >= 'a' && code <= 'z') {
            text_format(identifier, "%c", (int)(code - 'a' + 'A'));
        } else {
            text_add_bytes(identifier, strchr(LETTERS DIGITS, *text) ? text : "_", 1);
        }
        text += length ? length : 1;
    }
}

/* Nothing that could end the comment, start another, splice a line or form a trigraph is left. */
static void add_comment(text_buffer *header, const char *text)
{
    text_add(header, "/* ");
    size_t start = header->size;
    text_add_printable(header, text);
    for (char *at = strpbrk(header->bytes + start, "*?\\"); at; at = strpbrk(at, "*?\\")) {
        *at = '_';
    }
    text_add(header, " */\n");
}

static int compare_identifiers(const void *first, const void *second)
{
    return strcmp(((const constant *)first)->identifier.bytes, ((const constant *)second)->identifier.bytes);
}

static int compare_places(const void *first, const void *second)
{
    uint32_t a = ((const constant *)first)->index;
    uint32_t b = ((const constant *)second)->index;
    return (a > b) - (a < b);
}

/* Names such as a.b and a_b are spelt alike. Each gets its hash as well, in lower case, which no other has. */
static void separate_clashes(constant *constants, uint32_t count)
{
    qsort(constants, count, sizeof *constants, compare_identifiers);
    for (uint32_t i = 1; i < count; i++) {
        if (compare_identifiers(&constants[i - 1], &constants[i]) == 0) {
            constants[i - 1].clashes = constants[i].clashes = true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (constants[i].clashes) {
            text_format(&constants[i].identifier, "_x%016llx", (unsigned long long)constants[i].name);
        }
    }
    qsort(constants, count, sizeof *constants, compare_places);
}

static void add_value(text_buffer *header, const constant *defined)
{
    char digits[IRON_FIX_TEXT_SIZE];
    char *meaning = string_format("%s: %s", defined->text,
                                  defined->value_name ? defined->value_name : iron_fix_format(defined->value, digits));
    if (defined->value_name) {
        text_format(header, "UINT64_C(0x%016llx) ", (unsigned long long)defined->value);
    } else if (defined->value < 0) {
        text_format(header, "(-INT64_C(%llu)) ", 0 - (unsigned long long)defined->value);
    } else {
        text_format(header, "INT64_C(%lld) ", (long long)defined->value);
    }
    add_comment(header, meaning);
    free(meaning);
}

static void add_definition(text_buffer *header, size_t kind, const constant *defined)
{
    text_format(header, "#define %s ", defined->identifier.bytes);
    if (kind == KIND_OF_CONSTANTS) {
        add_value(header, defined);
        return;
    }
    if (kind == IRON_KIND_BUTTON) {
        text_format(header, "UINT32_C(0x%x) ", 1U << defined->index);
    } else if (kind == IRON_KIND_AXIS) {
        text_format(header, "%u ", (unsigned)defined->index);
    } else {
        text_format(header, "UINT64_C(0x%016llx) ", (unsigned long long)defined->name);
    }
    add_comment(header, defined->text);
}

static void add_json(text_buffer *lines, size_t kind, const constant *defined)
{
    json_writer line = json_line();
    json_string(&line, "constant", defined->identifier.bytes);
    json_string(&line, "kind", kind_words[kind]);
    json_string(&line, "name", defined->text);
    json_hash(&line, "hash", defined->name);
    json_integer(&line, "index", defined->index);
    if (defined->value_name) {
        json_string(&line, "value", defined->value_name);
    } else if (kind == KIND_OF_CONSTANTS) {
        json_fix(&line, "value", defined->value);
    }
    json_add_line(&line, lines);
}

/* 0 past the end. */
static iron_name name_at(const iron_rules *rules, size_t kind, uint32_t index)
{
    if (kind != KIND_OF_CONSTANTS) {
        return iron_rules_definition(rules, (iron_kind)kind, index);
    }
    return iron_rules_constant(rules, index) ? iron_rules_constant(rules, index)->name : 0;
}

static void add_kind(text_buffer *header, const iron_rules *rules, size_t kind, const char *prefix, bool json)
{
    uint32_t count = 0;
    while (name_at(rules, kind, count)) {
        count++;
    }
    constant *constants = allocate(count, sizeof *constants);
    for (uint32_t i = 0; i < count; i++) {
        constant *defined = &constants[i];
        defined->index = i;
        defined->name = name_at(rules, kind, i);
        if (kind == KIND_OF_CONSTANTS) {
            defined->value = iron_rules_constant(rules, i)->value;
            defined->value_name = iron_rules_text(rules, (iron_name)defined->value);
        }
        defined->text = iron_rules_text(rules, defined->name);
        text_format(&defined->identifier, "%s_", prefix);
        add_identifier(&defined->identifier, kind_words[kind]);
        text_add(&defined->identifier, "_");
        add_identifier(&defined->identifier, defined->text);
    }
    separate_clashes(constants, count);
    text_add(header, count > 0 && !json ? "\n" : "");
    if (count > 0 && !json && kind == KIND_OF_CONSTANTS) {
        add_comment(header, "These are values: a number is an iron_fix, and so is a time, in ticks.");
    }
    for (uint32_t i = 0; i < count; i++) {
        (json ? add_json : add_definition)(header, kind, &constants[i]);
        text_release(&constants[i].identifier);
    }
    free(constants);
}

static void add_opening(text_buffer *header, const iron_rules *rules, const char *prefix)
{
    char *title = string_format("Written by 'ironstep header' from %s.", iron_rules_source(rules, 0)->name);
    add_comment(header, title);
    free(title);
    text_format(header,
                "/* A button is a bit of iron_input.buttons, an axis an index into iron_input.axes, and the rest are "
                "iron_names. */\n#ifndef %s_NAMES_H\n#define %s_NAMES_H\n\n#include <stdint.h>\n\n"
                "#define %s_TICK_RATE %u\n",
                prefix, prefix, prefix, (unsigned)iron_rules_describe(rules)->tick_rate);
}

static int write_constants(const cli_arguments *arguments, const iron_rules *rules, bool json, const char *path)
{
    const char *name = iron_rules_describe(rules)->name;
    text_buffer prefix = {0};
    text_add(&prefix, argument_text(arguments, "prefix", ""));
    if (prefix.size == 0) {
        add_identifier(&prefix, name[0] && strchr(LETTERS, name[0]) ? name : "game");
    }
    text_buffer header = {0};
    if (!json) {
        add_opening(&header, rules, prefix.bytes);
    }
    for (size_t kind = 0; kind < COUNT_OF(kind_words); kind++) {
        add_kind(&header, rules, kind, prefix.bytes, json);
    }
    text_add(&header, json ? "" : "\n#endif\n");
    text_release(&prefix);
    return text_deliver(&header, path);
}

static int write_header(const cli_arguments *arguments, const iron_rules *rules)
{
    const char *path = argument_text(arguments, "output", NULL);
    bool json = argument_given(arguments, "json");
    int status = path || !json ? write_constants(arguments, rules, false, path) : STATUS_OK;
    return status == STATUS_OK && json ? write_constants(arguments, rules, true, NULL) : status;
}

static int run(const cli_arguments *arguments)
{
    const char *prefix = argument_text(arguments, "prefix", "GAME");
    if (strspn(prefix, LETTERS) == 0 || prefix[strspn(prefix, LETTERS DIGITS "_")] != '\0') {
        return usage_error(arguments, "--prefix must be a letter, then letters, digits and _, not '%s'", prefix);
    }
    return with_rules(arguments, write_header);
}

static const cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .type = OPTION_FILE,
     .value = "FILE",
     .help = "write it here instead of stdout",
     .writes = true},
    {.name = "prefix",
     .type = OPTION_TEXT,
     .value = "WORD",
     .help = "what the constants start with (default: the rules' name)"},
    {0},
};

const cli_command header_command = {
    .name = "header",
    .operands = "RULES",
    .summary = "Write C constants for the names and the constants in rules",
    .details = "With them, a name that a designer removes stops the game from compiling, instead of reading as 0.",
    .example = "ironstep header game.yaml -o game_names.h",
    .options = options,
    .run = run,
};
