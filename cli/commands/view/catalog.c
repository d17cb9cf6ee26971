#include "catalog.h"

#include "pack.h"
#include "sampler.h"

#include <ironstep/obstacle.h>

#include <inttypes.h>
#include <stdio.h>

static void add_pair(json_writer *json, const char *key, const char *value)
{
    json_array(json, NULL);
    json_string(json, NULL, key);
    json_string(json, NULL, value);
    json_array_end(json);
}

static void add_number_fact(json_writer *json, const char *key, uint64_t value, bool in_hex)
{
    char text[24];
    snprintf(text, sizeof text, in_hex ? "%016" PRIx64 : "%" PRIu64, value);
    add_pair(json, key, text);
}

static void add_facts(json_writer *json, const iron_replay *replay)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    json_array(json, "facts");
    add_number_fact(json, "Seed", info->seed, false);
    add_number_fact(json, "Rules identity", info->rules->identity, true);
    if (info->final_hash) {
        add_number_fact(json, "Final hash", info->final_hash, true);
    }
    add_pair(json, "Detail", info->detail == IRON_DETAIL_FULL ? "full" : "compact");
    add_pair(json, "Recorded by Ironstep", info->library);
    const iron_metadata *entry;
    for (uint32_t at = 0; (entry = iron_replay_metadata(replay, at)); at++) {
        add_pair(json, entry->key, entry->value);
    }
    json_array_end(json);
}

static void add_sources(json_writer *json, const iron_rules *rules)
{
    json_array(json, "sources");
    const iron_source *source;
    for (uint32_t at = 0; (source = iron_rules_source(rules, at)); at++) {
        text_buffer text = {0};
        text_add_bytes(&text, source->text, source->size);
        add_pair(json, source->name, text_string(&text));
        text_release(&text);
    }
    json_array_end(json);
}

static void add_arguments(json_writer *json, const iron_command_info *command)
{
    json_array(json, "arguments");
    for (uint32_t at = 0; at < command->argument_count; at++) {
        json_object(json, NULL);
        json_string(json, "name", command->argument_names[at]);
        json_integer(json, "type", command->argument_types[at]);
        json_object_end(json);
    }
    json_array_end(json);
}

static void add_definitions(json_writer *json, view_glossary *glossary, const char *key, iron_kind kind)
{
    const iron_rules *rules = glossary->rules;
    json_array(json, key);
    iron_name name;
    for (uint32_t at = 0; (name = iron_rules_definition(rules, kind, at)); at++) {
        json_object(json, NULL);
        json_integer(json, "name", view_name(glossary, name));
        json_string(json, "title", iron_rules_display(rules, kind, name, "name"));
        json_string(json, "description", iron_rules_display(rules, kind, name, "description"));
        json_string(json, "color", iron_rules_display(rules, kind, name, "color"));
        json_string(json, "role", iron_rules_display(rules, kind, name, "role"));
        if (kind == IRON_KIND_COMMAND) {
            add_arguments(json, iron_rules_command(rules, name));
        }
        iron_name max = kind == IRON_KIND_ATTRIBUTE ? iron_rules_attribute_max(rules, name) : 0;
        json_integer(json, "max", view_name(glossary, max));
        json_object_end(json);
    }
    json_array_end(json);
}

static void add_shape(json_writer *json, const char *key, const iron_shape *shape)
{
    json_object(json, key);
    json_integer(json, "shape", shape->kind);
    json_fix(json, "x", shape->position.x);
    json_fix(json, "y", shape->position.y);
    json_fix(json, "facing", shape->facing);
    json_fix(json, "length", shape->length);
    json_fix(json, "width", shape->width);
    json_object_end(json);
}

static void add_obstacle(void *user, const iron_obstacle_info *obstacle)
{
    json_writer *json = user;
    json_object(json, NULL);
    json_integer(json, "blocks", obstacle->blocks);
    json_fix(json, "radius", obstacle->radius);
    json_array(json, "corners");
    for (uint32_t at = 0; at < obstacle->corner_count; at++) {
        json_fix(json, NULL, obstacle->corners[at].x);
        json_fix(json, NULL, obstacle->corners[at].y);
    }
    json_array_end(json);
    json_object_end(json);
}

void view_catalog_add_tiles(json_writer *json, const iron_rules *rules, text_buffer *out)
{
    const iron_tiles_info *tiles = iron_rules_tiles(rules);
    text_buffer cells = {0};
    if (tiles) {
        json_object(json, "tiles");
        json_integer(json, "x", 0);
        json_integer(json, "y", 0);
        json_fix(json, "size", tiles->size);
        json_integer(json, "columns", tiles->columns);
        json_integer(json, "rows", tiles->rows);
        json_object_end(json);
    }
    for (uint32_t at = 0; tiles && at < tiles->columns * tiles->rows; at++) {
        pack_count(&cells, iron_rules_tile(rules, at % tiles->columns, at / tiles->columns));
    }
    pack_block(out, &cells);
}

static void add_space(json_writer *json, const iron_rules *rules)
{
    json_fix(json, "lengthStep", view_length_step(rules));
    if (iron_rules_bounds(rules)) {
        add_shape(json, "bounds", iron_rules_bounds(rules));
    }
    json_array(json, "obstacles");
    iron_rules_obstacles(rules, add_obstacle, json);
    json_array_end(json);
}

void view_catalog_add(json_writer *json, const iron_replay *replay, view_glossary *glossary)
{
    static const struct {
        const char *key;
        iron_kind kind;
    } sections[] = {{"buttons", IRON_KIND_BUTTON},       {"axes", IRON_KIND_AXIS},
                    {"attributes", IRON_KIND_ATTRIBUTE}, {"effects", IRON_KIND_EFFECT},
                    {"abilities", IRON_KIND_ABILITY},    {"items", IRON_KIND_ITEM},
                    {"units", IRON_KIND_UNIT},           {"volumes", IRON_KIND_VOLUME},
                    {"slots", IRON_KIND_SLOT},           {"commands", IRON_KIND_COMMAND}};
    const iron_rules_info *rules = iron_rules_describe(glossary->rules);
    json_string(json, "game", rules->name);
    json_integer(json, "tickRate", rules->tick_rate);
    add_facts(json, replay);
    add_sources(json, glossary->rules);
    add_space(json, glossary->rules);
    json_object(json, "definitions");
    for (size_t at = 0; at < COUNT_OF(sections); at++) {
        add_definitions(json, glossary, sections[at].key, sections[at].kind);
    }
    json_object_end(json);
}
