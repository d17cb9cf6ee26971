#include "sim/core/snapshot.h"

#include "base/error.h"
#include "base/hash.h"
#include "sim/core/journal.h"

static const uint8_t MAGIC[4] = {'I', 'R', 'S', 'N'};
enum {
    PLAIN = 1,
    LAST_FORMAT = PLAIN + SNAPSHOT_MANIFEST + SNAPSHOT_OWNED,
    HEADER_SIZE = 45,
    CHECKSUM_SIZE = 8,
    MAX_VARINT = 10
};

static void write_field_name(writer *out, const char *name, iron_field_type type)
{
    write_u8(out, (uint8_t)strlen(name));
    write_bytes(out, name, strlen(name));
    write_u8(out, (uint8_t)type);
}

static ALWAYS_INLINE void add_to_group(snapshot_group *group, const iron_field *added)
{
    if (!group->has_begun) {
        write_field_name(group->out, added->name, added->type);
        group->has_begun = true;
    }
    write_signed(group->out, added->value);
    write_signed(group->out, added->id - group->last_id);
    group->last_id = added->id;
}

void snapshot_group_add(snapshot_group *group, const iron_field *added)
{
    if (added->value != 0) {
        add_to_group(group, added);
    }
}

void snapshot_group_end(snapshot_group *group)
{
    if (group->has_begun) {
        write_u8(group->out, 0);
    }
}

void snapshot_write_save(writer *out, iron_name extension, const void *bytes, size_t size)
{
    write_u8(out, 1);
    write_u64(out, extension);
    write_varint(out, size);
    write_bytes(out, bytes, size);
}

/* Reads the whole list of saves, and gives the one of `extension`. */
static reader read_saves(reader *in, iron_name extension)
{
    reader found = {0};
    for (uint8_t more; (more = read_u8(in)) != 0;) {
        iron_name name = read_u64(in);
        uint64_t size = read_varint(in);
        in->failed |= more != 1 || size > in->size;
        const uint8_t *bytes = read_bytes(in, (size_t)size);
        if (bytes && name == extension) {
            found = (reader){.data = bytes, .size = (size_t)size};
        }
    }
    return found;
}

reader snapshot_find_save(const snapshot_reader *from, iron_name extension)
{
    reader in = from->saves;
    return read_saves(&in, extension);
}

static void write_field(const state *s, const field *written, const sortable *rows, uint32_t count, writer *out)
{
    snapshot_group group = {.out = out};
    uint32_t last_layout = UINT32_MAX;
    uint32_t place = 0;
    for (uint32_t i = 0; i < count; i++) {
        const record *row = (const record *)(s->cells + rows[i].at);
        if (row->layout != last_layout) {
            last_layout = row->layout;
            place = schema_column(written, row->layout);
        }
        if (!place || *row_cell(row, place) == 0) {
            continue;
        }
        const column *described = &s->shape->layouts.at[row->layout].columns.at[place];
        const iron_field added = state_field(s, row, described, *row_cell(row, place));
        add_to_group(&group, &added);
    }
    snapshot_group_end(&group);
}

void snapshot_write(const state *s, uint64_t identity, unsigned parts, writer *out, sortable *rows, sortable *spare)
{
    write_bytes(out, MAGIC, sizeof MAGIC);
    write_u8(out, (uint8_t)(PLAIN + parts));
    write_u64(out, identity);
    write_u64(out, (uint64_t)s->history.shown);
    write_u64(out, journal_shown(s)->hash);
    write_bytes(out, journal_shown(s)->link, sizeof journal_shown(s)->link);
    uint32_t collected = UINT32_MAX;
    uint32_t count = 0;
    for (uint32_t i = 0; i + 1 < s->shape->fields.count; i++) {
        const field *written = &s->shape->fields.at[s->shape->by_name[i]];
        if (written->table != collected) {
            collected = written->table;
            count = table_collect(s, collected, rows, spare);
        }
        write_field(s, written, rows, count, out);
    }
}

void snapshot_seal(writer *out)
{
    write_u64(out, writer_fits(out) ? XXH3_64bits(out->data, out->size) : 0);
}

