#include "rocks.h"
#include <ironstep/ironstep.h>

/* clang-format off */
static const iron_member VEC[] = {IRON_MEMBER(vec, x, IRON_AS_FLOAT),
    IRON_MEMBER(vec, y, IRON_AS_FLOAT), IRON_TABLE_END};
static const iron_member BODY[] = {IRON_MEMBER(body, pos, IRON_AS_STRUCT(VEC)),
    IRON_MEMBER(body, vel, IRON_AS_STRUCT(VEC)), IRON_MEMBER(body, radius, IRON_AS_FLOAT), IRON_TABLE_END};
static const iron_member SHIP[] = {IRON_MEMBER(ship, hull, IRON_AS_STRUCT(BODY)),
    IRON_MEMBER(ship, heading, IRON_AS_STRUCT(VEC)), IRON_LIST(ship, shots, shot_count, IRON_AS_STRUCT(BODY)),
    IRON_MEMBER(ship, reload, IRON_AS_UINT), IRON_MEMBER(ship, score, IRON_AS_INT), IRON_TABLE_END};
static const iron_member GAME[] = {IRON_LIST(rocks, ships, ship_count, IRON_AS_STRUCT(SHIP)),
    IRON_LIST(rocks, rocks, rock_count, IRON_AS_STRUCT(BODY)), IRON_MEMBER(rocks, random, IRON_AS_FLAGS),
    IRON_TABLE_END};

static bool start(void *game, const iron_start_info *match)
{
    rocks_start(game, match->seed, match->players);
    return match->players <= MAX_SHIPS;
}

static bool step(void *game, const iron_frame *frame, iron_call *call)
{
    pad pads[MAX_SHIPS];
    for (int i = 0; i < MAX_SHIPS; i++) {
        pads[i] = (pad){frame->inputs[i].buttons, frame->inputs[i].axes[0]};
    }
    int broken = rocks_step(game, pads);
    return broken == 0 || iron_call_emit(call, iron_name_of("rock_broken"), (iron_unit){0}, IRON_FIX(broken), NULL, 0);
}

static void declare(iron_extension_builder *builder)
{
    iron_declare_state(builder, &(iron_state){.size = sizeof(iron_state), .instance_size = sizeof(rocks),
        .members = GAME, .start = start, .step = step, .tick_rate = ROCKS_TICK_RATE, .buttons = "thrust fire",
        .axes = "turn", .signals = "rock_broken", .markers = "ships[].hull.pos ships[].shots[].pos rocks[].pos"});
}

static const iron_extension OWN_GAME = {.size = sizeof OWN_GAME, .name = "own_game", .version = 1, .declare = declare};
const iron_extension *iron_plugin(uint32_t index) { return index == 0 ? &OWN_GAME : NULL; }
