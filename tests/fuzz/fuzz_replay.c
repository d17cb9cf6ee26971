/* Alters the contents of a real replay, and wraps them in sound zstd frames with a sound chain, so that the decoders
 * behind those checks are reached. The input's first byte picks the replay; then come edits of five bytes: the part,
 * the operation, a position of two bytes and a value. The input is also tried as a file of its own. */
#include "tests/support/replay_rig.h"

#include "base/bytes.h"
#include "base/hash.h"

enum { ORIGINALS = 4, EDIT_SIZE = 5, PREFIX_SIZE = 9, KEPT_BLOCKS = 12, LARGE_BLOCK = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void busy_input(iron_tick tick, iron_frame *frame)
{
    duel_input(tick, frame);
    frame->joins = tick == 16 ? 4 : 0;
    frame->command_count = tick % 9 == 0;
    frame->commands[0] = (iron_command){iron_name_of("pay"), 1, 0, {tick, -1, 0, 0}};
}

static const tape *original(size_t which)
{
    static tape files[ORIGINALS];
    if (!files[which].data) {
        iron_rules *rules = duel_rules("tags:", "commands: {pay: {args: {price: number}, do: []}}\ntags:", NULL);
        take match = take_of(rules, (iron_detail)(which % 2), 24);
        match.first_tick = which < 2 ? 0 : 6;
        match.input = busy_input;
        files[which] = take_record(&match);
        iron_rules_destroy(rules);
    }
    return &files[which];
}

static void edit(parts *split, const uint8_t *bytes)
{
    tape *content = &split->contents[bytes[0] % split->count];
    size_t at = (size_t)(bytes[2] << 8 | bytes[3]) % content->size;
    uint8_t value = bytes[4];
    switch (bytes[1] % 8) {
    case 0:
        tape_append(content, &value, 1);
        memmove(content->data + at + 1, content->data + at, content->size - at - 1);
        content->data[at] = value;
        break;
    case 1:
        memmove(content->data + at, content->data + at + 1, content->size - at - 1);
        content->size -= content->size > 1;
        break;
    case 2:
        content->size = at + 1;
        break;
    case 3: {
        tape other = split->contents[value % split->count];
        split->contents[value % split->count] = *content;
        *content = other;
        break;
    }
    case 4:
        memset(content->data + at, 0xff, value % 10U < content->size - at ? value % 10U : content->size - at);
        break;
    default:
        content->data[at] = value;
    }
}

static void reseal_snapshots(parts *split)
{
    for (tape *content = split->contents; content < split->contents + split->count; content++) {
        if (content->data[0] == 'k' && content->size > PREFIX_SIZE + 8) {
            le64_store(content->data + content->size - 8,
                       XXH3_64bits(content->data + PREFIX_SIZE, content->size - PREFIX_SIZE - 8));
        }
    }
}

/* A sanitizer takes milliseconds to map each block of megabytes, so those are used again. */
static struct {
    void *memory;
    size_t size;
    bool taken;
} kept[KEPT_BLOCKS];

static void *take_block(void *user, size_t size)
{
    (void)user;
    for (size_t i = 0; i < KEPT_BLOCKS && size >= LARGE_BLOCK; i++) {
        if (!kept[i].memory || (kept[i].size == size && !kept[i].taken)) {
            kept[i].memory = kept[i].memory ? kept[i].memory : malloc(size);
            kept[i].size = size;
            kept[i].taken = true;
            return kept[i].memory;
        }
    }
    return malloc(size);
}

static void release_block(void *user, void *memory)
{
    (void)user;
    for (size_t i = 0; i < KEPT_BLOCKS; i++) {
        if (kept[i].memory == memory) {
            kept[i].taken = false;
            return;
        }
    }
    free(memory);
}

static void play(iron_replay *replay)
{
    const iron_replay_info *info = iron_replay_describe(replay);
    iron_player *player = NULL;
    if (iron_player_create(replay, NULL, &player, NULL) == IRON_OK) {
        (void)iron_player_seek(player, info->last_tick, NULL);
        (void)iron_player_seek(player, info->first_tick, NULL);
    }
    iron_player_destroy(player);
}

/* Whatever repair accepts must come out whole, with the same ticks. */
static void repair(iron_replay *replay)
{
    tape repaired = {0};
    if (iron_replay_repair(replay, tape_write, &repaired, NULL) == IRON_OK) {
        iron_replay *again = tape_open(&repaired);
        if (iron_replay_status(again, NULL) != IRON_OK ||
            iron_replay_describe(again)->ticks != iron_replay_describe(replay)->ticks) {
            abort();
        }
        iron_replay_destroy(again);
    }
    tape_free(&repaired);
}

static void use(const void *bytes, size_t size, const tape *other_file)
{
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.allocator = (iron_allocator){take_block, release_block, NULL};
    options.max_memory = 128 << 20;
    options.max_ticks = 2000;
    options.max_work = 200000;
    iron_replay *replay = NULL;
    if (iron_replay_open_memory(bytes, size, &options, &replay, &rig_error) != IRON_OK) {
        return;
    }
    const char *ignore = "*u*.base";
    iron_verify_options verifying = {.size = sizeof verifying, .ignore = &ignore, .ignore_count = size % 2};
    iron_replay *other = NULL;
    expect_ok(iron_replay_open_memory(other_file->data, other_file->size, &options, &other, &rig_error));
    (void)iron_replay_verify(replay, &verifying, NULL, &rig_error);
    (void)iron_replay_diff(replay, other, NULL, &rig_error);
    play(replay);
    repair(replay);
    iron_replay_destroy(other);
    iron_replay_destroy(replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    parts split;
    parts_split(&split, original(data[0] % ORIGINALS));
    for (size_t at = 1; at + EDIT_SIZE <= size; at += EDIT_SIZE) {
        edit(&split, data + at);
    }
    reseal_snapshots(&split);
    tape file = parts_join(&split, true);
    const tape *other = original(data[0] / ORIGINALS % ORIGINALS);
    use(file.data, file.size, other);
    use(data, size, other);
    tape_free(&file);
    parts_free(&split);
    return 0;
}
