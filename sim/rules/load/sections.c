#include "sim/rules/load/sections.h"

#include "base/hash.h"
#include "sim/rules/load/extends.h"
#include "sim/rules/load/extensions/extensions.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/keys/abilities.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/attributes.h"
#include "sim/rules/load/keys/commands.h"
#include "sim/rules/load/keys/effects.h"
#include "sim/rules/load/keys/lifecycle.h"
#include "sim/rules/load/keys/limits.h"
#include "sim/rules/load/keys/map.h"
#include "sim/rules/load/keys/scenario.h"
#include "sim/rules/load/keys/sequences.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/units.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/sheets/sheets.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/load/yaml/digest.h"
#include "sim/rules/model/scenario.h"
#include "sim/rules/model/units.h"
#include "sim/rules/model/volumes.h"

#include <ironstep/fix.h>
#include <string.h>

static const form TICK_RATE = {WHOLE(1, 10000)};
static const form TEXT = {.read = read_nothing, .json = JSON_FORMULA};
static const form REVISION = {.read = read_nothing, .json = "{\"anyOf\":[{\"const\":1},{\"const\":2}," JSON_TEXT "]}"};
static const form TEXTS = {.read = read_nothing, .element = &TEXT};

static const key INPUT_KEYS[] = {
    {"buttons", &TEXTS, 0, "Up to 32 names", 0},
    {"axes", &TEXTS, 0, "Up to 8 names", 0},
    END_OF_KEYS,
};
static const form INPUT = {.read = read_in_place, .keys = INPUT_KEYS};

/* A section of definitions by name. `low` is a volume's style. */
#define SECTION(of_kind, each) .read = read_nothing, .element = &(each), .is_map = true, .kind = (of_kind)
static const form CONSTANTS = {SECTION(KIND_CONSTANT, FORM_CONSTANT_DEF)};
static const form SET_CONSTANTS = {.read = read_nothing, .json = "{\"type\":[\"object\",\"null\"]}"};
static const form FORMULAS = {SECTION(KIND_FORMULA, FORM_FORMULA_DEF)};
static const form SEQUENCES = {SECTION(KIND_SEQUENCE, FORM_SEQUENCE)};
static const form SHEETS = {SECTION(KIND_SHEET, FORM_SHEET)};
static const form CURVES = {SECTION(IRON_KIND_CURVE, FORM_CURVE)};
static const form ATTRIBUTES = {SECTION(IRON_KIND_ATTRIBUTE, FORM_ATTRIBUTE_DEF)};
static const form VARIABLES = {SECTION(IRON_KIND_VARIABLE, FORM_UNIT_VARIABLE)};
static const form ATTRIBUTE_SETS = {SECTION(KIND_ATTRIBUTE_SET, FORM_ATTRIBUTE_SET)};
static const form ITEMS = {SECTION(IRON_KIND_ITEM, FORM_ITEM_DEF)};
static const form EFFECTS = {SECTION(IRON_KIND_EFFECT, FORM_EFFECT_DEF)};
static const form ABILITIES = {SECTION(IRON_KIND_ABILITY, FORM_ABILITY_DEF)};
static const form ANIMATIONS = {SECTION(IRON_KIND_ANIMATION, FORM_ANIMATION)};
static const form PROJECTILES = {SECTION(IRON_KIND_VOLUME, FORM_PROJECTILE), .low = VOLUME_PROJECTILE};
static const form SWEEPS = {SECTION(IRON_KIND_VOLUME, FORM_SWEEP), .low = VOLUME_SWEEP};
static const form AREAS = {SECTION(IRON_KIND_VOLUME, FORM_AREA), .low = VOLUME_AREA};
static const form UNITS = {SECTION(IRON_KIND_UNIT, FORM_UNIT_DEF)};
static const form COMPONENTS = {SECTION(IRON_KIND_COMPONENT, FORM_COMPONENT)};
static const form FEATURES = {SECTION(IRON_KIND_FEATURE, FORM_FEATURE)};
static const form COMMANDS = {SECTION(IRON_KIND_COMMAND, FORM_COMMAND)};
static const form PROCEDURES = {SECTION(IRON_KIND_PROCEDURE, FORM_PROCEDURE)};

