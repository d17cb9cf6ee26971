/* What a peer tells its user: the invite, its status, a desync and the end, in words or as JSON events. */
#include "base/os/path.h"
#include "cli/commands/network/match.h"
#include "cli/files/output.h"

#ifndef IRON_NO_UDP

#include "cli/commands/network/totals.h"
#include "cli/describe/desync.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <inttypes.h>
#include <ironstep/fix.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_EVERY_US = 200000, PROGRESS_EVERY_US = 1000000 };

static const char *const state_words[] = {"connecting", "waiting", "loading", "running", "paused",
                                          "desynced",   "ending",  "ended",   "electing"};

static const struct {
    const char *word;
    int status;
} endings[] = {
    [IRON_END_FINISHED] = {"finished", STATUS_OK},   [IRON_END_LEFT] = {"left", STATUS_OK},
    [IRON_END_HOST_LEFT] = {"host_left", STATUS_OK}, [IRON_END_KICKED] = {"kicked", STATUS_IO},
    [IRON_END_LOST] = {"lost", STATUS_IO},           [IRON_END_REPLACED] = {"replaced", STATUS_IO},
    [IRON_END_DESYNC] = {"desync", STATUS_DIVERGED}, [IRON_END_INCOMPATIBLE] = {"incompatible", STATUS_USAGE},
    [IRON_END_REFUSED] = {"refused", STATUS_IO},     [IRON_END_FAILED] = {"failed", STATUS_IO}};

static json_writer event_line(const char *event)
{
    json_writer json = json_line();
    json_string(&json, "event", event);
    return json;
}

/* Whoever reads the lines is following a live match. */
static void event_print(json_writer *json)
{
    json_print(json);
    print_flush();
}

static iron_result write_invite_file(const char *path, const char *invite, iron_error *error)
{
    char *line = string_format("%s\n", invite);
    iron_result result = file_write(path, OUTPUT_SECRET | OUTPUT_LINES, line, strlen(line), error);
    free(line);
    return result;
}

/* Whether it listens on every address, and yet the machine has none to offer but loopback. */
static bool is_cut_off(const match *self, const iron_udp_info *udp)
{
    bool everywhere = strstr(udp->address, "0.0.0.0:") == udp->address || strstr(udp->address, "[::]:");
    bool loopback = strstr(udp->invite, "//127.0.0.1:") || strstr(udp->invite, "//[::1]:");
    return everywhere && loopback && !argument_given(self->arguments, "public-address");
}

int announce_invite(const match *self)
{
    const iron_udp_info *udp = iron_udp_describe(self->udp);
    const char *path = argument_text(self->arguments, "invite-file", NULL);
    iron_error error;
    if (path && write_invite_file(path, udp->invite, &error) != IRON_OK) {
        return fail_with(&error);
    }
    if (is_cut_off(self, udp)) {
        message("no network is connected, so only this machine can join; --public-address names another address");
    }
    if (self->json) {
        json_writer json = event_line("listening");
        json_string(&json, "address", udp->address);
        json_string(&json, path ? "invite_file" : "invite", path ? path : udp->invite);
        event_print(&json);
    } else {
        message("listening on %s%s", udp->address,
                argument_given(self->arguments, "listen") ? "" : ", for this machine only (see --listen)");
        message("others join with: ironstep join %s %s", argument_operand(self->arguments, 0), path ? path : "INVITE");
        if (!path) {
            print_line("%s", udp->invite);
            print_flush();
        }
    }
    return print_failed() ? STATUS_IO : STATUS_OK;
}

void announce_notice(void *user, const char *notice)
{
    const match *self = user;
    if (self->json) {
        json_writer json = event_line("notice");
        json_string(&json, "message", notice);
        event_print(&json);
    } else {
        message("%s", notice);
    }
}

