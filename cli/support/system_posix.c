#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "cli/support/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifndef __wasi__
#include <signal.h>
#include <sys/resource.h>
#endif
#ifndef IRON_NO_THREADS
#include <pthread.h>
#endif
#ifndef IRON_NO_PLUGINS
#include <dlfcn.h>
#endif

void system_prepare_streams(void)
{
#ifndef __wasi__
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
}

bool system_stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO) != 0;
}

char **system_arguments(char **words)
{
    return words;
}

path_kind system_path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return PATH_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return PATH_FOLDER;
    }
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

bool system_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

char *system_real_path(const char *path)
{
#ifndef __wasi__
    char *real = realpath(path, NULL);
    if (real) {
        return real;
    }
    if (errno == ENOMEM) {
        out_of_memory();
    }
#endif
    return string_copy(path);
}

FILE *system_open(const char *path, open_mode mode)
{
    static const char *const modes[] = {"rb", "wb", "wbx"};
    return fopen(path, modes[mode]);
}

bool system_sync(FILE *file)
{
    /* Some file systems cannot sync, which is no fault of the file. */
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool system_replace(const char *from, const char *to)
{
#ifndef __wasi__
    struct stat status;
    if (stat(to, &status) == 0) {
        (void)chmod(from, status.st_mode & 0777);
    }
#endif
    return rename(from, to) == 0;
}

void system_remove(const char *path)
{
    (void)unlink(path);
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool system_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    errno = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(user, entry->d_name);
        }
        errno = 0;
    }
    int cause = errno;
    (void)closedir(listing);
    errno = cause;
    return cause == 0;
}

uint32_t system_processors(void)
{
    int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

uint64_t system_address_space(void)
{
    uint64_t bytes = SIZE_MAX;
#ifndef __wasi__
    static const int kinds[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct rlimit limit;
        if (getrlimit(kinds[i], &limit) == 0 && limit.rlim_cur < bytes) {
            bytes = limit.rlim_cur;
        }
    }
#endif
    return bytes;
}

void system_hold(system_lock lock, bool held)
{
#ifdef IRON_NO_THREADS
    (void)lock, (void)held;
#else
    static pthread_mutex_t locks[LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
    (void)(held ? pthread_mutex_lock(&locks[lock]) : pthread_mutex_unlock(&locks[lock]));
#endif
}

uint64_t system_clock_ns(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

#ifndef IRON_NO_PLUGINS
system_function *system_library_function(const char *path, const char *name, text_buffer *reason)
{
    /* Without a slash, dlopen would search the system's folders instead of this one. */
    char *exact = string_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(exact, RTLD_NOW | RTLD_LOCAL);
    free(exact);
    if (!library) {
        text_add(reason, dlerror());
        return NULL;
    }
    void *symbol = dlsym(library, name);
    system_function *function = NULL;
    memcpy((void *)&function, (const void *)&symbol, sizeof function);
    return function;
}
#endif

#endif