static void read_holder(loader *l, const form *as, node *value, void *out)
{
    static const char *const type_names[] = {"(world)", "(team)", "(player)"};
    symbol name = intern(l, value, type_names[as->low], strlen(type_names[as->low]));
    unit_def *type = declare(l, KIND_HOLDER, name, value, sizeof *type);
    if (type) {
        l->in.owner = &type->id;
        read_in_place(l, as, value, type);
        l->in.owner = NULL;
        store_pointer(out, type);
    }
}

static void read_script(loader *l, const form *as, node *value, void *out)
{
    l->in.kind = IN_SCRIPT;
    FORM_TIMELINE.read(l, as, value, out);
    l->in.kind = IN_OTHER;
}

/* Lists of several files are joined. */
static void append_each(loader *l, const form *element, node *value, void *array)
{
    for (uint32_t i = 0; i < node_elements(value); i++) {
        void *read = pool_take(&l->scratch, 1, element->size);
        if (read) {
            element->read(l, element, node_element(value, i), read);
            pool_append(l->memory, array, read, element->size);
        }
    }
}

static void read_joined(loader *l, const form *as, node *value, void *out)
{
    if (as->element == &FORM_RELATIONSHIP) {
        append_each(l, as->element, value, out);
    } else {
        append_each(l, as->element, value,
                    as->element == &FORM_INPUT_ROW ? (void *)&l->scenario->inputs : (void *)&l->scenario->expectations);
    }
}

static const key WORLD_KEYS[] = {{"", &FORM_HOLDER, 0, NULL, 0}, END_OF_KEYS};
static const key PLAYER_KEYS[] = {{"", &FORM_PLAYER_HOLDER, 0, NULL, 0}, END_OF_KEYS};
static const form WORLD = {.read = read_holder, .keys = WORLD_KEYS, .low = 0};
static const form TEAMS = {.read = read_holder, .keys = WORLD_KEYS, .low = 1};
static const form PLAYERS = {.read = read_holder, .keys = PLAYER_KEYS, .low = 2};
static const form SCRIPT = {.read = read_script, .element = &FORM_TIMED_ACTION, .name = "timeline"};
static const form RELATIONSHIPS = {.read = read_joined, .element = &FORM_RELATIONSHIP};
static const form INPUT_ROWS = {.read = read_joined, .element = &FORM_INPUT_ROW};
static const form EXPECTATIONS = {.read = read_joined, .element = &FORM_EXPECTATION};

#define TOP(name, form, help) KEY(iron_rules, name, form, memory, help)

