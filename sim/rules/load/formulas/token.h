/* The words of a formula: numbers, names and signs. There is no list of them: each is found from the end of the last.
 */
#ifndef SIM_RULES_LOAD_FORMULAS_TOKEN_H
#define SIM_RULES_LOAD_FORMULAS_TOKEN_H

#include "base/private_names.h"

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

/* Whether `word` is a number with a `%` that touches it, and no digit, letter or `(` straight after that. From revision
 * 2 on it is a percentage; in revision 1, that `%` is the remainder like any other. */
bool token_has_percent_sign(token word);

/* Letters of any script, digits and _, not starting with a digit. With `dotted`, several of those joined by dots. */
bool is_name(const char *text, bool dotted);

/* The bytes of the UTF-8 character at `text`, or 0 if the text ends inside it. */
size_t character_length(const char *text);

/* Whether a name may start with the character at `text`. */
bool is_letter(const char *text);

#endif
