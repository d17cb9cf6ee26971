/* Meta attributes, such as damage, which pass what is written to them on to their `on_resolve`. An immediate one
 * never holds a value. One of the end of the tick adds up what it gets, and has a mail record while it does. */
#ifndef SIM_WORLD_ATTRIBUTES_MAILBOXES_H
#define SIM_WORLD_ATTRIBUTES_MAILBOXES_H

#include "sim/world/kernel/record_kind.h"

/* An end-of-tick mailbox that has been written. */
typedef struct mail {
    record head;
    int64_t unit, source;
    int64_t cause[];
} mail;

void mailbox_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, iron_fix value);
void mailboxes_resolve(iron_world *w);

extern const record_kind MAIL_KIND;

#endif
