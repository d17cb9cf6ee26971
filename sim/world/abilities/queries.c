/* What a host can ask about abilities. */
#include "sim/world/abilities/activation.h"
#include "sim/world/abilities/cooldowns.h"
#include "sim/world/abilities/section.h"
#include "sim/world/kernel/read_only.h"

#include <ironstep/query.h>

/* `ability` is what the grant runs as. */
static uint32_t check_read_only(const iron_world *world, const grant *g, const ability_def *ability, int32_t target,
                                price *priced)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    context c = grant_context(w, NULL, g, ability, cause);
    c.target = target;
    uint32_t reasons = ability_check(w, &c, g, ability, &(attempt){.target = target}, priced);
    read_only_end(w, &before);
    return reasons;
}

/* Pressing a toggle that is on ends it, which nothing refuses. */
static uint32_t unless_toggled(const ability_def *ability, uint32_t runs, uint32_t reasons)
{
    return ability->when_active == WHEN_TOGGLE && runs > 0 ? 0 : reasons;
}

static const grant *grant_named(const iron_world *w, iron_unit named, iron_name name)
{
    const unit *u = unit_find(w, named.id);
    const ability_def *ability = rules_def_by_hash(w->rules, IRON_KIND_ABILITY, name);
    return u && ability ? grant_oldest(w, u, ability) : NULL;
}

uint32_t iron_unit_refusal(const iron_world *world, iron_unit named, iron_name name, iron_unit target)
{
    price priced;
    const grant *g = grant_named(world, named, name);
    if (!g) {
        return IRON_REFUSED_NOT_GRANTED;
    }
    const ability_def *ability = grant_runs_as(world, g);
    uint32_t reasons = check_read_only(world, g, ability, target.id, &priced);
    return unless_toggled(ability, runs_count(world, grant_owner(world, g), ability), reasons);
}

uint32_t iron_unit_cost(const iron_world *world, iron_unit named, iron_name name, iron_param *costs, uint32_t capacity)
{
    cost_list listed;
    price priced;
    const grant *g = grant_named(world, named, name);
    if (!g) {
        return 0;
    }
    const ability_def *ability = grant_runs_as(world, g);
    check_read_only(world, g, ability, 0, &priced);
    costs_list(world, g, ability, grant_stage(world, g, ability), &priced, &listed);
    for (uint32_t i = 0; costs && i < listed.count && i < capacity; i++) {
        costs[i] = listed.costs[i];
    }
    return listed.count;
}

static void describe(const iron_world *w, const unit *u, const grant *g, const ability_def *ability, uint32_t reasons,
                     iron_ability_info *info)
{
    const ability_def *own = ability_of(w, g);
    const record *origin = g->origin ? record_follow(&w->s, g->origin) : NULL;
    info->ability = own->id.hash;
    info->runs_as = ability->id.hash;
    info->slot = is_in(w, origin, TABLE_SLOT) ? name_of(w, origin) : 0;
    info->item = symbol_hash(w->rules, g->item);
    info->button = symbol_hash(w->rules, g->button || !own->button ? g->button : own->button->name);
    info->level = grant_level(w, g);
    info->runs = runs_count(w, u, ability);
    info->refusal = unless_toggled(ability, info->runs, reasons);
    info->stage = grant_stage(w, g, ability) + 1;
    info->charges = (uint32_t)charges_left(w, u, ability);
    info->cooldown = reasons & IRON_REFUSED_COOLDOWN ? cooldown_left(w, u, g, ability) : 0;
}

void iron_unit_abilities(const iron_world *world, iron_unit named, iron_name name,
                         void (*visit)(void *user, const iron_ability_info *info), void *user)
{
    const unit *u = unit_find(world, named.id);
    const tag_def *tag = rules_def_by_hash(world->rules, IRON_KIND_TAG, name);
    if (!u || !abilities_on(u)->grants.first || (name && !tag)) {
        return;
    }
    int64_t cause[MAX_CAUSE_WIDTH];
    context c;
    c.cause = NULL; /* until the first grant makes the context that the rest share */
    EACH(&world->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (!tag || tags_match(&ability_of(world, g)->tags, tag)) {
            read_only_mode before;
            iron_world *w = read_only_begin(world, &before);
            const ability_def *ability = grant_runs_as(w, g);
            if (c.cause) {
                grant_context_turn(w, &c, g, ability, cause);
            } else {
                c = grant_context(w, NULL, g, ability, cause);
            }
            price priced;
            iron_ability_info info;
            describe(w, u, g, ability, ability_check(w, &c, g, ability, &(attempt){0}, &priced), &info);
            read_only_end(w, &before);
            visit(user, &info);
        }
    }
}
