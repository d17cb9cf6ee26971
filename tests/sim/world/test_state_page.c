/* The list of fields is a published format, so the page must name every one that the engine has. */
#include "sim/rules/model/rules.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static char page[32768];

/* The line of a kind among the smaller records, or else its section. */
static const char *part_about(const char *kind, uint32_t number, const char **end)
{
    char heading[64];
    (void)snprintf(heading, sizeof heading, "`%s` (%u)", kind, number);
    const char *start = strstr(page, heading);
    assert_non_null(start);
    *end = strstr(start, start[-2] == '|' ? "\n" : "\n## ");
    return start;
}

static void the_page_names_every_field_under_its_kind(void **unused)
{
    static const char text[] = "ironstep: 1";
    iron_rules *rules = NULL;
    FILE *file = fopen("docs/internals/state.md", "rb");
    (void)unused;
    assert_non_null(file);
    assert_in_range(fread(page, 1, sizeof page - 1, file), 1, sizeof page - 2);
    (void)fclose(file);
    assert_int_equal(
        iron_rules_load_sources(&(iron_source){"empty.yaml", text, sizeof text - 1}, 1, NULL, &rules, NULL), IRON_OK);
    assert_true(rules->shape.fields.count > 100);
    for (uint32_t i = 1; i < rules->shape.fields.count; i++) {
        const field *known = &rules->shape.fields.at[i];
        const char *name = strchr(known->name, '.') + 1;
        const char *end = page + strlen(page);
        const char *start = strncmp(name, "cause.", strlen("cause."))
                                ? part_about(rules->shape.tables.at[known->table].name, known->table, &end)
                                : page;
        char quoted[MAX_FIELD_NAME];
        (void)snprintf(quoted, sizeof quoted, "`%s`", strstr(name, "last_id.") ? "last_id.KIND" : name);
        const char *found = strstr(start, quoted);
        if (!found || found > end) {
            fail_msg("docs/internals/state.md does not list %s", known->name);
        }
    }
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_names_every_field_under_its_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
