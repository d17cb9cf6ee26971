/* The tracker lists the world's units and volumes whenever its tick or its chain has moved, and pairs them by key with
 * the list before. If exactly one tick has run, the old positions are the previous ones. Otherwise it peeks into the
 * world's history: at the tick before, and at the moment that it last showed, where any difference is a correction.
 * A correction goes into the track's `lag`, which is added to what is drawn, and which fades. */
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "sim/history.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/span.h"
#include "sim/world/volumes/volumes.h"

#include <inttypes.h>
#include <ironstep/tracker.h>

typedef struct entry {
    iron_track track;
    table_number table;
    int64_t id;
    iron_tick teleported; /* the tick of a unit's last jump */
    iron_vec lag;
} entry;

struct iron_tracker {
    iron_tracker_options options;
    entry *block; /* holds both lists, and then the index */
    entry *live;
    entry *gone;     /* during an update, the list before */
    uint32_t *index; /* a hash table of twice `capacity`: places in `live`, from 1 */
    uint32_t live_count, gone_count, capacity;

    /* What the last update showed. `world` is only compared, since it may have been destroyed. */
    const iron_world *world;
    iron_tick tick;
    uint8_t link[16];
    iron_fix fraction;
};

static const iron_tracker_options DEFAULTS = {.size = sizeof(iron_tracker_options), .smoothing_ms = 100};

void iron_tracker_options_init(iron_tracker_options *options, size_t size)
{
    options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

iron_result iron_tracker_create(const iron_tracker_options *options, iron_tracker **tracker, iron_error *error)
{
    iron_tracker_options taken = DEFAULTS;
    if (!tracker) {
        return error_set(error, IRON_ERROR_ARGUMENT, "creating a tracker needs a place for it");
    }
    *tracker = NULL;
    iron_result result = options_take(&taken, sizeof taken, options, error);
    if (result != IRON_OK) {
        return result;
    }
    *tracker = memory_take_zeroed(&taken.allocator, sizeof **tracker);
    if (!*tracker) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a tracker");
    }
    (*tracker)->options = taken;
    return IRON_OK;
}

void iron_tracker_destroy(iron_tracker *tracker)
{
    if (tracker) {
        iron_allocator allocator = tracker->options.allocator;
        memory_release(&allocator, tracker->block);
        memory_release(&allocator, tracker);
    }
}

/* ---- The lists */

/* Where the index has a key of `listed`, or would put it. */
static uint32_t *index_slot(const iron_tracker *self, const entry *listed, uint64_t key)
{
    uint32_t mask = 2 * self->capacity - 1;
    uint32_t at = (uint32_t)key & mask;
    while (self->index[at] && listed[self->index[at] - 1].track.key != key) {
        at = (at + 1) & mask;
    }
    return &self->index[at];
}

static void index_rebuild(iron_tracker *self)
{
    memset(self->index, 0, (size_t)2 * self->capacity * sizeof *self->index);
    for (uint32_t i = 0; i < self->live_count; i++) {
        *index_slot(self, self->live, self->live[i].track.key) = i + 1;
    }
}

static bool reserve(iron_tracker *self, uint64_t count)
{
    uint64_t capacity = 64;
    while (capacity < count) {
        capacity *= 2;
    }
    if (capacity <= self->capacity) {
        return true;
    }
    uint64_t size = 2 * capacity * (sizeof(entry) + sizeof *self->index);
    entry *block = size <= SIZE_MAX / 2 ? memory_take(&self->options.allocator, (size_t)size) : NULL;
    if (!block) {
        return false;
    }
    if (self->live_count > 0) {
        memcpy(block, self->live, self->live_count * sizeof *block);
    }
    memory_release(&self->options.allocator, self->block);
    self->block = self->live = block;
    self->gone = block + capacity;
    self->index = (uint32_t *)(block + 2 * capacity);
    self->capacity = (uint32_t)capacity;
    index_rebuild(self);
    return true;
}

/* ---- Reading the world, which must be read-only */

static spot spot_of(iron_world *w, record *row)
{
    if (is_in(w, row, TABLE_UNIT)) {
        return unit_spot((const unit *)row);
    }
    iron_shape shape = volume_shape(w, (volume *)row);
    return (spot){shape.position.x, shape.position.y, shape.position.z, shape.facing, true};
}

static iron_vec vec_of(spot at)
{
    return (iron_vec){at.x, at.y, at.z};
}

static entry entry_of(iron_world *w, record *row)
{
    spot at = spot_of(w, row);
    entry made = {{.key = key_of_record(w->keys, &w->s, row),
                   .state = IRON_TRACK_NEW,
                   .placed = at.placed,
                   .jumped = true,
                   .name = name_of(w, row),
                   .position = vec_of(at),
                   .previous = vec_of(at),
                   .facing = at.facing,
                   .previous_facing = at.facing},
                  .table = (table_number)record_table(&w->s, row),
                  .id = row->id};
    if (is_in(w, row, TABLE_UNIT)) {
        made.track.unit.id = (int32_t)row->id;
        made.teleported = ((const unit *)row)->teleported;
    } else {
        made.track.unit.id = (int32_t)((const volume *)row)->source;
        made.track.volume_handle = (uint32_t)row->id;
    }
    return made;
}

