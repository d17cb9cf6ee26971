/* Threads, and the few locks that they share. In a build with IRON_NO_THREADS there is only the caller's thread. */
#ifndef BASE_OS_PROGRAM_THREADS_H
#define BASE_OS_PROGRAM_THREADS_H

#include "base/private_names.h"

#include <stddef.h>

/* Calls `work` on `count` threads, of which the caller's is one, and returns when all have. It uses fewer if the system
 * gives fewer, so `work` should take tasks until none is left. */
void os_threads_run(size_t count, void (*work)(void *user), void *user);

/* A thread that holds one lock may take only a later one. */
typedef enum os_lock { OS_LOCK_JOBS, OS_LOCK_INPUTS, OS_LOCK_INTERRUPT, OS_LOCK_COUNT } os_lock;

void os_lock_take(os_lock lock);
void os_lock_release(os_lock lock);

#endif
