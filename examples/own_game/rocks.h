/* Rocks: ships that shoot at drifting rocks, in plain structs and floats. It knows nothing of replays or networks. */
#ifndef ROCKS_H
#define ROCKS_H

#include <stdbool.h>
#include <stdint.h>

enum { ROCKS_TICK_RATE = 60, MAX_SHIPS = 4, MAX_SHOTS = 6, MAX_ROCKS = 64 };

typedef struct vec {
    float x, y;
} vec;

/* Anything that drifts. */
typedef struct body {
    vec pos, vel;
    float radius;
} body;

typedef struct ship {
    body hull;
    vec heading;
    body shots[MAX_SHOTS];
    uint8_t shot_count, reload;
    int32_t score;
} ship;

typedef struct rocks {
    ship ships[MAX_SHIPS];
    body rocks[MAX_ROCKS];
    int ship_count, rock_count;
    uint64_t random;
} rocks;

enum { BUTTON_THRUST = 1, BUTTON_FIRE = 2 };

typedef struct pad {
    uint32_t buttons;
    int16_t turn; /* from -127 to 127 */
} pad;

void rocks_start(rocks *game, uint64_t seed, unsigned players);

/* Runs one tick, and returns how many rocks broke in it. */
int rocks_step(rocks *game, const pad pads[MAX_SHIPS]);

#endif
