/* Any bytes as a sheet. It is refused with messages of one line, or else the text that the rules keep of it, as a
 * replay would, means the same. */
#include "tests/support/forgery.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char RULES[] = "ironstep: 2\n"
                            "constants: {big: 1000, home: [1, 2], best: knight}\n"
                            "sheets: {stats: {file: stats.csv, keys: [hero, level]}}\n"
                            "items: {sword: {}}\n"
                            "units: {knight: {}, rogue: {}}\n";

static void check_message(void *user, const iron_diagnostic *diagnostic)
{
    (void)user;
    require_that(diagnostic->message[0] && !strchr(diagnostic->message, '\n'), "a message is not one line");
}

static iron_rules *load(iron_source sheet)
{
    const iron_source sources[] = {{"main.yaml", RULES, sizeof RULES - 1}, sheet};
    iron_rules_options options;
    iron_rules *rules = NULL;
    iron_rules_options_init(&options, sizeof options);
    options.report = check_message;
    iron_result result = iron_rules_load_sources(sources, 2, &options, &rules, NULL);
    require_that(result == IRON_OK || result == IRON_ERROR_RULES, "a sheet is refused as something else");
    return rules;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    iron_rules *rules = load((iron_source){"stats.csv", (const char *)data, size});
    if (rules) {
        iron_rules *again = load(*iron_rules_source(rules, 1));
        require_that(again && iron_rules_describe(again)->identity == iron_rules_describe(rules)->identity,
                     "the text that is kept of a sheet means something else");
        iron_rules_destroy(again);
    }
    iron_rules_destroy(rules);
    return 0;
}
