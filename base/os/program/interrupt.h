/* Ctrl-C, and the other ways in which a process is asked to stop: SIGTERM, SIGHUP, and Ctrl-Break on Windows. A program
 * either tidies up and ends at once, or counts the requests and winds down by itself. WASI has no such requests. */
#ifndef BASE_OS_PROGRAM_INTERRUPT_H
#define BASE_OS_PROGRAM_INTERRUPT_H

#include "base/private_names.h"

/* On a request, `tidy` runs on any thread, perhaps as a signal handler, and the process then ends as it would have. */
void os_interrupt_tidy_with(void (*tidy)(void));

/* From the first of these to the second, `tidy` cannot start, so what it reads may be changed. Only one thread at a
 * time is between them, and it must not wait for anything there, nor take memory. */
void os_interrupt_hold(void);
void os_interrupt_release(void);

/* From now on a request ends nothing, and is only counted, up to 2. */
void os_interrupt_count_requests(void);
int os_interrupt_requests(void);

#endif
