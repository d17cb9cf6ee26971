#define _POSIX_C_SOURCE 200809L

#include "net/udp/invite.h"

#include <ironstep/udp.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#define KEY "00112233445566778899aabbccddeeff"

static void a_pasted_invite_reads_as_the_clean_one(void **state)
{
    static const char *const forms[][2] = {
        {"ironstep://127.0.0.1:7777/" KEY, "127.0.0.1:7777"},
        {"  ironstep://127.0.0.1:7777/" KEY "\r\n", "127.0.0.1:7777"},
        {"\xef\xbb\xbf\"ironstep://127.0.0.1:1/" KEY "\"", "127.0.0.1:1"},
        {"<IRONSTEP://example.org:65535/00112233445566778899AABBCCDDEEFF>", "example.org:65535"},
        {"[fe80::1%eth0]:7777/" KEY, "[fe80::1%eth0]:7777"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        invite parsed;
        char text[INVITE_TEXT_SIZE];
        char expected[INVITE_TEXT_SIZE];
        assert_int_equal(invite_parse(&parsed, forms[i][0], NULL), IRON_OK);
        assert_int_equal(parsed.key[1], 0x11);
        assert_int_equal(parsed.key[15], 0xff);
        invite_format(&parsed, text);
        (void)snprintf(expected, sizeof expected, "ironstep://%s/" KEY, forms[i][1]);
        assert_string_equal(text, expected);
    }
}

static void a_bad_invite_is_explained_and_not_repeated(void **state)
{
    static const char *const forms[][2] = {
        {"", "no key"},
        {"ironstep://127.0.0.1:7777", "no key"},
        {"ironstep://127.0.0.1/" KEY, "lacks a host or a port"},
        {"ironstep://:7777/" KEY, "lacks a host or a port"},
        {"ironstep://::1:7777/" KEY, "lacks a host or a port"},
        {"ironstep://127.0.0.1:65536/" KEY, "port"},
        {"ironstep://127.0.0.1:4294967297/" KEY, "port"},
        {"ironstep://127.0.0.1:-1/" KEY, "port"},
        {"ironstep://[::1:7777/" KEY, "[::1]:7777"},
        {"ironstep://[::1]7777/" KEY, "[::1]:7777"},
        {"ironstep://\x1b[2J:7777/" KEY, "neither a host name nor"},
        {"ironstep://127.0.0.1:7777/" KEY "0", "32 characters"},
        {"ironstep://127.0.0.1:7777/00112233445566778899aabbccddeefg", "hex digit"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        invite parsed;
        iron_error error;
        assert_int_equal(invite_parse(&parsed, forms[i][0], &error), IRON_ERROR_ARGUMENT);
        if (!strstr(error.message, forms[i][1]) || strstr(error.message, "aabbcc")) {
            fail_msg("form %zu: %s", i, error.message);
        }
    }
}

static void every_prefix_of_an_invite_is_refused(void **state)
{
    char text[] = "ironstep://[::1]:7777/" KEY;
    invite parsed;
    (void)state;
    for (size_t size = sizeof text - 1; size-- > 0;) {
        text[size] = '\0';
        assert_int_equal(invite_parse(&parsed, text, NULL), IRON_ERROR_ARGUMENT);
    }
}

static void the_longest_host_name_fits_and_a_longer_one_is_refused(void **state)
{
    char text[400];
    char again[INVITE_TEXT_SIZE];
    invite parsed;
    (void)state;
    (void)snprintf(text, sizeof text, "ironstep://[:%0254d]:65535/" KEY, 0);
    assert_int_equal(invite_parse(&parsed, text, NULL), IRON_OK);
    invite_format(&parsed, again);
    assert_string_equal(again, text);
    (void)snprintf(text, sizeof text, "ironstep://%0256d:1/" KEY, 0);
    assert_int_equal(invite_parse(&parsed, text, NULL), IRON_ERROR_ARGUMENT);
}

static iron_result listen_on(const char *place, const char *public_address, iron_udp **udp, iron_error *error)
{
    iron_udp_options options;
    iron_udp_options_init(&options, sizeof options);
    options.address = place;
    options.public_address = public_address;
    return iron_udp_listen(&options, udp, error);
}

static void each_match_has_its_own_key_and_port(void **state)
{
    iron_udp *first = NULL;
    iron_udp *second = NULL;
    iron_error error;
    (void)state;
    assert_int_equal(iron_udp_listen(NULL, &first, NULL), IRON_OK);
    assert_int_equal(listen_on(iron_udp_describe(first)->address, NULL, &second, &error), IRON_ERROR_IO);
    assert_non_null(strstr(error.message, iron_udp_describe(first)->address));
    assert_null(second);
    assert_int_equal(listen_on(strchr(iron_udp_describe(first)->address, ':') + 1, NULL, &second, &error),
                     IRON_ERROR_IO);
    assert_non_null(strstr(error.message, iron_udp_describe(first)->address));
    assert_int_equal(listen_on(":0", NULL, &second, NULL), IRON_OK);
    assert_memory_equal(iron_udp_describe(second)->address, "127.0.0.1:", 10);
    assert_string_not_equal(strrchr(iron_udp_describe(first)->invite, '/'),
                            strrchr(iron_udp_describe(second)->invite, '/'));
    iron_udp_destroy(first);
    iron_udp_destroy(second);
}

static void the_invite_names_the_public_address(void **state)
{
    iron_udp *udp = NULL;
    iron_error error;
    char expected[64];
    (void)state;
    assert_int_equal(listen_on(NULL, "example.org:9", &udp, NULL), IRON_OK);
    assert_memory_equal(iron_udp_describe(udp)->invite, "ironstep://example.org:9/", 25);
    iron_udp_destroy(udp);
    assert_int_equal(listen_on(NULL, "example.org", &udp, NULL), IRON_OK);
    (void)snprintf(expected, sizeof expected, "ironstep://example.org%s/",
                   strchr(iron_udp_describe(udp)->address, ':'));
    assert_memory_equal(iron_udp_describe(udp)->invite, expected, strlen(expected));
    iron_udp_destroy(udp);
    assert_int_equal(listen_on(NULL, "a b", &udp, &error), IRON_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "public address"));
}

static void *refuse(void *user, size_t size)
{
    (void)user;
    (void)size;
    return NULL;
}

static void no_memory_is_an_error(void **state)
{
    iron_udp *udp = NULL;
    iron_udp_options options;
    (void)state;
    iron_udp_options_init(&options, sizeof options);
    options.allocator.allocate = refuse;
    assert_int_equal(iron_udp_listen(&options, &udp, NULL), IRON_ERROR_MEMORY);
    assert_int_equal(iron_udp_connect("127.0.0.1:1/" KEY, &options, &udp, NULL), IRON_ERROR_MEMORY);
    assert_null(udp);
}

static iron_session_options identify(const iron_udp *udp, const char *path, iron_result expected)
{
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    assert_int_equal(iron_udp_identify(udp, path, &options, NULL), expected);
    return options;
}

static void a_token_file_gives_one_token_a_match_and_spares_other_files(void **state)
{
    char path[] = "/tmp/ironstep-token-XXXXXX";
    iron_udp *match = NULL;
    iron_udp *other_match = NULL;
    struct stat file;
    (void)state;
    assert_int_equal(close(mkstemp(path)), 0);
    assert_int_equal(remove(path), 0);
    assert_int_equal(iron_udp_listen(NULL, &match, NULL), IRON_OK);
    assert_int_equal(iron_udp_listen(NULL, &other_match, NULL), IRON_OK);

    iron_session_options first = identify(match, path, IRON_OK);
    iron_session_options again = identify(match, path, IRON_OK);
    iron_session_options elsewhere = identify(other_match, path, IRON_OK);
    iron_session_options unsaved = identify(match, NULL, IRON_OK);
    assert_memory_equal(first.token, again.token, IRON_TOKEN_SIZE);
    assert_int_not_equal(first.nonce, again.nonce);
    assert_memory_not_equal(first.token, elsewhere.token, IRON_TOKEN_SIZE);
    assert_memory_not_equal(first.token, unsaved.token, IRON_TOKEN_SIZE);
    assert_int_equal(stat(path, &file), 0);
    assert_int_equal(file.st_mode & 077, 0);

    assert_int_equal(truncate(path, 20), 0);
    (void)identify(match, path, IRON_ERROR_ARGUMENT);
    assert_int_equal(stat(path, &file), 0);
    assert_int_equal(file.st_size, 20);
    assert_int_equal(remove(path), 0);
    (void)identify(match, "tests/net/udp/no-such-folder/token", IRON_ERROR_IO);
    iron_udp_destroy(match);
    iron_udp_destroy(other_match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pasted_invite_reads_as_the_clean_one),
        cmocka_unit_test(a_bad_invite_is_explained_and_not_repeated),
        cmocka_unit_test(every_prefix_of_an_invite_is_refused),
        cmocka_unit_test(the_longest_host_name_fits_and_a_longer_one_is_refused),
        cmocka_unit_test(each_match_has_its_own_key_and_port),
        cmocka_unit_test(the_invite_names_the_public_address),
        cmocka_unit_test(no_memory_is_an_error),
        cmocka_unit_test(a_token_file_gives_one_token_a_match_and_spares_other_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
