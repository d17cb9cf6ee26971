/* The last step of loading: gives each kind of record its table, and each definition its columns and their names. */
#include "sim/rules/load/layout.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/volumes.h"
#include "sim/world/motion/course.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/script/calls.h"
#include "sim/world/units/section.h"

#include <stdio.h>
#include <string.h>

static const field_def CUSTOM_FIELDS[] = {DEFINITION_FIELD("kind", KIND_RECORD), END_OF_FIELDS};

enum { MAX_LAID_OUT = 8000000 };

static const field_def CAUSE_FIELDS[] = {{CAUSE_INSTIGATOR, "cause.instigator", HOLDS_UNIT},
                                         {CAUSE_ABILITY, "cause.ability", HOLDS_NAME(IRON_KIND_ABILITY)},
                                         {CAUSE_ITEM, "cause.item", HOLDS_NAME(IRON_KIND_ITEM)},
                                         {CAUSE_CAST, "cause.cast", HOLDS_SERIAL},
                                         {CAUSE_SHOT, "cause.shot", HOLDS_SERIAL},
                                         {CAUSE_RECORD, "cause.record", HOLDS_UNIT},
                                         END_OF_FIELDS};

typedef struct builder {
    loader *l;
    uint32_t next; /* column */
    uint64_t laid_out;
} builder;

static uint32_t add(builder *b, const char *prefix, const char *name, const char *suffix, field_def as)
{
    char text[MAX_FIELD_NAME];
    node whole = {.file = b->l->main_name};
    ceiling_count(b->l, 8);
    (void)snprintf(text, sizeof text, "%s%s%s", prefix, name, suffix);
    field described = {.name = text,
                       .type = as.type,
                       .kind = as.kind,
                       .low = as.low,
                       .high = as.high,
                       .holds_hash = as.kind == KIND_NAME_VALUE};
    if (b->l->result == IRON_OK && (b->next >= MAX_COLUMNS || ++b->laid_out > MAX_LAID_OUT)) {
        report_error(
            b->l, &whole,
            "the state would have too many fields: at most %d on one unit or player, and %d over all definitions",
            MAX_COLUMNS, MAX_LAID_OUT);
    }
    if (b->l->result == IRON_OK && !schema_add_field(&b->l->rules->shape, b->l->memory, b->next, &described)) {
        report_error(b->l, &whole, "two parts of the state would both be called '%s': rename one", text);
    }
    return b->next++;
}

#define AS(holds) ((field_def){0, NULL, holds})

static void add_fixed(builder *b, const field_def *fields, uint32_t first)
{
    for (; fields && fields->name; fields++) {
        b->next = first + fields->place;
        add(b, "", fields->name, "", *fields);
    }
}

/* Rules that do not ask for fog have none of its fields. */
static bool is_left_out(const iron_rules *rules, uint32_t in_table)
{
    return in_table == TABLE_FOG && rules->fog.blocks == 0;
}

static uint32_t begin_layout(builder *b, table_number in_table)
{
    const iron_rules *rules = b->l->rules;
    const record_kind *kind = record_kind_of(in_table);
    uint32_t width = is_revision_1(rules) && kind->revision_1_width ? kind->revision_1_width : kind->width;
    uint32_t number = schema_add_layout(&b->l->rules->shape, b->l->memory, in_table, width);
    for (const field_def *fixed = kind->fields; fixed->name && !is_left_out(rules, in_table); fixed++) {
        b->next = fixed->place;
        if (fixed->place < width) {
            add(b, "", fixed->name, "", *fixed);
        }
    }
    for (size_t i = 0; in_table == TABLE_UNIT && i < TABLE_TOTAL; i++) {
        add_fixed(b, RECORD_KINDS[i]->unit_fields, 0);
    }
    if (kind->has_cause) {
        add_fixed(b, CAUSE_FIELDS, width);
        for (uint32_t i = 0; i < rules->carried.count; i++) {
            bool is_tag = rules->carried.at[i]->kind == IRON_KIND_TAG;
            add(b, is_tag ? "cause.tag." : "cause.param.", rules->carried.at[i]->text, "", AS(HOLDS_NUMBER));
        }
        width += rules->cause_width;
    }
    b->next = width;
    return number;
}

static void add_columns(builder *b, int kind, const char *prefix, field_def as)
{
    for (uint32_t i = 0; i < b->l->rules->defs[kind].count; i++) {
        def *named = (def *)b->l->rules->defs[kind].at[i];
        bool needed = true;
        if (kind == IRON_KIND_TAG) {
            needed = ((const tag_def *)named)->can_be_added;
        } else if (kind == IRON_KIND_VARIABLE) {
            value_type type = ((const variable_def *)named)->type;
            needed = type != TYPE_TABLE && type != TYPE_LIST;
            as = type == TYPE_NAME ? AS(HOLDS_NAME_VALUE) : AS(HOLDS_NUMBER);
        }
        named->column = needed ? add(b, prefix, named->text, "", as) : 0;
        if (kind == KIND_COOLDOWN && ((const cooldown_def *)named)->charges > 1) {
            add(b, "recharge.", named->text, "", as);
        }
    }
}

