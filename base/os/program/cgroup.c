#include "base/os/program/cgroup.h"

#include "base/os/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERS_SIZE = 64 };

/* `text` is empty if the file cannot be read. */
static char *read_start(const char *folder, const char *name, char *text, size_t size)
{
    char path[2 * OS_PATH_SIZE];
    size_t got = 0;
    (void)snprintf(path, sizeof path, "%s%s", folder, name);
    int file = os_open(path, OS_OPEN_READ);
    text[file != OS_NO_FILE && os_read(file, text, size - 1, &got) ? got : 0] = '\0';
    (void)os_close(file);
    return text;
}

/* No quota is "max" in version 2, and -1 in version 1. */
static uint32_t quota_of_group(const char *folder, bool version_2)
{
    char text[NUMBERS_SIZE];
    char *rest = NULL;
    int64_t quota =
        strtoll(read_start(folder, version_2 ? "/cpu.max" : "/cpu.cfs_quota_us", text, sizeof text), &rest, 10);
    int64_t period = strtoll(version_2 ? rest : read_start(folder, "/cpu.cfs_period_us", text, sizeof text), NULL, 10);
    bool limited = quota > 0 && period > 0 && quota / period < UINT32_MAX;
    return limited ? (uint32_t)((quota - 1) / period + 1) : UINT32_MAX;
}

static uint32_t least_quota(const char *root, const char *group, bool version_2)
{
    char folder[OS_PATH_SIZE];
    uint32_t least = UINT32_MAX;
    (void)snprintf(folder, sizeof folder, "%s%s%s/", root, version_2 ? "" : "/cpu", group);
    for (char *end = strrchr(folder, '/'); end && end >= folder + strlen(root); end = strrchr(folder, '/')) {
        *end = '\0';
        uint32_t quota = quota_of_group(folder, version_2);
        least = quota < least ? quota : least;
    }
    return least;
}

/* A line of `membership` is "0::/GROUP" in version 2, and such as "3:cpu,cpuacct:/GROUP" in version 1. */
uint32_t os_cgroup_processors(const char *membership, const char *root)
{
    char lines[OS_PATH_SIZE];
    uint32_t least = UINT32_MAX;
    char *line = read_start(membership, "", lines, sizeof lines);
    for (char *end = strchr(line, '\n'); end; line = end + 1, end = strchr(line, '\n')) {
        *end = '\0';
        const char *group = strstr(line, ":/");
        bool version_2 = strncmp(line, "0::", 3) == 0;
        if (group && (version_2 || strstr(line, ":cpu,") || strstr(line, "cpu:/"))) {
            uint32_t quota = least_quota(root, group + 1, version_2);
            least = quota < least ? quota : least;
        }
    }
    return least;
}
