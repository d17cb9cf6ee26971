#include "cli/files/junit.h"

#include "cli/files/output.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

int junit_open(junit_report *report, const char *path, const char *suite)
{
    iron_error error;
    *report = (junit_report){.path = path, .suite = suite};
    /* In "--junit *.replay" the name was forgotten, and the first file would be lost. */
    if (path &&
        (string_ends_with(path, ".replay") || string_ends_with(path, ".yaml") || string_ends_with(path, ".yml"))) {
        return fail(STATUS_USAGE, "--junit needs the name of a report to write, such as results.xml, not %s", path);
    }
    return !path || output_probe(path, &error) == IRON_OK ? STATUS_OK : fail_with(&error);
}

static void add_attribute(text_buffer *xml, const char *name, const char *value)
{
    text_format(xml, " %s=\"", name);
    text_add_markup(xml, value);
    text_add(xml, "\"");
}

static void add_lines(text_buffer *xml, const char *lines)
{
    for (; *lines; lines += *lines == '\n') {
        char *line = string_format("%.*s", (int)strcspn(lines, "\n"), lines);
        text_add_markup(xml, line);
        text_add(xml, "\n");
        lines += strlen(line);
        free(line);
    }
}

void junit_add(junit_report *report, const char *group, const char *name, int status, const char *summary,
               const char *details)
{
    if (!report->path) {
        return;
    }
    text_buffer *xml = &report->cases;
    report->tests++;
    report->failures += status == STATUS_DIVERGED;
    report->errors += status > STATUS_DIVERGED;
    text_add(xml, "    <testcase");
    add_attribute(xml, "classname", group);
    add_attribute(xml, "name", name);
    if (status == STATUS_OK) {
        text_add(xml, "/>\n");
        return;
    }
    const char *element = status == STATUS_DIVERGED ? "failure" : "error";
    text_format(xml, ">\n      <%s", element);
    add_attribute(xml, "message", summary);
    text_add(xml, ">");
    add_lines(xml, details);
    text_format(xml, "</%s>\n    </testcase>\n", element);
}

int junit_close(junit_report *report, int folders_status)
{
    if (!report->path) {
        return STATUS_OK;
    }
    if (folders_status != STATUS_OK) {
        junit_add(report, "folders", "finding the files", folders_status, "a folder cannot be read, or holds none", "");
    }
    iron_error error;
    char *xml = string_format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                              "  <testsuite name=\"%s\" tests=\"%llu\" failures=\"%llu\" errors=\"%llu\">\n"
                              "%s  </testsuite>\n</testsuites>\n",
                              report->suite, (unsigned long long)report->tests, (unsigned long long)report->failures,
                              (unsigned long long)report->errors, text_string(&report->cases));
    iron_result result = file_write(report->path, OUTPUT_LINES, xml, strlen(xml), &error);
    free(xml);
    text_release(&report->cases);
    return result == IRON_OK ? STATUS_OK : fail_with(&error);
}
