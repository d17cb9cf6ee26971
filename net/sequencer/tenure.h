/* A sequencer's time in office, in a match that can be taken over. It puts a roster in the stream whenever the voters
 * or the seats change, confirms ticks only while it has the election's lease, and leaves by naming an heir. A successor
 * first gathers the others, so that their seats stay in the match. Without the option, none of this does anything. */
#ifndef NET_SEQUENCER_TENURE_H
#define NET_SEQUENCER_TENURE_H

#include "net/common/succession.h"
#include "net/sequencer/state.h"

/* Whether the start should wait for a player's address, without which it would not be among the first voters. */
bool tenure_awaits_address(const sequencer *self);

/* Takes office at the start of the match, with everyone who has given an address as a voter. */
void tenure_found(sequencer *self);

/* What a successor has of the match, besides the session's succession. */
typedef struct inheritance {
    int64_t confirmed, agreed; /* counts of ticks */
    const iron_input *inputs;  /* of the last frame */
} inheritance;

/* For a new sequencer: goes on from the end of the session's log. Then it takes office. */
void tenure_inherit(sequencer *self, const inheritance *from);

/* Begins the epoch in which the election says that this session leads. */
void tenure_take_office(sequencer *self);

void tenure_update(sequencer *self);

/* For whoever will start reading the stream here. */
void tenure_repeat_roster(sequencer *self);

/* A notice that came over a member's link. */
void tenure_take_notice(sequencer *self, member *who, const wire_notice *notice);

/* Fills in a welcome's part about taking over. */
void tenure_welcome(const sequencer *self, wire_welcome *welcome);

/* For a member that has just been admitted. One that returns is placed where its log ends, if it can go on there. */
void tenure_admit(sequencer *self, member *who, const wire_hello *hello);

/* Starts to hand the match over. False if there is nobody to take it. */
bool tenure_resign(sequencer *self);

/* Whether ticks may be confirmed now; whether the lack of a majority is worth telling. */
bool tenure_may_confirm(const sequencer *self);
bool tenure_is_in_doubt(const sequencer *self);

/* Whether a majority holds every confirmed tick, so that no successor can play one again. */
bool tenure_is_settled(const sequencer *self);

/* The open member that is this voter, or NULL. */
member *tenure_member(const sequencer *self, uint64_t id);

#endif
