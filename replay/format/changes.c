#include "replay/format/changes.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/history.h"

enum { CHANGES_CAPACITY = 1 << 20, LONGEST_FIELD_NAME = 1024, ENTRY_ROOM = LONGEST_FIELD_NAME + 64 };

typedef struct tick_writer {
    change_writer *changes;
    int64_t previous_id;
    uint64_t hash_change;
    iron_result result;
    iron_error *error;
} tick_writer;

bool change_writer_init(change_writer *self, const iron_allocator *allocator, part_writer *parts,
                        const iron_world *world)
{
    *self = (change_writer){.parts = parts, .field_count = history_field_count(world)};
    self->out = (writer){memory_take(allocator, CHANGES_CAPACITY), CHANGES_CAPACITY, 0};
    self->keys = memory_take_zeroed(allocator, self->field_count * sizeof *self->keys);
    return self->out.data && self->keys;
}

void change_writer_release(change_writer *self, const iron_allocator *allocator)
{
    memory_release(allocator, self->out.data);
    memory_release(allocator, self->keys);
}

static iron_result spill(change_writer *self, iron_error *error)
{
    part_piece piece = {self->out.data, self->out.size, false};
    self->out.size = 0;
    self->spilled = true;
    return part_write(self->parts, PART_CHANGES, &piece, 1, error);
}

static void write_key(tick_writer *tick, uint32_t number, const iron_field *field)
{
    change_writer *self = tick->changes;
    bool is_new = self->keys[number] == 0;
    self->keys[number] = is_new ? ++self->key_count : self->keys[number];
    write_varint(&self->out, self->keys[number]);
    if (is_new && strlen(field->name) > LONGEST_FIELD_NAME) {
        tick->result = error_set(tick->error, IRON_ERROR_LIMIT, "the name of the field %.100s is over %d bytes long",
                                 field->name, LONGEST_FIELD_NAME);
    } else if (is_new) {
        write_u8(&self->out, (uint8_t)field->type);
        part_write_text(&self->out, field->name, strlen(field->name));
    }
}

static void write_change(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    tick_writer *tick = user;
    writer *out = &tick->changes->out;
    if (tick->result != IRON_OK) {
        return;
    }
    write_key(tick, number, field);
    write_signed(out, (int64_t)((uint64_t)field->id - (uint64_t)tick->previous_id));
    write_signed(out, (int64_t)((uint64_t)field->value - (uint64_t)before));
    tick->previous_id = field->id;
    iron_field old = {field->name, field->type, field->id, before};
    tick->hash_change += history_field_hash(field) - history_field_hash(&old);
    /* What is left has room for an entry and for the ends of a whole chunk of ticks. */
    if (tick->result == IRON_OK && out->size > CHANGES_CAPACITY - ENTRY_ROOM - CHUNK_MAX_TICKS) {
        tick->result = spill(tick->changes, tick->error);
    }
}

iron_result change_writer_add(change_writer *self, const iron_world *world, uint64_t *hash_change, iron_error *error)
{
    tick_writer tick = {.changes = self, .error = error};
    history_changes(world, write_change, &tick);
    write_varint(&self->out, 0);
    *hash_change = tick.hash_change;
    return tick.result;
}

iron_result change_writer_flush(change_writer *self, iron_error *error)
{
    iron_result result = spill(self, error);
    memset(self->keys, 0, self->field_count * sizeof *self->keys);
    self->key_count = 0;
    self->spilled = false;
    return result;
}

static void read_new_name(change_reader *self, flat_state *state)
{
    iron_field_type type = (iron_field_type)part_read_up_to(&self->in, IRON_FIELD_BYTES);
    const char *text = part_read_text(&self->in, NULL);
    self->in.failed |= text[0] == '\0' || strlen(text) > LONGEST_FIELD_NAME;
    if (!self->in.failed) {
        field_name name = flat_state_intern(state, text, type);
        state->failed = state->failed || !buffer_append(&self->names, state->allocator, &name, sizeof name);
    }
}

void change_reader_apply(change_reader *self, flat_state *state)
{
    size_t fields_before = state->fields.count;
    for (uint64_t id = 0, entries = 0;; entries++) {
        /* A field changes once, and was there before or is now. Past that, a forger is buying time with repeats. */
        self->in.failed |= entries > fields_before + state->fields.count;
        size_t known = self->names.size / sizeof(field_name);
        size_t key = (size_t)part_read_up_to(&self->in, known + 1);
        if (key == 0) {
            return;
        }
        if (key > known) {
            read_new_name(self, state);
        }
        id += (uint64_t)read_signed(&self->in);
        uint64_t amount = (uint64_t)read_signed(&self->in);
        if (self->in.failed || state->failed) {
            return;
        }
        flat_state_add(state, ((const field_name *)self->names.data)[key - 1], (int64_t)id, amount);
    }
}
