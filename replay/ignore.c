#include "replay/ignore.h"

#include <string.h>

static bool glob_matches(const char *pattern, size_t pattern_size, const char *text, size_t text_size)
{
    size_t p = 0;
    size_t after_star = 0;
    size_t star_end = 0;
    for (size_t t = 0; t < text_size;) {
        if (p < pattern_size && pattern[p] == '*') {
            after_star = ++p;
            star_end = t;
        } else if (p < pattern_size && pattern[p] == text[t]) {
            p++;
            t++;
        } else if (after_star > 0) {
            p = after_star;
            t = ++star_end;
        } else {
            return false;
        }
    }
    return p + strspn(pattern + p, "*") >= pattern_size;
}

/* Whether the pattern's parts match the first parts of `path`. */
static bool matches_from(const char *pattern, const char *path)
{
    for (;; pattern++, path++) {
        size_t pattern_size = strcspn(pattern, ".");
        bool names_id = memchr(pattern, '[', pattern_size) != NULL;
        if (!glob_matches(pattern, pattern_size, path, strcspn(path, names_id ? "." : ".["))) {
            return false;
        }
        pattern += pattern_size;
        path += strcspn(path, ".");
        if (*pattern == '\0' || *path == '\0') {
            return *pattern == '\0';
        }
    }
}

bool ignore_list_matches(const ignore_list *self, const iron_field *field)
{
    if (self->count == 0) {
        return false;
    }
    char path[IRON_FIELD_TEXT_SIZE];
    for (const char *rest = iron_field_path(field, path); rest; rest = strchr(rest, '.')) {
        rest += *rest == '.';
        for (uint32_t i = 0; i < self->count; i++) {
            if (matches_from(self->patterns[i], rest)) {
                return true;
            }
        }
    }
    return false;
}
