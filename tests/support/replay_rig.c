#define _POSIX_C_SOURCE 200809L

#include "tests/support/replay_rig.h"

#include "replay/format/part.h"
#include "sim/history.h"

#include <dirent.h>
#include <unistd.h>
#include <zstd.h>

enum { HEAP_PREFIX = 16 };

iron_error rig_error;

const char duel_text[] =
    "ironstep: 1\n"
    "name: duel\n"
    "limits: {units: 8, effects: 32, grants: 32, runs: 16, volumes: 8, cues: 8, entries: 8, ties: 8,\n"
    "         parts: 8}\n"
    "input: {buttons: [attack, taunt], axes: [move_x, move_y, aim_x, aim_y]}\n"
    "tags: [state.poisoned]\n"
    "attributes:\n"
    "  health: {default: 1000, min: 0}\n"
    "  gold: {default: 5}\n"
    "  luck: {default: 0}\n"
    "effects:\n"
    "  poison:\n"
    "    duration: 9t\n"
    "    period: 3t\n"
    "    modifiers: [{attribute: luck, add: 'random(1, 2)'}]\n"
    "    grants: {tags: [state.poisoned]}\n"
    "abilities:\n"
    "  slash:\n"
    "    display: {name: Slash}\n"
    "    button: attack\n"
    "    duration: 3t\n"
    "    timeline: [{at: 2t, change: health, add: -40, unit: b}]\n"
    "  spit: {button: taunt, cooldown: 12t, on_start: [{apply: poison}]}\n"
    "units:\n"
    "  knight:\n"
    "    attributes: {health: default, gold: default, luck: default}\n"
    "    abilities: [slash, spit]\n"
    "script:\n"
    "  - {at: 0, spawn: knight, as: a, player: 0}\n"
    "  - {at: 0, spawn: knight, as: b, player: 1}\n";

void rig_expect(iron_result result, iron_result wanted, const char *words, const char *file, int line)
{
    if (result != wanted || (result != IRON_OK && (rig_error.result != result || !strstr(rig_error.message, words)))) {
        print_error("wanted result %d with \"%s\"; got %d, and the last message is \"%s\"\n", wanted, words, result,
                    rig_error.message);
        _fail(file, line);
    }
}

iron_rules *duel_rules(const char *old, const char *edit, const iron_extension *extension)
{
    char text[sizeof duel_text + 1024];
    const char *at = strstr(duel_text, old ? old : "");
    assert_non_null(at);
    int size = snprintf(text, sizeof text, "%.*s%s%s", (int)(at - duel_text), duel_text, edit ? edit : "",
                        at + (old ? strlen(old) : 0));
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &extension;
    options.extension_count = extension != NULL;
    iron_rules *rules = NULL;
    expect_ok(
        iron_rules_load_sources(&(iron_source){"duel.yaml", text, (size_t)size}, 1, &options, &rules, &rig_error));
    return rules;
}

int duel_setup(void **state)
{
    *state = duel_rules(NULL, NULL, NULL);
    return 0;
}

int duel_teardown(void **state)
{
    iron_rules_destroy(*state);
    return 0;
}

/* Player 0 attacks in ticks 5, 15, 25...; player 1 spits now and then; both move. */
void duel_input(iron_tick tick, iron_frame *frame)
{
    frame->inputs[0].buttons = tick % 10 == 5;
    frame->inputs[0].axes[0] = (int16_t)(tick / 4 * 37 % 255 - 127);
    frame->inputs[1].buttons = tick % 17 == 3 ? 2 : 0;
    frame->inputs[1].axes[3] = (int16_t)(tick / 7 % 3 * 100);
}

iron_replay *tape_open(const tape *self)
{
    iron_replay *replay = NULL;
    expect_ok(iron_replay_open_memory(self->data, self->size, NULL, &replay, &rig_error));
    return replay;
}

iron_result tape_verify(const tape *self, iron_report **report)
{
    iron_replay *replay = NULL;
    iron_result result = iron_replay_open_memory(self->data, self->size, NULL, &replay, &rig_error);
    if (report) {
        *report = NULL;
    }
    result = result == IRON_OK ? iron_replay_verify(replay, NULL, report, &rig_error) : result;
    iron_replay_destroy(replay);
    return result;
}

static void *heap_allocate(void *user, size_t size)
{
    heap *self = user;
    char *block = ++self->allocations == self->refuse ? NULL : malloc(size + HEAP_PREFIX);
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    self->live += size;
    self->peak = self->live > self->peak ? self->live : self->peak;
    return block + HEAP_PREFIX;
}

static void heap_release(void *user, void *memory)
{
    size_t size = 0;
    memcpy(&size, (char *)memory - HEAP_PREFIX, sizeof size);
    ((heap *)user)->live -= size;
    free((char *)memory - HEAP_PREFIX);
}

iron_allocator heap_allocator(heap *self)
{
    return (iron_allocator){heap_allocate, heap_release, self};
}

