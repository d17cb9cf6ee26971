/* Berkeley sockets and Winsock under one set of names. Include it before any other header. */
#ifndef NET_UDP_SYSTEM_H
#define NET_UDP_SYSTEM_H

#ifdef _WIN32

#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET system_socket;
typedef int system_size;
#define SYSTEM_ERROR(name) WSA##name
#define system_last_error() WSAGetLastError()

#else

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for getifaddrs, the flags of an interface and in6_pktinfo */
#define _DARWIN_C_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int system_socket;
typedef size_t system_size;
#define INVALID_SOCKET (-1)
#define SYSTEM_ERROR(name) name
#define system_last_error() errno

#endif

#include "net/udp/socket.h"

typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} system_address;

/* Winsock must be started before use, and counts its users. */
void system_acquire(void);
void system_release(void);

/* False for a family other than IPv4 and IPv6. */
bool address_from_system(address *where, const struct sockaddr *from);
socklen_t address_to_system(const address *where, system_address *to);

#endif
