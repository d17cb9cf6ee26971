#include "tests/support/random_rules.h"

#include "tests/support/grammar.h"

#include <string.h>

static const production GRAMMAR[] = {
    {"n", "1|2|3|1|2|0|5|0.5|1.5|-1|-4|20|$edge$"},
    {"edge", "0.000001|9223372036854.775807|-9223372036854.775807|1000000|-3000000000|7"},
    {"few", "1|2|3"},
    {"time", "$few$t|1t|5t|9t|20t|0|45t|$few$t|$long$"},
    {"long", "70t|256t|70000t|1099511627775t"},
    {"span", "$time$|$time$|$time$|infinite|'$read$'|300t"},
    {"bool", "true|false"},
    {"tag", "t.a|t.b|t.a.c|u|v|t"},
    {"held_tag", "$tag$|$tag$|$tag$|$tag$|input.blocked"},
    {"kept", "x|y|cap|pool|gauge"},
    {"attribute", "$kept$|$kept$|now|later"},
    {"effect", "e0|e1|e2|e3|e4|e5|e6|e7"},
    {"ability", "a0|a1|a2|a3|a4"},
    {"item", "i0|i1|i2"},
    {"slot", "s0|s1"},
    {"button", "b0|b1|b2"},
    {"who",
     "self|target|source|p|q|self|target|source|self.owner|self.foe|cause.instigator|world|self.team|self.player"},
    {"read",
     "$who$.$kept$|$who$.$kept$|$who$.$kept$|base($who$.$kept$)|count($who$, $tag$)|level|stacks|value|tick % 7|"
     "stacks_of($who$, $effect$)|remaining($who$, $effect$)|cooldown($who$, $ability$)|active($who$, $ability$)|"
     "granted($who$, $ability$)|exists($who$)|$who$.level|distance($who$, $who$)|size($who$.threat)|"
     "$who$.threat[$who$]|enemies($who$, $who$)|equipped($who$, $item$)|enabled(f)|cause.n|$who$.position.x|"
     "pressed($who$, $button$)|ready($who$)|caused_by($tag$)|charges($who$, $ability$)|carries($who$, $item$)|"
     "$who$.facing|curve(c, $who$.$kept$)|instances($who$, $effect$)|elapsed|item.n|$who$.foe"},
    {"live", "$n$|$n$|$n$|$read$|$read$ * $n$|$n$ / $read$|min($read$, 9)|$live$ - $live$"},
    {"value", "$live$|$live$|$live$|random(-2, 5)"},
    {"test", "$read$ > $n$|$read$ < $n$|has($who$, $tag$)|not has($who$, $tag$)"},
    {"condition", "$tag$|{none: $tag$}|{none: $tag$}|{any: [$tag$, $tag$]}|'$test$'"},
    {"place", "[$n$, $n$]|$who$|{ahead: $n$}"},
    {"edit", "add|add|add|multiply|divide|override"},
    {"search", "{$shape?$teams?$order?limit: $few$}"},
    {"shape", "circle: 4, |cone: {radius: 6, angle: 120}, |box: {length: 6, width: 3}, |line: {length: 9, width: 1}, "},
    {"teams", "teams: enemies, |teams: allies, |teams: all, |where: '$test$', "},
    {"order", "nearest: true, |highest: target.$kept$, |lowest: target.$kept$, "},

    {"verb",
     "apply: $effect$|apply: $effect$|apply: $effect$, stacks: $few$, level: $few$|apply: $effect$, source: $who$|"
     "apply: $effect$, params: {n: '$value$'}, cause: {tags: u, params: {n: $n$}}|remove: $effect$|"
     "remove: $effect$, stacks: 1|remove: {tag: $tag$}|change: $attribute$, $edit$: '$value$'|"
     "change: $attribute$, add: '$value$'|add_tag: $tag$|remove_tag: $tag$|remove_tag: $tag$|event: $tag$, value: $n$|"
     "event: $tag$, target: $who$|grant: $ability$|revoke: $ability$|activate: $ability$, target: $who$|"
     "activate: $ability$|cancel: $ability$|$rare$|$rare$|$rare$|$rare$|$rare$|do: [$action$, $action$]"},
    {"rare",
     "cue: $tag$|equip: $item$, slot: $slot$|unequip: $slot$|spawn: $type$, lifetime: $time$, owner: self, position: "
     "$place$|"
     "spawn: $type$, player: $few$|destroy: $who$|set_level: $few$|set_team: $few$|set_player: $few$|set_player: none|"
     "change_duration: $effect$, add: -$time$|change_duration: {tag: $tag$}, multiply: $n$|"
     "change_cooldown: $ability$, override: $time$|cue: $tag$, duration: $time$, params: {n: 1}|cue: $tag$, delay: "
     "$time$|"
     "stop_cue: $tag$|play: m|give: $item$|take: $item$|load_inventory: true|enable: f, cause: {record: "
     "$who$}|disable: f|"
     "teleport: $place$|face: $who$|dash: $n$, duration: $time$|push: $n$|seek: $place$|halt: true|"
     "launch: bolt, target: $who$, count: $few$, spread: 10|area: field|sweep: swing|set: self.foe, to: $who$|"
     "set: '$who$.threat[$who$]', add: $n$|clear: $who$.threat|each: $search$, do: [$action$]|"
     "each: {in: self.threat}, do: [$action$]|repeat: 2, do: [$action$]|call: help, with: $n$|set_relationships: r|"
     "activate: {slot: $slot$}|cancel: {tag: $tag$}"},
    {"type", "hero|minion"},
    {"action", "{$verb$$unit?$if?}"},
    {"unit", ", unit: $who$"},
    {"if", ", if: '$test$'"},
    {"hook", "{if: tick < 120, do: [$action$$another?]}"},
    {"another", ", $action$"},
    {"tie", "apply: $effect$, tied: true|cue: $tag$, loop: true, tied: true|area: field, tied: true|"
            "spawn: minion, tied: true, owner: self"},
    {"lasting_hook", "$hook$|$hook$|$hook$|{if: tick < 120, do: [{$tie$}, $action$]}|[$hook$, {end: true$if$}]"},

    {"operation", "add|add|multiply|divide|compound|add_final|override"},
    {"amount", "'$live$'|'$live$'|'$live$'|snapshot(source.$kept$)|snapshot(target.$kept$)|param.n"},
    {"grouping", ", group: g|, channel: 1|, channel: -1, group: g"},
    {"held", "{attribute: $kept$, $operation$: $amount$$grouping?$if?}"},
    {"written", "{attribute: $attribute$, $operation$: $amount$$if?}"},
    {"effect_body", "$checks$modifiers: [$written$, $written$], $on_execute?$on_apply?|"
                    "$checks$$lasts$modifiers: [$held$, $held$]|$checks$$lasts$modifiers: [$held$]|"
                    "$checks$$lasts$period: $time$, execute_on_apply: $bool$, on_resume: $resume$, $on_execute?"
                    "modifiers: [$written$]"},
    {"checks", "tags: [any, $tag$], require: [tick < 120$also?], $check?$removes?$cues?"},
    {"also", ", '$test$'"},
    {"check", "chance: 0.7, |remove_when: $condition$, "},
    {"removes", "removes: $tag$, "},
    {"cues", "cues: $tag$, "},
    {"lasts", "duration: $span$, $ongoing?$grants?$grants_more?$stacking$$on_apply?$ends?$guards?"},
    {"ongoing", "ongoing: $condition$, "},
    {"grants", "grants: {tags: $held_tag$}, |grants: {tags: [$tag$, $tag$], abilities: $ability$}, "},
    {"grants_more", "replaces: {$ability$: $ability$}, |on_event: {$tag$: $lasting_hook$}, "},
    {"stacking", "|stacking: {by: $by$, limit: $few$, duration: $refresh$, period: $period$, expire: $expire$, "
                 "overflow: $overflow$, level: $level$}, $on_overflow?"},
    {"by", "target|source"},
    {"refresh", "refresh|keep|extend"},
    {"period", "reset|keep"},
    {"expire", "all|one|never"},
    {"overflow", "allow|deny|clear"},
    {"level", "newest|highest"},
    {"resume", "keep|reset|execute_and_reset"},
    {"on_apply", "on_apply: $hook$, "},
    {"on_execute", "on_execute: $hook$, "},
    {"on_overflow", "on_overflow: $hook$, "},
    {"ends", "on_end: $hook$, |on_expire: $hook$, |on_remove: $hook$, "},
    {"guards", "immune_to: $tag$, |intercept: {$side$, priority: $few$, do: [$hook$, $meddle$]}, "},
    {"side", "incoming: $attribute$|outgoing: $attribute$|incoming_effect: {tag: $tag$}|outgoing_effect: $effect$"},
    {"meddle", "{refuse: true$if$}|{set: value, multiply: $n$}"},

    {"ability_body",
     "tags: [any, $tag$], if: tick < 120, button: $button$, $policy?$triggers?$group?$again?$price?$wait?"
     "$owns?$meets?$pace?$cues?$course$$run_hook?$grant_hook?"},
    {"policy", "activation: while_held, |activation: on_grant, |activation: manual, |buffer: 4t, "},
    {"triggers", "triggers: {event: $tag$}, |triggers: {tag_added: $tag$}, |triggers: {tag_present: $tag$}, "},
    {"group", "group: replaceable, priority: $few$, |group: blocking, priority: $few$, "},
    {"again", "when_active: restart, |when_active: overlap, |when_active: toggle, "},
    {"price", "cost: {$kept$: '$value$'}, |commit: manual, cost: {pool: 1}, |item_cost: {$item$: 1}, |"
              "custom_costs: {if: '$test$', pay: $hook$}, "},
    {"wait",
     "cooldown: $span$, |cooldown: $time$, cooldown_group: g, |cooldown: 9t, charges: 2, |shared_cooldowns: {h: 3t}, "},
    {"owns", "owns: $held_tag$, "},
    {"meets", "blocks: $tag$, |cancels: $tag$, |require: $condition$, |cancellable: false, "},
    {"pace", "rate: 1.5, |rate: '$live$', "},
    {"course", "phases: {late: {owns: $tag$, yields_to: $tag$}}, $timeline$, |"
               "phases: {late: {}}, duration: $span$, on_start: $lasting_hook$, $timeline$, |"
               "phases: {late: {}}, recast: 9t, stages: [{$timeline$}, {duration: $time$, $timeline$}], |"
               "animation: m, on_start: $lasting_hook$, "},
    {"timeline", "timeline: [$entry$, $entry$, $entry$]"},
    {"entry", "{at: $time$, do: $lasting_hook$}|{at: $time$, do: $lasting_hook$}|{at: self.level, do: $hook$}|"
              "{at: $time$, $run_verb$}"},
    {"run_verb", "commit: true|wait: $tag$, timeout: 5t|hold: 6t|phase: late|set_group: blocking|sweep: swing|play: m"},
    {"run_hook", "on_end: $hook$, |on_cancel: $hook$, |on_press: $lasting_hook$, |on_release: $lasting_hook$, |"
                 "on_hit: $lasting_hook$, |on_retrigger: $hook$, |on_event: {$tag$: $lasting_hook$}, "},
    {"grant_hook", "on_grant: $hook$, |on_revoke: $hook$, |on_fail: $hook$, |on_avatar: $hook$, "},

    {"watch", "on_change: $hook$, "},
    {"arrive", "on_min: $hook$, |on_max: $hook$, "},
    {"follow", "clamp|keep_ratio|keep_missing"},
    {"kit", "tags: $tag$, effects: [$effect$], abilities: [$ability$, $ability$, $ability$], $parts?"},
    {"parts", "components: [c0], |components: [c1, c0], "},
    {"unit_hook", "on_spawn: $hook$, |on_destroy: $hook$, |on_level: $hook$, |on_ready: $hook$, |on_possess: $hook$, |"
                  "on_unpossess: $hook$, |on_event: {$tag$: $hook$}, "},
    {"cue_point", "- {at: $time$, every: 1$few$t, until: 119t, do: [$action$], unit: $player$}\n"},
    {"player", "p|q"},
    {NULL, NULL},
};

