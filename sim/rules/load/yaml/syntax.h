/* Explaining a file that is not YAML. libyaml names the place where it gave up, which for a slip of typing such as
 * `key:value` or a full-width comma is a line or more after the slip. So the lines between the last value that it
 * understood and that place are searched for one, and only if there is none is libyaml's own message given. */
#ifndef SIM_RULES_LOAD_YAML_SYNTAX_H
#define SIM_RULES_LOAD_YAML_SYNTAX_H

#include "sim/rules/load/loader.h"

#include <yaml.h>

/* What the events so far have shown. */
typedef struct syntax_progress {
    size_t sound_until_line;  /* from 0, as libyaml counts: no slip before this line has gone unnoticed */
    const node *odd_indent;   /* the first key that starts with a lookalike of a space, or NULL */
    bool has_odd_comment;     /* the file has one with no space after its `#`; most have none, and are not searched */
    node_comment after_colon; /* what follows the last scalar and its colon, if it was a key */
    size_t offset;            /* of `mark`, which only moves forward */
    yaml_mark_t mark;
} syntax_progress;

syntax_progress syntax_start(const iron_source *source);
void syntax_follow(syntax_progress *progress, const yaml_event_t *event);

/* What stands after a plain scalar on its line, which YAML has dropped as a comment. Ask of every scalar, in the
 * order of the file. */
node_comment syntax_comment_after(syntax_progress *progress, const iron_source *source, const yaml_event_t *scalar);

/* Reports why `parser` has failed. `brackets` is how many were open before progress->sound_until_line. */
void syntax_report(loader *l, const iron_source *source, const yaml_parser_t *parser, const syntax_progress *progress,
                   uint32_t brackets);

#endif
