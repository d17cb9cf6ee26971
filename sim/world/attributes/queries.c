/* What a host can ask about a unit's attributes and tags. */
#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/tags.h"

#include <ironstep/query.h>

/* The unit, if it has the attribute. */
static unit *unit_with(const iron_world *w, iron_unit named, iron_name name, const attribute_def **attribute)
{
    unit *u = unit_find(w, named.id);
    *attribute = rules_def_by_hash(w->rules, IRON_KIND_ATTRIBUTE, name);
    return u && *attribute && attribute_cells(w, u, *attribute) ? u : NULL;
}

bool iron_unit_has_attribute(const iron_world *world, iron_unit named, iron_name name)
{
    const attribute_def *attribute = NULL;
    return unit_with(world, named, name, &attribute) != NULL;
}

iron_fix iron_unit_attribute(const iron_world *world, iron_unit named, iron_name name)
{
    const attribute_def *attribute = NULL;
    unit *u = unit_with(world, named, name, &attribute);
    /* Only an extension's function, called while values settle, finds one that is not up to date. */
    return u ? attribute_current((iron_world *)world, u, attribute) : 0;
}

uint32_t iron_unit_tag_count(const iron_world *world, iron_unit named, iron_name name)
{
    const unit *u = unit_find(world, named.id);
    const tag_def *tag = rules_def_by_hash(world->rules, IRON_KIND_TAG, name);
    return u && tag ? tag_count(u, tag) : 0;
}
