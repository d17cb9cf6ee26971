#include "net/peer/event_reporter.h"

#include "base/hash.h"
#include "base/invariant.h"
#include "base/memory.h"

#include <ironstep/tracker.h>

/* As in a world, whose last event of a tick may overrun the room for params by fewer than SPARE_PARAMS. */
enum { PARAMS_PER_EVENT = 4, SPARE_PARAMS = 64 };

static uint32_t tick_params(const event_reporter *self)
{
    return self->tick_events * PARAMS_PER_EVENT + SPARE_PARAMS;
}

static bool list_create(event_list *list, const iron_allocator *allocator, const event_reporter *self,
                        uint32_t full_ticks)
{
    list->capacity = full_ticks * self->tick_events;
    list->param_capacity = full_ticks * tick_params(self);
    list->events = memory_take(allocator, list->capacity * sizeof *list->events);
    list->params = memory_take(allocator, list->param_capacity * sizeof *list->params);
    return list->events && list->params;
}

static void list_destroy(event_list *list, const iron_allocator *allocator)
{
    memory_release(allocator, list->events);
    memory_release(allocator, list->params);
}

static void list_clear(event_list *list)
{
    list->first = list->count = list->param_count = 0;
}

static bool list_has_room(const event_list *list, const iron_event *event)
{
    return list->count < list->capacity && event->param_count <= list->param_capacity - list->param_count;
}

/* `item` may be a later item of the same list. */
static tracked_event *list_add(event_list *list, const tracked_event *tracked)
{
    tracked_event copy = *tracked;
    copy.event.params = list->params + list->param_count;
    if (copy.event.param_count > 0) {
        memmove(list->params + list->param_count, tracked->event.params, copy.event.param_count * sizeof(iron_param));
    }
    list->param_count += copy.event.param_count;
    list->events[list->count] = copy;
    return &list->events[list->count++];
}

static void list_compact(event_list *list)
{
    uint32_t first = list->first;
    uint32_t count = list->count;
    list_clear(list);
    for (uint32_t i = first; i < count; i++) {
        list_add(list, &list->events[i]);
    }
}

/* Where the items up to `tick` end. */
static uint32_t list_end_of(const event_list *list, iron_tick tick)
{
    uint32_t end = list->first;
    while (end < list->count && list->events[end].info.tick <= tick) {
        end++;
    }
    return end;
}

/* A power of two, at most half full. */
static uint32_t table_size(uint32_t entries)
{
    uint32_t size = 4;
    while (size < 2 * entries) {
        size *= 2;
    }
    return size;
}

bool reporter_create(event_reporter *self, const session_core *core, uint32_t full_ticks)
{
    const iron_allocator *allocator = &core->options.allocator;
    uint32_t most = core->options.max_events;
    self->tick_events = most;
    self->stable_keys = core->options.stable_keys;
    self->identities = memory_take(allocator, most * sizeof *self->identities);
    self->table = memory_take(allocator, table_size(2 * most) * sizeof *self->table);
    /* An update may confirm a full list of events, retract another and predict a third. */
    return self->identities && self->table && list_create(&self->reports, allocator, self, 3 * full_ticks) &&
           list_create(&self->pending, allocator, self, full_ticks) &&
           list_create(&self->undone, allocator, self, full_ticks);
}

void reporter_destroy(event_reporter *self, const session_core *core)
{
    const iron_allocator *allocator = &core->options.allocator;
    memory_release(allocator, self->identities);
    memory_release(allocator, self->table);
    list_destroy(&self->reports, allocator);
    list_destroy(&self->pending, allocator);
    list_destroy(&self->undone, allocator);
}

void reporter_begin_update(event_reporter *self)
{
    list_clear(&self->reports);
}

/* Whether a list of predicted events that held this much could take a full tick more. */
static bool leaves_room_for_tick(const event_reporter *self, uint32_t events, uint32_t params)
{
    return events + self->tick_events <= self->pending.capacity &&
           params + tick_params(self) <= self->pending.param_capacity;
}

bool reporter_is_busy(const event_reporter *self)
{
    return !leaves_room_for_tick(self, self->reports.count, self->reports.param_count);
}

bool reporter_has_room(const event_reporter *self)
{
    const event_list *pending = &self->pending;
    if (pending->first == pending->count) {
        return true;
    }
    uint32_t spent_params = (uint32_t)(pending->events[pending->first].event.params - pending->params);
    return leaves_room_for_tick(self, pending->count - pending->first, pending->param_count - spent_params);
}

static void report(event_reporter *self, const tracked_event *tracked, iron_certainty certainty, bool first)
{
    if (!list_has_room(&self->reports, &tracked->event)) {
        self->dropped++;
        return;
    }
    tracked_event *copy = list_add(&self->reports, tracked);
    copy->info.certainty = certainty;
    copy->info.first = first;
    copy->info.event = &copy->event;
}

static key_entry *table_find(key_entry *table, uint32_t size, uint64_t key)
{
    uint32_t at = (uint32_t)key & (size - 1);
    while (table[at].value != 0 && table[at].key != key) {
        at = (at + 1) & (size - 1);
    }
    table[at].key = key;
    return &table[at];
}

