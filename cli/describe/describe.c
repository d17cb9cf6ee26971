#include "cli/describe/describe.h"

#include <ironstep/fix.h>
#include <ironstep/query.h>

#include <stdio.h>
#include <string.h>

/* What follows the unit. add_part replaces the capital letters. */
static const char *const phrases[] = {
    [IRON_EVENT_FAULT] = "fault in N: FP",
    [IRON_EVENT_PLAYER_JOINED] = "player V joined",
    [IRON_EVENT_PLAYER_LEFT] = "player V left",
    [IRON_EVENT_COMMAND] = "command N from W",
    [IRON_EVENT_MATCH_ENDED] = "the match ended: N, winner X",
    [IRON_EVENT_SPAWNED] = "spawned",
    [IRON_EVENT_DESTROYED] = "was destroyed",
    [IRON_EVENT_LEVEL_CHANGED] = "level D, now T",
    [IRON_EVENT_TEAM_CHANGED] = "changed team to X",
    [IRON_EVENT_POSSESSED] = "is controlled by W",
    [IRON_EVENT_TELEPORTED] = "teleportedP",
    [IRON_EVENT_ATTRIBUTE_CHANGED] = "N D, now T",
    [IRON_EVENT_MAILBOX_RESOLVED] = "took V N",
    [IRON_EVENT_HIT_REFUSED] = "refused V N",
    [IRON_EVENT_TAG_ADDED] = "gained tag N",
    [IRON_EVENT_TAG_REMOVED] = "lost tag N",
    [IRON_EVENT_SIGNAL] = "got event N, value V",
    [IRON_EVENT_EFFECT_APPLIED] = "got effect NS",
    [IRON_EVENT_EFFECT_REFUSED] = "refused effect N: F",
    [IRON_EVENT_EFFECT_CHANGED] = "effect N changedS",
    [IRON_EVENT_EFFECT_INHIBITED] = "effect N is inhibited",
    [IRON_EVENT_EFFECT_RESUMED] = "effect N resumed",
    [IRON_EVENT_EFFECT_ENDED] = "effect N endedE",
    [IRON_EVENT_ABILITY_GRANTED] = "was granted N at level V",
    [IRON_EVENT_ABILITY_REVOKED] = "lost ability N",
    [IRON_EVENT_ABILITY_AVATAR_SET] = "N now answers to W",
    [IRON_EVENT_ABILITY_CHECKED] = "may start N",
    [IRON_EVENT_ABILITY_FAILED] = "cannot start N: F",
    [IRON_EVENT_ABILITY_STARTED] = "started NG",
    [IRON_EVENT_ABILITY_RETRIGGERED] = "restarted N",
    [IRON_EVENT_ABILITY_COMMITTED] = "committed N",
    [IRON_EVENT_ABILITY_EXECUTED] = "executed N at Vt",
    [IRON_EVENT_ABILITY_PHASE] = "entered phase N",
    [IRON_EVENT_ABILITY_CANCELLED] = "N was cancelled",
    [IRON_EVENT_ABILITY_ENDED] = "ended NE",
    [IRON_EVENT_ANIMATION_STARTED] = "plays animation N at rate V",
    [IRON_EVENT_ANIMATION_ENDED] = "animation N endedE",
    [IRON_EVENT_VOLUME_STARTED] = "launched N",
    [IRON_EVENT_VOLUME_ENDED] = "N endedE",
    [IRON_EVENT_HIT] = "was hit by N",
    [IRON_EVENT_SHAPE] = "searched a FP",
    [IRON_EVENT_CUE] = "cue NP",
    [IRON_EVENT_CUE_STARTED] = "cue N startedP",
    [IRON_EVENT_CUE_STOPPED] = "cue N stopped",
    [IRON_EVENT_INVENTORY_CHANGED] = "player H inventory: N D, now T",
    [IRON_EVENT_INVENTORY_LOADED] = "player H inventory loaded",
    [IRON_EVENT_SLOT_CHANGED] = "slot N holds I",
    [IRON_EVENT_COMPONENT_REACHED] = "component N reached R",
    [IRON_EVENT_UNIT_READY] = "is ready",
    [IRON_EVENT_FEATURE_ENABLED] = "feature N is on",
    [IRON_EVENT_FEATURE_DISABLED] = "feature N is off",
    [IRON_EVENT_FEATURE_ADDED] = "gained feature N",
    [IRON_EVENT_FEATURE_REMOVED] = "lost feature N",
    [IRON_EVENT_SIGHT_GAINED] = "came into the sight of team V",
    [IRON_EVENT_SIGHT_LOST] = "left the sight of team V",
};

