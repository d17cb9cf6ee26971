#include "refusals.h"

#include "pack.h"

#include <ironstep/query.h>

#include <stdlib.h>

typedef struct name_list {
    view_glossary *glossary;
    text_buffer packed;
} name_list;

static void pack_costs(view_glossary *glossary, const iron_refusal_info *refusal, text_buffer *out)
{
    text_buffer costs = {0};
    for (uint32_t at = 0; at < refusal->cost_count; at++) {
        pack_count(&costs, view_name(glossary, refusal->costs[at].name));
        pack_signed(&costs, view_number(glossary, refusal->costs[at].value));
        pack_signed(&costs, view_number(glossary, refusal->held[at]));
    }
    pack_block(out, &costs);
}

static void pack_tags(const view_refusals *refusals, const iron_event *event, text_buffer *out)
{
    text_buffer tags = {0};
    iron_name name;
    bool wanted = event->flags & IRON_REFUSED_TAGS;
    for (uint32_t at = 0; wanted && (name = iron_rules_definition(refusals->glossary->rules, IRON_KIND_TAG, at));
         at++) {
        if (iron_unit_tag_count(refusals->world, event->unit, name)) {
            pack_count(&tags, view_name(refusals->glossary, name));
        }
    }
    pack_block(out, &tags);
}

static void list_if_running(void *user, const iron_ability_info *info)
{
    name_list *running = user;
    if (info->runs) {
        pack_count(&running->packed, view_name(running->glossary, info->runs_as));
    }
}

static void pack_running(const view_refusals *refusals, const iron_event *event, text_buffer *out)
{
    name_list running = {.glossary = refusals->glossary};
    if (event->flags & (IRON_REFUSED_GROUP | IRON_REFUSED_BLOCKED)) {
        iron_unit_abilities(refusals->world, event->unit, 0, list_if_running, &running);
    }
    pack_block(out, &running.packed);
}

/* In a tick with too many events, the newest give way to a fault, and their places are used again. */
static void forget_from(view_refusals *refusals, const iron_event *event)
{
    while (refusals->count > 0 && refusals->notes[refusals->count - 1].event >= event) {
        text_release(&refusals->notes[--refusals->count].packed);
    }
}

void view_refusals_note(void *user, const iron_refusal_info *refusal)
{
    view_refusals *refusals = user;
    view_refusal_note note = {.event = refusal->event};
    pack_signed(&note.packed, view_number(refusals->glossary, refusal->cooldown));
    pack_costs(refusals->glossary, refusal, &note.packed);
    pack_tags(refusals, note.event, &note.packed);
    pack_running(refusals, note.event, &note.packed);
    forget_from(refusals, note.event);
    refusals->notes = grow(refusals->notes, &refusals->capacity, refusals->count, sizeof note);
    refusals->notes[refusals->count++] = note;
}

void view_refusals_flush(view_refusals *refusals, text_buffer *out)
{
    const iron_event *last = iron_world_event(refusals->world, iron_world_describe(refusals->world)->event_count - 1);
    for (size_t at = 0; at < refusals->count; at++) {
        view_refusal_note *note = &refusals->notes[at];
        if (last && note->event <= last && note->event->kind == IRON_EVENT_ABILITY_FAILED) {
            pack_block(out, &note->packed);
        }
        text_release(&note->packed);
    }
    refusals->count = 0;
}

void view_refusals_release(view_refusals *refusals)
{
    for (size_t at = 0; at < refusals->count; at++) {
        text_release(&refusals->notes[at].packed);
    }
    free(refusals->notes);
}
