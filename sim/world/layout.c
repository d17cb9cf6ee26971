/* Names every field of the state, and gives each definition its columns. The names are a stored format: a field may
 * be added if it is 0 wherever its feature is unused, and none may be renamed. */
#include "sim/rules/load/layout.h"

#include "sim/core/fix.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/records.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LAID_OUT = 8000000 };

typedef struct fixed_field {
    uint32_t place;
    const char *name;
    iron_field_type type;
    int kind;
    int64_t low, high;
} fixed_field;

#define ANY_VALUE KIND_ANY, INT64_MIN, INT64_MAX
#define NUMBER IRON_FIELD_FIX, KIND_ANY, FIX_MIN, FIX_MAX
#define COORDINATE IRON_FIELD_FIX, KIND_ANY, -MAX_COORDINATE, MAX_COORDINATE
#define ANGLE IRON_FIELD_FIX, KIND_ANY, -180 * FIX_ONE, 180 * FIX_ONE
#define BITS IRON_FIELD_BITS, ANY_VALUE
#define WITHIN(low, high) IRON_FIELD_INTEGER, KIND_ANY, low, high
#define FLAG WITHIN(0, 1)
#define TICK WITHIN(-1, 2 * MAX_TICK)
#define SERIAL WITHIN(0, MAX_TICK)
#define UNIT IRON_FIELD_UNIT, KIND_ANY, IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS - 1), INT32_MAX
#define RECORD IRON_FIELD_RECORD, ANY_VALUE
#define NAME(kind) IRON_FIELD_NAME, kind, INT64_MIN, INT64_MAX
#define F(type, member, description)                                                                                   \
    {                                                                                                                  \
        COLUMN_OF(type, member), #member, description                                                                  \
    }
#define DEF(name, kind)                                                                                                \
    {                                                                                                                  \
        COLUMN_OF(record, def), name, NAME(kind)                                                                       \
    }
#define END                                                                                                            \
    {                                                                                                                  \
        0, NULL, FLAG                                                                                                  \
    }

static const fixed_field WORLD_FIELDS[] = {F(world_row, tick, WITHIN(-1, MAX_TICK)),
                                           F(world_row, seed, BITS),
                                           F(world_row, players, WITHIN(0, IRON_MAX_PLAYERS)),
                                           F(world_row, random, BITS),
                                           F(world_row, last_shot, SERIAL),
                                           F(world_row, ended, FLAG),
                                           F(world_row, result, NAME(KIND_ANY)),
                                           F(world_row, winner, NUMBER),
                                           END};
static const fixed_field PLAYER_FIELDS[] = {F(player, joined, FLAG), F(player, inventory_loaded, FLAG), END};
static const fixed_field UNIT_FIELDS[] = {DEF("type", KIND_ANY),
                                          F(unit, level, NUMBER),
                                          F(unit, team, WITHIN(-1, MAX_TEAMS - 1)),
                                          F(unit, player, WITHIN(-1, IRON_MAX_PLAYERS - 1)),
                                          F(unit, owner, UNIT),
                                          F(unit, placed, FLAG),
                                          F(unit, x, COORDINATE),
                                          F(unit, y, COORDINATE),
                                          F(unit, z, COORDINATE),
                                          F(unit, facing, ANGLE),
                                          F(unit, teleported, TICK),
                                          F(unit, random, BITS),
                                          F(unit, expires, TICK),
                                          F(unit, buffered_until, TICK),
                                          F(unit, relationships, NAME(KIND_RELATIONSHIP_SET)),
                                          END};
static const fixed_field EFFECT_FIELDS[] = {DEF("effect", IRON_KIND_EFFECT),
                                            F(effect, unit, UNIT),
                                            F(effect, source, UNIT),
                                            F(effect, level, NUMBER),
                                            F(effect, stacks, WITHIN(1, MAX_COUNT)),
                                            F(effect, since, TICK),
                                            F(effect, expires, TICK),
                                            F(effect, duration, TICK),
                                            F(effect, period, WITHIN(1, MAX_TICK)),
                                            F(effect, first_due, TICK),
                                            F(effect, inhibited, FLAG),
                                            F(effect, recheck, TICK),
                                            F(effect, claims, WITHIN(0, MAX_TICK * 1024)),
                                            F(effect, lent, WITHIN(0, MAX_COUNT)),
                                            END};
