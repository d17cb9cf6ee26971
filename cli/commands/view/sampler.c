#include "sampler.h"

#include "own_state.h"
#include "rows.h"

#include <ironstep/fix.h>
#include <ironstep/sight.h>

#include <stdlib.h>

enum { SCENE_ID = 0, TEAMS = 64, PATHS_A_TICK = 64 };

typedef struct held_attribute {
    iron_name name;
    bool modified; /* it holds a modifier */
} held_attribute;

typedef struct subject {
    int32_t id;
    uint32_t spared;   /* a bit for each kind of track that this tick leaves as it was */
    iron_tick swept;   /* when the tracks that had ended were last closed */
    iron_tick seen;    /* when it was last sampled */
    iron_tick touched; /* the last tick with an event about its attributes or effects */
    iron_tick tagged;  /* the last tick in which its tags changed */
    size_t place;      /* in `live`, as of the last tick */
    held_attribute *attributes;
    size_t attribute_count, attribute_capacity;
    view_sheet sheet;
} subject;

struct view_sampler {
    view_rows rows;
    view_own_state own_state;
    const iron_world_info *info;
    key_index ids;
    subject **by_index; /* as numbered by `ids`; NULL before it is sampled and once it is gone */
    size_t index_capacity, index_count;
    subject **live;
    size_t live_capacity, live_count;
    text_buffer closed;
    size_t open_size;
    uint64_t seats; /* a bit for each player who has been in the match */
    uint64_t seeing_teams;
    iron_fix highest; /* that a body with a height has reached */
    bool left_x_axis; /* some unit has had a y other than 0 */
};

iron_fix view_length_step(const iron_rules *rules)
{
    const iron_shape *bounds = iron_rules_bounds(rules);
    if (!bounds) {
        return IRON_FIX_ONE / 1000;
    }
    iron_fix step = (bounds->length > bounds->width ? bounds->length : bounds->width) / 50000;
    return step > 1 ? step : 1;
}

static void turn_to_own(void *sampler, int32_t id);

view_sampler *view_sampler_create(const iron_world *world, view_glossary *glossary)
{
    view_sampler *sampler = allocate(1, sizeof *sampler);
    sampler->info = iron_world_describe(world);
    sampler->rows = (view_rows){.world = world, .glossary = glossary, .length_step = view_length_step(glossary->rules)};
    sampler->rows.tick = sampler->info->tick;
    sampler->own_state = (view_own_state){.turn_to = turn_to_own, .user = sampler};
    return sampler;
}

static subject **find_subject(view_sampler *sampler, int32_t id)
{
    uint32_t index = key_index_index(&sampler->ids, (uint32_t)id);
    if (index == sampler->index_count) {
        sampler->by_index = grow(sampler->by_index, &sampler->index_capacity, index, sizeof(subject *));
        sampler->by_index[sampler->index_count++] = NULL;
    }
    return &sampler->by_index[index];
}

/* Points the rows at a unit's sheet, which starts now if the unit is new. */
static subject *turn_to(view_sampler *sampler, int32_t id)
{
    iron_tick tick = sampler->rows.tick;
    subject **found = find_subject(sampler, id);
    if (!*found) {
        *found = allocate(1, sizeof **found);
        **found = (subject){.id = id,
                            .swept = -1,
                            .touched = tick,
                            .tagged = tick,
                            .sheet = {.glossary = sampler->rows.glossary, .start = tick}};
        sampler->live = grow(sampler->live, &sampler->live_capacity, sampler->live_count, sizeof(subject *));
        sampler->live[sampler->live_count++] = *found;
    }
    (*found)->seen = tick;
    sampler->rows.sheet = &(*found)->sheet;
    sampler->rows.unit.id = id;
    return *found;
}

static void turn_to_own(void *sampler, int32_t id)
{
    turn_to(sampler, id);
}

static bool may_change_attributes(const iron_event *event)
{
    switch (event->kind) {
    case IRON_EVENT_SPAWNED:
    case IRON_EVENT_ATTRIBUTE_CHANGED:
    case IRON_EVENT_MAILBOX_RESOLVED:
    case IRON_EVENT_EFFECT_APPLIED:
    case IRON_EVENT_EFFECT_ENDED:
        return true;
    default:
        return false;
    }
}

