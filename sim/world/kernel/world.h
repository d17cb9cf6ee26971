/* A world from the inside: its state, the scratch memory of a step, and the context that rules run in. */
#ifndef SIM_WORLD_KERNEL_WORLD_H
#define SIM_WORLD_KERNEL_WORLD_H

#include "sim/core/fix.h"
#include "sim/core/lists.h"
#include "sim/core/timers.h"
#include "sim/rules/model/records.h"

#include <ironstep/field.h>

/* Indexes that belong to no row. Like those in rows, they are written through the journal. */
typedef struct world_index {
    list watch_anyone, watch_time; /* effects with live formulas that read these */
    uint64_t joined, seated;       /* a bit for each player that is in the match, and that has a unit */
} world_index;

/* What an attribute or a tag was before the change that is being settled. */
typedef struct note {
    iron_fix old, old_max;
    iron_fix first_base, first_max; /* with NOTE_REBASED: what they were before the base followed its bounds */
    unit *u;
    const attribute_def *attribute; /* this and `cells` are not set for a tag */
    int64_t *cells;
    uint32_t next; /* of the same unit */
    uint16_t index;
    uint16_t flags;
} note;

/* What a change has touched. It is empty whenever a hook runs. */
typedef struct pending_changes {
    note *notes; /* from 1 */
    row_link *touched;
    sortable *reviewed; /* effects */
    uint32_t note_count, touched_count, reviewed_count, expanded;
    uint32_t tag_notes, tag_room, pull_depth;
    bool open, world_touched, world_expanded;
    bool read_early, moved; /* a value was needed while it was being worked out; a refresh changed one */
} pending_changes;

enum { FAULTS_REMEMBERED = 64 };

typedef struct event_log {
    iron_event *events;
    iron_param *params;
    uint32_t room, param_count, param_room, fault_count;
    uint32_t open; /* the room, or 0 while it is read-only or the params are full */
    uint64_t faults[FAULTS_REMEMBERED];
    iron_event dropped;
} event_log;

/* While `depth` is not 0, formulas leave no trace: no fault events, and draws from a copy of the generator. */
typedef struct read_only_mode {
    uint32_t depth;
    bool copied, own_generator;
    int32_t unit;
    uint64_t random;
} read_only_mode;

typedef struct planted_fault {
    iron_tick tick;
    int64_t amount;
    char path[IRON_FIELD_TEXT_SIZE];
} planted_fault;

struct iron_world {
    state s;
    const iron_rules *rules;
    iron_tick now;
    world_row *row;
    world_index *index;
    row_link *grid, *entry_buckets, *features, *units_by_type;
    list *customs;
    uint32_t *watch_counts; /* how many effects and regenerations there are with each member of a watch_set */
    uint32_t grid_mask, entry_mask;

    iron_phase phase;
    uint32_t uncollected;          /* a bit for each table whose timers are still to go off in this tick */
    int64_t visited;               /* how far the phase has come in its order */
    int64_t work_left, work_pause; /* work_spend goes the slow way once the first is down to the second */
    uint32_t hook_depth, nesting;
    uint32_t seats_used; /* the input of the seats from here on has been neutral in every tick */
    uint32_t previous_buttons[IRON_MAX_PLAYERS];
    pending_changes pending;
    read_only_mode read_only;
    event_log log;

    /* `due` is a phase's own list, and `spare` is for sorting. Lists that must outlast a hook go on `stack`. */
    sortable *due, *spare, *stack;
    uint32_t due_count, stack_used, stack_room;
    uint32_t query_room; /* more of the stack, for queries alone */

    iron_world_info info;
    iron_allocator allocator;
    planted_fault planted;
    bool (*work_allows)(void *user, uint64_t tick_work); /* see history_watch_work */
    void *work_user;
};

/* A hit or an effect on its way, which intercepts may alter. */
typedef struct hit {
    iron_fix value;
    bool refused, altered;
    int64_t cause[MAX_CAUSE_WIDTH];
} hit;

