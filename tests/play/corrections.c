/* Where the client draws a remote unit under rollback. It needs SDL, so `make play-test` runs it. */
#include "examples/play/play.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#ifndef PLAY_FONT
#define PLAY_FONT "" /* play.mk finds one */
#endif

enum { SIDE = 64, SPEED = 6, FRAMES_A_SECOND = 120, FRAME_US = 1000000 / FRAMES_A_SECOND, ONE_WAY_US = 46000 };

static const char RULES[] = "{ironstep: 1, input: {axes: [move_x, move_y]}, units: {runner: {move: {speed: 6}}},"
                            " players: {on_join: {spawn: runner, player: player, position: [0, 2 * player]}}}";

/* Everyone runs to and fro, so that each turn is a misprediction. */
static void turn_about(void *user, iron_session *session, iron_tick tick)
{
    (void)user;
    iron_session_set_input(session, &(iron_input){.axes = {tick / 40 % 2 ? -127 : 127}});
}

static iron_session *session_of(const iron_rules *rules, iron_role role)
{
    iron_session *session = NULL;
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    options.role = role;
    options.nonce = options.token[0] = (uint8_t)(1 + role);
    options.input_delay = 0;
    options.sample = turn_about;
    assert_int_equal(iron_session_create(rules, &options, &session, NULL), IRON_OK);
    return session;
}

/* The furthest that the guest draws the host's runner to move in a frame, in its usual steps. */
static float longest_step(iron_netsim *links, iron_session *host, iron_session *guest)
{
    const iron_session_info *info = iron_session_describe(guest);
    SDL_FPoint last = {0, 0};
    float longest = 0;
    for (int frame = 0; frame < 5 * FRAMES_A_SECOND; frame++) {
        iron_netsim_turn(links, FRAME_US, host, &guest);
        if (info->tick < 0) {
            continue;
        }
        SDL_FPoint at;
        play_view view = {info->world, real(info->fraction), info->seat, .elapsed_us = FRAME_US};
        scene_draw(&view, paint_begin());
        assert_true(scene_unit_point(iron_world_player_unit(info->world, 0), &at));
        longest = info->tick > 60 ? fmaxf(longest, fabsf(at.x - last.x)) : 0;
        last = at;
    }
    assert_in_range(info->rollbacks, 5, 20);
    return longest / (scene_length(IRON_FIX(SPEED)) / FRAMES_A_SECOND);
}

static void a_remote_unit_that_turns_about_is_not_drawn_to_jump(void **state)
{
    iron_rules *rules = NULL;
    iron_netsim *links = NULL;
    iron_netsim_conditions slow;
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, 0);
    assert_true(paint_open(window, PLAY_FONT));
    assert_int_equal(iron_rules_load_sources(&(iron_source){"r.yaml", RULES, sizeof RULES - 1}, 1, NULL, &rules, NULL),
                     IRON_OK);
    iron_netsim_conditions_init(&slow, sizeof slow);
    slow.delay_us = ONE_WAY_US;
    assert_int_equal(iron_netsim_create(NULL, &links, NULL), IRON_OK);
    assert_int_equal(iron_netsim_configure(links, 0, &slow, NULL), IRON_OK);
    iron_session *host = session_of(rules, IRON_ROLE_HOST);
    iron_session *guest = session_of(rules, IRON_ROLE_PLAYER);

    /* A turn is 7 ticks late, so its correction is 28 steps. A thirteenth of that is drawn in the first frame. */
    float longest = longest_step(links, host, guest);
    print_message("the longest step is %.1f times the usual\n", (double)longest);
    assert_true(longest >= 1 && longest < 4);

    scene_clear();
    iron_session_destroy(host);
    iron_session_destroy(guest);
    iron_netsim_destroy(links);
    iron_rules_destroy(rules);
    paint_close();
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_remote_unit_that_turns_about_is_not_drawn_to_jump)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