static void note_events(view_sampler *sampler)
{
    const iron_event *event;
    for (uint32_t at = 0; (event = iron_world_event(sampler->rows.world, at)); at++) {
        subject *about = *find_subject(sampler, event->unit.id);
        if (!about) {
            continue;
        }
        if (may_change_attributes(event)) {
            about->touched = sampler->rows.tick;
        }
        if (event->kind == IRON_EVENT_TAG_ADDED || event->kind == IRON_EVENT_TAG_REMOVED) {
            about->tagged = sampler->rows.tick;
        }
    }
}

/* Which attributes a unit has never changes, but a player's sheet may begin before its unit does. */
static void list_attributes(const view_rows *rows, subject *unit)
{
    iron_name name;
    for (uint32_t at = 0; (name = iron_rules_definition(rows->glossary->rules, IRON_KIND_ATTRIBUTE, at)); at++) {
        if (iron_unit_has_attribute(rows->world, rows->unit, name)) {
            unit->attributes =
                grow(unit->attributes, &unit->attribute_capacity, unit->attribute_count, sizeof *unit->attributes);
            unit->attributes[unit->attribute_count++] = (held_attribute){name, false};
        }
    }
}

/* Tags, and attributes that hold no modifier, cannot change without an event, so most ticks need not ask for them.
 * `spared` has a bit for each kind of track that the caller has left as it was. */
static void sample_gameplay(const view_sampler *sampler, subject *unit, uint32_t spared)
{
    const view_rows *rows = &sampler->rows;
    bool blind = sampler->info->events_dropped > 0;
    bool is_touched = blind || unit->touched == rows->tick;
    if (is_touched && unit->attribute_count == 0) {
        list_attributes(rows, unit);
    }
    for (held_attribute *held = unit->attributes; held && held < unit->attributes + unit->attribute_count; held++) {
        if (is_touched || held->modified) {
            held->modified = view_rows_attribute(rows, held->name);
        }
    }
    spared |= is_touched ? 0 : 1U << VIEW_TRACK_ATTRIBUTE | 1U << VIEW_TRACK_TERM;
    if (blind || unit->tagged == rows->tick) {
        view_rows_tags(rows);
    } else {
        spared |= 1U << VIEW_TRACK_TAG;
    }
    view_rows_effects(rows);
    view_rows_abilities(rows);
    view_rows_holdings(rows);
    unit->spared = spared;
}

static void sweep(subject *sampled)
{
    if (sampled->swept != sampled->seen) {
        sampled->swept = sampled->seen;
        view_sheet_sweep(&sampled->sheet, sampled->seen, sampled->spared);
    }
}

/* Units come in the order of `live`, but for the few other sheets that are among them there. */
static void prefetch_after(const view_sampler *sampler, const subject *unit)
{
    enum { FEWEST = 256, CACHE_LINE = 64 };
    if (sampler->live_count < FEWEST || unit->place + 2 >= sampler->live_count) {
        return;
    }
    for (size_t at = 0; at < sizeof *unit / 2; at += CACHE_LINE) {
        PREFETCH((const char *)sampler->live[unit->place + 2] + at);
    }
    PREFETCH(sampler->live[unit->place + 1]->attributes);
    view_sheet_prefetch(&sampler->live[unit->place + 1]->sheet);
}

static void sample_unit(void *user, const iron_unit_info *info)
{
    view_sampler *sampler = user;
    subject *unit = turn_to(sampler, info->unit.id);
    prefetch_after(sampler, unit);
    uint64_t seen_by = iron_unit_seen_by(sampler->rows.world, info->unit);
    sampler->seeing_teams |= seen_by & ~(info->team >= 0 ? UINT64_C(1) << info->team : 0);
    view_rows_unit(&sampler->rows, info, seen_by);
    sampler->left_x_axis |= info->position.y != 0;
    if (info->placed && info->height != IRON_FIX_MAX && info->position.z + info->height > sampler->highest) {
        sampler->highest = info->position.z + info->height;
    }
    /* A path may take a search, so the units of a crowd take turns. */
    size_t turns = sampler->live_count / PATHS_A_TICK + 1;
    bool has_turn = ((uint64_t)sampler->rows.tick + (uint64_t)unit->id) % turns == 0;
    if (has_turn) {
        view_rows_path(&sampler->rows);
    }
    sample_gameplay(sampler, unit, has_turn ? 0 : 1U << VIEW_TRACK_WAYPOINT);
    sweep(unit); /* now, while it is in the cache */
}

