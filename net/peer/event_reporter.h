/* Tells the game of each event once, though a rollback runs its tick many times. An event is known by a key made of
 * its tick, kind, unit, name and how many like it came before. When a tick runs again, a key that comes back is not
 * reported again, a new one is reported, and a missing one is retracted. Each that stands is confirmed with its
 * tick. */
#ifndef NET_PEER_EVENT_REPORTER_H
#define NET_PEER_EVENT_REPORTER_H

#include "net/common/session_core.h"

/* `info.event` is set only in a report, which never moves. */
typedef struct tracked_event {
    iron_session_event_info info;
    iron_event event;
} tracked_event;

/* Events in order of tick, with copies of their params. Those before `first` are spent. */
typedef struct event_list {
    tracked_event *events;
    iron_param *params;
    uint32_t first, count, capacity;
    uint32_t param_count, param_capacity;
} event_list;

typedef struct key_entry {
    uint64_t key;
    uint32_t value; /* 0 if the entry is empty */
} key_entry;

typedef struct event_identity {
    uint64_t key, unit_key;
    uint32_t occurrence;
    bool known;
} event_identity;

typedef struct event_reporter {
    event_list reports;         /* of this update */
    event_list pending;         /* predicted, in ticks that stand */
    event_list undone;          /* predicted, in ticks that were rewound and have not run again */
    event_identity *identities; /* of the events of the tick that has just run */
    key_entry *table;           /* finds one of those by its key */
    uint32_t tick_events;       /* the most in one tick */
    uint64_t dropped;
    bool stable_keys; /* as in the options */
} event_reporter;

/* The predicted ticks have room for `full_ticks` times max_events, which is at least 2. */
bool reporter_create(event_reporter *self, const session_core *core, uint32_t full_ticks);
void reporter_destroy(event_reporter *self, const session_core *core);

void reporter_begin_update(event_reporter *self);

/* Whether this update has reported so much that further ticks should wait for the next. */
bool reporter_is_busy(const event_reporter *self);

/* Whether another tick may be predicted: all its events are sure to fit beside those that wait to be confirmed. */
bool reporter_has_room(const event_reporter *self);

/* The world has just run `tick`, for the first time or again. */
void reporter_ran(event_reporter *self, const iron_world *world, iron_tick tick, bool confirmed);

/* `tick` was predicted rightly. */
void reporter_confirm(event_reporter *self, iron_tick tick);

/* Every predicted tick has been rewound. Those that will not run again are then given up, which is the last that an
 * update does. */
void reporter_rewind(event_reporter *self);
void reporter_give_up(event_reporter *self);

#endif
