/* A session's latest desync, which there must be, in words and as JSON. */
#ifndef CLI_DESCRIBE_DESYNC_H
#define CLI_DESCRIBE_DESYNC_H

#include "cli/text/json.h"

#include <ironstep/session.h>

/* Adds the member `desync` to an open object. */
void json_desync(json_writer *json, const iron_session *session);

void print_desync(const iron_session *session);

#endif