take take_of(const iron_rules *rules, iron_detail detail, iron_tick ticks)
{
    take self = {.rules = rules, .seed = 7, .players = 2, .ticks = ticks, .input = duel_input};
    self.fault_tick = self.press_tick = -1;
    iron_recorder_options_init(&self.options, sizeof self.options);
    self.options.detail = detail;
    self.options.chunk_ticks = 10;
    self.options.keyframe_ticks = 20;
    return self;
}

void take_step(const take *self, iron_world *world, iron_frame *frame)
{
    const iron_world_info *info = iron_world_describe(world);
    memset(frame, 0, offsetof(iron_frame, commands));
    self->input(info->tick + 1, frame);
    frame->inputs[0].buttons ^= info->tick + 1 == self->press_tick;
    iron_world_step(world, frame);
    if (self->hashes) {
        self->hashes[info->tick] = info->hash;
    }
}

iron_world *take_world(const take *self)
{
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = self->seed;
    options.players = self->players;
    iron_world *world = NULL;
    expect_ok(iron_world_create(self->rules, &options, &world, &rig_error));
    history_plant_fault(world, self->fault_tick, DUEL_GOLD, IRON_FIX_ONE);
    iron_frame frame = {0};
    for (iron_tick tick = 0; tick < self->first_tick; tick++) {
        take_step(self, world, &frame);
    }
    return world;
}

tape take_record(const take *self)
{
    tape out = {0};
    iron_world *world = take_world(self);
    iron_recorder *recorder = NULL;
    expect_ok(iron_recorder_create(world, tape_write, &out, &self->options, &recorder, &rig_error));
    iron_frame frame = {0};
    for (iron_tick tick = self->first_tick; tick < self->ticks; tick++) {
        take_step(self, world, &frame);
        expect_ok(iron_recorder_add(recorder, world, &frame, &rig_error));
    }
    expect_ok(iron_recorder_finish(recorder, world, &rig_error));
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    return out;
}

void parts_split(parts *self, const tape *replay)
{
    *self = (parts){0};
    for (size_t at = 0; at < replay->size; self->offsets[++self->count] = at) {
        size_t stored = ZSTD_findFrameCompressedSize(replay->data + at, replay->size - at);
        assert_false(ZSTD_isError(stored));
        assert_true(self->count < COUNT_OF(self->contents));
        size_t size = (size_t)ZSTD_getFrameContentSize(replay->data + at, stored);
        tape *content = &self->contents[self->count];
        *content = (tape){malloc(size), size, size, 0};
        assert_int_equal(ZSTD_decompress(content->data, size, replay->data + at, stored), size);
        at += stored;
    }
}

size_t parts_find(const parts *self, char kind, size_t nth)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->contents[i].data[0] == (uint8_t)kind && nth-- == 0) {
            return i;
        }
    }
    fail_msg("there are too few parts of kind %c", kind);
    return 0;
}

tape parts_join(parts *self, bool relink)
{
    tape out = {0};
    ZSTD_CCtx *context = ZSTD_createCCtx();
    (void)ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    (void)ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    for (size_t i = 0; i < self->count; i++) {
        tape *content = &self->contents[i];
        if (relink && i > 0 && content->size >= PART_PREFIX_SIZE) {
            le64_store(content->data + 1, part_digest(content[-1].data, content[-1].size));
        }
        size_t room = ZSTD_compressBound(content->size);
        uint8_t *frame = malloc(room);
        tape_append(&out, frame, ZSTD_compress2(context, frame, room, content->data, content->size));
        free(frame);
    }
    ZSTD_freeCCtx(context);
    return out;
}

void parts_free(parts *self)
{
    for (size_t i = 0; i < self->count; i++) {
        tape_free(&self->contents[i]);
    }
}

void scratch_create(scratch *self)
{
    const char *base = getenv("TMPDIR");
    (void)snprintf(self->folder, sizeof self->folder, "%s/ironstep-XXXXXX", base ? base : "/tmp");
    assert_non_null(mkdtemp(self->folder));
}

const char *scratch_path(scratch *self, const char *name)
{
    (void)snprintf(self->path, sizeof self->path, "%s/%.255s", self->folder, name);
    return self->path;
}

const char *scratch_write(scratch *self, const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(scratch_path(self, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return self->path;
}

tape scratch_read(scratch *self, const char *name)
{
    tape read = {0};
    FILE *file = fopen(scratch_path(self, name), "rb");
    assert_non_null(file);
    char bytes[4096];
    for (size_t got = sizeof bytes; got == sizeof bytes;) {
        got = fread(bytes, 1, sizeof bytes, file);
        tape_append(&read, bytes, got);
    }
    assert_int_equal(fclose(file), 0);
    return read;
}

void scratch_remove(scratch *self, size_t files)
{
    DIR *folder = opendir(self->folder);
    size_t found = 0;
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        found += entry->d_name[0] != '.' && unlink(scratch_path(self, entry->d_name)) == 0;
    }
    assert_true(folder && closedir(folder) == 0);
    assert_int_equal(rmdir(self->folder), 0);
    assert_int_equal(found, files);
}
