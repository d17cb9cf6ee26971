#include "net/peer/event_reporter.h"

#include "base/hash.h"
#include "base/memory.h"

enum { PARAMS_PER_EVENT = 4 };

static bool list_create(event_list *list, const iron_allocator *allocator, uint32_t capacity)
{
    list->capacity = capacity;
    list->param_capacity = capacity * PARAMS_PER_EVENT;
    list->items = memory_take(allocator, capacity * sizeof *list->items);
    list->params = memory_take(allocator, list->param_capacity * sizeof *list->params);
    return list->items && list->params;
}

static void list_destroy(event_list *list, const iron_allocator *allocator)
{
    memory_release(allocator, list->items);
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
static event_item *list_add(event_list *list, const event_item *item)
{
    event_item copy = *item;
    copy.event.params = list->params + list->param_count;
    if (copy.event.param_count > 0) {
        memmove(list->params + list->param_count, item->event.params, copy.event.param_count * sizeof(iron_param));
    }
    list->param_count += copy.event.param_count;
    list->items[list->count] = copy;
    return &list->items[list->count++];
}

static void list_compact(event_list *list)
{
    uint32_t first = list->first;
    uint32_t count = list->count;
    list_clear(list);
    for (uint32_t i = first; i < count; i++) {
        list_add(list, &list->items[i]);
    }
}

/* Where the items up to `tick` end. */
static uint32_t list_end_of(const event_list *list, iron_tick tick)
{
    uint32_t end = list->first;
    while (end < list->count && list->items[end].info.tick <= tick) {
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

bool bulletin_create(bulletin *board, const net_context *context)
{
    const iron_allocator *allocator = &context->options.allocator;
    uint32_t most = context->options.max_events;
    board->marks = memory_take(allocator, most * sizeof *board->marks);
    board->table = memory_take(allocator, table_size(2 * most) * sizeof *board->table);
    /* An update may report nearly a full list, then a full tick, and then retract one list and predict another. */
    return board->marks && board->table && list_create(&board->reports, allocator, 4 * most) &&
           list_create(&board->pending, allocator, most) && list_create(&board->undone, allocator, most);
}

void bulletin_destroy(bulletin *board, const net_context *context)
{
    const iron_allocator *allocator = &context->options.allocator;
    memory_release(allocator, board->marks);
    memory_release(allocator, board->table);
    list_destroy(&board->reports, allocator);
    list_destroy(&board->pending, allocator);
    list_destroy(&board->undone, allocator);
}

void bulletin_begin_update(bulletin *board)
{
    list_clear(&board->reports);
}

bool bulletin_is_busy(const bulletin *board)
{
    return board->reports.count >= board->pending.capacity ||
           board->reports.param_count >= board->pending.param_capacity;
}

static void report(bulletin *board, const event_item *item, iron_certainty certainty, bool first)
{
    if (!list_has_room(&board->reports, &item->event)) {
        board->dropped++;
        return;
    }
    event_item *copy = list_add(&board->reports, item);
    copy->info.certainty = certainty;
    copy->info.first = first;
    copy->info.event = &copy->event;
}

static bulletin_slot *table_find(bulletin_slot *table, uint32_t size, uint64_t key)
{
    uint32_t at = (uint32_t)key & (size - 1);
    while (table[at].value != 0 && table[at].key != key) {
        at = (at + 1) & (size - 1);
    }
    table[at].key = key;
    return &table[at];
}

static uint64_t event_key(const iron_event *event, iron_tick tick, uint32_t occurrence)
{
    uint8_t bytes[32];
    le64_store(bytes, (uint64_t)tick);
    le64_store(bytes + 8, (uint64_t)event->kind << 32 | (uint32_t)event->unit.id);
    le64_store(bytes + 16, event->name);
    le64_store(bytes + 24, occurrence);
    return XXH3_64bits(bytes, sizeof bytes);
}

/* Gives each of the tick's events its occurrence and key. The table counts events by the key of their first. */
static void number_events(bulletin *board, const iron_world *world, iron_tick tick, uint32_t count)
{
    uint32_t size = table_size(count);
    memset(board->table, 0, size * sizeof *board->table);
    for (uint32_t i = 0; i < count; i++) {
        const iron_event *event = iron_world_event(world, i);
        uint64_t key = event_key(event, tick, 0);
        uint32_t occurrence = table_find(board->table, size, key)->value++;
        board->marks[i] = (bulletin_mark){occurrence ? event_key(event, tick, occurrence) : key, occurrence, false};
    }
}

/* Marks the events that the tick's last run had too, and retracts the rest of that run's. */
static void match_last_run(bulletin *board, iron_tick tick, uint32_t count)
{
    event_list *undone = &board->undone;
    uint32_t end = list_end_of(undone, tick);
    if (end == undone->first) {
        return;
    }
    uint32_t size = table_size(count + 1);
    memset(board->table, 0, size * sizeof *board->table);
    for (uint32_t i = 0; i < count; i++) {
        table_find(board->table, size, board->marks[i].key)->value = i + 1;
    }
    for (; undone->first < end; undone->first++) {
        uint32_t found = table_find(board->table, size, undone->items[undone->first].info.key)->value;
        if (found) {
            board->marks[found - 1].known = true;
        } else {
            report(board, &undone->items[undone->first], IRON_RETRACTED, false);
        }
    }
}

static void predict(bulletin *board, const event_item *item, bool known)
{
    if (!list_has_room(&board->pending, &item->event) && board->pending.first > 0) {
        list_compact(&board->pending);
    }
    if (!list_has_room(&board->pending, &item->event) || (!known && !list_has_room(&board->reports, &item->event))) {
        board->incomplete = true;
        if (known) {
            report(board, item, IRON_RETRACTED, false);
        }
        return;
    }
    list_add(&board->pending, item);
    if (!known) {
        report(board, item, IRON_PREDICTED, true);
    }
}

void bulletin_ran(bulletin *board, const iron_world *world, iron_tick tick, bool confirmed)
{
    const iron_world_info *state = iron_world_describe(world);
    uint32_t count = state->event_count;
    number_events(board, world, tick, count);
    match_last_run(board, tick, count);
    for (uint32_t i = 0; i < count; i++) {
        const bulletin_mark *mark = &board->marks[i];
        event_item item = {{.tick = tick, .occurrence = mark->occurrence, .key = mark->key},
                           *iron_world_event(world, i)};
        if (confirmed) {
            report(board, &item, IRON_CONFIRMED, !mark->known);
        } else {
            predict(board, &item, mark->known);
        }
    }
    board->dropped += confirmed ? state->events_dropped : 0;
    board->incomplete = board->incomplete || (!confirmed && state->events_dropped > 0);
}

void bulletin_confirm(bulletin *board, iron_tick tick)
{
    event_list *pending = &board->pending;
    for (uint32_t end = list_end_of(pending, tick); pending->first < end; pending->first++) {
        report(board, &pending->items[pending->first], IRON_CONFIRMED, false);
    }
    if (pending->first == pending->count) {
        list_clear(pending);
    }
}

void bulletin_rewind(bulletin *board)
{
    board->incomplete = false;
    if (board->pending.count > 0) {
        event_list spare = board->undone;
        board->undone = board->pending;
        board->pending = spare;
        list_clear(&board->pending);
    }
}

void bulletin_give_up(bulletin *board)
{
    for (event_list *undone = &board->undone; undone->first < undone->count; undone->first++) {
        report(board, &undone->items[undone->first], IRON_RETRACTED, false);
    }
}
