#include "sim/rules/load/extensions/members.h"

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

#include <stdlib.h>

enum { MAX_MEMBERS = 16384, MAX_STRUCT_DEPTH = 16 };

/* Reports, comparisons and synctest keep whole states in tables, which take about 500 MiB at this size. */
enum { MAX_FIELDS = 1 << 21 };

typedef struct member_compiler {
    const iron_extension_builder *builder;
    pool *memory;
    game_defs *games;
    uint32_t count, struct_depth;
    bool has_failed;
} member_compiler;

/* Where the members of one struct go. */
typedef struct struct_place {
    member_def *parent;
    const char *name;
    size_t offset, size; /* in an element of `parent` */
} struct_place;

static bool refuse(member_compiler *self, const char *name, const char *why)
{
    if (!self->has_failed && !self->memory->failed) {
        report_error(self->builder->l, self->builder->at, "in the state of '%s', the member '%.240s' %s",
                     self->builder->extension->name, name + (name[0] == OWNED_MARK), why);
    }
    self->has_failed = true;
    return false;
}

static const char *joined(member_compiler *self, const char *first, const char *between, const char *second)
{
    const char *text = pool_format(self->memory, "%s%s%s", first, between, second);
    self->has_failed |= !text;
    return text ? text : "";
}

static const char *name_inside(member_compiler *self, const struct_place *in, const char *name)
{
    bool is_outermost = strlen(in->name) == 1;
    return joined(self, in->name, is_outermost || !name[0] ? "" : ".", name);
}

static bool is_integer_size(size_t size)
{
    return size == 1 || size == 2 || size == 4 || size == 8;
}

static bool has_size_of_type(const iron_member *row)
{
    switch (row->type) {
    case IRON_FIELD_INTEGER:
    case IRON_FIELD_UNSIGNED:
    case IRON_FIELD_BITS:
        return is_integer_size(row->size);
    case IRON_FIELD_FLOAT:
        return row->size == 4;
    case IRON_FIELD_DOUBLE:
    case IRON_FIELD_FIX:
        return row->size == 8;
    default:
        return row->type == IRON_FIELD_BYTES && row->size > 0;
    }
}

static bool lies_within(size_t offset, size_t size, size_t count, size_t whole)
{
    return offset <= whole && count <= (whole - offset) / size;
}

static bool check_row(member_compiler *self, const struct_place *in, const iron_member *row, const char *name)
{
    bool is_inner_array = !row->name[0] && row->capacity && strlen(in->name) > 1;
    if ((!is_inner_array && !is_name(row->name, true)) || (row->length_name && !is_name(row->length_name, true))) {
        return refuse(self, name, "needs a name of letters, digits, underscores and dots, as does its length");
    }
    if (!has_size_of_type(row)) {
        return refuse(self, name, "does not have the size of the type that it is described as");
    }
    if (!lies_within(row->offset, row->size, row->capacity ? row->capacity : 1, in->size)) {
        return refuse(self, name, "lies outside its struct: is its table that of another type?");
    }
    if (row->length_name && (!row->capacity || !is_integer_size(row->length_size) ||
                             !lies_within(row->length_offset, row->length_size, 1, in->size))) {
        return refuse(self, name, "is a list, so it must be an array whose length is an integer in the same struct");
    }
    return true;
}

static bool ids_have_room(const member_def *leaf)
{
    for (const member_def *array = leaf->parent; leaf->depth > 0 && array->parent; array = array->parent) {
        if (array->capacity > UINT64_C(1) << (OWNED_ID_BITS / leaf->depth)) {
            return false;
        }
    }
    return true;
}

/* NULL after an error. */
static member_def *add_node(member_compiler *self, member_def *parent, member_def made)
{
    made.parent = parent;
    made.depth = parent->parent ? parent->depth + 1 : 0;
    made.seed = iron_name_of(made.name);
    made.owner = self->games->all.count;
    self->games->field_count += made.capacity ? 0 : member_most_fields(&made);
    if (++self->count > MAX_MEMBERS || strlen(made.name) > MAX_FIELD_NAME) {
        refuse(self, made.name, "is past a limit: a state has 16,384 members, with paths of 239 bytes");
    } else if (made.capacity ? made.depth == MAX_INDEXES : !ids_have_room(&made)) {
        refuse(self, made.name, "is in too many arrays, or too large ones: at most 6 indexes share 60 bits equally");
    } else if (self->games->field_count > MAX_FIELDS) {
        refuse(self, made.name,
               "is past the limit of 2,097,152 fields: an element is one, or 8 bytes of IRON_AS_BYTES");
    }
    member_def *added = self->has_failed ? NULL : pool_take(self->memory, 1, sizeof *added);
    if (added) {
        *added = made;
        APPEND(self->memory, parent->children, (const void *)&added);
    }
    if (added && !made.capacity) {
        added->number = self->games->leaves.count;
        APPEND(self->memory, self->games->leaves, (const void *)&added);
    }
    self->has_failed |= self->memory->failed;
    return self->has_failed ? NULL : added;
}

static void add_leaf(member_compiler *self, const struct_place *at, iron_field_type type)
{
    add_node(self, at->parent,
             (member_def){.name = at->name, .offset = (uint32_t)at->offset, .size = (uint32_t)at->size, .type = type});
}

