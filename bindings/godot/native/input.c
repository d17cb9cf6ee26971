#include "input.h"

#include <stdlib.h>
#include <string.h>

#define FAIL(...) (drop(refuse(self, __VA_ARGS__)), false)

bool take_rules(instance *self, const argument *rules)
{
    if (!rules->object || rules->object->class != &RULES_CLASS || !rules->object->rules) {
        return FAIL("the rules are not loaded");
    }
    reset(self);
    self->frame = calloc(1, sizeof *self->frame);
    if (!self->frame) {
        return FAIL("out of memory");
    }
    self->rules_object = copy_of(&rules->value);
    self->rules = rules->object->rules;
    return true;
}

bool read_seat(instance *self, const argument *number, uint32_t *seat)
{
    *seat = (uint32_t)number->integer;
    return (number->integer >= 0 && number->integer < IRON_MAX_PLAYERS) ||
           FAIL("a seat is from 0 to %d, not %.0f", IRON_MAX_PLAYERS - 1, (double)number->integer);
}

static bool read_integer(const variant *value, int64_t *integer)
{
    variant converted;
    bool is_integer = convert(value, TYPE(INT), &converted);
    *integer = is_integer ? *(int64_t *)inside(&converted) : 0;
    return is_integer;
}

bool read_input(instance *self, const argument *buttons, const argument *axes, iron_input *input)
{
    *input = (iron_input){.buttons = (uint32_t)buttons->integer};
    size_t count = size_of(&axes->value);
    if (count > IRON_MAX_AXES) {
        return FAIL("there are at most %d axes", IRON_MAX_AXES);
    }
    for (size_t i = 0; i < count; i++) {
        variant axis = element(&axes->value, i);
        int64_t tilt = *(int64_t *)inside(&axis);
        input->axes[i] = (int16_t)(tilt < INT16_MIN ? INT16_MIN : tilt > INT16_MAX ? INT16_MAX : tilt);
    }
    return true;
}

/* Rounding here is safe: it is the rounded number that every peer gets, and that the replay holds. */
static bool read_number(const variant *value, int64_t *fix)
{
    variant converted;
    if (!convert(value, TYPE(FLOAT), &converted)) {
        return false;
    }
    double scaled = *(double *)inside(&converted) * IRON_FIX_ONE;
    bool fits = scaled > -9e18 && scaled < 9e18;
    *fix = fits ? (int64_t)(scaled + (scaled < 0 ? -0.5 : 0.5)) : 0;
    return fits;
}

static bool read_name(const iron_rules *rules, const variant *value, int64_t *hash)
{
    variant converted;
    char *text = convert(value, TYPE(STRING), &converted) ? text_of(&converted) : NULL;
    iron_name name = iron_name_of(text);
    bool is_known = text && (!name || iron_rules_text(rules, name));
    *hash = (int64_t)name;
    free(text);
    drop(converted);
    return is_known;
}

bool read_command(instance *self, const argument arguments[3], iron_command *command)
{
    static const char *const expected[] = {"a finite number", "a unit's id", "a name that the rules have"};
    const char *name = arguments[1].text;
    *command = (iron_command){.name = iron_name_of(name), .player = IRON_HOST};
    const iron_command_info *info = iron_rules_command(self->rules, command->name);
    if (!info) {
        return FAIL("the rules have no command '%s'", name);
    }
    if (arguments[0].integer != IRON_HOST && !read_seat(self, &arguments[0], &command->player)) {
        return false;
    }
    if (info->host_only && command->player != IRON_HOST) {
        return FAIL("only the host may send '%s'", name);
    }
    size_t count = size_of(&arguments[2].value);
    if (count != info->argument_count) {
        return FAIL("'%s' takes %u arguments, not %u", name, info->argument_count, (unsigned)count);
    }
    for (size_t i = 0; i < count; i++) {
        iron_argument_type type = info->argument_types[i];
        variant value = element(&arguments[2].value, i);
        bool fits = type == IRON_ARGUMENT_NUMBER ? read_number(&value, &command->arguments[i])
                    : type == IRON_ARGUMENT_UNIT ? read_integer(&value, &command->arguments[i])
                                                 : read_name(self->rules, &value, &command->arguments[i]);
        drop(value);
        if (!fits) {
            return FAIL("the argument '%s' of '%s' must be %s", info->argument_names[i], name, expected[type]);
        }
    }
    return true;
}

variant set_bot(instance *self, const argument *arguments)
{
    uint32_t seat;
    if (!read_seat(self, &arguments[0], &seat)) {
        return of_bool(false);
    }
    uint64_t bit = UINT64_C(1) << seat;
    self->bots = arguments[1].integer ? self->bots | bit : self->bots & ~bit;
    return of_bool(true);
}

static bool set_option(instance *self, const option *member, const variant *value, char *options)
{
    if (member->size == 0) {
        variant string;
        char *text = convert(value, TYPE(STRING), &string) ? text_of(&string) : NULL;
        memcpy(options + member->offset, &text, sizeof text);
        drop(string);
        return text || FAIL("the option '%s' must be a String", member->name);
    }
    int64_t integer;
    if (!read_integer(value, &integer)) {
        return FAIL("the option '%s' must be an int or a bool", member->name);
    }
    if (member->size == sizeof(bool)) {
        memcpy(options + member->offset, &(bool){integer != 0}, member->size);
    } else if (member->size == sizeof(int64_t)) {
        memcpy(options + member->offset, &integer, member->size);
    } else if (integer == (int32_t)integer) {
        memcpy(options + member->offset, &(int32_t){(int32_t)integer}, member->size);
    } else {
        return FAIL("the option '%s' is out of range", member->name);
    }
    return true;
}

static const option *find_option(instance *self, const variant *key, const option *known, size_t count)
{
    variant string;
    char *name = convert(key, TYPE(STRING), &string) ? text_of(&string) : NULL;
    const option *found = NULL;
    for (size_t i = 0; name && i < count; i++) {
        found = strcmp(known[i].name, name) == 0 ? &known[i] : found;
    }
    if (!found) {
        drop(refuse(self, "there is no option '%s'", name ? name : "?"));
    }
    free(name);
    drop(string);
    return found;
}

bool read_options(instance *self, const variant *dictionary, const option *known, size_t count, void *options)
{
    variant keys = call(dictionary, "keys", NULL, 0);
    bool is_right = true;
    for (size_t i = 0; is_right && i < size_of(&keys); i++) {
        variant key = element(&keys, i), value = lookup(dictionary, &key);
        const option *member = find_option(self, &key, known, count);
        is_right = member && set_option(self, member, &value, options);
        drop(key);
        drop(value);
    }
    drop(keys);
    return is_right;
}

void free_options(const option *known, size_t count, void *options)
{
    for (size_t i = 0; i < count; i++) {
        if (known[i].size == 0) {
            free(*(char **)((char *)options + known[i].offset));
        }
    }
}
