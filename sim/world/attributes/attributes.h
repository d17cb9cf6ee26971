/* Reading attributes, and writing their bases. An attribute has a base, which hits change, and a current value,
 * which is the base with the modifiers that lasting effects hold. Both stay inside its bounds. */
#ifndef SIM_WORLD_ATTRIBUTES_ATTRIBUTES_H
#define SIM_WORLD_ATTRIBUTES_ATTRIBUTES_H

#include "sim/world/kernel/context.h"

/* An attribute's cells. Keeping current as a difference means that a hit on an unmodified attribute is one write. */
enum { ATTRIBUTE_BASE, ATTRIBUTE_BONUS, ATTRIBUTE_REGEN_DUE, ATTRIBUTE_MAIL = ATTRIBUTE_REGEN_DUE };

/* NULL if the unit lacks it. */
static inline int64_t *attribute_cells(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    uint16_t place = unit_type(w, u)->columns[attribute->id.index];
    return place ? row_cell(u, place) : NULL;
}

static inline iron_fix stored_current(const int64_t *cells)
{
    return (iron_fix)((uint64_t)cells[ATTRIBUTE_BASE] + (uint64_t)cells[ATTRIBUTE_BONUS]);
}

typedef struct range {
    iron_fix low, high;
    bool has_low, has_high;
} range;

static ALWAYS_INLINE bool bound_value(const iron_world *w, const unit *u, const bound *given, iron_fix *out)
{
    const int64_t *cells = given->attribute ? attribute_cells(w, u, given->attribute) : NULL;
    *out = cells ? stored_current(cells) : given->number;
    return given->attribute ? cells != NULL : given->given;
}

/* From the stored values of the bounds. */
static ALWAYS_INLINE range attribute_range(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    range found = {attribute->min.number, attribute->max.number, attribute->min.given, attribute->max.given};
    if (attribute->follows_bounds) {
        found.has_low = bound_value(w, u, &attribute->min, &found.low);
        found.has_high = bound_value(w, u, &attribute->max, &found.high);
    }
    return found;
}

static inline iron_fix range_clamp(range inside, iron_fix value)
{
    return fix_max(inside.low, fix_min(value, inside.high));
}

iron_fix attribute_current(iron_world *w, unit *u, const attribute_def *attribute);
iron_fix attribute_base(iron_world *w, unit *u, const attribute_def *attribute);

/* Writes a base, with all its consequences. */
void attribute_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                     iron_fix amount);

/* Gives a new unit its values. `given` are those of the spawn action, in the context `c`. */
void attributes_begin(iron_world *w, const context *c, unit *u, const named_formulas *given);

/* Writes a base after the intercepts. False if they refused it or the unit lacks the attribute. */
bool attribute_hit(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                   iron_fix amount);

#endif
