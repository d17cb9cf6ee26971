/* From the command line to a session: the rules, the input, the UDP driver and the token. */
#include "base/error.h"
#include "base/os/path.h"
#include "cli/commands/network/match.h"
#include "cli/commands/network/resume.h"
#include "cli/files/input.h"
#include "cli/files/output.h"

#ifndef IRON_NO_UDP

#include "cli/loading/load.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

enum { INVITE_FILE_BYTES = 4096 };

static void send_commands(match *self, iron_session *session)
{
    iron_error error;
    for (uint32_t i = 0; i < self->frame.command_count; i++) {
        if (iron_session_command(session, &self->frame.commands[i], &error) != IRON_OK) {
            announce_notice(self, error.message);
        }
    }
    self->frame.command_count = 0;
}

static void sample_input(void *user, iron_session *session, iron_tick tick)
{
    match *self = user;
    const iron_world *world = iron_session_describe(session)->world;
    int32_t seat = -1;
    if (!world) {
        return;
    }
    for (uint32_t local = 0; (seat = iron_session_local_seat(session, local)) >= 0; local++) {
        input_source_player(self->inputs, world, tick, (uint32_t)seat, &self->frame);
        (void)iron_session_set_local_input(session, local, &self->frame.inputs[seat], NULL);
        send_commands(self, session);
    }
    if (self->role == IRON_ROLE_HOST && iron_session_describe(session)->role == IRON_ROLE_HOST &&
        argument_given(self->arguments, "inputs")) {
        input_source_player(self->inputs, world, tick, IRON_HOST, &self->frame);
        send_commands(self, session);
    }
}

static void read_sequencer_options(const match *self, iron_session_options *options)
{
    const cli_arguments *arguments = self->arguments;
    const char *remedy = argument_text(arguments, "on-desync", "stop");
    uint32_t csv_players = self->inputs ? input_source_players(self->inputs) : 0;
    options->seed = argument_seed(arguments, "seed", 0);
    options->players = (uint32_t)argument_integer(arguments, "players", csv_players ? csv_players : options->players);
    options->seats = (uint32_t)argument_integer(arguments, "seats", 0);
    options->spectators = (uint32_t)argument_integer(arguments, "spectators", options->spectators);
    options->ticks = argument_integer(arguments, "ticks", self->inputs ? input_source_ticks(self->inputs) : 0);
    options->manual_start = chat_starts_match(self);
    options->deadline_ms = (uint32_t)argument_integer(arguments, "deadline", 0);
    options->remedy = strcmp(remedy, "drop") == 0     ? IRON_REMEDY_DROP
                      : strcmp(remedy, "resync") == 0 ? IRON_REMEDY_RESYNC
                                                      : IRON_REMEDY_STOP;
}

static uint32_t count_local_players(const match *self)
{
    bool plays = self->role == IRON_ROLE_HOST || self->role == IRON_ROLE_PLAYER;
    return (uint32_t)argument_integer(self->arguments, "local-players", plays);
}

static void read_options(match *self, iron_session_options *options)
{
    const cli_arguments *arguments = self->arguments;
    iron_session_options_init(options, sizeof *options);
    options->role = self->role;
    options->build = "ironstep " IRON_VERSION;
    options->name = argument_text(arguments, "name", NULL);
    options->local_players = count_local_players(self);
    options->user = self;
    options->notify = announce_notice;
    options->sample = self->inputs ? sample_input : NULL;
    options->record = argument_given(arguments, "output") ? recording_start : NULL;
    options->timeout_ms = (uint32_t)argument_integer(arguments, "timeout", options->timeout_ms / 1000) * 1000;
    options->takeover = role_joins(self->role) || argument_given(arguments, "takeover");
    options->seat = (int32_t)argument_integer(arguments, "seat", IRON_ANY_SEAT);
    if (!role_joins(self->role)) {
        read_sequencer_options(self, options);
    }
    if (self->role == IRON_ROLE_HOST || role_joins(self->role)) {
        options->window = (uint32_t)argument_integer(arguments, "window", options->window);
        options->input_delay = (int32_t)argument_integer(arguments, "delay", IRON_AUTOMATIC_DELAY);
        options->corrupt_tick = argument_integer(arguments, "corrupt", -1);
    }
}

/* Which of join's operands is the invite. Taken for the rules' path, it would be repeated in a message. */
static size_t invite_index(const cli_arguments *arguments)
{
    return word_holds_invite(argument_operand(arguments, 0)) ? 0 : 1;
}