/* What a formula or an action sees. Units are ids, since any of them may be gone. */
typedef struct context {
    int32_t self, source, target, instigator;
    int32_t subject;     /* the default `unit`, if it has one */
    uint32_t seat;       /* from 1, the player whose command or joining this is */
    symbol effect, rule; /* the nearest effect in the chain; and whom a fault names */
    iron_fix level, value;
    int64_t stacks;
    const int64_t *cause;
    record *instance; /* the effect, run or volume */
    int64_t *values;
    iron_fix *locals;
    hit *hit;
    const attribute_def *held_for; /* the attribute of `self` whose current value this formula is part of */
    const effect *own_tags;        /* the tags that this grants do not count */
    bool has_subject, in_script;
    bool values_stored;  /* the slots are in the instance's row */
    bool stops_with_run; /* the list stops when the instance ends */
    bool value_is_hit;   /* `value` is the hit's */
} context;

extern const int64_t NO_CAUSE[MAX_CAUSE_WIDTH];

/* ---- Records and their definitions */

static inline unit *unit_find(const iron_world *w, int64_t id)
{
    return record_find(&w->s, TABLE_UNIT, id);
}

static inline int32_t unit_id(const unit *u)
{
    return u ? (int32_t)u->head.id : 0;
}

static inline const unit_def *unit_type(const iron_world *w, const unit *u)
{
    return w->s.layouts[u->head.layout].owner;
}

static inline player *player_at(const iron_world *w, int64_t seat)
{
    const table *rows = &w->s.tables[TABLE_PLAYER];
    return (player *)(w->s.cells + rows->first_row + seat * rows->width);
}

/* For a record whose table has definitions of this kind. */
static inline const void *def_of(const iron_world *w, int kind, const void *row)
{
    return w->rules->meanings.at[((const record *)row)->def].of[kind];
}

static inline iron_name name_of(const iron_world *w, const void *row)
{
    return symbol_hash(w->rules, ((const record *)row)->def);
}

static inline bool is_in(const iron_world *w, const void *row, table_number in_table)
{
    return row && record_table(&w->s, row) == in_table;
}

static inline int64_t last_id(const iron_world *w, table_number in_table)
{
    return *w->s.tables[in_table].last_id;
}

/* Writes the field of `row` that is in `cell`. */
static ALWAYS_INLINE void set(iron_world *w, const void *row, int64_t *cell, int64_t value)
{
    state_set(&w->s, row, cell, value);
}

/* `row` is evaluated twice. */
#define SET(w, row, member, value) set(w, row, &(row)->member, value)

/* A new record in the first layout of its table, or in `with_layout` if that is not 0. NULL, with a fault, if full. */
void *world_add(iron_world *w, const context *c, uint32_t in_table, uint32_t with_layout, symbol name);

/* Writes the records whose timers go off now to w->due, oldest first. */
static inline uint32_t world_due(iron_world *w, table_number in_table)
{
    w->uncollected &= ~(UINT32_C(1) << in_table);
    return timers_may_be_due(&w->s.tables[in_table], w->now) ? timers_due(&w->s, in_table, w->now, w->due, w->spare)
                                                             : 0;
}

/* The last tick whose timers have gone off for a table. */
static inline iron_tick world_timed_through(const iron_world *w, uint32_t in_table)
{
    return w->now - (w->uncollected >> in_table & 1);
}

static inline void world_schedule(iron_world *w, record *row, iron_tick due)
{
    uint32_t in_table = record_table(&w->s, row);
    timer_set(&w->s, in_table, row, world_timed_through(w, in_table), due);
}

/* Brings w->now and w->info up to date with the state that is shown. */
void world_describe(iron_world *w);

/* ---- Contexts */

/* The oldest owner that is still there, or else the unit itself. */
int32_t unit_root(const iron_world *w, int32_t id);