static void list_table(iron_tracker *self, iron_world *w, table_number listed)
{
    read_only_mode before;
    read_only_begin(w, &before);
    span all = span_of_table(w, &(context){.cause = NO_CAUSE}, listed);
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.at[i].key > 0) {
            self->live[self->live_count++] = entry_of(w, row_at(&w->s, all.at[i].at));
        }
    }
    span_drop(w, all);
    read_only_end(w, &before);
}

/* Gives `take` each track's place in an earlier tick, which must be in reach, unless it has appeared or jumped since.
 */
static void look_back(iron_tracker *self, iron_world *w, iron_tick tick,
                      void (*take)(const iron_tracker *self, entry *e, spot then))
{
    read_only_mode before;
    (void)history_peek(w, tick);
    read_only_begin(w, &before);
    for (entry *e = self->live; e < self->live + self->live_count; e++) {
        record *row = record_find(&w->s, e->table, e->id);
        if (row && e->teleported <= tick) {
            take(self, e, spot_of(w, row));
        }
    }
    read_only_end(w, &before);
}

/* ---- Arithmetic */

static iron_vec vec_plus(iron_vec a, iron_vec b)
{
    return (iron_vec){fix_add(a.x, b.x), fix_add(a.y, b.y), fix_add(a.z, b.z)};
}

static iron_vec vec_minus(iron_vec a, iron_vec b)
{
    return (iron_vec){fix_sub(a.x, b.x), fix_sub(a.y, b.y), fix_sub(a.z, b.z)};
}

static iron_vec vec_times(iron_vec a, iron_fix share)
{
    return (iron_vec){fix_mul(a.x, share), fix_mul(a.y, share), fix_mul(a.z, share)};
}

static iron_vec between(iron_vec from, iron_vec to, iron_fix share)
{
    return vec_plus(from, vec_times(vec_minus(to, from), share));
}

/* The same direction, from -180 to 180 degrees. */
static iron_fix wrapped(iron_fix degrees)
{
    return fix_mod(degrees + 180 * FIX_ONE, 360 * FIX_ONE) - 180 * FIX_ONE;
}

static iron_fix turned_between(iron_fix from, iron_fix to, iron_fix share)
{
    return share == FIX_ONE || from == to ? to : wrapped(from + fix_mul(wrapped(to - from), share));
}

/* Rounding alone would leave a little for ever. */
static iron_fix faded(iron_fix value, iron_fix kept)
{
    iron_fix less = fix_mul(value, kept);
    return less == value && kept < FIX_ONE ? 0 : less;
}

/* ---- Updating */

/* The entry of the list before that `e` goes on from, or NULL. */
static entry *earlier_of(const iron_tracker *self, const entry *e)
{
    uint32_t found = *index_slot(self, self->gone, e->track.key);
    return found ? &self->gone[found - 1] : NULL;
}

/* `gap` ticks have passed since the list before, or -1 if the world has jumped. A track's previous position is taken to
 * lie on the line from its last, which is exact for one tick. */
static void pair_up(iron_tracker *self, iron_tick gap)
{
    iron_fix share = gap > 0 ? FIX_ONE - FIX_ONE / gap : FIX_ONE;
    for (entry *e = self->live; e < self->live + self->live_count; e++) {
        entry *old = earlier_of(self, e);
        if (!old) {
            continue;
        }
        old->track.state = e->track.state = IRON_TRACK_KEPT;
        e->track.jumped = gap < 0 || old->teleported != e->teleported || old->track.placed != e->track.placed;
        if (!e->track.jumped) {
            e->track.previous = between(old->track.position, e->track.position, share);
            e->track.previous_facing = turned_between(old->track.facing, e->track.facing, share);
            e->lag = old->lag;
        }
    }
}

static void take_previous(const iron_tracker *self, entry *e, spot then)
{
    (void)self;
    e->track.previous = vec_of(then);
    e->track.previous_facing = then.facing;
}

/* The last update showed a moment between two ticks. This is for the later, and take_earlier_error comes after it. */
static void take_later_error(const iron_tracker *self, entry *e, spot then)
{
    if (!e->track.jumped) {
        e->track.correction = vec_minus(vec_of(then), earlier_of(self, e)->track.position);
    }
}

static void take_earlier_error(const iron_tracker *self, entry *e, spot then)
{
    if (!e->track.jumped) {
        iron_vec error = vec_minus(vec_of(then), earlier_of(self, e)->track.previous);
        e->track.correction = between(error, e->track.correction, self->fraction);
    }
}