size_t snapshot_bound(const state *s)
{
    /* An id's step is below 2^43, which takes seven bytes. */
    uint64_t bound = HEADER_SIZE + 1 + CHECKSUM_SIZE + (uint64_t)s->cell_count * (MAX_VARINT + 7);
    for (uint32_t i = 1; i < s->shape->fields.count; i++) {
        bound += strlen(s->shape->fields.at[i].name) + 3;
    }
    return bound < SIZE_MAX ? (size_t)bound : SIZE_MAX;
}

static bool read_header(reader *in, snapshot_header *header, uint8_t *version)
{
    const uint8_t *magic = read_bytes(in, sizeof MAGIC);
    *version = read_u8(in);
    header->identity = read_u64(in);
    header->tick = (iron_tick)read_u64(in);
    header->hash = read_u64(in);
    const uint8_t *link = read_bytes(in, sizeof header->link);
    if (!magic || !link || memcmp(magic, MAGIC, sizeof MAGIC) != 0) {
        return false;
    }
    memcpy(header->link, link, sizeof header->link);
    return true;
}

bool history_snapshot_header(const void *snapshot, size_t size, iron_tick *tick, uint64_t *hash, uint8_t link[16])
{
    reader in = {.data = snapshot, .size = size};
    snapshot_header header;
    uint8_t version = 0;
    if (!read_header(&in, &header, &version)) {
        return false;
    }
    *tick = header.tick;
    *hash = header.hash;
    memcpy(link, header.link, sizeof header.link);
    return true;
}

static bool is_owned(const snapshot_reader *from, const char *name)
{
    return from->has_owned && name[0] == OWNED_MARK;
}

static bool read_name(snapshot_reader *from)
{
    char name[sizeof from->name] = "";
    uint8_t length = read_u8(&from->in);
    if (length == 0) {
        return false;
    }
    const uint8_t *text = read_bytes(&from->in, length);
    uint8_t type = read_u8(&from->in);
    if (text && length <= MAX_FIELD_NAME) {
        memcpy(name, text, length);
    }
    if (strlen(name) != length || strcmp(name, from->name) <= 0 ||
        type > (is_owned(from, name) ? IRON_FIELD_BYTES : IRON_FIELD_RECORD)) {
        from->in.failed = true;
        return false;
    }
    memcpy(from->name, name, sizeof name);
    from->current.type = (iron_field_type)type;
    from->current.id = 0;
    return true;
}

bool snapshot_next(snapshot_reader *from)
{
    int64_t value = from->in_field ? read_signed(&from->in) : 0;
    bool first = value == 0;
    if (first) {
        from->in_field = read_name(from);
        if (!from->in_field) {
            return false;
        }
        value = read_signed(&from->in);
    }
    int64_t step = read_signed(&from->in);
    int64_t highest = is_owned(from, from->name) ? (INT64_C(1) << OWNED_ID_BITS) - 1 : MAX_TICK;
    if (value == 0 || step < (first ? -MAX_TICK : 1) || step > highest - from->current.id) {
        from->in.failed = true;
        return false;
    }
    from->current.name = from->name;
    from->current.id += step;
    from->current.value = value;
    return !from->in.failed;
}

iron_result snapshot_open(snapshot_reader *from, const void *bytes, size_t size, iron_error *error)
{
    uint8_t version = 0;
    *from = (snapshot_reader){.in = {.data = bytes, .size = bytes ? size : 0}};
    if (!bytes) {
        return IRON_OK;
    }
    if (!read_header(&from->in, &from->header, &version) || size < HEADER_SIZE + 1 + CHECKSUM_SIZE) {
        return error_set(error, IRON_ERROR_DAMAGED, "this is not a snapshot: it does not begin as one does");
    }
    if (version < PLAIN || version > LAST_FORMAT) {
        return error_set(error, version > LAST_FORMAT ? IRON_ERROR_UNSUPPORTED : IRON_ERROR_DAMAGED,
                         "the snapshot is of format %u, and this build reads up to format %d", version, LAST_FORMAT);
    }
    from->in.size -= CHECKSUM_SIZE;
    if (XXH3_64bits(bytes, from->in.size) != le64_load(from->in.data + from->in.size)) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot is cut or damaged: its checksum does not match");
    }
    from->has_owned = (version - PLAIN) & SNAPSHOT_OWNED;
    snapshot_reader trial = *from;
    while (snapshot_next(&trial)) {
    }
    if (from->has_owned) {
        from->saves = trial.in;
        (void)read_saves(&trial.in, 0);
    }
    if (((version - PLAIN) & SNAPSHOT_MANIFEST) && !trial.in.failed) {
        from->has_manifest = true;
        from->manifest_count = (trial.in.size - trial.in.at) / sizeof(uint64_t);
        from->manifest = read_bytes(&trial.in, from->manifest_count * sizeof(uint64_t));
    }
    if (!reader_done(&trial.in)) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot is malformed near byte %zu", trial.in.at);
    }
    return IRON_OK;
}