static void sample_obstacle(void *user, const iron_obstacle_info *info)
{
    view_sampler *sampler = user;
    turn_to(sampler, info->unit.id);
    view_rows_obstacle(&sampler->rows, info);
}

/* The world, the teams and the players hold attributes as units do. A player's sheet has its input too. */
static void sample_holders(view_sampler *sampler, const iron_frame *frame)
{
    sample_gameplay(sampler, turn_to(sampler, IRON_WORLD_UNIT_ID), 0);
    for (int32_t team = 0; team < TEAMS; team++) {
        if (iron_unit_visit(sampler->rows.world, (iron_unit){IRON_TEAM_UNIT_ID(team)}, NULL, NULL)) {
            sample_gameplay(sampler, turn_to(sampler, IRON_TEAM_UNIT_ID(team)), 0);
        }
    }
    sampler->seats |= sampler->info->joined;
    for (int32_t player = 0; player < IRON_MAX_PLAYERS; player++) {
        int32_t id = IRON_PLAYER_UNIT_ID(player);
        if (sampler->seats >> player & 1) {
            subject *seat = turn_to(sampler, id);
            view_rows_input(&sampler->rows, &frame->inputs[player]);
            sample_gameplay(sampler, seat, 0);
        }
    }
}

static void close_subject(view_sampler *sampler, subject *gone)
{
    pack_signed(&sampler->closed, gone->id);
    view_sheet_close(&gone->sheet, gone->seen, &sampler->closed);
    *find_subject(sampler, gone->id) = NULL;
    free(gone->attributes);
    free(gone);
}

/* Closes the tracks, and the whole sheets, that this tick did not sample. */
static void close_unseen(view_sampler *sampler)
{
    size_t kept = 0;
    sampler->open_size = 0;
    for (size_t at = 0; at < sampler->live_count; at++) {
        subject *each = sampler->live[at];
        if (each->seen == sampler->rows.tick) {
            sweep(each);
            each->place = kept;
            sampler->live[kept++] = each;
            sampler->open_size += each->sheet.size;
        } else {
            close_subject(sampler, each);
        }
    }
    sampler->live_count = kept;
}

void view_sampler_add(view_sampler *sampler, const iron_frame *frame)
{
    sampler->rows.tick = sampler->info->tick;
    note_events(sampler);
    iron_world_obstacles(sampler->rows.world, sample_obstacle, sampler);
    iron_world_units(sampler->rows.world, sample_unit, sampler);
    sample_holders(sampler, frame);
    view_own_state_add(&sampler->own_state, &sampler->rows);
    turn_to(sampler, SCENE_ID);
    view_rows_scene(&sampler->rows);
    view_rows_commands(&sampler->rows, frame);
    close_unseen(sampler);
}

size_t view_sampler_size(const view_sampler *sampler)
{
    return sampler->closed.size + sampler->open_size;
}

void view_sampler_close(view_sampler *sampler, json_writer *json, text_buffer *out)
{
    json_fix(json, "sideViewHeight", sampler->left_x_axis ? 0 : sampler->highest);
    json_array(json, "seeingTeams");
    for (uint64_t team = 0, rest = sampler->seeing_teams; rest; team++, rest >>= 1) {
        if (rest & 1) {
            json_unsigned(json, NULL, team);
        }
    }
    json_array_end(json);
    for (size_t at = 0; at < sampler->live_count; at++) {
        close_subject(sampler, sampler->live[at]);
    }
    pack_block(out, &sampler->closed);
    view_own_state_release(&sampler->own_state);
    key_index_release(&sampler->ids);
    free(sampler->by_index);
    free(sampler->live);
    free(sampler);
}
