/* Takes the place of what the package has no use for, so that the linker leaves it out. */
#define _XOPEN_SOURCE 700

#include "base/floats.h"
#include "net/takeover/takeover.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter) */

/* The module has no files. JavaScript gives it every byte, and takes every byte from it. */
static int no_files(void)
{
    errno = ENOSYS;
    return -1;
}

int open(const char *path, int flags, ...)
{
    (void)path, (void)flags;
    return no_files();
}

int stat(const char *path, struct stat *status)
{
    (void)path, (void)status;
    return no_files();
}

int lstat(const char *path, struct stat *status)
{
    return stat(path, status);
}

ssize_t readlink(const char *path, char *target, size_t capacity)
{
    (void)path, (void)target, (void)capacity;
    return no_files();
}

int rename(const char *from, const char *to)
{
    (void)from, (void)to;
    return no_files();
}

int unlink(const char *path)
{
    (void)path;
    return no_files();
}

/* Only a C extension has floats, so here one can come only from damaged bytes, and its bits will do. This is the
 * library's one use of strtod, and of printf for a float. The linker's --wrap sends float_format here. */
char *float_as_bits(uint64_t bits, size_t size, char text[FLOAT_TEXT_SIZE]) __asm__("__wrap_iron__float_format");
char *float_as_bits(uint64_t bits, size_t size, char text[FLOAT_TEXT_SIZE])
{
    (void)snprintf(text, FLOAT_TEXT_SIZE, "0x%0*" PRIx64, (int)(2 * size), bits);
    return text;
}

/* In place of net/takeover/. The package has no option `takeover`, so no session of its has one. */
bool takeover_create(iron_session *session)
{
    (void)session;
    return false;
}

void takeover_destroy(iron_session *session)
{
    (void)session;
}

bool takeover_receive(iron_session *session, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)session, (void)link, (void)datagram, (void)size;
    return false;
}

void takeover_begin_update(iron_session *session)
{
    (void)session;
}

void takeover_end_update(iron_session *session)
{
    (void)session;
}

call *calls_find(const iron_session *session, uint32_t link)
{
    (void)session, (void)link;
    return NULL;
}

size_t calls_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    (void)session, (void)link, (void)datagram;
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter) */
