#include "cli/commands/bless/carry.h"

#include "cli/describe/describe.h"
#include "cli/text/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOWHERE = -1, PLACE_NAME_SIZE = 16 };

/* Buttons, axes or one command's arguments: the name at each place, or NULL where none is declared. */
typedef struct place_names {
    const char *at[IRON_MAX_BUTTONS];
    uint32_t count;
    const char *noun; /* an undeclared place goes by this and its number, as "axis3" does in a CSV */
} place_names;

struct input_carrier {
    const cli_arguments *arguments;
    const iron_rules *old_rules, *new_rules;
    place_names buttons, axes; /* as recorded */
    int button_places[IRON_MAX_BUTTONS], axis_places[IRON_MAX_AXES];
    uint32_t held[IRON_MAX_PLAYERS]; /* the recorded buttons of the tick before */
    iron_tick tick;
    input_losses *losses;
    iron_frame frame;
};

/* ---- Losses ---- */

static void count_loss(const input_carrier *self, loss_kind kind, const char *name)
{
    input_losses *losses = self->losses;
    if (!losses) {
        return;
    }
    for (size_t i = 0; i < losses->count; i++) {
        if (losses->all[i].kind == kind && strcmp(losses->all[i].name, name) == 0) {
            losses->all[i].count++;
            return;
        }
    }
    losses->all = grow(losses->all, &losses->capacity, losses->count, sizeof *losses->all);
    losses->all[losses->count++] = (input_loss){kind, string_copy(name), 1, self->tick};
}

void input_loss_describe(text_buffer *text, const input_loss *loss)
{
    static const char *const words[][3] = {[LOSS_BUTTON] = {"press", "presses", "button"},
                                           [LOSS_AXIS] = {"tick", "ticks", "axis"},
                                           [LOSS_COMMAND] = {"use", "uses", "command"},
                                           [LOSS_ARGUMENT] = {"value", "values", "argument"},
                                           [LOSS_NAME] = {"use in a command", "uses in commands", "name"}};
    text_format(text, "%llu %s of the %s '%s', from tick %lld", (unsigned long long)loss->count,
                words[loss->kind][loss->count != 1], words[loss->kind][2], loss->name, (long long)loss->first_tick);
}

void input_losses_release(input_losses *losses)
{
    for (size_t i = 0; i < losses->count; i++) {
        free(losses->all[i].name);
    }
    free(losses->all);
    *losses = (input_losses){0};
}

/* ---- Names ---- */

/* The NEW of the first --rename OLD=NEW for `old` from the `*index`th on, or NULL. There may be several, since a button
 * and a command that shared a name may have parted. */
static const char *next_new_name(const cli_arguments *arguments, const char *old, size_t *index)
{
    for (const char *pair = NULL; (pair = argument_repeated(arguments, "rename", (*index)++));) {
        if (strncmp(pair, old, strlen(old)) == 0 && pair[strlen(old)] == '=') {
            return pair + strlen(old) + 1;
        }
    }
    return NULL;
}

/* A bit for each kind of definition that has this name, of those that a command's argument can name. */
static uint32_t kinds_named(const iron_rules *rules, iron_name name)
{
    static const iron_kind kinds[] = {IRON_KIND_TAG,  IRON_KIND_EFFECT, IRON_KIND_ABILITY, IRON_KIND_ITEM,
                                      IRON_KIND_SLOT, IRON_KIND_UNIT,   IRON_KIND_FEATURE};
    uint32_t found = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        iron_name defined = 0;
        for (uint32_t i = 0; (defined = iron_rules_definition(rules, kinds[kind], i)); i++) {
            found |= (uint32_t)(defined == name) << kind;
        }
    }
    return found;
}

static place_names places_of_kind(const iron_rules *rules, iron_kind kind, uint32_t count)
{
    place_names names = {.count = count};
    for (uint32_t i = 0; i < count && iron_rules_definition(rules, kind, i); i++) {
        names.at[i] = iron_rules_text(rules, iron_rules_definition(rules, kind, i));
    }
    return names;
}

static place_names places_of_command(const iron_command_info *command)
{
    place_names names = {.count = IRON_MAX_ARGUMENTS, .noun = "arg"};
    for (uint32_t i = 0; i < command->argument_count; i++) {
        names.at[i] = command->argument_names[i];
    }
    return names;
}

