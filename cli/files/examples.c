#include "cli/files/examples.h"

#include <string.h>

/* Strings in pairs: a file's path, and its text. An empty path ends them. */
static const unsigned char example_files[] = {
#include "games.inc"
};

bool example_next(iron_source *file)
{
    const char *path = file->name ? file->text + file->size + 1 : (const char *)example_files;
    if (!*path) {
        return false;
    }
    const char *text = path + strlen(path) + 1;
    *file = (iron_source){path, text, strlen(text)};
    return true;
}