const char *name_text(const iron_rules *rules, iron_name name, char spare[NAME_TEXT_SIZE])
{
    const char *text = rules && name ? iron_rules_text(rules, name) : NULL;
    if (text || name == 0) {
        return text ? text : "";
    }
    (void)snprintf(spare, NAME_TEXT_SIZE, "0x%016llx", (unsigned long long)name);
    return spare;
}

static void add_name(text_buffer *text, const iron_rules *rules, iron_name name, const char *fallback)
{
    char spare[NAME_TEXT_SIZE];
    text_add(text, name ? name_text(rules, name, spare) : fallback);
}

void describe_number(text_buffer *text, iron_fix value)
{
    char digits[IRON_FIX_TEXT_SIZE];
    text_add(text, iron_fix_format(value, digits));
}

static void take_type(void *type, const iron_unit_info *info)
{
    *(iron_name *)type = info->type;
}

/* Of a unit that is there, or that the last step destroyed. Otherwise 0. */
static iron_name type_in_world(const iron_world *world, iron_unit unit)
{
    iron_name type = 0;
    (void)iron_unit_visit(world, unit, take_type, &type);
    for (uint32_t i = 0; type == 0 && i < iron_world_describe(world)->event_count; i++) {
        const iron_event *event = iron_world_event(world, i);
        type = event->kind == IRON_EVENT_DESTROYED && event->unit.id == unit.id ? event->name : 0;
    }
    return type;
}

/* What knows the types of units: a world, or else a report. */
typedef struct unit_names {
    const iron_rules *rules;
    const iron_world *world;
    const iron_report *report;
} unit_names;

static void add_unit(text_buffer *text, const unit_names *names, iron_unit unit, iron_name type)
{
    if (unit.id == 0 || unit.id == IRON_WORLD_UNIT_ID) {
        text_add(text, unit.id == 0 ? "nobody" : "the world");
    } else if (unit.id <= IRON_PLAYER_UNIT_ID(0)) {
        text_format(text, "player %d", (int)(IRON_PLAYER_UNIT_ID(0) - unit.id));
    } else if (unit.id <= IRON_TEAM_UNIT_ID(0)) {
        text_format(text, "team %d", (int)(IRON_TEAM_UNIT_ID(0) - unit.id));
    } else {
        if (type == 0) {
            type = names->world ? type_in_world(names->world, unit) : iron_report_unit_type(names->report, unit);
        }
        add_name(text, names->rules, type, "unit");
        text_format(text, "#%d", (int)unit.id);
    }
}

void describe_unit(text_buffer *text, const iron_world *world, iron_unit unit)
{
    add_unit(text, &(unit_names){iron_world_describe(world)->rules, world, NULL}, unit, 0);
}

/* The words of an event's flags, one by one, then NULL. */
static const char *flag_word(const iron_event *event, uint32_t index)
{
    if (event->kind != IRON_EVENT_ABILITY_FAILED) {
        return index == 0 ? iron_event_flag_text(event->kind, event->flags) : NULL;
    }
    for (uint32_t bit = 1; bit != 0; bit <<= 1) {
        if ((event->flags & bit) && index-- == 0) {
            return iron_event_flag_text(event->kind, bit);
        }
    }
    return NULL;
}

