/* The library refuses these names too, so no replay can bring them this far. */
#define _XOPEN_SOURCE 700

#include "cli/files/unpack.h"
#include "cli/text/console.h"

#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

static void a_name_that_could_leave_the_folder_stops_every_write(void **state)
{
    (void)state;
    static const char *const names[] = {"../x", "a/../../x", "/x", "", "a//x", "a/", ".", ".. /x", "..\\x", "C:x"};
    char *root = string_format("%s/ironstep-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    assert_non_null(mkdtemp(root));
    char *folder = string_format("%s/out", root);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const iron_source sources[] = {{"fine.yaml", "a", 1}, {names[i], "b", 1}};
        assert_int_equal(unpack_sources(folder, sources, COUNT_OF(sources), true, false), STATUS_DAMAGED);
    }
    assert_int_equal(rmdir(root), 0); /* which needs it empty */
    free(folder);
    free(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_name_that_could_leave_the_folder_stops_every_write)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
