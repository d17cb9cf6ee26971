#include "replay/player.h"

#include <ironstep/fix.h>

#include "base/error.h"
#include "base/memory.h"
#include "sim/history.h"

#include <inttypes.h>

#define CLOCK_UNITS_A_TICK (IRON_FIX_ONE * IRON_FIX_ONE)

static const iron_frame neutral_frame = {0};

static bool within_ceilings(void *player, uint64_t tick_work)
{
    iron_player *self = player;
    uint64_t ceiling = self->replay->options.max_work;
    if (self->stopped.result == IRON_OK && self->work + tick_work > ceiling) {
        (void)error_set(&self->stopped, IRON_ERROR_LIMIT,
                        "at tick %" PRId64 " the replay passes the work ceiling of %" PRIu64, self->state->tick,
                        ceiling);
    }
    return self->stopped.result == IRON_OK && part_check_ceiling(&self->replay->parts, &self->stopped) == IRON_OK;
}

static iron_result why_stopped(const iron_player *self, iron_error *error)
{
    return error_set(error, self->stopped.result, "%s", self->stopped.message);
}

static iron_result create_world(iron_player *self, const iron_rules *rules, bool seekable, iron_error *error)
{
    const iron_replay *replay = self->replay;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.allocator = *replay->allocator;
    options.seed = replay->info.seed;
    options.players = replay->info.players;
    if (!seekable) {
        options.rewind_ticks = 0;
        options.rewind_bytes = 0;
    }
    uint64_t needed = iron_world_memory(rules, &options);
    if (needed > replay->budget.ceiling - replay->budget.used) {
        return error_set(error, IRON_ERROR_LIMIT,
                         "the replay's world needs %" PRIu64 " bytes, which would pass the memory ceiling of %" PRIu64,
                         needed, replay->budget.ceiling);
    }
    return iron_world_create(rules, &options, &self->world, error);
}

static iron_result load_keyframe(iron_player *self, const bookmark *keyframe, iron_error *error)
{
    reader snapshot = {0};
    iron_result result = replay_read_keyframe(self->replay, keyframe, &snapshot, error);
    iron_error why;
    if (result != IRON_OK || iron_world_load(self->world, snapshot.data, snapshot.size, &why) == IRON_OK) {
        return result;
    }
    if (self->patched) {
        return error_set(error, IRON_ERROR_UNSUPPORTED,
                         "the replay starts from a snapshot, which the other rules cannot load: %s", why.message);
    }
    return error_set(error, why.result == IRON_ERROR_UNSUPPORTED ? why.result : IRON_ERROR_DAMAGED,
                     "the keyframe of tick %" PRId64 " does not load: %s", keyframe->tick, why.message);
}

static iron_result keep_start(iron_player *self, iron_error *error)
{
    size_t size = 0;
    (void)history_save(self->world, NULL, 0, &size, NULL);
    if (!buffer_reserve(&self->start, self->replay->allocator, size)) {
        return replay_out_of_memory(error);
    }
    return history_save(self->world, self->start.data, size, &self->start.size, error);
}

static iron_result prepare(iron_player *self, const iron_rules *rules, bool seekable, iron_error *error)
{
    iron_replay *replay = self->replay;
    self->patched = rules && rules != replay->rules;
    if (self->patched && !controls_of_rules(&self->controls, rules, replay->allocator)) {
        return replay_out_of_memory(error);
    }
    control_map_init(&self->map, &replay->header.controls, self->patched ? &self->controls : &replay->header.controls);
    iron_result result = rules ? IRON_OK : iron_replay_rules(replay, &rules, error);
    result = result == IRON_OK ? create_world(self, rules, seekable, error) : result;
    if (result == IRON_OK && replay->info.first_tick > 0) {
        result = load_keyframe(self, replay->keyframes.data, error);
    }
    if (result != IRON_OK) {
        return result;
    }
    self->state = iron_world_describe(self->world);
    self->info = (iron_player_info){self->world, self->state->tick, &neutral_frame, -1, 0};
    self->clock_tick = self->clock_seen = self->info.tick;
    history_watch_work(self->world, within_ceilings, self);
    return seekable ? keep_start(self, error) : IRON_OK;
}

iron_result replay_player_create(iron_replay *replay, const iron_rules *rules, bool seekable, iron_player **player,
                                 iron_error *error)
{
    iron_player *self = memory_take_zeroed(replay->allocator, sizeof *self);
    *player = NULL;
    if (!self) {
        return replay_out_of_memory(error);
    }
    self->replay = replay;
    iron_result result = prepare(self, rules, seekable, error);
    if (result == IRON_OK) {
        *player = self;
    } else {
        iron_player_destroy(self);
    }
    return result;
}

iron_result iron_player_create(iron_replay *replay, const iron_rules *rules, iron_player **player, iron_error *error)
{
    if (player) {
        *player = NULL;
    }
    if (!replay || !player) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a player needs a replay and a result");
    }
    return replay_result(replay, replay_player_create(replay, rules, true, player, error), error);
}

void iron_player_watch_refusals(iron_player *player, void (*visit)(void *user, const iron_refusal_info *refusal),
                                void *user)
{
    history_watch_refusals(player->world, visit, user);
}

iron_world *iron_player_take_over(iron_player *player)
{
    if (!player) {
        return NULL;
    }
    const iron_allocator *allocator = player->replay->allocator;
    iron_world *world = player->world;
    if (world) {
        history_watch_work(world, NULL, NULL);
        history_watch_refusals(world, NULL, NULL);
    }
    replay_chunk_release(&player->chunk, allocator);
    buffer_release(&player->start, allocator);
    buffer_release(&player->controls.commands, allocator);
    memory_release(allocator, player);
    return world;
}