static const char *place_name(const place_names *names, uint32_t place, char spare[PLACE_NAME_SIZE])
{
    if (!names->at[place]) {
        (void)snprintf(spare, PLACE_NAME_SIZE, "%s%u", names->noun, (unsigned)place + 1);
    }
    return names->at[place] ? names->at[place] : spare;
}

static int place_named(const place_names *names, const char *name)
{
    for (uint32_t place = 0; name && place < names->count; place++) {
        if (names->at[place] && strcmp(names->at[place], name) == 0) {
            return (int)place;
        }
    }
    return NOWHERE;
}

static int place_by_renaming(const input_carrier *self, const place_names *to, const char *old)
{
    size_t index = 0;
    for (const char *name = NULL; (name = next_new_name(self->arguments, old, &index));) {
        if (place_named(to, name) != NOWHERE) {
            return place_named(to, name);
        }
    }
    return NOWHERE;
}

/* Where each old place goes. One that neither side declares stays put. Buttons may `share` a new place; of two values
 * for one place, the renamed one gets it. */
static void match_places(const input_carrier *self, const place_names *from, const place_names *to, bool share,
                         int *places)
{
    bool taken[IRON_MAX_BUTTONS] = {false};
    for (uint32_t i = 0; i < from->count; i++) {
        places[i] = NOWHERE;
    }
    for (int by_renaming = 1; by_renaming >= 0; by_renaming--) {
        for (uint32_t i = 0; i < from->count; i++) {
            char spare[PLACE_NAME_SIZE];
            int kept = !from->at[i] && !to->at[i] ? (int)i : place_named(to, from->at[i]);
            int place = by_renaming ? place_by_renaming(self, to, place_name(from, i, spare)) : kept;
            if (places[i] == NOWHERE && place != NOWHERE && (share || !taken[place])) {
                places[i] = place;
                taken[place] = true;
            }
        }
    }
}

int carry_check_renames(const cli_arguments *arguments, const iron_rules *rules)
{
    const char *pair = NULL;
    for (size_t i = 0; (pair = argument_repeated(arguments, "rename", i)); i++) {
        const char *equals = strchr(pair, '=');
        if (!equals || equals == pair || equals[1] == '\0') {
            return usage_error(arguments, "--rename must be OLD=NEW, not '%s'", pair);
        }
        if (!rules) {
            return usage_error(arguments, "--rename needs --rules, which have the new name");
        }
        if (!iron_rules_text(rules, iron_name_of(equals + 1))) {
            return usage_error(arguments, "--rename %s: the rules have nothing named '%s'", pair, equals + 1);
        }
    }
    return STATUS_OK;
}

/* ---- Frames ---- */

input_carrier *carrier_create(const cli_arguments *arguments, const iron_replay_info *recorded,
                              const iron_rules *old_rules, const iron_rules *new_rules)
{
    input_carrier *self = allocate(1, sizeof *self);
    self->arguments = arguments;
    self->old_rules = old_rules;
    self->new_rules = new_rules;
    self->buttons = (place_names){.count = IRON_MAX_BUTTONS, .noun = "button"};
    self->axes = (place_names){.count = IRON_MAX_AXES, .noun = "axis"};
    memcpy((void *)self->buttons.at, (const void *)recorded->buttons, recorded->button_count * sizeof(const char *));
    memcpy((void *)self->axes.at, (const void *)recorded->axes, recorded->axis_count * sizeof(const char *));
    place_names buttons = places_of_kind(new_rules, IRON_KIND_BUTTON, IRON_MAX_BUTTONS);
    place_names axes = places_of_kind(new_rules, IRON_KIND_AXIS, IRON_MAX_AXES);
    match_places(self, &self->buttons, &buttons, true, self->button_places);
    match_places(self, &self->axes, &axes, false, self->axis_places);
    return self;
}

void carrier_destroy(input_carrier *self)
{
    free(self);
}

