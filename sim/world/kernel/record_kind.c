#include "sim/world/kernel/record_kind.h"

#include "sim/core/timers.h"

const record_kind *record_kind_of(uint32_t in_table)
{
    for (size_t i = 0; i < TABLE_TOTAL; i++) {
        if (RECORD_KINDS[i]->table == in_table) {
            return RECORD_KINDS[i];
        }
    }
    return NULL;
}

iron_tick due_in_every_tick(const iron_world *w, const record *row)
{
    (void)w;
    (void)row;
    return TIMER_EVERY_TICK;
}

uint64_t digest_of_list(const iron_world *w, list listed, size_t offset)
{
    uint64_t digest = 0;
    for (row_link at = listed.first; at; at = ((const chain *)member_at(&w->s, at, offset))->next) {
        digest = digest_add(digest, at);
    }
    return digest;
}

uint64_t digest_of_ring(const iron_world *w, row_link first, size_t offset)
{
    uint64_t digest = 0;
    for (row_link at = first; at; at = ((const ring *)member_at(&w->s, at, offset))->next) {
        digest += digest_add(0, at) * at;
    }
    return digest;
}
