/* A file's bytes, as editors save them, made into text that libyaml reads as the author meant it. The rules keep that
 * text, as UTF-8 with no byte order mark. */
#ifndef SIM_RULES_LOAD_YAML_ENCODING_H
#define SIM_RULES_LOAD_YAML_ENCODING_H

#include "sim/rules/load/loader.h"

/* Sets a source's text to a copy of `bytes` as UTF-8. False after an error. */
bool source_decode(loader *l, const char *bytes, size_t size, iron_source *out);

/* The same for a text whose encoding is known. A byte order mark stays, since spreadsheets need it. */
bool source_copy_as_utf8(loader *l, iron_source *source, bool is_utf16, bool big_endian);

/* The text to hand to libyaml, of the same size and with every character in its place. NULL after an error. */
const char *source_for_parser(loader *l, const iron_source *source);

/* The line and column of a byte, for a message. */
node source_place(const iron_source *source, size_t offset);

#endif
