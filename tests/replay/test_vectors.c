/* The examples of docs/internals/formats.md, read from that page. */
#include "tests/support/replay_rig.h"

#include "sim/history.h"

#include <inttypes.h>

static char page[32768];

static const iron_field fields[] = {{"unit.health.base", IRON_FIELD_FIX, -1, -1500000},
                                    {"unit.health.base", IRON_FIELD_FIX, 3, 100000000},
                                    {"world.tick", IRON_FIELD_INTEGER, 0, 5}};

static int read_page(void **state)
{
    FILE *file = fopen("docs/internals/formats.md", "rb");
    size_t size = file ? fread(page, 1, sizeof page - 1, file) : 0;
    return !file || fclose(file) != 0 || size == 0 || duel_setup(state);
}

/* The bytes that begin each line of the block after `words`. */
static tape example_after(const char *words)
{
    tape bytes = {0};
    const char *line = strstr(strstr(page, words), "```\n") + 4;
    for (; *line != '`'; line = strchr(line, '\n') + 1) {
        for (const char *at = line; *at != ' '; at += 3) {
            tape_append(&bytes, &(uint8_t){(uint8_t)strtoul(at, NULL, 16)}, 1);
        }
    }
    return bytes;
}

static void hashes_and_links_are_as_published(void **state)
{
    (void)state;
    char text[256];
    uint64_t hash = 0;
    for (const iron_field *field = fields; field < fields + 3; field++) {
        (void)snprintf(text, sizeof text, "`%s` | %" PRId64 " | %" PRId64 " | `%016" PRIx64 "` | `%016" PRIx64 "`",
                       field->name, field->id, field->value, iron_name_of(field->name), history_field_hash(field));
        assert_non_null(strstr(page, text));
        hash += history_field_hash(field);
    }
    (void)snprintf(text, sizeof text, "has the hash `%016" PRIx64 "`", hash);
    assert_non_null(strstr(page, text));
    uint8_t link[16] = {0};
    for (iron_tick tick = 0; tick < 2; tick++) {
        history_extend_link(link, tick, hash);
        for (size_t i = 0; i < sizeof link; i++) {
            (void)snprintf(text + 2 * i, 3, "%02x", link[i]);
        }
        assert_non_null(strstr(page, text));
    }
}

static bool expect_next_field(void *user, const iron_field *first, const iron_field *second)
{
    const iron_field *wanted = &fields[(*(size_t *)user)++ % 3];
    assert_string_equal(second->name, wanted->name);
    assert_true(first->value == 0 && second->type == wanted->type);
    assert_true(second->id == wanted->id && second->value == wanted->value);
    return true;
}

static void the_published_snapshot_holds_its_three_fields(void **state)
{
    (void)state;
    tape snapshot = example_after("## The snapshot");
    size_t seen = 0;
    expect_ok(iron_snapshot_diff(NULL, 0, snapshot.data, snapshot.size, expect_next_field, &seen, &rig_error));
    assert_int_equal(seen, 3);
    tape_free(&snapshot);
}

static void published_input(iron_tick tick, iron_frame *frame)
{
    static const int16_t axis[] = {100, -3, -200, -200};
    frame->inputs[0] = (iron_input){tick >= 2, {axis[tick]}};
    frame->leaves = tick == 2 ? 2 : 0;
}

static void inputs_are_stored_as_published(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 4);
    match.input = published_input;
    tape file = take_record(&match);
    tape wanted = example_after("### Inputs");
    parts split;
    parts_split(&split, &file);
    const tape *stored = &split.contents[parts_find(&split, 'i', 0)];
    assert_int_equal(stored->size, 9 + wanted.size);
    assert_memory_equal(stored->data + 9, wanted.data, wanted.size);
    parts_free(&split);
    tape_free(&wanted);
    tape_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_and_links_are_as_published),
        cmocka_unit_test(the_published_snapshot_holds_its_three_fields),
        cmocka_unit_test(inputs_are_stored_as_published),
    };
    return cmocka_run_group_tests(tests, read_page, duel_teardown);
}
