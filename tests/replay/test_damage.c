#include "tests/support/replay_rig.h"

#include "base/bytes.h"

enum { TICKS = 25 };

static tape recorded(const iron_rules *rules, int detail)
{
    take match = take_of(rules, (iron_detail)detail, TICKS);
    return take_record(&match);
}

/* What opening and the scan make of it, which is all that verifying adds to unless it is IRON_OK. */
static iron_result status_of(const tape *file, int64_t *ticks)
{
    iron_replay *replay = NULL;
    iron_result result = iron_replay_open_memory(file->data, file->size, NULL, &replay, &rig_error);
    *ticks = replay ? iron_replay_describe(replay)->ticks : -1;
    result = replay ? iron_replay_status(replay, &rig_error) : result;
    iron_replay_destroy(replay);
    return result;
}

static int64_t ticks_before(const parts *split, size_t size)
{
    int64_t ticks = 0;
    for (size_t i = 0; i < split->count && split->offsets[i + 1] <= size; i++) {
        ticks += split->contents[i].data[0] == 'h' ? 10 : 0;
    }
    return ticks < TICKS ? ticks : TICKS;
}

static void expect_repairable(const tape *cut, int64_t ticks)
{
    iron_replay *replay = tape_open(cut);
    tape repaired = {0};
    iron_report *report = NULL;
    expect_result(iron_replay_verify(replay, NULL, &report, &rig_error), iron_replay_status(replay, NULL));
    assert_int_equal(report->ticks_checked, ticks);
    iron_report_destroy(report);
    expect_ok(iron_replay_repair(replay, tape_write, &repaired, &rig_error));
    expect_ok(tape_verify(&repaired, &report));
    assert_int_equal(report->ticks_checked, ticks);
    iron_report_destroy(report);
    iron_replay_destroy(replay);
    tape_free(&repaired);
}

static void a_cut_at_any_byte_is_incomplete_and_its_prefix_plays(void **state)
{
    for (int detail = 0; detail < 2; detail++) {
        tape file = recorded(*state, detail);
        parts split;
        parts_split(&split, &file);
        for (size_t size = 0, frame = 0; size < file.size; size++) {
            const tape cut = {file.data, size, size, 0};
            int64_t ticks = 0;
            expect_failure(status_of(&cut, &ticks), IRON_ERROR_INCOMPLETE, size == 0 ? "is empty" : "is incomplete");
            assert_int_equal(ticks, size < split.offsets[1 + detail] ? -1 : ticks_before(&split, size));
            frame += size == split.offsets[frame + 1];
            if (ticks >= 0 && (size - split.offsets[frame] < 2 || size + 1 == split.offsets[frame + 1])) {
                expect_repairable(&cut, ticks);
            }
        }
        parts_free(&split);
        tape_free(&file);
    }
}

static void expect_same_contents(const parts *original, const tape *file)
{
    parts split;
    parts_split(&split, file);
    assert_int_equal(split.count, original->count);
    for (size_t i = 0; i < split.count; i++) {
        assert_int_equal(split.contents[i].size, original->contents[i].size);
        assert_memory_equal(split.contents[i].data, original->contents[i].data, split.contents[i].size);
    }
    parts_free(&split);
}

static void no_flipped_bit_passes_with_anything_changed(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 3);
    tape file = take_record(&match);
    parts split;
    parts_split(&split, &file);
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        int64_t ticks = 0;
        file.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        iron_result result = status_of(&file, &ticks);
        if (result == IRON_OK) {
            expect_same_contents(&split, &file); /* zstd has bits that mean nothing */
        } else {
            assert_true(result == IRON_ERROR_DAMAGED || result == IRON_ERROR_INCOMPLETE);
        }
        file.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    parts_free(&split);
    tape_free(&file);
}

static void append_frame(tape *out, const tape *file, const parts *split, size_t i)
{
    tape_append(out, file->data + split->offsets[i], split->offsets[i + 1] - split->offsets[i]);
}

static void no_dropped_repeated_or_swapped_frame_passes(void **state)
{
    for (int detail = 0; detail < 2; detail++) {
        tape file = recorded(*state, detail);
        parts split;
        parts_split(&split, &file);
        for (size_t a = 0; a < split.count; a++) {
            /* b == a drops frame a, the count repeats it, and any other b trades places with it. */
            for (size_t b = a; b <= split.count; b++) {
                tape changed = {0};
                int64_t ticks = 0;
                for (size_t i = 0; i < split.count; i++) {
                    size_t copies = i != a ? 1 : b == a ? 0 : b == split.count ? 2 : 1;
                    while (copies-- > 0) {
                        append_frame(&changed, &file, &split, i == a && b < split.count ? b : i == b ? a : i);
                    }
                }
                bool only_cut = b == a && a + 1 == split.count;
                expect_result(status_of(&changed, &ticks), only_cut ? IRON_ERROR_INCOMPLETE : IRON_ERROR_DAMAGED);
                tape_free(&changed);
            }
        }
        parts_free(&split);
        tape_free(&file);
    }
}

static void a_byte_altered_inside_a_sound_frame_never_passes(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 3);
    tape file = take_record(&match);
    parts split;
    parts_split(&split, &file);
    tape anew = parts_join(&split, false);
    expect_ok(tape_verify(&anew, NULL));
    tape_free(&anew);
    for (size_t i = 0; i < split.count; i++) {
        for (size_t at = 0; at < split.contents[i].size; at += 1 + split.contents[i].size / 40) {
            split.contents[i].data[at] ^= 0x10;
            tape changed = parts_join(&split, false);
            assert_int_not_equal(tape_verify(&changed, NULL), IRON_OK);
            split.contents[i].data[at] ^= 0x10;
            tape_free(&changed);
        }
    }
    parts_free(&split);
    tape_free(&file);
}