static const fixed_field GRANT_FIELDS[] = {DEF("ability", IRON_KIND_ABILITY),
                                           F(grant, unit, UNIT),
                                           F(grant, origin, RECORD),
                                           F(grant, level, NUMBER),
                                           F(grant, own_level, FLAG),
                                           F(grant, item, NAME(IRON_KIND_ITEM)),
                                           F(grant, button, NAME(IRON_KIND_BUTTON)),
                                           F(grant, stage, WITHIN(0, MAX_COUNT)),
                                           F(grant, recast_until, TICK),
                                           F(grant, buffered_until, TICK),
                                           F(grant, carry, NUMBER),
                                           F(grant, carry_tick, TICK),
                                           END};
static const fixed_field RUN_FIELDS[] = {DEF("ability", IRON_KIND_ABILITY),
                                         F(run, unit, UNIT),
                                         F(run, grant, SERIAL),
                                         F(run, level, NUMBER),
                                         F(run, target, UNIT),
                                         F(run, value, NUMBER),
                                         F(run, stage, WITHIN(0, MAX_COUNT)),
                                         F(run, duration, WITHIN(UNTIMED, MAX_TICK)),
                                         F(run, clock, NUMBER),
                                         F(run, since, TICK),
                                         F(run, done, WITHIN(0, MAX_COUNT)),
                                         F(run, committed, FLAG),
                                         F(run, group, WITHIN(0, GROUP_BLOCKING)),
                                         F(run, phase, NAME(KIND_ANY)),
                                         F(run, trigger, NAME(IRON_KIND_TAG)),
                                         F(run, waiting, NAME(KIND_ANY)),
                                         F(run, wait_until, TICK),
                                         F(run, held, TICK),
                                         F(run, timed_out, FLAG),
                                         END};
static const fixed_field VOLUME_FIELDS[] = {DEF("volume", IRON_KIND_VOLUME),
                                            F(volume, source, UNIT),
                                            F(volume, level, NUMBER),
                                            F(volume, target, UNIT),
                                            F(volume, anchor, UNIT),
                                            F(volume, run, SERIAL),
                                            F(volume, x, COORDINATE),
                                            F(volume, y, COORDINATE),
                                            F(volume, z, COORDINATE),
                                            F(volume, facing, ANGLE),
                                            F(volume, team, WITHIN(-1, MAX_TEAMS - 1)),
                                            F(volume, born, TICK),
                                            F(volume, begun, FLAG),
                                            F(volume, expires, TICK),
                                            F(volume, period, WITHIN(1, MAX_TICK)),
                                            F(volume, traced_until, TICK),
                                            F(volume, travelled, NUMBER),
                                            F(volume, hits, SERIAL),
                                            END};
static const fixed_field CUE_FIELDS[] = {DEF("tag", IRON_KIND_TAG), F(cue, unit, UNIT), F(cue, source, UNIT),
                                         F(cue, looping, FLAG),     F(cue, due, TICK),  END};
static const fixed_field ANIMATION_FIELDS[] = {DEF("animation", IRON_KIND_ANIMATION),
                                               F(animation, unit, UNIT),
                                               F(animation, run, SERIAL),
                                               F(animation, drives, FLAG),
                                               F(animation, rate, NUMBER),
                                               F(animation, since, TICK),
                                               F(animation, done, WITHIN(0, MAX_COUNT)),
                                               END};
