#include "net/udp/tunnel.h"

#include "base/bytes.h"
#include "base/error.h"

#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

static const char psk_identity[] = "ironstep";

enum {
    COOKIE_SIZE = 16,
    COOKIE_PERIOD_US = 10000000,
    FIRST_REPEAT_US = 300000,
    UNANSWERED_US = 20000000,
    MOST_FLIGHTS = 8, /* in a handshake that loses nothing */
    HELLO_RANDOM_AT = RECORD_HEADER_SIZE + DTLS1_HM_HEADER_LENGTH + 2
};

/* The words for the first error in the thread's queue, which it empties. They are static. */
static const char *take_reason(void)
{
    const char *reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return reason ? reason : "it gives no reason";
}

iron_result fail_in_openssl(const char *action, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "OpenSSL cannot %s: %s", action, take_reason());
}

iron_result random_fill(void *bytes, size_t size, iron_error *error)
{
    return RAND_bytes(bytes, (int)size) == 1 ? IRON_OK : fail_in_openssl("make random bytes", error);
}

static int bio_write(BIO *bio, const char *data, int size)
{
    tunnel *self = BIO_get_data(bio);
    socket_send(&self->shared->socket, &self->peer, data, (size_t)size);
    self->wrote = true;
    return size;
}

static int bio_read(BIO *bio, char *data, int capacity)
{
    tunnel *self = BIO_get_data(bio);
    const record *incoming = self->incoming;
    self->incoming = NULL;
    BIO_clear_retry_flags(bio);
    if (!incoming || incoming->size > (size_t)capacity) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(data, incoming->data, incoming->size);
    return (int)incoming->size;
}

static long bio_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static unsigned give_key(const SSL *ssl, unsigned char *key, unsigned capacity)
{
    const tunnel *self = SSL_get_app_data(ssl);
    if (capacity < KEY_SIZE) {
        return 0;
    }
    memcpy(key, self->shared->key, KEY_SIZE);
    return KEY_SIZE;
}

static unsigned server_key(SSL *ssl, const char *identity, unsigned char *key, unsigned capacity)
{
    /* There is one key, so the identity chooses nothing. */
    (void)identity;
    return give_key(ssl, key, capacity);
}

static unsigned client_key(SSL *ssl, const char *hint, char *identity, unsigned identity_capacity, unsigned char *key,
                           unsigned capacity)
{
    tunnel *self = SSL_get_app_data(ssl);
    (void)hint;
    if (identity_capacity < sizeof psk_identity) {
        return 0;
    }
    memcpy(identity, psk_identity, sizeof psk_identity);
    self->key_sent = true;
    return give_key(ssl, key, capacity);
}

/* A cookie shows that its bearer received a datagram at this address within the last two periods. */
static bool cookie_compute(const SSL *ssl, unsigned periods_ago, uint8_t cookie[EVP_MAX_MD_SIZE])
{
    const tunnel *self = SSL_get_app_data(ssl);
    const dtls *shared = self->shared;
    uint8_t claim[8 + sizeof self->peer];
    le64_store(claim, shared->now_us / COOKIE_PERIOD_US - periods_ago);
    memcpy(claim + 8, &self->peer, sizeof self->peer);
    return HMAC(EVP_sha256(), shared->cookie_secret, sizeof shared->cookie_secret, claim, sizeof claim, cookie, NULL);
}

static int cookie_generate(SSL *ssl, unsigned char *cookie, unsigned *size)
{
    *size = COOKIE_SIZE;
    return cookie_compute(ssl, 0, cookie);
}

static int cookie_verify(SSL *ssl, const unsigned char *cookie, unsigned size)
{
    uint8_t expected[EVP_MAX_MD_SIZE];
    for (unsigned age = 0; age < 2 && size == COOKIE_SIZE; age++) {
        if (cookie_compute(ssl, age, expected) && CRYPTO_memcmp(cookie, expected, COOKIE_SIZE) == 0) {
            return 1;
        }
    }
    return 0;
}

/* OpenSSL's own timer starts at a second and doubles, which is slow under loss. It gives up after twelve repeats, so
 * they still have to spread out for a slow link. These last as long as UNANSWERED_US. */
static unsigned repeat_interval(SSL *ssl, unsigned previous_us)
{
    (void)ssl;
    return previous_us == 0 ? FIRST_REPEAT_US : previous_us + previous_us / 4;
}

