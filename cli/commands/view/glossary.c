#include "glossary.h"

#include "cli/describe/describe.h"

#include <inttypes.h>
#include <stdio.h>

#define WIDE (INT64_C(1) << 49)

uint32_t view_name(view_glossary *glossary, iron_name name)
{
    return name ? key_index_index(&glossary->names, name) + 1 : 0;
}

int64_t view_number(view_glossary *glossary, int64_t value)
{
    return value > -WIDE && value < WIDE ? value : WIDE + key_index_index(&glossary->wide_numbers, (uint64_t)value);
}

void view_glossary_close(view_glossary *glossary, json_writer *json)
{
    json_array(json, "names");
    json_string(json, NULL, "");
    for (uint32_t index = 0; index < glossary->names.count; index++) {
        char spare[NAME_TEXT_SIZE];
        json_string(json, NULL, name_text(glossary->rules, glossary->names.keys[index], spare));
    }
    json_array_end(json);
    json_array(json, "wideNumbers");
    for (uint32_t index = 0; index < glossary->wide_numbers.count; index++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRId64, (int64_t)glossary->wide_numbers.keys[index]);
        json_string(json, NULL, digits);
    }
    json_array_end(json);
    key_index_release(&glossary->names);
    key_index_release(&glossary->wide_numbers);
}
