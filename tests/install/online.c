/* Shows that a game can link the installed UDP library: it listens on loopback and has an invite to give. */
#include <ironstep/udp.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    iron_error error;
    iron_udp *udp = NULL;
    if (iron_udp_listen(NULL, &udp, &error) != IRON_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bool invites = strstr(iron_udp_describe(udp)->invite, "ironstep://127.0.0.1:") != NULL;
    iron_udp_destroy(udp);
    return invites ? 0 : 1;
}
