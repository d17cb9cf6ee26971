/* What the tests of owned state include. */
#ifndef TESTS_SIM_GAME_SUPPORT_H
#define TESTS_SIM_GAME_SUPPORT_H

#include "sim/history.h"
#include "tests/net/support.h"
#include "tests/support/forgery.h"
#include "tests/support/toy_game.h"

static inline void assert_has(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("\"%s\" lacks \"%s\"", text, part);
    }
}

static inline uint64_t hash_of(const iron_world *world)
{
    return iron_world_describe(world)->hash;
}

static inline const iron_event *event_of_kind(const iron_world *world, iron_event_kind kind)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)) != NULL && event->kind != kind; i++) {
    }
    return event;
}

static inline void close_rig(toy_rig *rig, iron_world *world)
{
    iron_world_destroy(world);
    iron_rules_destroy(rig->rules);
    assert_int_equal(rig->instances, 0);
}

/* Loads `text` with the rig's extension on offer. */
static inline iron_result load_with(toy_rig *rig, const char *text, iron_error *error)
{
    const iron_extension *offered = &rig->extension;
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &offered;
    options.extension_count = 1;
    return iron_rules_load_sources(&(iron_source){"toy.yaml", text, strlen(text)}, 1, &options, &rig->rules, error);
}

#endif
