/* The time, for the command and the UDP driver. The core library reads no clock: its callers tell it the time. */
#ifndef BASE_OS_CLOCK_H
#define BASE_OS_CLOCK_H

#include "base/private_names.h"

#include <stdint.h>

/* Since some moment in the past. It never goes back. */
uint64_t os_clock_ns(void);

#endif
