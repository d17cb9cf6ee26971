#include "cli/files/paths.h"

#include "base/os/file.h"
#include "base/os/program/folder.h"
#include "cli/files/input.h"
#include "cli/text/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct folder_walk {
    path_list *files, folders;
    const char *folder;
    bool (*wanted)(const char *path);
} folder_walk;

static void list_add(path_list *list, char *path)
{
    list->paths = grow((void *)list->paths, &list->capacity, list->count, sizeof(char *));
    list->paths[list->count++] = path;
}

static void take_entry(void *user, const char *name)
{
    folder_walk *walk = user;
    char *path = string_format("%s%s%s", walk->folder, string_ends_with(walk->folder, "/") ? "" : "/", name);
    os_kind kind = os_path_kind(path);
    if (name[0] != '.' && kind == OS_FOLDER && !os_path_is_link(path)) {
        list_add(&walk->folders, path);
    } else if (name[0] != '.' && (kind == OS_FILE || kind == OS_MISSING) && walk->wanted(path)) {
        input_file_note(path);
        list_add(walk->files, path);
    } else {
        free(path);
    }
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void add_folder(path_list *list, const char *root, bool (*wanted)(const char *path), const char *noun)
{
    size_t start = list->count;
    folder_walk walk = {.files = list, .wanted = wanted};
    list_add(&walk.folders, string_copy(root));
    for (size_t i = 0; i < walk.folders.count; i++) {
        walk.folder = walk.folders.paths[i];
        if (!os_folder_list(walk.folder, take_entry, &walk)) {
            list->status = fail(STATUS_IO, "cannot read the folder %s: %s", walk.folder, os_reason(errno));
        }
    }
    paths_release(&walk.folders);
    if (list->count > start) {
        qsort((void *)(list->paths + start), list->count - start, sizeof(char *), compare_paths);
    } else {
        list->status = status_worse(list->status, fail(STATUS_USAGE, "the folder %s holds no %s", root, noun));
    }
}

path_list paths_collect(const cli_arguments *arguments, bool (*wanted)(const char *path), const char *noun)
{
    path_list list = {0};
    for (size_t i = 0; argument_operand(arguments, i); i++) {
        const char *path = argument_operand(arguments, i);
        if (os_path_kind(path) == OS_FOLDER) {
            add_folder(&list, path, wanted, noun);
        } else {
            list_add(&list, string_copy(path));
        }
    }
    return list;
}

void paths_release(path_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->paths[i]);
    }
    free((void *)list->paths);
    *list = (path_list){0};
}