static const char COMMON[] =
    "ironstep: 1\n"
    "input: {buttons: [b0, b1, b2], axes: [move_x, move_y, aim_x, aim_y]}\n"
    "cause_params: n\n"
    "curves: {c: {0: 1, 10: -3}}\n"
    "vars: {foe: 0, threat: table}\n"
    "space: {bounds: {length: 30, width: 20}, obstacles: [{circle: 1, at: [4, 4]}, {box: {length: 4, width: 1}, at: "
    "[-3, "
    "-3], angle: 30}]}\n"
    "attributes:\n"
    "  x: {default: 2, $watch?}\n"
    "  pool: {default: 8, min: 0, max: cap, on_max_change: $follow$, $watch?$arrive?}\n"
    "  y: {default: 1, min: -9, max: 9, $arrive?}\n"
    "  cap: {default: 10, $watch?}\n"
    "  gauge: {min: y, max: pool, regen: {add: $n$, every: $time$, delay: 5t}, $arrive?}\n"
    "  now: {meta: immediate, on_resolve: $hook$}\n"
    "  later: {meta: end_of_tick, on_resolve: $hook$}\n"
    "attribute_sets: {all: {x: default, y: default, cap: default, pool: default, gauge: 0, now: 0, later: 0}}\n"
    "relationships: [{tag: $tag$, blocks: $tag$}, {tag: $tag$, set: r, cancels: $tag$, require: $condition$}]\n"
    "items: {i0: {ability: $ability$, level: 2, params: {n: 2}}, i1: {effects: $effect$}, i2: {ability: $ability$, "
    "consumable: true}}\n"
    "animations: {m: {duration: 8t, notifies: [{at: 0, event: $tag$}, {at: 4t, event: $tag$}]}}\n"
    "projectiles: {bolt: {speed: 40, range: 9, radius: 0.5, pierce: 1, homing: 90, on_hit: $lasting_hook$, on_end: "
    "$hook$}}\n"
    "sweeps: {swing: {$shape$duration: $time$, on_hit: $lasting_hook$}}\n"
    "areas: {field: {$shape$$teams?duration: $time$, attached: $bool$, period: 3t, aura: $effect$, on_hit: $hook$, "
    "on_exit: $hook$}}\n"
    "components:\n"
    "  c0: {states: {data_available: {if: '$test$ or tick > 20', do: $hook$}}}\n"
    "  c1: {states: {gameplay_ready: {wait_for: {all: data_available}}}, listen: {do: $hook$}}\n"
    "features: {f: {units: $type$, $kit$input: {$button$: $ability$}, on_add: $hook$, on_remove: $hook$}}\n"
    "procedures: {help: {args: n, do: $hook$}}\n"
    "commands:\n"
    "  wear: {args: {what: item, where: slot}, if: tick < 120, do: [{give: what}, {equip: what, slot: where}]}\n"
    "  curse: {args: {whom: unit, what: effect, n: number}, do: {apply: what, stacks: n, level: n, unit: whom}}\n"
    "  cheat: {host_only: true, args: {n: number}, do: [{change: $kept$, add: n}, $hook$]}\n"
    "world: {attributes: {x: 1}}\n"
    "teams: {attribute_sets: all}\n"
    "players: {attributes: {y: 1}, on_join: $hook$, on_leave: $hook$}\n"
    "units:\n"
    "  hero: {attribute_sets: all, $kit$$unit_hook?inventory: $bool$, radius: 0.5, move: {speed: self.x * 5}, slots: "
    "{s0: "
    "{default: $ability$, button: b0}, s1: {}}, bot: {target: $search$, range: 1, buttons: {b0: '$test$'}}}\n"
    "  minion: {attributes: {x: 3, pool: 5, now: 0}, $kit$$unit_hook?move: {speed: 9}}\n"
    "script:\n"
    "- {at: 0, every: 5t, until: 119t, if: not exists(p), spawn: hero, as: p, player: 0, team: 0, position: [0, 0]}\n"
    "- {at: 0, every: 5t, until: 119t, if: not exists(q), spawn: hero, as: q, player: 1, team: 1, position: [2, 1]}\n"
    "$cue_point$$cue_point$$cue_point$$cue_point$$cue_point$$cue_point$"
    "- {at: 0, every: 7t, until: 119t, apply: $effect$, source: q, unit: p}\n"
    "- {at: 1t, every: 4t, until: 119t, apply: $effect$, source: p, unit: q}\n"
    "- {at: 120t, every: 1t, until: 129t, repeat: 40 * enabled(f), do: {disable: f}}\n"
    "- at: 120t\n"
    "  every: 1t\n"
    "  until: 129t\n"
    "  each: {teams: all}\n"
    "  do: [{remove: {tag: any}}, {cancel: {tag: any}}, {stop_cue: t}, {stop_cue: u}, {stop_cue: v},\n"
    "    {repeat: 'min(40, count(target, t))', do: [{remove_tag: t}, {remove_tag: t.a}, {remove_tag: t.b}, "
    "{remove_tag: "
    "t.a.c}]},\n"
    "    {repeat: 'min(40, count(target, u) + count(target, v))', do: [{remove_tag: u}, {remove_tag: v}]}]\n";