/* A flag for each button, so that their order is no part of the state. Gives the first's column. */
static uint32_t add_buttons(builder *b, const char *prefix)
{
    uint32_t first = b->next;
    for (uint32_t i = 0; i < b->l->rules->defs[IRON_KIND_BUTTON].count; i++) {
        add(b, prefix, b->l->rules->defs[IRON_KIND_BUTTON].at[i]->text, "", AS(HOLDS_FLAG));
    }
    return first;
}

static void lay_out_unit(builder *b, unit_def *type)
{
    iron_rules *rules = b->l->rules;
    type->id.layout = begin_layout(b, TABLE_UNIT);
    if (!b->l->memory->failed) {
        b->l->rules->shape.layouts.at[type->id.layout].owner = type;
    }
    type->columns = pool_take(b->l->memory, rules->defs[IRON_KIND_ATTRIBUTE].count, sizeof *type->columns);
    b->next += (rules->defs[IRON_KIND_TAG].count + 1) / 2; /* their counts, two to a cell */
    add_columns(b, IRON_KIND_TAG, "tag.", AS(HOLDS_WITHIN(0, MAX_ADDED_TAGS)));
    add_columns(b, KIND_COOLDOWN, "cooldown.", AS(HOLDS_TICK));
    add_columns(b, IRON_KIND_VARIABLE, "var.", AS(HOLDS_NUMBER));
    rules->suppressed_column = add_buttons(b, "suppressed.");
    if (rules->has_velocities) {
        rules->velocity_column = b->next;
        add_fixed(b, VELOCITY_FIELDS, rules->velocity_column);
        b->next = rules->velocity_column + WIDTH_OF(velocity);
    }
    rules->first_attribute_column = b->next;
    for (uint32_t i = 0; type->columns && i < type->attributes.count; i++) {
        attribute_def *attribute = (attribute_def *)type->attributes.at[i].def;
        uint32_t base = add(b, "", attribute->id.text, ".base", AS(HOLDS_NUMBER));
        type->columns[attribute->id.index] = (uint16_t)base;
        if (b->l->result == IRON_OK && !b->l->memory->failed) {
            attribute->base_seed = rules->shape.layouts.at[type->id.layout].columns.at[base].seed;
        }
        add(b, "", attribute->id.text, ".bonus", (field_def){0, NULL, HOLDS_ANY_NUMBER});
        if (attribute->regen) {
            add(b, "", attribute->id.text, ".regen_due", AS(HOLDS_TICK));
        }
        b->next += attribute->meta == META_END_OF_TICK;
    }
    if (type->move && rules->paths) {
        type->course_column = b->next;
        add_fixed(b, COURSE_FIELDS, type->course_column);
    }
    b->laid_out += b->next;
    schema_widen(&rules->shape, b->l->memory, b->next);
}

static void lay_out_instance(builder *b, table_number in_table, def *owner, const instance_values *values)
{
    static const char *const prefixes[] = {"param.", "snapshot.", "var.", "at."};
    /* Those with no values share the table's first layout. */
    owner->layout = values->count ? begin_layout(b, in_table) : b->l->rules->shape.tables.at[in_table].layout;
    for (uint32_t i = 0; i < values->count; i++) {
        const instance_value *value = &values->at[i];
        const char *name = symbol_text(b->l->rules, value->name);
        /* All definitions share a field of one name, and it has one type. */
        if (value->type == TYPE_NAME && value->kind == INSTANCE_VARIABLE) {
            add(b, "var.", name, ".name", AS(HOLDS_NAME_VALUE));
        } else {
            add(b, prefixes[value->kind], name, "", value->kind == INSTANCE_TIME ? AS(HOLDS_TICK) : AS(HOLDS_NUMBER));
        }
    }
}

