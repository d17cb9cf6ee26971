/* Ticks as transactions. The journal is a list of cells with their old values, in the order that they were written.
 * Committing a tick closes its part of the list and extends the chain of hashes. Exchanging old and new values, from
 * the last to the first, undoes a tick; doing so from the first to the last redoes it. */
#ifndef SIM_CORE_JOURNAL_H
#define SIM_CORE_JOURNAL_H

#include "sim/core/state.h"
#include "sim/history.h"

void journal_place(state *s, bump_allocator *from, uint64_t cells, uint32_t kept_ticks, size_t kept_bytes);

/* Forgets old history until a whole tick is sure to fit. */
void journal_begin(state *s);
void journal_commit(state *s, uint32_t work);

/* For assertions, without which it has nothing to compare with. False if, since journal_begin, a row was assigned to
 * behind the journal's back, or a field was written as an index is, behind the hash's. */
bool journal_has_every_write(const state *s);

/* Undoes every write since journal_begin. */
void journal_abandon(state *s);

/* Keeps every write since journal_begin as the state after `tick`, with no history. */
void journal_restart(state *s, iron_tick tick, const uint8_t link[16]);

/* Undoes or redoes ticks, keeping all of them. False if `tick` is out of reach. */
bool journal_show(state *s, iron_tick tick);

/* Forgets the ticks after the one shown. */
void journal_truncate(state *s);

/* The furthest tick back that journal_show accepts. */
iron_tick journal_reach(const state *s);

/* Whether `tick`, which is in reach, will still be so after one more tick, however much that one writes. */
bool journal_would_keep(const state *s, iron_tick tick);

const tick_entry *journal_shown(const state *s);
void journal_changes(const state *s, history_change_visitor *visit, void *user);

/* Copies `size` bytes of cells as they were before the tick that is shown, or as they are if that is not known. */
void journal_cells_before(const state *s, const int64_t *cells, size_t size, uint8_t *copy);

/* Of the rows, plus state_outside_hash. */
uint64_t state_fresh_hash(const state *s);

/* A cell as the outside sees it. */
iron_field state_field(const state *s, const record *row, const column *described, int64_t stored);

#endif
