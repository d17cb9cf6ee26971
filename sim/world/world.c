/* Creating a world, and moving it through its history. */
#include "base/error.h"
#include "base/options.h"
#include "sim/core/journal.h"
#include "sim/game/fields.h"
#include "sim/game/restore.h"
#include "sim/world/kernel/events.h"
#include "sim/world/kernel/records.h"
#include "sim/world/motion/movement.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/packed.h"
#include "sim/world/motion/paths.h"
#include "sim/world/sight/survey.h"
#include "sim/world/volumes/crossings.h"

#include <inttypes.h>

/* Links to cells, and to the 32-bit words in them, must fit in 32 bits. */
#define MAX_WORLD_BYTES (UINT64_C(24) << 30)
enum { MAX_EVENTS = 1 << 24, MAX_REWIND_TICKS = 1 << 24, PARAMS_PER_EVENT = 4, LISTS_ON_STACK = 8 };

static const iron_world_options DEFAULTS = {
    .size = sizeof(iron_world_options), .max_events = 16384, .rewind_ticks = 128, .rewind_bytes = 8 << 20};

void iron_world_options_init(iron_world_options *options, size_t size)
{
    options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static uint32_t buckets_for(uint64_t count)
{
    uint32_t buckets = 2;
    while (buckets < count) {
        buckets *= 2;
    }
    return buckets;
}

static uint32_t capacity_of(const iron_rules *rules, uint32_t in_table)
{
    return rules->shape.tables.at[in_table].capacity;
}

static void place_indexes(iron_world *w, bump_allocator *from)
{
    const iron_rules *rules = w->rules;
    w->grid_mask = buckets_for((uint64_t)2 * capacity_of(rules, TABLE_UNIT)) - 1;
    w->entry_mask = buckets_for(capacity_of(rules, TABLE_ENTRY)) - 1;
    w->index = bump_take(from, 1, sizeof *w->index);
    w->grid = bump_take(from, w->grid_mask + UINT64_C(1), sizeof *w->grid);
    w->entry_buckets = bump_take(from, w->entry_mask + UINT64_C(1), sizeof *w->entry_buckets);
    w->features = bump_take(from, rules->defs[IRON_KIND_FEATURE].count, sizeof *w->features);
    w->units_by_type = bump_take(from, rules->defs[IRON_KIND_UNIT].count, sizeof *w->units_by_type);
    w->watch_counts = bump_take(from, WATCH_FIRST_ATTRIBUTE + rules->defs[IRON_KIND_ATTRIBUTE].count, sizeof(uint32_t));
    w->customs = bump_take(from, rules->defs[KIND_RECORD].count, sizeof *w->customs);
    games_place_cells(w, from);
}

static void place_scratch(iron_world *w, bump_allocator *from, uint32_t max_events)
{
    const iron_rules *rules = w->rules;
    uint64_t units = capacity_of(rules, TABLE_UNIT);
    uint64_t effects = capacity_of(rules, TABLE_EFFECT);
    uint64_t largest = rules->script.count;
    for (uint32_t i = 0; i < rules->shape.tables.count; i++) {
        largest = largest > capacity_of(rules, i) ? largest : capacity_of(rules, i);
    }
    /* The stack's room can decide a result, so it depends on the limits alone. */
    w->stack_room = (uint32_t)(LISTS_ON_STACK * (units + 4096) + 2 * effects + capacity_of(rules, TABLE_ENTRY) +
                               capacity_of(rules, TABLE_TIE));
    w->query_room = (uint32_t)(2 * largest);
    uint64_t stacked = (uint64_t)w->stack_room + w->query_room;
    w->stack = bump_take(from, stacked, sizeof(sortable));
    w->due = bump_take(from, largest, sizeof(sortable));
    w->spare = bump_take(from, stacked / 2 + 1, sizeof(sortable));
    w->pending.tag_room = (uint32_t)(4 * units + MAX_TAGS);
    w->pending.notes = bump_take(from, 1 + units * rules->most_attributes + w->pending.tag_room, sizeof(note));
    w->pending.touched = bump_take(from, units, sizeof(row_link));
    w->pending.reviewed = bump_take(from, effects, sizeof(sortable));
    w->log.room = max_events;
    w->log.param_room = max_events * PARAMS_PER_EVENT;
    w->log.events = bump_take(from, max_events, sizeof(iron_event));
    w->log.params = bump_take(from, (uint64_t)w->log.param_room + MAX_CARRIED + MAX_PARAMS, sizeof(iron_param));
}

/* With no block in the bump_allocator, this only measures. */
static void place_world(iron_world *w, bump_allocator *from, const iron_world_options *options)
{
    static const uint32_t keyed[2] = {TABLE_UNIT, TABLE_VOLUME};
    bump_allocator indexes = {NULL, 0};
    place_indexes(w, &indexes);
    keys_place(&(bump_allocator){NULL, 0}, &indexes, &w->rules->shape, keyed, options->stable_keys);
    uint64_t asked = options->rewind_bytes;
    size_t kept_bytes = (size_t)(asked < MAX_WORLD_BYTES ? asked : MAX_WORLD_BYTES);
    bump_take(from, 1, sizeof *w);
    state_place(&w->s, from, &w->rules->shape, indexes.size, options->rewind_ticks, kept_bytes);
    place_scratch(w, from, options->max_events);
    obstacles_lay_out(w, from);
    paths_lay_out(w, from);
    packed_lay_out(w, from);
    movement_lay_out(w, from);
    crossings_place(w, from);
    survey_lay_out(w, from);
    games_lay_out(w, from);
    indexes = (bump_allocator){from->block ? w->s.shared : NULL, 0};
    place_indexes(w, &indexes);
    w->keys = keys_place(from, &indexes, &w->rules->shape, keyed, options->stable_keys);
}

static iron_result take_options(iron_world_options *ours, const iron_world_options *theirs, iron_error *error)
{
    *ours = DEFAULTS;
    iron_result result = options_take(ours, sizeof *ours, theirs, error);
    if (result == IRON_OK && ours->players > IRON_MAX_PLAYERS) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a match has at most %d players, not %" PRIu32, IRON_MAX_PLAYERS,
                         ours->players);
    }
    if (result == IRON_OK && (ours->max_events > MAX_EVENTS || ours->rewind_ticks > MAX_REWIND_TICKS)) {
        return error_set(error, IRON_ERROR_LIMIT, "max_events is at most %d, and rewind_ticks %d", MAX_EVENTS,
                         MAX_REWIND_TICKS);
    }
    return result;
}