/* The start of every context. Member by member, since a compiler zeroes a struct of this size with a slow loop. */
static ALWAYS_INLINE context context_plain(int32_t id, int32_t instigator, symbol rule)
{
    context c;
    c.self = c.source = c.target = id;
    c.instigator = instigator;
    c.subject = 0;
    c.seat = c.effect = 0;
    c.rule = rule;
    c.level = FIX_ONE;
    c.value = 0;
    c.stacks = 1;
    c.cause = NO_CAUSE;
    c.instance = NULL;
    c.values = c.locals = NULL;
    c.hit = NULL;
    c.held_for = NULL;
    c.own_tags = NULL;
    c.has_subject = c.in_script = c.values_stored = c.stops_with_run = c.value_is_hit = false;
    return c;
}

/* With the unit as self, source and target, and no cause. */
static inline context context_of_unit(const iron_world *w, int32_t id, symbol rule)
{
    return context_plain(id, unit_root(w, id), rule);
}

/* With the unit as self and target, and the source and cause of `from`. */
static inline context context_caused(const context *from, int32_t id, symbol rule)
{
    context c = context_plain(id, from->instigator, rule);
    c.source = from->source;
    c.effect = from->effect;
    c.cause = from->cause;
    return c;
}

static inline void context_take_cause(context *c, int64_t source, const int64_t *cause)
{
    c->source = (int32_t)source;
    c->instigator = (int32_t)(cause[CAUSE_INSTIGATOR] ? cause[CAUSE_INSTIGATOR] : source);
    c->cause = cause;
}

static inline void context_take_instance(const iron_world *w, context *c, record *instance, int64_t *cause)
{
    c->instance = instance;
    c->values = cause + w->rules->cause_width;
    c->values_stored = true;
}

void cause_store(iron_world *w, const context *c, const void *row, int64_t *cells);

static inline void cause_copy(const iron_world *w, const int64_t *from, int64_t to[MAX_CAUSE_WIDTH])
{
    memcpy(to, from, w->rules->cause_width * sizeof *to);
}

/* ---- What bounds a tick */

void fault(iron_world *w, const context *c, iron_fault which);
void fault_full(iron_world *w, const context *c, symbol which_limit);

bool work_spend_slowly(iron_world *w, const context *c);

static inline bool work_spend(iron_world *w, const context *c)
{
    if (USUALLY(w->work_left > w->work_pause)) {
        w->work_left--;
        return true;
    }
    return work_spend_slowly(w, c);
}

static inline void work_plan_pause(iron_world *w)
{
    enum { WORK_BETWEEN_PAUSES = 1024 };
    w->work_pause = w->work_allows ? fix_max(0, w->work_left - WORK_BETWEEN_PAUSES) : 0;
}

/* Going through many records counts too, or a runaway rule could make each of its actions slower than the last. */
enum { RECORDS_PER_WORK = 128, WORK_OF_SWITCH = 8, UNITS_PER_WORK = 16 };

static inline void work_charge(iron_world *w, uint32_t amount)
{
    if (amount && !w->read_only.depth && w->work_left > 0) {
        w->work_left = fix_max(0, w->work_left - amount);
    }
}

/* Guards the C stack. If it succeeds, the caller takes one from w->nesting afterwards. */
static inline bool nesting_enter(iron_world *w, const context *c)
{
    if (w->nesting >= MAX_NESTING) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return false;
    }
    w->nesting++;
    return true;
}

/* One level of hooks. If it succeeds, the caller takes one from w->hook_depth afterwards. */
bool hook_enter(iron_world *w, const context *c, bool is_work);

/* A list on w->stack. Only the newest may grow, and they are dropped newest first. */
typedef struct span {
    sortable *at;
    uint32_t count;
} span;

static inline span span_begin(const iron_world *w)
{
    return (span){w->stack + w->stack_used, 0};
}

static inline void span_drop(iron_world *w, span dropped)
{
    w->stack_used = (uint32_t)(dropped.at - w->stack);
}

