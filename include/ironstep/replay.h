/* Replays: record a match, play it back, verify it, and explain a difference. Paths are UTF-8 on every platform. Use a
 * recorder, or a replay with its players, from one thread at a time. The _destroy functions ignore NULL. */
#ifndef IRONSTEP_REPLAY_H
#define IRONSTEP_REPLAY_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum iron_detail {
    IRON_DETAIL_COMPACT = 0, /* one byte of the hash chain a tick */
    IRON_DETAIL_FULL = 1     /* each tick's hash and changed fields */
} iron_detail;

/* Fixed. */
typedef struct iron_metadata {
    const char *key, *value;
} iron_metadata;

/* Takes all of `bytes`, or fails and writes why in `error`, which is never NULL. */
typedef iron_result iron_write_function(void *user, const void *bytes, size_t size, iron_error *error);

/* Reads at `offset`, and sets `got` below `size` only where the data ends. `error` is never NULL. */
typedef iron_result iron_read_function(void *user, uint64_t offset, void *bytes, size_t size, size_t *got,
                                       iron_error *error);

/* Return false to stop the work, which then fails with IRON_ERROR_LIMIT. */
typedef bool iron_progress_function(void *user, int64_t ticks_done, int64_t ticks);

/* ---- Recording ---- */

typedef struct iron_recorder iron_recorder;

typedef struct iron_recorder_options {
    size_t size;
    iron_allocator allocator;
    iron_detail detail;
    uint32_t chunk_ticks;    /* written at once, so the most that a crash loses. At most 8,192; 0 is 10 s */
    uint32_t keyframe_ticks; /* between snapshots, so the most that a seek re-runs. 0 is 60 s, up to 65,536 ticks, and
                              * less than that while the ticks take much work */
    uint32_t metadata_count;
    const iron_metadata *metadata;
} iron_recorder_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_recorder_options_init(iron_recorder_options *options, size_t size);

/* Writes the header, and takes all the memory that the recorder will use. If the world has stepped already, the
 * recording starts from a snapshot of it. `options` may be NULL. */
IRON_API iron_result iron_recorder_create(const iron_world *world, iron_write_function *write, void *user,
                                          const iron_recorder_options *options, iron_recorder **recorder,
                                          iron_error *error);

/* The same, into a file. A new file grows in place, where others can follow it. A file that is there already stays as
 * it is until iron_recorder_finish replaces it atomically; until then the recording is in PATH.partial. */
IRON_API iron_result iron_recorder_create_file(const iron_world *world, const char *path,
                                               const iron_recorder_options *options, iron_recorder **recorder,
                                               iron_error *error);

/* Records the tick that `world` has just run with `frame` (NULL is neutral). Call it once for every tick, in order. It
 * does not allocate, unless zstd is not the version that the library was built with. IRON_ERROR_DIVERGED means that a
 * write bypassed the state's path. After any failure but IRON_ERROR_ARGUMENT, every call on the recorder fails in the
 * same way, and what was written reads as an incomplete replay. */
IRON_API iron_result iron_recorder_add(iron_recorder *recorder, const iron_world *world, const iron_frame *frame,
                                       iron_error *error);

/* Writes the ticks that wait for their chunk to fill. */
IRON_API iron_result iron_recorder_flush(iron_recorder *recorder, iron_error *error);

/* Ends the replay. If `world` is at the last recorded tick it gives a last keyframe; it may be NULL. */
IRON_API iron_result iron_recorder_finish(iron_recorder *recorder, const iron_world *world, iron_error *error);

/* Writes nothing. Unless the recorder finished, it removes PATH.partial; a new file stays, incomplete. */
IRON_API void iron_recorder_destroy(iron_recorder *recorder);

/* ---- Reading ---- */

typedef struct iron_replay iron_replay;

typedef struct iron_replay_options {
    size_t size;
    iron_allocator allocator;
    const iron_extension *const *extensions; /* those on offer; the array must outlive the replay */
    uint32_t extension_count;

    /* Ceilings for a stranger's replay. Past one, the result is IRON_ERROR_LIMIT. */
    uint64_t max_memory; /* held at once by the replay, its rules and its players' worlds. Default 768 MiB */
    uint64_t max_bytes;  /* of the whole replay, uncompressed. Default 4 GiB */
    uint64_t max_ticks;  /* default 100,000,000 */
    uint64_t max_work;   /* of one player or verification: the sum of iron_world_info.work. Default: no ceiling */

    /* A ceiling of the caller's own, such as a deadline, or NULL. It is asked for each part of the file that is read,
     * while the rules load, for each tick that is run, and every 1,024 of work inside one, so it must not use the
     * replay. To stop, it fails and writes why in `error`, which is never NULL. */
    iron_result (*check_ceiling)(void *user, iron_error *error);
    void *user;
} iron_replay_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_replay_options_init(iron_replay_options *options, size_t size);

