#include "sim/rules/load/yaml/sources.h"

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/yaml/encoding.h"

#include <string.h>

enum { MAX_FILES = 1024, MAX_INCLUDE_DEPTH = 32, MAX_PATH = 1024 };

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* Joins a path to the folder of `beside`, with forward slashes, no "." and no ".." but at the start. */
static char *path_join(loader *l, const char *beside, const char *path)
{
    const char *slash = strrchr(beside, '/');
    char *text = pool_format(&l->scratch, "%.*s%s", slash ? (int)(slash - beside + 1) : 0, beside, path);
    if (!text) {
        return NULL;
    }
    size_t length = 0;
    for (; length < 2 && is_separator(text[length]); length++) {
        text[length] = '/';
    }
    size_t floor = length;
    for (const char *part = text + length; *part;) {
        size_t size = strcspn(part, "/\\");
        const char *next = part + size + (part[size] != '\0');
        bool up = size == 2 && part[0] == '.' && part[1] == '.';
        if (up && length > floor) {
            for (length--; length > floor && text[length - 1] != '/'; length--) {
            }
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            memmove(text + length, part, size);
            length += size;
            if (next > part + size) {
                text[length++] = '/';
            }
            floor = up ? length : floor;
        }
        part = next;
    }
    text[length] = '\0';
    return text;
}

static bool source_count(loader *l, const iron_source *source, const node *at, uint32_t more_files)
{
    l->source_bytes += source->size;
    if (source->size > MAX_SOURCE_BYTES || l->source_bytes > MAX_SOURCE_BYTES ||
        l->rules->sources.count + more_files > MAX_FILES) {
        report_error(l, at, "the rules are too large: they have at most %d files and %d MiB", MAX_FILES,
                     MAX_SOURCE_BYTES >> 20);
        return false;
    }
    return true;
}

static bool source_keep(loader *l, const iron_source *source, const node *at)
{
    return source_count(l, source, at, 1) && APPEND(l->memory, l->rules->sources, source);
}

/* The bytes are the host's, until the next read. `doing` is a verb for the message. */
static bool source_fetch(loader *l, const char *name, const node *included_at, const char *doing, iron_source *out)
{
    iron_error why = {IRON_OK, "it cannot be read"};
    node whole = {.file = name};
    const char *text = NULL;
    *out = (iron_source){.name = name};
    iron_result result =
        l->options->read ? l->options->read(l->options->user, name, &text, &out->size, &why) : IRON_ERROR_ARGUMENT;
    if (result != IRON_OK && included_at) {
        report_error(l, included_at, "cannot %s '%s': %s", doing, name, why.message);
        report_as(l, result == IRON_ERROR_MEMORY ? result : IRON_ERROR_RULES);
    } else if (result != IRON_OK) {
        report_error(l, &whole, "%s", why.message);
        report_as(l, result);
    } else if (out->size > MAX_SOURCE_BYTES) {
        source_keep(l, out, included_at ? included_at : &whole);
    } else {
        out->text = out->size ? text : "";
    }
    return out->text != NULL;
}

bool source_read(loader *l, const char *name, const node *included_at, iron_source *out)
{
    return source_fetch(l, name, included_at, "include", out) && source_decode(l, out->text, out->size, out);
}

static size_t leading_ups(const char *path)
{
    size_t ups = 0;
    while (strncmp(path + 3 * ups, "../", 3) == 0) {
        ups++;
    }
    return ups;
}

