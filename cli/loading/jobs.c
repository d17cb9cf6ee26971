#include "cli/loading/jobs.h"

#include "cli/support/system.h"
#include "cli/text/console.h"

#include <stdlib.h>

#if defined(IRON_NO_THREADS)
#elif defined(_WIN32)
#include <windows.h>
#else
#include <pthread.h>
#endif

enum { STACK_BYTES = 8 << 20 };

typedef struct job_queue {
    const job_list *jobs;
    bool *finished;
    size_t started, done, reported;
} job_queue;

static void take_jobs(job_queue *queue);

#if defined(IRON_NO_THREADS)

static void run_threads(job_queue *queue, size_t count)
{
    (void)count;
    take_jobs(queue);
}

#elif defined(_WIN32)

static DWORD WINAPI thread_main(void *queue)
{
    take_jobs(queue);
    return 0;
}

static void run_threads(job_queue *queue, size_t count)
{
    HANDLE *threads = allocate(count, sizeof *threads);
    for (size_t i = 1; i < count; i++) {
        threads[i] = CreateThread(NULL, STACK_BYTES, thread_main, queue, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    }
    take_jobs(queue);
    for (size_t i = 1; i < count; i++) {
        if (threads[i]) {
            WaitForSingleObject(threads[i], INFINITE);
            CloseHandle(threads[i]);
        }
    }
    free(threads);
}

#else

static void *thread_main(void *queue)
{
    take_jobs(queue);
    return NULL;
}

static void run_threads(job_queue *queue, size_t count)
{
    pthread_t *threads = allocate(count, sizeof *threads);
    size_t running = 0;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (running + 1 < count && pthread_create(&threads[running], &attributes, thread_main, queue) == 0) {
            running++;
        }
        (void)pthread_attr_destroy(&attributes);
    }
    take_jobs(queue);
    for (size_t i = 0; i < running; i++) {
        (void)pthread_join(threads[i], NULL);
    }
    free(threads);
}

#endif

static void take_jobs(job_queue *queue)
{
    const job_list *jobs = queue->jobs;
    system_hold(LOCK_JOBS, true);
    while (queue->started < jobs->count) {
        size_t index = queue->started++;
        progress_show(jobs->noun, queue->done, jobs->count > 1 ? jobs->count : 0);
        system_hold(LOCK_JOBS, false);
        jobs->work(jobs->user, index);
        system_hold(LOCK_JOBS, true);
        queue->finished[index] = true;
        queue->done++;
        while (queue->reported < jobs->count && queue->finished[queue->reported]) {
            jobs->report(jobs->user, queue->reported++);
            print_flush();
        }
    }
    progress_show(jobs->noun, queue->done, jobs->count > 1 ? jobs->count : 0);
    system_hold(LOCK_JOBS, false);
}

void jobs_run(const job_list *jobs, uint32_t threads)
{
    job_queue queue = {.jobs = jobs, .finished = allocate(jobs->count, sizeof(bool))};
    run_threads(&queue, threads < jobs->count ? threads : jobs->count);
    status_line_clear();
    free(queue.finished);
}
