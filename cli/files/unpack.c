#include "cli/files/unpack.h"

#include "cli/files/files.h"
#include "cli/support/system.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024, MOST_PARTS = 64 };

static char *path_in(const char *folder, const char *name, size_t length)
{
    return string_format("%s%s%.*s", folder, string_ends_with(folder, "/") ? "" : "/", (int)length, name);
}

/* On Windows any colon names a drive or a stream. */
static bool has_drive(const char *name)
{
#ifdef _WIN32
    return strchr(name, ':') != NULL;
#else
    return name[0] != '\0' && name[1] == ':';
#endif
}

static int check_length(const char *name)
{
    size_t parts = 1;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        parts++;
    }
    return strlen(name) <= LONGEST_NAME && parts <= MOST_PARTS
               ? STATUS_OK
               : fail(STATUS_UNSUPPORTED,
                      "the name '%.60s...' is over the limit of %d bytes in %d parts; nothing was written", name,
                      LONGEST_NAME, MOST_PARTS);
}

/* A file would replace another of its name, so that the rules extracted were not those played. */
static int check_clashes(const iron_source *sources, size_t count, size_t index)
{
    const char *name = sources[index].name;
    size_t length = strlen(name);
    for (size_t i = 0; i < count; i++) {
        const char *other = sources[i].name;
        if (i != index && strncmp(name, other, length) == 0 && (other[length] == '\0' || other[length] == '/')) {
            return fail(STATUS_DAMAGED, "the name '%s' is used twice; nothing was written", name);
        }
    }
    return STATUS_OK;
}

/* Windows drops the dots and spaces that end a part, so a part needs something else. */
static int check_parts(const char *folder, const char *name)
{
    int status = STATUS_OK;
    for (size_t start = 0; status == STATUS_OK && start <= strlen(name);) {
        size_t length = strcspn(name + start, "/");
        char *path = path_in(folder, name, start + length);
        if (strspn(name + start, ". ") >= length || strchr(name, '\\') || has_drive(name)) {
            status = fail(STATUS_DAMAGED, "the name '%s' could lead outside %s; nothing was written", name, folder);
        } else if (system_is_link(path) || system_path_kind(path) == PATH_DEVICE) {
            status = fail(STATUS_USAGE, "%s is a link or a device; nothing was written", path);
        }
        free(path);
        start += length + 1;
    }
    return status;
}

static int check_contents(const char *folder, const iron_source *source)
{
    char *path = path_in(folder, source->name, strlen(source->name));
    text_buffer old = {0};
    iron_error error;
    int status = STATUS_OK;
    bool exists = system_path_kind(path) != PATH_MISSING;
    iron_result read = exists ? file_read(path, source->size, &old, &error) : IRON_OK;
    if (read == IRON_ERROR_IO) {
        status = fail_with(&error);
    } else if (exists && (read != IRON_OK || old.size != source->size ||
                          memcmp(text_string(&old), source->text, old.size) != 0)) {
        status =
            fail(STATUS_USAGE, "%s is there already, with other contents; choose another folder, or use --force", path);
    }
    text_release(&old);
    free(path);
    return status;
}

static int write_source(const char *folder, const iron_source *source, bool json)
{
    const char *slash = strrchr(source->name, '/');
    char *parent = slash ? path_in(folder, source->name, (size_t)(slash - source->name)) : string_copy(folder);
    char *path = path_in(folder, source->name, strlen(source->name));
    iron_error error;
    int status = STATUS_OK;
    if (folder_create(parent, &error) != IRON_OK || file_write(path, source->text, source->size, &error) != IRON_OK) {
        status = fail_with(&error);
    } else if (json) {
        json_writer line = json_line();
        json_string(&line, "file", path);
        json_unsigned(&line, "bytes", source->size);
        json_print(&line);
    } else {
        print_line("%s", path);
    }
    free(parent);
    free(path);
    return status;
}

int unpack_sources(const char *folder, const iron_source *sources, size_t count, bool overwrite, bool json)
{
    int status = folder[0] ? STATUS_OK : fail(STATUS_USAGE, "the name of the folder is empty");
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        status = check_length(sources[i].name);
        status = status == STATUS_OK ? check_parts(folder, sources[i].name) : status;
        status = status == STATUS_OK ? check_clashes(sources, count, i) : status;
        if (status == STATUS_OK && !overwrite) {
            status = check_contents(folder, &sources[i]);
        }
    }
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        status = write_source(folder, &sources[i], json);
    }
    return status;
}
