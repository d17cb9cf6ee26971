#include "replay/format/header.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/history.h"

#include <ironstep/extension.h>

#include <inttypes.h>

enum {
    LONGEST_LIST = 65536,
    LONGEST_SLOT_NAME = 1024,
    LARGEST_TICK_RATE = 1000000,
    LARGEST_HEADER_MIB = 32,
    MOST_SOURCES = 1024
};

/* Far beyond any match, and far enough from INT64_MAX that sums of ticks cannot overflow. */
#define LATEST_FIRST_TICK (UINT64_C(1) << 62)

/* Whatever shows a header escapes its texts, which may take several times their size. */
static iron_result check_size(size_t size, iron_error *error)
{
    return size <= (size_t)LARGEST_HEADER_MIB << 20
               ? IRON_OK
               : error_set(error, IRON_ERROR_LIMIT, "a replay's rules and metadata may take at most %d MiB",
                           LARGEST_HEADER_MIB);
}

/* Whether writing the source under a folder, on any system, stays inside it. */
static bool stays_inside(const char *name)
{
    if (strchr(name, '\\') || (name[0] != '\0' && name[1] == ':')) {
        return false;
    }
    for (const char *step = name;; step++) {
        size_t length = strcspn(step, "/");
        /* Windows ignores the dots and spaces that end a name. */
        if (strspn(step, ". ") >= length) {
            return false;
        }
        step += length;
        if (*step == '\0') {
            return true;
        }
    }
}

static void write_string(writer *out, const char *text)
{
    part_write_text(out, text, strlen(text));
}

static void write_control_names(writer *out, const iron_rules *rules, const iron_name *names, uint32_t capacity)
{
    uint32_t count = 0;
    while (count < capacity && names[count] != 0) {
        count++;
    }
    write_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_string(out, iron_rules_text(rules, names[i]));
    }
}

/* Each entry of a list follows a 1, and a 0 ends it. */
static bool write_more(writer *out, bool more)
{
    write_u8(out, more);
    return more;
}

static void write_lists(writer *out, const iron_rules *rules, const controls *input,
                        const iron_recorder_options *options)
{
    const command_layout *commands = input->commands.data;
    for (size_t i = 0; write_more(out, i < input->commands.size / sizeof *commands); i++) {
        write_u64(out, commands[i].name);
        for (size_t k = 0; k < IRON_MAX_ARGUMENTS; k++) {
            write_u64(out, commands[i].arguments[k]);
        }
    }
    for (uint32_t i = 0; write_more(out, iron_rules_limit(rules, i) != NULL); i++) {
        write_u64(out, iron_rules_limit(rules, i)->name);
        write_signed(out, iron_rules_limit(rules, i)->value);
    }
    for (uint32_t i = 0; write_more(out, iron_rules_extension(rules, i) != NULL); i++) {
        const iron_extension *extension = iron_rules_extension(rules, i);
        write_string(out, extension->name);
        write_varint(out, extension->version);
        write_u64(out, extension->data_hash);
    }
    for (uint32_t i = 0; write_more(out, i < options->metadata_count); i++) {
        write_string(out, options->metadata[i].key);
        write_string(out, options->metadata[i].value);
    }
    for (uint32_t i = 0; write_more(out, iron_rules_source(rules, i) != NULL); i++) {
        const iron_source *source = iron_rules_source(rules, i);
        write_string(out, source->name);
        part_write_text(out, source->text, source->size);
    }
}

static void write_header(writer *out, const iron_world_info *world, const controls *input,
                         const iron_recorder_options *options)
{
    const iron_rules_info *rules = iron_rules_describe(world->rules);
    write_bytes(out, REPLAY_SIGNATURE, SIGNATURE_SIZE);
    write_varint(out, history_has_games(world->rules) ? REPLAY_FORMAT : REPLAY_PLAIN_FORMAT);
    write_varint(out, options->detail);
    write_string(out, iron_version());
    write_u64(out, world->seed);
    write_varint(out, world->players);
    write_varint(out, (uint64_t)(world->tick + 1));
    write_string(out, rules->name);
    write_varint(out, rules->revision);
    write_varint(out, rules->tick_rate);
    write_u64(out, rules->identity);
    write_control_names(out, world->rules, input->buttons, IRON_MAX_BUTTONS);
    write_control_names(out, world->rules, input->axes, IRON_MAX_AXES);
    write_lists(out, world->rules, input, options);
}