/* Each reads the replay through once to check its structure, and runs nothing. A replay that is cut or damaged after
 * its header does open, with the ticks before that place: see iron_replay_status. `options` may be NULL. The stream or
 * the bytes must outlive the replay. */
IRON_API iron_result iron_replay_open(iron_read_function *read, void *user, const iron_replay_options *options,
                                      iron_replay **replay, iron_error *error);
IRON_API iron_result iron_replay_open_memory(const void *bytes, size_t size, const iron_replay_options *options,
                                             iron_replay **replay, iron_error *error);
IRON_API iron_result iron_replay_open_file(const char *path, const iron_replay_options *options, iron_replay **replay,
                                           iron_error *error);

/* Destroy its players, and any world taken from one, first. */
IRON_API void iron_replay_destroy(iron_replay *replay);

/* IRON_OK for a whole replay, or else IRON_ERROR_INCOMPLETE or IRON_ERROR_DAMAGED, with the place. */
IRON_API iron_result iron_replay_status(const iron_replay *replay, iron_error *error);

/* Takes in what a recorder has appended since. It fails only if reading does, or past a ceiling. */
IRON_API iron_result iron_replay_refresh(iron_replay *replay, iron_error *error);

/* A fork is a run of ticks that the rest of the match may not share. It can arise only with the session's option
 * `takeover`. This says why a replay ends in one. */
typedef enum iron_fork {
    IRON_FORK_NONE = 0,
    IRON_FORK_OVERRULED = 1, /* the recording peer was cut off, and the majority played those ticks again */
    IRON_FORK_CUT_OFF = 2,   /* it ended without a majority, and never learnt whether the others kept them */
    IRON_FORK_CHOSEN = 3     /* a peer with no majority went on, by iron_session_fork */
} iron_fork;

typedef struct iron_replay_info {
    uint32_t format;
    iron_detail detail;
    const char *library;          /* the version that recorded it */
    const iron_rules_info *rules; /* known without loading them */
    uint64_t seed;
    uint32_t players; /* as in iron_world_options */
    uint64_t seats;   /* a bit for each player who joins, or has any input */
    uint32_t button_count, axis_count;
    const char *buttons[IRON_MAX_BUTTONS], *axes[IRON_MAX_AXES];

    iron_tick first_tick; /* 0, unless it starts from a snapshot */
    iron_tick last_tick;  /* first_tick - 1 if it holds none */
    int64_t ticks;
    uint64_t chunks, keyframes;

    /* These five are known once the replay has its end record. */
    bool repaired;       /* it was closed by iron_replay_repair, and the next four are 0 */
    uint64_t final_hash; /* as recorded */
    bool ended;          /* these three as in iron_world_info */
    iron_name result;
    iron_fix winner;

    /* As stored. `index_bytes` counts the end record too, and `total_bytes` is the sum. */
    uint64_t header_bytes, input_bytes, hash_bytes, keyframe_bytes, change_bytes, index_bytes, total_bytes;

    /* These two are also from the end record. */
    iron_fork fork;
    iron_tick fork_tick; /* the first tick of the fork, which may be before first_tick; 0 without one */
} iron_replay_info;

typedef struct iron_replay_extension_info {
    const char *name;
    uint32_t version;
    uint64_t data_hash;
} iron_replay_extension_info;

/* Pointers that these five return are valid as long as the replay. Those with an index give NULL past the end. */
IRON_API const iron_replay_info *iron_replay_describe(const iron_replay *replay);
IRON_API const iron_metadata *iron_replay_metadata(const iron_replay *replay, uint32_t index);
IRON_API const iron_param *iron_replay_limit(const iron_replay *replay, uint32_t index);
IRON_API const iron_replay_extension_info *iron_replay_extension(const iron_replay *replay, uint32_t index);

/* The rules' texts, the main one first. No name is absolute, or has a `..` part, a backslash or a drive letter. */
IRON_API const iron_source *iron_replay_source(const iron_replay *replay, uint32_t index);

/* The recorded rules, loaded on first use and owned by the replay. An extension that is missing, or has another version
 * or other data, is IRON_ERROR_UNSUPPORTED. */
IRON_API iron_result iron_replay_rules(iron_replay *replay, const iron_rules **rules, iron_error *error);

