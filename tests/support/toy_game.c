#include "tests/support/toy_game.h"

#include "tests/support/forgery.h"

#include <stdlib.h>
#include <string.h>

static const iron_member UNIT[] = {IRON_MEMBER(toy_unit, x, IRON_AS_FLOAT), IRON_MEMBER(toy_unit, y, IRON_AS_FLOAT),
                                   IRON_TABLE_END};
static const iron_member SQUAD[] = {IRON_LIST(toy_squad, units, count, IRON_AS_STRUCT(UNIT)), IRON_TABLE_END};
static const iron_member GRID_ROW[] = {IRON_INNER_ARRAY(uint8_t, 4, IRON_AS_UINT), IRON_TABLE_END};
static const iron_member TOY[] = {IRON_LIST(toy, squads, squad_count, IRON_AS_STRUCT(SQUAD)),
                                  IRON_MEMBER(toy, small, IRON_AS_INT),
                                  IRON_MEMBER(toy, medium, IRON_AS_UINT),
                                  IRON_MEMBER(toy, ticks, IRON_AS_INT),
                                  IRON_MEMBER(toy, large, IRON_AS_INT),
                                  IRON_MEMBER(toy, random, IRON_AS_UINT),
                                  IRON_MEMBER(toy, speed, IRON_AS_FLOAT),
                                  IRON_MEMBER(toy, mass, IRON_AS_DOUBLE),
                                  IRON_MEMBER(toy, gold, IRON_AS_FIX),
                                  IRON_MEMBER(toy, flags, IRON_AS_FLAGS),
                                  IRON_MEMBER(toy, blob, IRON_AS_BYTES),
                                  IRON_ARRAY(toy, grid, IRON_AS_STRUCT(GRID_ROW)),
                                  IRON_TABLE_END};

/* The instance of a game that is not flat. */
typedef struct boxed_toy {
    toy *game;
    toy_rig *rig;
} boxed_toy;

static uint32_t draw(toy *game, uint32_t count)
{
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(game->random >> 33) % count;
}

/* Each list gains or loses up to all of its elements, and those that it loses keep their bytes. */
static void play(toy *game, const iron_frame *frame)
{
    game->ticks = (int32_t)((uint32_t)game->ticks + 1);
    game->random += frame->inputs[0].buttons + (uint64_t)frame->inputs[1].axes[0];
    game->small = (int8_t)((int)draw(game, 256) - 128);
    game->medium = (uint16_t)draw(game, 65536);
    game->large = -(int64_t)(game->random >> 1);
    game->speed += 0.25F;
    game->mass = game->mass / 2 + draw(game, 7);
    game->gold = iron_fix_add(game->gold, IRON_FIX_ONE / 2);
    game->flags ^= 1U << draw(game, 32);
    game->blob[draw(game, TOY_BLOB)] ^= 0x21;
    uint32_t cell = draw(game, 12);
    game->grid[cell / 4][cell % 4]++;
    int squads = draw(game, 4) == 0 ? (int)draw(game, TOY_SQUADS + 1) : game->squad_count;
    for (int i = 0; i < squads; i++) {
        toy_squad *squad = &game->squads[i];
        uint8_t had = i < game->squad_count ? squad->count : 0;
        squad->count = draw(game, 3) == 0 ? (uint8_t)draw(game, TOY_UNITS + 1) : had;
        for (int k = 0; k < squad->count; k++) {
            squad->units[k].x = k < had ? squad->units[k].x + (float)draw(game, 2) : 0;
            squad->units[k].y = (float)k;
        }
    }
    game->squad_count = squads;
}

static bool step_flat(void *game, const iron_frame *frame, iron_call *call)
{
    const toy_rig *rig = iron_call_describe(call)->user;
    if (!rig->is_still) {
        play(game, frame);
    }
    if (rig->also) {
        rig->also(game, call);
    }
    return !rig->fails_to_step;
}

static bool start_flat(void *instance, const iron_start_info *match)
{
    const toy_rig *rig = match->user;
    ((toy *)instance)->random = match->seed;
    return !rig->fails_to_start;
}

