/* What a host can ask about a unit's effects, and what they add to an attribute. */
#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/held.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/read_only.h"

#include <ironstep/query.h>

void iron_unit_breakdown(const iron_world *world, iron_unit named, iron_name name,
                         void (*visit)(void *user, const iron_term *term), void *user)
{
    read_only_mode before;
    const attribute_def *attribute = rules_def_by_hash(world->rules, IRON_KIND_ATTRIBUTE, name);
    unit *u = unit_find(world, named.id);
    if (!u || !attribute || !attribute_cells(world, u, attribute)) {
        return;
    }
    iron_world *w = read_only_begin(world, &before);
    range inside = attribute_range(w, u, attribute);
    visit(user, &(iron_term){.kind = IRON_TERM_BASE, .value = attribute_base(w, u, attribute)});
    held_terms(w, u, attribute, visit, user);
    if (inside.has_low) {
        visit(user, &(iron_term){.kind = IRON_TERM_MIN, .value = inside.low});
    }
    if (inside.has_high) {
        visit(user, &(iron_term){.kind = IRON_TERM_MAX, .value = inside.high});
    }
    read_only_end(w, &before);
}

void iron_unit_effects(const iron_world *world, iron_unit named,
                       void (*visit)(void *user, const iron_effect_info *info), void *user)
{
    const unit *u = unit_find(world, named.id);
    if (!u) {
        return;
    }
    EACH(&world->s, effect, e, effects_on(u)->effects, of_unit) {
        visit(user, &(iron_effect_info){name_of(world, e),
                                        (uint32_t)e->head.id,
                                        {(int32_t)e->source},
                                        e->level,
                                        e->stacks,
                                        e->expires ? effect_time_left(world, e) : -1,
                                        e->duration ? e->duration : -1,
                                        e->inhibited != 0});
    }
}