/* Sections are read in this order: a formula needs the params of items, and an effect's checks need attributes. */
static const key FILE_KEYS[] = {
    TOP("$schema", TEXT, "For editors"),
    TOP("ironstep", REVISION, "The revision of the rules format: 1 or 2"),
    TOP("name", TEXT, "The game's or the scenario's name"),
    TOP("display", FORM_DISPLAY, "For the reader"),
    TOP("tick_rate", TEXT, "Ticks a second; 60 by default"),
    TOP("include", TEXTS, "Files to read first, relative to this one"),
    TOP("extensions", TEXTS, "Extensions in C that the rules need"),
    TOP("limits", FORM_LIMITS, "The sizes of the world's tables, and the work of a tick"),
    TOP("tags", TEXTS, "Dotted names; parents are implied"),
    TOP("input", INPUT, "The names of buttons and axes"),
    TOP("cause_params", TEXTS, "Names of the values that a cause can carry"),
    TOP("init_states", TEXTS, "The states that components go through, in order"),
    FLAGGED(KEY_REVISION_2, iron_rules, "constants", CONSTANTS, memory,
            "Names for numbers, times, points and other names"),
    FLAGGED(KEY_REVISION_2, iron_rules, "set_constants", SET_CONSTANTS, memory,
            "Other values for constants, such as those of an included file"),
    FLAGGED(KEY_REVISION_2, iron_rules, "formulas", FORMULAS, memory,
            "Names for formulas, each read as if it were written in place"),
    FLAGGED(KEY_REVISION_2, iron_rules, "sheets", SHEETS, memory, "Spreadsheets, whose cells formulas read"),
    TOP("space", FORM_SPACE, "The map"),
    FLAGGED(KEY_REVISION_2, iron_rules, "sequences", SEQUENCES, memory,
            "Directions and buttons in order, to use as an ability's button"),
    TOP("curves", CURVES, "Points, linear between and flat outside"),
    TOP("items", ITEMS, "What slots and inventories hold"),
    TOP("attributes", ATTRIBUTES, "Numbers that units may have"),
    TOP("attribute_sets", ATTRIBUTE_SETS, "Attributes that several unit types share"),
    TOP("vars", VARIABLES, "Variables of every unit, with their first values, or `table`"),
    TOP("effects", EFFECTS, "What changes attributes and tags"),
    TOP("abilities", ABILITIES, "What units do"),
    TOP("animations", ANIMATIONS, "Lengths and notifies of the host's animations"),
    TOP("projectiles", PROJECTILES, "What the launch action makes"),
    TOP("sweeps", SWEEPS, "What the sweep action makes"),
    TOP("areas", AREAS, "What the area action makes"),
    TOP("units", UNITS, "Types of unit"),
    TOP("components", COMPONENTS, "Parts of a unit that initialise in steps"),
    TOP("features", FEATURES, "What can be switched on in a match"),
    TOP("commands", COMMANDS, "What players and the host can send"),
    TOP("procedures", PROCEDURES, "Named lists of actions"),
    KEY(iron_rules, "relationships", RELATIONSHIPS, relationships, "Rules between abilities, by tag"),
    KEY(iron_rules, "world", WORLD, world_type, "The attributes and effects of the world"),
    KEY(iron_rules, "teams", TEAMS, team_type, "The attributes and effects of each team"),
    KEY(iron_rules, "players", PLAYERS, player_type, "The attributes and effects of each player, and joining"),
    KEY(iron_rules, "script", SCRIPT, script, "Actions at set times"),
    TOP("inputs", INPUT_ROWS, "A scenario's input"),
    TOP("expect", EXPECTATIONS, "What a scenario checks"),
    END_OF_KEYS,
};
const form FORM_FILE = {.keys = FILE_KEYS};

static node *last_written(const loader *l, const char *section, const node *name)
{
    node *found = NULL;
    for (uint32_t i = 0; name->kind == NODE_SCALAR && i < l->files.count; i++) {
        node *value = node_get(node_get(l->files.at[i], section), name->text);
        found = value ? value : found;
    }
    return found;
}

/* Times depend on the tick rate, so it is read before any constant is. One that it names is looked up in the text. */
static node *written_tick_rate(const loader *l, node *written)
{
    enum { MOST_STEPS = 32 };
    for (int i = 0; i < MOST_STEPS && last_written(l, "constants", written); i++) {
        node *changed = last_written(l, "set_constants", written);
        written = changed ? changed : last_written(l, "constants", written);
    }
    return written;
}

