#include "glossary.h"

#include "cli/describe/describe.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDE (INT64_C(1) << 49)

uint32_t view_name(view_glossary *glossary, iron_name name)
{
    return name ? key_index_index(&glossary->names, name) + 1 : 0;
}

iron_name view_text(view_glossary *glossary, const char *text)
{
    uint32_t known = glossary->other_names.count;
    if (key_index_index(&glossary->other_names, iron_name_of(text)) == known) {
        glossary->other_texts =
            (char **)grow((void *)glossary->other_texts, &glossary->other_capacity, known, sizeof(char *));
        glossary->other_texts[known] = string_copy(text);
    }
    return iron_name_of(text);
}

int64_t view_number(view_glossary *glossary, int64_t value)
{
    return value > -WIDE && value < WIDE ? value : WIDE + key_index_index(&glossary->wide_numbers, (uint64_t)value);
}

int64_t view_unusual_number(view_unusual which)
{
    return -WIDE - (int64_t)which;
}

void view_glossary_close(view_glossary *glossary, json_writer *json)
{
    json_array(json, "names");
    json_string(json, NULL, "");
    for (uint32_t index = 0; index < glossary->names.count; index++) {
        char spare[NAME_TEXT_SIZE];
        iron_name name = glossary->names.keys[index];
        uint32_t other = key_index_find(&glossary->other_names, name);
        json_string(json, NULL,
                    other == KEY_INDEX_NONE ? name_text(glossary->rules, name, spare) : glossary->other_texts[other]);
    }
    json_array_end(json);
    json_array(json, "wideNumbers");
    for (uint32_t index = 0; index < glossary->wide_numbers.count; index++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRId64, (int64_t)glossary->wide_numbers.keys[index]);
        json_string(json, NULL, digits);
    }
    json_array_end(json);
    for (uint32_t index = 0; index < glossary->other_names.count; index++) {
        free(glossary->other_texts[index]);
    }
    free((void *)glossary->other_texts);
    key_index_release(&glossary->other_names);
    key_index_release(&glossary->names);
    key_index_release(&glossary->wide_numbers);
}