uint64_t iron_world_memory(const iron_rules *rules, const iron_world_options *options)
{
    iron_world_options taken;
    iron_world measured = {.rules = rules};
    bump_allocator total = {NULL, 0};
    if (rules && take_options(&taken, options, NULL) == IRON_OK) {
        place_world(&measured, &total, &taken);
    }
    return total.size;
}

iron_result iron_world_create(const iron_rules *rules, const iron_world_options *options, iron_world **world,
                              iron_error *error)
{
    static const uint8_t first_link[16] = {0};
    iron_world_options taken;
    if (world) {
        *world = NULL;
    }
    if (!rules || !world) {
        return error_set(error, IRON_ERROR_ARGUMENT, "creating a world needs rules, and a place for it");
    }
    iron_result result = take_options(&taken, options, error);
    if (result != IRON_OK) {
        return result;
    }
    uint64_t size = iron_world_memory(rules, &taken);
    if (size > MAX_WORLD_BYTES || size > SIZE_MAX / 2) {
        return error_set(error, IRON_ERROR_LIMIT,
                         "a world of these rules would take %" PRIu64 " MiB: lower their `limits`", size >> 20);
    }
    iron_world *w = memory_take(&taken.allocator, (size_t)size);
    if (!w) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory: a world of these rules takes %" PRIu64 " MiB",
                         size >> 20);
    }
    *w = (iron_world){.rules = rules, .allocator = taken.allocator, .planted.tick = -1, .info.rules = rules};
    place_world(w, &(bump_allocator){(char *)w, 0}, &taken);
    w->row = row_at(&w->s, w->s.tables[TABLE_WORLD].first_row);
    SET(w, w->row, tick, -1);
    SET(w, w->row, seed, (int64_t)taken.seed);
    SET(w, w->row, players, taken.players);
    if (w->games && (result = games_start(w, error)) != IRON_OK) {
        iron_world_destroy(w);
        return result;
    }
    journal_restart(&w->s, -1, first_link);
    world_describe(w);
    *world = w;
    return IRON_OK;
}

