/* Runs independent jobs on several threads, and reports them in order. Each thread takes the next job that is left, and
 * whichever finishes the earliest unreported job reports it, so the output is the same for any number of threads. */
#ifndef CLI_LOADING_JOBS_H
#define CLI_LOADING_JOBS_H

#include <ironstep/base.h>

typedef struct job_list {
    size_t count;
    const char *noun;                         /* for the progress bar */
    void (*work)(void *user, size_t index);   /* on any thread; it may print only if it is the only job */
    void (*report)(void *user, size_t index); /* one at a time, by rising index */
    void *user;
} job_list;

/* With fewer threads if the system gives fewer. */
void jobs_run(const job_list *jobs, uint32_t threads);

#endif
