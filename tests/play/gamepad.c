/* The client's input, from a gamepad that SDL simulates. It needs SDL, so `make play-test` runs it. */
#include "examples/play/play.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static iron_input read_after_events(const play_view *view)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        input_note(&event);
    }
    return input_read(view);
}

static void sticks_and_buttons_become_the_rules_input(void **state)
{
    static const char text[] = "{ironstep: 1, input: {buttons: [a, b, c], axes: [aim_y, move_x, move_y]}}";
    const iron_source source = {"pad.yaml", text, sizeof text - 1};
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    (void)state;
    assert_int_equal(iron_rules_load_sources(&source, 1, NULL, &rules, NULL), IRON_OK);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    const play_view view = {.world = world};
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    assert_int_equal(read_after_events(&view).buttons, 0);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, INT16_MIN);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    iron_input input = read_after_events(&view);
    assert_int_equal(input.axes[0], 127);
    assert_int_equal(input.axes[1], 127);
    assert_int_equal(input.axes[2], 0);
    assert_int_equal(input.buttons, 4);
    assert_string_equal(input_label(rules, iron_name_of("c")), "A");

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000);
    assert_int_equal(read_after_events(&view).axes[1], 0);

    SDL_JoystickDetachVirtual(index);
    input = read_after_events(&view);
    assert_int_equal(input.axes[0], 0);
    assert_int_equal(input.buttons, 0);
    SDL_Quit();
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sticks_and_buttons_become_the_rules_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