void iron_player_destroy(iron_player *player)
{
    iron_world_destroy(iron_player_take_over(player));
}

const iron_player_info *iron_player_describe(const iron_player *player)
{
    return &player->info;
}

static bool agrees(const iron_player *self, iron_tick tick)
{
    if (self->replay->info.detail == IRON_DETAIL_FULL) {
        return self->state->hash == replay_chunk_hash(&self->chunk, tick);
    }
    return replay_chunk_ends_at(&self->chunk, tick)
               ? memcmp(self->chunk.hashes.data, self->state->link, CHAIN_LINK_SIZE) == 0
               : self->state->link[0] == replay_chunk_link_byte(&self->chunk, tick);
}

iron_result replay_player_advance(iron_player *self, iron_error *error)
{
    iron_player_info *info = &self->info;
    iron_tick tick = info->tick + 1;
    if (self->stopped.result != IRON_OK) {
        return why_stopped(self, error);
    }
    iron_result result = replay_chunk_reach(&self->chunk, self->replay, tick, error);
    if (result != IRON_OK) {
        return result;
    }
    info->frame = control_map_apply(&self->map, replay_chunk_frame(&self->chunk, tick), &self->mapped_frame);
    iron_world_step(self->world, info->frame);
    info->tick = tick;
    info->ticks_run++;
    self->work += self->state->work;
    if (!within_ceilings(self, 0)) {
        return why_stopped(self, error);
    }
    if (!agrees(self, tick) && (info->diverged_tick < 0 || tick < info->diverged_tick)) {
        info->diverged_tick = tick;
    }
    return IRON_OK;
}

iron_result iron_player_step(iron_player *player, iron_error *error)
{
    iron_replay *replay = player->replay;
    iron_result result = replay_check_tick(replay, player->info.tick + 1, replay->info.first_tick, error);
    return result == IRON_OK ? replay_result(replay, replay_player_advance(player, error), error) : result;
}

/* Stops short of `tick` where it can, since only a step gives a tick's events. */
static iron_result go_near(iron_player *self, iron_tick tick, iron_error *error)
{
    const iron_replay *replay = self->replay;
    bool can_restore = history_can_restore(self->state->rules, "seeking", NULL) == IRON_OK;
    const bookmark *keyframe = self->patched || !can_restore ? NULL : bookmark_before(&replay->keyframes, tick - 1);
    keyframe = keyframe && keyframe->tick >= replay->info.first_tick ? keyframe : NULL;
    if (tick >= self->info.tick && (!keyframe || keyframe->tick <= self->info.tick)) {
        return IRON_OK;
    }
    iron_result result = IRON_OK;
    if (can_restore && tick < self->info.tick && tick > self->state->oldest_tick) {
        result = iron_world_rewind(self->world, tick - 1, error);
    } else if (keyframe) {
        result = load_keyframe(self, keyframe, error);
    } else {
        result = iron_world_load(self->world, self->start.data, self->start.size, error);
    }
    self->info.tick = self->state->tick;
    self->info.frame = &neutral_frame;
    return result;
}

iron_result iron_player_seek(iron_player *player, iron_tick tick, iron_error *error)
{
    iron_replay *replay = player->replay;
    if (player->stopped.result != IRON_OK) {
        return why_stopped(player, error);
    }
    iron_result result = replay_check_tick(replay, tick, replay->info.first_tick - 1, error);
    result = result == IRON_OK ? go_near(player, tick, error) : result;
    while (result == IRON_OK && player->info.tick < tick) {
        result = replay_player_advance(player, error);
    }
    return replay_result(replay, result, error);
}

static bool between(iron_tick tick, iron_tick one_end, iron_tick other_end)
{
    return (tick >= one_end && tick <= other_end) || (tick >= other_end && tick <= one_end);
}

iron_tick iron_player_clock(iron_player *player, uint64_t elapsed_us, iron_fix speed, iron_fix *fraction)
{
    const iron_replay_info *replay = &player->replay->info;
    if (!between(player->info.tick, player->clock_seen, player->clock_tick)) {
        player->clock_tick = player->info.tick;
        player->clock_fraction = 0;
    }
    player->clock_seen = player->info.tick;
    /* The product is exact, so that many short frames add up to what one long one would. */
    iron_fix ticks_a_second = iron_fix_mul(speed, IRON_FIX(replay->rules->tick_rate));
    iron_fix microseconds = elapsed_us < IRON_FIX_MAX / IRON_FIX_ONE ? IRON_FIX(elapsed_us) : IRON_FIX_MAX;
    int64_t units = iron_fix_add(player->clock_fraction, iron_fix_mul(ticks_a_second, microseconds));
    int64_t rest = units % CLOCK_UNITS_A_TICK;
    player->clock_tick += units / CLOCK_UNITS_A_TICK - (rest < 0);
    player->clock_fraction = rest < 0 ? rest + CLOCK_UNITS_A_TICK : rest;
    if (player->clock_tick < replay->first_tick - 1 || player->clock_tick >= replay->last_tick) {
        player->clock_tick = player->clock_tick >= replay->last_tick ? replay->last_tick : replay->first_tick - 1;
        player->clock_fraction = 0;
    }
    if (fraction) {
        *fraction = player->clock_fraction / IRON_FIX_ONE;
    }
    return player->clock_tick;
}