bool sections_read_header(loader *l)
{
    iron_rules_info *info = &l->rules->info;
    int32_t tick_rate = (int32_t)info->tick_rate;
    for (uint32_t i = 0; i < l->files.count; i++) {
        const node *root = l->files.at[i];
        const node *name = node_get(root, "name");
        if (name && name->kind != NODE_SCALAR) {
            report_error(l, name, "the name is a line of text");
        } else if (name) {
            info->name = pool_text(l->memory, name->text, name->length);
        }
        if (node_get(root, "tick_rate")) {
            read_whole(l, &TICK_RATE, written_tick_rate(l, node_get(root, "tick_rate")), &tick_rate);
        }
    }
    info->tick_rate = (uint32_t)tick_rate;
    uint32_t errors = l->error_count;
    for (uint32_t i = 0; i < l->files.count; i++) {
        node *extensions = node_get(l->files.at[i], "extensions");
        for (uint32_t j = 0; j < node_elements(extensions); j++) {
            extension_load(l, node_element(extensions, j));
        }
    }
    return l->error_count == errors;
}

static void declare_list(loader *l, int kind, node *list_written)
{
    for (uint32_t i = 0; i < node_elements(list_written); i++) {
        const node *name = node_element(list_written, i);
        symbol declared = read_name(l, name, kind == IRON_KIND_TAG);
        def *added = kind == IRON_KIND_TAG ? NULL : declare(l, kind, declared, name, sizeof *added);
        if (kind == IRON_KIND_TAG && declared) {
            declare_tag(l, name, name->text, name->length);
        } else if (kind == KIND_CAUSE_PARAM && added) {
            added->column = cause_carry(l, name, added);
        }
    }
}

static void declare_lists(loader *l, node *root)
{
    node *rows = node_get(root, "relationships");
    declare_list(l, IRON_KIND_TAG, node_get(root, "tags"));
    declare_list(l, IRON_KIND_BUTTON, node_get(node_get(root, "input"), "buttons"));
    declare_list(l, IRON_KIND_AXIS, node_get(node_get(root, "input"), "axes"));
    declare_list(l, KIND_CAUSE_PARAM, node_get(root, "cause_params"));
    declare_list(l, IRON_KIND_INIT_STATE, node_get(root, "init_states"));
    declare_spawn_names(l, node_get(root, "script"));
    for (uint32_t i = 0; i < node_elements(rows); i++) {
        const node *set = node_get(node_element(rows, i), "set");
        if (set) {
            declare_once(l, KIND_RELATIONSHIP_SET, read_name(l, set, false), set, sizeof(def));
        }
    }
}

static void declare_parts(loader *l, const form *section, def *declared)
{
    switch (section->kind) {
    case KIND_CONSTANT:
        declare_constant(l, declared);
        break;
    case IRON_KIND_ITEM:
        declare_params(l, declared);
        break;
    case IRON_KIND_ABILITY:
        declare_params(l, declared);
        declare_ability_parts(l, declared);
        break;
    case IRON_KIND_UNIT:
        declare_params(l, declared);
        declare_unit_parts(l, declared);
        break;
    case IRON_KIND_VARIABLE:
        declare_variable_type(l, declared);
        break;
    case IRON_KIND_VOLUME:
        ((volume_def *)declared)->style = (volume_style)section->low;
        break;
    case IRON_KIND_COMMAND:
    case IRON_KIND_PROCEDURE:
        declare_arguments(l, declared);
        break;
    default:
        break;
    }
}

static void declare_section(loader *l, const form *section, node *map)
{
    /* Attributes and variables follow a dot in formulas, and constants, formulas and sheets may come before one, so
     * their own names have none. */
    bool dotted = section->kind != IRON_KIND_ATTRIBUTE && section->kind != IRON_KIND_VARIABLE &&
                  section->kind != KIND_CONSTANT && section->kind != KIND_FORMULA && section->kind != KIND_SHEET;
    map->ordered = need_map(l, map) && section->kind == IRON_KIND_ATTRIBUTE;
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        def *declared =
            declare(l, section->kind, read_name(l, node_key(map, i), dotted), node_key(map, i), section->element->size);
        if (declared) {
            declared->body = node_value(map, i);
            declare_parts(l, section, declared);
        }
    }
}

