/* Fields of the state, in a designer's words. */
#include "base/floats.h"
#include "sim/members/members.h"
#include "sim/world/kernel/record_kind.h"

#include <inttypes.h>
#include <ironstep/fix.h>
#include <stdio.h>

enum { RECORD_TEXT_SIZE = MAX_FIELD_NAME + 32 };

static const char *record_text(const char *kind, size_t length, int64_t id, char text[RECORD_TEXT_SIZE])
{
    bool is_unit = length == strlen("unit") && strncmp(kind, "unit", length) == 0;
    bool is_world = length == strlen("world") && strncmp(kind, "world", length) == 0;
    if ((is_world && id == 0) || (is_unit && id == IRON_WORLD_UNIT_ID)) {
        return "world";
    }
    if (is_unit && id <= IRON_PLAYER_UNIT_ID(0) && id > IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS)) {
        (void)snprintf(text, RECORD_TEXT_SIZE, "player[%" PRId64 "]", IRON_PLAYER_UNIT_ID(0) - id);
    } else if (is_unit && id <= IRON_TEAM_UNIT_ID(0) && id > IRON_TEAM_UNIT_ID(MAX_TEAMS)) {
        (void)snprintf(text, RECORD_TEXT_SIZE, "team[%" PRId64 "]", IRON_TEAM_UNIT_ID(0) - id);
    } else {
        (void)snprintf(text, RECORD_TEXT_SIZE, "%.*s[%" PRId64 "]", (int)length, kind, id);
    }
    return text;
}

char *iron_field_path(const iron_field *described, char text[IRON_FIELD_TEXT_SIZE])
{
    if (described->name[0] == OWNED_MARK) {
        return member_path(described->name, described->id, text);
    }
    char owner[RECORD_TEXT_SIZE];
    size_t length = strcspn(described->name, ".");
    const char *start = record_text(described->name, length, described->id, owner);
    size_t used = strlen(start);
    memcpy(text, start, used);
    (void)snprintf(text + used, IRON_FIELD_TEXT_SIZE - used, "%s", described->name + length);
    return text;
}

static const char *reference_text(const iron_field *described, char text[RECORD_TEXT_SIZE])
{
    int64_t kind = described->type == IRON_FIELD_UNIT
                       ? TABLE_UNIT
                       : (described->value % REFERENCE_RADIX + REFERENCE_RADIX) % REFERENCE_RADIX;
    int64_t id = described->type == IRON_FIELD_UNIT ? described->value : (described->value - kind) / REFERENCE_RADIX;
    const char *name = kind < TABLE_TOTAL ? record_kind_of((uint32_t)kind)->name : "record";
    return described->value ? record_text(name, strlen(name), id, text) : "none";
}

/* In the order of memory. Zeros at the end are left out, since they may lie past the member. */
static char *bytes_text(uint64_t bytes, char text[IRON_FIELD_TEXT_SIZE])
{
    size_t used = 0;
    do {
        used += (size_t)snprintf(text + used, IRON_FIELD_TEXT_SIZE - used, "%s%02x", used ? " " : "",
                                 (unsigned)(bytes & 0xff));
        bytes >>= 8;
    } while (bytes);
    return text;
}

char *iron_field_value(const iron_field *described, const iron_rules *rules, char text[IRON_FIELD_TEXT_SIZE])
{
    char reference_written[RECORD_TEXT_SIZE];
    const char *word = NULL;
    switch (described->type) {
    case IRON_FIELD_FIX:
        /* A param may hold a name, and no number in a game is the hash of one by chance. */
        word = rules && !is_revision_1(rules) ? iron_rules_text(rules, (iron_name)described->value) : NULL;
        if (!word) {
            return iron_fix_format(described->value, text);
        }
        break;
    case IRON_FIELD_FLOAT:
        return float_format((uint32_t)described->value, sizeof(uint32_t), text);
    case IRON_FIELD_DOUBLE:
        return float_format((uint64_t)described->value, sizeof(uint64_t), text);
    case IRON_FIELD_UNSIGNED:
        (void)snprintf(text, IRON_FIELD_TEXT_SIZE, "%" PRIu64, (uint64_t)described->value);
        return text;
    case IRON_FIELD_BYTES:
        return bytes_text((uint64_t)described->value, text);
    case IRON_FIELD_UNIT:
    case IRON_FIELD_RECORD:
        word = reference_text(described, reference_written);
        break;
    case IRON_FIELD_NAME:
        word = rules ? iron_rules_text(rules, (iron_name)described->value) : NULL;
        word = described->value ? word : "none";
        break;
    default:
        break;
    }
    if (word) {
        (void)snprintf(text, IRON_FIELD_TEXT_SIZE, "%s", word);
    } else if (described->type == IRON_FIELD_INTEGER) {
        (void)snprintf(text, IRON_FIELD_TEXT_SIZE, "%" PRId64, described->value);
    } else {
        (void)snprintf(text, IRON_FIELD_TEXT_SIZE, "0x%" PRIx64, (uint64_t)described->value);
    }
    return text;
}
