/* The public calls of the lobby. */
#include "base/error.h"
#include "net/session.h"

#include <inttypes.h>

iron_result iron_session_post(iron_session *session, uint32_t to, const void *data, size_t size, iron_error *error)
{
    lobby *own = &session->core.lobby;
    if (!data && size > 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the message is NULL");
    }
    if (size > IRON_MAX_MESSAGE) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the message has %" PRIu64 " bytes, and may have %d",
                         (uint64_t)size, IRON_MAX_MESSAGE);
    }
    if (to != IRON_EVERYONE && !lobby_find(own, to)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "no peer has the id %" PRIu32, to);
    }
    if (session->core.info.end_reason != IRON_END_NONE) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the session is over");
    }
    if (lobby_link_room(&own->link) < LOBBY_RECORD_SIZE) {
        return error_set(error, IRON_ERROR_LIMIT, "too many messages are waiting to be sent");
    }
    lobby_link_add_message(&own->link, &(lobby_message){.to = to, .data = data, .size = size});
    return IRON_OK;
}

const iron_message_info *iron_session_message(const iron_session *session, uint32_t index)
{
    const lobby *own = &session->core.lobby;
    return index < own->message_count ? &own->messages[index].info : NULL;
}

const iron_peer_info *iron_session_peer(const iron_session *session, uint32_t index)
{
    const lobby *own = &session->core.lobby;
    return index < own->peer_count ? &own->peers[index].info : NULL;
}

iron_result iron_session_start(iron_session *session, iron_error *error)
{
    sequencer *sequencing = session->sequencer;
    if (!sequencing) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only the sequencer can start the match");
    }
    if (!session->core.options.manual_start) {
        return error_set(error, IRON_ERROR_ARGUMENT, "without manual_start, the match starts by itself");
    }
    if (sequencing->started || sequencing->end_reason != IRON_END_NONE) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the match has already %s",
                         sequencing->end_reason != IRON_END_NONE ? "ended" : "started");
    }
    if (sequencing->present == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "no player is ready yet");
    }
    sequencing->start_wanted = true;
    return IRON_OK;
}