/* How far the folder of a joined path is below the working one. */
static int32_t folder_depth(const char *path)
{
    int32_t depth = -2 * (int32_t)leading_ups(path);
    for (path += strspn(path, "/"); *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

/* Notes the folder that a path climbs to before it comes down again. */
static void note_climb(loader *l, const char *beside, const char *path)
{
    int32_t depth = folder_depth(beside);
    while (*path) {
        size_t size = strcspn(path, "/\\");
        if (size == 2 && path[0] == '.' && path[1] == '.') {
            depth--;
        } else if (size > 1 || (size == 1 && path[0] != '.')) {
            depth++;
        }
        l->highest_folder = depth < l->highest_folder ? depth : l->highest_folder;
        path += size + (path[size] != '\0');
    }
}

/* Takes the last part off a path. It is empty for a folder whose name is not known. */
static token last_part(const char *path, size_t *length)
{
    size_t end = *length;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    *length = start > 0 ? start - 1 : 0;
    token part = {TOKEN_NAME, path + start, end - start};
    part.length = token_is(part, "..") || token_is(part, "_") ? 0 : part.length;
    return part;
}

/* Whether two paths could lead to one file, as x.yaml and ../game/x.yaml do if the working folder is `game`. */
static bool may_be_one_file(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    while (a_length > 0 && b_length > 0) {
        token left = last_part(a, &a_length);
        token right = last_part(b, &b_length);
        if (left.length && right.length &&
            (left.length != right.length || memcmp(left.text, right.text, left.length) != 0)) {
            return false;
        }
    }
    return folder_depth(a) == folder_depth(b);
}

static bool seen_by_another_path(const loader *l, const iron_source *source)
{
    for (uint32_t i = 0; i + 1 < l->rules->sources.count; i++) {
        const iron_source *other = &l->rules->sources.at[i];
        if (other->size == source->size && may_be_one_file(other->name, source->name) &&
            memcmp(other->text, source->text, source->size) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_new_path(loader *l, const char *name)
{
    return !names_find_text(&l->paths, name, strlen(name)) && names_intern(&l->paths, &l->scratch, name, strlen(name));
}

static bool is_relative_path(const node *path)
{
    return path->length > 0 && path->length <= MAX_PATH && !is_separator(path->text[0]) && !strchr(path->text, ':');
}

bool source_read_sheet(loader *l, const node *path, iron_source *out)
{
    if (!is_relative_path(path)) {
        report_error(l, path, "a sheet's `file` is a path relative to this file, of at most %d bytes", MAX_PATH);
        return false;
    }
    /* The main file's nodes have its name as it was given, which may have backslashes. */
    const char *beside = l->source_bytes <= MAX_SOURCE_BYTES ? path_join(l, "", path->file) : NULL;
    const char *name = beside ? path_join(l, beside, path->text) : NULL;
    if (name) {
        note_climb(l, beside, path->text);
    }
    return name && source_fetch(l, name, path, "read the sheet", out);
}

bool source_keep_sheet(loader *l, const node *path, const iron_source *source)
{
    return is_new_path(l, source->name) ? source_keep(l, source, path) : source_count(l, source, path, 0);
}

static void gather(loader *l, const char *name, node *root, uint32_t depth);

static void include(loader *l, const char *beside, const node *path, uint32_t depth)
{
    if (!is_relative_path(path)) {
        report_error(l, path, "an include is a path relative to this file, of at most %d bytes", MAX_PATH);
        return;
    }
    if (depth == MAX_INCLUDE_DEPTH) {
        report_error(l, path, "includes are nested more than %d deep", MAX_INCLUDE_DEPTH);
        return;
    }
    const char *name = path_join(l, beside, path->text);
    note_climb(l, beside, path->text);
    iron_source source;
    node_list documents = {NULL, 0};
    if (!name || !is_new_path(l, name)) {
        return;
    }
    if (!source_read(l, name, path, &source) || !source_keep(l, &source, path) ||
        (!seen_by_another_path(l, &source) && !document_parse(l, &source, &documents))) {
        l->file_missing = true;
    } else if (documents.count > 1) {
        report_error(l, documents.at[1], "an included file holds one document, and this is a second");
    } else if (documents.count == 1) {
        gather(l, name, documents.at[0], depth + 1);
    }
}

static void gather(loader *l, const char *name, node *root, uint32_t depth)
{
    node *includes = node_get(root, "include");
    if (root->kind != NODE_MAP) {
        report_error(l, root, "rules are a map of keys, such as `ironstep: 2`");
        return;
    }
    for (uint32_t i = 0; i < node_elements(includes) && l->source_bytes <= MAX_SOURCE_BYTES && !loader_stopped(l);
         i++) {
        include(l, name, node_element(includes, i), depth);
    }
    APPEND(&l->scratch, l->files, (void *)&root);
}

/* Makes every name relative to the highest folder that was passed through, so that the same includes find them again.
 * Folders above the working one have no known name, and are called "_". */
void sources_name_for_storing(loader *l)
{
    for (uint32_t i = 0; i < l->rules->sources.count; i++) {
        const char *name = l->rules->sources.at[i].name;
        name += strspn(name, "/");
        int32_t depth = -(int32_t)leading_ups(name);
        name += 3 * leading_ups(name);
        for (; depth < l->highest_folder && strchr(name, '/'); depth++) {
            name = strchr(name, '/') + 1;
        }
        size_t unnamed = depth > l->highest_folder ? 2 * (size_t)(depth - l->highest_folder) : 0;
        char *stored = pool_take(l->memory, unnamed + strlen(name) + 1, 1);
        for (size_t j = 0; stored && j < unnamed; j++) {
            stored[j] = "_/"[j % 2];
        }
        if (stored) {
            memcpy(stored + unnamed, name, strlen(name));
        }
        l->rules->sources.at[i].name = stored;
    }
}

bool sources_gather(loader *l, const iron_source *main, node *root)
{
    iron_source kept = {path_join(l, "", main->name), main->text, main->size};
    if (!kept.name || !is_new_path(l, kept.name) || !source_keep(l, &kept, root)) {
        return false;
    }
    l->highest_folder = folder_depth(kept.name);
    gather(l, kept.name, root, 0);
    return !l->file_missing && root->kind == NODE_MAP && !loader_stopped(l);
}
