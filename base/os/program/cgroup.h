/* Linux's quota of processor time, which is how a container or a CI job is usually held to part of a machine. A quota
 * is so many microseconds in each period, and that of any group above the process's own holds too. */
#ifndef BASE_OS_PROGRAM_CGROUP_H
#define BASE_OS_PROGRAM_CGROUP_H

#include "base/private_names.h"

#include <stdint.h>

/* The quota as whole processors, rounded up, or UINT32_MAX if there is none. `membership` is the file that lists the
 * process's groups, and `root` the folder where groups are mounted. It knows both versions of cgroups. */
uint32_t os_cgroup_processors(const char *membership, const char *root);

#endif
