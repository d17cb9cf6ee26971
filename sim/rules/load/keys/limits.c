#include "sim/rules/load/keys/limits.h"

#include "base/hash.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

#include <ironstep/fix.h>
#include <string.h>

/* Release 0.1.0 had the limits up to this one, and counted them all in the identity. */
#define LAST_ALWAYS_COUNTED LIMIT_PARTS

static const form CAPACITY = {WHOLE(1, 10000000)};
static const form WORK = {WHOLE(1, 1000000000)};

/* In the order of `limit`. */
#define LIMIT(name, form, which, help) KEY(iron_rules, name, form, limits[which], help)
static const key LIMIT_KEYS[] = {
    LIMIT("work_per_tick", WORK, LIMIT_WORK, "Actions, hooks and executions in one tick"),
    LIMIT("units", CAPACITY, LIMIT_UNITS, "Units at once"),
    LIMIT("effects", CAPACITY, LIMIT_EFFECTS, "Instances of lasting effects"),
    LIMIT("grants", CAPACITY, LIMIT_GRANTS, "Granted abilities"),
    LIMIT("runs", CAPACITY, LIMIT_RUNS, "Running abilities; and animations"),
    LIMIT("volumes", CAPACITY, LIMIT_VOLUMES, "Projectiles, sweeps and areas"),
    LIMIT("cues", CAPACITY, LIMIT_CUES, "Looping and delayed cues"),
    LIMIT("entries", CAPACITY, LIMIT_ENTRIES, "Entries of tables, units hit or inside an area, and params of cues"),
    LIMIT("ties", CAPACITY, LIMIT_TIES, "Things that end with another"),
    LIMIT("parts", CAPACITY, LIMIT_PARTS, "Slots; components; and units extended by a feature"),
    END_OF_KEYS,
};
const form FORM_LIMITS = {IN_PLACE(iron_rules, LIMIT_KEYS)};

/* For each revision. Those of the second hold a few hundred units, and keep a small game's world under 24 MiB. */
static const int32_t DEFAULTS[LIMIT_TOTAL][NEWEST_REVISION] = {
    [LIMIT_WORK] = {100000, 100000}, [LIMIT_UNITS] = {4096, 512},     [LIMIT_EFFECTS] = {16384, 1536},
    [LIMIT_GRANTS] = {16384, 1536},  [LIMIT_RUNS] = {4096, 512},      [LIMIT_VOLUMES] = {2048, 512},
    [LIMIT_CUES] = {2048, 256},      [LIMIT_ENTRIES] = {16384, 2048}, [LIMIT_TIES] = {8192, 1024},
    [LIMIT_PARTS] = {4096, 1024},
};

static int32_t default_of(const iron_rules *rules, int which)
{
    return DEFAULTS[which][rules->info.revision - 1];
}

void limits_set_defaults(iron_rules *rules)
{
    for (int i = 0; i < LIMIT_TOTAL; i++) {
        rules->limits[i] = default_of(rules, i);
    }
}

static void take_hosts_value(loader *l, const key *described, iron_name name, int32_t *value)
{
    for (uint32_t i = 0; i < l->options->limit_count; i++) {
        iron_fix given = l->options->limits[i].value;
        if (l->options->limits[i].name != name) {
            continue;
        }
        if (given < IRON_FIX(described->as->low) || given > IRON_FIX(described->as->high)) {
            report_error(l, NULL, "the limit '%s' is from %d to %d", described->name, (int)described->as->low,
                         (int)described->as->high);
        } else {
            *value = (int32_t)(given / IRON_FIX_ONE);
        }
    }
}

void limits_settle(loader *l)
{
    iron_rules *rules = l->rules;
    for (int i = 0; i < LIMIT_TOTAL; i++) {
        const key *described = &LIMIT_KEYS[i];
        if ((described->flags & KEY_REVISION_2) && is_revision_1(rules)) {
            continue;
        }
        iron_name name = symbol_hash(rules, intern(l, NULL, described->name, strlen(described->name)));
        take_hosts_value(l, described, name, &rules->limits[i]);
        rules->limit_list[i] = (iron_param){name, IRON_FIX(rules->limits[i])};
    }
}

uint64_t limits_identity(const iron_rules *rules)
{
    uint64_t identity = 0;
    for (int i = 0; i < LIMIT_TOTAL; i++) {
        const char *name = LIMIT_KEYS[i].name;
        if (i <= LAST_ALWAYS_COUNTED || rules->limits[i] != default_of(rules, i)) {
            identity += XXH3_64bits_withSeed(name, strlen(name), (uint64_t)rules->limits[i]);
        }
    }
    return identity;
}
