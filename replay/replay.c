/* Opening a replay, and what it can tell without running. */
#include "replay/replay.h"

#include <ironstep/extension.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/os/file.h"

#include <errno.h>
#include <inttypes.h>

typedef struct replay_origin {
    iron_read_function *read;
    void *user;
    const char *path;
    const void *bytes;
    size_t size;
} replay_origin;

void iron_replay_options_init(iron_replay_options *options, size_t size)
{
    const iron_replay_options defaults = {.max_memory = UINT64_C(768) << 20,
                                          .max_bytes = UINT64_C(4) << 30,
                                          .max_ticks = 100000000,
                                          .max_work = UINT64_MAX};
    options_fill(options, size, &defaults, sizeof defaults);
}

iron_result replay_result(const iron_replay *self, iron_result result, iron_error *error)
{
    if (result == IRON_ERROR_MEMORY && self->budget.exceeded) {
        return error_set(error, IRON_ERROR_LIMIT, "the replay needs more memory than the ceiling of %" PRIu64 " bytes",
                         self->budget.ceiling);
    }
    return result;
}

static iron_result read_from_file(void *user, uint64_t offset, void *bytes, size_t size, size_t *got, iron_error *error)
{
    const iron_replay *self = user;
    if (os_seek(self->file, offset) && os_read(self->file, bytes, size, got)) {
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_IO, "%s",
                     errno == ESPIPE ? "it is a pipe, and a replay is read more than once" : os_reason(errno));
}

static iron_result read_from_memory(void *user, uint64_t offset, void *bytes, size_t size, size_t *got,
                                    iron_error *error)
{
    (void)error;
    const reader *memory = &((const iron_replay *)user)->memory;
    size_t left = offset < memory->size ? memory->size - (size_t)offset : 0;
    *got = size < left ? size : left;
    if (*got > 0) {
        memcpy(bytes, memory->data + offset, *got);
    }
    return IRON_OK;
}

static iron_result attach(iron_replay *self, const replay_origin *origin, iron_error *error)
{
    self->parts = (part_reader){
        .allocator = self->allocator, .options = &self->options, .read = origin->read, .user = origin->user};
    if (origin->read) {
        return IRON_OK;
    }
    self->parts.read = origin->path ? read_from_file : read_from_memory;
    self->parts.user = self;
    self->memory = (reader){origin->bytes, origin->size, 0, false};
    self->file = origin->path ? os_open(origin->path, OS_OPEN_READ) : OS_NO_FILE;
    if (origin->path && self->file == OS_NO_FILE) {
        return error_set(error, IRON_ERROR_IO, "cannot read %s: %s", origin->path, os_reason(errno));
    }
    return IRON_OK;
}

static iron_result open_from(const replay_origin *origin, const iron_replay_options *theirs, iron_replay **replay,
                             iron_error *error)
{
    if (replay) {
        *replay = NULL;
    }
    if (!replay || (!origin->read && !origin->path && !origin->bytes)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "opening a replay needs something to read, and a result");
    }
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    iron_result result = options_take(&options, sizeof options, theirs, error);
    if (result != IRON_OK) {
        return result;
    }
    iron_replay *self = memory_take_zeroed(&options.allocator, sizeof *self);
    if (!self) {
        return replay_out_of_memory(error);
    }
    self->options = options;
    self->file = OS_NO_FILE;
    memory_budget_init(&self->budget, &options.allocator, options.max_memory);
    self->allocator = &self->budget.allocator;
    result = attach(self, origin, error);
    result = result == IRON_OK ? replay_scan_start(self, error) : result;
    result = result == IRON_OK ? replay_scan(self, error) : result;
    result = replay_result(self, result, error);
    if (result == IRON_OK) {
        *replay = self;
    } else {
        iron_replay_destroy(self);
    }
    return result;
}

iron_result iron_replay_open(iron_read_function *read, void *user, const iron_replay_options *options,
                             iron_replay **replay, iron_error *error)
{
    return open_from(&(replay_origin){.read = read, .user = user}, options, replay, error);
}

iron_result iron_replay_open_memory(const void *bytes, size_t size, const iron_replay_options *options,
                                    iron_replay **replay, iron_error *error)
{
    return open_from(&(replay_origin){.bytes = size > 0 ? bytes : "", .size = size}, options, replay, error);
}

iron_result iron_replay_open_file(const char *path, const iron_replay_options *options, iron_replay **replay,
                                  iron_error *error)
{
    return open_from(&(replay_origin){.path = path}, options, replay, error);
}

void iron_replay_destroy(iron_replay *replay)
{
    if (!replay) {
        return;
    }
    const iron_allocator base = replay->options.allocator;
    iron_rules_destroy(replay->rules);
    replay_chunk_release(&replay->chunk, replay->allocator);
    buffer_release(&replay->chunks, replay->allocator);
    buffer_release(&replay->keyframes, replay->allocator);
    replay_header_release(&replay->header, replay->allocator);
    part_reader_release(&replay->parts);
    (void)os_close(replay->file);
    memory_release(&base, replay);
}

iron_result iron_replay_status(const iron_replay *replay, iron_error *error)
{
    if (replay->status.result != IRON_OK && error) {
        *error = replay->status;
    }
    return replay->status.result;
}

iron_result iron_replay_refresh(iron_replay *replay, iron_error *error)
{
    return replay->status.result == IRON_OK ? IRON_OK : replay_result(replay, replay_scan(replay, error), error);
}

const iron_replay_info *iron_replay_describe(const iron_replay *replay)
{
    return &replay->info;
}

static const void *list_entry(const byte_buffer *list, uint32_t index, size_t size)
{
    return index < list->size / size ? (const char *)list->data + index * size : NULL;
}