/* The input of one tick, valid until the next call. It needs no rules, and is quickest in rising order. */
IRON_API iron_result iron_replay_frame(iron_replay *replay, iron_tick tick, const iron_frame **frame,
                                       iron_error *error);

/* Writes a whole replay of the ticks that can be read. `path` may be the replay's own, and is replaced atomically. */
IRON_API iron_result iron_replay_repair(iron_replay *replay, iron_write_function *write, void *user, iron_error *error);
IRON_API iron_result iron_replay_repair_file(iron_replay *replay, const char *path, iron_error *error);

/* ---- Playing ---- */

typedef struct iron_player iron_player;

/* Starts just before the first tick. With `rules` other than NULL it plays the recorded input under those, matching
 * buttons, axes and commands' arguments by name, and seeks by re-running from the start. They must outlive it. */
IRON_API iron_result iron_player_create(iron_replay *replay, const iron_rules *rules, iron_player **player,
                                        iron_error *error);
IRON_API void iron_player_destroy(iron_player *player);

typedef struct iron_player_info {
    const iron_world *world;
    iron_tick tick;          /* the world's */
    const iron_frame *frame; /* what that tick was stepped with */
    iron_tick diverged_tick; /* the earliest seen to differ from the recording, or -1. Playing goes on regardless */
    int64_t ticks_run;       /* steps so far, those of seeks included */
} iron_player_info;

/* Valid as long as the player, and always up to date. */
IRON_API const iron_player_info *iron_player_describe(const iron_player *player);

/* Runs the next tick. Past the last, the result is iron_replay_status, or IRON_ERROR_ARGUMENT for a whole replay.
 * `max_work` and `check_ceiling` may cut a tick short, so after either every step and seek fails in the same way. */
IRON_API iron_result iron_player_step(iron_player *player, iron_error *error);

/* Goes to just after `tick`, from first_tick - 1 to last_tick, with that tick's events. It loads the nearest keyframe,
 * so it does not notice a divergence before that. */
IRON_API iron_result iron_player_seek(iron_player *player, iron_tick tick, iron_error *error);

/* Moves the player's clock by `elapsed_us` at `speed` (IRON_FIX(1) is real time; a negative one runs backwards), and
 * returns the tick to show: step up to it, or seek. `fraction`, which may be NULL, is how far the clock is towards the
 * next. The clock stays within the replay, and follows a player that was moved elsewhere. */
IRON_API iron_tick iron_player_clock(iron_player *player, uint64_t elapsed_us, iron_fix speed, iron_fix *fraction);

/* Why an ability could not start, as things stood at that moment of the tick. */
typedef struct iron_refusal_info {
    const iron_event *event; /* the IRON_EVENT_ABILITY_FAILED, as iron_world_event will give it */
    iron_tick cooldown;      /* the ticks left, with IRON_REFUSED_COOLDOWN */
    const iron_param *costs; /* with IRON_REFUSED_COST: each attribute or item, and the amount asked */
    const iron_fix *held;    /* for each cost, what there was to pay it with */
    uint32_t cost_count;
} iron_refusal_info;

/* From now on, steps and seeks call `visit` at the moment when an ability is refused, before its `on_fail`. It may use
 * the iron_unit_ queries on the player's world, which is in the middle of a tick, and nothing else. NULL stops it. */
IRON_API void iron_player_watch_refusals(iron_player *player,
                                         void (*visit)(void *user, const iron_refusal_info *refusal), void *user);

/* Destroys the player and hands over its world, to play on with other input. Destroy the world before the replay. */
IRON_API iron_world *iron_player_take_over(iron_player *player);

/* ---- Finding and explaining differences ---- */

/* Bits of iron_report.causes. */
enum {
    IRON_CAUSE_RULES = 1, /* their identity, a limit or an extension */
    IRON_CAUSE_SEED = 2,
    IRON_CAUSE_PLAYERS = 4,
    IRON_CAUSE_INPUTS = 8,     /* they differ at `input_tick`, which is not after `tick` */
    IRON_CAUSE_STATE = 16,     /* none of the above, and yet the state differs */
    IRON_CAUSE_LENGTH = 32,    /* the two replays cover different ticks */
    IRON_CAUSE_BYPASS = 64,    /* a write went round the state's path, or an index is stale */
    IRON_CAUSE_ROLLBACK = 128, /* a tick gave another result after rewinding */
    IRON_CAUSE_RESTORE = 256   /* a tick gave another result in a world loaded from a snapshot */
};

