/* Preloaded into the command, this refuses the allocation that REFUSE numbers, and says so on stderr. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static int refuses(void)
{
    static unsigned long long allocations;
    const char *number = getenv("REFUSE");
    if (!number || ++allocations != strtoull(number, NULL, 10)) {
        return 0;
    }
    (void)fputs("refused\n", stderr);
    errno = ENOMEM;
    return 1;
}

void *malloc(size_t size)
{
    return refuses() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return refuses() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return refuses() ? NULL : __libc_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

#endif