static iron_result call_host(match *self, const iron_udp_options *options, iron_error *error)
{
    const char *invite = argument_operand(self->arguments, invite_index(self->arguments));
    if (strcmp(invite, "-") != 0 && os_path_kind(invite) == OS_MISSING) {
        iron_result result = iron_udp_connect(invite, options, &self->udp, error);
        bool meant_a_file = result == IRON_ERROR_ARGUMENT && !strchr(invite, ':');
        return meant_a_file ? error_set(error, result,
                                        "INVITE is neither a file that exists nor an invite, which "
                                        "has the form ironstep://HOST:PORT/KEY")
                            : result;
    }
    text_buffer text = {0};
    iron_result result = file_read(invite, INVITE_FILE_BYTES, &text, error);
    if (result == IRON_OK) {
        result = iron_udp_connect(text_string(&text), options, &self->udp, error);
    }
    text_release(&text);
    return result;
}

static iron_result open_driver(match *self, uint32_t timeout_ms, iron_error *error)
{
    iron_udp_options options;
    iron_udp_options_init(&options, sizeof options);
    options.address = argument_text(self->arguments, "listen", NULL);
    options.public_address = argument_text(self->arguments, "public-address", NULL);
    if (role_joins(self->role)) {
        /* No later than the session gives up, since the driver can say why. */
        if (argument_given(self->arguments, "timeout")) {
            options.connect_timeout_ms = timeout_ms;
        }
        return call_host(self, &options, error);
    }
    return iron_udp_listen(&options, &self->udp, error);
}

static void choose_token_path(match *self)
{
    const char *output = argument_text(self->arguments, "output", NULL);
    if (argument_given(self->arguments, "token")) {
        self->token_path = string_copy(argument_text(self->arguments, "token", ""));
    } else if (output && os_path_kind(output) != OS_DEVICE) {
        self->token_path = string_format("%s.token", output);
    }
    self->token_is_new = self->token_path && os_path_kind(self->token_path) == OS_MISSING;
}

/* Finds out now, not minutes later with the others waiting, whether the files can be written. The driver makes the
 * token's file itself, and only reads one that holds a token, which may therefore be read-only. */
static iron_result check_outputs(const match *self, iron_error *error)
{
    const char *replay = argument_text(self->arguments, "output", NULL);
    const char *invite = argument_text(self->arguments, "invite-file", NULL);
    if (invite && self->token_path && os_path_same_file(invite, self->token_path)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "--invite-file would replace %s, which keeps the seat's token",
                         self->token_path);
    }
    iron_result result = replay ? output_probe(replay, error) : IRON_OK;
    result = result == IRON_OK && invite ? output_probe(invite, error) : result;
    return result == IRON_OK && self->token_path ? output_spares_inputs(self->token_path, error) : result;
}

static iron_result open_session(match *self, const iron_world *saved, iron_error *error)
{
    iron_session_options options;
    read_options(self, &options);
    options.resume = saved;
    if (options.takeover && options.local_players > 0) {
        choose_token_path(self);
    }
    iron_result result = check_outputs(self, error);
    if (result == IRON_OK) {
        result = open_driver(self, options.timeout_ms, error);
    }
    if (result == IRON_OK) {
        result = iron_udp_identify(self->udp, self->token_path, &options, error);
    }
    return result == IRON_OK ? iron_session_create(self->rules, &options, &self->session, error) : result;
}

int match_open(match *self)
{
    const cli_arguments *arguments = self->arguments;
    iron_error error;
    saved_match saved = {0};
    size_t rules_index = role_joins(self->role) ? 1 - invite_index(arguments) : 0;
    int status = load_rules(argument_operand(arguments, rules_index), &self->rules);
    if (status == STATUS_OK) {
        warn_if_scenario_is_not_played(self->rules, "each peer gives its own input");
    }
    if (status == STATUS_OK && count_local_players(self) > 0) {
        status = input_source_open(argument_text(arguments, "inputs", NULL), self->rules,
                                   argument_seed(arguments, "seed", 0), &self->inputs);
    }
    if (status == STATUS_OK && argument_given(arguments, "fork") && !role_joins(self->role) &&
        !argument_given(arguments, "takeover")) {
        status = usage_error(arguments, "--fork needs --takeover");
    }
    status = status == STATUS_OK ? saved_match_open(&saved, arguments, self->rules) : status;
    status = status == STATUS_OK && open_session(self, saved.world, &error) != IRON_OK ? fail_with(&error) : status;
    saved_match_close(&saved);
    return status;
}

void match_close(match *self)
{
    iron_session_destroy(self->session);
    iron_udp_destroy(self->udp);
    input_source_close(self->inputs);
    iron_rules_destroy(self->rules);
    free(self->token_path);
    free(self->replay_path);
    output_discard(self->replay);
}

#endif