static uint32_t count_bits(uint64_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

/* The worst of each figure over the open links. */
static iron_link_info worst_link(const iron_session *session)
{
    iron_link_info worst = {0};
    const iron_link_info *link = NULL;
    for (uint32_t i = 0; (link = iron_session_link(session, i)); i++) {
        if (link->state == IRON_LINK_OPEN) {
            worst.rtt_us = link->rtt_us > worst.rtt_us ? link->rtt_us : worst.rtt_us;
            worst.loss = link->loss > worst.loss ? link->loss : worst.loss;
        }
    }
    return worst;
}

static void show_status(const match *self, const iron_session_info *info)
{
    iron_link_info link = worst_link(self->session);
    if (info->state == IRON_SESSION_CONNECTING) {
        status_line("connecting to %s", iron_udp_describe(self->udp)->address);
    } else if (info->state == IRON_SESSION_WAITING) {
        status_line("waiting for players: %" PRIu32 " of %" PRIu32, count_bits(info->present), info->players);
    } else {
        status_line("%s | tick %" PRId64 " | %" PRIu32 " in | rtt %" PRIu32 " ms | loss %" PRId64 "%% | delay %" PRIu32
                    " | rollbacks %" PRIu64,
                    info->interrupted ? "interrupted"
                    : info->awaited   ? "stalled"
                                      : state_words[info->state],
                    info->confirmed_tick, count_bits(info->present), link.rtt_us / 1000, link.loss * 100 / IRON_FIX_ONE,
                    info->input_delay, info->rollbacks);
    }
}

static void print_progress(const match *self, const iron_session_info *info)
{
    iron_link_info link = worst_link(self->session);
    json_writer json = event_line("status");
    json_string(&json, "state", state_words[info->state]);
    json_integer(&json, "tick", info->confirmed_tick);
    json_integer(&json, "agreed_tick", info->agreed_tick);
    json_unsigned(&json, "players", count_bits(info->present));
    json_unsigned(&json, "connections", iron_udp_describe(self->udp)->connections);
    json_fix(&json, "rtt_ms", (iron_fix)link.rtt_us * 1000);
    json_fix(&json, "loss", link.loss);
    json_unsigned(&json, "input_delay", info->input_delay);
    event_print(&json);
}

static void print_interruption(const iron_session_info *info)
{
    json_writer json = event_line(info->interrupted ? "interrupted" : "resumed");
    json_integer(&json, "tick", info->confirmed_tick);
    if (info->interrupted) {
        json_bool(&json, "sequencer", info->interrupted_by == 0);
        json_array(&json, "players");
        for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
            if (info->interrupted_by >> seat & 1) {
                json_unsigned(&json, NULL, seat);
            }
        }
        json_array_end(&json);
    }
    event_print(&json);
}

static void tell_interruption(const iron_session_info *info)
{
    if (!info->interrupted) {
        message("the interruption is over");
    } else if (info->interrupted_by == 0) {
        message("interrupted: nothing is arriving from the host");
    } else if (info->interrupted_by & info->local_seats) {
        message("interrupted: the host is not getting this player's input");
    } else {
        text_buffer seats = {0};
        for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
            if (info->interrupted_by >> seat & 1) {
                text_format(&seats, "%s %" PRIu32, seats.size > 0 ? "," : "", seat);
            }
        }
        message("interrupted: waiting for player%s%s", plural(count_bits(info->interrupted_by)), text_string(&seats));
        text_release(&seats);
    }
}

/* One that ends with the match is not over: the end says what became of it. */
static void announce_interruption(match *self, const iron_session_info *info)
{
    bool changed = self->interrupted != info->interrupted || self->interrupted_by != info->interrupted_by;
    if (changed && info->state < IRON_SESSION_ENDING) {
        self->interrupted = info->interrupted;
        self->interrupted_by = info->interrupted_by;
        (self->json ? print_interruption : tell_interruption)(info);
    }
}

static void announce_admission(match *self, const iron_session_info *info)
{
    self->admitted = true;
    if (argument_given(self->arguments, "takeover") && !info->takeover) {
        announce_notice(self, "the host has not allowed a takeover, so the match will end with it");
    }
    if (self->json) {
        json_writer json = event_line("joined");
        json_seat(&json, info->seat);
        json_seats(&json, "seats", info->local_seats);
        event_print(&json);
    } else if (info->seat < 0) {
        message("watching the match at %s", iron_udp_describe(self->udp)->address);
    } else if (count_bits(info->local_seats) > 1) {
        message("playing as player %" PRId32 " and %" PRIu32 " more at %s", info->seat,
                count_bits(info->local_seats) - 1, iron_udp_describe(self->udp)->address);
    } else {
        message("playing as player %" PRId32 " at %s", info->seat, iron_udp_describe(self->udp)->address);
    }
}

/* The invite now names the new host, and has the same key. Only that host shows it. */
static void announce_takeover(match *self, const iron_session_info *info)
{
    const iron_udp_info *udp = iron_udp_describe(self->udp);
    const char *path = argument_text(self->arguments, "invite-file", NULL);
    bool hosts = !role_joins(info->role);
    iron_error error;
    self->epoch = info->epoch;
    if (hosts && path && write_invite_file(path, udp->invite, &error) != IRON_OK) {
        announce_notice(self, error.message);
    }
    if (self->json) {
        json_writer json = event_line("takeover");
        json_unsigned(&json, "epoch", info->epoch);
        json_bool(&json, "host", hosts);
        json_bool(&json, "forked", info->forked);
        json_integer(&json, "tick", info->confirmed_tick);
        json_string(&json, "address", udp->address);
        if (hosts) {
            json_string(&json, path ? "invite_file" : "invite", path ? path : udp->invite);
        }
        event_print(&json);
        return;
    }
    message("play goes on%s, hosted %s %s", info->forked ? " as a fork" : "", hosts ? "here, at" : "at", udp->address);
    if (hosts && !path) {
        print_line("%s", udp->invite);
        print_flush();
    }
}

