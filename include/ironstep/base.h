/* What every other header shares: results, names, ids and the allocator. Unless a function says otherwise:
 *
 * - A pointer that it takes must not be NULL, and is not kept after the call. An allocator, a callback and its `user`
 *   are kept, and must work for as long as the object that was given them.
 * - If it makes an object and fails, it sets the place for the object to NULL. Every _destroy function ignores NULL.
 * - A pointer that it gives to a callback is valid until the callback returns. A callback does not change or destroy
 *   the object that is calling it.
 *
 * A later release may add members at the end of any struct that is not marked "Fixed". So start one that has a `size`
 * from its _init function, and give the library no other struct of your own making but a fixed one. Reading or copying
 * a struct that the library points to is always safe. Enums may gain values too. */
#ifndef IRONSTEP_BASE_H
#define IRONSTEP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IRON_VERSION "0.2.0"

#if defined(_WIN32) && defined(IRON_BUILD_SHARED)
#define IRON_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define IRON_API __attribute__((visibility("default")))
#else
#define IRON_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum iron_result {
    IRON_OK = 0,
    IRON_ERROR_ARGUMENT = 1,    /* the call itself is wrong */
    IRON_ERROR_MEMORY = 2,      /* the allocator refused */
    IRON_ERROR_IO = 3,          /* a file, stream or socket failed */
    IRON_ERROR_RULES = 4,       /* the rules or a formula do not load */
    IRON_ERROR_DAMAGED = 5,     /* stored or received bytes are not what was written */
    IRON_ERROR_INCOMPLETE = 6,  /* they stop short */
    IRON_ERROR_UNSUPPORTED = 7, /* a newer format, or an extension that is not here */
    IRON_ERROR_LIMIT = 8,       /* past a ceiling, or a buffer is too small */
    IRON_ERROR_DIVERGED = 9     /* two runs that should agree do not */
} iron_result;

/* Functions that can fail take one of these last, or NULL. They write it only when they fail. Fixed. */
typedef struct iron_error {
    iron_result result;
    char message[1020]; /* UTF-8, naming the cause and the place */
} iron_error;

/* With `allocate` NULL, malloc and free are used. Memory must be aligned as malloc aligns it, and need not be zeroed.
 * `release` may be NULL, and is never given NULL. Fixed. */
typedef struct iron_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} iron_allocator;

/* A signed count of millionths. See fix.h. */
typedef int64_t iron_fix;

/* Fixed. */
typedef struct iron_vec {
    iron_fix x, y, z;
} iron_vec;

/* Tick 0 is the first. A world that has not stepped is at -1. */
typedef int64_t iron_tick;

/* A name from the rules, as XXH3-64 of its UTF-8 text, so it stays valid when the rules are edited. 0 is no name. */
typedef uint64_t iron_name;

/* Spawned units count from 1, and an id is never used twice. 0 is nobody. The units that hold the attributes of the
 * world, a team or a player have the negative ids below. Fixed. */
typedef struct iron_unit {
    int32_t id;
} iron_unit;

#define IRON_WORLD_UNIT_ID (-1)
#define IRON_TEAM_UNIT_ID(team) (-100 - (team))
#define IRON_PLAYER_UNIT_ID(player) (-200 - (player))

/* A named number. Fixed. */
typedef struct iron_param {
    iron_name name;
    iron_fix value;
} iron_param;

/* The version of the library that is running, which may be newer than IRON_VERSION. */
IRON_API const char *iron_version(void);

/* 0 for NULL or "". */
IRON_API iron_name iron_name_of(const char *text);

#ifdef __cplusplus
}
#endif

#endif
