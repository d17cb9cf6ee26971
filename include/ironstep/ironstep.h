/* All of libironstep. */
#ifndef IRONSTEP_H
#define IRONSTEP_H

#include "base.h"
#include "event.h"
#include "extension.h"
#include "field.h"
#include "fix.h"
#include "frame.h"
#include "netsim.h"
#include "obstacle.h"
#include "query.h"
#include "replay.h"
#include "rules.h"
#include "scenario.h"
#include "session.h"
#include "sight.h"
#include "state.h"
#include "tracker.h"
#include "world.h"

#endif
