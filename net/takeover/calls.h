/* Notices, and the calls that carry them. Whoever made a connection asks over it, again and again, with its own notice;
 * the other end only answers with its own. A follower asks its leader, a peer with none asks every voter, and a leader
 * asks the voters that are not connected. So a leader that cannot hear binds nobody. */
#ifndef NET_TAKEOVER_CALLS_H
#define NET_TAKEOVER_CALLS_H

#include "net/takeover/state.h"

/* The link of the call to this peer, which is made if need be; NO_UPLINK if its address is not known. */
int32_t calls_link_to(iron_session *session, uint64_t id);

/* Makes the calls that the session's role needs, and ends the others. */
void calls_update(iron_session *session);

/* NULL if the link is no call's. */
call *calls_find(const iron_session *session, uint32_t link);

/* Writes the next notice that is due. */
size_t calls_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* Has the next calls_send answer over this link. */
void calls_answer(iron_session *session, uint32_t link, answer_kind kind);

#endif