static iron_input carry_input(input_carrier *self, uint32_t player, const iron_input *recorded)
{
    iron_input carried = {0};
    char spare[PLACE_NAME_SIZE];
    for (uint32_t i = 0; i < IRON_MAX_BUTTONS && recorded->buttons >> i; i++) {
        uint32_t down = recorded->buttons >> i & 1;
        if (self->button_places[i] != NOWHERE) {
            carried.buttons |= down << self->button_places[i];
        } else if (down && !(self->held[player] >> i & 1)) {
            count_loss(self, LOSS_BUTTON, place_name(&self->buttons, i, spare));
        }
    }
    self->held[player] = recorded->buttons;
    for (uint32_t i = 0; i < IRON_MAX_AXES; i++) {
        if (self->axis_places[i] != NOWHERE) {
            carried.axes[self->axis_places[i]] = recorded->axes[i];
        } else if (recorded->axes[i] != 0) {
            count_loss(self, LOSS_AXIS, place_name(&self->axes, i, spare));
        }
    }
    return carried;
}

/* An item, an ability or the like, given to a command. A rename holds only for a definition of the same kind, since a
 * button often has its ability's name. */
static int64_t carry_name(const input_carrier *self, int64_t value)
{
    uint32_t kinds = kinds_named(self->old_rules, (iron_name)value);
    const char *old = kinds ? iron_rules_text(self->old_rules, (iron_name)value) : NULL;
    size_t index = 0;
    for (const char *name = NULL; old && (name = next_new_name(self->arguments, old, &index));) {
        if (kinds & kinds_named(self->new_rules, iron_name_of(name))) {
            return (int64_t)iron_name_of(name);
        }
    }
    if (old && !(kinds & kinds_named(self->new_rules, (iron_name)value))) {
        count_loss(self, LOSS_NAME, old);
    }
    return value;
}

static void carry_arguments(const input_carrier *self, const iron_command *recorded, iron_command *carried)
{
    const iron_command_info *old = iron_rules_command(self->old_rules, recorded->name);
    place_names from = places_of_command(old);
    place_names to = places_of_command(iron_rules_command(self->new_rules, carried->name));
    int places[IRON_MAX_ARGUMENTS] = {0};
    match_places(self, &from, &to, false, places);
    memset(carried->arguments, 0, sizeof carried->arguments);
    for (uint32_t i = 0; i < IRON_MAX_ARGUMENTS; i++) {
        char spare[PLACE_NAME_SIZE];
        int64_t value = recorded->arguments[i];
        if (places[i] != NOWHERE) {
            bool is_name = i < old->argument_count && old->argument_types[i] == IRON_ARGUMENT_NAME;
            carried->arguments[places[i]] = is_name ? carry_name(self, value) : value;
        } else if (value != 0) {
            count_loss(self, LOSS_ARGUMENT, place_name(&from, i, spare));
        }
    }
}

/* A command that the recorded rules lacked too did nothing then, and so is no loss. */
static iron_command carry_command(const input_carrier *self, const iron_command *recorded)
{
    iron_command carried = *recorded;
    char spare[NAME_TEXT_SIZE];
    const char *old = name_text(self->old_rules, recorded->name, spare);
    bool was_declared = self->old_rules && iron_rules_command(self->old_rules, recorded->name);
    size_t index = 0;
    for (const char *name = NULL; (name = next_new_name(self->arguments, old, &index));) {
        carried.name = iron_rules_command(self->new_rules, iron_name_of(name)) ? iron_name_of(name) : carried.name;
    }
    bool is_declared = iron_rules_command(self->new_rules, carried.name) != NULL;
    if (is_declared && was_declared) {
        carry_arguments(self, recorded, &carried);
    } else if (!is_declared && (was_declared || !self->old_rules)) {
        count_loss(self, LOSS_COMMAND, old);
    }
    return carried;
}

const iron_frame *carrier_carry(input_carrier *self, iron_tick tick, const iron_frame *recorded, input_losses *losses)
{
    self->tick = tick;
    self->losses = losses;
    memcpy(&self->frame, recorded, offsetof(iron_frame, commands));
    for (uint32_t player = 0; player < IRON_MAX_PLAYERS; player++) {
        self->frame.inputs[player] = carry_input(self, player, &recorded->inputs[player]);
    }
    for (uint32_t i = 0; i < recorded->command_count; i++) {
        self->frame.commands[i] = carry_command(self, &recorded->commands[i]);
    }
    return &self->frame;
}
