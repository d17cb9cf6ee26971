/* What replay/ and net/ need from a world beyond the public API. */
#ifndef SIM_HISTORY_H
#define SIM_HISTORY_H

#include "base/private_names.h"

#include <ironstep/field.h>

/* `number` is below history_field_count, and stands for the field's name in this world, so a caller can keep a table
 * by it. `field->name` is valid as long as the rules. */
typedef void history_change_visitor(void *user, uint32_t number, const iron_field *field, int64_t before);

uint32_t history_field_count(const iron_world *world);

/* Visits each field that the world's last tick changed, once, in an order that is no part of any format. It works
 * after a step whatever `rewind_ticks` is, and after a rewind or a peek if the tick before is in reach too. */
void history_changes(const iron_world *world, history_change_visitor *visit, void *user);

/* Shows the world as it was just after `tick`, until history_unpeek, without losing the later ticks. Every const call
 * then sees that tick, but for events. It costs what changed since. Peeks may follow each other in either direction.
 * False, and no change, if the tick is out of reach. Do not step, rewind or load during a peek. */
bool history_peek(iron_world *world, iron_tick tick);
void history_unpeek(iron_world *world);

/* Whether `tick`, which is in reach, will still be so after one more step, however much that step changes. */
bool history_would_keep(const iron_world *world, iron_tick tick);

/* A rough measure of how long the last tick took to run, or the one that a peek shows: its writes and its work. It
 * follows from the match, and not from any clock. */
uint64_t history_effort(const iron_world *world);

/* The hash computed from nothing. It differs from the running one only if a write bypassed the state's path. */
uint64_t history_fresh_hash(const iron_world *world);

/* The hash of one field, whose sum over all fields is the state's. 0 for a value of 0. */
uint64_t history_field_hash(const iron_field *hashed);

/* Extends a chain by one tick. The link before tick 0 is all zero. */
void history_extend_link(uint8_t link[16], iron_tick tick, uint64_t hash);

/* Reads the tick, hash and link that a snapshot claims. False if it does not begin as a snapshot does. */
bool history_snapshot_header(const void *snapshot, size_t size, iron_tick *tick, uint64_t *hash, uint8_t link[16]);

/* As iron_world_save, but never with a manifest: for a snapshot that only the same rules will load. */
iron_result history_save(const iron_world *world, void *buffer, size_t capacity, size_t *size, iron_error *error);

/* Writes a snapshot that has only some of the fields of another: those that `keeps` accepts (all, if it is NULL), and
 * that are not the same in `other` (which may be NULL). It can be compared, and not loaded. `excerpt` has room for
 * `size` bytes. Returns its size, or 0 if either snapshot is malformed. */
size_t history_snapshot_excerpt(const void *snapshot, size_t size, const void *other, size_t other_size,
                                iron_field_visitor *keeps, void *user, void *excerpt);

/* A size that no such snapshot of this world exceeds, whatever happens in it. */
size_t history_snapshot_bound(const iron_world *world);

/* Checks what the hash cannot: that every index, count and held value equals one made afresh. For tests and synctest.
 */
iron_result history_audit(iron_world *world, iron_error *error);

/* Asks `allows`, which may be NULL, after every 1,024 of a tick's work. If it says no, the tick ends as one that is out
 * of work does, so the state is no longer the match's. */
typedef bool history_work_function(void *user, uint64_t tick_work);
void history_watch_work(iron_world *world, history_work_function *allows, void *user);

/* What iron_player_watch_refusals does, for any world. */
struct iron_refusal_info;
void history_watch_refusals(iron_world *world, void (*visit)(void *user, const struct iron_refusal_info *refusal),
                            void *user);

/* To rehearse a desync: at the end of `tick`, each time that it runs, adds `amount` to the stored value of the field at
 * `path`. A NULL path means a field of an extension's own state, a real number if there is one; or else the base of an
 * attribute of the oldest unit that has one, or else a field of the world. A tick of -1 turns it off. */
void history_plant_fault(iron_world *world, iron_tick tick, const char *path, int64_t amount);

/* Whether an extension owns state in worlds of these rules. A peek shows its fields and what it saved, but leaves its
 * instance as it is. */
bool history_has_games(const iron_rules *rules);

/* Whether any of them has its own `save` and `load`. */
bool history_has_saving_games(const iron_rules *rules);

/* IRON_ERROR_UNSUPPORTED if such a state has no `save` and `load`, with a message that begins with `wanted`, such as
 * "rollback". Its world can peek, but cannot rewind, and history_save gives fields that load only before tick 0. */
iron_result history_can_restore(const iron_rules *rules, const char *wanted, iron_error *error);

/* For synctest, when a restored world ran the last tick, with `frame`, to another result. If state that a flat struct's
 * members leave out is the cause, says where it lies. It runs that tick again many times. */
bool history_find_left_out(iron_world *world, const iron_frame *frame, char *text, size_t capacity);

#endif
