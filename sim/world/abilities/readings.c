#include "sim/world/abilities/readings.h"

#include "sim/world/abilities/cooldowns.h"

iron_fix reading_granted(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(grant_oldest(w, u, f->def) != NULL);
}

iron_fix reading_active(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(runs_count(w, u, f->def));
}

iron_fix reading_charges(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(charges_left(w, u, f->def));
}

iron_fix reading_next_stage(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(grant_stage(w, grant_oldest(w, u, f->def), f->def) + 1);
}

iron_fix reading_cooldown(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    /* Only an ability of several stages has a cooldown that depends on its grant. */
    const ability_def *ability = f->def;
    return fix_from_int(cooldown_left(w, u, ability->stages.count > 1 ? grant_oldest(w, u, ability) : NULL, ability));
}

iron_fix reading_axis(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    const def *axis = f->def;
    return u->player >= 0 ? *row_cell(player_at(w, u->player), axis->column) * FIX_ONE : 0;
}

iron_fix reading_pressed(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    const def *button = f->def;
    return fix_truth(u->player >= 0 && (player_at(w, u->player)->buttons >> button->index & 1));
}
