#include "sim/core/names.h"

#include "base/hash.h"

#include <string.h>

static symbol *slot_of(const names *table, iron_name hash)
{
    uint32_t place = (uint32_t)hash & table->mask;
    while (table->slots[place] && table->entries.at[table->slots[place]].hash != hash) {
        place = (place + 1) & table->mask;
    }
    return &table->slots[place];
}

static bool grow(names *table, pool *memory)
{
    uint32_t size = table->slots ? (table->mask + 1) * 2 : 256;
    symbol *slots = pool_take(memory, size, sizeof *slots);
    name_entry none = {0, ""};
    if (!slots || (table->entries.count == 0 && !APPEND(memory, table->entries, &none))) {
        return false;
    }
    table->slots = slots;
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
    symbol *slot = slot_of(table, entry.hash);
    if (!*slot) {
        entry.text = pool_text(memory, text, length);
        if (entry.text && APPEND(memory, table->entries, &entry)) {
            *slot = table->entries.count - 1;
        }
    }
    return *slot;
}

symbol names_find(const names *table, iron_name hash)
{
    return table->slots ? *slot_of(table, hash) : 0;
}

symbol names_find_text(const names *table, const char *text, size_t length)
{
    symbol name = names_find(table, XXH3_64bits(text, length));
    const char *known = name ? table->entries.at[name].text : "";
    return strlen(known) == length && memcmp(known, text, length) == 0 ? name : 0;
}
