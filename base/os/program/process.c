#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for sched_getaffinity */
#endif

#ifndef _DARWIN_C_SOURCE
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for _SC_NPROCESSORS_ONLN \
                          */
#endif

#include "base/os/program/process.h"

#include "base/compiler.h"
#include "base/os/file.h"
#include "base/os/wide_path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

/* An argument may be longer than any path. */
static char *narrow_argument(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *word = calloc((size_t)size + 1, 1);
    if (word) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, word, size, NULL, NULL);
    }
    return word;
}

char **os_arguments(char **words)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < count; i++) {
        words[i] = narrow_argument(wide[i]);
        words = words[i] ? words : NULL;
    }
    LocalFree(wide);
    return words;
}

void os_prepare_streams(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

bool os_stderr_is_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

uint32_t os_processors(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    uint32_t count = 0;
    (void)GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    for (; allowed; allowed &= allowed - 1) {
        count++;
    }
    return count > 0 ? count : 1;
}

#else

#include <unistd.h>

#ifndef __wasi__
#include <signal.h>
#include <sys/resource.h>
#endif

char **os_arguments(char **words)
{
    return words;
}

void os_prepare_streams(void)
{
#ifndef __wasi__
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
}

bool os_stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO) != 0;
}

#ifdef __linux__

#include "base/os/program/cgroup.h"

#include <sched.h>

uint32_t os_processors(void)
{
    cpu_set_t allowed[8]; /* the kernel refuses a set that is smaller than its own, and one holds only 1,024 */
    int count = sched_getaffinity(0, sizeof allowed, allowed) == 0 ? CPU_COUNT_S(sizeof allowed, allowed) : 1;
    uint32_t paid_for = os_cgroup_processors("/proc/self/cgroup", "/sys/fs/cgroup");
    return (uint32_t)count < paid_for ? (uint32_t)count : paid_for;
}

#else

uint32_t os_processors(void)
{
    int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

#endif

#endif

FILE *os_open_stream(const char *path)
{
    int file = os_open(path, OS_OPEN_READ);
    FILE *stream = file == OS_NO_FILE ? NULL : fdopen(file, "rb");
    if (!stream) {
        int cause = errno;
        (void)os_close(file);
        errno = cause;
    }
    return stream;
}

uint64_t os_address_space(void)
{
    uint64_t bytes = SIZE_MAX;
#if !defined(_WIN32) && !defined(__wasi__)
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes) {
        bytes = limit.rlim_cur;
    }
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur < bytes) {
        bytes = limit.rlim_cur;
    }
#endif
    return bytes;
}
