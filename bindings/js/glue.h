/* The C half of the JavaScript package. generate.py reads this, and so sees all that the package may call. */
#ifndef BINDINGS_JS_GLUE_H
#define BINDINGS_JS_GLUE_H

#include <ironstep/ironstep.h>

#include <stdlib.h>

/* Any of the library's visitors, which in WebAssembly all have one signature. */
typedef void glue_function(void *user, const void *info);

glue_function *glue_visitor(void);
iron_write_function *glue_writer(void);
void glue_listen_to_rules(iron_rules_options *options, void *user);
void glue_listen_to_session(iron_session_options *options, void *user, bool records);
double glue_unit_key(const iron_world *world, iron_unit unit);
double glue_volume_key(const iron_world *world, uint32_t handle);
double glue_unit_attribute(const iron_world *world, iron_unit unit, iron_name attribute);
bool glue_unit_is_seen_by(const iron_world *world, iron_unit unit, uint32_t team);
double glue_item_count(const iron_world *world, uint32_t player, iron_name item);
double glue_formula_value(const iron_formula *formula, const iron_world *world, iron_unit self, iron_unit target);
iron_result glue_tracker_update(iron_tracker *tracker, const iron_world *world, double fraction, double elapsed_ms,
                                iron_error *error);
double glue_player_clock(iron_player *player, double elapsed_ms, double speed, iron_fix *fraction);
void glue_session_receive(iron_session *session, uint32_t link, const void *datagram, size_t size, double now_ms);
void glue_session_update(iron_session *session, double now_ms);

#endif
