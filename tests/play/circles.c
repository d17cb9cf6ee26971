/* The client's shapes under SDL's software renderer. It needs SDL, so `make play-test` runs it. */
#include "examples/play/play.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#ifndef PLAY_FONT
#define PLAY_FONT "" /* play.mk finds one */
#endif

enum { SIDE = 200, MIDDLE = SIDE / 2 };

static void a_disc_covers_every_pixel_inside_it(void **state)
{
    static uint32_t pixels[SIDE][SIDE];
    (void)state;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, 0);
    assert_true(paint_open(window, PLAY_FONT));
    for (int radius = 4; radius < 90; radius++) {
        paint_begin();
        paint_arc((SDL_FPoint){MIDDLE, MIDDLE}, 0, (float)radius, 0, 360, (SDL_Color){255, 255, 255, 255});
        assert_int_equal(
            SDL_RenderReadPixels(SDL_GetRenderer(window), NULL, SDL_PIXELFORMAT_ARGB8888, pixels, sizeof pixels[0]), 0);
        int wrong = 0;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double beyond = hypot(x - MIDDLE, y - MIDDLE) - radius;
                wrong += fabs(beyond) > 3 && (pixels[y][x] == UINT32_MAX) != (beyond < 0);
            }
        }
        if (wrong > 0) {
            fail_msg("%d pixels of a disc of radius %d are wrong", wrong, radius);
        }
    }
    paint_close();
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_disc_covers_every_pixel_inside_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