/* Alters a byte of one part, counted from its end if `at` is negative, and makes the chain of parts sound again. */
static iron_result verify_forged(const tape *file, char kind, size_t nth, int at, uint8_t change)
{
    parts split;
    parts_split(&split, file);
    tape *content = &split.contents[parts_find(&split, kind, nth)];
    content->data[at < 0 ? content->size - (size_t)-at : (size_t)at] ^= change;
    tape forged = parts_join(&split, true);
    iron_result result = tape_verify(&forged, NULL);
    parts_free(&split);
    tape_free(&forged);
    return result;
}

static void a_forged_part_must_still_fit_the_others(void **state)
{
    tape compact = recorded(*state, IRON_DETAIL_COMPACT);
    tape full = recorded(*state, IRON_DETAIL_FULL);
    expect_failure(verify_forged(&compact, 'I', 0, 8, 2), IRON_ERROR_UNSUPPORTED, "format 3");
    expect_failure(verify_forged(&compact, 'I', 0, -1, 2), IRON_ERROR_DAMAGED, "header is malformed");
    expect_failure(verify_forged(&compact, 'I', 0, -4, 1), IRON_ERROR_UNSUPPORTED, "cannot load the rules");
    expect_failure(verify_forged(&compact, 'i', 1, 9, 1), IRON_ERROR_DAMAGED, "next tick");
    expect_failure(verify_forged(&compact, 'i', 1, 15, 0x40), IRON_ERROR_DAMAGED, "inputs are malformed");
    expect_failure(verify_forged(&compact, 'h', 0, -3, 1), IRON_ERROR_DIVERGED, "tick 7");
    expect_failure(verify_forged(&compact, 'k', 0, -20, 1), IRON_ERROR_DAMAGED, "keyframe");
    expect_failure(verify_forged(&compact, 'k', 0, 9 + 13, 1), IRON_ERROR_DAMAGED, "keyframe");
    expect_failure(verify_forged(&compact, 'e', 0, 9, 1), IRON_ERROR_DAMAGED, "end record");
    expect_failure(verify_forged(&compact, 'e', 0, 11, 1), IRON_ERROR_DAMAGED, "end record");
    expect_failure(verify_forged(&full, 'h', 1, -20, 1), IRON_ERROR_DAMAGED, "hashes");
    expect_failure(verify_forged(&full, 'c', 1, -2, 4), IRON_ERROR_DAMAGED, "tick 19");
    expect_failure(verify_forged(&full, 'c', 1, 9, 4), IRON_ERROR_DAMAGED, "changes are malformed");
    tape_free(&compact);
    tape_free(&full);
}

static void a_name_that_leaves_its_folder_is_refused(void **state)
{
    static const char *const names[] = {"../l.yaml", "/uel.yaml", "c:el.yaml", "d\\el.yaml", "d/../yaml", "d/.. /aml"};
    tape file = recorded(*state, IRON_DETAIL_COMPACT);
    parts split;
    parts_split(&split, &file);
    uint8_t *name = split.contents[0].data;
    while (memcmp(name, "duel.yaml", 9) != 0) {
        name++;
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        memcpy(name, names[i], 9);
        tape forged = parts_join(&split, true);
        expect_failure(tape_verify(&forged, NULL), IRON_ERROR_DAMAGED, "out of its folder");
        tape_free(&forged);
    }
    parts_free(&split);
    tape_free(&file);
}

static void other_files_are_not_replays(void **state)
{
    tape file = recorded(*state, IRON_DETAIL_COMPACT);
    tape text = {0};
    tape_append(&text, duel_text, strlen(duel_text));
    expect_failure(tape_verify(&text, NULL), IRON_ERROR_DAMAGED, "not a replay");
    parts one = {.count = 1, .contents = {text}};
    tape packed = parts_join(&one, false);
    expect_failure(tape_verify(&packed, NULL), IRON_ERROR_DAMAGED, "not a replay");
    tape_append(&file, "\n", 1);
    expect_failure(tape_verify(&file, NULL), IRON_ERROR_DAMAGED, "after its end");
    expect_repairable(&file, TICKS);
    tape_free(&packed);
    tape_free(&text);
    tape_free(&file);
}

static void repair_keeps_what_precedes_damage_and_leaves_a_whole_replay_alone(void **state)
{
    tape file = recorded(*state, IRON_DETAIL_FULL);
    iron_replay *replay = tape_open(&file);
    tape copy = {0};
    expect_ok(iron_replay_repair(replay, tape_write, &copy, &rig_error));
    assert_int_equal(copy.size, file.size);
    assert_memory_equal(copy.data, file.data, file.size);

    parts split;
    parts_split(&split, &file);
    file.data[split.offsets[parts_find(&split, 'i', 1) + 1] - 1] ^= 1;
    expect_repairable(&file, 10);
    /* The first replay was opened before the damage. */
    expect_result(iron_replay_verify(replay, NULL, NULL, &rig_error), IRON_ERROR_DAMAGED);
    iron_replay_destroy(replay);
    parts_free(&split);
    tape_free(&copy);
    tape_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_at_any_byte_is_incomplete_and_its_prefix_plays),
        cmocka_unit_test(no_flipped_bit_passes_with_anything_changed),
        cmocka_unit_test(no_dropped_repeated_or_swapped_frame_passes),
        cmocka_unit_test(a_byte_altered_inside_a_sound_frame_never_passes),
        cmocka_unit_test(a_forged_part_must_still_fit_the_others),
        cmocka_unit_test(a_name_that_leaves_its_folder_is_refused),
        cmocka_unit_test(other_files_are_not_replays),
        cmocka_unit_test(repair_keeps_what_precedes_damage_and_leaves_a_whole_replay_alone),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
