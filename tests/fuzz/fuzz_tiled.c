/* A map from Tiled is either refused with a message that names the file, or gives rules that load. */
#include "cli/commands/import/layers.h"
#include "cli/commands/import/rules_text.h"

#include <ironstep/fix.h>
#include <ironstep/rules.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const NO_WALLS[] = {NULL};
    map_reader reader = {.reads_no_files = true};
    text_buffer text = {0};
    text_buffer yaml = {0};
    text_add_bytes(&text, size > 0 ? data : (const uint8_t *)"", size);
    const json_value *map = reader_parse(&reader, "map.tmj", &text);
    floor_plan plan = map ? layers_read(&reader, map, NO_WALLS) : (floor_plan){0};
    if (reader_ok(&reader)) {
        rules_text_write(&plan, map, (plan_scale){IRON_FIX_ONE, size % 2 == 1}, &yaml);
    }
    if (reader_ok(&reader)) {
        iron_rules *rules = NULL;
        require(iron_rules_load_sources(&(iron_source){"map.yaml", yaml.bytes, yaml.size}, 1, NULL, &rules, NULL) ==
                IRON_OK);
        iron_rules_destroy(rules);
    } else {
        require(strncmp(reader.error.message, "map.tmj:", 8) == 0);
    }
    text_release(&text);
    text_release(&yaml);
    reader_release(&reader);
    return 0;
}
