#include "cli/loading/jobs.h"

#include "base/os/program/threads.h"
#include "cli/text/console.h"

#include <stdlib.h>

typedef struct job_queue {
    const job_list *jobs;
    bool *finished;
    size_t started, done, reported;
} job_queue;

static void take_jobs(void *user)
{
    job_queue *queue = user;
    const job_list *jobs = queue->jobs;
    os_lock_take(OS_LOCK_JOBS);
    while (queue->started < jobs->count) {
        size_t index = queue->started++;
        progress_show(jobs->noun, queue->done, jobs->count > 1 ? jobs->count : 0);
        os_lock_release(OS_LOCK_JOBS);
        jobs->work(jobs->user, index);
        os_lock_take(OS_LOCK_JOBS);
        queue->finished[index] = true;
        queue->done++;
        while (queue->reported < jobs->count && queue->finished[queue->reported]) {
            jobs->report(jobs->user, queue->reported++);
            print_flush();
        }
    }
    progress_show(jobs->noun, queue->done, jobs->count > 1 ? jobs->count : 0);
    os_lock_release(OS_LOCK_JOBS);
}

void jobs_run(const job_list *jobs, uint32_t threads)
{
    job_queue queue = {.jobs = jobs, .finished = allocate(jobs->count, sizeof(bool))};
    os_threads_run(threads < jobs->count ? threads : jobs->count, take_jobs, &queue);
    status_line_clear();
    free(queue.finished);
}
