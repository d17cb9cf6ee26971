/* One peer of a match over UDP, for host, join and relay. setup.c makes the session, match.c turns it until it ends,
 * recording.c gives it its replays, chat.c is its lobby, and announce.c tells the user. */
#ifndef CLI_COMMANDS_NETWORK_MATCH_H
#define CLI_COMMANDS_NETWORK_MATCH_H

#include "cli/arguments/command.h"
#include "cli/files/output.h"
#include "cli/match/input_source.h"

#include <ironstep/udp.h>

enum { CHAT_LINE_SIZE = IRON_MAX_MESSAGE };

typedef struct chat_state {
    uint64_t opened_us;    /* when the lobby opened */
    uint32_t peer_changes; /* as last shown */
    bool has_line, typing_ended;
    size_t typed_size; /* one more than CHAT_LINE_SIZE if the line is too long */
    char typed[CHAT_LINE_SIZE + 2];
} chat_state;

typedef struct match {
    const cli_arguments *arguments;
    iron_role role;
    bool json;
    iron_rules *rules;
    input_source *inputs; /* NULL unless it plays */
    iron_udp *udp;
    iron_session *session;
    iron_frame frame;
    chat_state chat;

    char *token_path;     /* may be NULL */
    char *replay_path;    /* of the latest recording; NULL until there is one */
    output_file *replay;  /* where that is being written; NULL once it is settled */
    bool replay_replaces; /* a file had its name already */
    bool token_is_new;
    iron_error recording;

    /* What has been reported so far. */
    bool admitted, started, recording_failed, interrupted;
    uint64_t interrupted_by;
    iron_tick first_tick;
    uint32_t desyncs;
    uint64_t epoch;
    uint64_t status_us, progress_us;
} match;

static inline bool role_joins(iron_role role)
{
    return role == IRON_ROLE_PLAYER || role == IRON_ROLE_SPECTATOR;
}

/* Returns the exit status. */
int match_run(const cli_arguments *arguments, iron_role role);

/* Takes the command line as far as a session. Returns an exit status, having said what is wrong. */
int match_open(match *self);
void match_close(match *self);

/* The session's `record`. */
iron_recorder *recording_start(void *user, const iron_world *world);

/* Gives a finished recording its name. */
void recording_settle(match *self);

/* Whether this is a sequencer that may start with whoever is there, so that chat_turn starts the match. */
bool chat_starts_match(const match *self);

/* Shows what the last update brought to the lobby, and acts on what has been typed. */
void chat_turn(match *self, uint64_t now_us);

/* Prints the invite, or writes it to its file. Returns an exit status. */
int announce_invite(const match *self);

/* The session's `notify`. */
void announce_notice(void *user, const char *notice);

/* Says what has changed in this turn, and saves the evidence of a new desync. */
void announce_turn(match *self, uint64_t now_us);

/* Prints the result, and returns the exit status. `failure` is the driver's, or NULL. */
int announce_end(match *self, const iron_error *failure);

/* A copy of `path` without ".replay". */
char *replay_stem(const char *path);

#endif