static void add_flags(text_buffer *text, const iron_event *event)
{
    for (uint32_t i = 0; flag_word(event, i); i++) {
        text_add(text, i > 0 ? ", " : "");
        for (const char *letter = flag_word(event, i); *letter; letter++) {
            text_add_bytes(text, *letter == '_' ? " " : letter, 1);
        }
    }
}

/* From revision 2 on any param may hold a name, and no number in a game is the hash of one by chance. */
static bool param_is_name(const iron_rules *rules, const iron_event *event, const iron_param *param)
{
    return (event->kind == IRON_EVENT_FAULT && param->name == iron_name_of("limit")) ||
           (rules && iron_rules_describe(rules)->revision > 1 && iron_rules_text(rules, (iron_name)param->value));
}

static void add_params(text_buffer *text, const iron_rules *rules, const iron_event *event)
{
    for (uint32_t i = 0; i < event->param_count; i++) {
        text_add(text, " ");
        add_name(text, rules, event->params[i].name, "");
        text_add(text, "=");
        if (param_is_name(rules, event, &event->params[i])) {
            add_name(text, rules, (iron_name)event->params[i].value, "");
        } else {
            describe_number(text, event->params[i].value);
        }
    }
}

static void add_player(text_buffer *text, int64_t player)
{
    if (player < 0 || player == IRON_HOST) {
        text_add(text, player < 0 ? "no player" : "the host");
    } else {
        text_format(text, "player %lld", (long long)player);
    }
}

static void add_stacks(text_buffer *text, const iron_event *event)
{
    if (event->value > IRON_FIX_ONE) {
        text_format(text, " x%lld", (long long)(event->value / IRON_FIX_ONE));
    }
    if (event->total > 0) {
        text_format(text, " for %lldt", (long long)(event->total / IRON_FIX_ONE));
    }
}

/* Replaces one letter of a phrase. */
static void add_part(text_buffer *text, const iron_rules *rules, const iron_event *event, char letter)
{
    int64_t whole = event->value / IRON_FIX_ONE;
    switch (letter) {
    case 'N': /* the name */
        add_name(text, rules, event->name, "(unnamed)");
        break;
    case 'I': /* the item */
        add_name(text, rules, event->item, "nothing");
        break;
    case 'R': /* the init state that the value numbers */
        add_name(text, rules, iron_rules_definition(rules, IRON_KIND_INIT_STATE, (uint32_t)whole), "a state");
        break;
    case 'D': /* the value as a change */
        text_add(text, event->value > 0 ? "+" : "");
        describe_number(text, event->value);
        break;
    case 'X': /* the value, where a negative one is none */
    case 'V':
        if (letter == 'X' && event->value < 0) {
            text_add(text, "none");
        } else {
            describe_number(text, event->value);
        }
        break;
    case 'T':
        describe_number(text, event->total);
        break;
    case 'W': /* the value as a player */
        add_player(text, whole);
        break;
    case 'H':
        text_format(text, "%u", (unsigned)event->handle);
        break;
    case 'G': /* a stage after the first */
        if (whole > 1) {
            text_format(text, ", stage %lld", (long long)whole);
        }
        break;
    case 'E': /* an ending other than the natural one */
        text_add(text, event->flags == IRON_ENDED_EARLY ? " early" : "");
        text_add(text, event->flags == IRON_ENDED_WITH_UNIT ? " with its unit" : "");
        break;
    case 'S':
        add_stacks(text, event);
        break;
    case 'F':
        add_flags(text, event);
        break;
    case 'P':
        add_params(text, rules, event);
        break;
    default:
        text_add_bytes(text, &letter, 1);
    }
}

