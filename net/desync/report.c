#include "net/desync/report.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os/output.h"
#include "replay/compare/report.h"

#include <ironstep/extension.h>

#include <inttypes.h>

enum { MOST_EXTENSIONS = 256, MOST_FIELD_LINES = 20 };

typedef struct case_side {
    iron_desync_side shown;
    desync_exhibit exhibit;
} case_side;

struct desync_case {
    iron_desync shown;
    desync_finding finding;
    case_side sides[2];
    iron_report *report;
    byte_buffer bytes;
    byte_buffer own_replay; /* if this peer is a side */
};

static const char *const side_names[] = {"first", "second"};

void desync_write_bytes(writer *out, const byte_buffer *bytes)
{
    write_varint(out, bytes->size);
    write_bytes(out, bytes->data, bytes->size);
}

byte_buffer desync_read_bytes(reader *in)
{
    size_t size = (size_t)wire_read_up_to(in, in->size);
    const uint8_t *bytes = read_bytes(in, size);
    return (byte_buffer){.data = (void *)bytes, .size = bytes ? size : 0};
}

static void write_case(writer *out, const desync_finding *finding, const desync_exhibit exhibits[2])
{
    write_varint(out, finding->inquiry);
    write_varint(out, (uint64_t)finding->tick);
    write_varint(out, (uint64_t)finding->verdict);
    write_varint(out, finding->differing);
    write_varint(out, (uint64_t)finding->excerpt_tick);
    write_varint(out, finding->groups_left_out);
    for (size_t i = 0; i < 2; i++) {
        write_u8(out, (uint8_t)(finding->seats[i] + 1));
        wire_write_software(out, &finding->software[i]);
        write_u8(out, (uint8_t)exhibits[i].rerun);
        desync_write_bytes(out, &exhibits[i].replay);
        desync_write_bytes(out, &exhibits[i].excerpt);
    }
}

bool desync_write(const session_core *core, const desync_finding *finding, const desync_exhibit exhibits[2],
                  byte_buffer *bytes)
{
    static const desync_exhibit none[2];
    size_t size = DESYNC_HEAD_SIZE;
    for (size_t i = 0; i < 2; i++) {
        size += exhibits[i].replay.size + exhibits[i].excerpt.size;
    }
    bool whole = buffer_reserve(bytes, &core->options.allocator, size);
    if (!whole && !buffer_reserve(bytes, &core->options.allocator, DESYNC_HEAD_SIZE)) {
        return false;
    }
    writer out = {bytes->data, bytes->capacity, 0};
    write_case(&out, finding, whole ? exhibits : none);
    bytes->size = out.size;
    return true;
}

static void read_side(reader *in, desync_case *made, size_t i)
{
    wire_software *software = &made->finding.software[i];
    case_side *side = &made->sides[i];
    int32_t seat = (int32_t)wire_read_up_to(in, IRON_MAX_PLAYERS) - 1;
    wire_read_software(in, software);
    side->exhibit.rerun = (iron_rerun)wire_read_up_to(in, IRON_RERUN_DIFFERENT);
    side->exhibit.replay = desync_read_bytes(in);
    side->exhibit.excerpt = desync_read_bytes(in);
    side->shown = (iron_desync_side){seat, software->build, software->library, software->platform, side->exhibit.rerun};
}

static bool read_case(const byte_buffer *bytes, desync_case *made)
{
    reader in = {bytes->data, bytes->size, 0, false};
    iron_desync *shown = &made->shown;
    made->finding.inquiry = read_varint(&in);
    shown->tick = (iron_tick)wire_read_up_to(&in, WIRE_MAX_TICKS);
    shown->verdict = (iron_verdict)wire_read_up_to(&in, IRON_VERDICT_REFEREE);
    shown->differing = read_varint(&in);
    made->finding.excerpt_tick = (iron_tick)wire_read_up_to(&in, WIRE_MAX_TICKS);
    made->finding.groups_left_out = (uint32_t)wire_read_up_to(&in, GROUP_COUNT);
    shown->at_fault = shown->verdict == IRON_VERDICT_UNDECIDED ? 0 : shown->differing;
    read_side(&in, made, 0);
    read_side(&in, made, 1);
    shown->first = &made->sides[0].shown;
    shown->second = &made->sides[1].shown;
    shown->reproduces = shown->first->rerun == IRON_RERUN_SAME && shown->second->rerun == IRON_RERUN_SAME;
    return reader_done(&in);
}

