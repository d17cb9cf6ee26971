/* Results as JUnit XML, for CI servers. */
#ifndef CLI_FILES_JUNIT_H
#define CLI_FILES_JUNIT_H

#include "cli/text/text.h"

typedef struct junit_report {
    const char *path; /* NULL if no report was asked for */
    const char *suite;
    text_buffer cases;
    size_t tests, failures, errors;
} junit_report;

/* With a NULL path the other two do nothing. Opening and closing return an exit status. */
int junit_open(junit_report *report, const char *path, const char *suite);

/* STATUS_DIVERGED is a failure, and any higher status an error. `details` may have several lines. */
void junit_add(junit_report *report, const char *group, const char *name, int status, const char *summary,
               const char *details);

/* `folders_status` is that of a path_list, so that a run that missed files never reads as one that passed. */
int junit_close(junit_report *report, int folders_status);

#endif
