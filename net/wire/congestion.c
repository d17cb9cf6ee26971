#include "net/wire/congestion.h"

#include <string.h>

enum {
    PERIOD_US = 5000000, /* so a route that has become longer passes for a queue for at most twice this */
    PROBE_GAP_US = 30000,
    LONGEST_TRIP_US = 10000000
};

static uint32_t least_of(const uint32_t *values, uint64_t count)
{
    uint32_t least = values[0];
    for (uint64_t i = 1; i < count; i++) {
        least = values[i] < least ? values[i] : least;
    }
    return least;
}

void congestion_note_trip(congestion *self, uint64_t sent_us, uint64_t now_us)
{
    uint32_t trip_us = now_us - sent_us < LONGEST_TRIP_US ? (uint32_t)(now_us - sent_us) : LONGEST_TRIP_US;
    if (self->trip_count == 0 || now_us - self->period_us >= PERIOD_US) {
        self->least_us[1] = self->trip_count == 0 ? trip_us : self->least_us[0];
        self->least_us[0] = trip_us;
        self->period_us = now_us;
    }
    self->least_us[0] = trip_us < self->least_us[0] ? trip_us : self->least_us[0];
    self->latest_us[self->trip_count++ % CONGESTION_TRIPS] = trip_us;
    self->trip_us =
        least_of(self->latest_us, self->trip_count < CONGESTION_TRIPS ? self->trip_count : CONGESTION_TRIPS);
    uint32_t own_us = least_of(self->least_us, 2);
    self->queue_us = self->trip_us > own_us ? self->trip_us - own_us : 0;
}

void congestion_note_sent(congestion *self, uint64_t offset, uint64_t now_us)
{
    if (self->probe_count > 0 && now_us - self->probes[self->probe_count - 1].sent_us < PROBE_GAP_US) {
        return;
    }
    /* With no room the newest gives way, since the oldest are the next to be answered. */
    self->probe_count -= self->probe_count == CONGESTION_PROBES;
    self->probes[self->probe_count++] = (congestion_probe){offset, now_us};
}

/* Only the newest that it answers counts. The others waited for a loss to be made good. */
void congestion_note_ack(congestion *self, uint64_t ack, uint64_t now_us)
{
    uint32_t answered = 0;
    while (answered < self->probe_count && self->probes[answered].offset < ack) {
        answered++;
    }
    if (answered > 0) {
        congestion_note_trip(self, self->probes[answered - 1].sent_us, now_us);
        self->probe_count -= answered;
        memmove(self->probes, self->probes + answered, self->probe_count * sizeof *self->probes);
    }
}
