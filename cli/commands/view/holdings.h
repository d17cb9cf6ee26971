/* What units and seats hold besides attributes: items, slots, variables, and the elements of lists and tables. No query
 * lists these, so they are picked out of the world's fields, which docs/internals/state.md names. */
#ifndef CLI_COMMANDS_VIEW_HOLDINGS_H
#define CLI_COMMANDS_VIEW_HOLDINGS_H

#include <ironstep/field.h>

/* holdings.js has the same numbers. */
typedef enum view_holding_kind {
    VIEW_HOLDING_ITEM = 0,
    VIEW_HOLDING_SLOT = 1,
    VIEW_HOLDING_VARIABLE = 2,
    VIEW_HOLDING_LIST_ELEMENT = 3,
    VIEW_HOLDING_TABLE_ENTRY = 4,
    VIEW_HOLDING_KINDS
} view_holding_kind;

typedef struct view_holding {
    view_holding_kind kind;
    int32_t holder; /* a unit's id, or a seat's as a unit */
    iron_name name; /* of the item, the slot or the variable */
    int64_t record; /* the id of an element's or an entry's record; otherwise 0 */
    int64_t key;    /* an element's position from 1, or an entry's unit */
    iron_field_type type;
    int64_t value;
} view_holding;

typedef void view_holding_visitor(void *user, const view_holding *holding);

/* Leaves out a variable or a count that is 0. */
void view_holdings_visit(const iron_world *world, view_holding_visitor *visit, void *user);

#endif
