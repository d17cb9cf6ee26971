#include "sim/world/motion/seek.h"

#include "sim/world/motion/section.h"

void unit_seek(iron_world *w, const context *c, unit *u, const motion *wanted)
{
    if (unit_type(w, u)->move) {
        motion_set(w, c, u, BUILTIN_SEEK, wanted);
    }
}
