#include "log.h"

#include "pack.h"

enum { COLUMN_TICK, COLUMN_PATTERN, COLUMN_UNIT, COLUMN_SOURCE, COLUMN_INSTIGATOR, COLUMN_VALUE, COLUMN_REFUSAL };

/* The rest would say again what a neighbouring event, a graph or the arena shows. */
static bool worth_a_line(const iron_event *event)
{
    switch (event->kind) {
    case IRON_EVENT_ABILITY_CHECKED:
    case IRON_EVENT_ABILITY_COMMITTED:
    case IRON_EVENT_ABILITY_EXECUTED:
    case IRON_EVENT_SHAPE:
    case IRON_EVENT_VOLUME_ENDED:
        return false;
    default:
        return true;
    }
}

/* It takes an attribute from above 0 to 0 or less. If that attribute is life, the page calls it a kill. */
static bool empties(const iron_event *event)
{
    return event->kind == IRON_EVENT_ATTRIBUTE_CHANGED && event->total <= 0 && event->total > event->value;
}

static uint64_t pattern_key(const iron_event *event)
{
    const uint64_t members[] = {event->kind, event->flags,  event->name,   event->ability,
                                event->item, event->effect, empties(event)};
    uint64_t key = 0;
    for (size_t at = 0; at < COUNT_OF(members); at++) {
        key = (key ^ members[at]) * UINT64_C(0x9e3779b97f4a7c15);
        key ^= key >> 29;
    }
    return key;
}

static void add_flags(json_writer *json, const iron_event *event)
{
    json_array(json, "flags");
    if (event->kind == IRON_EVENT_ABILITY_FAILED) {
        for (uint32_t bit = 1; bit && bit <= event->flags; bit <<= 1) {
            if (event->flags & bit) {
                json_string(json, NULL, iron_event_flag_text(event->kind, bit));
            }
        }
    } else if (event->flags && iron_event_flag_text(event->kind, event->flags)) {
        json_string(json, NULL, iron_event_flag_text(event->kind, event->flags));
    }
    json_array_end(json);
}

static uint32_t pattern_of(view_log *log, const iron_event *event)
{
    uint32_t known = log->pattern_keys.count;
    uint32_t index = key_index_index(&log->pattern_keys, pattern_key(event));
    if (index == known) {
        json_writer *json = &log->patterns;
        json_object(json, NULL);
        json_string(json, "kind", iron_event_kind_text(event->kind));
        add_flags(json, event);
        json_unsigned(json, "bits", event->flags);
        json_bool(json, "instant", event->kind == IRON_EVENT_EFFECT_APPLIED && !event->handle);
        json_bool(json, "empties", empties(event));
        json_integer(json, "name", view_name(log->glossary, event->name));
        json_integer(json, "ability", view_name(log->glossary, event->ability));
        json_integer(json, "item", view_name(log->glossary, event->item));
        json_integer(json, "effect", view_name(log->glossary, event->effect));
        json_object_end(json);
    }
    return index;
}

/* 0 and 1 are two likely units. Anything else is 2 more than the id, with its sign in the lowest bit. */
static void pack_unit(text_buffer *column, iron_unit unit, iron_unit likely, iron_unit next_likely)
{
    int64_t id = unit.id;
    uint64_t plain = (uint64_t)(id < 0 ? -2 * id - 1 : 2 * id) + 2;
    pack_count(column, id == likely.id ? 0 : id == next_likely.id ? 1 : plain);
}

static void add_event(view_log *log, const iron_event *event, iron_tick tick)
{
    text_buffer *columns = log->columns;
    pack_count(&columns[COLUMN_TICK], (uint64_t)(tick - log->tick));
    pack_count(&columns[COLUMN_PATTERN], pattern_of(log, event));
    pack_unit(&columns[COLUMN_UNIT], event->unit, log->unit, log->source);
    pack_unit(&columns[COLUMN_SOURCE], event->source, event->unit, log->source);
    pack_unit(&columns[COLUMN_INSTIGATOR], event->instigator, event->source, event->unit);
    pack_signed(&columns[COLUMN_VALUE], event->kind == IRON_EVENT_HIT ? 0 : view_number(log->glossary, event->value));
    log->tick = tick;
    log->unit = event->unit;
    log->source = event->source;
    log->count++;
}

void view_log_add(view_log *log, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    const iron_event *event;
    for (uint32_t at = 0; (event = iron_world_event(world, at)); at++) {
        if (worth_a_line(event)) {
            add_event(log, event, info->tick);
        }
    }
    view_refusals_flush(&log->refusals, &log->columns[COLUMN_REFUSAL]);
    log->dropped += info->events_dropped;
}

size_t view_log_size(const view_log *log)
{
    size_t size = log->patterns.text.size;
    for (size_t at = 0; at < VIEW_LOG_COLUMNS; at++) {
        size += log->columns[at].size;
    }
    return size;
}

void view_log_close(view_log *log, json_writer *json, text_buffer *out)
{
    json_unsigned(json, "eventCount", log->count);
    json_unsigned(json, "eventsDropped", log->dropped);
    json_array(json, "patterns");
    json_raw(json, NULL, text_string(&log->patterns.text));
    json_array_end(json);
    for (size_t at = 0; at < VIEW_LOG_COLUMNS; at++) {
        pack_block(out, &log->columns[at]);
    }
    text_release(&log->patterns.text);
    key_index_release(&log->pattern_keys);
    view_refusals_release(&log->refusals);
}
