/* The portable encoding of a state, field by field. docs/formats.md has it byte by byte. */
#ifndef SIM_CORE_SNAPSHOT_H
#define SIM_CORE_SNAPSHOT_H

#include "base/bytes.h"
#include "sim/core/state.h"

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
    bool has_manifest;
    const uint8_t *manifest; /* 64-bit words, whose meaning is the world's */
    size_t manifest_count;
} snapshot_reader;

/* `rows` and `spare` each have room for the largest table. The caller then adds any manifest, and seals it. */
void snapshot_write(const state *s, uint64_t identity, bool has_manifest, writer *out, sortable *rows, sortable *spare);
void snapshot_seal(writer *out);

/* Without a manifest. */
size_t snapshot_bound(const state *s);

/* Checks the whole encoding. A NULL snapshot has no fields. */
iron_result snapshot_open(snapshot_reader *from, const void *bytes, size_t size, iron_error *error);

/* Moves `current` to the next field. False at the end. */
bool snapshot_next(snapshot_reader *from);

#endif