static void add_definitions(rig_text *out, uint64_t seed, const char *section, const char *body, uint32_t count,
                            bool edited)
{
    rig_add(out, "%s:\n", section);
    for (uint32_t i = 0; i < count + edited; i++) {
        /* Backwards, and beginning with one that nothing names. */
        uint32_t number = edited ? count - i : i;
        dice d = {seed * 1000 + 100 * (uint64_t)count + number};
        rig_add(out, "  %c%u: {%s", section[0], number, edited ? "display: {name: New}, " : "");
        grammar_expand(GRAMMAR, &d, body, out);
        rig_add(out, "}%s\n", edited ? " # A comment" : "");
    }
}

rig_text random_game_text(uint64_t seed, bool edited)
{
    rig_text out = {NULL, 0, 0};
    dice d = {seed * 1000};
    uint32_t room = (edited ? 3U : 1U) * (seed % 5 == 0 ? 6U : 40U);
    grammar_expand(GRAMMAR, &d, COMMON, &out);
    rig_add(&out, "tags: [%s]\n", edited ? "v, unused, u, t.b, t.a.c, any" : "any, t.a.c, t.b, u, v");
    rig_add(&out,
            "limits: {work_per_tick: %d, units: %u, effects: %u, grants: %u, runs: %u, volumes: %u, cues: %u, entries: "
            "%u, ties: %u, parts: %u}\n",
            edited ? 4000 : 2000, room, 3 * room, 4 * room, room, room, 2 * room, 4 * room, 2 * room, 2 * room);
    add_definitions(&out, seed, "effects", "$effect_body$", 8, edited);
    add_definitions(&out, seed, "abilities", "$ability_body$", 5, edited);
    return out;
}

