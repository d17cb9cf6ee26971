#include "sim/world/kernel/unit.h"

enum { MAX_OWNERS = 16 };

int32_t unit_root(const iron_world *w, int32_t id)
{
    const unit *u = unit_find(w, id);
    for (int i = 0; u && u->owner && i < MAX_OWNERS; i++) {
        id = (int32_t)u->owner;
        u = unit_find(w, id);
    }
    return id;
}

const unit *unit_find_destroyed(const iron_world *w, int64_t id)
{
    const record *row = row_at(&w->s, w->s.removed);
    while (row && (row->id != id || record_table(&w->s, row) != TABLE_UNIT)) {
        row = row_at(&w->s, row->next_by_id);
    }
    return (const unit *)row;
}