/* With a `unit_key`, that stands in for the unit's id. */
static uint64_t event_key(const iron_event *event, const uint64_t *unit_key, iron_tick tick, uint32_t occurrence)
{
    uint8_t bytes[40];
    le64_store(bytes, (uint64_t)tick);
    le64_store(bytes + 8, (uint64_t)event->kind << 32 | (unit_key ? 0 : (uint32_t)event->unit.id));
    le64_store(bytes + 16, event->name);
    le64_store(bytes + 24, occurrence);
    le64_store(bytes + 32, unit_key ? *unit_key : 0);
    return XXH3_64bits(bytes, unit_key ? 40 : 32);
}

/* Gives each of the tick's events its occurrence and key. The table counts events by the key of their first. */
static void number_events(event_reporter *self, const iron_world *world, iron_tick tick, uint32_t count)
{
    uint32_t size = table_size(count);
    memset(self->table, 0, size * sizeof *self->table);
    for (uint32_t i = 0; i < count; i++) {
        const iron_event *event = iron_world_event(world, i);
        uint64_t unit_key = iron_unit_key(world, event->unit);
        bool has_own_id = event->kind == IRON_EVENT_SIGNAL && unit_key == 0; /* from iron_call_emit, and no unit's */
        const uint64_t *known_by = self->stable_keys && !has_own_id ? &unit_key : NULL;
        uint64_t key = event_key(event, known_by, tick, 0);
        uint32_t occurrence = table_find(self->table, size, key)->value++;
        self->identities[i] = (event_identity){occurrence ? event_key(event, known_by, tick, occurrence) : key,
                                               unit_key, occurrence, false};
    }
}

/* Marks the events that the tick's last run had too, and retracts the rest of that run's. */
static void match_last_run(event_reporter *self, iron_tick tick, uint32_t count)
{
    event_list *undone = &self->undone;
    uint32_t end = list_end_of(undone, tick);
    if (end == undone->first) {
        return;
    }
    uint32_t size = table_size(count + 1);
    memset(self->table, 0, size * sizeof *self->table);
    for (uint32_t i = 0; i < count; i++) {
        table_find(self->table, size, self->identities[i].key)->value = i + 1;
    }
    for (; undone->first < end; undone->first++) {
        uint32_t found = table_find(self->table, size, undone->events[undone->first].info.key)->value;
        if (found) {
            self->identities[found - 1].known = true;
        } else {
            report(self, &undone->events[undone->first], IRON_RETRACTED, false);
        }
    }
}

static void predict(event_reporter *self, const tracked_event *tracked, bool known)
{
    if (!list_has_room(&self->pending, &tracked->event) && self->pending.first > 0) {
        list_compact(&self->pending);
    }
    INVARIANT(list_has_room(&self->pending, &tracked->event));
    list_add(&self->pending, tracked);
    if (!known) {
        report(self, tracked, IRON_PREDICTED, true);
    }
}

void reporter_ran(event_reporter *self, const iron_world *world, iron_tick tick, bool confirmed)
{
    const iron_world_info *state = iron_world_describe(world);
    uint32_t count = state->event_count;
    number_events(self, world, tick, count);
    match_last_run(self, tick, count);
    for (uint32_t i = 0; i < count; i++) {
        const event_identity *identity = &self->identities[i];
        tracked_event tracked = {
            {.tick = tick, .occurrence = identity->occurrence, .key = identity->key, .unit_key = identity->unit_key},
            *iron_world_event(world, i)};
        if (confirmed) {
            report(self, &tracked, IRON_CONFIRMED, !identity->known);
        } else {
            predict(self, &tracked, identity->known);
        }
    }
}

void reporter_confirm(event_reporter *self, iron_tick tick)
{
    event_list *pending = &self->pending;
    for (uint32_t end = list_end_of(pending, tick); pending->first < end; pending->first++) {
        report(self, &pending->events[pending->first], IRON_CONFIRMED, false);
    }
    if (pending->first == pending->count) {
        list_clear(pending);
    }
}

void reporter_rewind(event_reporter *self)
{
    if (self->pending.count > 0) {
        event_list spare = self->undone;
        self->undone = self->pending;
        self->pending = spare;
        list_clear(&self->pending);
    }
}

/* Keeps the order among the retractions, and among the rest. `undone` is spent, and has room for them all. */
static void put_retractions_first(event_reporter *self)
{
    tracked_event *reports = self->reports.events;
    tracked_event *set_aside = self->undone.events + self->undone.capacity;
    uint32_t others_start = self->reports.count;
    for (uint32_t i = self->reports.count; i-- > 0;) {
        if (reports[i].info.certainty == IRON_RETRACTED) {
            INVARIANT(set_aside > self->undone.events);
            *--set_aside = reports[i];
        } else {
            reports[--others_start] = reports[i];
        }
    }
    memcpy(reports, set_aside, others_start * sizeof *reports);
    for (uint32_t i = 0; i < self->reports.count; i++) {
        reports[i].info.event = &reports[i].event;
    }
}

void reporter_give_up(event_reporter *self)
{
    for (event_list *undone = &self->undone; undone->first < undone->count; undone->first++) {
        report(self, &undone->events[undone->first], IRON_RETRACTED, false);
    }
    if (self->stable_keys && self->reports.count > 0) {
        put_retractions_first(self);
    }
}
