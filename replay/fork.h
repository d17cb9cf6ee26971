/* What net/ needs from a recorder beyond the public API. */
#ifndef REPLAY_FORK_H
#define REPLAY_FORK_H

#include "base/private_names.h"

#include <ironstep/replay.h>

/* Writes that the ticks from `tick` on are a fork. It does so at once, so that a replay which a crash cuts short cannot
 * pass for the original. Of several marks, the earliest stands. The recorder's next call reports a failure. */
void recorder_mark_fork(iron_recorder *recorder, iron_fork kind, iron_tick tick);

#endif
