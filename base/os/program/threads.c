#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/os/program/threads.h"

#include "base/os/wide_path.h"

#ifdef IRON_NO_THREADS

void os_threads_run(size_t count, void (*work)(void *user), void *user)
{
    (void)count;
    work(user);
}

void os_lock_take(os_lock lock)
{
    (void)lock;
}

void os_lock_release(os_lock lock)
{
    (void)lock;
}

#else

enum { STACK_BYTES = 8 << 20, MOST_THREADS = 1024 };

typedef struct thread_task {
    void (*work)(void *user);
    void *user;
} thread_task;

#ifdef _WIN32

typedef HANDLE thread_handle;

static SRWLOCK locks[OS_LOCK_COUNT] = {SRWLOCK_INIT, SRWLOCK_INIT, SRWLOCK_INIT};

static DWORD WINAPI thread_main(void *started)
{
    const thread_task *task = started;
    task->work(task->user);
    return 0;
}

static bool thread_start(thread_handle *thread, thread_task *task)
{
    *thread = CreateThread(NULL, STACK_BYTES, thread_main, task, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

static void thread_join(thread_handle thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void os_lock_take(os_lock lock)
{
    AcquireSRWLockExclusive(&locks[lock]);
}

void os_lock_release(os_lock lock)
{
    ReleaseSRWLockExclusive(&locks[lock]);
}

#else

#include <pthread.h>

typedef pthread_t thread_handle;

static pthread_mutex_t locks[OS_LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                               PTHREAD_MUTEX_INITIALIZER};

static void *thread_main(void *started)
{
    const thread_task *task = started;
    task->work(task->user);
    return NULL;
}

static bool thread_start(thread_handle *thread, thread_task *task)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, thread_main, task) == 0;
    (void)pthread_attr_destroy(&attributes);
    return started;
}

static void thread_join(thread_handle thread)
{
    (void)pthread_join(thread, NULL);
}

void os_lock_take(os_lock lock)
{
    (void)pthread_mutex_lock(&locks[lock]);
}

void os_lock_release(os_lock lock)
{
    (void)pthread_mutex_unlock(&locks[lock]);
}

#endif

void os_threads_run(size_t count, void (*work)(void *user), void *user)
{
    thread_handle threads[MOST_THREADS];
    thread_task task = {work, user};
    size_t running = 0;
    while (running + 1 < count && running < MOST_THREADS && thread_start(&threads[running], &task)) {
        running++;
    }
    work(user);
    for (size_t i = 0; i < running; i++) {
        thread_join(threads[i]);
    }
}

#endif
