/* Tells from round trips whether a queue is building on a link. The quickest trip of the last ten seconds or so is the
 * link's own. Whatever even the quickest of the latest few takes beyond that, it spent in a queue: jitter and loss slow
 * some trips, but a queue slows them all. */
#ifndef NET_WIRE_CONGESTION_H
#define NET_WIRE_CONGESTION_H

#include "base/private_names.h"

#include <stdint.h>

enum { CONGESTION_TRIPS = 4, CONGESTION_PROBES = 16 };

/* A byte of a stream whose acknowledgement will give a round trip. */
typedef struct congestion_probe {
    uint64_t offset, sent_us;
} congestion_probe;

/* All zero is a link of which nothing is known. */
typedef struct congestion {
    uint32_t trip_us, queue_us; /* the round trip now, and how much of it is a queue */

    uint64_t trip_count;
    uint32_t latest_us[CONGESTION_TRIPS];
    uint32_t least_us[2]; /* in this period, and in the one before */
    uint64_t period_us;   /* when this one began */

    uint32_t probe_count;
    congestion_probe probes[CONGESTION_PROBES]; /* oldest first */
} congestion;

/* Something that left at `sent_us` has just been answered. */
void congestion_note_trip(congestion *self, uint64_t sent_us, uint64_t now_us);

/* The same for a stream: the byte at `offset` leaves for the first time; all before `ack` have arrived. */
void congestion_note_sent(congestion *self, uint64_t offset, uint64_t now_us);
void congestion_note_ack(congestion *self, uint64_t ack, uint64_t now_us);

#endif
