/* It only adds, subtracts, multiplies and divides, which every IEEE 754 machine rounds alike. */
#include "rocks.h"

#define FIELD 40.0F /* from the centre to each edge */
#define TICK (1.0F / (float)ROCKS_TICK_RATE)
enum { ROCKS_PER_WAVE = 6, RELOAD_TICKS = 15 };

/* From -1 to 1. */
static float draw(rocks *game)
{
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(game->random >> 40) / (float)(1 << 23) - 1;
}

static vec moved(vec from, vec by, float times)
{
    return (vec){from.x + by.x * times, from.y + by.y * times};
}

static float wrapped(float at)
{
    if (at > FIELD) {
        return at - 2 * FIELD;
    }
    return at < -FIELD ? at + 2 * FIELD : at;
}

static void drift(body *thing)
{
    vec to = moved(thing->pos, thing->vel, TICK);
    thing->pos = (vec){wrapped(to.x), wrapped(to.y)};
}

static bool touch(const body *one, const body *other)
{
    vec apart = moved(one->pos, other->pos, -1);
    float reach = one->radius + other->radius;
    return apart.x * apart.x + apart.y * apart.y < reach * reach;
}

static void add_rock(rocks *game, vec at, float radius)
{
    if (game->rock_count < MAX_ROCKS) {
        body *rock = &game->rocks[game->rock_count++];
        *rock = (body){.pos = at, .radius = radius};
        rock->vel.x = draw(game) * 6;
        rock->vel.y = draw(game) * 6;
    }
}

void rocks_start(rocks *game, uint64_t seed, unsigned players)
{
    *game = (rocks){.random = seed, .ship_count = players < MAX_SHIPS ? (int)players : MAX_SHIPS};
    for (int i = 0; i < game->ship_count; i++) {
        game->ships[i] = (ship){.hull = {.pos = {(float)i * 10 - 15, 0}, .radius = 1}, .heading = {0, 1}};
    }
}

static void fly(ship *flown, pad held)
{
    /* A small turn makes the heading a little too large, and one step of Newton's method mends that. */
    float turn = held.turn < -127 || held.turn > 127 ? 0 : (float)held.turn / 32 * TICK;
    vec heading = moved(flown->heading, (vec){-flown->heading.y, flown->heading.x}, turn);
    flown->heading = moved(heading, heading, (1 - heading.x * heading.x - heading.y * heading.y) / 2);
    flown->hull.vel = moved(flown->hull.vel, flown->heading, held.buttons & BUTTON_THRUST ? 20 * TICK : 0);
    flown->hull.vel = moved(flown->hull.vel, flown->hull.vel, -TICK);
    drift(&flown->hull);
    if (flown->reload > 0) {
        flown->reload--;
    } else if ((held.buttons & BUTTON_FIRE) && flown->shot_count < MAX_SHOTS) {
        flown->shots[flown->shot_count++] = (body){flown->hull.pos, moved(flown->hull.vel, flown->heading, 30), 0.5F};
        flown->reload = RELOAD_TICKS;
    }
}

static bool break_rock(rocks *game, const body *shot)
{
    for (int i = 0; i < game->rock_count; i++) {
        body rock = game->rocks[i];
        if (touch(shot, &rock)) {
            game->rocks[i] = game->rocks[--game->rock_count];
            for (int half = 0; half < 2 && rock.radius > 1; half++) {
                add_rock(game, rock.pos, rock.radius / 2);
            }
            return true;
        }
    }
    return false;
}

/* A shot shrinks as it flies. Returns how many rocks broke. */
static int move_shots(rocks *game, ship *owner)
{
    int broken = 0;
    for (int i = owner->shot_count - 1; i >= 0; i--) {
        body *shot = &owner->shots[i];
        drift(shot);
        shot->radius -= TICK / 4;
        bool hit = break_rock(game, shot);
        if (hit || shot->radius < 0.2F) {
            *shot = owner->shots[--owner->shot_count];
        }
        owner->score += hit;
        broken += hit;
    }
    return broken;
}

int rocks_step(rocks *game, const pad pads[MAX_SHIPS])
{
    int broken = 0;
    for (int wave = game->rock_count ? 0 : ROCKS_PER_WAVE; wave > 0; wave--) {
        add_rock(game, (vec){draw(game) * FIELD, FIELD * 0.75F}, 4);
    }
    for (int i = 0; i < game->rock_count; i++) {
        drift(&game->rocks[i]);
    }
    for (int i = 0; i < game->ship_count; i++) {
        fly(&game->ships[i], pads[i]);
        broken += move_shots(game, &game->ships[i]);
    }
    return broken;
}
