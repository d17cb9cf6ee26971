/* The few calls that go from a feature to a later one. Features are in the order that docs/code.md gives, and each
 * includes only those before it. Where an earlier one must ask or tell a later one, the function is declared here
 * and defined there. Hooks and the table of record kinds cover most needs: look at those before adding to this list. */
#ifndef SIM_WORLD_KERNEL_UPCALLS_H
#define SIM_WORLD_KERNEL_UPCALLS_H

#include "sim/world/kernel/context.h"

struct attempt;
struct effect;
struct grant;
struct item_def;
struct run;
struct side;

/* ---- Defined by effects */

/* A base with the held modifiers, before the bounds. */
iron_fix held_value(iron_world *w, unit *u, const attribute_def *attribute, iron_fix base);

/* Runs the intercepts of an addition to `attribute`, or else of the effect `applied`, if there are any. `coming` is
 * written only if there are, with `value` to begin with. */
bool intercepts_run(iron_world *w, const context *c, unit *u, const def *subject, const formula *time, hit *coming);

/* Stops the looping cues that an effect or a run started by its `cues`. */
void cues_stop_own(iron_world *w, record *owner);

/* ---- Defined by abilities */

/* Grants the abilities of an effect that is on, and takes back those of one that is not. */
void grants_follow_effect(iron_world *w, const context *c, struct effect *e);

/* Whether grants_follow_effect would change anything. */
bool grants_differ_from_effect(const iron_world *w, const struct effect *e);

/* Input may concern the unit from now on. */
void listener_wake(iron_world *w, unit *u);

/* ---- Defined by items */

int64_t inventory_count(const iron_world *w, int64_t seat, const struct item_def *counted);

/* Changes a count, within its limits. inventory_refresh must follow before an item that is gone leaves its slot. */
void inventory_add(iron_world *w, const context *c, int64_t seat, const struct item_def *added, int64_t count);

/* The record of a unit's slot, or NULL. */
record *slot_record(const iron_world *w, const unit *u, symbol name);

/* Takes out of their slots the items that a run has used up. */
void slots_after_run(iron_world *w, const context *c, const struct run *r);

/* ---- Defined by motion */

/* False if the point is that of a unit which has none. */
bool aim_resolve(iron_world *w, const context *c, const point *described, const unit *u, vec2 *aim);

/* Whether a target, unless it is nobody, and an aim, unless it is NULL, are within range. */
bool unit_reaches(const iron_world *w, const unit *u, int32_t target, const vec2 *aim, iron_fix distance);

/* Sends a grant's unit into range, to try it again there. False if it cannot walk, or has nowhere to go. */
bool unit_approach(iron_world *w, const context *c, const struct grant *g, const struct attempt *tried);

/* Ends a unit's seek, if that is an approach. */
void unit_give_up_approach(iron_world *w, unit *u);

/* Turns a unit by its player's aiming stick. */
void unit_aim(iron_world *w, unit *u);

/* ---- Defined by volumes */

/* A volume stands in for the acting unit in its own hooks. */
typedef struct stand_in {
    spot at;
    int64_t team;
    int32_t source;
    bool flies; /* it is a projectile */
} stand_in;

stand_in volume_stand_in(const iron_world *w, const record *row);

/* The snapshot that a volume took of an attribute of `source`, or NULL. */
const int64_t *volume_snapshot(const iron_world *w, const record *row, int32_t source, const attribute_def *attribute);

/* Starts the sweeps of a unit that trace at an event. */
void sweeps_notify(iron_world *w, unit *u, const tag_def *tag);

/* ---- Defined by units */

/* The one after it in the ring that starts at w->units_by_type, or NULL. */
unit *unit_next_of_type(const iron_world *w, const unit *u);

/* ---- Defined by sight */

/* Whether a side saw the unit at the last survey, or has it among its own. */
bool side_sees(const iron_world *w, const struct side *ours, const unit *u);

#endif
