/* The library's version, and the number that stands for a name in its API. */
#include "base/hash.h"

#include <ironstep/base.h>

#include <string.h>

const char *iron_version(void)
{
    return IRON_VERSION;
}

iron_name iron_name_of(const char *text)
{
    return text && text[0] ? XXH3_64bits(text, strlen(text)) : 0;
}
