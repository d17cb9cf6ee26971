#include "net/udp/system.h"

#include "base/error.h"
#include "base/os/wide_path.h"

#include <limits.h>
#include <string.h>

/* Holds a second or so of 64 players' datagrams while the host's process is held up. The system may grant less. */
enum { RECEIVE_BUFFER_BYTES = 4 << 20 };

#ifdef _WIN32

void system_acquire(void)
{
    WSADATA data;
    (void)WSAStartup(MAKEWORD(2, 2), &data);
}

void system_release(void)
{
    (void)WSACleanup();
}

static bool system_prepare(system_socket handle)
{
    u_long on = 1;
    return ioctlsocket(handle, (long)FIONBIO, &on) == 0 && SetHandleInformation((HANDLE)handle, HANDLE_FLAG_INHERIT, 0);
}

static void system_explain(int code, char *text, size_t capacity)
{
    os_windows_reason((DWORD)code, text, capacity);
}

/* Unlike poll, WSAPoll does not wait if it has no socket to watch. */
static int system_poll(struct pollfd *watched, ULONG count, int timeout_ms)
{
    if (watched->fd == INVALID_SOCKET) {
        Sleep((DWORD)timeout_ms);
        return 0;
    }
    return WSAPoll(watched, count, timeout_ms);
}

#define system_close closesocket

#else

void system_acquire(void)
{
}

void system_release(void)
{
}

