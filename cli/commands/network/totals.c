#include "cli/commands/network/totals.h"

#include "cli/describe/describe.h"

#include <ironstep/fix.h>

iron_fix totals_bytes_a_tick(const iron_session_info *info, iron_tick first_tick)
{
    int64_t ticks = info->confirmed_tick + 1 - first_tick;
    int64_t bytes = (int64_t)(info->sent_bytes + info->sent_datagrams * IRON_DATAGRAM_OVERHEAD);
    return ticks > 0 ? (bytes * 10 + ticks / 2) / ticks * (IRON_FIX_ONE / 10) : 0;
}

void json_seat(json_writer *json, int32_t seat)
{
    if (seat < 0) {
        json_raw(json, "player", "null");
    } else {
        json_integer(json, "player", seat);
    }
}

void json_totals_members(json_writer *json, const iron_session_info *info, iron_tick first_tick)
{
    json_bool(json, "host", info->role != IRON_ROLE_PLAYER && info->role != IRON_ROLE_SPECTATOR);
    if ((info->local_seats & (info->local_seats - 1)) != 0) {
        json_seats(json, "seats", info->local_seats);
    }
    json_integer(json, "ticks", info->confirmed_tick + 1);
    if (info->world) {
        const iron_world_info *state = iron_world_describe(info->world);
        json_hash(json, "final_hash", info->confirmed_hash);
        json_outcome_members(json, state->rules, state->ended, state->result, state->winner);
    }
    if (info->takeover) {
        json_unsigned(json, "epoch", info->epoch);
        json_bool(json, "forked", info->forked);
    }
    json_unsigned(json, "rollbacks", info->rollbacks);
    json_unsigned(json, "stalls", info->stalls);
    json_fix(json, "sent_bytes_per_tick", totals_bytes_a_tick(info, first_tick));
    json_unsigned(json, "input_delay", info->input_delay);
}
