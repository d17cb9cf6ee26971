#include "cli/commands/network/match.h"

#include "base/os/file.h"
#include "base/os/program/interrupt.h"
#include "cli/text/console.h"

#ifdef IRON_NO_UDP

int match_run(const cli_arguments *arguments, iron_role role)
{
    (void)arguments;
    (void)role;
    return fail(STATUS_UNSUPPORTED, "this build has no UDP driver; netsim plays a match over simulated links");
}

#else

#include <stdlib.h>

enum { TURNS_A_TICK = 4, LONGEST_TURN_US = 4000 };

/* A first request to stop says goodbye to the others; a second does not wait for their answer. */
static iron_result play(match *self, iron_error *error)
{
    const iron_session_info *info = iron_session_describe(self->session);
    uint64_t turn_us = 1000000 / TURNS_A_TICK / iron_rules_describe(self->rules)->tick_rate;
    bool leaving = false;
    while (info->state != IRON_SESSION_ENDED && os_interrupt_requests() < 2) {
        uint64_t now_us = iron_udp_now_us();
        if (os_interrupt_requests() && !leaving) {
            iron_session_leave(self->session);
            leaving = true;
        }
        if (iron_udp_receive(self->udp, self->session, now_us, error) != IRON_OK) {
            return error->result;
        }
        if (info->state == IRON_SESSION_ELECTING && argument_given(self->arguments, "fork")) {
            (void)iron_session_fork(self->session, NULL);
        }
        iron_session_update(self->session, now_us);
        iron_udp_send(self->udp, self->session);
        announce_turn(self, now_us);
        chat_turn(self, now_us);
        iron_udp_wait(self->udp, turn_us < LONGEST_TURN_US ? turn_us : LONGEST_TURN_US);
    }
    return IRON_OK;
}

/* With nobody left to wait for, the session ends at once, and finishes its replay. */
static void hang_up(const match *self)
{
    const iron_session_info *info = iron_session_describe(self->session);
    if (info->state == IRON_SESSION_ENDED) {
        return;
    }
    iron_session_leave(self->session);
    for (uint32_t link = 0; link < info->link_count; link++) {
        iron_session_disconnect(self->session, link);
    }
    while (info->state != IRON_SESSION_ENDED) {
        iron_session_update(self->session, iron_udp_now_us());
    }
}

/* A token file that the user did not name lasts as long as there is a seat to come back to. */
static void forget_spent_token(const match *self)
{
    iron_end_reason reason = iron_session_describe(self->session)->end_reason;
    bool spent = reason == IRON_END_FINISHED || reason == IRON_END_HOST_LEFT || reason == IRON_END_KICKED;
    if (self->token_path && !argument_given(self->arguments, "token") &&
        (spent || (self->token_is_new && !self->admitted))) {
        os_remove(self->token_path);
    }
}

static int play_to_end(match *self)
{
    iron_error error;
    iron_result result = play(self, &error);
    hang_up(self);
    recording_settle(self);
    forget_spent_token(self);
    int status = announce_end(self, result == IRON_OK ? NULL : &error);
    return self->inputs ? status_worse(status, input_source_status(self->inputs)) : status;
}

int match_run(const cli_arguments *arguments, iron_role role)
{
    match *self = allocate(1, sizeof *self);
    self->arguments = arguments;
    self->role = role;
    self->json = argument_given(arguments, "json");
    int status = match_open(self);
    if (status == STATUS_OK) {
        os_interrupt_count_requests();
        status = role_joins(role) ? STATUS_OK : announce_invite(self);
    }
    if (status == STATUS_OK) {
        status = play_to_end(self);
    } else if (self->session) {
        hang_up(self);
        recording_settle(self);
    }
    match_close(self);
    free(self);
    return status;
}

#endif