/* Refuses what a reader would. */
static iron_result check_writable(const iron_rules *rules, const iron_recorder_options *options, iron_error *error)
{
    if (options->metadata_count > LONGEST_LIST) {
        return error_set(error, IRON_ERROR_LIMIT, "a replay holds at most %d pairs of metadata", LONGEST_LIST);
    }
    for (uint32_t i = 0; i < options->metadata_count; i++) {
        if (!options->metadata || !options->metadata[i].key || !options->metadata[i].value) {
            return error_set(error, IRON_ERROR_ARGUMENT, "metadata[%" PRIu32 "] lacks a key or a value", i);
        }
    }
    for (uint32_t i = 0; iron_rules_source(rules, i); i++) {
        const char *name = iron_rules_source(rules, i)->name;
        if (!stays_inside(name)) {
            return error_set(error, IRON_ERROR_ARGUMENT,
                             "cannot store the rules file \"%s\": on some systems that name leaves its folder", name);
        }
    }
    return IRON_OK;
}

iron_result replay_header_write(part_writer *parts, const iron_world *world, const iron_recorder_options *options,
                                iron_error *error)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_result result = check_writable(info->rules, options, error);
    if (result != IRON_OK) {
        return result;
    }
    controls input;
    writer out = {0};
    if (controls_of_rules(&input, info->rules, &options->allocator)) {
        write_header(&out, info, &input, options);
        result = check_size(out.size, error);
        out = (writer){result == IRON_OK ? memory_take(&options->allocator, out.size) : NULL, out.size, 0};
    }
    if (out.data) {
        write_header(&out, info, &input, options);
        result = part_write(parts, PART_HEADER, &(part_piece){out.data, out.size, false}, 1, error);
    } else if (result == IRON_OK) {
        result = replay_out_of_memory(error);
    }
    memory_release(&options->allocator, out.data);
    buffer_release(&input.commands, &options->allocator);
    return result;
}

typedef struct header_parser {
    reader in;
    const iron_allocator *allocator;
    bool out_of_memory;
} header_parser;

static uint32_t read_control_names(reader *in, const char **texts, iron_name *names, uint32_t capacity)
{
    uint32_t count = (uint32_t)part_read_up_to(in, capacity);
    for (uint32_t i = 0; i < count; i++) {
        texts[i] = part_read_text(in, NULL);
        names[i] = iron_name_of(texts[i]);
        in->failed |= strlen(texts[i]) > LONGEST_SLOT_NAME;
    }
    return count;
}

static bool read_more(header_parser *parser)
{
    return !parser->out_of_memory && part_read_up_to(&parser->in, 1) == 1;
}

static void keep(header_parser *parser, byte_buffer *list, const void *entry, size_t size)
{
    parser->in.failed |= list->size / size == LONGEST_LIST;
    parser->out_of_memory |= !buffer_append(list, parser->allocator, entry, size);
}

static void read_commands(header_parser *parser, byte_buffer *commands)
{
    for (iron_name previous = 0; read_more(parser);) {
        command_layout layout = {.name = read_u64(&parser->in)};
        for (size_t i = 0; i < IRON_MAX_ARGUMENTS; i++) {
            layout.arguments[i] = read_u64(&parser->in);
        }
        parser->in.failed |= layout.name <= previous;
        previous = layout.name;
        keep(parser, commands, &layout, sizeof layout);
    }
}

