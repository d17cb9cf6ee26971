/* Cues, which tell the host to show something. One that loops or waits has a record, so that it is stopped exactly
 * once and a host that joins late can list it. */
#ifndef SIM_WORLD_EFFECTS_CUES_H
#define SIM_WORLD_EFFECTS_CUES_H

#include "sim/world/kernel/record_kind.h"

typedef struct cue {
    record head;
    int64_t unit, source, looping, due;
    chain of_unit;
    int64_t cause[];
} cue;

typedef struct cue_request {
    const tag_def *tag;
    param_list params;
    bool looping;
    iron_tick time; /* until it bursts or stops; 0 for at once, or for never */
} cue_request;

/* The record of a cue that lasts, or NULL. A burst can do without a unit: the script has none, and a victim may be
 * gone. */
cue *cue_start(iron_world *w, const context *c, int32_t id, const cue_request *request);

/* Loops the `cues` of an effect or a run, until it ends or cues_stop_own is called. */
void cues_start_own(iron_world *w, const context *c, unit *u, const tag_list *tags);
void cue_stop(iron_world *w, cue *row);
void cues_fire_due(iron_world *w);

extern const record_kind CUE_KIND;

#endif
