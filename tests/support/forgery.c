#include "tests/support/forgery.h"

#include "base/hash.h"
#include "sim/core/snapshot.h"
#include "sim/history.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICK_AT = 13, HASH_AT = 21, FIELDS_AT = 45, CHECKSUM_SIZE = 8, MAX_EDITS = 32 };

void require_that(bool holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        abort();
    }
}

void require_sound(iron_world *world)
{
    iron_error error;
    require_that(history_fresh_hash(world) == iron_world_describe(world)->hash, "the running hash is wrong");
    require_that(history_audit(world, &error) == IRON_OK, error.message);
}

static void *take(size_t size)
{
    void *memory = calloc(size + 1, 1);
    require_that(memory != NULL, "out of memory");
    return memory;
}

saved saved_from(const iron_world *world)
{
    saved copy = {NULL, 0};
    iron_world_save(world, NULL, 0, &copy.size, NULL);
    copy.at = take(copy.size);
    require_that(iron_world_save(world, copy.at, copy.size, &copy.size, NULL) == IRON_OK, "it cannot be saved");
    return copy;
}

bool saved_equal(saved a, saved b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

typedef struct loose_field {
    char name[MAX_FIELD_NAME + 1];
    iron_field_type type;
    int64_t id, value;
} loose_field;

static bool same_record(const loose_field *a, const loose_field *b)
{
    return a->id == b->id && strncmp(a->name, b->name, strcspn(a->name, ".") + 1) == 0;
}

static int64_t odd_value(uint32_t choice, int64_t old)
{
    static const int64_t edges[] = {INT64_MAX, -INT64_MAX, INT64_MIN,     MAX_TICK,       2 * MAX_TICK, INT32_MAX,
                                    100000,    1000000000, 1000000000000, -1000000000000, MAX_TICK - 2, -1};
    int64_t small = (int64_t)(choice / 4 % 140) - 4;
    switch (choice % 4) {
    case 0:
        return edges[choice / 4 % COUNT_OF(edges)];
    case 1:
        return small % 8;
    case 2:
        return small;
    default:
        return (int64_t)((uint64_t)old + (uint64_t)(small % 3 - 1) * (choice & 4 ? REFERENCE_RADIX : 1));
    }
}

/* A value of 0 drops a field. */
static void edit_fields(loose_field *fields, size_t *count, const uint8_t *edit)
{
    size_t at = (size_t)(edit[1] | edit[2] << 8) % *count;
    uint32_t choice = (uint32_t)(edit[3] | edit[4] << 8);
    loose_field chosen = fields[at];
    const loose_field *near = &fields[(at + 1 + edit[5] % 16) % *count];
    switch (edit[0] % 8) {
    case 0:
    case 1:
        fields[at].value = odd_value(choice, chosen.value);
        break;
    case 2:
        fields[at].value = edit[5] & 16 ? near->value : fields[choice % *count].value;
        break;
    case 3:
        chosen.id = odd_value(choice | 1, chosen.id);
        chosen.value = edit[5] & 1 ? chosen.value : odd_value(edit[5] / 2, chosen.value);
        fields[(*count)++] = chosen;
        break;
    case 4:
        fields[at].value = 0;
        break;
    case 5:
    case 6:
        for (size_t i = 0; i < *count; i++) {
            if (same_record(&fields[i], &chosen)) {
                *(edit[0] % 8 == 5 ? &fields[i].value : &fields[i].id) =
                    edit[0] % 8 == 5 ? 0 : odd_value(choice, chosen.id);
            }
        }
        break;
    default:
        break;
    }
}

static int by_name_and_id(const void *first, const void *second)
{
    const loose_field *a = first;
    const loose_field *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

static void write_fields(writer *out, const loose_field *fields, size_t count)
{
    const loose_field *last = NULL;
    for (const loose_field *next = fields; next < fields + count; next++) {
        bool continues = last && strcmp(last->name, next->name) == 0;
        if (next->value == 0 || (continues && last->id == next->id)) {
            continue;
        }
        if (last && !continues) {
            write_u8(out, 0);
        }
        if (!continues) {
            write_u8(out, (uint8_t)strlen(next->name));
            write_bytes(out, next->name, strlen(next->name));
            write_u8(out, (uint8_t)next->type);
        }
        write_signed(out, next->value);
        write_signed(out, (int64_t)((uint64_t)next->id - (uint64_t)(continues ? last->id : 0)));
        last = next;
    }
    write_u8(out, 0);
    write_u8(out, 0);
}

static void set_checksum(saved snapshot)
{
    le64_store(snapshot.at + snapshot.size - CHECKSUM_SIZE, XXH3_64bits(snapshot.at, snapshot.size - CHECKSUM_SIZE));
}

static void seal(saved snapshot)
{
    snapshot_reader from;
    uint64_t hash = 0;
    set_checksum(snapshot);
    if (snapshot_open(&from, snapshot.at, snapshot.size, NULL) != IRON_OK) {
        return;
    }
    le64_store(snapshot.at + TICK_AT, 0);
    while (snapshot_next(&from)) {
        hash += history_field_hash(&from.current);
        if (strcmp(from.name, "world.tick") == 0) {
            le64_store(snapshot.at + TICK_AT, (uint64_t)from.current.value);
        }
    }
    le64_store(snapshot.at + HASH_AT, hash);
    set_checksum(snapshot);
}

saved forge(saved original, const uint8_t *edits, size_t size)
{
    size_t edit_count = size / FORGERY_EDIT_SIZE < MAX_EDITS ? size / FORGERY_EDIT_SIZE : MAX_EDITS;
    loose_field *fields = take((original.size / 2 + MAX_EDITS) * sizeof *fields);
    size_t count = 0;
    snapshot_reader from;
    require_that(snapshot_open(&from, original.at, original.size, NULL) == IRON_OK, "the original is damaged");
    for (; snapshot_next(&from); count++) {
        fields[count] = (loose_field){"", from.current.type, from.current.id, from.current.value};
        memcpy(fields[count].name, from.name, sizeof from.name);
    }
    for (size_t i = 0; count > 0 && i < edit_count; i++) {
        edit_fields(fields, &count, edits + i * FORGERY_EDIT_SIZE);
    }
    qsort(fields, count, sizeof *fields, by_name_and_id);
    size_t room = original.size + 20 * count + 64;
    writer out = {.data = take(room), .capacity = room};
    write_bytes(&out, original.at, FIELDS_AT);
    write_fields(&out, fields, count);
    if (from.manifest_count > 0) {
        write_bytes(&out, from.manifest, from.manifest_count * sizeof(uint64_t));
    }
    write_u64(&out, 0); /* the checksum's place */
    free(fields);
    saved forged = {out.data, out.size};
    for (const uint8_t *edit = edits; edit < edits + edit_count * FORGERY_EDIT_SIZE; edit += FORGERY_EDIT_SIZE) {
        forged.at[(size_t)(edit[1] | edit[2] << 8) % forged.size] ^= edit[0] % 8 == 7 ? edit[3] : 0;
    }
    seal(forged);
    return forged;
}

static uint64_t play(iron_world *world, int ticks)
{
    static iron_frame frame;
    for (int i = 0; i < ticks; i++) {
        frame.command_count = 0;
        iron_world_bot(world, 0, 1, &frame);
        iron_world_bot(world, 1, 1, &frame);
        frame.inputs[0].buttons ^= (uint32_t)i;
        iron_world_step(world, &frame);
    }
    return iron_world_describe(world)->hash;
}

bool load_and_play(iron_world *world, saved snapshot)
{
    iron_world_info was = *iron_world_describe(world);
    const iron_world_info *now = iron_world_describe(world);
    saved before = saved_from(world);
    bool loaded = iron_world_load(world, snapshot.at, snapshot.size, NULL) == IRON_OK;
    saved after = saved_from(world);
    if (!loaded) {
        require_that(saved_equal(before, after) && was.hash == now->hash && was.oldest_tick == now->oldest_tick,
                     "a snapshot that was refused changed the world");
    }
    free(before.at);
    free(after.at);
    iron_tick start = now->tick;
    uint64_t hash = play(world, loaded ? 6 : 0);
    if (loaded && iron_world_rewind(world, start, NULL) == IRON_OK) {
        require_that(play(world, 6) == hash, "a rewind after loading gave another future");
    }
    require_that(history_fresh_hash(world) == now->hash, "the running hash is wrong");
    return loaded;
}

iron_rules_options small_rules_options(void)
{
    static const char *const keys[] = {"work_per_tick", "units", "effects", "grants", "runs",
                                       "volumes",       "cues",  "entries", "ties",   "parts"};
    static iron_param limits[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        limits[i] = (iron_param){iron_name_of(keys[i]), IRON_FIX(i == 0 ? 400 : 24)};
    }
    return (iron_rules_options){.size = sizeof(iron_rules_options), .limits = limits, .limit_count = COUNT_OF(keys)};
}