void iron_world_destroy(iron_world *world)
{
    if (world && world->games) {
        games_stop(world);
    }
    if (world) {
        iron_allocator allocator = world->allocator;
        memory_release(&allocator, world);
    }
}

void world_describe(iron_world *w)
{
    iron_world_info *info = &w->info;
    packed_forget(w);
    if (w->walls.placed.capacity > 0) {
        obstacles_follow_state(w);
    }
    w->now = info->tick = w->s.history.shown;
    info->seed = (uint64_t)w->row->seed;
    info->players = (uint32_t)w->row->players;
    info->joined = w->index->joined;
    info->oldest_tick = journal_reach(&w->s);
    info->hash = journal_shown(&w->s)->hash;
    memcpy(info->link, journal_shown(&w->s)->link, sizeof info->link);
    info->ended = w->row->ended != 0;
    info->result = symbol_hash(w->rules, w->row->result);
    info->winner = info->ended ? w->row->winner : -FIX_ONE;
}

const iron_world_info *iron_world_describe(const iron_world *world)
{
    return &world->info;
}

iron_result iron_world_rewind(iron_world *world, iron_tick tick, iron_error *error)
{
    bool moves_games = world->games && tick != world->s.history.newest;
    iron_result result = moves_games ? history_can_restore(world->rules, "rewinding", error) : IRON_OK;
    if (result != IRON_OK) {
        return result;
    }
    if (!history_peek(world, tick)) {
        return error_set(error, tick > world->now ? IRON_ERROR_ARGUMENT : IRON_ERROR_LIMIT,
                         "cannot rewind to tick %" PRId64 ": the world has kept ticks %" PRId64 " to %" PRId64, tick,
                         world->info.oldest_tick, world->now);
    }
    if (moves_games && (result = games_rewind(world, error)) != IRON_OK) {
        history_unpeek(world);
        return result;
    }
    journal_truncate(&world->s);
    events_clear(world);
    world_describe(world);
    return IRON_OK;
}

bool history_peek(iron_world *world, iron_tick tick)
{
    bool shown = journal_show(&world->s, tick);
    world_describe(world);
    return shown;
}

void history_unpeek(iron_world *world)
{
    history_peek(world, world->s.history.newest);
}

uint64_t history_effort(const iron_world *world)
{
    enum { WRITES_PER_WORK = 2 };
    const tick_entry *shown = journal_shown(&world->s);
    return shown->change_count + (uint64_t)WRITES_PER_WORK * shown->work;
}

uint32_t history_field_count(const iron_world *world)
{
    return world->rules->shape.fields.count + (world->games ? world->rules->games->leaves.count : 0);
}

void history_changes(const iron_world *world, history_change_visitor *visit, void *user)
{
    journal_changes(&world->s, visit, user);
    if (world->games) {
        games_changes(world, visit, user);
    }
}

uint64_t history_fresh_hash(const iron_world *world)
{
    return state_fresh_hash(&world->s) - state_outside_hash(&world->s) + (world->games ? games_fresh_hash(world) : 0);
}
