/* From a script's values to the library's, for the classes that play. Where one is wrong, a function here writes why in
 * self->error and returns false. */
#ifndef GODOT_INPUT_H
#define GODOT_INPUT_H

#include "classes.h"

/* Keeps the rules alive for as long as `self` plays, and makes its frame. */
bool take_rules(instance *self, const argument *rules);

bool read_seat(instance *self, const argument *number, uint32_t *seat);
bool read_input(instance *self, const argument *buttons, const argument *axes, iron_input *input);

/* Takes the arguments of the method command(seat, name, arguments). */
bool read_command(instance *self, const argument arguments[3], iron_command *command);

/* Takes the arguments of the method set_bot(seat, is_bot). */
variant set_bot(instance *self, const argument *arguments);

/* A member of an options struct that a dictionary may set. */
typedef struct option {
    const char *name;
    size_t offset, size; /* a size of 1 is a bool, and 0 a text */
} option;
#define OPTION(type, member)                                                                                           \
    {                                                                                                                  \
        .name = #member, .offset = offsetof(type, member), .size = sizeof((type *)0)->member                           \
    }
#define TEXT_OPTION(type, member)                                                                                      \
    {                                                                                                                  \
        .name = #member, .offset = offsetof(type, member)                                                              \
    }

/* If any are texts, free them afterwards, whatever the result. */
bool read_options(instance *self, const variant *dictionary, const option *known, size_t count, void *options);
void free_options(const option *known, size_t count, void *options);

#endif
