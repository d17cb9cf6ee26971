#include "cli/describe/desync.h"

#include "cli/describe/report.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

static void json_side(json_writer *json, const char *key, const iron_desync_side *side)
{
    static const char *const reruns[] = {"unknown", "same", "different"};
    json_object(json, key);
    if (side->seat >= 0) {
        json_integer(json, "player", side->seat);
    }
    json_string(json, "build", side->build);
    json_string(json, "library", side->library);
    json_string(json, "platform", side->platform);
    json_string(json, "rerun", reruns[side->rerun]);
    json_object_end(json);
}

void json_desync(json_writer *json, const iron_session *session)
{
    static const char *const verdicts[] = {"undecided", "majority", "referee"};
    const iron_desync *desync = iron_session_desync(session);
    json_object(json, "desync");
    json_integer(json, "tick", desync->tick);
    json_seats(json, "players", desync->at_fault);
    json_seats(json, "differing", desync->differing);
    json_string(json, "verdict", verdicts[desync->verdict]);
    json_bool(json, "reproduces", desync->reproduces);
    json_field_list(json, desync->report, (report_sides){"first", "second"});
    if (!desync->report) {
        json_string(json, "message", desync->report_error.message);
    }
    json_side(json, "first", desync->first);
    json_side(json, "second", desync->second);
    json_object_end(json);
}

void print_desync(const iron_session *session)
{
    size_t size = iron_session_desync_text(session, NULL, 0) + 1;
    char *text = allocate(size, 1);
    iron_session_desync_text(session, text, size);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        print_line("%.*s", (int)strcspn(line, "\n"), line);
    }
    free(text);
}