/* If the stack is full the item is lost, with a fault. */
static inline void span_push(iron_world *w, const context *c, span *onto, sortable added)
{
    if (w->stack_used == w->stack_room) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return;
    }
    onto->at[onto->count++] = added;
    w->stack_used++;
}

static inline void span_sort(iron_world *w, span sorted)
{
    if (sorted.count > 1) {
        sort_by_key(sorted.at, sorted.count, w->spare);
    }
}

/* For one that was filled from an index. If some did not fit, which would depend on its order, so none count. */
static inline span span_finish_unordered(iron_world *w, span filled)
{
    filled.count = w->stack_used == w->stack_room ? 0 : filled.count;
    span_sort(w, filled);
    return filled;
}

/* A copy of a player's list, since a unit may change hands while it is walked. */
static inline span span_of_player(iron_world *w, const context *c, const player *p)
{
    span units = span_begin(w);
    EACH(&w->s, unit, u, p->units, of_player) {
        span_push(w, c, &units, (sortable){.at = row_link_of(&w->s, u)});
    }
    return units;
}

/* The live records of a table, oldest first. */
span span_of_table(iron_world *w, const context *c, uint32_t from_table);

/* Queries borrow a world's scratch memory, and leave its state alone. Pass `before` to read_only_end. */
iron_world *read_only_begin(const iron_world *world, read_only_mode *before);
void read_only_end(iron_world *w, const read_only_mode *before);

/* ---- Events */

/* The caller may set further members of the result. */
iron_event *event_emit(iron_world *w, const context *c, iron_event_kind kind, int64_t to_unit, iron_name name,
                       iron_fix value);

static ALWAYS_INLINE void event_take_cause(const iron_world *w, const context *c, iron_event *described)
{
    const name_entry *known = w->rules->symbols.entries.at;
    const int64_t *cause = c->cause;
    described->source.id = c->source;
    described->ability = known[cause[CAUSE_ABILITY]].hash;
    described->item = known[cause[CAUSE_ITEM]].hash;
    described->effect = known[c->effect].hash;
    described->instigator.id = c->instigator;
    described->record.id = (int32_t)cause[CAUSE_RECORD];
    described->cast = (uint32_t)cause[CAUSE_CAST];
    described->shot = (uint32_t)cause[CAUSE_SHOT];
}

void event_add_carried(iron_world *w, const context *c, iron_event *added);

/* For an event that there is no room for. */
SELDOM iron_event *event_drop(iron_world *w);

static inline void events_reopen(iron_world *w)
{
    w->log.open = w->read_only.depth || w->log.param_count > w->log.param_room ? 0 : w->log.room;
}

/* The same as event_emit, for the events of every hit. */
static ALWAYS_INLINE iron_event *event_emit_inline(iron_world *w, const context *c, iron_event_kind kind,
                                                   int64_t to_unit, iron_name name, iron_fix value)
{
    event_log *log = &w->log;
    if (w->info.event_count >= log->open) {
        return event_drop(w);
    }
    iron_event *added = &log->events[w->info.event_count++];
    added->kind = kind;
    added->flags = added->handle = added->param_count = 0;
    added->unit.id = (int32_t)to_unit;
    added->name = name;
    added->value = value;
    added->total = 0;
    added->params = log->params;
    event_take_cause(w, c, added);
    if (w->rules->carried.count) {
        event_add_carried(w, c, added);
    }
    return added;
}

typedef struct param_list {
    iron_param *at;
    uint32_t count;
} param_list;

/* Gives the newest event params of its own. */
void event_add_params(iron_world *w, iron_event *newest, param_list own);
void event_add_position(iron_world *w, iron_event *newest, iron_fix x, iron_fix y);

/* Fills in the members that come from a context, and returns how many of the cause's params it wrote. */
uint32_t event_describe(const iron_world *w, const context *c, iron_event *described, iron_param params[MAX_CARRIED]);

void events_clear(iron_world *w);

#endif
