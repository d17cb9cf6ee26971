#include "tests/support/rules_rig.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct folder {
    const iron_source *files;
    uint32_t count;
    rig_load *loaded;
} folder;

static iron_result read_file(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    const folder *all = user;
    for (uint32_t i = 0; i < all->count; i++) {
        if (strcmp(all->files[i].name, name) == 0) {
            *text = all->files[i].text;
            *size = all->files[i].size ? all->files[i].size : strlen(*text);
            return IRON_OK;
        }
    }
    return error_set(error, IRON_ERROR_IO, "no such file");
}

static void note(void *user, const iron_diagnostic *diagnostic)
{
    rig_load *loaded = ((const folder *)user)->loaded;
    loaded->errors += diagnostic->is_error;
    loaded->warnings += !diagnostic->is_error;
    rig_add(&loaded->said, "%s:%u:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->column,
            diagnostic->message);
}

rig_load rig_load_files(const iron_source *files, uint32_t count)
{
    rig_load loaded = {.rules = NULL};
    folder all = {files, count, &loaded};
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.read = read_file;
    options.report = note;
    options.user = &all;
    rig_add(&loaded.said, "%s", "");
    loaded.result = iron_rules_load(files[0].name, &options, &loaded.rules, &loaded.error);
    return loaded;
}

rig_load rig_load_text(const char *text)
{
    return rig_load_files(&(iron_source){"main.yaml", text, 0}, 1);
}

void rig_unload(rig_load *loaded)
{
    iron_rules_destroy(loaded->rules);
    rig_clear(&loaded->said);
}

iron_rules *rig_rules(const char *text)
{
    rig_load loaded = rig_load_text(text);
    if (loaded.result != IRON_OK) {
        fprintf(stderr, "%.20000s\n", text);
        fail_msg("the rules do not load:\n%s", loaded.said.at);
    }
    rig_clear(&loaded.said);
    return loaded.rules;
}

uint64_t rig_identity(const char *text)
{
    iron_rules *rules = rig_rules(text);
    uint64_t identity = iron_rules_describe(rules)->identity;
    iron_rules_destroy(rules);
    return identity;
}

void rig_assert_said(const rig_load *loaded, const char *part)
{
    if (!strstr(loaded->said.at, part)) {
        fail_msg("\"%s\" is not in:\n%s", part, loaded->said.at);
    }
}

void rig_assert_refused(const char *text, const char *part)
{
    rig_load loaded = rig_load_text(text);
    rig_assert_said(&loaded, part);
    assert_int_equal(loaded.result, IRON_ERROR_RULES);
    assert_null(loaded.rules);
    rig_unload(&loaded);
}

static void *allocate(void *user, size_t size)
{
    rig_heap *heap = user;
    if (++heap->asked == heap->refuse) {
        return NULL;
    }
    heap->live++;
    heap->bytes += size;
    void *memory = malloc(size);
    /* What is taken need not be zero, and nothing may count on it. */
    return memory ? memset(memory, 0xa5, size) : NULL;
}

static void release(void *user, void *memory)
{
    ((rig_heap *)user)->live--;
    free(memory);
}

iron_allocator rig_allocator(rig_heap *heap)
{
    return (iron_allocator){allocate, release, heap};
}
