/* Worlds need no locks, even when they share their rules. CI runs this under TSan. */
#include "tests/platforms/bot_match.h"

#include <ironstep/replay.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define ARENA "examples/arena/arena.yaml"

enum { THREADS = 3, TICKS = 400 };

typedef struct match {
    const iron_rules *rules;
    iron_frame frame;
    unsigned char replay[1 << 20];
    size_t size;
    uint64_t hash;
    iron_result result;
} match;

static iron_result append(void *user, const void *bytes, size_t size, iron_error *error)
{
    (void)error;
    match *game = user;
    if (size > sizeof game->replay - game->size) {
        return IRON_ERROR_LIMIT;
    }
    memcpy(game->replay + game->size, bytes, size);
    game->size += size;
    return IRON_OK;
}

static iron_result record(match *game, iron_world *world)
{
    iron_recorder *recorder = NULL;
    iron_result result = iron_recorder_create(world, append, game, NULL, &recorder, NULL);
    for (int tick = 0; tick < TICKS && result == IRON_OK; tick++) {
        bot_match_step(world, &game->frame);
        result = iron_recorder_add(recorder, world, &game->frame, NULL);
    }
    game->hash = iron_world_describe(world)->hash;
    result = result ? result : iron_recorder_finish(recorder, world, NULL);
    iron_recorder_destroy(recorder);
    return result;
}

/* Verifying loads the replay's own rules, so the loader runs on several threads too. */
static void *record_and_verify(void *user)
{
    match *game = user;
    iron_world *world = NULL;
    iron_replay *replay = NULL;
    iron_result result = bot_match_create(game->rules, &world, NULL);
    result = result ? result : record(game, world);
    result = result ? result : iron_replay_open_memory(game->replay, game->size, NULL, &replay, NULL);
    game->result = result ? result : iron_replay_verify(replay, NULL, NULL, NULL);
    iron_replay_destroy(replay);
    iron_world_destroy(world);
    return NULL;
}

static void matches_on_threads_equal_one_played_alone(void **state)
{
    (void)state;
    static match matches[THREADS + 1];
    match *alone = &matches[THREADS];
    pthread_t threads[THREADS];
    iron_rules *rules = NULL;
    assert_int_equal(iron_rules_load_file(ARENA, NULL, &rules, NULL), IRON_OK);
    for (int i = 0; i < THREADS; i++) {
        matches[i].rules = rules;
        assert_int_equal(pthread_create(&threads[i], NULL, record_and_verify, &matches[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    alone->rules = rules;
    record_and_verify(alone);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(matches[i].result, IRON_OK);
        assert_int_equal(matches[i].hash, alone->hash);
        assert_int_equal(matches[i].size, alone->size);
        assert_memory_equal(matches[i].replay, alone->replay, alone->size);
    }
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_on_threads_equal_one_played_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
