/* What one peer of a match has come to, as netsim, host, join and relay print it. */
#ifndef CLI_COMMANDS_NETWORK_TOTALS_H
#define CLI_COMMANDS_NETWORK_TOTALS_H

#include "cli/text/json.h"

#include <ironstep/session.h>

/* Over the ticks from `first_tick`, with what IPv4, UDP and DTLS add, to the nearest tenth. */
iron_fix totals_bytes_a_tick(const iron_session_info *info, iron_tick first_tick);

/* The member `player`: the seat, or null. */
void json_seat(json_writer *json, int32_t seat);

void json_totals_members(json_writer *json, const iron_session_info *info, iron_tick first_tick);

#endif