/* Evidence is a stranger's replay. Only one of full detail is compared, since that runs nothing. */
static iron_result open_evidence(const case_side *side, const iron_replay_options *options, iron_replay **replay,
                                 iron_error *error)
{
    const byte_buffer *bytes = &side->exhibit.replay;
    if (bytes->size == 0) {
        return error_set(error, IRON_ERROR_INCOMPLETE, "a side had no evidence to give");
    }
    iron_result result = iron_replay_open_memory(bytes->data, bytes->size, options, replay, error);
    return result == IRON_OK && iron_replay_describe(*replay)->detail != IRON_DETAIL_FULL
               ? error_set(error, IRON_ERROR_DAMAGED, "a side's evidence is not of full detail")
               : result;
}

static void compare_replays(const session_core *core, desync_case *made)
{
    const iron_extension *extensions[MOST_EXTENSIONS];
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.allocator = core->options.allocator;
    options.max_ticks = WIRE_MAX_HISTORY;
    options.max_bytes = 16 * (uint64_t)core->options.snapshot_bytes;
    options.extensions = extensions;
    for (uint32_t i = 0; i < MOST_EXTENSIONS && iron_rules_extension(core->rules, i); i++) {
        extensions[options.extension_count++] = iron_rules_extension(core->rules, i);
    }
    iron_replay *first = NULL;
    iron_replay *second = NULL;
    iron_error why = {IRON_ERROR_INCOMPLETE, "the two sides' evidence shows no difference"};
    iron_result result = open_evidence(&made->sides[0], &options, &first, &why);
    result = result == IRON_OK ? open_evidence(&made->sides[1], &options, &second, &why) : result;
    if (result == IRON_OK && iron_replay_diff(first, second, &made->report, &why) == IRON_ERROR_DIVERGED) {
        made->shown.report = made->report;
    } else {
        made->shown.report_error = why;
    }
    iron_replay_destroy(first);
    iron_replay_destroy(second);
}

static iron_result list_fields(const session_core *core, desync_case *made, flat_state states[2], iron_error *error)
{
    iron_result result = IRON_OK;
    for (size_t i = 0; i < 2 && result == IRON_OK; i++) {
        const byte_buffer *excerpt = &made->sides[i].exhibit.excerpt;
        result = flat_state_take_snapshot(&states[i], excerpt->data, excerpt->size, error);
    }
    if (result != IRON_OK) {
        return result;
    }
    iron_tick tick = made->finding.excerpt_tick;
    iron_report *report = made->report = replay_report_create(&core->options.allocator);
    if (!report) {
        return replay_out_of_memory(error);
    }
    result = replay_report_fields(report, tick, (report_side){&states[0], core->rules},
                                  (report_side){&states[1], core->rules}, error);
    report->causes = IRON_CAUSE_STATE;
    report->tick = report->earliest_tick = made->shown.tick;
    report->fields_dropped += made->finding.groups_left_out;
    return result == IRON_OK && report->field_count == 0
               ? error_set(error, IRON_ERROR_INCOMPLETE, "the two sides' states are the same at tick %" PRId64, tick)
               : result;
}

static void compare_excerpts(const session_core *core, desync_case *made)
{
    flat_state states[2] = {flat_state_make(&core->options.allocator, (ignore_list){0}),
                            flat_state_make(&core->options.allocator, (ignore_list){0})};
    if (list_fields(core, made, states, &made->shown.report_error) == IRON_OK) {
        made->shown.report = made->report;
    }
    flat_state_clear(&states[0]);
    flat_state_clear(&states[1]);
}

