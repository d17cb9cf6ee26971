#include "sim/world/units/readings.h"

#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/records.h"
#include "sim/world/units/components.h"

iron_fix reading_number(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)w;
    (void)c;
    return f->def ? *row_cell(u, ((const def *)f->def)->column) : unit_member_value(u, f->value);
}

iron_fix reading_whole(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)w;
    (void)c;
    return fix_from_int(unit_member_value(u, f->value));
}

iron_fix reading_exists(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)w;
    (void)c;
    (void)f;
    (void)u;
    return FIX_ONE;
}

iron_fix reading_type_is(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)w;
    (void)c;
    return fix_from_int(u->head.def == ((const def *)f->def)->name);
}

iron_fix reading_ready(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)w;
    (void)c;
    (void)f;
    return fix_from_int(!u->unready);
}

iron_fix reading_reached(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(component_reached(w, u, f->def, f->second_def));
}

iron_fix reading_type(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    (void)f;
    return u->head.id > 0 ? (iron_fix)name_of(w, u) : 0;
}

iron_fix reading_frozen(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    (void)f;
    return fix_from_int(unit_now(w, u) - w->now);
}