static void add_cause(text_buffer *text, const unit_names *names, const iron_event *event)
{
    const char *opening = " (";
    if (event->source.id > 0 && event->source.id != event->unit.id) {
        text_add(text, " (by ");
        add_unit(text, names, event->source, 0);
        opening = ", ";
    }
    const iron_name causes[] = {event->ability, event->effect == event->ability ? 0 : event->effect};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (causes[i] && causes[i] != event->name) {
            text_format(text, "%s%s ", opening, i == 0 ? "with" : "through");
            add_name(text, names->rules, causes[i], "");
            opening = ", ";
        }
    }
    text_add(text, opening[0] == ',' ? ")" : "");
}

static void add_event(text_buffer *text, const unit_names *names, const iron_event *event)
{
    const char *phrase = (size_t)event->kind < COUNT_OF(phrases) ? phrases[event->kind] : NULL;
    bool names_type = event->kind == IRON_EVENT_SPAWNED || event->kind == IRON_EVENT_DESTROYED;
    bool has_own_subject = phrase && (strncmp(phrase, "player ", 7) == 0 || strncmp(phrase, "the ", 4) == 0);
    if (event->unit.id != 0 && event->unit.id != IRON_WORLD_UNIT_ID && !has_own_subject) {
        add_unit(text, names, event->unit, names_type ? event->name : 0);
        text_add(text, " ");
    }
    if (!phrase) {
        const char *kind = iron_event_kind_text(event->kind);
        text_add(text, kind ? kind : "event");
        phrase = " N, value V";
    }
    for (; *phrase; phrase++) {
        add_part(text, names->rules, event, *phrase);
    }
    add_cause(text, names, event);
}

void describe_event(text_buffer *text, const iron_world *world, const iron_event *event)
{
    add_event(text, &(unit_names){iron_world_describe(world)->rules, world, NULL}, event);
}

void describe_reported_event(text_buffer *text, const iron_rules *rules, const iron_report *report, uint32_t index)
{
    add_event(text, &(unit_names){rules, NULL, report}, iron_report_event(report, index));
}

static void json_name(json_writer *json, const char *key, const iron_rules *rules, iron_name name)
{
    char spare[NAME_TEXT_SIZE];
    if (name != 0) {
        json_string(json, key, name_text(rules, name, spare));
    }
}

static void json_nonzero(json_writer *json, const char *key, int64_t value)
{
    if (value != 0) {
        json_integer(json, key, value);
    }
}

static void json_params(json_writer *json, const iron_rules *rules, const iron_event *event)
{
    char spare[NAME_TEXT_SIZE];
    json_object(json, "params");
    for (uint32_t i = 0; i < event->param_count; i++) {
        const iron_param *param = &event->params[i];
        bool shadowed = false; /* the event's own params come first, and win */
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            shadowed = shadowed || event->params[earlier].name == param->name;
        }
        if (!shadowed && param_is_name(rules, event, param)) {
            json_name(json, name_text(rules, param->name, spare), rules, (iron_name)param->value);
        } else if (!shadowed) {
            json_fix(json, name_text(rules, param->name, spare), param->value);
        }
    }
    json_object_end(json);
}

void json_event_members(json_writer *json, const iron_world *world, const iron_event *event)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    json_string(json, "kind", iron_event_kind_text(event->kind));
    json_nonzero(json, "unit", event->unit.id);
    json_nonzero(json, "source", event->source.id);
    json_name(json, "name", rules, event->name);
    json_fix(json, "value", event->value);
    json_fix(json, "total", event->total);
    if (flag_word(event, 0)) {
        json_array(json, "flags");
        for (uint32_t i = 0; flag_word(event, i); i++) {
            json_string(json, NULL, flag_word(event, i));
        }
        json_array_end(json);
    }
    json_name(json, "ability", rules, event->ability);
    json_name(json, "item", rules, event->item);
    json_name(json, "effect", rules, event->effect);
    json_nonzero(json, "instigator", event->instigator.id);
    json_nonzero(json, "record", event->record.id);
    json_nonzero(json, "cast", event->cast);
    json_nonzero(json, "shot", event->shot);
    json_nonzero(json, "handle", event->handle);
    if (event->param_count > 0) {
        json_params(json, rules, event);
    }
}
