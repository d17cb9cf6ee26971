/* What the manual's fragments of C take for granted: a game's own variables and functions. */
#ifndef TESTS_DOCS_CONTEXT_H
#define TESTS_DOCS_CONTEXT_H

#include <ironstep/ironstep.h>
#include <ironstep/udp.h>

#include <stdio.h>

extern iron_rules *rules;
extern iron_world *world;
extern iron_replay *replay;
extern iron_session *session;
extern iron_tracker *tracker;
extern iron_udp *udp;
extern const iron_session_info *info;
extern iron_error error;
extern iron_frame frame;
extern iron_input input;
extern iron_fix speed, fraction;
extern uint64_t elapsed_us;
extern uint32_t link, desyncs_seen;
extern uint8_t datagram[IRON_MAX_DATAGRAM];
extern size_t size;
extern const char *invite;
extern bool playing, watching, hosting, is_host;

int example(void);
int report(const char *message);
uint64_t now_us(void);
void secure_random(void *bytes, size_t count);
void load_or_make_token(uint8_t token[IRON_TOKEN_SIZE]);
size_t transport_receive(uint32_t *from, uint8_t bytes[IRON_MAX_DATAGRAM]);
void transport_send(uint32_t to, const uint8_t *bytes, size_t count);
void play(const iron_session_event_info *heard);
void play_events(const iron_world *shown);
void draw(const iron_world *shown, iron_fix fraction);
void make_sprite(uint64_t key, iron_name type);
void place_sprite(uint64_t key, iron_vec at, iron_fix facing);
void free_sprite(uint64_t key);

#endif