static void define_section(loader *l, const form *section, node *map)
{
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        def *declared = find_def(l, section->kind, node_key(map, i)->text, node_key(map, i)->length);
        if (declared && declared->body == node_value(map, i)) {
            l->in = (scope){.owner = declared};
            section->element->read(l, section->element, node_value(map, i), declared);
        }
    }
    l->in = (scope){.kind = IN_OTHER};
}

static void for_files(loader *l, const key *section, void (*visit)(loader *l, const form *section, node *map))
{
    for (uint32_t i = 0; section->as->is_map && i < l->files.count; i++) {
        node *map = node_get(l->files.at[i], section->name);
        if (map) {
            visit(l, section->as, map);
        }
    }
}

/* A new value is written over the one in `constants`, so the rules and their identity are as if that had been edited.
 */
static void set_constants(loader *l, const node *map)
{
    for (uint32_t i = 0; map && need_map(l, map) && i < node_pairs(map); i++) {
        const node *name = node_key(map, i);
        def *constant = need_def(l, KIND_CONSTANT, name, name->text, name->length);
        if (constant) {
            *(node *)constant->body = *node_value(map, i);
            constant->params.count = 0;
            declare_constant(l, constant);
        }
    }
}

static void declare_sections(loader *l)
{
    for (const key *section = FILE_KEYS; section->name; section++) {
        if (section->as->is_map && form_can_extend(section->as->element)) {
            extends_write_out(l, section);
        }
        for_files(l, section, declare_section);
        for (uint32_t i = 0; section->as == &SET_CONSTANTS && i < l->files.count; i++) {
            set_constants(l, node_get(l->files.at[i], section->name));
        }
    }
}

static void declare_defaults(loader *l)
{
    static const char *const states[] = {"spawned", "data_available", "data_initialised", "gameplay_ready"};
    bool has_states = l->rules->defs[IRON_KIND_INIT_STATE].count > 0;
    l->rules->input_blocked = declare_tag(l, NULL, "input.blocked", strlen("input.blocked"));
    for (size_t i = 0; !has_states && i < COUNT_OF(states); i++) {
        declare(l, IRON_KIND_INIT_STATE, intern(l, NULL, states[i], strlen(states[i])), NULL, sizeof(def));
    }
}

void sections_read(loader *l)
{
    limits_set_defaults(l->rules);
    for (uint32_t i = 0; i < l->files.count; i++) {
        declare_lists(l, l->files.at[i]);
    }
    declare_defaults(l);
    declare_sections(l);
    for (const key *section = FILE_KEYS; section->name; section++) {
        for_files(l, section, define_section);
    }
    for (uint32_t i = 0; i < l->files.count; i++) {
        read_keys(l, FILE_KEYS, l->files.at[i], l->rules);
    }
    limits_settle(l);
}

static uint64_t mixed(uint64_t digest, const char *name)
{
    return XXH3_64bits_withSeed(name, strlen(name), digest);
}

/* Which file a definition is in does not count, so sections are summed, or chained where their order has a meaning. */
uint64_t sections_identity(loader *l)
{
    static const char *const unhashed[] = {"$schema", "ironstep", "name",   "display", "tick_rate",    "include",
                                           "limits",  "inputs",   "expect", "sheets",  "set_constants"};
    uint64_t identity = mixed((uint64_t)l->rules->info.tick_rate << 32 | l->rules->info.revision, "ironstep");
    for (const key *section = FILE_KEYS; section->name; section++) {
        bool skipped = false;
        uint64_t digest = 0;
        for (size_t i = 0; i < COUNT_OF(unhashed); i++) {
            skipped = skipped || strcmp(section->name, unhashed[i]) == 0;
        }
        for (uint32_t i = 0; !skipped && i < l->files.count; i++) {
            node *value = node_get(l->files.at[i], section->name);
            digest = value && !value->ignored ? node_digest_onto(l, digest, value) : digest;
        }
        identity += digest ? mixed(digest, section->name) : 0;
    }
    return identity + limits_identity(l->rules) + sheets_identity(l->rules);
}