/* Whether the world is as the last update saw it, `gap` ticks on: 0 or 1. */
static bool follows_on(const iron_tracker *self, const iron_world *w, iron_tick gap)
{
    uint8_t link[sizeof self->link];
    memcpy(link, self->link, sizeof link);
    if (gap == 1) {
        history_extend_link(link, w->info.tick, w->info.hash);
    }
    return w == self->world && w->info.tick - self->tick == gap && memcmp(link, w->info.link, sizeof link) == 0;
}

/* How many ticks the world has run since the last update, or -1 if it has jumped. One whose history does not go back
 * that far is taken to have run on if up to a second has passed. */
static iron_tick gap_to(const iron_tracker *self, const iron_world *w)
{
    iron_tick gap = w->info.tick - self->tick;
    bool in_reach = w->info.oldest_tick <= self->tick;
    bool ran_on = follows_on(self, w, 1) || (gap > 1 && gap <= iron_rules_describe(w->rules)->tick_rate);
    return w == self->world && gap >= 0 && (in_reach || ran_on) ? gap : -1;
}

static void follow(iron_tracker *self, iron_world *w)
{
    iron_tick now = w->info.tick;
    iron_tick oldest = w->info.oldest_tick;
    iron_tick gap = gap_to(self, w);
    list_table(self, w, TABLE_UNIT);
    list_table(self, w, TABLE_VOLUME);
    pair_up(self, gap);
    if (follows_on(self, w, 1)) {
        return;
    }
    if (now > oldest) {
        look_back(self, w, now - 1, take_previous);
    }
    if (gap >= 0 && self->tick >= oldest) {
        look_back(self, w, self->tick, take_later_error);
    }
    if (gap >= 0 && self->tick > oldest) {
        look_back(self, w, self->tick - 1, take_earlier_error);
    }
    (void)history_peek(w, now);
}

/* `w` may be NULL. */
static void relist(iron_tracker *self, iron_world *w)
{
    entry *before = self->live;
    uint32_t count_before = self->live_count;
    self->live = self->gone;
    self->gone = before;
    self->live_count = self->gone_count = 0;
    for (uint32_t i = 0; i < count_before; i++) {
        before[i].track.state = IRON_TRACK_GONE;
    }
    if (w) {
        follow(self, w);
        self->tick = w->info.tick;
        memcpy(self->link, w->info.link, sizeof self->link);
    }
    for (uint32_t i = 0; i < count_before; i++) {
        if (before[i].track.state == IRON_TRACK_GONE) {
            self->gone[self->gone_count++] = before[i];
        }
    }
    self->world = w;
    index_rebuild(self);
}

static void keep_list(iron_tracker *self)
{
    self->gone_count = 0;
    for (entry *e = self->live; e < self->live + self->live_count; e++) {
        e->track.state = IRON_TRACK_KEPT;
        e->track.jumped = false;
        e->track.correction = (iron_vec){0, 0, 0};
    }
}

static void place_all(iron_tracker *self, uint64_t elapsed_us)
{
    iron_fix smoothing_us = (iron_fix)self->options.smoothing_ms * 1000;
    iron_fix kept = fix_div(smoothing_us, smoothing_us + (iron_fix)(elapsed_us < UINT32_MAX ? elapsed_us : UINT32_MAX));
    for (entry *e = self->live; e < self->live + self->live_count; e++) {
        iron_track *track = &e->track;
        iron_vec lag = vec_minus(e->lag, track->correction);
        e->lag = (iron_vec){faded(lag.x, kept), faded(lag.y, kept), faded(lag.z, kept)};
        track->drawn = vec_plus(between(track->previous, track->position, self->fraction), e->lag);
        track->drawn_facing = turned_between(track->previous_facing, track->facing, self->fraction);
    }
}

iron_result iron_tracker_update(iron_tracker *tracker, const iron_world *world, iron_fix fraction, uint64_t elapsed_us,
                                iron_error *error)
{
    /* A peek leaves the world as it found it. */
    iron_world *w = (iron_world *)world;
    uint64_t count = w ? (uint64_t)w->s.tables[TABLE_UNIT].index->live + w->s.tables[TABLE_VOLUME].index->live : 0;
    if (!reserve(tracker, count)) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory to track %" PRIu64 " units and volumes", count);
    }
    if (w && follows_on(tracker, w, 0)) {
        keep_list(tracker);
    } else {
        relist(tracker, w);
    }
    tracker->fraction = fix_max(0, fix_min(fraction, FIX_ONE));
    place_all(tracker, elapsed_us);
    return IRON_OK;
}

const iron_track *iron_tracker_track(const iron_tracker *tracker, uint32_t index)
{
    if (index < tracker->gone_count) {
        return &tracker->gone[index].track;
    }
    return index - tracker->gone_count < tracker->live_count ? &tracker->live[index - tracker->gone_count].track : NULL;
}

const iron_track *iron_tracker_find(const iron_tracker *tracker, uint64_t key)
{
    uint32_t found = tracker->live_count > 0 ? *index_slot(tracker, tracker->live, key) : 0;
    return found ? &tracker->live[found - 1].track : NULL;
}