static void add_tables(builder *b)
{
    iron_rules *rules = b->l->rules;
    for (uint32_t i = 0; i < TABLE_TOTAL; i++) {
        const record_kind *kind = record_kind_of(i);
        uint32_t limit_value = (uint32_t)rules->limits[kind->limit];
        schema_add_table(&rules->shape, b->l->memory, kind->name,
                         kind->capacity ? kind->capacity(rules, limit_value) : limit_value,
                         names_find(&rules->symbols, rules->limit_list[kind->limit].name));
        if (!b->l->memory->failed) {
            rules->shape.tables.at[i].is_timeless = !kind->due;
        }
    }
    for (uint32_t i = 0; i < rules->defs[KIND_RECORD].count; i++) {
        record_def *declared = (record_def *)rules->defs[KIND_RECORD].at[i];
        for (int j = 0; j <= TABLE_TOTAL; j++) {
            if (strcmp(declared->id.text, j < TABLE_TOTAL ? RECORD_KINDS[j]->name : "team") == 0) {
                report_error(b->l, declared->id.key, "an extension's record cannot be called '%s'", declared->id.text);
            }
        }
        declared->table = rules->shape.tables.count;
        schema_add_table(&rules->shape, b->l->memory, declared->id.text, declared->capacity, declared->id.name);
        if (!b->l->memory->failed) {
            rules->shape.tables.at[declared->table].exposed = true;
        }
    }
}

static void lay_out_shared_rows(builder *b)
{
    iron_rules *rules = b->l->rules;
    begin_layout(b, TABLE_WORLD);
    for (uint32_t i = TABLE_UNIT; i < rules->shape.tables.count; i++) {
        if (is_left_out(rules, i)) {
            continue;
        }
        rules->shape.tables.at[i].serial_column = add(b, "last_id.", rules->shape.tables.at[i].name, "",
                                                      AS(HOLDS_WITHIN(0, i == TABLE_UNIT ? INT32_MAX : MAX_TICK)));
    }
    add_columns(b, KIND_SPAWN_NAME, "named.", AS(HOLDS_UNIT));
    begin_layout(b, TABLE_PLAYER);
    add_columns(b, IRON_KIND_AXIS, "axis.", AS(HOLDS_WITHIN(INT16_MIN, INT16_MAX)));
    rules->button_column = add_buttons(b, "button.");
    add_columns(b, IRON_KIND_ITEM, "item.", AS(HOLDS_WITHIN(0, MAX_COUNT)));
    add_columns(b, IRON_KIND_SLOT, "slot.", AS(HOLDS_NAME(IRON_KIND_ITEM)));
    for (int i = TABLE_UNIT; i < TABLE_TOTAL; i++) {
        begin_layout(b, (table_number)i);
    }
}

static void lay_out_defs(builder *b, int kind)
{
    iron_rules *rules = b->l->rules;
    for (uint32_t i = 0; i < rules->defs[kind].count && b->l->result == IRON_OK && !b->l->memory->failed; i++) {
        def *laid = (def *)rules->defs[kind].at[i];
        if (kind == IRON_KIND_EFFECT) {
            lay_out_instance(b, TABLE_EFFECT, laid, &((const effect_def *)laid)->values);
        } else if (kind == IRON_KIND_ABILITY) {
            lay_out_instance(b, TABLE_RUN, laid, &((const ability_def *)laid)->values);
        } else if (kind == IRON_KIND_VOLUME) {
            lay_out_instance(b, TABLE_VOLUME, laid, &((const volume_def *)laid)->values);
        } else if (kind == KIND_RECORD) {
            const record_def *declared = (const record_def *)laid;
            laid->layout = schema_add_layout(&rules->shape, b->l->memory, declared->table, WIDTH_OF(custom));
            add_fixed(b, CUSTOM_FIELDS, 0);
            b->next = WIDTH_OF(custom);
            for (uint32_t j = 0; j < declared->fields.count; j++) {
                add(b, "", declared->fields.at[j], "", (field_def){0, NULL, HOLDS_ANY_NUMBER});
            }
        } else {
            lay_out_unit(b, (unit_def *)laid);
            rules->most_attributes =
                (uint32_t)fix_max(rules->most_attributes, ((const unit_def *)laid)->attributes.count);
        }
    }
}

void rules_lay_out(loader *l)
{
    static const int kinds[] = {IRON_KIND_UNIT,    KIND_HOLDER,      IRON_KIND_EFFECT,
                                IRON_KIND_ABILITY, IRON_KIND_VOLUME, KIND_RECORD};
    builder b = {.l = l};
    l->rules->cause_width = CAUSE_CARRIED + l->rules->carried.count;
    l->rules->shape.symbols = &l->rules->symbols;
    for (uint32_t i = 0; i < l->rules->defs[IRON_KIND_TAG].count; i++) {
        ((tag_def *)l->rules->defs[IRON_KIND_TAG].at[i])->count_word = 2 * UNIT_SECTIONS_END + i;
    }
    add_tables(&b);
    if (l->memory->failed) {
        return;
    }
    lay_out_shared_rows(&b);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        lay_out_defs(&b, kinds[i]);
    }
    if (l->result == IRON_OK && !l->memory->failed) {
        schema_finish(&l->rules->shape, l->memory);
    }
}
