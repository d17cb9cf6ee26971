#include "sim/world/attributes/verbs.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/evaluate.h"

void verb_change(iron_world *w, const context *c, const action *done, unit *u)
{
    const edit_action *a = (const edit_action *)done;
    attribute_hit(w, c, u, a->object.named.def, a->change.op, evaluate(w, c, a->change.amount));
}

void verb_add_tag(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    tag_add(w, u, a->object.named.def, 1);
    settle(w, c);
}

void verb_remove_tag(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    tag_add(w, u, a->object.named.def, -1);
    settle(w, c);
}
