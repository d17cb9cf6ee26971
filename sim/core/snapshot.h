/* The portable encoding of a state, field by field. docs/internals/formats.md has it byte by byte. */
#ifndef SIM_CORE_SNAPSHOT_H
#define SIM_CORE_SNAPSHOT_H

#include "base/bytes.h"
#include "sim/core/state.h"

/* The name of a field that an extension owns begins with this mark, which sorts after every other name. Its id is below
 * 2 to the power of OWNED_ID_BITS. */
enum { OWNED_MARK = '~', OWNED_ID_BITS = 60 };

/* What a snapshot has beside the fields of rows. Its format is 1 more than the sum of these. */
enum { SNAPSHOT_MANIFEST = 1, SNAPSHOT_OWNED = 2 };

typedef struct snapshot_header {
    uint64_t identity; /* of the rules */
    iron_tick tick;
    uint64_t hash;
    uint8_t link[16];
} snapshot_header;

/* Gives a snapshot's fields sorted by name, then by id. */
typedef struct snapshot_reader {
    reader in;
    snapshot_header header;
    iron_field current;
    char name[MAX_FIELD_NAME + 1];
    bool in_field;
    bool has_manifest, has_owned;
    reader saves;            /* what extensions' own states have saved */
    const uint8_t *manifest; /* 64-bit words, whose meaning is the world's */
    size_t manifest_count;
} snapshot_reader;

/* `rows` and `spare` each have room for the largest table. The caller then adds any groups of its own, the
 * zero byte that ends the groups, any saves and any manifest, and seals it. */
void snapshot_write(const state *s, uint64_t identity, unsigned parts, writer *out, sortable *rows, sortable *spare);
void snapshot_seal(writer *out);

/* The fields of one name, which are added by rising id. Set `out`, and start the rest as 0. */
typedef struct snapshot_group {
    writer *out;
    int64_t last_id;
    bool has_begun;
} snapshot_group;

/* A field that is 0 is left out. */
void snapshot_group_add(snapshot_group *group, const iron_field *added);
void snapshot_group_end(snapshot_group *group);

/* A zero byte follows the last. */
void snapshot_write_save(writer *out, iron_name extension, const void *bytes, size_t size);

/* Of size 0 if there is none. */
reader snapshot_find_save(const snapshot_reader *from, iron_name extension);

/* Without a manifest. */
size_t snapshot_bound(const state *s);

/* Checks the whole encoding. A NULL snapshot has no fields. */
iron_result snapshot_open(snapshot_reader *from, const void *bytes, size_t size, iron_error *error);

/* Moves `current` to the next field. False at the end. */
bool snapshot_next(snapshot_reader *from);

#endif
