#include "cli/files/unpack.h"

#include "base/os/path.h"
#include "cli/files/input.h"
#include "cli/files/output.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024, MOST_PARTS = 64 };

static char *path_in(const char *folder, const char *name, size_t length)
{
    return string_format("%s%s%.*s", folder, string_ends_with(folder, "/") ? "" : "/", (int)length, name);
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
    for (size_t i = 0; i < count; i++) {
        const char *other = sources[i].name;
        size_t length = 0;
        while (name[length] && os_path_fold(name[length]) == os_path_fold(other[length])) {
            length++;
        }
        if (i != index && name[length] == '\0' && (other[length] == '\0' || other[length] == '/')) {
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
        if (strspn(name + start, ". ") >= length || strchr(name, '\\') || os_path_has_drive(name)) {
            status = fail(STATUS_DAMAGED, "the name '%s' could lead outside %s; nothing was written", name, folder);
        } else if (os_path_is_link(path) || os_path_kind(path) == OS_DEVICE) {
            status = fail(STATUS_USAGE, "%s is a link or a device; nothing was written", path);
        }
        free(path);
        start += length + 1;
    }
    return status;
}

static bool holds_source(const char *path, const iron_source *source, iron_error *error)
{
    text_buffer old = {0};
    *error = (iron_error){0};
    bool same = os_path_kind(path) != OS_MISSING && file_peek(path, source->size, &old, error) == IRON_OK &&
                old.size == source->size && memcmp(text_string(&old), source->text, old.size) == 0;
    text_release(&old);
    return same;
}

/* `there` is whether the file has these contents already, and so needs no writing. */
static int check_contents(const char *folder, const iron_source *source, bool overwrite, bool *there)
{
    char *path = path_in(folder, source->name, strlen(source->name));
    iron_error error;
    *there = holds_source(path, source, &error);
    bool in_the_way = !*there && os_path_kind(path) != OS_MISSING;
    int status = STATUS_OK;
    if (in_the_way && (overwrite ? output_probe(path, &error) != IRON_OK : error.result == IRON_ERROR_IO)) {
        status = fail_with(&error);
    } else if (in_the_way && !overwrite) {
        status =
            fail(STATUS_USAGE, "%s is there already, with other contents; choose another folder, or use --force", path);
    }
    free(path);
    return status;
}

static int write_source(const char *folder, const iron_source *source, bool there, bool json)
{
    const char *slash = strrchr(source->name, '/');
    char *parent = slash ? path_in(folder, source->name, (size_t)(slash - source->name)) : string_copy(folder);
    char *path = path_in(folder, source->name, strlen(source->name));
    iron_error error;
    int status = STATUS_OK;
    if (!there && (folder_create(parent, &error) != IRON_OK ||
                   file_write(path, OUTPUT_PLAIN, source->text, source->size, &error) != IRON_OK)) {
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
    bool *there = allocate(count, sizeof *there);
    int status = folder[0] ? STATUS_OK : fail(STATUS_USAGE, "the name of the folder is empty");
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        status = check_length(sources[i].name);
        status = status == STATUS_OK ? check_parts(folder, sources[i].name) : status;
        status = status == STATUS_OK ? check_clashes(sources, count, i) : status;
        status = status == STATUS_OK ? check_contents(folder, &sources[i], overwrite, &there[i]) : status;
    }
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        status = write_source(folder, &sources[i], there[i], json);
    }
    free(there);
    return status;
}
