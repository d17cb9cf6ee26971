/* The words of a formula. */
#ifndef SIM_RULES_LOAD_FORMULAS_TOKEN_H
#define SIM_RULES_LOAD_FORMULAS_TOKEN_H

#include "base/edit_distance.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum token_kind { TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_SIGN } token_kind;

/* A number includes the letters after it, such as its unit of time. */
typedef struct token {
    token_kind kind;
    const char *text;
    size_t length;
} token;

/* The first token of terminated text. */
token token_at(const char *text);
bool token_is(token word, const char *text);

/* Letters of any script, digits and _, not starting with a digit. With `dotted`, several of those joined by dots. */
bool is_name(const char *text, bool dotted);

/* The bytes of the UTF-8 character at `text`, or 0 if the text ends inside it. */
size_t character_length(const char *text);

/* The first character that passes for an ASCII space or sign, or for nothing at all, or 0. */
uint32_t first_lookalike(const char *text);

#endif
