/* The case of a desync: the sequencer's finding with both sides' evidence. Everyone gets the same bytes, and makes the
 * report from them. */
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
bool desync_write(const net_context *context, const desync_finding *finding, const byte_buffer evidence[2],
                  byte_buffer *bytes);

/* Makes `bytes` the context's latest report, and empties the buffer. False, and the old report stays, if they are no
 * case or memory is short. */
bool desync_adopt(net_context *context, byte_buffer *bytes);

/* The bytes of the latest case. They stay until the next is adopted. */
const byte_buffer *desync_bytes(const net_context *context);

void desync_release(net_context *context);

/* As iron_session_desync, iron_session_desync_text and iron_session_save_desync. */
const iron_desync *desync_report(const net_context *context);
size_t desync_text(const net_context *context, char *text, size_t capacity);
iron_result desync_save(const net_context *context, const char *prefix, iron_error *error);

#endif
