/* Standard input, for a loop that must not wait for it. */
#ifndef BASE_OS_PROGRAM_TYPING_H
#define BASE_OS_PROGRAM_TYPING_H

#include "base/private_names.h"

typedef enum os_typing { OS_TYPED, OS_NOTHING_TYPED, OS_TYPING_ENDED } os_typing;

/* Takes one byte if there is one. It bypasses stdio, so nothing else may be reading stdin. */
os_typing os_read_typed(char *byte);

#endif
