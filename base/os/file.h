/* Open files, as unbuffered descriptors that no child process inherits. To write a whole file, use output.h, which
 * keeps the old one safe meanwhile. */
#ifndef BASE_OS_FILE_H
#define BASE_OS_FILE_H

#include "base/buffer.h"
#include "base/os/path.h"

enum { OS_NO_FILE = -1, OS_STDIN = 0, OS_STDOUT = 1, OS_STDERR = 2 };

typedef enum os_open_mode {
    OS_OPEN_READ,       /* refuses a folder */
    OS_OPEN_WRITE,      /* what is there already, without cutting it */
    OS_OPEN_NEW,        /* fails with EEXIST if anything has the name */
    OS_OPEN_NEW_SECRET, /* the same, and only its owner may read it */
    OS_OPEN_SECRET      /* to read, and to write if that is allowed; made if missing, for its owner only */
} os_open_mode;

/* OS_NO_FILE on failure. */
int os_open(const char *path, os_open_mode mode);

/* Another descriptor for the same open file, which shares its position and whether it appends. */
int os_duplicate(int file);

/* Closing OS_NO_FILE does nothing. */
bool os_close(int file);

bool os_seek(int file, uint64_t offset);

/* It moves to the end of the file. */
bool os_size(int file, uint64_t *size);

/* `got` is below `size` only at the end of the file. */
bool os_read(int file, void *bytes, size_t size, size_t *got);

/* Adds the rest of the file to `bytes`. It asks for no size, so a pipe serves too. It fails with EFBIG once `bytes`
 * holds more than `most`, and with ENOMEM if the allocator refuses. */
bool os_read_all(int file, size_t most, byte_buffer *bytes, const iron_allocator *allocator);

bool os_write(int file, const void *bytes, size_t size);

/* Waits until the file's bytes are on the disk. */
bool os_sync(int file);

/* False unless it is a plain file. */
bool os_file_identity(int file, os_identity *identity);

void os_copy_permissions(const char *from, int file);

/* In one step, even if `to` exists. */
bool os_rename(const char *from, const char *to);

/* A signal handler may call this. */
void os_remove(const char *path);

/* An errno in words. */
const char *os_reason(int code);

#endif
