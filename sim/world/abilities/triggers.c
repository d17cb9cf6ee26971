#include "sim/world/abilities/triggers.h"

#include "sim/world/abilities/activation.h"
#include "sim/world/abilities/section.h"
#include "sim/world/attributes/tags.h"

void triggers_on_event(iron_world *w, const context *c, unit *u, const tag_def *tag, attempt tried)
{
    int64_t newest = last_id(w, TABLE_GRANT);
    span taken = span_begin(w);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        const ability_def *ability = ability_of(w, g);
        for (uint32_t i = 0; i < ability->triggers.count; i++) {
            const tag_def *awaited = ability->triggers.at[i].event;
            if (awaited && tag_matches(tag, awaited) && g->head.id <= newest && grant_take_once(w, &taken, g, 0)) {
                ability_trigger(w, c, g, tried);
                break;
            }
        }
    }
    span_drop(w, taken);
}

static bool has_turned(span changed, const tag_def *tag, bool on)
{
    for (uint32_t i = 0; tag && i < changed.count; i++) {
        if (changed.at[i].extra == tag->id.index && changed.at[i].value == on) {
            return true;
        }
    }
    return false;
}

void triggers_on_tags(iron_world *w, const context *c, unit *u, span changed, int64_t last_grant)
{
    int64_t newest = last_id(w, TABLE_GRANT);
    int64_t newest_run = last_id(w, TABLE_RUN);
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        const tag_def *needed = r->trigger ? rules_def(w->rules, IRON_KIND_TAG, r->trigger) : NULL;
        /* A tag that an outer change took is left to it: any ability's trigger, used or not, may have led here. */
        if (has_turned(changed, needed, false) && r->head.id <= newest_run && !tag_count(u, needed)) {
            run_end(w, r, IRON_ENDED_EARLY);
        }
    }
    span taken = span_begin(w);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        const ability_def *ability = ability_of(w, g);
        for (uint32_t i = 0; i < ability->triggers.count; i++) {
            const tag_def *present = ability->triggers.at[i].tag_present;
            bool fires = has_turned(changed, ability->triggers.at[i].tag_added, true) ||
                         (has_turned(changed, present, true) && tag_count(u, present) && g->head.id <= last_grant);
            if (fires && g->head.id <= newest && grant_take_once(w, &taken, g, 0)) {
                ability_trigger(w, c, g, (attempt){.while_present = present});
                break;
            }
        }
    }
    span_drop(w, taken);
}

void triggers_on_grant(iron_world *w, const context *c, grant *g)
{
    const ability_def *ability = ability_of(w, g);
    if (ability->activation == ACTIVATE_ON_GRANT) {
        ability_trigger(w, c, g, (attempt){0});
        return;
    }
    for (uint32_t i = 0; i < ability->triggers.count; i++) {
        const tag_def *present = ability->triggers.at[i].tag_present;
        if (present && tag_count(grant_owner(w, g), present)) {
            ability_trigger(w, c, g, (attempt){.while_present = present});
            return;
        }
    }
}
