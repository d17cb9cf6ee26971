#include "sim/world/kernel/ties.h"

#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

/* Also forgets the ties whose things have ended by themselves, so that a lasting owner does not fill the table. */
static tie *find_tie(iron_world *w, const record *owner, int64_t thing)
{
    tie *found = NULL;
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        if (!is_in(w, row, TABLE_TIE)) {
            continue;
        }
        if (((tie *)row)->thing == thing) {
            found = (tie *)row;
        } else if (!record_follow(&w->s, ((tie *)row)->thing)) {
            owned_remove(w, row);
        }
    }
    return found;
}

bool tie_add(iron_world *w, const context *c, record *owner, record *thing, int64_t amount, symbol kind)
{
    int64_t tied = record_reference(&w->s, thing);
    tie *row = find_tie(w, owner, tied);
    if (!row && (row = world_add(w, c, TABLE_TIE, 0, kind ? kind : w->rules->builtins[BUILTIN_TIE])) != NULL) {
        SET(w, row, base.owner, record_reference(&w->s, owner));
        SET(w, row, thing, tied);
        owned_attach(w, &row->base, owner);
    }
    if (row) {
        SET(w, row, amount, fix_min(row->amount + amount, MAX_COUNT));
    }
    return row != NULL;
}

record *tied_record(const iron_world *w, const record *owner, table_number in_table)
{
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        record *thing = is_in(w, row, TABLE_TIE) ? record_follow(&w->s, ((tie *)row)->thing) : NULL;
        if (is_in(w, thing, in_table)) {
            return thing;
        }
    }
    return NULL;
}

void tie_release(iron_world *w, const context *c, const tie *row, iron_ending how)
{
    record *thing = record_follow(&w->s, row->thing);
    const record_kind *kind = thing ? record_kind_of(record_table(&w->s, thing)) : NULL;
    if (kind && kind->untie) {
        kind->untie(w, c, thing, row->amount, how);
    }
}

void ties_release_now(iron_world *w, const context *c, record *owner, iron_ending how)
{
    if (!nesting_enter(w, c)) {
        cues_stop_own(w, owner);
        return;
    }
    span ties = owned_by(w, c, owner, TABLE_TIE);
    for (uint32_t i = 0; i < ties.count; i++) {
        tie *row = row_at(&w->s, ties.at[i].at);
        if (is_live(row)) {
            owned_remove(w, &row->base);
            tie_release(w, c, row, how);
        }
    }
    span_drop(w, ties);
    w->nesting--;
}

static const field_def TIE_FIELDS[] = {
    DEFINITION_FIELD("kind", KIND_ANY),
    FIELD(owned, owner, HOLDS_RECORD),
    FIELD(tie, thing, HOLDS_RECORD),
    FIELD(tie, amount, HOLDS_WITHIN(0, MAX_COUNT)),
    END_OF_FIELDS,
};

static bool restore_tie(iron_world *w, record *row)
{
    record *owner = record_follow(&w->s, ((owned *)row)->owner);
    if (!owner || is_in(w, owner, TABLE_TIE)) {
        return false;
    }
    owned_attach(w, (owned *)row, owner);
    return true;
}

const record_kind TIE_KIND = {
    .table = TABLE_TIE,
    .name = "tie",
    .width = WIDTH_OF(tie),
    .fields = TIE_FIELDS,
    .limit = LIMIT_TIES,
    .blames_maker = true,
    .restore = restore_tie,
};
