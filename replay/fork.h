/* What net/ needs from a recorder beyond the public API. */
#ifndef REPLAY_FORK_H
#define REPLAY_FORK_H

#include "base/private_names.h"

#include <ironstep/replay.h>

/* Has the end record say that the ticks from `tick` on are a fork. Of several marks, the earliest stands. */
void recorder_mark_fork(iron_recorder *recorder, iron_fork kind, iron_tick tick);

#endif