const iron_metadata *iron_replay_metadata(const iron_replay *replay, uint32_t index)
{
    return list_entry(&replay->header.metadata, index, sizeof(iron_metadata));
}

const iron_param *iron_replay_limit(const iron_replay *replay, uint32_t index)
{
    return list_entry(&replay->header.limits, index, sizeof(iron_param));
}

const iron_replay_extension_info *iron_replay_extension(const iron_replay *replay, uint32_t index)
{
    return list_entry(&replay->header.extensions, index, sizeof(iron_replay_extension_info));
}

const iron_source *iron_replay_source(const iron_replay *replay, uint32_t index)
{
    return list_entry(&replay->header.sources, index, sizeof(iron_source));
}

static iron_result check_extension(const iron_replay_options *options, const iron_replay_extension_info *needed,
                                   iron_error *error)
{
    for (uint32_t i = 0; i < options->extension_count; i++) {
        const iron_extension *offered = options->extensions[i];
        if (!offered || !offered->name || strcmp(offered->name, needed->name) != 0) {
            continue;
        }
        if (offered->version != needed->version) {
            return error_set(error, IRON_ERROR_UNSUPPORTED,
                             "the replay needs version %" PRIu32
                             " of the extension \"%s\", and this is version %" PRIu32,
                             needed->version, needed->name, offered->version);
        }
        if (offered->data_hash != needed->data_hash) {
            return error_set(error, IRON_ERROR_UNSUPPORTED,
                             "the replay needs the extension \"%s\" with data %016" PRIx64 ", and it has %016" PRIx64,
                             needed->name, needed->data_hash, offered->data_hash);
        }
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_UNSUPPORTED,
                     "the replay needs the extension \"%s\" (version %" PRIu32 "), which is not loaded", needed->name,
                     needed->version);
}

static iron_result check_loading(void *replay, iron_error *error)
{
    return part_check_ceiling(&((const iron_replay *)replay)->parts, error);
}

static iron_result check_revision(iron_replay *self, iron_error *error)
{
    uint32_t loaded = iron_rules_describe(self->rules)->revision;
    if (loaded == self->header.rules.revision) {
        return IRON_OK;
    }
    iron_rules_destroy(self->rules);
    self->rules = NULL;
    return error_set(error, IRON_ERROR_DAMAGED,
                     "the replay's header says revision %" PRIu32
                     ", and the rules that it holds are of revision %" PRIu32,
                     self->header.rules.revision, loaded);
}

static iron_result load_rules(iron_replay *self, iron_error *error)
{
    /* A `max_work` that fits a short match must not refuse its honest rules. */
    enum { LEAST_LOADING_WORK = 1000000 };
    for (uint32_t i = 0; iron_replay_extension(self, i); i++) {
        iron_result result = check_extension(&self->options, iron_replay_extension(self, i), error);
        if (result != IRON_OK) {
            return result;
        }
    }
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.allocator = *self->allocator;
    options.extensions = self->options.extensions;
    options.extension_count = self->options.extension_count;
    options.limits = self->header.limits.data;
    options.limit_count = (uint32_t)(self->header.limits.size / sizeof(iron_param));
    options.max_work = self->options.max_work > LEAST_LOADING_WORK ? self->options.max_work : LEAST_LOADING_WORK;
    options.check_ceiling = check_loading;
    options.user = self;
    uint32_t count = (uint32_t)(self->header.sources.size / sizeof(iron_source));
    iron_error why;
    iron_result result = iron_rules_load_sources(self->header.sources.data, count, &options, &self->rules, &why);
    if (result == IRON_OK || result == IRON_ERROR_MEMORY) {
        return result == IRON_OK ? check_revision(self, error) : replay_out_of_memory(error);
    }
    if (result == IRON_ERROR_LIMIT) {
        return error_set(error, result, "%s", why.message);
    }
    /* They loaded where the replay was made, so it is this build that falls short. */
    return error_set(error, IRON_ERROR_UNSUPPORTED, "this build (%s) cannot load the rules that %s recorded: %s",
                     iron_version(), self->info.library, why.message);
}

iron_result iron_replay_rules(iron_replay *replay, const iron_rules **rules, iron_error *error)
{
    iron_result result = replay->rules ? IRON_OK : load_rules(replay, error);
    *rules = replay->rules;
    return replay_result(replay, result, error);
}

iron_result replay_rules_if_any(iron_replay *self, const iron_rules **rules, iron_error *error)
{
    return iron_replay_rules(self, rules, NULL) == IRON_ERROR_MEMORY ? replay_out_of_memory(error) : IRON_OK;
}

iron_result replay_check_tick(const iron_replay *self, iron_tick tick, iron_tick earliest, iron_error *error)
{
    const iron_replay_info *info = &self->info;
    if (tick >= earliest && tick <= info->last_tick) {
        return IRON_OK;
    }
    if (tick > info->last_tick && !self->has_end) {
        return iron_replay_status(self, error);
    }
    if (info->ticks == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no tick %" PRId64 ": the replay holds none", tick);
    }
    return error_set(error, IRON_ERROR_ARGUMENT,
                     "there is no tick %" PRId64 ": the replay holds ticks %" PRId64 " to %" PRId64, tick,
                     info->first_tick, info->last_tick);
}

iron_result iron_replay_frame(iron_replay *replay, iron_tick tick, const iron_frame **frame, iron_error *error)
{
    iron_result result = replay_check_tick(replay, tick, replay->info.first_tick, error);
    if (result == IRON_OK) {
        result = replay_chunk_reach(&replay->chunk, replay, tick, error);
    }
    *frame = result == IRON_OK ? replay_chunk_frame(&replay->chunk, tick) : NULL;
    return replay_result(replay, result, error);
}
