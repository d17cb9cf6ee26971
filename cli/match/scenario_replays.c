#include "cli/match/scenario_replays.h"

#include "base/os/path.h"
#include "cli/files/output.h"
#include "cli/text/console.h"

#include <ironstep/replay.h>

#include <stdlib.h>
#include <string.h>

static iron_result add_to_memory(void *bytes_so_far, const void *bytes, size_t size, iron_error *error)
{
    (void)error;
    text_add_bytes(bytes_so_far, bytes, size);
    return IRON_OK;
}

static iron_result record_again(const iron_world_info *ran, text_buffer *bytes, iron_error *error)
{
    iron_world_options world_options;
    iron_recorder_options options;
    iron_world_options_init(&world_options, sizeof world_options);
    iron_recorder_options_init(&options, sizeof options);
    world_options.seed = ran->seed;
    world_options.rewind_ticks = 0;
    options.detail = IRON_DETAIL_FULL;
    iron_world *world = NULL;
    iron_recorder *recorder = NULL;
    iron_frame *frame = allocate(1, sizeof *frame);
    iron_result result = iron_world_create(ran->rules, &world_options, &world, error);
    result = result == IRON_OK ? iron_recorder_create(world, add_to_memory, bytes, &options, &recorder, error) : result;
    for (iron_tick tick = 0; result == IRON_OK && tick <= ran->tick; tick++) {
        iron_scenario_frame(world, frame);
        iron_world_step(world, frame);
        result = iron_recorder_add(recorder, world, frame, error);
    }
    result = result == IRON_OK ? iron_recorder_finish(recorder, world, error) : result;
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    free(frame);
    return result;
}

static bool path_is_taken(const scenario_replays *self, const char *path)
{
    for (size_t i = 0; i < self->count; i++) {
        if (string_matches(self->all[i].path, path)) {
            return true;
        }
    }
    return false;
}

/* Files in different folders may share a name. The later ones get NAME-N.2.replay and so on. */
static char *choose_path(const scenario_replays *self, const char *file, uint32_t index)
{
    const char *name = file + os_path_name_start(file);
    const char *dot = strrchr(name, '.');
    char *stem = string_format("%s%s%.*s-%u", self->folder, string_ends_with(self->folder, "/") ? "" : "/",
                               (int)(dot ? (size_t)(dot - name) : strlen(name)), name, (unsigned)index + 1);
    char *path = string_format("%s.replay", stem);
    for (unsigned number = 2; path_is_taken(self, path); number++) {
        free(path);
        path = string_format("%s.%u.replay", stem, number);
    }
    free(stem);
    return path;
}

bool scenario_replays_add(scenario_replays *self, const char *file, const iron_scenario_report *report)
{
    scenario_replay made = {0};
    iron_error error;
    if (record_again(iron_world_describe(report->world), &made.bytes, &error) != IRON_OK) {
        int status = fail(status_of(error.result), "%s:%u: cannot record the scenario: %s", file,
                          (unsigned)report->line, error.message);
        self->status = status_worse(self->status, status);
        text_release(&made.bytes);
        return false;
    }
    made.path = choose_path(self, file, report->index);
    self->all = grow(self->all, &self->capacity, self->count, sizeof made);
    self->all[self->count++] = made;
    return true;
}

int scenario_replays_write(scenario_replays *self)
{
    for (size_t i = 0; i < self->count; i++) {
        scenario_replay *replay = &self->all[i];
        iron_error error;
        replay->is_written =
            folder_create(self->folder, &error) == IRON_OK &&
            file_write(replay->path, OUTPUT_PLAIN, replay->bytes.data, replay->bytes.size, &error) == IRON_OK;
        if (!replay->is_written) {
            self->status = status_worse(self->status, fail_with(&error));
        }
    }
    return self->status;
}

void scenario_replays_release(scenario_replays *self)
{
    for (size_t i = 0; i < self->count; i++) {
        text_release(&self->all[i].bytes);
        free(self->all[i].path);
    }
    free(self->all);
}