static const fixed_field MOTION_FIELDS[] = {DEF("kind", KIND_ANY),
                                            F(motion, unit, UNIT),
                                            F(motion, goal, UNIT),
                                            F(motion, x, COORDINATE),
                                            F(motion, y, COORDINATE),
                                            F(motion, range, COORDINATE),
                                            F(motion, ticks, WITHIN(1, MAX_TICK)),
                                            END};
static const fixed_field MAIL_FIELDS[] = {DEF("attribute", IRON_KIND_ATTRIBUTE), F(mail, unit, UNIT),
                                          F(mail, source, UNIT), END};
static const fixed_field ENTRY_FIELDS[] = {DEF("table", KIND_ANY), F(owned, owner, RECORD), F(entry, key, UNIT),
                                           F(entry, value, NUMBER), END};
static const fixed_field TIE_FIELDS[] = {DEF("kind", KIND_ANY), F(owned, owner, RECORD), F(tie, thing, RECORD),
                                         F(tie, amount, WITHIN(0, MAX_COUNT)), END};
static const fixed_field SLOT_FIELDS[] = {DEF("slot", IRON_KIND_SLOT), F(part, unit, UNIT),
                                          F(part, item, NAME(IRON_KIND_ITEM)), F(part, state, FLAG), END};
static const fixed_field COMPONENT_FIELDS[] = {DEF("component", IRON_KIND_COMPONENT), F(part, unit, UNIT),
                                               F(part, state, WITHIN(0, 64)), F(part, count, SERIAL), END};
static const fixed_field ADDON_FIELDS[] = {DEF("feature", IRON_KIND_FEATURE), F(part, unit, UNIT), END};
static const fixed_field FEATURE_FIELDS[] = {DEF("feature", IRON_KIND_FEATURE), F(part, count, SERIAL), END};
static const fixed_field CUSTOM_FIELDS[] = {DEF("kind", KIND_RECORD), END};

static const fixed_field CAUSE_FIELDS[] = {{CAUSE_INSTIGATOR, "cause.instigator", UNIT},
                                           {CAUSE_ABILITY, "cause.ability", NAME(IRON_KIND_ABILITY)},
                                           {CAUSE_ITEM, "cause.item", NAME(IRON_KIND_ITEM)},
                                           {CAUSE_CAST, "cause.cast", SERIAL},
                                           {CAUSE_SHOT, "cause.shot", SERIAL},
                                           {CAUSE_RECORD, "cause.record", UNIT},
                                           END};

static const struct {
    const fixed_field *fields;
    uint32_t width;
    limit capacity;
    bool has_cause;
} TABLES[TABLE_TOTAL] = {
    {WORLD_FIELDS, WIDTH_OF(world_row), LIMIT_WORK, false},
    {PLAYER_FIELDS, WIDTH_OF(player), LIMIT_WORK, false},
    {UNIT_FIELDS, WIDTH_OF(unit), LIMIT_UNITS, false},
    {EFFECT_FIELDS, WIDTH_OF(effect), LIMIT_EFFECTS, true},
    {GRANT_FIELDS, WIDTH_OF(grant), LIMIT_GRANTS, false},
    {RUN_FIELDS, WIDTH_OF(run), LIMIT_RUNS, true},
    {VOLUME_FIELDS, WIDTH_OF(volume), LIMIT_VOLUMES, true},
    {CUE_FIELDS, WIDTH_OF(cue), LIMIT_CUES, true},
    {ANIMATION_FIELDS, WIDTH_OF(animation), LIMIT_RUNS, false},
    {MOTION_FIELDS, WIDTH_OF(motion), LIMIT_UNITS, false},
    {MAIL_FIELDS, WIDTH_OF(mail), LIMIT_UNITS, true},
    {ENTRY_FIELDS, WIDTH_OF(entry), LIMIT_ENTRIES, false},
    {TIE_FIELDS, WIDTH_OF(tie), LIMIT_TIES, false},
    {SLOT_FIELDS, WIDTH_OF(part), LIMIT_PARTS, false},
    {COMPONENT_FIELDS, WIDTH_OF(part), LIMIT_PARTS, false},
    {ADDON_FIELDS, WIDTH_OF(part), LIMIT_PARTS, false},
    {FEATURE_FIELDS, WIDTH_OF(part), LIMIT_PARTS, false},
};

