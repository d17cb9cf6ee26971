/* The files that a command's operands stand for. */
#ifndef CLI_FILES_PATHS_H
#define CLI_FILES_PATHS_H

#include "cli/arguments/command.h"

typedef struct path_list {
    char **paths;
    size_t count, capacity;
    int status; /* of a folder that could not be read, or held nothing; the others are still listed */
} path_list;

/* Each operand that is no folder as it is, and for a folder the files at any depth that `wanted` takes, in byte order.
 * Links to folders, and names that start with a dot, are not followed inside one. `noun` is for the message. */
path_list paths_collect(const cli_arguments *arguments, bool (*wanted)(const char *path), const char *noun);
void paths_release(path_list *list);

#endif
