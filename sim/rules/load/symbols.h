/* Declaring definitions, and finding them by name. Each distinct text is interned once as a symbol, and a symbol can
 * have one definition of each kind, so an effect and an ability may share a name. */
#ifndef SIM_RULES_LOAD_SYMBOLS_H
#define SIM_RULES_LOAD_SYMBOLS_H

#include "sim/rules/load/loader.h"

/* As a message says it, such as "unit type". */
const char *kind_text(int kind);

/* "a" or "an", to go before that. */
const char *kind_article(int kind);

/* 0 after an error. */
symbol intern(loader *l, const node *at, const char *text, size_t length);

/* Checks that a scalar is a name, and interns it. 0 after an error. */
symbol read_name(loader *l, const node *value, bool dotted);

/* A new zeroed definition of `size` bytes, or NULL after an error. `key` may be NULL for a built-in. */
void *declare(loader *l, int kind, symbol name, const node *key, size_t size);

/* The same, or the one that exists. */
void *declare_once(loader *l, int kind, symbol name, const node *key, size_t size);

/* Declares a dotted tag and its parents, unless they exist. */
tag_def *declare_tag(loader *l, const node *at, const char *text, size_t length);

/* Both give NULL for an unknown name, and need_def also reports it. */
void *find_def(const loader *l, int kind, const char *text, size_t length);
void *need_def(loader *l, int kind, const node *at, const char *text, size_t length);

/* Gives a tag or a cause param its place in every cause, from 1. */
uint32_t cause_carry(loader *l, const node *at, const def *carried);

#endif
