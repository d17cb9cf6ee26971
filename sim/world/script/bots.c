/* Input for a seat with nobody at it. A bot has no memory: it is a function of the state, its seat and a seed.
 * Between its looks at the world it repeats the seat's last input, which is part of the state.
 *
 * No seat may gain from its number. So whatever sets one bot apart from another is drawn from the seeds: see `habits`.
 */
#include "base/bytes.h"
#include "base/hash.h"
#include "sim/core/random.h"
#include "sim/rules/model/motion.h"
#include "sim/world/abilities/listeners.h"
#include "sim/world/abilities/runs.h"
#include "sim/world/abilities/section.h"
#include "sim/world/abilities/sequences.h"
#include "sim/world/kernel/random.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/paths.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/script/commands.h"

#include <ironstep/query.h>

/* Sticks point in few directions, as keys would, so that the input stays the same for many ticks. */
enum { WALK_DEGREES = 45, AIM_DEGREES = 3, RANDOM_INPUT_TICKS = 10, DEFAULT_TILT = 127 };
enum { LOOK_TURNS = 3 };

/* What stays the same for a bot through one match. */
typedef struct habits {
    uint64_t seed;        /* of its decisions */
    uint64_t shared_seed; /* the same for every seat */
    uint32_t lead;        /* ticks that its clock is ahead, which sets when it decides */
    uint32_t beat;        /* what it does on its beat, it does only in even ticks, or only in odd ones */
    int way_round;        /* 1 or -1: the side on which it first tries to pass an obstacle */
} habits;

static uint64_t draw(const iron_world *w, uint64_t seed, uint32_t purpose)
{
    uint8_t key[16];
    le64_store(key, (uint64_t)w->row->seed);
    le64_store(key + 8, purpose);
    return XXH3_64bits_withSeed(key, sizeof key, seed);
}

/* Players are served in ascending order in even ticks and descending in odd ones, and two bots in a mirror would meet
 * in the same tick of every match. With a beat, a tie between them is as likely to fall in either kind of tick.
 *
 * Neighbouring seats go opposite ways round, or they could circle a rock for ever, always on opposite sides of it. */
static habits habits_of(const iron_world *w, uint32_t seat, uint64_t seed)
{
    uint64_t own = draw(w, seed, seat);
    uint64_t shared = draw(w, seed, IRON_MAX_PLAYERS);
    return (habits){own, shared, (uint32_t)(own >> 32), (uint32_t)(own & 1), (shared ^ seat) & 1 ? 1 : -1};
}

static uint64_t generator_for(uint64_t seed, uint32_t seat, int64_t decision)
{
    return pcg32_seed(seed + (uint64_t)decision * UINT64_C(0x9e3779b97f4a7c15), seat);
}

static void random_input(const iron_world *w, uint32_t seat, const habits *own, iron_input *input)
{
    uint32_t buttons = w->rules->defs[IRON_KIND_BUTTON].count;
    uint64_t generator = generator_for(own->seed, seat, (w->now + 1 + own->lead) / RANDOM_INPUT_TICKS);
    input->buttons = pcg32_next(&generator, seat);
    input->buttons &= pcg32_next(&generator, seat);
    input->buttons &= buttons ? UINT32_MAX >> (IRON_MAX_BUTTONS - buttons) : 0;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        input->axes[i] = (int16_t)(((int32_t)(pcg32_next(&generator, seat) % 3) - 1) * DEFAULT_TILT);
    }
}

static iron_fix to_nearest(iron_fix angle, int degrees)
{
    return fix_round(angle / degrees) * degrees;
}

/* As heading, and quicker for the eight directions that a bot walks in. */
static vec2 heading_of(iron_fix angle)
{
    enum { DIAGONAL = 707107, DIRECTIONS = 360 / WALK_DEGREES };
    static const int32_t cosines[DIRECTIONS] = {FIX_ONE, DIAGONAL, 0, -DIAGONAL, -FIX_ONE, -DIAGONAL, 0, DIAGONAL};
    if (angle % (WALK_DEGREES * FIX_ONE) != 0) {
        return heading(angle);
    }
    uint64_t eighths = (uint64_t)(angle / (WALK_DEGREES * FIX_ONE));
    return (vec2){cosines[eighths % DIRECTIONS], cosines[(eighths - 2) % DIRECTIONS]};
}

static void tilt(iron_input *input, const move_def *move, const def_list *axes, iron_fix angle)
{
    vec2 stick = vec2_scaled(heading_of(angle), move->full_tilt * FIX_ONE);
    for (uint32_t i = 0; i < axes->count; i++) {
        input->axes[axes->at[i]->index] = (int16_t)fix_to_int(i == 0 ? stick.x : stick.y);
    }
}

