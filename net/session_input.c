/* The public calls by which a peer's own seats give input and commands. */
#include "base/error.h"
#include "net/session.h"

#include <inttypes.h>

static local_player *find_local(const iron_session *session, uint32_t index)
{
    return index < session->core.hello.local_players ? &session->peer->locals[index] : NULL;
}

int32_t iron_session_local_seat(const iron_session *session, uint32_t index)
{
    const local_player *local = find_local(session, index);
    return local ? local->seat : -1;
}

iron_result iron_session_set_local_input(iron_session *session, uint32_t index, const iron_input *input,
                                         iron_error *error)
{
    local_player *local = find_local(session, index);
    if (!local) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no local player %" PRIu32 ": this peer has %" PRIu32,
                         index, session->core.hello.local_players);
    }
    if (!input) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the input is NULL");
    }
    local->presses |= session->peer->status.phase == MATCH_RUNNING ? input->buttons & ~local->input.buttons : 0;
    local->input = *input;
    return IRON_OK;
}

void iron_session_set_input(iron_session *session, const iron_input *input)
{
    (void)iron_session_set_local_input(session, 0, input, NULL);
}

/* NULL if the seat is not this peer's. A peer with one seat need not name it. */
static command_queue *queue_of_seat(const iron_session *session, uint32_t seat)
{
    local_player *local = NULL;
    for (uint32_t index = 0; (local = find_local(session, index)) != NULL; index++) {
        if (session->core.hello.local_players == 1 || (local->seat >= 0 && (uint32_t)local->seat == seat)) {
            return &local->commands;
        }
    }
    return NULL;
}

iron_result iron_session_command(iron_session *session, const iron_command *command, iron_error *error)
{
    const session_core *core = &session->core;
    const iron_command_info *declared = command ? iron_rules_command(core->rules, command->name) : NULL;
    if (!declared) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the rules have no such command");
    }
    bool from_host = command->player == IRON_HOST;
    if (from_host ? !session->sequencer : declared->host_only) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only the sequencer may send '%s' as the host",
                         iron_rules_text(core->rules, command->name));
    }
    if (!from_host && core->hello.spectator) {
        return error_set(error, IRON_ERROR_ARGUMENT, "this peer has no seat to send a command from");
    }
    command_queue *queue = from_host ? &session->sequencer->commands : queue_of_seat(session, command->player);
    if (!queue) {
        return error_set(error, IRON_ERROR_ARGUMENT, "seat %" PRIu32 " is not one of this peer's", command->player);
    }
    if (queue->count == COMMAND_QUEUE) {
        return error_set(error, IRON_ERROR_LIMIT, "%d commands are waiting already", COMMAND_QUEUE);
    }
    queue->commands[queue->count] = *command;
    queue->commands[queue->count++].reserved = 0;
    return IRON_OK;
}
