/* Tells the caller when a match has stopped for someone, and for whom. The sequencer sees whose input is overdue, and
 * passes that on in its statuses. A peer sees for itself when the sequencer falls silent. */
#ifndef NET_INTERRUPTION_H
#define NET_INTERRUPTION_H

#include "net/session.h"

/* Sets `interrupted` and `interrupted_by` in the session's info. Call it at the end of an update. */
void interruption_update(iron_session *session);

#endif
