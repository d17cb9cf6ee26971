/* Two extensions written against version 0.2.0, which own their state: one as a flat struct, and one on the heap. They
 * must go on compiling, and verifying plugin.recording, so this file is never edited. */
#include <ironstep/ironstep.h>

#include <stdlib.h>

enum { MAX_FISH = 6, SIDE = 3, LAST_TICK = 599 };

typedef struct fish {
    iron_fix x, y, radius;
    float weight;
    int16_t mood;
} fish;

/* It has a member of every type. Each floating-point result is exact, and so is the same on every platform. */
typedef struct pond {
    fish school[MAX_FISH];
    uint8_t fish_count;
    int8_t weeds[SIDE][SIDE];
    uint32_t stirred_by;
    uint64_t random;
    double depth;
    char name[11];
} pond;

static const iron_member FISH[] = {
    IRON_MEMBER(fish, x, IRON_AS_FIX),      IRON_MEMBER(fish, y, IRON_AS_FIX),
    IRON_MEMBER(fish, radius, IRON_AS_FIX), IRON_MEMBER(fish, weight, IRON_AS_FLOAT),
    IRON_MEMBER(fish, mood, IRON_AS_INT),   IRON_TABLE_END,
};
static const iron_member WEEDS[] = {IRON_INNER_ARRAY(int8_t, SIDE, IRON_AS_INT), IRON_TABLE_END};
static const iron_member POND[] = {
    IRON_LIST(pond, school, fish_count, IRON_AS_STRUCT(FISH)),
    IRON_ARRAY(pond, weeds, IRON_AS_STRUCT(WEEDS)),
    IRON_MEMBER(pond, stirred_by, IRON_AS_FLAGS),
    IRON_MEMBER(pond, random, IRON_AS_UINT),
    IRON_MEMBER(pond, depth, IRON_AS_DOUBLE),
    IRON_MEMBER(pond, name, IRON_AS_BYTES),
    IRON_TABLE_END,
};

static bool start_pond(void *instance, const iron_start_info *match)
{
    *(pond *)instance = (pond){.random = match->seed, .depth = match->players, .name = "Long Water"};
    return true;
}

static bool step_pond(void *instance, const iron_frame *frame, iron_call *call)
{
    pond *self = instance;
    iron_tick tick = iron_call_describe(call)->tick;
    self->random = self->random * 69069 + 1;
    int roll = (int)(self->random >> 56);
    if (tick % 7 == 0 && self->fish_count < MAX_FISH) {
        self->school[self->fish_count++] = (fish){IRON_FIX(roll), 0, IRON_FIX(1), 0.5F, (int16_t)(roll - 128)};
    }
    for (int i = 0; i < self->fish_count; i++) {
        self->school[i].y += frame->inputs[0].axes[0];
        self->school[i].weight += 0.25F;
    }
    self->weeds[roll % SIDE][tick % SIDE] = (int8_t)(roll / 4 - 32);
    self->stirred_by = (frame->inputs[0].buttons & 1) | (frame->inputs[1].buttons & 1) << 1;
    self->depth -= 0.125;
    return tick != LAST_TICK || iron_call_end_match(call, iron_name_of("dusk"), IRON_FIX(self->fish_count));
}

static iron_fix fish_left(iron_call *call, const iron_fix *arguments)
{
    const pond *self = iron_world_state(iron_call_describe(call)->world, "pond");
    (void)arguments;
    return IRON_FIX(self->fish_count);
}

static iron_fix hook(iron_call *call, const iron_fix *arguments)
{
    pond *self = iron_call_state(call);
    iron_unit angler = iron_call_describe(call)->unit;
    const fish *caught = &self->school[--self->fish_count];
    iron_param mood = {iron_name_of("mood"), IRON_FIX(caught->mood)};
    iron_call_add(call, angler, iron_name_of("catch"), iron_fix_mul(arguments[0], caught->x));
    iron_call_emit(call, iron_name_of("splash"), angler, caught->x, &mood, 1);
    return 0;
}

static void declare_pond(iron_extension_builder *builder)
{
    iron_declare_state(builder, &(iron_state){.size = sizeof(iron_state),
                                              .instance_size = sizeof(pond),
                                              .members = POND,
                                              .start = start_pond,
                                              .step = step_pond,
                                              .tick_rate = 30,
                                              .buttons = "stir",
                                              .axes = "current",
                                              .signals = "splash mood dusk",
                                              .markers = "school[]"});
    iron_declare_function(builder, "fish_left", 0, fish_left);
    iron_declare_action(builder, "hook", 1, hook);
}

/* The tally's instance is only a pointer to this. */
typedef struct tally {
    uint16_t presses;
} tally;

static const iron_member TALLY[] = {IRON_MEMBER(tally, presses, IRON_AS_UINT), IRON_TABLE_END};

static bool start_tally(void *instance, const iron_start_info *match)
{
    (void)match;
    *(tally **)instance = calloc(1, sizeof(tally));
    return *(tally **)instance != NULL;
}

static void stop_tally(void *instance)
{
    free(*(tally **)instance);
}

static bool step_tally(void *instance, const iron_frame *frame, iron_call *call)
{
    (void)call;
    if (frame->inputs[2].buttons) {
        (*(tally **)instance)->presses++;
    }
    return true;
}

static void describe_tally(const void *instance, void *described)
{
    *(tally *)described = **(tally *const *)instance;
}

static size_t save_tally(const void *instance, void *bytes, size_t capacity)
{
    uint8_t *out = bytes;
    uint16_t presses = (*(tally *const *)instance)->presses;
    out[0] = (uint8_t)presses;
    out[1] = (uint8_t)(presses >> 8);
    return capacity;
}

static bool load_tally(void *instance, const void *bytes, size_t size)
{
    const uint8_t *in = bytes;
    if (size != 2) {
        return false;
    }
    (*(tally **)instance)->presses = (uint16_t)(in[0] | in[1] << 8);
    return true;
}

static void declare_tally(iron_extension_builder *builder)
{
    iron_declare_state(builder, &(iron_state){.size = sizeof(iron_state),
                                              .instance_size = sizeof(tally *),
                                              .members = TALLY,
                                              .start = start_tally,
                                              .step = step_tally,
                                              .stop = stop_tally,
                                              .describe = describe_tally,
                                              .described_size = sizeof(tally),
                                              .save = save_tally,
                                              .load = load_tally,
                                              .max_save_size = 2,
                                              .before = IRON_PHASE_HITS});
}

const iron_extension *iron_plugin(uint32_t index)
{
    static const iron_extension offered[] = {{sizeof(iron_extension), "pond", 1, 0, NULL, declare_pond},
                                             {sizeof(iron_extension), "tally", 2, 0, NULL, declare_tally}};
    return index < 2 ? &offered[index] : NULL;
}
