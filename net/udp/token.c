/* A player's lasting secret, and the token that it gives for one match. */
#include "base/error.h"
#include "base/os/file.h"
#include "net/udp/driver.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <string.h>

static const char label[] = "ironstep-token-1 ";

enum { LABEL_SIZE = sizeof label - 1, LINE_SIZE = LABEL_SIZE + 2 * KEY_SIZE };

static iron_result fail_on_file(const char *path, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "cannot keep the seat's token in %s: %s", path, os_reason(errno));
}

static iron_result secret_write(int file, const char *path, uint8_t secret[KEY_SIZE], iron_error *error)
{
    char line[LINE_SIZE + 1];
    iron_result result = random_fill(secret, KEY_SIZE, error);
    memcpy(line, label, LABEL_SIZE);
    key_format(secret, line + LABEL_SIZE);
    line[LINE_SIZE] = '\n';
    if (result == IRON_OK && !(os_write(file, line, sizeof line) && os_sync(file))) {
        result = fail_on_file(path, error);
    }
    OPENSSL_cleanse(line, sizeof line);
    return result;
}

/* An empty file is as good as none: a crash, or mktemp, leaves one. Any other file is never overwritten. */
static iron_result secret_load(const char *path, uint8_t secret[KEY_SIZE], iron_error *error)
{
    char line[LINE_SIZE];
    int file = os_open(path, OS_OPEN_SECRET);
    if (file == OS_NO_FILE) {
        return fail_on_file(path, error);
    }
    iron_result result = IRON_OK;
    size_t size = 0;
    if (!os_read(file, line, sizeof line, &size)) {
        result = fail_on_file(path, error);
    } else if (size == 0) {
        result = secret_write(file, path, secret, error);
    } else if (size != LINE_SIZE || memcmp(line, label, LABEL_SIZE) != 0 ||
               key_parse(secret, line + LABEL_SIZE, line + LINE_SIZE)) {
        result = error_set(error, IRON_ERROR_ARGUMENT, "%s is not a token file: name another, or a new one", path);
    }
    (void)os_close(file);
    OPENSSL_cleanse(line, sizeof line);
    return result;
}

/* The host of one match sees its token, and must learn nothing from it about the token for another. */
static iron_result token_derive(const iron_udp *udp, const uint8_t secret[KEY_SIZE], uint8_t token[IRON_TOKEN_SIZE],
                                iron_error *error)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    if (!HMAC(EVP_sha256(), secret, KEY_SIZE, udp->dtls.key, KEY_SIZE, digest, NULL)) {
        return fail_in_openssl("make a token", error);
    }
    memcpy(token, digest, IRON_TOKEN_SIZE);
    OPENSSL_cleanse(digest, sizeof digest);
    return IRON_OK;
}

iron_result iron_udp_identify(const iron_udp *udp, const char *token_path, iron_session_options *options,
                              iron_error *error)
{
    uint8_t secret[KEY_SIZE] = {0};
    if (!udp || !options || options->size < offsetof(iron_session_options, token) + IRON_TOKEN_SIZE) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "iron_udp_identify needs a driver, and options from iron_session_options_init");
    }
    iron_result result = token_path ? secret_load(token_path, secret, error) : random_fill(secret, KEY_SIZE, error);
    if (result == IRON_OK) {
        result = token_derive(udp, secret, options->token, error);
    }
    if (result == IRON_OK) {
        result = random_fill(&options->nonce, sizeof options->nonce, error);
        options->nonce |= options->nonce == 0;
    }
    OPENSSL_cleanse(secret, sizeof secret);
    return result;
}
