/* A stack of boxes in Chipmunk2D, which has no way to save a space, so the state is only described. Each player's axis
 * drives one box, and the abilities of boxes.yaml push them all. .ci/steps/60-chipmunk.sh builds and plays it. */
#include <chipmunk/chipmunk.h>
#include <ironstep/ironstep.h>

enum { BOXES = 10, TICK_RATE = 60 };

typedef struct yard {
    cpSpace *space;
    cpShape *ground, *shapes[BOXES];
    cpBody *bodies[BOXES];
} yard;

typedef struct box {
    cpVect pos, vel;
    cpFloat angle, spin;
} box;

typedef struct picture {
    box boxes[BOXES];
} picture;

static const iron_member VECT[] = {IRON_MEMBER(cpVect, x, IRON_AS_DOUBLE), IRON_MEMBER(cpVect, y, IRON_AS_DOUBLE),
                                   IRON_TABLE_END};
static const iron_member BOX[] = {IRON_MEMBER(box, pos, IRON_AS_STRUCT(VECT)),
                                  IRON_MEMBER(box, vel, IRON_AS_STRUCT(VECT)), IRON_MEMBER(box, angle, IRON_AS_DOUBLE),
                                  IRON_MEMBER(box, spin, IRON_AS_DOUBLE), IRON_TABLE_END};
static const iron_member PICTURE[] = {IRON_ARRAY(picture, boxes, IRON_AS_STRUCT(BOX)), IRON_TABLE_END};

static bool start(void *instance, const iron_start_info *match)
{
    yard *self = instance;
    self->space = cpSpaceNew();
    cpSpaceSetGravity(self->space, cpv(0, -10));
    cpSpaceSetCollisionSlop(self->space, 0.005);
    self->ground = cpSegmentShapeNew(cpSpaceGetStaticBody(self->space), cpv(-1000, -1), cpv(1000, -1), 1);
    cpShapeSetFriction(cpSpaceAddShape(self->space, self->ground), 1);
    for (int i = 0; i < BOXES; i++) {
        self->bodies[i] = cpSpaceAddBody(self->space, cpBodyNew(1, cpMomentForBox(1, 1, 1)));
        cpBodySetPosition(self->bodies[i], cpv(0, i + 0.5));
        self->shapes[i] = cpSpaceAddShape(self->space, cpBoxShapeNew(self->bodies[i], 1, 1, 0));
        cpShapeSetFriction(self->shapes[i], 0.7);
    }
    (void)match;
    return true;
}

static void stop(void *instance)
{
    yard *self = instance;
    cpSpaceFree(self->space);
    cpShapeFree(self->ground);
    for (int i = 0; i < BOXES; i++) {
        cpShapeFree(self->shapes[i]);
        cpBodyFree(self->bodies[i]);
    }
}

static bool step(void *instance, const iron_frame *frame, iron_call *call)
{
    yard *self = instance;
    for (int i = 0; i < BOXES; i++) {
        cpBodySetForce(self->bodies[i], cpv(frame->inputs[i].axes[0] / 4.0, 0));
    }
    cpSpaceStep(self->space, 1.0 / TICK_RATE);
    (void)call;
    return true;
}

static void describe(const void *instance, void *described)
{
    for (int i = 0; i < BOXES; i++) {
        const cpBody *body = ((const yard *)instance)->bodies[i];
        ((picture *)described)->boxes[i] = (box){cpBodyGetPosition(body), cpBodyGetVelocity(body), cpBodyGetAngle(body),
                                                 cpBodyGetAngularVelocity(body)};
    }
}

/* push_boxes(impulse) */
static iron_fix push_boxes(iron_call *call, const iron_fix *arguments)
{
    yard *self = iron_call_state(call);
    cpVect impulse = cpv((double)arguments[0] / IRON_FIX_ONE, 0);
    for (int i = 0; self && i < BOXES; i++) {
        cpBodyApplyImpulseAtWorldPoint(self->bodies[i], impulse, cpBodyGetPosition(self->bodies[i]));
    }
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    static const iron_state state = {.size = sizeof state,
                                     .instance_size = sizeof(yard),
                                     .members = PICTURE,
                                     .start = start,
                                     .step = step,
                                     .stop = stop,
                                     .describe = describe,
                                     .described_size = sizeof(picture),
                                     .tick_rate = TICK_RATE,
                                     .axes = "drive",
                                     .markers = "boxes[].pos"};
    iron_declare_state(builder, &state);
    iron_declare_action(builder, "push_boxes", 1, push_boxes);
}

const iron_extension *iron_plugin(uint32_t index)
{
    static const iron_extension chipmunk = {
        .size = sizeof chipmunk, .name = "chipmunk", .version = 1, .declare = declare};
    return index == 0 ? &chipmunk : NULL;
}
