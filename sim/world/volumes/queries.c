/* What a host can ask about volumes. */
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/span.h"
#include "sim/world/motion/heights.h"
#include "sim/world/volumes/volumes.h"

#include <ironstep/query.h>

void iron_world_volumes(const iron_world *world, void (*visit)(void *user, const iron_volume_info *info), void *user)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, TABLE_VOLUME);
    for (uint32_t i = 0; i < all.count; i++) {
        volume *v = row_at(&w->s, all.at[i].at);
        context c = volume_context(w, v);
        heights covered = shape_heights(w, &c, &volume_def_of(w, v)->shape, v->z);
        visit(user, &(iron_volume_info){name_of(w, v),
                                        (uint32_t)v->head.id,
                                        {(int32_t)v->source},
                                        volume_def_of(w, v)->style == VOLUME_PROJECTILE,
                                        volume_shape(w, v),
                                        covered.bottom,
                                        covered.top});
    }
    span_drop(w, all);
    read_only_end(w, &before);
}
