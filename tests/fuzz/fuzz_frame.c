/* Any frames at all, in the arena and in random games. */
#include "base/bytes.h"
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { GAMES = 32, MAX_TICKS = 24 };

/* A fuzzer cannot guess the hash of a name, so most values are picked by number. */
static int64_t read_argument(const iron_rules *rules, reader *in)
{
    uint8_t kind = read_u8(in);
    int64_t small = (int64_t)read_u8(in) - 2;
    if (kind <= IRON_KIND_PROCEDURE) {
        return (int64_t)iron_rules_definition(rules, (iron_kind)kind, (uint32_t)(small + 2) % 16);
    }
    if (kind >= 192) {
        return (int64_t)read_u64(in);
    }
    return kind & 1 ? small : small * IRON_FIX_ONE;
}

static void read_frame(const iron_rules *rules, reader *in, iron_frame *frame)
{
    uint8_t parts = read_u8(in);
    frame->joins = parts & 1 ? read_u64(in) : 0;
    frame->leaves = parts & 2 ? read_u64(in) : 0;
    frame->reserved = parts;
    for (int i = 0; i < (parts >> 2 & 3); i++) {
        iron_input *input = &frame->inputs[read_u8(in) % IRON_MAX_PLAYERS];
        uint64_t axes = read_u64(in);
        input->buttons = read_u8(in) * UINT32_C(0x01010101);
        for (int axis = 0; axis < IRON_MAX_AXES; axis++) {
            input->axes[axis] = (int16_t)(axes >> (axis % 4 * 16));
        }
    }
    frame->command_count = parts >> 4 & 3;
    for (uint32_t i = 0; i < frame->command_count; i++) {
        iron_command *sent = &frame->commands[i];
        sent->name = iron_rules_definition(rules, IRON_KIND_COMMAND, read_u8(in) % 8);
        sent->player = (uint32_t)(int8_t)read_u8(in);
        for (int j = 0; j < IRON_MAX_ARGUMENTS; j++) {
            sent->arguments[j] = read_argument(rules, in);
        }
    }
    frame->command_count = parts >> 6 == 3 ? (uint32_t)read_u64(in) : frame->command_count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static iron_world *worlds[GAMES];
    static iron_frame frame;
    reader in = {.data = data, .size = size};
    uint32_t seed = read_u8(&in) % (2 * GAMES);
    seed = seed < GAMES ? seed : 0;
    if (!worlds[seed]) {
        iron_rules *rules = seed ? random_game_rules(seed, false) : NULL;
        require_that(rules || iron_rules_load_file("examples/arena/arena.yaml", NULL, &rules, NULL) == IRON_OK,
                     "the arena does not load: run this from the repository's root");
        iron_world_options options;
        iron_world_options_init(&options, sizeof options);
        options.players = GAME_PLAYERS;
        require_that(iron_world_create(rules, &options, &worlds[seed], NULL) == IRON_OK, "out of memory");
    }
    iron_world *world = worlds[seed];
    const iron_world_info *info = iron_world_describe(world);
    uint64_t first_hash = info->hash;
    memset(&frame, 0, sizeof frame);
    while (!in.failed && info->tick < MAX_TICKS) {
        read_frame(info->rules, &in, &frame);
        iron_world_step(world, &frame);
    }
    require_sound(world);
    require_that(iron_world_rewind(world, -1, NULL) == IRON_OK && info->hash == first_hash, "the rewind is wrong");
    return 0;
}
