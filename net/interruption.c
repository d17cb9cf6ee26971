#include "net/interruption.h"

/* Long enough that a run of losses shows nothing. The first leaves time for the news to travel within a second. */
enum { OVERDUE_US = 400000, SILENT_US = 500000 };

static void watch_seats(iron_session *session)
{
    iron_session_info *info = &session->core.info;
    if (info->awaited == 0 || session->sequencer->confirmed != session->flowing_ticks) {
        session->flowing_ticks = session->sequencer->confirmed;
        session->flowing_us = session->core.now_us;
    }
    info->interrupted = session->core.now_us - session->flowing_us >= OVERDUE_US;
    info->interrupted_by = info->interrupted ? info->awaited : 0;
}

/* A peer that joins late is sent nothing while the sequencer finds it a snapshot, so silence counts from its status. */
static void watch_sequencer(iron_session *session)
{
    iron_session_info *info = &session->core.info;
    const peer *own_peer = session->peer;
    bool in_match = own_peer->status.serial > 0 && own_peer->state < PEER_LEAVING;
    bool silent = session->core.now_us - own_peer->channel.heard_us >= SILENT_US;
    info->interrupted_by = in_match && !silent ? own_peer->status.interrupted_by : 0;
    info->interrupted = (in_match && silent) || info->interrupted_by != 0;
}

void interruption_update(iron_session *session)
{
    (session->sequencer ? watch_seats : watch_sequencer)(session);
}
