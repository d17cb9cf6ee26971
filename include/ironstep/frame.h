/* Input: the only thing that changes a world. */
#ifndef IRONSTEP_FRAME_H
#define IRONSTEP_FRAME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define IRON_MAX_PLAYERS 64
#define IRON_MAX_BUTTONS 32
#define IRON_MAX_AXES 8
#define IRON_MAX_ARGUMENTS 4
#define IRON_MAX_COMMANDS 256

/* The sender of a command that comes from the host, not from a seat. */
#define IRON_HOST 64

/* Buttons are bits, and axes are elements, in the order that the rules declare them. Fixed. */
typedef struct iron_input {
    uint32_t buttons;
    int16_t axes[IRON_MAX_AXES];
} iron_input;

/* One of the rules' `commands`. Fixed. */
typedef struct iron_command {
    iron_name name;
    uint32_t player;                       /* a seat, or IRON_HOST */
    uint32_t reserved;                     /* leave it 0 */
    int64_t arguments[IRON_MAX_ARGUMENTS]; /* by declared type: an iron_fix, a unit's id, or an iron_name */
} iron_command;

/* Everything that enters one tick. All zero is neutral, and any frame at all is safe to step. Fixed. */
typedef struct iron_frame {
    uint64_t joins, leaves; /* a bit a player */
    iron_input inputs[IRON_MAX_PLAYERS];
    uint32_t command_count;
    uint32_t reserved;                        /* leave it 0 */
    iron_command commands[IRON_MAX_COMMANDS]; /* only the first command_count are read */
} iron_frame;

#ifdef __cplusplus
}
#endif

#endif