static bool start_boxed(void *instance, const iron_start_info *match)
{
    boxed_toy *box = instance;
    box->rig = match->user;
    box->game = box->rig->fails_to_start ? NULL : calloc(1, sizeof *box->game);
    box->rig->instances += box->game != NULL;
    return box->game && start_flat(box->game, match);
}

static bool step_boxed(void *instance, const iron_frame *frame, iron_call *call)
{
    return step_flat(((boxed_toy *)instance)->game, frame, call);
}

static void stop(void *instance)
{
    const boxed_toy *box = instance;
    box->rig->instances--;
    free(box->game);
}

static void describe(const void *instance, void *described)
{
    memcpy(described, ((const boxed_toy *)instance)->game, sizeof(toy));
}

static size_t save(const void *instance, void *bytes, size_t capacity)
{
    const boxed_toy *box = instance;
    require_that(capacity == sizeof(toy), "a save has max_save_size for room");
    memcpy(bytes, box->game, sizeof(toy));
    if (box->rig->forgets_gold) {
        memset((char *)bytes + offsetof(toy, gold), 0, sizeof(iron_fix));
    }
    if (box->rig->forgets_hidden) {
        memset((char *)bytes + offsetof(toy, hidden), 0, sizeof(int32_t));
    }
    return box->rig->fails_to_save ? capacity + 1 : sizeof(toy);
}

/* It leaves the lengths of lists for the library to check. */
static bool load(void *instance, const void *bytes, size_t size)
{
    const boxed_toy *box = instance;
    memset(box->game, 0x55, sizeof(toy));
    if (box->rig->refuses_loads || size != sizeof(toy)) {
        return false;
    }
    memcpy(box->game, bytes, size);
    return true;
}

static void declare_toy(iron_extension_builder *builder)
{
    const toy_rig *rig = iron_extension_builder_user(builder);
    iron_declare_state(builder, &rig->state);
    if (rig->also_declares) {
        rig->also_declares(builder);
    }
}

void toy_rig_prepare(toy_rig *rig, toy_tier tier)
{
    *rig = (toy_rig){.extension = {.size = sizeof rig->extension, .name = "toy", .user = rig, .declare = declare_toy}};
    iron_state *state = &rig->state;
    *state = (iron_state){.size = sizeof *state,
                          .instance_size = tier == TOY_FLAT ? sizeof(toy) : sizeof(boxed_toy),
                          .members = TOY,
                          .start = tier == TOY_FLAT ? start_flat : start_boxed,
                          .step = tier == TOY_FLAT ? step_flat : step_boxed,
                          .buttons = "jump duck",
                          .axes = "lean",
                          .signals = "bang won",
                          .markers = "squads[].units[]"};
    if (tier != TOY_FLAT) {
        state->stop = stop;
        state->describe = describe;
        state->described_size = sizeof(toy);
    }
    if (tier == TOY_SAVED) {
        state->save = save;
        state->load = load;
        state->max_save_size = sizeof(toy);
    }
}

void toy_rig_open(toy_rig *rig, toy_tier tier)
{
    iron_error error = {IRON_OK, ""};
    toy_rig_prepare(rig, tier);
    iron_result result = iron_rules_load_extension(&rig->extension, NULL, &rig->rules, &error);
    require_that(result == IRON_OK, error.message);
}

iron_world *toy_world(const iron_rules *rules, uint64_t seed)
{
    iron_world *world = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = seed;
    options.players = 2;
    require_that(iron_world_create(rules, &options, &world, NULL) == IRON_OK, "the toy's world is created");
    return world;
}

void toy_run(iron_world *world, int ticks)
{
    static iron_frame frame;
    for (int i = 0; i < ticks; i++) {
        iron_tick tick = iron_world_describe(world)->tick + 1;
        frame.inputs[0].buttons = (uint32_t)(tick / 3 % 4);
        frame.inputs[1].axes[0] = (int16_t)(tick % 7 - 3);
        iron_world_step(world, &frame);
    }
}
