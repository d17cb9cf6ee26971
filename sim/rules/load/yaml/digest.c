#include "sim/rules/load/yaml/digest.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"

static uint64_t combine(uint64_t a, uint64_t b)
{
    uint8_t data[16];
    le64_store(data, a);
    le64_store(data + 8, b);
    return XXH3_64bits(data, sizeof data);
}

static uint64_t scalar_digest(loader *l, const node *value)
{
    ceiling_count(l, 1 + (size_t)value->length);
    if (loader_stopped(l)) {
        return 0;
    }
    if (!value->is_formula) {
        return XXH3_64bits(value->text, value->length);
    }
    uint64_t digest = 0;
    for (token word = token_at(value->text); word.kind != TOKEN_END; word = token_at(word.text + word.length)) {
        /* The one place where spacing has a meaning: 20% + 5 is not 20 % + 5. */
        word.length += token_has_percent_sign(word) && !is_revision_1(l->rules);
        digest = combine(digest, XXH3_64bits(word.text, word.length));
    }
    return digest;
}

uint64_t node_digest_onto(loader *l, uint64_t digest, node *value)
{
    if (value->kind != NODE_MAP) {
        for (uint32_t i = 0; i < node_elements(value); i++) {
            node *element = node_element(value, i);
            digest = combine(digest, element->kind == NODE_SCALAR ? scalar_digest(l, element)
                                                                  : node_digest_onto(l, 0, element));
        }
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        node *inner = node_value(value, i);
        if (!inner->ignored) {
            uint64_t content =
                inner->kind == NODE_LIST && inner->items.count == 1 && inner->items.at[0]->kind == NODE_MAP
                    ? node_digest_onto(l, 0, inner->items.at[0])
                    : node_digest_onto(l, 0, inner);
            uint64_t pair = combine(scalar_digest(l, node_key(value, i)), content);
            digest = value->ordered ? combine(digest, pair) : digest + pair;
        }
    }
    return digest;
}