static bool system_prepare(system_socket handle)
{
    int flags = fcntl(handle, F_GETFL);
    return flags >= 0 && fcntl(handle, F_SETFL, flags | O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}

/* Not strerror_r, which has two signatures. The texts of known codes are constants. */
static void system_explain(int code, char *text, size_t capacity)
{
    strncat(text, strerror(code), capacity - 1);
}

#define system_close close
#define system_poll poll

#endif

static system_socket handle_of(const udp_socket *self)
{
    return (system_socket)self->handle;
}

#ifdef __linux__

/* A socket on every address must answer from the one that was called, or the caller takes it for a stranger. */
typedef union control_room {
    struct cmsghdr aligned;
    uint8_t bytes[CMSG_SPACE(sizeof(struct in6_pktinfo))];
} control_room;

static intptr_t system_send(const udp_socket *self, const address *to, const void *data, size_t size)
{
    static const uint8_t unknown[sizeof to->own_ip] = {0};
    system_address system;
    control_room control = {.bytes = {0}};
    struct iovec part = {(void *)data, size};
    struct msghdr message = {.msg_name = self->connected ? NULL : &system, .msg_iov = &part, .msg_iovlen = 1};
    message.msg_namelen = self->connected ? 0 : address_to_system(to, &system);
    if (memcmp(to->own_ip, unknown, sizeof unknown) != 0) {
        bool v4 = to->version == 4;
        size_t info_size = v4 ? sizeof(struct in_pktinfo) : sizeof(struct in6_pktinfo);
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(info_size);
        control.aligned.cmsg_level = v4 ? IPPROTO_IP : IPPROTO_IPV6;
        control.aligned.cmsg_type = v4 ? IP_PKTINFO : IPV6_PKTINFO;
        control.aligned.cmsg_len = CMSG_LEN(info_size);
        memcpy(control.bytes + CMSG_LEN(0) + (v4 ? offsetof(struct in_pktinfo, ipi_spec_dst) : 0), to->own_ip,
               v4 ? sizeof(struct in_addr) : sizeof(struct in6_addr));
    }
    return sendmsg(handle_of(self), &message, 0);
}

static intptr_t system_receive(const udp_socket *self, address *from, void *data, size_t capacity)
{
    system_address system = {0};
    control_room control = {.bytes = {0}};
    struct iovec part = {data, capacity};
    struct msghdr message = {.msg_name = &system,
                             .msg_namelen = sizeof system,
                             .msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    intptr_t received = recvmsg(handle_of(self), &message, 0);
    const uint8_t *info = control.bytes + CMSG_LEN(0);
    (void)address_from_system(from, &system.any);
    if (control.aligned.cmsg_level == IPPROTO_IP && control.aligned.cmsg_type == IP_PKTINFO) {
        memcpy(from->own_ip, info + offsetof(struct in_pktinfo, ipi_spec_dst), sizeof(struct in_addr));
    } else if (control.aligned.cmsg_level == IPPROTO_IPV6 && control.aligned.cmsg_type == IPV6_PKTINFO) {
        memcpy(from->own_ip, info, sizeof(struct in6_addr));
    }
    return received;
}

#else

static intptr_t system_send(const udp_socket *self, const address *to, const void *data, size_t size)
{
    system_address system;
    socklen_t address_size = self->connected ? 0 : address_to_system(to, &system);
    return sendto(handle_of(self), data, (system_size)size, 0, self->connected ? NULL : &system.any, address_size);
}

static intptr_t system_receive(const udp_socket *self, address *from, void *data, size_t capacity)
{
    system_address system = {0};
    socklen_t address_size = sizeof system;
    intptr_t received = recvfrom(handle_of(self), data, (system_size)capacity, 0, &system.any, &address_size);
    (void)address_from_system(from, &system.any);
    return received;
}

#endif

static iron_result fail_to_open(udp_socket *self, const char *action, const address *where, iron_error *error)
{
    char reason[160] = "";
    char text[ADDRESS_TEXT_SIZE];
    endpoint place;
    system_explain(system_last_error(), reason, sizeof reason);
    address_describe(where, &place);
    endpoint_format(&place, text);
    socket_close(self);
    return error_set(error, IRON_ERROR_IO, "cannot %s %s: %s", action, text, reason);
}

static void set_option(const udp_socket *self, int level, int name, int value)
{
    (void)setsockopt(handle_of(self), level, name, (const char *)&value, sizeof value);
}

static bool socket_open(udp_socket *self, const address *where)
{
    system_acquire();
    system_socket handle = socket(where->version == 4 ? AF_INET : AF_INET6, SOCK_DGRAM, IPPROTO_UDP);
    *self = (udp_socket){.handle = (intptr_t)handle, .open = true};
    return handle != INVALID_SOCKET && system_prepare(handle);
}

iron_result socket_listen(udp_socket *self, address *where, iron_error *error)
{
    system_address system;
    socklen_t size = address_to_system(where, &system);
    if (!socket_open(self, where)) {
        return fail_to_open(self, "listen on", where, error);
    }
    set_option(self, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES);
#ifdef _WIN32
    set_option(self, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1); /* or another program could bind over it */
#endif
    if (where->version == 6) {
        set_option(self, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
#ifdef __linux__
    if (address_is_wildcard(where)) {
        set_option(self, where->version == 4 ? IPPROTO_IP : IPPROTO_IPV6,
                   where->version == 4 ? IP_PKTINFO : IPV6_RECVPKTINFO, 1);
    }
#endif
    if (bind(handle_of(self), &system.any, size) != 0 || getsockname(handle_of(self), &system.any, &size) != 0) {
        return fail_to_open(self, "listen on", where, error);
    }
    (void)address_from_system(where, &system.any);
    return IRON_OK;
}

iron_result socket_connect(udp_socket *self, const address *where, iron_error *error)
{
    system_address system;
    socklen_t size = address_to_system(where, &system);
    if (!socket_open(self, where) || connect(handle_of(self), &system.any, size) != 0) {
        return fail_to_open(self, "reach", where, error);
    }
    self->connected = true;
    return IRON_OK;
}

address socket_address(const udp_socket *self)
{
    system_address system;
    socklen_t size = sizeof system;
    address own = {0};
    if (self->open && getsockname(handle_of(self), &system.any, &size) == 0) {
        (void)address_from_system(&own, &system.any);
    }
    return own;
}

void socket_close(udp_socket *self)
{
    if (self->open) {
        if (handle_of(self) != INVALID_SOCKET) {
            (void)system_close(handle_of(self));
        }
        system_release();
    }
    *self = (udp_socket){0};
}

/* Anyone can forge the ICMP message behind these, so they only ever explain a silence. */
static void note_refusal(udp_socket *self, int code)
{
    self->refused |= code == SYSTEM_ERROR(ECONNREFUSED) || code == SYSTEM_ERROR(ECONNRESET);
}

void socket_send(udp_socket *self, const address *to, const void *data, size_t size)
{
    if (system_send(self, to, data, size) < 0) {
        note_refusal(self, system_last_error());
    }
}

socket_status socket_receive(udp_socket *self, address *from, void *data, size_t capacity, size_t *size,
                             iron_error *error)
{
    intptr_t received = system_receive(self, from, data, capacity);
    int code = system_last_error();
    *size = from->version != 0 && received > 0 ? (size_t)received : 0;
    if (received >= 0) {
        return SOCKET_RECEIVED;
    }
    if (code == SYSTEM_ERROR(EWOULDBLOCK) || code == SYSTEM_ERROR(EINTR)) {
        return SOCKET_DRAINED;
    }
    if (code == SYSTEM_ERROR(EBADF) || code == SYSTEM_ERROR(ENOTSOCK) || code == SYSTEM_ERROR(EINVAL)) {
        char reason[160] = "";
        system_explain(code, reason, sizeof reason);
        (void)error_set(error, IRON_ERROR_IO, "cannot read from the socket: %s", reason);
        return SOCKET_BROKEN;
    }
    note_refusal(self, code);
    return SOCKET_RECEIVED;
}

void socket_wait(const udp_socket *const *sockets, size_t count, uint64_t timeout_us)
{
    struct pollfd watched[MAX_SOCKETS] = {{.fd = INVALID_SOCKET}};
    unsigned open = 0;
    for (size_t i = 0; i < count; i++) {
        if (sockets[i]->open) {
            watched[open++] = (struct pollfd){.fd = handle_of(sockets[i]), .events = POLLIN};
        }
    }
    uint64_t timeout_ms = timeout_us / 1000 + (timeout_us % 1000 != 0);
    (void)system_poll(watched, open > 0 ? open : 1, timeout_ms < INT_MAX ? (int)timeout_ms : INT_MAX);
}
