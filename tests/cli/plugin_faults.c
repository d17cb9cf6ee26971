/* Preloaded into the command, this numbers its allocations and its calls on files, and fails the one that FAIL names.
 * On descriptor NOTES it writes "failed" then, and "held N" at the end, N being the blocks that were never freed. With
 * FAIL=0 it lists each call there instead: its number, a hash of its stack, and 1 if libyaml made it. */
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GLIBC__) && !defined(__TINYC__)

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/stat.h>
#include <unistd.h>

static _Atomic long long calls, held;
static long long failing = -1;
static int notes;
static _Thread_local bool busy;

static void note(const char *format, long long first, long long second, long long third)
{
    char line[80];
    int size = snprintf(line, sizeof line, format, first, second, third);
    if (write(notes, line, (size_t)size) != size) {
        abort();
    }
}

static void list_call(long long number)
{
    void *stack[64];
    int depth = backtrace(stack, 64);
    uint64_t hash = 0;
    bool in_yaml = false;
    for (int i = 0; i < depth; i++) {
        Dl_info place;
        hash = hash * 1000003 + (uintptr_t)stack[i];
        in_yaml = in_yaml || (dladdr(stack[i], &place) && strstr(place.dli_fname, "libyaml"));
    }
    note("%lld %lld %lld\n", number, (long long)(hash >> 1), in_yaml);
}

static bool fails(int cause)
{
    if (failing < 0 || busy) {
        return false;
    }
    long long number = ++calls;
    if (failing == 0) {
        busy = true;
        list_call(number);
        busy = false;
    } else if (number == failing) {
        note("failed\n", 0, 0, 0);
        errno = cause;
    }
    return number == failing;
}

__attribute__((constructor)) static void start(void)
{
    static char buffer[4096];
    (void)setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    const char *descriptor = getenv("NOTES");
    const char *number = getenv("FAIL");
    if (descriptor && number) {
        notes = (int)strtol(descriptor, NULL, 10);
        failing = strtoll(number, NULL, 10);
    }
}

__attribute__((destructor)) static void finish(void)
{
    if (failing > 0) {
        note("held %lld\n", held, 0, 0);
    }
}

static void *counted(void *memory)
{
    held += memory != NULL;
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*,bugprone-macro-parentheses) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

void *malloc(size_t size)
{
    return fails(ENOMEM) ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return fails(ENOMEM) ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size)
{
    if (!memory) {
        return malloc(size);
    }
    return fails(ENOMEM) ? NULL : __libc_realloc(memory, size);
}

void free(void *memory)
{
    held -= memory != NULL;
    __libc_free(memory);
}

#define REAL(name) (__extension__(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

FILE *fopen64(const char *path, const char *mode)
{
    return mode[0] == 'w' && fails(ENOSPC) ? NULL : REAL(fopen64)(path, mode);
}

size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file)
{
    return file != stderr && count > 0 && fails(ENOSPC) ? 0 : REAL(fwrite)(bytes, size, count, file);
}

int fflush(FILE *file)
{
    return file != stderr && fails(ENOSPC) ? EOF : REAL(fflush)(file);
}

int fclose(FILE *file)
{
    return REAL(fclose)(file) != 0 || fails(ENOSPC) ? EOF : 0;
}

int fsync(int file)
{
    return fails(ENOSPC) ? -1 : REAL(fsync)(file);
}

int rename(const char *from, const char *to)
{
    return fails(ENOSPC) ? -1 : REAL(rename)(from, to);
}

int mkdir(const char *path, mode_t mode)
{
    return fails(ENOSPC) ? -1 : REAL(mkdir)(path, mode);
}

ssize_t write(int file, const void *bytes, size_t size)
{
    return file != notes && fails(ENOSPC) ? -1 : REAL(write)(file, bytes, size);
}

ssize_t read(int file, void *bytes, size_t size)
{
    return fails(EIO) ? -1 : REAL(read)(file, bytes, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*,bugprone-macro-parentheses) */

#endif
