#include "cli/commands/bless/story.h"

#include "cli/describe/describe.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 3 };

/* What a player would notice, causes before their consequences. */
static const iron_event_kind notable[] = {
    IRON_EVENT_FAULT,
    IRON_EVENT_ABILITY_STARTED,
    IRON_EVENT_HIT,
    IRON_EVENT_SPAWNED,
    IRON_EVENT_MAILBOX_RESOLVED,
    IRON_EVENT_EFFECT_APPLIED,
    IRON_EVENT_ATTRIBUTE_CHANGED,
    IRON_EVENT_EFFECT_ENDED,
    IRON_EVENT_ABILITY_ENDED,
    IRON_EVENT_TAG_ADDED,
    IRON_EVENT_TAG_REMOVED,
    IRON_EVENT_LEVEL_CHANGED,
    IRON_EVENT_INVENTORY_CHANGED,
    IRON_EVENT_DESTROYED,
    IRON_EVENT_MATCH_ENDED,
};

static int order(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

/* Events are the same happening if these agree, whatever their amounts. */
static int compare_subjects(const iron_event *a, const iron_event *b)
{
    const uint64_t keys[][2] = {{(uint32_t)a->unit.id, (uint32_t)b->unit.id},
                                {(uint32_t)a->source.id, (uint32_t)b->source.id},
                                {a->name, b->name},
                                {a->ability, b->ability},
                                {a->effect, b->effect}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return order(keys[i][0], keys[i][1]);
}

typedef struct placed_event {
    const iron_event *event;
    uint32_t place;
} placed_event;

static int compare_placed(const void *first, const void *second)
{
    const placed_event *a = first;
    const placed_event *b = second;
    int subjects = compare_subjects(a->event, b->event);
    return subjects != 0 ? subjects : order(a->place, b->place);
}

/* The events of one kind, sorted, and then a NULL one. */
static placed_event *list_events(const iron_world *world, iron_event_kind kind)
{
    uint32_t total = iron_world_describe(world)->event_count;
    placed_event *list = allocate((size_t)total + 1, sizeof *list);
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        if (iron_world_event(world, i)->kind == kind) {
            list[count++] = (placed_event){iron_world_event(world, i), i};
        }
    }
    qsort(list, count, sizeof *list, compare_placed);
    return list;
}

/* An attribute's total follows from earlier changes, but an effect's is its duration. */
static bool same_amounts(const iron_event *a, const iron_event *b)
{
    return a->value == b->value && (a->kind != IRON_EVENT_EFFECT_APPLIED || a->total == b->total);
}

static bool was_told(const story *changes, const iron_event *event)
{
    for (size_t i = 0; i < changes->told_count; i++) {
        const iron_event *told = &changes->told[i];
        bool same_cause = told->ability == event->ability && told->effect == event->effect;
        if ((told->kind == event->kind && told->name == event->name && same_cause) ||
            (told->kind == IRON_EVENT_MAILBOX_RESOLVED && event->kind == IRON_EVENT_ATTRIBUTE_CHANGED && same_cause)) {
            return true;
        }
    }
    return false;
}

static void add_pair(text_buffer *line, iron_fix now, iron_fix was)
{
    describe_number(line, now);
    text_add(line, ", was ");
    describe_number(line, was);
}

static void tell_amount(text_buffer *line, const iron_world *world, const iron_event *was, const iron_event *now)
{
    const iron_rules *rules = iron_world_describe(world)->rules;
    char spare[NAME_TEXT_SIZE];
    iron_name cause = now->ability ? now->ability : now->effect;
    bool hurts = now->kind == IRON_EVENT_ATTRIBUTE_CHANGED && now->value < 0 && was->value < 0;
    if (cause && (now->kind == IRON_EVENT_MAILBOX_RESOLVED || hurts)) {
        bool own = hurts && now->source.id == now->unit.id;
        text_format(line, "%s %s ", name_text(rules, cause, spare), own ? "took" : "dealt");
        add_pair(line, hurts ? -now->value : now->value, hurts ? -was->value : was->value);
        text_format(line, " (%s %s ", name_text(rules, now->name, spare), hurts ? "of" : "to");
        describe_unit(line, world, now->unit);
        if (now->effect && now->effect != cause) {
            text_format(line, ", through %s", name_text(rules, now->effect, spare));
        }
        text_add(line, ")");
    } else if (now->kind == IRON_EVENT_EFFECT_APPLIED && now->value == was->value) {
        text_format(line, "%s lasts %lldt, was %lldt (on ", name_text(rules, now->name, spare),
                    (long long)(now->total / IRON_FIX_ONE), (long long)(was->total / IRON_FIX_ONE));
        describe_unit(line, world, now->unit);
        text_add(line, ")");
    } else {
        describe_event(line, world, now);
        text_add(line, "; was ");
        describe_number(line, was->value);
    }
}

/* One of the events may be NULL. Returns whether it was news. */
static bool tell(story *changes, const iron_world *const worlds[2], const iron_event *was, const iron_event *now)
{
    const iron_event *event = now ? now : was;
    if (!event || (was && now && same_amounts(was, now)) || was_told(changes, event)) {
        return false;
    }
    iron_tick tick = iron_world_describe(worlds[1])->tick;
    changes->first_tick = changes->told_count == 0 ? tick : changes->first_tick;
    changes->told[changes->told_count++] = *event;
    text_buffer *line = &changes->lines[changes->line_count++];
    text_format(line, "tick %lld: ", (long long)tick);
    if (was && now) {
        tell_amount(line, worlds[1], was, now);
    } else {
        text_add(line, now ? "new: " : "gone: ");
        describe_event(line, worlds[now != NULL], event);
    }
    return true;
}

static bool compare_kind(story *changes, const iron_world *const worlds[2], iron_event_kind kind)
{
    placed_event *before = list_events(worlds[0], kind);
    placed_event *after = list_events(worlds[1], kind);
    bool told = false;
    for (const placed_event *was = before, *now = after; !told && (was->event || now->event);) {
        int side = was->event ? -1 : 1;
        if (was->event && now->event) {
            side = compare_subjects(was->event, now->event);
        }
        told = tell(changes, worlds, side <= 0 ? was->event : NULL, side >= 0 ? now->event : NULL);
        was += side <= 0;
        now += side >= 0;
    }
    free(before);
    free(after);
    return told;
}

bool story_compare(story *changes, const iron_world *before, const iron_world *after)
{
    const iron_world *const worlds[2] = {before, after};
    bool told = iron_world_describe(before)->hash == iron_world_describe(after)->hash;
    for (size_t i = 0; i < COUNT_OF(notable) && !told; i++) {
        told = compare_kind(changes, worlds, notable[i]);
    }
    return changes->told_count < STORY_MOST_CHANGES;
}

void story_add_fields(story *changes, const iron_report *report)
{
    if (report->tick < 0 || (changes->told_count > 0 && changes->first_tick <= report->tick)) {
        return;
    }
    size_t count = report->field_count < MOST_FIELDS ? report->field_count : MOST_FIELDS;
    count = report->fields_tick == report->tick || changes->told_count == 0 ? count : 0;
    size_t lines = count ? count : 1;
    memmove(changes->lines + lines, changes->lines, changes->line_count * sizeof *changes->lines);
    memset(changes->lines, 0, lines * sizeof *changes->lines);
    changes->line_count += lines;
    if (count == 0) {
        text_format(&changes->lines[0], "tick %lld: the state first differs", (long long)report->tick);
    }
    for (uint32_t i = 0; i < count; i++) {
        const iron_mismatch *field = iron_report_field(report, i);
        text_format(&changes->lines[i], "tick %lld: %s is %s, was %s", (long long)report->fields_tick, field->path,
                    field->second, field->first);
    }
}

void story_add_outcome(story *changes, const iron_replay_info *before, const iron_rules *old_rules,
                       const iron_world_info *after)
{
    if (before->repaired || changes->line_count == 0 || (!before->ended && !after->ended)) {
        return;
    }
    text_buffer *line = &changes->lines[changes->line_count++];
    if (before->ended && after->ended && before->winner == after->winner && before->result == after->result) {
        text_add(line, "the outcome is the same");
        return;
    }
    bool same_winner =
        (before->ended ? before->winner : -IRON_FIX_ONE) == (after->ended ? after->winner : -IRON_FIX_ONE);
    text_add(line, same_winner ? "the outcome changed: " : "the winner changed: ");
    if (after->ended) {
        describe_outcome(line, after->rules, after->result, after->winner);
    }
    text_add(line, after->ended ? "; was " : "the match does not end; was ");
    if (before->ended) {
        describe_outcome(line, old_rules ? old_rules : after->rules, before->result, before->winner);
    }
    text_add(line, before->ended ? "" : "unfinished");
}

void story_release(story *changes)
{
    for (size_t i = 0; i < changes->line_count; i++) {
        text_release(&changes->lines[i]);
    }
    changes->line_count = 0;
}
