#include "cli/commands/import/blocks.h"

#include <string.h>

/* The first three are in the order of their bits. */
static const struct {
    const char *word;
    int blocks;
} WORDS[] = {{"walk", STOPS_WALK}, {"shots", STOPS_SHOTS},     {"sight", STOPS_SIGHT},  {"all", STOPS_ALL},
             {"true", STOPS_ALL},  {"nothing", STOPS_NOTHING}, {"none", STOPS_NOTHING}, {"false", STOPS_NOTHING}};

static int read_word(map_reader *reader, const json_value *value, const char *start, size_t length)
{
    char word[24] = {0};
    memcpy(word, start, length < sizeof word ? length : sizeof word - 1);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (string_matches(word, WORDS[i].word)) {
            return WORDS[i].blocks;
        }
    }
    reader_fail(reader, value, "the property 'blocks' takes walk, shots, sight, all or nothing, not '%s'", word);
    return STOPS_NOTHING;
}

static int read_words(map_reader *reader, const json_value *value)
{
    static const char SEPARATORS[] = " ,;|[]\t\r\n";
    int blocks = STOPS_NOTHING;
    if (value->kind != VALUE_WORD && value->kind != VALUE_TEXT) {
        reader_fail(reader, value, "the property 'blocks' is text such as \"walk, shots\", or a bool");
    }
    for (const char *at = value->text; reader_ok(reader) && at[strspn(at, SEPARATORS)];) {
        at += strspn(at, SEPARATORS);
        blocks |= read_word(reader, value, at, strcspn(at, SEPARATORS));
        at += strcspn(at, SEPARATORS);
    }
    return blocks;
}

int blocks_read(map_reader *reader, const json_value *owner, int otherwise)
{
    for (const json_value *property = member_objects(reader, owner, "properties"); property;
         property = property->next) {
        const char *name = member_text(reader, property, "name", "");
        const json_value *value = member(property, "value");
        if (value && string_matches(name, "blocks")) {
            return read_words(reader, value);
        }
        /* Maps made for other engines say it with these. */
        bool is_synonym =
            string_matches(name, "collides") || string_matches(name, "collision") || string_matches(name, "solid");
        if (is_synonym && string_matches(member_text(reader, property, "type", ""), "bool")) {
            otherwise = member_is_true(property, "value") ? STOPS_ALL : STOPS_NOTHING;
        }
    }
    return otherwise;
}

void blocks_write(text_buffer *yaml, int blocks)
{
    const char *separator = "[";
    for (size_t i = 0; WORDS[i].blocks != STOPS_ALL; i++) {
        if (blocks & WORDS[i].blocks) {
            text_format(yaml, "%s%s", separator, WORDS[i].word);
            separator = ", ";
        }
    }
    text_add(yaml, "]");
}