/* Returns the prefix of the files, or NULL. */
static char *save_evidence(const match *self)
{
    const char *output = argument_text(self->arguments, "output", NULL);
    const iron_desync *desync = iron_session_desync(self->session);
    iron_error error;
    char *base = replay_stem(output && os_path_kind(output) != OS_DEVICE ? output : "ironstep");
    char *usual = string_format("%s-desync-%" PRId64, base, desync->tick);
    char *prefix = unused_stem(argument_text(self->arguments, "evidence", usual), desync_endings);
    free(usual);
    free(base);
    if (output_desync(self->session, prefix, &error) != IRON_OK) {
        (void)fail_with(&error);
        free(prefix);
        return NULL;
    }
    return prefix;
}

static void announce_desync(const match *self)
{
    char *prefix = save_evidence(self);
    if (self->json) {
        json_writer json = event_line("desync");
        json_desync(&json, self->session);
        json_string(&json, "evidence", prefix);
        json_print(&json);
    } else {
        print_desync(self->session);
        if (prefix && iron_session_desync(self->session)->report && desync_has_replays(prefix)) {
            print_line("saved as %s.txt; see: ironstep diff %s-first.replay %s-second.replay", prefix, prefix, prefix);
        } else if (prefix && iron_session_desync(self->session)->report) {
            print_line("saved as %s.txt; for `ironstep diff`, collect each side's replay from its own machine", prefix);
        } else if (prefix) {
            print_line("saved as %s.txt", prefix);
        }
    }
    print_flush();
    free(prefix);
}

static void announce_recording_failure(match *self)
{
    const iron_error *ours = &self->recording;
    const iron_error *sessions = &iron_session_describe(self->session)->recording;
    const iron_error *failure = ours->result != IRON_OK ? ours : sessions;
    if (!self->recording_failed && failure->result != IRON_OK) {
        self->recording_failed = true;
        (void)fail(STATUS_IO, "the replay is not whole: %s", failure->message);
    }
}

void announce_turn(match *self, uint64_t now_us)
{
    const iron_session_info *info = iron_session_describe(self->session);
    if (!self->admitted && role_joins(self->role) && info->seats > 0) {
        announce_admission(self, info);
    }
    if (!self->started && info->state == IRON_SESSION_RUNNING) {
        self->started = true;
        self->first_tick = info->loads > 0 ? info->confirmed_tick + 1 : 0;
    }
    if (self->epoch != info->epoch && info->state == IRON_SESSION_RUNNING) {
        announce_takeover(self, info);
    }
    if (self->desyncs != info->desyncs && iron_session_desync(self->session)) {
        self->desyncs = info->desyncs;
        announce_desync(self);
    }
    announce_recording_failure(self);
    /* It would wipe what is being typed. */
    announce_interruption(self, info);
    if (now_us - self->status_us >= STATUS_EVERY_US && !argument_given(self->arguments, "chat")) {
        self->status_us = now_us;
        show_status(self, info);
    }
    if (self->json && now_us - self->progress_us >= PROGRESS_EVERY_US) {
        self->progress_us = now_us;
        print_progress(self, info);
    }
}

static void print_end_json(const match *self, const char *reason, const char *why)
{
    const iron_session_info *info = iron_session_describe(self->session);
    json_writer json = event_line("ended");
    json_string(&json, "reason", reason);
    json_string(&json, "message", why);
    json_seat(&json, info->seat);
    json_totals_members(&json, info, self->first_tick);
    json_unsigned(&json, "refused_datagrams", iron_udp_describe(self->udp)->refused_datagrams);
    json_string(&json, "replay", self->replay_path);
    event_print(&json);
}

static void print_end(const match *self)
{
    const iron_session_info *info = iron_session_describe(self->session);
    int64_t ticks = info->confirmed_tick + 1;
    if (ticks > 0 && info->world) {
        print_line("%" PRId64 " tick%s, final hash %016" PRIx64 ", %" PRIu64 " rollback%s, %" PRIu64 " stall%s", ticks,
                   plural(ticks), info->confirmed_hash, info->rollbacks, plural((int64_t)info->rollbacks), info->stalls,
                   plural((int64_t)info->stalls));
    } else if (ticks > 0) {
        print_line("%" PRId64 " tick%s relayed", ticks, plural(ticks));
    }
    if (self->replay_path && !self->recording_failed) {
        print_line("recorded %s", self->replay_path);
    }
}

int announce_end(match *self, const iron_error *failure)
{
    const iron_session_info *info = iron_session_describe(self->session);
    iron_end_reason reason = failure ? IRON_END_FAILED : info->end_reason;
    const char *why = failure ? failure->message : info->end_message;
    int status = endings[reason].status;
    status_line_clear();
    announce_recording_failure(self);
    if (status != STATUS_OK) {
        (void)fail(status, "%s", why);
    } else if (!self->json) {
        message("%s", why);
    }
    if (self->json) {
        print_end_json(self, endings[reason].word, why);
    } else {
        print_end(self);
    }
    if (reason == IRON_END_LOST && self->token_path && self->admitted) {
        message(info->takeover ? "if the match is still on, join with its latest invite and the same token file"
                               : "if the match is still on, the same command takes this seat again");
    }
    if (self->desyncs > 0) {
        return STATUS_DIVERGED;
    }
    return status == STATUS_OK && self->recording_failed ? STATUS_IO : status;
}

#endif