static bool settings_apply(SSL_CTX *settings)
{
    SSL_CTX_set_options(settings, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_psk_server_callback(settings, server_key);
    SSL_CTX_set_psk_client_callback(settings, client_key);
    SSL_CTX_set_cookie_generate_cb(settings, cookie_generate);
    SSL_CTX_set_cookie_verify_cb(settings, cookie_verify);
    return SSL_CTX_set_min_proto_version(settings, DTLS1_2_VERSION) &&
           SSL_CTX_set_max_proto_version(settings, DTLS1_2_VERSION) &&
           SSL_CTX_set_cipher_list(settings, "ECDHE-PSK-CHACHA20-POLY1305") &&
           SSL_CTX_set1_groups_list(settings, "X25519:P-256");
}

/* True if the handshake is over, or only waits for the other end. */
static bool trial_advance(SSL *ssl)
{
    int returned = SSL_do_handshake(ssl);
    return returned == 1 || SSL_get_error(ssl, returned) == SSL_ERROR_WANT_READ;
}

/* Runs a handshake between two ends in memory. OpenSSL accepts settings that the machine's policy forbids, and refuses
 * only once they are used, when the silence would look like a firewall. */
static bool trial_succeeds(dtls *self)
{
    tunnel owner = {.shared = self};
    SSL *ends[2] = {SSL_new(self->settings), SSL_new(self->settings)};
    BIO *pipes[2] = {NULL, NULL};
    bool works = ends[0] && ends[1] && BIO_new_bio_pair(&pipes[0], 0, &pipes[1], 0);
    if (works) {
        SSL_set_bio(ends[0], pipes[0], pipes[0]);
        SSL_set_bio(ends[1], pipes[1], pipes[1]);
        SSL_set_connect_state(ends[0]);
        SSL_set_accept_state(ends[1]);
    }
    for (int i = 0; works && i < 2; i++) {
        works = SSL_set_app_data(ends[i], &owner) && SSL_set_mtu(ends[i], MAX_DATAGRAM);
    }
    for (int flight = 0; works && !SSL_is_init_finished(ends[0]); flight++) {
        works = flight < MOST_FLIGHTS && trial_advance(ends[flight % 2]);
    }
    SSL_free(ends[0]);
    SSL_free(ends[1]);
    return works;
}

iron_result dtls_start(dtls *self, bool is_server, iron_error *error)
{
    self->is_server = is_server;
    ERR_clear_error();
    self->settings = SSL_CTX_new(DTLS_method());
    /* Not BIO_get_new_index: a process has only 127 of those, and nobody looks this type up. */
    self->method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "ironstep");
    if (!self->method || !BIO_meth_set_write(self->method, bio_write) || !BIO_meth_set_read(self->method, bio_read) ||
        !BIO_meth_set_ctrl(self->method, bio_control)) {
        return fail_in_openssl("set up DTLS", error);
    }
    if (!self->settings || !settings_apply(self->settings) || !trial_succeeds(self)) {
        return error_set(
            error, IRON_ERROR_IO,
            "this machine's OpenSSL refuses DTLS 1.2 with the cipher ECDHE-PSK-CHACHA20-POLY1305 (%s). Its "
            "policy is set in openssl.cnf, or in the file that OPENSSL_CONF names",
            take_reason());
    }
    return random_fill(self->cookie_secret, sizeof self->cookie_secret, error);
}

void dtls_stop(dtls *self)
{
    SSL_CTX_free(self->settings);
    BIO_meth_free(self->method);
    socket_close(&self->socket);
    OPENSSL_cleanse(self, sizeof *self);
}

bool record_next(record *next, const uint8_t **datagram, size_t *size)
{
    const uint8_t *header = *datagram;
    if (*size < RECORD_HEADER_SIZE) {
        return false;
    }
    size_t body_size = (size_t)header[11] << 8 | header[12];
    *next = (record){header, RECORD_HEADER_SIZE + body_size, header[0], header[4] == 1};
    bool known = next->type >= SSL3_RT_CHANGE_CIPHER_SPEC && next->type <= SSL3_RT_APPLICATION_DATA &&
                 header[1] == DTLS1_VERSION_MAJOR && header[3] == 0 && header[4] <= 1;
    /* OpenSSL 3.0 ends the connection over an encrypted record that is too short for its tag, whoever sent it. */
    if (!known || next->size > *size || next->size > MAX_DATAGRAM ||
        body_size <= (next->encrypted ? RECORD_TAG_SIZE : 0)) {
        return false;
    }
    *datagram += next->size;
    *size -= next->size;
    return true;
}

const uint8_t *record_hello_random(const record *hello)
{
    bool is_hello = hello->type == SSL3_RT_HANDSHAKE && !hello->encrypted &&
                    hello->size >= HELLO_RANDOM_AT + HELLO_RANDOM_SIZE &&
                    hello->data[RECORD_HEADER_SIZE] == SSL3_MT_CLIENT_HELLO;
    return is_hello ? hello->data + HELLO_RANDOM_AT : NULL;
}

/* SSL_get_error needs the thread's error queue to have been empty before the call, and the game may need it empty
 * after. */
static void note_outcome(tunnel *self, int returned)
{
    if (returned <= 0 && SSL_get_error(self->ssl, returned) != SSL_ERROR_WANT_READ) {
        self->refusal = self->state == TUNNEL_HANDSHAKING ? take_reason() : NULL;
        self->state = TUNNEL_ENDED;
    }
    self->incoming = NULL;
    ERR_clear_error();
}