const char *const TABLE_NAMES[TABLE_TOTAL] = {"world",  "player", "unit",      "effect", "grant",  "run",
                                              "volume", "cue",    "animation", "motion", "mail",   "entry",
                                              "tie",    "slot",   "component", "addon",  "feature"};

typedef struct builder {
    loader *l;
    uint32_t next; /* column */
    uint64_t laid_out;
} builder;

static uint32_t add(builder *b, const char *prefix, const char *name, const char *suffix, fixed_field as)
{
    char text[MAX_FIELD_NAME];
    node whole = {.file = b->l->main_name};
    (void)snprintf(text, sizeof text, "%s%s%s", prefix, name, suffix);
    field described = {.name = text, .type = as.type, .kind = as.kind, .low = as.low, .high = as.high};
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

#define AS(description) ((fixed_field){0, NULL, description})

static void add_fixed(builder *b, const fixed_field *fields, uint32_t first)
{
    for (; fields->name; fields++) {
        b->next = first + fields->place;
        add(b, "", fields->name, "", *fields);
    }
}

static uint32_t begin_layout(builder *b, table_number in_table)
{
    const iron_rules *rules = b->l->rules;
    uint32_t width = TABLES[in_table].width;
    uint32_t number = schema_add_layout(&b->l->rules->shape, b->l->memory, in_table, width);
    add_fixed(b, TABLES[in_table].fields, 0);
    if (TABLES[in_table].has_cause) {
        add_fixed(b, CAUSE_FIELDS, width);
        for (uint32_t i = 0; i < rules->carried.count; i++) {
            bool is_tag = rules->carried.at[i]->kind == IRON_KIND_TAG;
            add(b, is_tag ? "cause.tag." : "cause.param.", rules->carried.at[i]->text, "", AS(NUMBER));
        }
        width += rules->cause_width;
    }
    b->next = width;
    return number;
}

static void add_columns(builder *b, int kind, const char *prefix, fixed_field as)
{
    for (uint32_t i = 0; i < b->l->rules->defs[kind].count; i++) {
        def *named = (def *)b->l->rules->defs[kind].at[i];
        bool needed = true;
        if (kind == IRON_KIND_TAG) {
            needed = ((const tag_def *)named)->can_be_added;
        } else if (kind == IRON_KIND_VARIABLE) {
            needed = ((const variable_def *)named)->type != TYPE_TABLE;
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
        add(b, prefix, b->l->rules->defs[IRON_KIND_BUTTON].at[i]->text, "", AS(FLAG));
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
    b->next += (rules->defs[IRON_KIND_TAG].count + 1) / 2;
    add_columns(b, IRON_KIND_TAG, "tag.", AS(WITHIN(0, MAX_ADDED_TAGS)));
    add_columns(b, KIND_COOLDOWN, "cooldown.", AS(TICK));
    add_columns(b, IRON_KIND_VARIABLE, "var.", AS(NUMBER));
    rules->suppressed_column = add_buttons(b, "suppressed.");
    rules->first_attribute_column = b->next;
    for (uint32_t i = 0; type->columns && i < type->attributes.count; i++) {
        attribute_def *attribute = (attribute_def *)type->attributes.at[i].def;
        uint32_t base = add(b, "", attribute->id.text, ".base", AS(NUMBER));
        type->columns[attribute->id.index] = (uint16_t)base;
        if (b->l->result == IRON_OK && !b->l->memory->failed) {
            attribute->base_seed = rules->shape.layouts.at[type->id.layout].columns.at[base].seed;
        }
        add(b, "", attribute->id.text, ".bonus", (fixed_field){0, NULL, IRON_FIELD_FIX, ANY_VALUE});
        if (attribute->regen) {
            add(b, "", attribute->id.text, ".regen_due", AS(TICK));
        }
        b->next += attribute->meta == META_END_OF_TICK;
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
        add(b, prefixes[value->kind], symbol_text(b->l->rules, value->name), "",
            value->kind == INSTANCE_TIME ? AS(TICK) : AS(NUMBER));
    }
}

static uint32_t capacity_of(const iron_rules *rules, table_number in_table)
{
    uint32_t capacity = (uint32_t)rules->limits[TABLES[in_table].capacity];
    uint32_t mailboxes = 0;
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_ATTRIBUTE].count; i++) {
        mailboxes += ((const attribute_def *)rules->defs[IRON_KIND_ATTRIBUTE].at[i])->meta == META_END_OF_TICK;
    }
    switch (in_table) {
    case TABLE_WORLD:
        return 1;
    case TABLE_PLAYER:
        return IRON_MAX_PLAYERS;
    case TABLE_FEATURE:
    case TABLE_ADDON:
        return rules->defs[IRON_KIND_FEATURE].count ? capacity : 0;
    case TABLE_SLOT:
        return rules->defs[IRON_KIND_SLOT].count ? capacity : 0;
    case TABLE_COMPONENT:
        return rules->defs[IRON_KIND_COMPONENT].count ? capacity : 0;
    case TABLE_ANIMATION:
        return rules->defs[IRON_KIND_ANIMATION].count ? capacity : 0;
    /* Room for what a unit has, and as much again that it has lost in this tick. */
    case TABLE_MOTION:
        return 4 * capacity;
    case TABLE_MAIL:
        return (uint32_t)fix_min((int64_t)2 * capacity * mailboxes, INT32_MAX);
    default:
        return capacity;
    }
}

static void add_tables(builder *b)
{
    iron_rules *rules = b->l->rules;
    for (int i = 0; i < TABLE_TOTAL; i++) {
        symbol key = names_find(&rules->symbols, rules->limit_list[TABLES[i].capacity].name);
        schema_add_table(&rules->shape, b->l->memory, TABLE_NAMES[i], capacity_of(rules, (table_number)i), key);
    }
    for (uint32_t i = 0; i < rules->defs[KIND_RECORD].count; i++) {
        record_def *declared = (record_def *)rules->defs[KIND_RECORD].at[i];
        for (int j = 0; j <= TABLE_TOTAL; j++) {
            if (strcmp(declared->id.text, j < TABLE_TOTAL ? TABLE_NAMES[j] : "team") == 0) {
                report_error(b->l, declared->id.key, "an extension's record cannot be called '%s'", declared->id.text);
            }
        }
        declared->table = rules->shape.tables.count;
        schema_add_table(&rules->shape, b->l->memory, declared->id.text, declared->capacity, declared->id.name);
    }
}

static void lay_out_shared_rows(builder *b)
{
    iron_rules *rules = b->l->rules;
    begin_layout(b, TABLE_WORLD);
    for (uint32_t i = TABLE_UNIT; i < rules->shape.tables.count; i++) {
        rules->shape.tables.at[i].serial_column = add(b, "last_id.", rules->shape.tables.at[i].name, "",
                                                      AS(WITHIN(0, i == TABLE_UNIT ? INT32_MAX : MAX_TICK)));
    }
    add_columns(b, KIND_SPAWN_NAME, "named.", AS(UNIT));
    begin_layout(b, TABLE_PLAYER);
    add_columns(b, IRON_KIND_AXIS, "axis.", AS(WITHIN(INT16_MIN, INT16_MAX)));
    rules->button_column = add_buttons(b, "button.");
    add_columns(b, IRON_KIND_ITEM, "item.", AS(WITHIN(0, MAX_COUNT)));
    add_columns(b, IRON_KIND_SLOT, "slot.", AS(NAME(IRON_KIND_ITEM)));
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
                add(b, "", declared->fields.at[j], "", (fixed_field){0, NULL, IRON_FIELD_FIX, ANY_VALUE});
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
