/* Every file that a command writes goes through here, so that no command destroys the user's work.
 *
 * - It refuses to replace a file that the command reads (see input.h), under any name, or one that is read-only.
 * - A file takes its place only once it is whole (see base/os/output.h). Ctrl-C removes the partial files.
 * - What stdout or stderr goes to is added to, and never replaced.
 *
 * `make lint` keeps the rest of cli/ from the library's and the system's own ways to write a file. Errors name the path
 * and the cause. */
#ifndef CLI_FILES_OUTPUT_H
#define CLI_FILES_OUTPUT_H

#include "base/error.h"
#include "cli/text/text.h"

#include <ironstep/session.h>

typedef struct output_file output_file;

enum {
    OUTPUT_PLAIN = 0,
    OUTPUT_RECORDING = 1, /* a new file is written under its own name, to be read as it grows and to outlast a crash */
    OUTPUT_SECRET = 2,    /* only its owner may read it */
    OUTPUT_IN_PLACE = 4,  /* it replaces the very file that it is made from, as the user asked */
    OUTPUT_LINES = 8      /* it can share stdout with the command's results, which otherwise go to stderr instead */
};

/* `flags` are OUTPUT_ bits. `output` is NULL on failure. */
iron_result output_open(const char *path, unsigned flags, output_file **output, iron_error *error);

/* An iron_write_function, and not buffered: `output` is an output_file. A failure is also remembered, so a caller may
 * write on and check only the commit. */
iron_result output_write(void *output, const void *bytes, size_t size, iron_error *error);

/* Each of these three releases `output`. A commit that fails leaves the old file as it was. Discarding NULL does
 * nothing. Keeping is for a recording that broke off: it stays where it was written, and stderr says where. */
iron_result output_commit(output_file *output, iron_error *error);
void output_discard(output_file *output);
void output_keep(output_file *output);

/* Opens, writes and commits. */
iron_result file_write(const char *path, unsigned flags, const void *bytes, size_t size, iron_error *error);

/* Writes `text` to a file, or to stdout if `path` is NULL, and releases it. Returns an exit status. */
int text_deliver(text_buffer *text, const char *path);

/* Finds out before a long run, not after it, whether `path` can be written. It changes nothing. */
iron_result output_probe(const char *path, iron_error *error);

/* Fails if the command reads the file at `path`. Opening checks this itself. */
iron_result output_spares_inputs(const char *path, iron_error *error);

/* Writes the files of a session's latest desync, which are `prefix` with each of these endings. */
extern const char *const desync_endings[];
iron_result output_desync(const iron_session *session, const char *prefix, iron_error *error);

/* The same from the sessions of both its sides, where one process has them. */
iron_result output_desync_of_sides(const iron_session *first, const iron_session *second, const char *prefix,
                                   iron_error *error);

/* Whether both sides' replays are there. One may have been too large to send, or have left its journal. */
bool desync_has_replays(const char *prefix);

/* `stem`, or else the first of "STEM-2", "STEM-3"... that names no file with any of `endings`, which NULL ends. */
char *unused_stem(const char *stem, const char *const *endings);

/* Makes a folder and its parents. One that is there already is fine. */
iron_result folder_create(const char *path, iron_error *error);

/* Called by command_main, before any output is opened. */
void outputs_watch_for_interrupt(void);

/* For a command that is about to exit: removes the file of every open output, and lets no thread make another. */
void outputs_abandon(void);

#endif
