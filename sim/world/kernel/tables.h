/* The tables of the state, one for each kind of record. sim/world/record_kinds.c says what each holds. */
#ifndef SIM_WORLD_KERNEL_TABLES_H
#define SIM_WORLD_KERNEL_TABLES_H

/* References in the state carry these numbers, so they never change. The tables of extensions follow. */
typedef enum table_number {
    TABLE_WORLD,
    TABLE_PLAYER,
    TABLE_UNIT,
    TABLE_EFFECT,
    TABLE_GRANT,
    TABLE_RUN,
    TABLE_VOLUME,
    TABLE_CUE,
    TABLE_ANIMATION,
    TABLE_MOTION,
    TABLE_MAIL,
    TABLE_ENTRY,
    TABLE_TIE,
    TABLE_SLOT,
    TABLE_COMPONENT,
    TABLE_ADDON,
    TABLE_FEATURE,
    TABLE_FOG,
    TABLE_TOTAL
} table_number;

#endif
