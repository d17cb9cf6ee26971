/* Keyboard, mouse and gamepad, as one iron_input. Floats end here: only these integers reach the world. */
#include "play.h"

#include <math.h>

enum { FULL_TILT = 127, DEAD_ZONE = 7000, AIM_STEPS = 64 };

/* For the rules' buttons, in the order that they declare them. */
static const struct {
    const char *label, *pad_label;
    SDL_Scancode key;
    uint8_t mouse;
    SDL_GameControllerButton pad;
} bindings[] = {{"LMB", "RB", SDL_SCANCODE_J, SDL_BUTTON_LEFT, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
                {"RMB", "LB", SDL_SCANCODE_K, SDL_BUTTON_RIGHT, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
                {"Space", "A", SDL_SCANCODE_SPACE, 0, SDL_CONTROLLER_BUTTON_A},
                {"Q", "X", SDL_SCANCODE_Q, 0, SDL_CONTROLLER_BUTTON_X},
                {"E", "Y", SDL_SCANCODE_E, 0, SDL_CONTROLLER_BUTTON_Y},
                {"R", "B", SDL_SCANCODE_R, 0, SDL_CONTROLLER_BUTTON_B},
                {"F", "Up", SDL_SCANCODE_F, 0, SDL_CONTROLLER_BUTTON_DPAD_UP},
                {"C", "Right", SDL_SCANCODE_C, 0, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
                {"X", "Down", SDL_SCANCODE_X, 0, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
                {"Z", "Left", SDL_SCANCODE_Z, 0, SDL_CONTROLLER_BUTTON_DPAD_LEFT}};

static SDL_GameController *pad;
static enum { USING_KEYS, USING_MOUSE, USING_PAD } device;
static uint32_t tapped; /* since the last read, even if released again */

void input_note(const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED && !SDL_GameControllerGetAttached(pad)) {
        SDL_GameControllerClose(pad);
        pad = SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN) {
        device = USING_MOUSE;
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN ||
               (event->type == SDL_CONTROLLERAXISMOTION && SDL_abs(event->caxis.value) > DEAD_ZONE)) {
        device = USING_PAD;
    } else if (event->type == SDL_KEYDOWN && (device == USING_PAD || event->key.keysym.scancode == bindings[0].key)) {
        device = USING_KEYS;
    }
    for (uint32_t i = 0; i < SDL_arraysize(bindings); i++) {
        bool down =
            (event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.scancode == bindings[i].key) ||
            (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == bindings[i].mouse) ||
            (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == bindings[i].pad);
        tapped |= (uint32_t)down << i;
    }
}

SDL_Keycode input_key(const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == SDL_CONTROLLER_BUTTON_START) {
        return SDLK_RETURN;
    }
    return event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : SDLK_UNKNOWN;
}

static uint32_t read_buttons(const uint8_t *keys)
{
    uint32_t mouse = SDL_GetMouseState(NULL, NULL);
    uint32_t buttons = tapped;
    tapped = 0;
    for (uint32_t i = 0; i < SDL_arraysize(bindings); i++) {
        bool held = keys[bindings[i].key] || (bindings[i].mouse && (mouse & (uint32_t)SDL_BUTTON(bindings[i].mouse))) ||
                    (pad && SDL_GameControllerGetButton(pad, bindings[i].pad));
        buttons |= (uint32_t)held << i;
    }
    return buttons;
}

/* Four keys, or else a stick, with +y up and a length of at most 1. */
static SDL_FPoint read_stick(int x, int y, SDL_GameControllerAxis x_axis, SDL_GameControllerAxis y_axis)
{
    SDL_FPoint tilt = {(float)x, (float)y};
    if (x == 0 && y == 0 && pad) {
        tilt = (SDL_FPoint){SDL_GameControllerGetAxis(pad, x_axis), -(float)SDL_GameControllerGetAxis(pad, y_axis)};
        float scale = hypotf(tilt.x, tilt.y) > DEAD_ZONE ? INT16_MAX : INFINITY;
        tilt = (SDL_FPoint){tilt.x / scale, tilt.y / scale};
    }
    float length = fmaxf(hypotf(tilt.x, tilt.y), 1);
    return (SDL_FPoint){tilt.x / length, tilt.y / length};
}

/* In steps, since each change of input is a byte or two on the wire and a rollback for the others. */
static SDL_FPoint aim_at_mouse(const play_view *view)
{
    const float step = 2 * PI / AIM_STEPS;
    SDL_FPoint from;
    SDL_Point mouse;
    if (!scene_unit_point(iron_world_player_unit(view->world, (uint32_t)view->seat), &from)) {
        return (SDL_FPoint){0, 0};
    }
    SDL_GetMouseState(&mouse.x, &mouse.y);
    float angle = roundf(atan2f(from.y - (float)mouse.y, (float)mouse.x - from.x) / step) * step;
    return (SDL_FPoint){cosf(angle), sinf(angle)};
}

static void set_axis(iron_input *input, const iron_rules *rules, const char *name, float tilt)
{
    for (uint32_t i = 0; i < IRON_MAX_AXES; i++) {
        if (iron_rules_definition(rules, IRON_KIND_AXIS, i) == iron_name_of(name)) {
            input->axes[i] = (int16_t)lroundf(tilt * FULL_TILT);
        }
    }
}

iron_input input_read(const play_view *view)
{
    const uint8_t *keys = SDL_GetKeyboardState(NULL);
    iron_input input = {.buttons = read_buttons(keys)};
    if (!view->world || view->seat < 0) {
        return input;
    }
    const iron_rules *rules = iron_world_describe(view->world)->rules;
    SDL_FPoint move =
        read_stick(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A], keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S],
                   SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    SDL_FPoint aim =
        read_stick(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN],
                   SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    if (device == USING_MOUSE) {
        device = aim.x != 0 || aim.y != 0 ? USING_KEYS : USING_MOUSE;
        aim = device == USING_MOUSE ? aim_at_mouse(view) : aim;
    }
    set_axis(&input, rules, "move_x", move.x);
    set_axis(&input, rules, "move_y", move.y);
    set_axis(&input, rules, "aim_x", aim.x);
    set_axis(&input, rules, "aim_y", aim.y);
    return input;
}

const char *input_label(const iron_rules *rules, iron_name button)
{
    for (uint32_t i = 0; button && i < SDL_arraysize(bindings); i++) {
        if (iron_rules_definition(rules, IRON_KIND_BUTTON, i) == button) {
            return device == USING_PAD ? bindings[i].pad_label : bindings[i].label;
        }
    }
    return NULL;
}
