/* A world made from rules that a test holds as text. */
#ifndef TESTS_SIM_WORLD_SMALL_GAME_H
#define TESTS_SIM_WORLD_SMALL_GAME_H

#include <ironstep/ironstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define NAME(text) iron_name_of(text)
#define UNIT(number) ((iron_unit){number})

typedef struct small_game {
    iron_rules *rules;
    iron_world *world;
} small_game;

static inline iron_result small_rules(const char *text, const iron_extension *extension, iron_rules **rules,
                                      iron_error *error)
{
    iron_source source = {"game.yaml", text, strlen(text)};
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &extension;
    options.extension_count = extension != NULL;
    return iron_rules_load_sources(&source, 1, &options, rules, error);
}

static inline void step_to(const small_game *game, iron_tick tick)
{
    while (iron_world_describe(game->world)->tick < tick) {
        iron_world_step(game->world, NULL);
    }
}

/* With one player, just after `tick`. */
static inline small_game small_game_at(const char *text, const iron_extension *extension, iron_tick tick)
{
    small_game game = {NULL, NULL};
    iron_error error;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = 1;
    if (small_rules(text, extension, &game.rules, &error) != IRON_OK ||
        iron_world_create(game.rules, &options, &game.world, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    step_to(&game, tick);
    return game;
}

static inline void small_game_end(const small_game *game)
{
    iron_world_destroy(game->world);
    iron_rules_destroy(game->rules);
}

static inline iron_fix value_of(const small_game *game, const char *text, iron_unit self, iron_unit target)
{
    iron_formula *compiled = NULL;
    iron_error error;
    if (iron_formula_compile(game->rules, text, &compiled, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    iron_fix value = iron_formula_value(compiled, game->world, self, target);
    iron_formula_destroy(compiled);
    return value;
}

/* Holds if the compiled does, with the first unit as `self` and the second as `target`. */
#define assert_formula(game, text) assert_int_equal(value_of(game, text, UNIT(1), UNIT(2)), IRON_FIX_ONE)

#endif
