#include "base/os/program/wildcards.h"

#include "base/os/path.h"
#include "base/os/program/folder.h"

#include <stdio.h>
#include <string.h>

typedef struct expansion {
    const char *folder;  /* empty, or ending with its separator */
    const char *pattern; /* what is left of it, starting with the name to match in that folder */
    void (*visit)(void *user, const char *path);
    void *user;
} expansion;

static const char *next_character(const char *text)
{
    do {
        text++;
    } while ((*text & 0xc0) == 0x80);
    return text;
}

/* Matches the pattern as far as its first slash. After a mismatch, the last * takes one character more. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_took = NULL;
    if (name[0] == '.' && pattern[0] != '.') {
        return false;
    }
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_took = name;
        } else if (*pattern == '?' || os_path_fold(*pattern) == os_path_fold(*name)) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = star_took = next_character(star_took);
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return *pattern == '\0' || *pattern == '/';
}

static void expand(const char *pattern, size_t plain, void (*visit)(void *user, const char *path), void *user);

static void take_entry(void *user, const char *name)
{
    const expansion *self = user;
    char path[OS_PATH_SIZE];
    const char *rest = self->pattern + strcspn(self->pattern, "/");
    if (name_matches(self->pattern, name) &&
        (size_t)snprintf(path, sizeof path, "%s%s%s", self->folder, name, rest) < sizeof path) {
        expand(path, strlen(self->folder) + strlen(name), self->visit, self->user);
    }
}

/* The first `plain` bytes stand for themselves. */
static void expand(const char *pattern, size_t plain, void (*visit)(void *user, const char *path), void *user)
{
    char folder[OS_PATH_SIZE];
    plain += strcspn(pattern + plain, "*?");
    if (pattern[plain] == '\0') {
        if (os_path_kind(pattern) != OS_MISSING) {
            visit(user, pattern);
        }
    } else if (plain < sizeof folder) {
        memcpy(folder, pattern, plain);
        folder[plain] = '\0';
        folder[os_path_name_start(folder)] = '\0';
        expansion self = {folder, pattern + strlen(folder), visit, user};
        (void)os_folder_list(folder[0] ? folder : ".", take_entry, &self);
    }
}

void os_wildcards_expand(const char *pattern, void (*visit)(void *user, const char *path), void *user)
{
    static const char long_path[] = "//?/";
    expand(pattern, strncmp(pattern, long_path, strlen(long_path)) == 0 ? strlen(long_path) : 0, visit, user);
}