/* A side's own replay is at least as long as the one that it sent. */
static void take_own_replay(session_core *core, desync_case *made)
{
    kept_replay *own = &core->own_evidence;
    if (own->inquiry == made->finding.inquiry && own->replay.size > 0) {
        made->sides[own->side].exhibit.replay = made->own_replay = own->replay;
        own->replay = (byte_buffer){0};
    }
}

void desync_release(session_core *core)
{
    buffer_release(&core->own_evidence.replay, &core->options.allocator);
    if (core->desync) {
        buffer_release(&core->desync->own_replay, &core->options.allocator);
        iron_report_destroy(core->desync->report);
        buffer_release(&core->desync->bytes, &core->options.allocator);
        memory_release(&core->options.allocator, core->desync);
        core->desync = NULL;
    }
}

bool desync_adopt(session_core *core, byte_buffer *bytes)
{
    desync_case *made = memory_take_zeroed(&core->options.allocator, sizeof *made);
    if (!made || !read_case(bytes, made)) {
        memory_release(&core->options.allocator, made);
        return false;
    }
    made->bytes = *bytes;
    *bytes = (byte_buffer){0};
    bool has_excerpts = made->sides[0].exhibit.excerpt.size > 0 && made->sides[1].exhibit.excerpt.size > 0;
    (has_excerpts ? compare_excerpts : compare_replays)(core, made);
    take_own_replay(core, made);
    desync_release(core);
    core->desync = made;
    core->info.desyncs++;
    session_notify(core, "desync at tick %" PRId64, made->shown.tick);
    return true;
}

const byte_buffer *desync_bytes(const session_core *core)
{
    return &core->desync->bytes;
}

const iron_desync *desync_report(const session_core *core)
{
    return core->desync ? &core->desync->shown : NULL;
}

/* ---- In words ---- */

static void append_verdict(writer *text, const iron_desync *shown)
{
    text_append(text, "desync at tick %" PRId64 ": ", shown->tick);
    if (shown->verdict == IRON_VERDICT_UNDECIDED) {
        text_append_seats(text, shown->differing | seat_bit(shown->first->seat));
        text_append(text, " disagree, and there is no majority to say who is right\n");
        return;
    }
    text_append_seats(text, shown->at_fault);
    text_append(text, "%s at fault, by %s\n", shown->at_fault ? "" : "a spectator",
                shown->verdict == IRON_VERDICT_REFEREE ? "the referee's state" : "majority");
}

static void append_side(writer *text, const iron_desync_side *side, size_t i)
{
    static const char *const reruns[] = {"no re-run", "a re-run gave the same", "a re-run gave another state"};
    text_append(text, "  %s: ", side_names[i]);
    text_append_seats(text, seat_bit(side->seat));
    text_append(text, "%s, %s%s%sIronstep %s, %s; %s\n",
                side->seat >= 0 ? ""
                : i == 0        ? "the referee"
                                : "the spectator",
                side->build[0] ? "build " : "", side->build, side->build[0] ? ", " : "", side->library, side->platform,
                reruns[side->rerun]);
}

