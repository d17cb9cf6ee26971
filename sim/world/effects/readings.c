#include "sim/world/effects/readings.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/held.h"
#include "sim/world/effects/section.h"

/* The conditions of an effect do not see the tags that it grants itself. */
static inline int64_t visible_tag_count(const iron_world *w, const context *c, const unit *u, const tag_def *tag)
{
    int64_t count = tag_count(u, tag);
    const effect *e = c->own_tags;
    if (e && count > 0 && e->unit == u->head.id && !e->inhibited) {
        const tag_list *own = &effect_def_of(w, e)->grants.tags;
        for (uint32_t i = 0; i < own->count; i++) {
            count -= tag_matches(own->at[i], tag);
        }
    }
    return count;
}

iron_fix reading_attribute(iron_world *w, const context *c, const formula *f, unit *u)
{
    return c->held_for ? held_read(w, c, u, f->def) : attribute_current(w, u, f->def);
}

iron_fix reading_base(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return attribute_base(w, u, f->def);
}

iron_fix reading_has(iron_world *w, const context *c, const formula *f, unit *u)
{
    return fix_from_int(visible_tag_count(w, c, u, f->def) > 0);
}

iron_fix reading_count(iron_world *w, const context *c, const formula *f, unit *u)
{
    return fix_from_int(visible_tag_count(w, c, u, f->def));
}

iron_fix reading_effects(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    int64_t total = 0;
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (e->head.def != ((const def *)f->def)->name) {
            continue;
        }
        if (f->op == OP_REMAINING) {
            total = fix_max(total, effect_time_left(w, e));
        } else {
            total += f->op == OP_STACKS_OF ? e->stacks : 1;
        }
    }
    return f->op == OP_REMAINING && total >= MAX_DURATION ? FIX_MAX : fix_from_int(total);
}
