#include "sim/world/script/script.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/span.h"

static uint32_t first_entry_from(const timeline *script, iron_tick tick)
{
    uint32_t low = 0;
    for (uint32_t high = script->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (script->at[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Entries that repeat take their turn among those that begin now, as written. */
void script_run(iron_world *w)
{
    const timeline *script = &w->rules->script;
    uint32_t count = 0;
    for (uint32_t i = first_entry_from(script, w->now); i < script->count && script->at[i].tick == w->now; i++) {
        w->due[count++] = (sortable){.key = script->at[i].number, .at = i};
    }
    for (uint32_t i = 0; i < w->rules->repeating.count; i++) {
        const timed_action *listed = &script->at[w->rules->repeating.at[i]];
        if (listed->tick < w->now && w->now <= listed->until && (w->now - listed->tick) % listed->every == 0) {
            w->due[count++] = (sortable){.key = listed->number, .at = w->rules->repeating.at[i]};
        }
    }
    span_sort(w, (span){w->due, count});
    for (uint32_t i = 0; i < count; i++) {
        context c = context_of_unit(w, 0, w->rules->builtins[BUILTIN_SCRIPT]);
        c.in_script = true;
        actions_run(w, &c, &script->at[w->due[i].at].run, NULL, 0);
    }
}
