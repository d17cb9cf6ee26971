/* The report of a desync. The sequencer packs its finding and the two sides' evidence into a "case", and sends
 * everyone the same bytes. Each then makes the report for itself, by comparing the two replays in the case. Where a
 * replay is lacking, the case has an excerpt of each side's state instead, with only the fields that differ.
 *
 * The desync is found in net/sequencer/agreement.h, and a side's evidence comes from net/peer/evidence.h. */
#ifndef NET_DESYNC_REPORT_H
#define NET_DESYNC_REPORT_H

#include "net/desync/groups.h"

/* The states that a side sums up: of the first bad tick, and of the last tick before the order for evidence. */
typedef enum desync_state { DESYNC_BAD_STATE = 0, DESYNC_LATEST_STATE = 1 } desync_state;

enum {
    DESYNC_STATES = 2,
    DESYNC_HEAD_SIZE = 1024, /* a case is at most this much longer than its replays and excerpts */
    DESYNC_EVIDENCE_HEAD_SIZE = 16 + DESYNC_STATES * MOST_SUMMARY_SIZE /* and evidence, than its replay */
};

typedef struct desync_finding {
    uint64_t inquiry; /* the id of the order for evidence */
    iron_tick tick;
    iron_verdict verdict;
    uint64_t differing;
    int32_t seats[2];
    wire_software software[2];
    iron_tick excerpt_tick;   /* of the excerpts, if there are any */
    uint32_t groups_left_out; /* that differ, and are not in them */
} desync_finding;

/* What a case has from one side. Either buffer may be empty, and neither owns its bytes. */
typedef struct desync_exhibit {
    iron_rerun rerun;
    byte_buffer replay, excerpt;
} desync_exhibit;

/* A size and then the bytes. What is read points into the reader's. */
void desync_write_bytes(writer *out, const byte_buffer *bytes);
byte_buffer desync_read_bytes(reader *in);

/* Without the memory for the evidence, the case goes without it. False if there is none at all. */
bool desync_write(const session_core *core, const desync_finding *finding, const desync_exhibit exhibits[2],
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