static void handshake_advance(tunnel *self)
{
    ERR_clear_error();
    int returned = SSL_do_handshake(self->ssl);
    self->state = returned == 1 ? TUNNEL_OPEN : TUNNEL_HANDSHAKING;
    note_outcome(self, returned);
}

bool tunnel_start(tunnel *self, dtls *shared, const address *peer)
{
    *self = (tunnel){.state = TUNNEL_HANDSHAKING, .shared = shared, .peer = *peer, .started_us = shared->now_us};
    self->answered_us = shared->now_us;
    self->ssl = SSL_new(shared->settings);
    BIO *bio = BIO_new(shared->method);
    if (!self->ssl || !bio || !SSL_set_app_data(self->ssl, self) || !SSL_set_mtu(self->ssl, MAX_DATAGRAM)) {
        BIO_free(bio);
        tunnel_stop(self);
        return false;
    }
    BIO_set_data(bio, self);
    BIO_set_init(bio, 1);
    SSL_set_bio(self->ssl, bio, bio);
    DTLS_set_timer_cb(self->ssl, repeat_interval);
    if (shared->is_server) {
        SSL_set_accept_state(self->ssl);
    } else {
        SSL_set_connect_state(self->ssl);
        handshake_advance(self);
    }
    return true;
}

void tunnel_stop(tunnel *self)
{
    if (self->state == TUNNEL_OPEN) {
        (void)SSL_shutdown(self->ssl);
    }
    SSL_free(self->ssl);
    ERR_clear_error();
    *self = (tunnel){0};
}

hello_outcome tunnel_admit(tunnel *self, const address *from, const record *hello)
{
    BIO_ADDR *unused = BIO_ADDR_new();
    self->peer = *from;
    self->incoming = hello;
    self->wrote = false;
    self->started_us = self->answered_us = self->shared->now_us;
    int returned = unused ? DTLSv1_listen(self->ssl, unused) : 0;
    self->incoming = NULL;
    BIO_ADDR_free(unused);
    ERR_clear_error();
    if (returned < 0) {
        self->state = TUNNEL_ENDED;
    }
    if (returned <= 0) {
        return self->wrote ? HELLO_CHALLENGED : HELLO_REFUSED;
    }
    handshake_advance(self);
    return HELLO_ADMITTED;
}

bool tunnel_began_with(const tunnel *self, const uint8_t hello_random[HELLO_RANDOM_SIZE])
{
    uint8_t ours[HELLO_RANDOM_SIZE];
    return SSL_get_client_random(self->ssl, ours, sizeof ours) == sizeof ours &&
           memcmp(ours, hello_random, sizeof ours) == 0;
}

/* An open tunnel takes nothing that anyone could have written. Its server still takes handshake records: a client
 * repeats its last one until the answer arrives. */
static bool open_tunnel_takes(const tunnel *self, const record *incoming)
{
    return incoming->encrypted && (incoming->type == SSL3_RT_APPLICATION_DATA || incoming->type == SSL3_RT_ALERT ||
                                   (incoming->type == SSL3_RT_HANDSHAKE && self->shared->is_server));
}

/* The record is an answer, and no mere repeat, if we have a new flight to send or are done. */
static void handshake_take(tunnel *self, const record *incoming)
{
    uint64_t now_us = self->shared->now_us;
    self->incoming = incoming;
    self->wrote = false;
    handshake_advance(self);
    if (self->wrote || self->state == TUNNEL_OPEN) {
        self->round_trip_us = now_us - self->answered_us;
        self->answered_us = now_us;
    }
}

size_t tunnel_receive(tunnel *self, const record *incoming, uint8_t payload[MAX_PAYLOAD])
{
    if (self->state == TUNNEL_HANDSHAKING && incoming->type != SSL3_RT_APPLICATION_DATA) {
        handshake_take(self, incoming);
    } else if (self->state == TUNNEL_OPEN && open_tunnel_takes(self, incoming)) {
        self->incoming = incoming;
        ERR_clear_error();
        int size = SSL_read(self->ssl, payload, MAX_PAYLOAD);
        note_outcome(self, size);
        return size > 0 ? (size_t)size : 0;
    }
    return 0;
}

void tunnel_send(tunnel *self, const void *payload, size_t size)
{
    /* The MTU setting splits handshake messages only. */
    if (self->state == TUNNEL_OPEN && size > 0 && size <= MAX_PAYLOAD) {
        ERR_clear_error();
        note_outcome(self, SSL_write(self->ssl, payload, (int)size));
    }
}

void tunnel_tick(tunnel *self)
{
    if (self->state == TUNNEL_HANDSHAKING) {
        if (self->shared->now_us - self->answered_us > UNANSWERED_US || DTLSv1_handle_timeout(self->ssl) < 0) {
            self->state = TUNNEL_ENDED;
        }
        ERR_clear_error();
    }
}
