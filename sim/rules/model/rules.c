/* What a host can ask of loaded rules. */
#include "sim/rules/model/rules.h"

#include "sim/rules/model/attributes.h"
#include "sim/rules/model/script.h"

#include <string.h>

const iron_rules_info *iron_rules_describe(const iron_rules *rules)
{
    return &rules->info;
}

const iron_source *iron_rules_source(const iron_rules *rules, uint32_t index)
{
    return index < rules->sources.count ? &rules->sources.at[index] : NULL;
}

const iron_param *iron_rules_limit(const iron_rules *rules, uint32_t index)
{
    /* A limit that the revision lacks has no name. */
    for (uint32_t i = 0, listed = 0; i < LIMIT_TOTAL; i++) {
        if (rules->limit_list[i].name && listed++ == index) {
            return &rules->limit_list[i];
        }
    }
    return NULL;
}

const iron_param *iron_rules_constant(const iron_rules *rules, uint32_t index)
{
    return index < rules->constants.count ? &rules->constants.at[index] : NULL;
}

const iron_extension *iron_rules_extension(const iron_rules *rules, uint32_t index)
{
    return index < rules->extensions.count ? rules->extensions.at[index] : NULL;
}

static bool is_public(iron_kind kind)
{
    return (unsigned)kind <= IRON_KIND_PROCEDURE;
}

iron_name iron_rules_definition(const iron_rules *rules, iron_kind kind, uint32_t index)
{
    return is_public(kind) && index < rules->defs[kind].count ? rules->defs[kind].at[index]->hash : 0;
}

const char *iron_rules_text(const iron_rules *rules, iron_name name)
{
    symbol known = names_find(&rules->symbols, name);
    return known ? symbol_text(rules, known) : NULL;
}

const char *iron_rules_display(const iron_rules *rules, iron_kind kind, iron_name name, const char *key)
{
    const def *shown = is_public(kind) && key ? rules_def_by_hash(rules, (int)kind, name) : NULL;
    for (uint32_t i = 0; shown && i < shown->display.count; i++) {
        if (strcmp(shown->display.at[i].key, key) == 0) {
            return shown->display.at[i].value;
        }
    }
    return NULL;
}

iron_name iron_rules_attribute_max(const iron_rules *rules, iron_name attribute)
{
    const attribute_def *bounded = rules_def_by_hash(rules, IRON_KIND_ATTRIBUTE, attribute);
    return bounded && bounded->max.attribute ? bounded->max.attribute->id.hash : 0;
}

const iron_command_info *iron_rules_command(const iron_rules *rules, iron_name command)
{
    const command_def *found = rules_def_by_hash(rules, IRON_KIND_COMMAND, command);
    return found ? &found->info : NULL;
}

const iron_shape *iron_rules_obstacle(const iron_rules *rules, uint32_t index)
{
    return index < rules->map.obstacles.count ? &rules->map.obstacles.at[index].shape : NULL;
}

const iron_shape *iron_rules_bounds(const iron_rules *rules)
{
    return rules->map.bounds;
}
