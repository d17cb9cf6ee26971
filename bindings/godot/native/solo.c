/* IronstepSolo: a world that the script steps itself. */
#include "input.h"

#include <stdlib.h>

static variant start(instance *self, const argument *arguments)
{
    static const option known[] = {OPTION(iron_world_options, seed), OPTION(iron_world_options, players),
                                   OPTION(iron_world_options, max_events)};
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.stable_keys = true; /* so that the events of a unit's last tick still name its scene */
    if (!take_rules(self, &arguments[0]) || !read_options(self, &arguments[1].value, known, COUNT(known), &options) ||
        iron_world_create(self->rules, &options, &self->solo_world, &self->error) != IRON_OK) {
        reset(self);
    }
    self->world = self->solo_world;
    self->fraction = IRON_FIX_ONE;
    return of_bool(self->world != NULL);
}

static variant record(instance *self, const argument *arguments)
{
    if (self->recorder) {
        return refuse(self, "it is being recorded already");
    }
    char *path = system_path(arguments[0].text);
    if (!path) {
        return refuse(self, "out of memory");
    }
    iron_result result = iron_recorder_create_file(self->world, path, NULL, &self->recorder, &self->error);
    free(path);
    return outcome(result);
}

static variant restore(instance *self, const argument *arguments)
{
    if (self->recorder) {
        return refuse(self, "a world that is being recorded cannot be restored");
    }
    size_t size;
    const uint8_t *snapshot = bytes_of(&arguments[0].value, &size);
    return outcome(iron_world_load(self->solo_world, snapshot, size, &self->error));
}

static variant set_input(instance *self, const argument *arguments)
{
    uint32_t seat;
    iron_input input;
    if (!read_seat(self, &arguments[0], &seat) || !read_input(self, &arguments[1], &arguments[2], &input)) {
        return of_bool(false);
    }
    self->pressed[seat] |= input.buttons & ~self->frame->inputs[seat].buttons;
    self->frame->inputs[seat] = input;
    return of_bool(true);
}

static variant command(instance *self, const argument *arguments)
{
    iron_frame *frame = self->frame;
    if (frame->command_count == IRON_MAX_COMMANDS) {
        return refuse(self, "a tick takes at most %d commands", IRON_MAX_COMMANDS);
    }
    bool is_right = read_command(self, arguments, &frame->commands[frame->command_count]);
    frame->command_count += is_right;
    return of_bool(is_right);
}

static variant set_joined(instance *self, const argument *arguments)
{
    uint32_t seat;
    if (!read_seat(self, &arguments[0], &seat)) {
        return of_bool(false);
    }
    *(arguments[1].integer ? &self->frame->joins : &self->frame->leaves) |= UINT64_C(1) << seat;
    return of_bool(true);
}

/* False if recording has failed, and stopped. The tick has run even so. */
static variant step(instance *self, const argument *arguments)
{
    (void)arguments;
    iron_frame *frame = self->frame;
    uint32_t held[IRON_MAX_PLAYERS];
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        held[seat] = frame->inputs[seat].buttons;
        frame->inputs[seat].buttons |= self->pressed[seat];
        if (self->bots >> seat & 1) {
            iron_world_bot(self->world, seat, iron_world_describe(self->world)->seed, frame);
        }
    }
    iron_world_step(self->solo_world, frame);
    iron_result recorded =
        self->recorder ? iron_recorder_add(self->recorder, self->world, frame, &self->error) : IRON_OK;
    if (recorded != IRON_OK) {
        iron_recorder_destroy(self->recorder);
        self->recorder = NULL;
    }
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        frame->inputs[seat].buttons = held[seat];
        self->pressed[seat] = 0;
    }
    frame->joins = frame->leaves = frame->command_count = 0;
    return outcome(recorded);
}

static variant set_fraction(instance *self, const argument *arguments)
{
    iron_fix fraction = (iron_fix)millionths(arguments[0].number);
    self->fraction = fraction < IRON_FIX_ONE ? fraction : IRON_FIX_ONE;
    return NOTHING;
}

static const method METHODS[] = {
    {"start(rules: IronstepRules, options: Dictionary) -> bool", start, NEEDS_NOTHING},
    {"record(path: String) -> bool", record, NEEDS_WORLD},
    {"restore(snapshot: PackedByteArray) -> bool", restore, NEEDS_WORLD},
    {"set_input(seat: int, buttons: int, axes: PackedInt64Array) -> bool", set_input, NEEDS_WORLD},
    {"command(seat: int, name: String, arguments: Array) -> bool", command, NEEDS_WORLD},
    {"set_bot(seat: int, is_bot: bool) -> bool", set_bot, NEEDS_WORLD},
    {"set_joined(seat: int, joined: bool) -> bool", set_joined, NEEDS_WORLD},
    {"step() -> bool", step, NEEDS_WORLD},
    {"set_fraction(fraction: float) -> void", set_fraction, NEEDS_WORLD},
};

const native_class SOLO_CLASS = {"IronstepSolo", "IronstepWorld", false, METHODS, COUNT(METHODS)};
