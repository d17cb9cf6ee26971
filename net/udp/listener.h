/* The host's end of connecting. One spare tunnel, the challenger, answers every new hello with a cookie and
 * remembers nothing, so a forged address costs no memory. The first hello that brings its cookie back keeps that
 * tunnel for its handshake. */
#ifndef NET_UDP_LISTENER_H
#define NET_UDP_LISTENER_H

#include "net/udp/driver.h"

/* Opens the socket of a driver that has its key, and writes its invite. The two texts are those of iron_udp_options,
 * and `usual` has what the first leaves out. */
iron_result listener_start(iron_udp *udp, const endpoint *usual, const char *text, const char *public_text,
                           iron_error *error);

/* Takes a ClientHello. False if it came to nothing. */
bool listener_take_hello(iron_udp *udp, iron_session *session, const address *from, const record *hello);

/* Gives a connection whose handshake is over a link of the session, or closes it if none is free. */
void listener_open(iron_udp *udp, iron_session *session, connection *opened);

/* Tries a record from an unknown address on the connections that have gone quiet. If one's keys open it, and it is no
 * repeat, then that peer has moved, and the connection follows. */
bool listener_follow(iron_udp *udp, iron_session *session, const address *from, const record *incoming);

#endif
