/* The report of a desync. The sequencer packs its finding and the two sides' evidence into a "case", and sends
 * everyone the same bytes. Each then makes the report for itself, by comparing the two replays in the case.
 *
 * The desync is found in net/sequencer/agreement.h, and a side's evidence comes from net/peer/evidence.h. */
#ifndef NET_DESYNC_REPORT_H
#define NET_DESYNC_REPORT_H

#include "net/common/session_core.h"

enum { DESYNC_HEAD_SIZE = 1024 }; /* a case is at most this much longer than its evidence */

typedef struct desync_finding {
    iron_tick tick;
    iron_verdict verdict;
    uint64_t differing;
    int32_t seats[2];
    wire_software software[2];
} desync_finding;

/* Without the memory for the evidence, the case goes without it. False if there is none at all. */
bool desync_write(const session_core *core, const desync_finding *finding, const byte_buffer evidence[2],
                  byte_buffer *bytes);

/* Makes `bytes` the session's latest report, and empties the buffer. False, and the old report stays, if they are no
 * case or memory is short. */
bool desync_adopt(session_core *core, byte_buffer *bytes);

/* The bytes of the latest case. They stay until the next is adopted. */
const byte_buffer *desync_bytes(const session_core *core);

void desync_release(session_core *core);

/* As iron_session_desync, iron_session_desync_text and iron_session_save_desync. */
const iron_desync *desync_report(const session_core *core);
size_t desync_text(const session_core *core, char *text, size_t capacity);
iron_result desync_save(const session_core *core, const char *prefix, iron_error *error);

#endif
