/* IronstepReplay: a recorded match, under the rules that it holds. */
#include "classes.h"

/* The replay owns its rules, which a script may keep for longer than the player. So the rules' object owns the replay.
 */
static iron_result open_replay(instance *self, instance *owner, const char *path)
{
    iron_result result = read_file(path, &owner->replay_bytes, &self->error);
    if (result == IRON_OK) {
        size_t size;
        const uint8_t *bytes = bytes_of(&owner->replay_bytes, &size);
        result = iron_replay_open_memory(bytes, size, NULL, &owner->replay, &self->error);
    }
    result = result == IRON_OK ? iron_replay_rules(owner->replay, &owner->rules, &self->error) : result;
    return result == IRON_OK ? iron_player_create(owner->replay, NULL, &self->player, &self->error) : result;
}

static variant open_file(instance *self, const argument *arguments)
{
    instance *owner;
    reset(self);
    self->rules_object = new_object(&RULES_CLASS, &owner);
    if (!owner || open_replay(self, owner, arguments[0].text) != IRON_OK) {
        reset(self);
        return refuse(self, "%s: %s", arguments[0].text, owner ? self->error.message : "out of memory");
    }
    self->rules = owner->rules;
    self->world = iron_player_describe(self->player)->world;
    self->fraction = IRON_FIX_ONE;
    return of_bool(true);
}

static iron_replay *replay_of(const instance *self)
{
    GDExtensionObjectPtr rules = *(GDExtensionObjectPtr *)inside(&self->rules_object);
    return ((instance *)godot.object_get_instance_binding(rules, godot.library, NULL))->replay;
}

static variant is_whole(instance *self, const argument *arguments)
{
    (void)arguments;
    return outcome(iron_replay_status(replay_of(self), &self->error));
}

static variant first_tick(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_int(iron_replay_describe(replay_of(self))->first_tick);
}

static variant last_tick(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_int(iron_replay_describe(replay_of(self))->last_tick);
}

static variant diverged_tick(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_int(self->player ? iron_player_describe(self->player)->diverged_tick : -1);
}

static variant step(instance *self, const argument *arguments)
{
    (void)arguments;
    return outcome(iron_player_step(self->player, &self->error));
}

static variant seek(instance *self, const argument *arguments)
{
    return outcome(iron_player_seek(self->player, arguments[0].integer, &self->error));
}

static variant run_clock(instance *self, const argument *arguments)
{
    double speed = arguments[1].number;
    iron_fix fix_speed = (iron_fix)millionths(speed) - (iron_fix)millionths(-speed);
    return of_int(iron_player_clock(self->player, millionths(arguments[0].number), fix_speed, &self->fraction));
}

static const method METHODS[] = {
    {"open(path: String) -> bool", open_file, NEEDS_NOTHING},
    {"is_whole() -> bool", is_whole, NEEDS_WORLD},
    {"first_tick() -> int", first_tick, NEEDS_WORLD},
    {"last_tick() -> int", last_tick, NEEDS_WORLD},
    {"diverged_tick() -> int", diverged_tick, NEEDS_NOTHING},
    {"step() -> bool", step, NEEDS_WORLD},
    {"seek(tick: int) -> bool", seek, NEEDS_WORLD},
    {"run_clock(delta: float, speed: float) -> int", run_clock, NEEDS_WORLD},
};

const native_class REPLAY_CLASS = {"IronstepReplay", "IronstepWorld", false, METHODS, COUNT(METHODS)};
