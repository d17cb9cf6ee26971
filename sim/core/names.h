/* Interned texts. In memory a name is its small number; in hashes, snapshots and the API it is the hash of its text. */
#ifndef SIM_CORE_NAMES_H
#define SIM_CORE_NAMES_H

#include "base/pool.h"

/* 0 is no name. */
typedef uint32_t symbol;

typedef struct name_entry {
    iron_name hash;
    const char *text;
} name_entry;

typedef struct names {
    ARRAY(name_entry) entries; /* by symbol */
    symbol *buckets;
    uint32_t mask;
} names;

/* 0 if memory ran out. Another text with the same hash gives that text's symbol: compare to notice. */
symbol names_intern(names *table, pool *memory, const char *text, size_t length);

symbol names_find(const names *table, iron_name hash);
symbol names_find_text(const names *table, const char *text, size_t length);

#endif
