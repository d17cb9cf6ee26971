#include "sim/rules/load/formulas/folded.h"

#include "base/hash.h"
#include "sim/core/fix.h"
#include "sim/rules/load/ceiling.h"

#include <string.h>

enum { MULTIPLICATIONS_PER_WORK = 16, LONG_POWER_WORK = 4, LONG_TEXT_BYTES = 32, MOST_REMEMBERED = 1 << 17 };

typedef struct folded_result {
    size_t key_size;
    const formula *constant; /* of a text */
    iron_fix power;
} folded_result;

/* A key is a text, or the bytes of a base and an exponent, which are fewer than those of any text here. */
typedef struct folded {
    names keys;
    ARRAY(folded_result) results; /* by the symbol of the key, from 1 */
} folded;

static const folded_result *recall(const loader *l, const void *key, size_t size)
{
    const folded *all = loader_stopped(l) ? NULL : l->folded;
    symbol found = all ? names_find(&all->keys, XXH3_64bits(key, size)) : 0;
    const folded_result *result = found ? &all->results.at[found - 1] : NULL;
    return result && result->key_size == size && memcmp(all->keys.entries.at[found].text, key, size) == 0 ? result
                                                                                                          : NULL;
}

static void remember(loader *l, const void *key, folded_result result)
{
    l->folded = l->folded ? l->folded : pool_take(&l->scratch, 1, sizeof *l->folded);
    folded *all = l->folded;
    if (all && all->results.count < MOST_REMEMBERED &&
        names_intern(&all->keys, &l->scratch, key, result.key_size) > all->results.count) {
        APPEND(&l->scratch, all->results, &result);
    }
}

bool folded_power(loader *l, iron_fix base, iron_fix exponent, iron_fix *result)
{
    const iron_fix operands[] = {base, exponent};
    uint64_t steps = exponent % FIX_ONE == 0 ? fix_magnitude(exponent) / FIX_ONE : 0;
    uint32_t work = (uint32_t)(steps < FIX_POW_STEPS ? steps : FIX_POW_STEPS) / MULTIPLICATIONS_PER_WORK;
    if (work < LONG_POWER_WORK) {
        return fix_pow(base, exponent, result);
    }
    const folded_result *known = recall(l, operands, sizeof operands);
    if (known) {
        *result = known->power;
        return true;
    }
    ceiling_spend_work(l, work);
    if (!fix_pow(base, exponent, result)) {
        return false;
    }
    remember(l, operands, (folded_result){.key_size = sizeof operands, .power = *result});
    return true;
}

const formula *folded_text_find(loader *l, const node *text)
{
    const folded_result *known = text->length >= LONG_TEXT_BYTES ? recall(l, text->text, text->length) : NULL;
    return known ? known->constant : NULL;
}

void folded_text_remember(loader *l, const node *text, const formula *constant)
{
    if (text->length >= LONG_TEXT_BYTES) {
        remember(l, text->text, (folded_result){.key_size = text->length, .constant = constant});
    }
}