static void read_lists(header_parser *parser, replay_header *self)
{
    reader *in = &parser->in;
    read_commands(parser, &self->controls.commands);
    while (read_more(parser)) {
        iron_param limit = {.name = read_u64(in)};
        limit.value = read_signed(in);
        keep(parser, &self->limits, &limit, sizeof limit);
    }
    while (read_more(parser)) {
        iron_replay_extension_info extension = {.name = part_read_text(in, NULL)};
        extension.version = (uint32_t)part_read_up_to(in, UINT32_MAX);
        extension.data_hash = read_u64(in);
        keep(parser, &self->extensions, &extension, sizeof extension);
    }
    while (read_more(parser)) {
        iron_metadata pair = {.key = part_read_text(in, NULL)};
        pair.value = part_read_text(in, NULL);
        keep(parser, &self->metadata, &pair, sizeof pair);
    }
    while (read_more(parser)) {
        iron_source source = {.name = part_read_text(in, NULL)};
        source.text = part_read_text(in, &source.size);
        keep(parser, &self->sources, &source, sizeof source);
    }
}

static void read_settings(reader *in, replay_header *header, iron_replay_info *info)
{
    info->detail = (iron_detail)part_read_up_to(in, IRON_DETAIL_FULL);
    info->library = part_read_text(in, NULL);
    info->seed = read_u64(in);
    info->players = (uint32_t)part_read_up_to(in, IRON_MAX_PLAYERS);
    info->first_tick = (iron_tick)part_read_up_to(in, LATEST_FIRST_TICK);
    header->rules.name = part_read_text(in, NULL);
    header->rules.revision = (uint32_t)part_read_up_to(in, UINT32_MAX);
    header->rules.tick_rate = (uint32_t)part_read_up_to(in, LARGEST_TICK_RATE);
    header->rules.identity = read_u64(in);
    info->rules = &header->rules;
    info->button_count = read_control_names(in, info->buttons, header->controls.buttons, IRON_MAX_BUTTONS);
    info->axis_count = read_control_names(in, info->axes, header->controls.axes, IRON_MAX_AXES);
}

iron_result replay_header_read(replay_header *self, const part *found, const iron_allocator *allocator,
                               iron_replay_info *info, iron_error *error)
{
    if (check_size(found->body.size, error) != IRON_OK) {
        return IRON_ERROR_LIMIT;
    }
    if (!buffer_append(&self->bytes, allocator, found->body.data, found->body.size)) {
        return replay_out_of_memory(error);
    }
    header_parser parser = {found->body, allocator, false};
    parser.in.data = self->bytes.data;
    info->format = (uint32_t)part_read_up_to(&parser.in, UINT32_MAX);
    if (info->format > REPLAY_FORMAT) {
        return error_set(error, IRON_ERROR_UNSUPPORTED,
                         "the replay has format %" PRIu32 ", and this build (%s) reads up to format %d", info->format,
                         iron_version(), REPLAY_FORMAT);
    }
    read_settings(&parser.in, self, info);
    read_lists(&parser, self);
    if (parser.out_of_memory) {
        return replay_out_of_memory(error);
    }
    if (!reader_done(&parser.in) || info->format == 0 || info->rules->tick_rate == 0 || self->sources.size == 0) {
        return part_damaged(0, "its header is malformed", error);
    }
    const iron_source *sources = self->sources.data;
    if (self->sources.size / sizeof *sources > MOST_SOURCES) {
        return error_set(error, IRON_ERROR_LIMIT, "a replay's rules may have at most %d files", MOST_SOURCES);
    }
    for (size_t i = 0; i < self->sources.size / sizeof *sources; i++) {
        if (!stays_inside(sources[i].name)) {
            return part_damaged(0, "the name of a rules file leads out of its folder", error);
        }
    }
    return IRON_OK;
}

void replay_header_release(replay_header *self, const iron_allocator *allocator)
{
    buffer_release(&self->bytes, allocator);
    buffer_release(&self->metadata, allocator);
    buffer_release(&self->limits, allocator);
    buffer_release(&self->extensions, allocator);
    buffer_release(&self->sources, allocator);
    buffer_release(&self->controls.commands, allocator);
}
