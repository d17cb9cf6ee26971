#include "sim/core/names.h"

#include "base/hash.h"

#include <string.h>

static symbol *slot_of(const names *table, iron_name hash)
{
    uint32_t place = (uint32_t)hash & table->mask;
    while (table->buckets[place] && table->entries.at[table->buckets[place]].hash != hash) {
        place = (place + 1) & table->mask;
    }
    return &table->buckets[place];
}

static bool grow(names *table, pool *memory)
{
    uint32_t size = table->buckets ? (table->mask + 1) * 2 : 256;
    symbol *buckets = pool_take(memory, size, sizeof *buckets);
    name_entry none = {0, ""};
    if (!buckets || (table->entries.count == 0 && !APPEND(memory, table->entries, &none))) {
        return false;
    }
    table->buckets = buckets;
    table->mask = size - 1;
    for (symbol name = 1; name < table->entries.count; name++) {
        *slot_of(table, table->entries.at[name].hash) = name;
    }
    return true;
}

symbol names_intern(names *table, pool *memory, const char *text, size_t length)
{
    if (table->entries.count * 2 >= table->mask && !grow(table, memory)) {
        return 0;
    }
    name_entry entry = {XXH3_64bits(text, length), NULL};
    symbol *bucket = slot_of(table, entry.hash);
    if (!*bucket) {
        entry.text = pool_text(memory, text, length);
        if (entry.text && APPEND(memory, table->entries, &entry)) {
            *bucket = table->entries.count - 1;
        }
    }
    return *bucket;
}

symbol names_find(const names *table, iron_name hash)
{
    return table->buckets ? *slot_of(table, hash) : 0;
}

symbol names_find_text(const names *table, const char *text, size_t length)
{
    symbol name = names_find(table, XXH3_64bits(text, length));
    const char *known = name ? table->entries.at[name].text : "";
    return strlen(known) == length && memcmp(known, text, length) == 0 ? name : 0;
}
