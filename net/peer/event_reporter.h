/* Turns the events of ticks that may run many times into reports that each come once: predicted, then confirmed or
 * retracted. */
#ifndef NET_PEER_EVENT_REPORTER_H
#define NET_PEER_EVENT_REPORTER_H

#include "net/common/session_core.h"

/* `info.event` is set only in a report, which never moves. */
typedef struct event_item {
    iron_session_event_info info;
    iron_event event;
} event_item;

/* Events in order of tick, with copies of their params. Those before `first` are spent. */
typedef struct event_list {
    event_item *items;
    iron_param *params;
    uint32_t first, count, capacity;
    uint32_t param_count, param_capacity;
} event_list;

typedef struct bulletin_slot {
    uint64_t key;
    uint32_t value; /* 0 if the slot is empty */
} bulletin_slot;

typedef struct bulletin_mark {
    uint64_t key;
    uint32_t occurrence;
    bool known;
} bulletin_mark;

typedef struct bulletin {
    event_list reports;   /* of this update */
    event_list pending;   /* predicted, in ticks that stand */
    event_list undone;    /* predicted, in ticks that were rewound and have not run again */
    bulletin_mark *marks; /* scratch for one tick, as is the table */
    bulletin_slot *table;
    bool incomplete; /* a predicted tick had more events than fit, so it must run again to be confirmed */
    uint64_t dropped;
} bulletin;

bool bulletin_create(bulletin *board, const net_context *context);
void bulletin_destroy(bulletin *board, const net_context *context);

void bulletin_begin_update(bulletin *board);

/* Whether this update has reported so much that further ticks should wait for the next. */
bool bulletin_is_busy(const bulletin *board);

/* The world has just run `tick`, for the first time or again. */
void bulletin_ran(bulletin *board, const iron_world *world, iron_tick tick, bool confirmed);

/* `tick` was predicted rightly. */
void bulletin_confirm(bulletin *board, iron_tick tick);

/* Every predicted tick has been rewound. Those that will not run again are then given up. */
void bulletin_rewind(bulletin *board);
void bulletin_give_up(bulletin *board);

#endif
