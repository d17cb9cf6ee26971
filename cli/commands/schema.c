#include "cli/arguments/command.h"
#include "cli/files/output.h"

#include <ironstep/rules.h>

#include <stdlib.h>
#include <string.h>

static int run(const cli_arguments *arguments)
{
    size_t size = iron_rules_schema(NULL, 0) + 1;
    char *schema = allocate(size, 1);
    (void)iron_rules_schema(schema, size);
    bool one_line = argument_given(arguments, "json");
    text_buffer text = {0};
    /* No JSON string holds a line end, so taking those out cannot change a value. */
    for (const char *line = schema; *line; line += strspn(line, one_line ? "\n " : "\n")) {
        size_t length = strcspn(line, "\n");
        text_add_bytes(&text, line, length);
        text_add(&text, one_line ? "" : "\n");
        line += length;
    }
    text_add(&text, one_line ? "\n" : "");
    free(schema);
    return text_deliver(&text, argument_text(arguments, "output", NULL));
}

static const cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .type = OPTION_FILE,
     .value = "FILE",
     .help = "write it here instead of stdout",
     .writes = true},
    {0},
};

const cli_command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Write the JSON Schema of the rules, for editors",
    .details = "An editor with the YAML language server completes and checks a file whose first line is:\n"
               "# yaml-language-server: $schema=rules.schema.json",
    .example = "ironstep schema -o rules.schema.json",
    .options = options,
    .run = run,
};
