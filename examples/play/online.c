/* Over UDP: a session owns the world, and predicts, rolls back and records it. */
#include "play.h"

#include <inttypes.h>
#include <ironstep/udp.h>
#include <stdio.h>
#include <string.h>

static const play_options *settings;
static iron_udp *udp;
static iron_session *session;
static const iron_session_info *info;
static uint64_t epoch;

static void log_line(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static bool start(const play_options *options, const iron_rules *rules, iron_error *error)
{
    iron_udp_options network;
    iron_udp_options_init(&network, sizeof network);
    network.address = options->listen;
    settings = options;

    iron_session_options match;
    iron_session_options_init(&match, sizeof match);
    match.role = options->host ? IRON_ROLE_HOST : options->spectate ? IRON_ROLE_SPECTATOR : IRON_ROLE_PLAYER;
    match.players = options->players ? (uint32_t)options->players : 2;
    match.seed = (uint64_t)options->seed;
    match.ticks = options->ticks;
    match.input_delay = options->delay;
    match.deadline_ms = 200;
    match.takeover = true;
    match.stable_keys = true;
    match.record_path = options->output;
    match.notify = log_line;

    iron_result opened = options->host ? iron_udp_listen(&network, &udp, error)
                                       : iron_udp_connect(options->invite, &network, &udp, error);
    if (opened != IRON_OK || iron_udp_identify(udp, options->token, &match, error) != IRON_OK ||
        iron_session_create(rules, &match, &session, error) != IRON_OK) {
        return false;
    }
    info = iron_session_describe(session);
    if (options->host) {
        printf("%s\n", iron_udp_describe(udp)->invite);
        fflush(stdout);
    }
    return true;
}

static bool turn(iron_error *error)
{
    uint64_t now_us = iron_udp_now_us();
    if (iron_udp_receive(udp, session, now_us, error) != IRON_OK) {
        return false;
    }
    iron_session_update(session, now_us);
    iron_udp_send(udp, session);
    if (epoch != info->epoch && info->state == IRON_SESSION_RUNNING) {
        epoch = info->epoch;
        printf("%s\n",
               info->role == IRON_ROLE_HOST ? iron_udp_describe(udp)->invite : "another player is the host now");
        fflush(stdout);
    }

    /* A rollback runs ticks again, and their events with them. Each is `first` only once. */
    const iron_session_event_info *report = NULL;
    for (uint32_t i = 0; (report = iron_session_event(session, i)); i++) {
        if (report->certainty == IRON_RETRACTED) {
            cues_retract(report->event, report->key);
        } else if (report->first) {
            cues_show(info->world, report->event, report->key);
        }
        if (report->certainty == IRON_CONFIRMED) {
            news_add(info->world, report->event);
        }
    }
    return true;
}

static void describe_interruption(char *banner, size_t size)
{
    if (info->interrupted_by == 0 || (info->interrupted_by & info->local_seats)) {
        snprintf(banner, size, "Interrupted: %s",
                 info->interrupted_by ? "the host cannot hear you" : "no word from the host");
        return;
    }
    snprintf(banner, size, "Interrupted: waiting for");
    for (int seat = 0, named = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (info->interrupted_by >> seat & 1) {
            size_t used = strlen(banner);
            snprintf(banner + used, size - used, "%s player %d", named++ ? "," : "", seat);
        }
    }
}

static void describe(play_view *view)
{
    static const char *const banners[] = {[IRON_SESSION_CONNECTING] = "Connecting",
                                          [IRON_SESSION_WAITING] = "Waiting for players",
                                          [IRON_SESSION_LOADING] = "Loading the match",
                                          [IRON_SESSION_RUNNING] = "",
                                          [IRON_SESSION_PAUSED] = "Paused by the host",
                                          [IRON_SESSION_DESYNCED] = "Desync: gathering the evidence",
                                          [IRON_SESSION_ENDING] = "",
                                          [IRON_SESSION_ENDED] = "",
                                          [IRON_SESSION_ELECTING] = "Finding the other players"};
    iron_link_info worst = {.rtt_us = 0, .loss = 0};
    const iron_link_info *link = NULL;
    for (uint32_t i = 0; (link = iron_session_link(session, i)); i++) {
        worst = link->state == IRON_LINK_OPEN && link->rtt_us >= worst.rtt_us ? *link : worst;
    }
    *view = (play_view){info->world, real(info->fraction), info->seat, .over = info->state == IRON_SESSION_ENDED};
    view->invite = info->role == IRON_ROLE_HOST ? iron_udp_describe(udp)->invite : NULL;
    /* Never the invite itself: a window may be on a stream. */
    view->hint = view->over                             ? "V: watch the replay     Esc: quit"
                 : info->state == IRON_SESSION_ELECTING ? "F3: go on without them, if too few are left"
                 : view->invite                         ? "The invite is in the terminal, and F2 copies it"
                                                        : NULL;
    snprintf(view->banner, sizeof view->banner, "%s", view->over ? info->end_message : banners[info->state]);
    if (info->interrupted && !view->over && info->state != IRON_SESSION_ELECTING) {
        describe_interruption(view->banner, sizeof view->banner);
    }
    snprintf(view->status, sizeof view->status,
             "ping %" PRIu32 " ms   loss %.0f%%   delay %" PRIu32 "   ahead %" PRId64 "   rollbacks %" PRIu64,
             worst.rtt_us / 1000, (double)real(worst.loss) * 100, info->input_delay, info->tick - info->confirmed_tick,
             info->rollbacks);
}

static bool advance(uint64_t elapsed_us, const iron_input *input, play_view *view, iron_error *error)
{
    (void)elapsed_us;
    iron_session_set_input(session, input);
    bool ok = turn(error);
    describe(view);
    return ok;
}

static void command(const iron_command *given)
{
    (void)iron_session_command(session, given, NULL);
}

static void key(SDL_Keycode pressed)
{
    if ((pressed == SDLK_p || pressed == SDLK_RETURN) && info->role == IRON_ROLE_HOST) {
        (void)iron_session_pause(session, info->state != IRON_SESSION_PAUSED, NULL);
    } else if (pressed == SDLK_F3) {
        (void)iron_session_fork(session, NULL);
    }
}

/* False if the match did not end as it should. */
static bool conclude(iron_error *error)
{
    iron_session_leave(session);
    while (info->state != IRON_SESSION_ENDED && turn(NULL)) {
        iron_udp_wait(udp, 4000);
    }
    if (info->desyncs > 0 && iron_session_save_desync(session, settings->output, NULL) == IRON_OK) {
        printf("the desync is described in %s.txt\n", settings->output);
    }
    if (info->confirmed_tick >= 0 && info->recording.result == IRON_OK) {
        printf("recorded %s\n%" PRIu64 " rollbacks; ", settings->output, info->rollbacks);
        cues_print_totals();
    }
    bool clean = info->end_reason <= IRON_END_HOST_LEFT;
    if (error) {
        snprintf(error->message, sizeof error->message, "%s", clean ? info->recording.message : info->end_message);
    }
    return clean && info->recording.result == IRON_OK;
}

static bool stop(iron_error *error)
{
    bool ok = session && conclude(error);
    iron_session_destroy(session);
    iron_udp_destroy(udp);
    return ok;
}

const play_mode online_mode = {start, advance, command, key, stop};
