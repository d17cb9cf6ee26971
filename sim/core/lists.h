/* Lists of records, linked through the journal so that rewinding restores them. A record that leaves a list keeps its
 * link to the next, so a walk survives hooks that remove anything: it only has to skip what is no longer live. */
#ifndef SIM_CORE_LISTS_H
#define SIM_CORE_LISTS_H

#include "sim/core/state.h"

/* Walks the live records of an ordered list, oldest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot stand in them */
#define EACH(s, type, name, in_list, member)                                                                           \
    for (type *name = row_at(s, (in_list).first); name; name = row_at(s, name->member.next))                           \
        if (is_live(name))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void *member_at(const state *s, row_link at, size_t offset)
{
    return (char *)(s->cells + at) + offset;
}

/* Records of different tables may share an id, and tables lie in their order. */
static inline bool comes_after(const state *s, row_link one, row_link other)
{
    return s->cells[one] > s->cells[other] || (s->cells[one] == s->cells[other] && one > other);
}

/* `place` is a member of `row`. The list stays sorted by id. */
static ALWAYS_INLINE void list_insert(state *s, list *into, void *row, chain *place)
{
    size_t offset = (size_t)((char *)place - (char *)row);
    row_link at = (row_link)((int64_t *)row - s->cells);
    chain links = {into->last, 0};
    while (links.previous && comes_after(s, links.previous, at)) {
        links.next = links.previous;
        links.previous = ((chain *)member_at(s, links.previous, offset))->previous;
    }
    row_link *before = links.previous ? &((chain *)member_at(s, links.previous, offset))->next : &into->first;
    row_link *after = links.next ? &((chain *)member_at(s, links.next, offset))->previous : &into->last;
    change *next = s->next_change;
    PUT(next, *place, links);
    PUT(next, *before, at);
    PUT(next, *after, at);
    state_end_group(s, next);
}

static inline void list_remove(state *s, list *from, void *row, const chain *place)
{
    size_t offset = (size_t)((const char *)place - (char *)row);
    row_link *before = place->previous ? &((chain *)member_at(s, place->previous, offset))->next : &from->first;
    row_link *after = place->next ? &((chain *)member_at(s, place->next, offset))->previous : &from->last;
    change *next = s->next_change;
    PUT(next, *before, place->next);
    PUT(next, *after, place->previous);
    state_end_group(s, next);
}

static inline uint32_t word_number(const state *s, const row_link *word)
{
    return (uint32_t)(word - (const row_link *)s->cells);
}

/* These two add to a group of changes. */
static ALWAYS_INLINE change *ring_enter(const state *s, change *next, row_link *head, void *row, ring *place)
{
    ring links = {*head, word_number(s, head)};
    if (links.next) {
        ring *follower = member_at(s, links.next, (size_t)((char *)place - (char *)row));
        PUT(next, follower->linked_from, word_number(s, &place->next));
    }
    PUT(next, *place, links);
    PUT(next, *head, (row_link)((int64_t *)row - s->cells));
    return next;
}

static ALWAYS_INLINE change *ring_leave(const state *s, change *next, void *row, const ring *place)
{
    row_link *holder = (row_link *)s->cells + place->linked_from;
    if (place->next) {
        ring *follower = member_at(s, place->next, (size_t)((const char *)place - (char *)row));
        PUT(next, follower->linked_from, place->linked_from);
    }
    PUT(next, *holder, place->next);
    return next;
}

/* The order of a ring is an accident of history. Sort what comes out of one before it can matter. */
static inline void ring_insert(state *s, row_link *head, void *row, ring *place)
{
    state_end_group(s, ring_enter(s, s->next_change, head, row, place));
}

static inline void ring_remove(state *s, void *row, const ring *place)
{
    state_end_group(s, ring_leave(s, s->next_change, row, place));
}

#endif
