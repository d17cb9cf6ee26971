/* Results go to stdout and messages to stderr. Lines are made printable here, so any name may be put in one. */
#ifndef CLI_TEXT_CONSOLE_H
#define CLI_TEXT_CONSOLE_H

#include "cli/text/text.h"

enum {
    STATUS_OK = 0,
    STATUS_DIVERGED = 1,    /* or an expectation failed */
    STATUS_USAGE = 2,       /* or wrong rules or input */
    STATUS_DAMAGED = 3,     /* or incomplete */
    STATUS_UNSUPPORTED = 4, /* a newer format, a missing plugin, or past a ceiling */
    STATUS_IO = 5           /* or out of memory */
};

int status_of(iron_result result);

/* The status of a run that had both: the higher. */
int status_worse(int first, int second);

/* Adds one line of results, with its line end, to `text`. */
void text_line(text_buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* One line of results. The format has no line end. */
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);

/* Writes `text` to stdout as it is, and clears it. */
void print_text(text_buffer *text);

/* From now on results go to stderr, since stdout carries a file that they would spoil. */
void print_to_stderr(void);

/* Sends what has been printed on its way, for a reader that is waiting. */
void print_flush(void);

/* Once this is true, a long listing may stop: the command will say why and exit with STATUS_IO. */
bool print_failed(void);

/* One line on stderr, as it is. */
void message(const char *format, ...) PRINTF_LIKE(1, 2);

/* These write "ironstep: ..." on stderr, and return the exit status. */
int fail(int status, const char *format, ...) PRINTF_LIKE(2, 3);
int fail_with(const iron_error *error);

/* A line on stderr that the next replaces, and that other output wipes. It shows only on a terminal. */
void status_line(const char *format, ...) PRINTF_LIKE(1, 2);
void status_line_clear(void);

/* A status line with a bar, redrawn only when it would look different. */
void progress_show(const char *noun, uint64_t done, uint64_t total);

/* "" for 1 and "s" otherwise. */
const char *plural(int64_t count);

/* Called by command_main. Closing returns `status`, or STATUS_IO if stdout could not be written. */
void console_open(void);
int console_close(int status);

#endif