/* Of two runs, the first is the recording, the first replay, or synctest's first try. */
typedef struct iron_report {
    int64_t ticks_checked; /* that agreed */
    uint64_t final_hash;   /* of the last state that was run; 0 in a diff */
    uint32_t causes;
    iron_tick tick;          /* the first whose state was seen to differ, or -1 */
    iron_tick earliest_tick; /* `tick`, if that is certain. Compact detail sees a divergence a tick late once in 256 */
    iron_tick input_tick;    /* in a diff, the first whose input differs, or -1 */
    iron_tick fields_tick;   /* when the fields were compared: `tick`, a later keyframe, or -1 if none is known */
    uint32_t field_count;    /* at most 1,000 */
    uint32_t fields_dropped; /* those past that */
    uint32_t event_count;    /* of `tick` in the second run; none in a diff */
    const iron_frame *frame; /* of `tick`, or NULL. In a diff, the first replay's at `input_tick`, or else at `tick` */
    const iron_frame *second_frame; /* in a diff, the second replay's */

    /* If the state differed and then agreed again before the next keyframe, the tick of that keyframe, or else -1. No
     * field can be named then. */
    iron_tick healed_tick;

    /* In a synctest, what an extension's own state fails to describe or restore, in words. Otherwise NULL. */
    const char *left_out;
} iron_report;

typedef struct iron_mismatch {
    const char *path; /* such as "unit[3].health.base" */
    iron_field_type type;
    const char *first, *second; /* as iron_field_value writes them */
    int64_t first_value, second_value;
    uint64_t ulps; /* the distance between two floats or doubles in units of the last place; else, or for a NaN, 0 */
} iron_mismatch;

/* NULL past the end. A report owns all that it points to, so it may outlive its replay. */
IRON_API const iron_mismatch *iron_report_field(const iron_report *report, uint32_t index);
IRON_API const iron_event *iron_report_event(const iron_report *report, uint32_t index);

/* The type of a unit as the tick of those events left it, or 0 if it was gone. */
IRON_API iron_name iron_report_unit_type(const iron_report *report, iron_unit unit);
IRON_API void iron_report_destroy(iron_report *report);

typedef struct iron_verify_options {
    size_t size;
    const iron_rules *rules; /* as for iron_player_create */

    /* Fields to leave out, at full detail. A pattern matches whole dotted parts anywhere in a path, `*` stands for any
     * text, and a part without an id matches every id: "health", "unit.health.base", "unit[3]", "unit[*].max_*". */
    const char *const *ignore;
    uint32_t ignore_count;

    iron_progress_function *progress; /* may be NULL; called once a chunk */
    void *user;
} iron_verify_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_verify_options_init(iron_verify_options *options, size_t size);

/* In these three, `report` may be NULL. Otherwise it gets a report to destroy whatever the result, or NULL if there was
 * no memory for one. `options` may be NULL. */

/* Re-runs every tick that can be read. The result is IRON_ERROR_DIVERGED, or else iron_replay_status. */
IRON_API iron_result iron_replay_verify(iron_replay *replay, const iron_verify_options *options, iron_report **report,
                                        iron_error *error);

/* Compares what two replays recorded, over the ticks that both hold. The result is IRON_ERROR_DIVERGED if `causes` is
 * not 0, or else the status of one that is not whole. At full detail nothing is re-run. At compact detail the fields
 * come from a re-run that agrees with the recording, or else from the next keyframe that both have. */
IRON_API iron_result iron_replay_diff(iron_replay *first, iron_replay *second, iron_report **report, iron_error *error);

typedef struct iron_synctest_options {
    size_t size;
    iron_allocator allocator;
    uint64_t seed;
    uint32_t players;        /* default 2 */
    uint32_t rollback_ticks; /* 1 to 128. Default 8 */
    int64_t ticks;           /* default 600 */

    /* Fills the neutral frame of the world's next tick. If NULL, iron_world_bot plays every seat. */
    void (*input)(void *user, const iron_world *world, iron_frame *frame);
    iron_progress_function *progress; /* may be NULL; called once a tick */
    void *user;
} iron_synctest_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_synctest_options_init(iron_synctest_options *options, size_t size);

/* Plays a match, and at every tick rolls back, saves and restores, to find state that extensions keep outside the
 * world. The result is IRON_ERROR_DIVERGED if there is any. */
IRON_API iron_result iron_synctest(const iron_rules *rules, const iron_synctest_options *options, iron_report **report,
                                   iron_error *error);

#ifdef __cplusplus
}
#endif

#endif
