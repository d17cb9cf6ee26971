#include "sim/rules/load/keys/bodies.h"

#include "sim/core/fix.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/motion.h"

static void read_mass(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    if (constant_of(l, value, read_number(l, value), out) && *(iron_fix *)out <= 0) {
        report_error(l, value, "a mass is above 0, or infinite");
    }
}

static void start_solid(loader *l, node *map, void *out)
{
    (void)l;
    (void)map;
    ((solid_def *)out)->mass = FIX_ONE;
}

/* `true` stands for a map with no keys. */
static void read_solid(loader *l, const form *as, node *value, void *out)
{
    bool is_solid = false;
    if (value->kind == NODE_MAP) {
        read_pointer(l, as, value, out);
        return;
    }
    FORM_BOOL.read(l, &FORM_BOOL, value, &is_solid);
    solid_def *made = is_solid ? pool_take(l->memory, 1, sizeof *made) : NULL;
    if (made) {
        start_solid(l, value, made);
    }
    store_pointer(out, made);
}

static const form MASS = {.read = read_mass, .json = JSON_FORMULA};
static const key SOLID_KEYS[] = {
    KEY(solid_def, "mass", MASS, mass, "The lighter of two gives way more, and an infinite one never; 1 by default"),
    FLAGGED(KEY_LIVE, solid_def, "if", FORM_FORMULA, only_if, "It is solid only while this holds"),
    END_OF_KEYS,
};
const form FORM_SOLID = {
    .read = read_solid, .json = JSON_FLAG, .keys = SOLID_KEYS, .size = sizeof(solid_def), .start = start_solid};

static void read_through(loader *l, const form *as, node *value, void *out)
{
    for (uint32_t i = 0; i < node_elements(value); i++) {
        int word = 0;
        read_word(l, as->element, node_element(value, i), &word);
        *(unsigned *)out |= (unsigned)word + 1;
    }
}

/* The place of each, from 1, is its THROUGH_ bits. */
static const char *const IGNORED_WORDS[] = {"units", "obstacles", "both", NULL};
static const form IGNORED = {WORDS(IGNORED_WORDS)};
const form FORM_THROUGH = {.read = read_through, .element = &IGNORED};
