#include "sim/world/restore.h"

#include "sim/world/kernel/record_kind.h"
#include "sim/world/script/calls.h"

static bool restore(iron_world *w, const record_kind *kind, record *row)
{
    if (!kind) {
        custom_attach(w, (custom *)row);
    }
    return !kind || !kind->restore || kind->restore(w, row);
}

const record *indexes_rebuild(iron_world *w)
{
    for (uint32_t t = TABLE_PLAYER; t < w->rules->shape.tables.count; t++) {
        const record_kind *kind = record_kind_of(t);
        uint32_t count = table_collect(&w->s, t, w->due, w->spare);
        for (uint32_t i = 0; i < count; i++) {
            record *row = row_at(&w->s, w->due[i].at);
            bool is_issued = t == TABLE_PLAYER || (kind && kind->has_own_ids) || row->id <= *w->s.tables[t].last_id;
            if (!is_issued || !restore(w, kind, row)) {
                return row;
            }
        }
    }
    return NULL;
}