static void append_fields(writer *text, const desync_case *latest, uint32_t most)
{
    const iron_desync *shown = &latest->shown;
    const iron_report *report = shown->report;
    if (!report) {
        char why[WIRE_REASON_SIZE];
        wire_copy_text(why, sizeof why, shown->report_error.message, strlen(shown->report_error.message));
        text_append(text, "  the fields are not known: %s\n", why);
        return;
    }
    if (report->fields_tick > shown->tick) {
        text_append(text,
                    "  a journal had lost that tick (see rewind_bytes), so these are the fields of tick %" PRId64 "\n",
                    report->fields_tick);
    }
    for (uint32_t i = 0; i < report->field_count && i < most; i++) {
        const iron_mismatch *field = iron_report_field(report, i);
        const char *const raw[] = {field->path, field->first, field->second};
        char words[COUNT_OF(raw)][IRON_FIELD_TEXT_SIZE];
        for (size_t j = 0; j < COUNT_OF(raw); j++) {
            wire_copy_text(words[j], sizeof words[j], raw[j], strlen(raw[j]));
        }
        text_append(text, "  %s: first %s, second %s", words[0], words[1], words[2]);
        if (field->ulps) {
            text_append(text, " (%" PRIu64 " ulp apart)", field->ulps);
        }
        text_append(text, "\n");
    }
    uint64_t more = (uint64_t)report->fields_dropped + (report->field_count > most ? report->field_count - most : 0);
    if (more > 0) {
        text_append(text, "  and %s%" PRIu64 " more fields\n", latest->finding.groups_left_out ? "at least " : "",
                    more);
    }
}

static size_t write_text(const desync_case *latest, char *text, size_t capacity, uint32_t most_fields)
{
    writer out = {(uint8_t *)text, text ? capacity : 0, 0};
    if (out.capacity > 0) {
        text[0] = '\0';
    }
    if (!latest) {
        return 0;
    }
    const iron_desync *shown = &latest->shown;
    append_verdict(&out, shown);
    append_side(&out, shown->first, 0);
    append_side(&out, shown->second, 1);
    append_fields(&out, latest, most_fields);
    if (shown->reproduces) {
        text_append(&out, "  it reproduces: look for builds or platforms that compute differently\n");
    } else if (shown->first->rerun == IRON_RERUN_DIFFERENT || shown->second->rerun == IRON_RERUN_DIFFERENT) {
        text_append(&out, "  it does not reproduce: look for state outside the world, a clock, or a stray write\n");
    }
    return out.size;
}

size_t desync_text(const session_core *core, char *text, size_t capacity)
{
    return write_text(core->desync, text, capacity, MOST_FIELD_LINES);
}

/* ---- As files ---- */

static iron_result save_file(const char *prefix, const char *ending, const void *bytes, size_t size, iron_error *error)
{
    char path[OS_PATH_SIZE];
    writer name = {(uint8_t *)path, sizeof path, 0};
    os_output output;
    text_append(&name, "%s%s", prefix, ending);
    if (name.size >= sizeof path) {
        return error_set(error, IRON_ERROR_LIMIT, "the path for the desync's files is too long");
    }
    iron_result result = os_output_open(&output, path, OS_OUTPUT_LIVE, error);
    if (result != IRON_OK) {
        return result;
    }
    result = os_output_write(&output, bytes, size, error);
    result = result == IRON_OK ? os_output_commit(&output, error) : result;
    if (result != IRON_OK) {
        os_output_abandon(&output, false);
    }
    return result;
}

iron_result desync_save(const session_core *core, const char *prefix, iron_error *error)
{
    static const char *const endings[] = {"-first.replay", "-second.replay"};
    const desync_case *latest = core->desync;
    if (!latest || !prefix) {
        return error_set(error, IRON_ERROR_ARGUMENT, "%s", latest ? "the prefix is NULL" : "there has been no desync");
    }
    byte_buffer text = {.size = write_text(latest, NULL, 0, UINT32_MAX)};
    if (!buffer_reserve(&text, &core->options.allocator, text.size + 1)) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for the desync's report");
    }
    write_text(latest, (char *)text.data, text.capacity, UINT32_MAX);
    iron_result result = save_file(prefix, ".txt", text.data, text.size, error);
    buffer_release(&text, &core->options.allocator);
    for (size_t i = 0; i < 2 && result == IRON_OK; i++) {
        const byte_buffer *replay = &latest->sides[i].exhibit.replay;
        result = replay->size > 0 ? save_file(prefix, endings[i], replay->data, replay->size, error) : IRON_OK;
    }
    return result;
}
