/* Loading rules from text in a test, and an allocator that counts and fails. */
#ifndef TESTS_SUPPORT_RULES_RIG_H
#define TESTS_SUPPORT_RULES_RIG_H

#include <ironstep/ironstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tests/support/rig_text.h"

typedef struct rig_load {
    iron_rules *rules;
    iron_result result;
    iron_error error;
    uint32_t errors, warnings;
    rig_text said; /* a line each, as "file:line:column: message" */
} rig_load;

/* A source with a size of 0 is terminated text. The main one of rig_load_text is "main.yaml". */
rig_load rig_load_files(const iron_source *files, uint32_t count);
rig_load rig_load_text(const char *text);
void rig_unload(rig_load *loaded);

/* These fail the test unless the rules load. */
iron_rules *rig_rules(const char *text);
uint64_t rig_identity(const char *text);

/* Fails the test unless something that was said holds `part`. */
void rig_assert_said(const rig_load *loaded, const char *part);

/* Fails the test unless the rules are refused with a message that holds `part`. */
void rig_assert_refused(const char *text, const char *part);

typedef struct rig_heap {
    uint32_t asked, live;
    uint32_t refuse; /* which request, from 1 */
    size_t bytes;    /* in all */
} rig_heap;

iron_allocator rig_allocator(rig_heap *heap);

#endif
