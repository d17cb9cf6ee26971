#include "holdings.h"

#include <string.h>

/* A field of the type IRON_FIELD_RECORD is an id times the first, plus the number of its kind. */
enum { RECORD_KINDS = 32, UNIT_RECORD = 2 };

typedef struct reading {
    const iron_rules *rules;
    view_holding_visitor *visit;
    void *user;
    view_holding pending; /* a slot or an entry, which takes several fields; it has no holder until one is read */
} reading;

/* What follows `prefix` in a field's name, or NULL. */
static const char *after(const iron_field *field, const char *prefix)
{
    const char *rest = field->name;
    while (*prefix && *prefix == *rest) {
        prefix++;
        rest++;
    }
    return *prefix ? NULL : rest;
}

/* The engine's own tables have names in brackets. */
static void finish_record(reading *from)
{
    const char *name = from->pending.holder ? iron_rules_text(from->rules, from->pending.name) : NULL;
    if (name && name[0] != '(') {
        from->visit(from->user, &from->pending);
    }
    from->pending.holder = 0;
}

static void read_slot(reading *from, const char *member, const iron_field *field)
{
    if (strcmp(member, "slot") == 0) {
        finish_record(from);
        from->pending = (view_holding){VIEW_HOLDING_SLOT, .name = (iron_name)field->value, .type = IRON_FIELD_NAME};
    } else if (strcmp(member, "unit") == 0) {
        from->pending.holder = (int32_t)field->value;
    } else if (strcmp(member, "item") == 0) {
        from->pending.value = field->value;
    }
}

static void read_entry(reading *from, const char *member, const iron_field *field)
{
    view_holding *entry = &from->pending;
    if (strcmp(member, "table") == 0) {
        finish_record(from);
        *entry = (view_holding){VIEW_HOLDING_TABLE_ENTRY, .name = (iron_name)field->value, .record = field->id,
                                .type = IRON_FIELD_FIX};
    } else if (strcmp(member, "owner") == 0) {
        int64_t scaled_id = field->value - UNIT_RECORD;
        entry->holder = scaled_id % RECORD_KINDS == 0 ? (int32_t)(scaled_id / RECORD_KINDS) : 0;
    } else if (strcmp(member, "key") == 0) {
        entry->key = field->value;
    } else if (strcmp(member, "position") == 0) {
        entry->kind = VIEW_HOLDING_LIST_ELEMENT;
        entry->key = field->value;
    } else if (strcmp(member, "value") == 0 || strcmp(member, "name") == 0) {
        entry->type = field->type;
        entry->value = field->value;
    }
}

static void read_single(const reading *from, view_holding_kind kind, int64_t holder, const char *name,
                        const iron_field *field)
{
    from->visit(from->user,
                &(view_holding){kind, (int32_t)holder, iron_name_of(name), .type = field->type, .value = field->value});
}

static bool read_field(void *user, const iron_field *field)
{
    reading *from = user;
    const char *rest;
    if ((rest = after(field, "unit.var."))) {
        read_single(from, VIEW_HOLDING_VARIABLE, field->id, rest, field);
    } else if ((rest = after(field, "player.item."))) {
        read_single(from, VIEW_HOLDING_ITEM, IRON_PLAYER_UNIT_ID(field->id), rest, field);
    } else if ((rest = after(field, "player.slot."))) {
        read_single(from, VIEW_HOLDING_SLOT, IRON_PLAYER_UNIT_ID(field->id), rest, field);
    } else if ((rest = after(field, "slot."))) {
        read_slot(from, rest, field);
    } else if ((rest = after(field, "entry."))) {
        read_entry(from, rest, field);
    }
    return true;
}

void view_holdings_visit(const iron_world *world, view_holding_visitor *visit, void *user)
{
    reading from = {.rules = iron_world_describe(world)->rules, .visit = visit, .user = user};
    if (iron_rules_definition(from.rules, IRON_KIND_VARIABLE, 0) ||
        iron_rules_definition(from.rules, IRON_KIND_ITEM, 0) || iron_rules_definition(from.rules, IRON_KIND_SLOT, 0)) {
        iron_world_fields(world, read_field, &from);
        finish_record(&from);
    }
}