/* Whole pieces are an array, and what is left over is a leaf that is named for its offset. */
static void add_pieces(member_compiler *self, const struct_place *at)
{
    size_t whole = at->size / BYTES_PER_PIECE * BYTES_PER_PIECE;
    member_def *pieces = add_node(self, at->parent,
                                  (member_def){.name = at->name,
                                               .offset = (uint32_t)at->offset,
                                               .size = BYTES_PER_PIECE,
                                               .capacity = (uint32_t)(whole / BYTES_PER_PIECE)});
    if (pieces) {
        add_leaf(self, &(struct_place){pieces, joined(self, at->name, "", "[+]"), 0, BYTES_PER_PIECE},
                 IRON_FIELD_BYTES);
    }
    const char *name = whole < at->size ? pool_format(self->memory, "%s[+%u]", at->name, (unsigned)whole) : NULL;
    if (name) {
        add_leaf(self, &(struct_place){at->parent, name, at->offset + whole, at->size - whole}, IRON_FIELD_BYTES);
    }
}

static void add_struct(member_compiler *self, const struct_place *in, const iron_member *rows);

/* A member that is no array, or the element of one. */
static void add_value(member_compiler *self, const struct_place *at, const iron_member *row)
{
    if (row->members) {
        add_struct(self, at, row->members);
    } else if (at->size > BYTES_PER_PIECE) {
        add_pieces(self, at);
    } else {
        add_leaf(self, at, row->type);
    }
}

static int compare_offsets(const void *first, const void *second)
{
    const member_def *a = *(const member_def *const *)first;
    const member_def *b = *(const member_def *const *)second;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset) : strcmp(a->name, b->name);
}

static void order_children(member_compiler *self, member_def *parent)
{
    if (self->has_failed || parent->children.count == 0) {
        return;
    }
    qsort((void *)parent->children.at, parent->children.count, sizeof(member_def *), compare_offsets);
    for (uint32_t i = 1; i < parent->children.count; i++) {
        const member_def *last = parent->children.at[i - 1];
        if (last->offset + last->size * (last->capacity ? last->capacity : 1) > parent->children.at[i]->offset) {
            refuse(self, parent->children.at[i]->name, joined(self, "overlaps '", last->name + 1, "'"));
        }
    }
}

static void add_member(member_compiler *self, const struct_place *in, const iron_member *row)
{
    const char *name = name_inside(self, in, row->name);
    if (!check_row(self, in, row, name)) {
        return;
    }
    if (!row->capacity) {
        add_value(self, &(struct_place){in->parent, name, in->offset + row->offset, row->size}, row);
        return;
    }
    member_def *array = add_node(self, in->parent,
                                 (member_def){.name = name,
                                              .offset = (uint32_t)(in->offset + row->offset),
                                              .size = (uint32_t)row->size,
                                              .capacity = (uint32_t)row->capacity,
                                              .length_offset = (uint32_t)(in->offset + row->length_offset),
                                              .length_size = row->length_name ? (uint32_t)row->length_size : 0});
    if (array && row->length_name) {
        /* So that a fault can name it. */
        self->has_failed |= !intern(self->builder->l, self->builder->at, name + 1, strlen(name + 1));
    }
    if (array) {
        add_value(self, &(struct_place){array, joined(self, name, "", "[]"), 0, row->size}, row);
        order_children(self, array);
    }
}

/* A length must be a field, so it becomes one unless a row or another list has made it so. */
static void add_length(member_compiler *self, const struct_place *in, const iron_member *row)
{
    size_t offset = in->offset + row->length_offset;
    for (uint32_t i = 0; i < in->parent->children.count; i++) {
        const member_def *known = in->parent->children.at[i];
        if (!known->capacity && known->offset == offset && known->size == row->length_size) {
            return;
        }
    }
    add_leaf(self, &(struct_place){in->parent, name_inside(self, in, row->length_name), offset, row->length_size},
             IRON_FIELD_UNSIGNED);
}

static void add_struct(member_compiler *self, const struct_place *in, const iron_member *rows)
{
    if (++self->struct_depth > MAX_STRUCT_DEPTH) {
        refuse(self, in->name, "is more than 16 structs deep: does its table contain itself?");
    }
    for (const iron_member *row = rows; !self->has_failed && row->name; row++) {
        add_member(self, in, row);
    }
    for (const iron_member *row = rows; !self->has_failed && row->name; row++) {
        if (row->length_name) {
            add_length(self, in, row);
        }
    }
    self->struct_depth--;
}

static int compare_leaf_names(const void *first, const void *second)
{
    return strcmp((*(const member_def *const *)first)->name, (*(const member_def *const *)second)->name);
}

static void order_leaves(member_compiler *self)
{
    const game_defs *games = self->games;
    if (games->leaves.count > 0) {
        qsort((void *)games->leaves.at, games->leaves.count, sizeof(member_def *), compare_leaf_names);
    }
    for (uint32_t i = 1; i < games->leaves.count; i++) {
        if (strcmp(games->leaves.at[i - 1]->name, games->leaves.at[i]->name) == 0) {
            refuse(self, games->leaves.at[i]->name, "has the name of another, in this state or another extension's");
        }
    }
}

const member_def *members_compile(const iron_extension_builder *builder, game_defs *games, const iron_member *rows,
                                  size_t size)
{
    static const char mark[] = {OWNED_MARK, '\0'};
    member_compiler self = {.builder = builder, .memory = builder->l->memory, .games = games};
    member_def *root = pool_take(self.memory, 1, sizeof *root);
    if (!root) {
        return NULL;
    }
    *root = (member_def){.name = mark, .size = (uint32_t)size, .capacity = 1};
    add_struct(&self, &(struct_place){root, mark, 0, size}, rows);
    order_children(&self, root);
    order_leaves(&self);
    return self.has_failed ? NULL : root;
}