static int compare_fields(const iron_field *a, const iron_field *b)
{
    int order = strcmp(a->name, b->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

iron_result iron_snapshot_diff(const void *first, size_t first_size, const void *second, size_t second_size,
                               iron_difference_visitor *visit, void *user, iron_error *error)
{
    snapshot_reader a;
    snapshot_reader b;
    iron_result result = snapshot_open(&a, first, first_size, error);
    if (result != IRON_OK || (result = snapshot_open(&b, second, second_size, error)) != IRON_OK) {
        return result;
    }
    bool more_a = snapshot_next(&a);
    bool more_b = snapshot_next(&b);
    while (more_a || more_b) {
        int order = more_a && more_b ? compare_fields(&a.current, &b.current) : (int)more_b - (int)more_a;
        iron_field left = order <= 0 ? a.current : b.current;
        iron_field right = order >= 0 ? b.current : a.current;
        left.value = order <= 0 ? left.value : 0;
        right.value = order >= 0 ? right.value : 0;
        if (left.value != right.value && visit && !visit(user, &left, &right)) {
            break;
        }
        more_a = order <= 0 ? snapshot_next(&a) : more_a;
        more_b = order >= 0 ? snapshot_next(&b) : more_b;
    }
    return IRON_OK;
}

typedef struct excerpt_writer {
    writer out;
    iron_field_visitor *keeps;
    void *user;
    char name[MAX_FIELD_NAME + 1]; /* of the last field written; empty before the first */
    int64_t id;
} excerpt_writer;

static bool add_to_excerpt(void *user, const iron_field *ours, const iron_field *theirs)
{
    excerpt_writer *self = user;
    (void)theirs;
    if (ours->value == 0 || (self->keeps && !self->keeps(self->user, ours))) {
        return true;
    }
    if (strcmp(self->name, ours->name) != 0) {
        if (self->name[0]) {
            write_u8(&self->out, 0);
        }
        write_field_name(&self->out, ours->name, ours->type);
        memcpy(self->name, ours->name, strlen(ours->name) + 1);
        self->id = 0;
    }
    write_signed(&self->out, ours->value);
    write_signed(&self->out, ours->id - self->id);
    self->id = ours->id;
    return true;
}

size_t history_snapshot_excerpt(const void *snapshot, size_t size, const void *other, size_t other_size,
                                iron_field_visitor *keeps, void *user, void *excerpt)
{
    excerpt_writer self = {{excerpt, size, HEADER_SIZE}, keeps, user, "", 0};
    if (!snapshot || iron_snapshot_diff(snapshot, size, other, other_size, add_to_excerpt, &self, NULL) != IRON_OK) {
        return 0;
    }
    memcpy(excerpt, snapshot, HEADER_SIZE);
    bool has_owned = (self.out.data[sizeof MAGIC] - PLAIN) & SNAPSHOT_OWNED;
    self.out.data[sizeof MAGIC] = has_owned ? PLAIN + SNAPSHOT_OWNED : PLAIN;
    if (self.name[0]) {
        write_u8(&self.out, 0);
    }
    write_u8(&self.out, 0);
    if (has_owned) {
        write_u8(&self.out, 0); /* no saves */
    }
    snapshot_seal(&self.out);
    return writer_fits(&self.out) ? self.out.size : 0;
}