static int64_t random_argument(dice *d, const iron_command_info *command, uint32_t index)
{
    static const int64_t extremes[] = {INT64_MIN, INT64_MAX, -1, 0, INT32_MAX, IRON_PLAYER_UNIT_ID(64)};
    if (!command || index >= command->argument_count || roll(d, 10) == 0) {
        return extremes[roll(d, COUNT_OF(extremes))];
    }
    if (command->argument_types[index] != IRON_ARGUMENT_NAME) {
        return (int64_t)roll(d, 5) * (command->argument_types[index] == IRON_ARGUMENT_UNIT ? 1 : IRON_FIX_ONE);
    }
    static const char *const names[] = {"i0", "i1", "i2", "s0", "s1", "e0", "e1", "e2"};
    return (int64_t)iron_name_of(index == 0 ? names[roll(d, 3)] : names[3 + roll(d, 5)]);
}

void random_game_frame(const iron_rules *rules, uint64_t seed, iron_tick tick, iron_frame *frame)
{
    dice d = {seed * 1000003 + (uint64_t)tick};
    memset(frame, 0, offsetof(iron_frame, commands));
    for (uint32_t player = 0; player <= GAME_PLAYERS; player++) {
        dice slow = {seed * 1000003 + (uint64_t)(tick + player) / 3 * 7919 + player};
        frame->inputs[player].buttons = roll(&slow, 16);
        for (int axis = 0; axis < 4; axis++) {
            frame->inputs[player].axes[axis] = (int16_t)((int)roll(&slow, 301) - 150);
        }
    }
    frame->joins = roll(&d, 8) == 0 ? roll(&d, 16) : 0;
    frame->leaves = roll(&d, 40) == 0 ? roll(&d, 16) : 0;
    for (; frame->command_count < 4 && roll(&d, 3) == 0; frame->command_count++) {
        iron_command *sent = &frame->commands[frame->command_count];
        *sent = (iron_command){.name = iron_rules_definition(rules, IRON_KIND_COMMAND, roll(&d, 4))};
        sent->player = roll(&d, 4) ? roll(&d, GAME_PLAYERS) : IRON_HOST + roll(&d, 9) / 8;
        for (uint32_t i = 0; i < IRON_MAX_ARGUMENTS; i++) {
            sent->arguments[i] = random_argument(&d, iron_rules_command(rules, sent->name), i);
        }
    }
}
