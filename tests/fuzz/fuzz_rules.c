/* Any text as rules, and what loads is played. A text that begins with '=' is a formula, and one that begins with a
 * byte below 8 is a change to random rules, so that the fuzzer starts from rules that use everything. */
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_message(void *user, const iron_diagnostic *diagnostic)
{
    (void)user;
    require_that(diagnostic->message[0] && !strchr(diagnostic->message, '\n'), "a message is not one line");
}

static void play(const iron_rules *rules, iron_tick ticks)
{
    static iron_frame frame;
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.players = 2;
    options.max_events = 256;
    options.rewind_bytes = 1 << 18;
    if (iron_world_create(rules, &options, &world, NULL) != IRON_OK) {
        return;
    }
    for (iron_tick tick = 0; tick < ticks; tick++) {
        random_game_frame(rules, 1, tick, &frame);
        iron_world_bot(world, 1, 1, &frame);
        iron_world_step(world, &frame);
    }
    require_sound(world);
    query_everything(world);
    saved snapshot = saved_from(world);
    require_that(load_and_play(world, snapshot), "a world's own snapshot is refused");
    free(snapshot.at);
    iron_world_destroy(world);
}

static void load(const char *text, size_t size, iron_tick ticks)
{
    iron_source sources[] = {{"main.yaml", text, size}, {"sub/other.yaml", text + size / 2, size - size / 2}};
    iron_rules_options options = small_rules_options();
    iron_rules *rules = NULL;
    options.report = check_message;
    if (iron_rules_load_sources(sources, COUNT_OF(sources), &options, &rules, NULL) == IRON_OK) {
        play(rules, ticks);
    }
    iron_rules_destroy(rules);
}

static void evaluate(const char *text, size_t size)
{
    static iron_rules *rules;
    static iron_world *world;
    if (!rules) {
        rules = random_game_rules(1, false);
        world = random_game_world(rules, 1, 64);
        iron_world_step(world, NULL);
    }
    rig_text terminated = {NULL, 0, 0};
    iron_formula *formula = NULL;
    rig_add(&terminated, "%.*s", (int)size, text);
    if (iron_formula_compile(rules, terminated.at, &formula, NULL) == IRON_OK) {
        iron_formula_value(formula, world, (iron_unit){1}, (iron_unit){2});
        iron_formula_value(formula, world, (iron_unit){0}, (iron_unit){IRON_WORLD_UNIT_ID});
        require_sound(world);
    }
    iron_formula_destroy(formula);
    rig_clear(&terminated);
}

/* Two bytes of seed and two of place; the rest replaces the value that follows that place. */
static void load_changed(const uint8_t *data, size_t size)
{
    rig_text game = random_game_text((uint64_t)(data[0] << 8 | data[1]), false);
    rig_text changed = {NULL, 0, 0};
    const char *value = strstr(game.at + (size_t)(data[2] << 8 | data[3]) % game.size, ": ");
    value = value && size > 4 ? value + 2 : game.at + game.size;
    rig_add(&changed, "%.*s%.*s%s", (int)(value - game.at), game.at, *value ? (int)size - 4 : 0, (const char *)data + 4,
            value + (*value == '{' || *value == '[' ? 0 : strcspn(value, ",}\n")));
    load(changed.at, changed.size, 25);
    rig_clear(&changed);
    rig_clear(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= 4 && data[0] < 8) {
        load_changed(data, size);
    } else if (size > 0 && data[0] == '=') {
        evaluate((const char *)data + 1, size - 1);
    } else if (size > 0) {
        load((const char *)data, size, 14);
    }
    return 0;
}