/* The nearest direction to the one wanted that has a clear way ahead. */
static iron_fix way_around(const iron_world *w, const unit *u, iron_fix wanted, int hand)
{
    iron_fix radius = unit_type(w, u)->radius;
    for (int i = 0; i < 360 / WALK_DEGREES; i++) {
        iron_fix angle = wanted + (iron_fix)(i % 2 ? hand : -hand) * ((i + 1) / 2) * WALK_DEGREES * FIX_ONE;
        ray ahead = {{u->x, u->y}, heading_of(angle), radius + FIX_ONE, radius};
        if (unit_way_is_clear(w, u, &ahead)) {
            return angle;
        }
    }
    return wanted;
}

/* Steers along a path, if the way to the goal is not straight. A door needs a finer direction than open ground does. */
static bool walk_by_path(const iron_world *w, const unit *u, vec2 goal, iron_input *input)
{
    const move_def *move = unit_type(w, u)->move;
    bend ends[2];
    found_path found =
        is_revision_1(w->rules) || !move->axes.count ? (found_path){0} : unit_find_path(w, u, goal, ends);
    if (found.count <= 2) {
        return false;
    }
    vec2 ahead = bends_follow((vec2){u->x, u->y}, found.bends + 1, found.count - 1, 0).ahead.direction;
    tilt(input, move, &move->axes, to_nearest(fix_atan2(ahead.y, ahead.x), AIM_DEGREES));
    return true;
}

static void walk(iron_world *w, const context *c, const unit *u, const unit *foe, int way_round, iron_input *input)
{
    const move_def *move = unit_type(w, u)->move;
    const bot_def *bot = unit_type(w, u)->bot;
    int hand = random_in_context(w, c, 0, 2) ? 1 : -1;
    bool circles = random_in_context(w, c, 0, 2) != 0;
    spot goal = foe ? unit_spot(foe) : point_resolve(w, c, bot->home, unit_spot(u));
    iron_fix distance = spot_distance(unit_spot(u), goal);
    iron_fix wanted = foe ? length_clamp(evaluate_or(w, c, bot->range, FIX_ONE)) : FIX_ONE;
    iron_fix angle = spot_angle(unit_spot(u), goal, u->facing);
    bool is_hidden = foe && !is_revision_1(w->rules) && !units_in_view(w, u, foe);
    if (foe) {
        tilt(input, move, &move->aim, to_nearest(angle, AIM_DEGREES));
    }
    if (foe && ((bot->retreat && holds(w, c, bot->retreat)) || (distance < wanted / 2 && !is_hidden))) {
        angle += 180 * FIX_ONE;
    } else if ((distance > wanted || is_hidden) && walk_by_path(w, u, (vec2){goal.x, goal.y}, input)) {
        return;
    } else if (distance <= wanted) {
        if (!foe || !circles || !move->aim.count) {
            return;
        }
        angle += (iron_fix)hand * 90 * FIX_ONE;
    }
    tilt(input, move, &move->axes, way_around(w, u, to_nearest(angle, WALK_DEGREES), way_round));
}

static uint32_t buttons_in_use(const iron_world *w, const unit *u)
{
    uint32_t buttons = 0;
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        buttons |=
            run_is_holding(w, r) || ability_of(w, r)->on_release.actions.count ? run_grant(w, r)->button_mask : 0;
    }
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        buttons |= ability_of(w, g)->activation == ACTIVATE_WHILE_HELD ? g->button_mask : 0;
    }
    return buttons;
}

static const unit *choose_foe(iron_world *w, const context *c, const unit *u, const query *search)
{
    return search ? query_first(w, c, search, side_of(w, u), unit_spot(u)) : NULL;
}

/* The buttons that may be down in the next tick. */
static uint32_t buttons_allowed(const iron_world *w, const unit *u, bool may_press, bool decides)
{
    uint32_t down = (uint32_t)player_at(w, u->player)->buttons;
    uint32_t allowed = may_press ? UINT32_MAX : down;
    /* A button must come up before it can be pressed again. */
    return decides && down ? allowed & (~down | buttons_in_use(w, u)) : allowed;
}

/* Finding a target is most of a bot's work, so three neighbouring seats take turns to look, a tick each. They then
 * never tie, and need no beat. Their order is drawn anew for each round: a steady rhythm could for ever miss a formula
 * such as `tick % 1s == 0`, or fall in step with an input delay. */
