#include "net/udp/system.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static const char *port_parse(uint16_t *port, const char *text, const char *end)
{
    uint32_t value = 0;
    const char *at = text;
    for (; at < end && *at >= '0' && *at <= '9' && value <= UINT16_MAX; at++) {
        value = value * 10 + (uint32_t)(*at - '0');
    }
    if (at == text || at != end || value > UINT16_MAX) {
        return "its port is not a number from 0 to 65535";
    }
    *port = (uint16_t)value;
    return NULL;
}

/* Messages repeat the host, so it holds nothing that a terminal would obey. */
static const char *host_parse(char host[HOST_TEXT_SIZE], const char *text, const char *end)
{
    if (end - text >= HOST_TEXT_SIZE) {
        return "its host name is longer than 255 characters";
    }
    for (const char *at = text; at < end; at++) {
        bool letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        if (!letter && (*at == '\0' || !strchr("0123456789.-_:%", *at))) {
            return "its host is neither a host name nor an IP address";
        }
    }
    if (end > text) {
        memcpy(host, text, (size_t)(end - text));
        host[end - text] = '\0';
    }
    return NULL;
}

const char *endpoint_parse(endpoint *place, const char *text, size_t size)
{
    const char *end = text + size;
    const char *colon = memchr(text, ':', size);
    const char *host_end = colon;
    /* The resolver would take "7777" for the address 0.0.30.97. */
    if (size > 0 && strspn(text, "0123456789") >= size) {
        return port_parse(&place->port, text, end);
    }
    if (size > 0 && text[0] == '[') {
        host_end = memchr(text, ']', size);
        if (!host_end || (host_end + 1 < end && host_end[1] != ':')) {
            return "an IPv6 address with a port is written as [::1]:7777";
        }
        colon = host_end + 1 < end ? host_end + 1 : NULL;
        text++;
    } else if (!colon || memchr(colon + 1, ':', (size_t)(end - colon - 1))) {
        colon = NULL;
        host_end = end;
    }
    const char *problem = host_parse(place->host, text, host_end);
    return problem || !colon ? problem : port_parse(&place->port, colon + 1, end);
}

void endpoint_format(const endpoint *place, char text[ADDRESS_TEXT_SIZE])
{
    (void)snprintf(text, ADDRESS_TEXT_SIZE, strchr(place->host, ':') ? "[%s]:%u" : "%s:%u", place->host,
                   (unsigned)place->port);
}

iron_result endpoint_resolve(const endpoint *place, address found[MAX_ADDRESSES], uint32_t *count, iron_error *error)
{
    const struct addrinfo hints = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *list = NULL;
    *count = 0;
    system_acquire();
    int status = getaddrinfo(place->host, NULL, &hints, &list);
    if (status == 0) {
        for (const struct addrinfo *item = list; item && *count < MAX_ADDRESSES; item = item->ai_next) {
            if (address_from_system(&found[*count], item->ai_addr)) {
                found[(*count)++].port = place->port;
            }
        }
        freeaddrinfo(list);
    }
    system_release();
    if (*count == 0) {
        return error_set(error, IRON_ERROR_IO, "cannot find the address of %s: %s", place->host,
                         status != 0 ? gai_strerror(status) : "it has none for IPv4 or IPv6");
    }
    return IRON_OK;
}

bool address_from_system(address *where, const struct sockaddr *from)
{
    system_address copy;
    memset(where, 0, sizeof *where);
    if (from->sa_family == AF_INET) {
        memcpy(&copy.v4, from, sizeof copy.v4);
        memcpy(where->ip, &copy.v4.sin_addr, sizeof copy.v4.sin_addr);
        where->port = ntohs(copy.v4.sin_port);
        where->version = 4;
    } else if (from->sa_family == AF_INET6) {
        memcpy(&copy.v6, from, sizeof copy.v6);
        memcpy(where->ip, &copy.v6.sin6_addr, sizeof copy.v6.sin6_addr);
        where->scope = copy.v6.sin6_scope_id;
        where->port = ntohs(copy.v6.sin6_port);
        where->version = 6;
    }
    return where->version != 0;
}

socklen_t address_to_system(const address *where, system_address *to)
{
    memset(to, 0, sizeof *to);
    if (where->version == 4) {
        to->v4.sin_family = AF_INET;
        to->v4.sin_port = htons(where->port);
        memcpy(&to->v4.sin_addr, where->ip, sizeof to->v4.sin_addr);
        return sizeof to->v4;
    }
    to->v6.sin6_family = AF_INET6;
    to->v6.sin6_port = htons(where->port);
    to->v6.sin6_scope_id = where->scope;
    memcpy(&to->v6.sin6_addr, where->ip, sizeof to->v6.sin6_addr);
    return sizeof to->v6;
}

void address_describe(const address *where, endpoint *place)
{
    system_address system;
    socklen_t size = address_to_system(where, &system);
    if (getnameinfo(&system.any, size, place->host, sizeof place->host, NULL, 0, NI_NUMERICHOST) != 0) {
        place->host[0] = '\0';
    }
    place->port = where->port;
}

bool address_equal(const address *a, const address *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

bool address_is_wildcard(const address *where)
{
    static const uint8_t zero[sizeof where->ip] = {0};
    return memcmp(where->ip, zero, sizeof zero) == 0;
}

/* How well other machines can reach a wildcard's socket at one of this machine's addresses: 0 for not at all. An IPv6
 * wildcard takes IPv4 too. A link-local IPv6 address would need the other machine's name for the link, and an IPv4 one
 * is what an interface gives itself when it finds no network. */
static int reach_of(const address *candidate, const address *wildcard)
{
    if (candidate->version == 4) {
        return candidate->ip[0] == 169 && candidate->ip[1] == 254 ? 1 : 2;
    }
    return candidate->version == 6 && wildcard->version == 6 && candidate->scope == 0 ? 2 : 0;
}

static void prefer(address *own, const address *candidate, const address *wildcard)
{
    if (reach_of(candidate, wildcard) > reach_of(own, wildcard)) {
        *own = *candidate;
    }
}

#ifdef _WIN32

static void find_own(const address *wildcard, address *own)
{
    endpoint place = {0};
    address found[MAX_ADDRESSES];
    uint32_t count = 0;
    if (gethostname(place.host, sizeof place.host) == 0 && endpoint_resolve(&place, found, &count, NULL) == IRON_OK) {
        for (uint32_t i = 0; i < count; i++) {
            prefer(own, &found[i], wildcard);
        }
    }
}

#else

static void find_own(const address *wildcard, address *own)
{
    struct ifaddrs *list = NULL;
    if (getifaddrs(&list) != 0) {
        return;
    }
    for (const struct ifaddrs *entry = list; entry; entry = entry->ifa_next) {
        address candidate;
        /* One that is up but not running has no carrier: a cable that is out, or a bridge with nothing on it. */
        bool is_live = (entry->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
        if (is_live && entry->ifa_addr && address_from_system(&candidate, entry->ifa_addr)) {
            prefer(own, &candidate, wildcard);
        }
    }
    freeifaddrs(list);
}

#endif

void address_choose_own(address *where)
{
    address own = {0};
    find_own(where, &own);
    if (own.version == 0) {
        own = where->version == 4 ? (address){.ip = {127, 0, 0, 1}, .version = 4}
                                  : (address){.ip = {[15] = 1}, .version = 6};
    }
    own.port = where->port;
    *where = own;
}