static bool takes_a_look(const iron_world *w, const habits *own, uint32_t seat)
{
    static const uint8_t orders[][LOOK_TURNS] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    uint32_t group = seat / LOOK_TURNS;
    uint64_t clock = (uint64_t)(w->now + 1) + (own->shared_seed >> 32) + group;
    uint64_t generator = generator_for(own->shared_seed, group, (int64_t)(clock / LOOK_TURNS));
    return orders[pcg32_next(&generator, group) % COUNT_OF(orders)][clock % LOOK_TURNS] == seat % LOOK_TURNS;
}

/* A bot that walks, and whose sticks are both at rest, has no course to hold until its next look. */
static bool lacks_a_course(const iron_world *w, const unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        if (player_at(w, u->player)->axes[i]) {
            return false;
        }
    }
    return move && move->axes.count;
}

static void repeat_input(const iron_world *w, uint32_t seat, uint32_t buttons, iron_input *input)
{
    input->buttons = buttons;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        input->axes[i] = (int16_t)player_at(w, seat)->axes[i];
    }
}

static void play(iron_world *w, const unit *u, const habits *own, iron_frame *frame)
{
    const bot_def *bot = unit_type(w, u)->bot;
    uint32_t seat = (uint32_t)u->player;
    iron_input *input = &frame->inputs[seat];
    context c = unit_own_context(w, u, (symbol)u->head.def);
    iron_tick pace = fix_max(2, bot->think ? evaluate_ticks(w, &c, bot->think) : w->rules->info.tick_rate / 4);
    iron_tick clock = w->now + 1 + own->lead;
    bool on_beat = (w->now + 1) % 2 == own->beat;
    bool sends = on_beat && clock % pace < 2 && bot->commands.count;
    bool is_alert = bot->axes.count || bot->sequences.count || pace < LOOK_TURNS; /* it looks in every tick */
    bool may_press = is_alert ? on_beat : takes_a_look(w, own, seat);
    uint32_t allowed = buttons_allowed(w, u, may_press, clock % pace == 0);
    if (!is_alert && !may_press && !sends && !lacks_a_course(w, u)) {
        repeat_input(w, seat, allowed, input);
        return;
    }
    w->read_only.own_generator = true;
    w->read_only.random = generator_for(own->seed, seat, clock / pace);
    const unit *foe = choose_foe(w, &c, u, bot->target);
    c.target = unit_id(foe);
    if (unit_type(w, u)->move && u->placed) {
        walk(w, &c, u, foe && foe->placed ? foe : NULL, own->way_round, input);
    }
    for (uint32_t i = 0; i < bot->buttons.count; i++) {
        const formula *wanted = bot->buttons.at[i].value;
        uint32_t button = UINT32_C(1) << bot->buttons.at[i].index;
        bool matters = (allowed & button) || (wanted && (wanted->side_effects & MAY_DRAW));
        input->buttons |= matters && holds(w, &c, wanted) ? button : 0;
    }
    for (uint32_t i = 0; i < bot->axes.count; i++) {
        int64_t wanted = fix_to_int(evaluate(w, &c, bot->axes.at[i].value));
        input->axes[bot->axes.at[i].index] = (int16_t)fix_max(INT16_MIN, fix_min(wanted, INT16_MAX));
    }
    for (uint32_t i = 0; i < bot->sequences.count; i++) {
        if (holds(w, &c, bot->sequences.at[i].value)) {
            sequence_perform(w, u, bot->sequences.at[i].def, input);
            break;
        }
    }
    input->buttons &= allowed;
    for (uint32_t i = 0; sends && i < bot->commands.count; i++) {
        command_send(w, &c, &bot->commands.at[i], seat, frame);
    }
}

static bool some_type_has_a_bot(const iron_rules *rules)
{
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_UNIT].count; i++) {
        if (((const unit_def *)rules_def_at(rules, IRON_KIND_UNIT, i))->bot) {
            return true;
        }
    }
    return false;
}

void iron_world_bot(const iron_world *world, uint32_t seat, uint64_t seed, iron_frame *frame)
{
    read_only_mode before;
    if (seat >= IRON_MAX_PLAYERS || !frame) {
        return;
    }
    iron_world *w = read_only_begin(world, &before);
    habits own = habits_of(w, seat, seed);
    const unit *played = listener_with_bot(w, player_at(w, seat));
    bool has_unit = player_at(w, seat)->unit_count > 0;
    frame->inputs[seat] = (iron_input){0};
    if (played) {
        play(w, played, &own, frame);
    } else if (has_unit || !some_type_has_a_bot(w->rules)) {
        random_input(w, seat, &own, &frame->inputs[seat]);
    }
    read_only_end(w, &before);
}
