/* A rounding shows only when numbers are awkward, and an edge only when they are round. So most have six random places,
 * and the rest are whole numbers, right angles and zeros. */
#include "tests/support/grammar.h"
#include "tests/support/random_rules.h"

static const production GRAMMAR[] = {
    {"d", "0|1|2|3|4|5|6|7|8|9"},
    {"places", ".$d$$d$$d$$d$$d$$d$|.$d$$d$$d$$d$$d$$d$|.$d$$d$$d$$d$$d$$d$|.5||"},
    {"sign", "|-"},
    {"few", "1|2|3"},
    {"bool", "true|false"},
    {"small", "0$places$|0$places$|1$places$"},
    {"size", "$few$$places$|$few$$places$|4$places$|7$places$|0.$few$$d$"},
    {"speed", "$few$$d$$places$|1$d$$places$|$size$|$few$$d$$d$$places$"},
    {"x", "$sign$$d$$places$|$sign$$few$$places$"},
    {"angle", "$sign$$few$$d$$d$$places$|$sign$$few$$d$$d$$places$|$d$$places$|$sign$$square$"},
    {"square", "0|45|90|135|180|270|360"},
    {"opening", "$few$$d$$d$$places$|$few$$d$$places$|90|180|360"},
    {"time", "$few$t|1t|7t|$few$$d$t|0.$few$$d$s|$few$$d$$d$ms"},
    {"rate", "60|60|30|50|64|17"},

    {"bounds", "bounds: {length: $few$$d$$places$, width: $few$$d$$places$$centre?}, |"
               "bounds: {length: 1$d$$places$, width: 1$d$$places$$centre?}, |bounds: {length: 20, width: 16}, |"},
    {"centre", ", at: [$sign$$small$, $sign$$small$]"},
    {"cell", "cell_size: $size$, "},
    {"obstacle", "{circle: $size$, at: [$x$, $x$]}|{circle: 0.$few$$d$, at: [$x$, $x$]}|{$box$, at: [$x$, $x$]}|"
                 "{$box$, at: [$x$, $x$], angle: $angle$}|{$box$, at: [$x$, $x$], angle: $angle$}"},
    {"obstacles", "$obstacle$|$obstacle$, $obstacle$, $obstacle$|$obstacle$, $obstacle$, $obstacles$|"
                  "$obstacle$, $obstacle$, $obstacle$, $obstacles$"},
    {"box", "box: {length: $size$, width: $size$}|box: {length: $size$, width: 0.$few$}"},

    {"who", "self|target|p|q|r"},
    {"point", "[$x$, $x$]|[$x$, $x$]|[$x$, $x$, $x$]|$who$|$who$|{of: $who$, x: $x$, y: $x$}|{ahead: $x$}|"
              "{ahead: $size$, angle: $angle$}|{of: $who$, ahead: $size$}|[$x$ * 1000, $x$ * 1000000]"},
    {"way", ", angle: $angle$|, angle: $angle$|, toward: $point$|, away_from: $point$|"},
    {"shape", "circle: $size$|cone: {radius: $size$, angle: $opening$}|$box$|line: {length: $size$, width: $small$}"},
    {"filter", ", teams: enemies|, teams: allies|, teams: all|, where: 'visible(self, target)'|, where: '$test$'"},
    {"order", ", nearest: true|, highest: '$number$'|, lowest: target.position.x"},
    {"limit", ", limit: $few$"},
    {"from", ", from: $point$"},
    {"query",
     "{$shape$$from?$way$$filter?$order?$limit?}|{$shape$$way$$filter?$order?}|{nearest: true$filter?$limit?}"},

    {"reading", "distance($who$, $who$)|angle_to($who$, $who$)|visible($who$, $who$)|$who$.position.x|$who$.position.y|"
                "$who$.position.z|$who$.facing|$who$.pace|$who$.health|value|axis(p, move_x)|tick"},
    {"number", "$x$|$reading$|$reading$|$reading$|$reading$|$angle$|$sum$|$sum$|$function$|$function$"},
    {"sum", "$reading$ * $x$|($number$ * $number$)|($number$ / $number$)|($number$ % $size$)|($number$ - $number$)|"
            "($number$ * 98765$places$)|($number$ * $d$987654$places$ / $angle$)|($number$ * 0.5)|($number$ / 2)"},
    {"function", "sin($reading$)|sin($number$)|cos($number$)|atan2($number$, $number$)|sqrt(abs($number$))|"
                 "pow(abs($number$), $sign$$size$)|pow($number$, $sign$$few$)|turn($number$, $number$)|floor($number$)|"
                 "ceil($number$)|round($number$)|curve(c, $number$)|clamp($number$, $x$, $x$)|max($number$, $number$)"},
    {"test", "$reading$ > $x$|visible($who$, $who$)|distance(self, target) < $size$|tick % 2 == 0"},

    {"motion", "dash: $x$, duration: $time$$way$|dash: $size$$way$|push: $size$, duration: $time$$way$|push: $x$|"
               "seek: $point$|seek: $point$, range: $small$|seek: $who$, range: $small$|teleport: $point$|"
               "face: $who$|face: {toward: $point$}|face: {angle: $angle$}|halt: true"},
    {"volume", "launch: $projectile$$way$$at?|launch: $projectile$, target: $who$$at?|"
               "launch: $projectile$, count: $few$, spread: $angle$$way$|sweep: $sweep$|sweep: $sweep$|"
               "area: $area$$at?$way$"},
    {"at", ", position: $point$"},
    {"look", "event: seen, value: '$number$'|event: seen, value: '$number$'|event: seen, value: 'random($x$, 1$d$)'|"
             "each: $query$, do: {$harm$}|each: $query$, do: {$harm$}|"
             "do: [{count: $query$, as: n}, {event: seen, value: n}]|"
             "do: [{find: $query$, as: n}, {seek: n, range: $small$}]"},
    {"harm", "change: health, add: -$size$|apply: slow|apply: burn|push: $small$, duration: $time$|push: $small$$way$|"
             "event: seen, value: '$number$'"},
    {"action", "{$motion$}|{$motion$}|{$volume$}|{$volume$}|{$look$}|{$look$}|"
               "{spawn: $type$, owner: self, lifetime: $time$$at?$way$}"},
    {"type", "walker|walker|runner|post"},
    {"projectile", "p0|p1|p2"},
    {"sweep", "s0|s1"},
    {"area", "a0|a1"},

    {"where_it_is", "{cue: here, params: {x: here.x, y: here.y, z: here.z, facing: here.facing, far: here.travelled}}"},
    {"projectile_body", "{speed: $speed$, $reach$$girth?$pierce?$homing?$ghost?$filter?, on_hit: [{$harm$}, "
                        "$where_it_is$], on_obstacle: $where_it_is$$burst?}"},
    {"reach", "range: $size$ * 4|duration: $time$|range: 1$d$$places$, duration: 40t"},
    {"girth", ", radius: $small$"},
    {"pierce", ", pierce: $few$"},
    {"homing", ", homing: $few$$d$$d$$places$"},
    {"ghost", ", through_obstacles: $bool$"},
    {"burst", ", on_end: {area: $area$}|, on_end: {each: $query$, do: {$harm$}}"},
    {"sweep_body", "{$shape$, duration: $time$$turn$$trace?$filter?, on_hit: {$harm$}}"},
    {"turn", "|, turn: $angle$|, turn: elapsed * $x$ * 7 - $opening$|, turn: elapsed * $x$ * 3"},
    {"trace", ", trace: seen, extra_ticks: $few$|, extra_ticks: $few$"},
    {"area_body", "{$shape$, duration: $time$, attached: $bool$$period?$aura?$filter?, on_hit: {$harm$}, "
                  "on_enter: $where_it_is$, on_exit: {event: seen}}"},
    {"period", ", period: $few$t"},
    {"aura", ", aura: slow|, aura: haste"},
    {"ability_body", "activation: while_held, cooldown: $time$, rate: $size$, on_start: $action$, "
                     "timeline: [{at: $time$, do: $action$}], on_hit: {$harm$}"},
    {"body", "attribute_sets: all, radius: $small$|attribute_sets: all, radius: 0.$few$$d$|attribute_sets: all"},
    {"tilt", ", full_tilt: $few$$d$|, full_tilt: 200|, turns: {none: slowed}|, aim: [move_y, aim_x]"},
    {"placed", "position: [$x$, $x$], angle: $angle$"},
    {"extra", "- {at: 0, spawn: $type$, team: $few$, $placed$}\n"},
    {"extras", "$extra$$extra$$extra$|$extra$$extra$$extra$$extra$$extra$$extra$$extra$$extra$"},
    {"habit", "- {at: $few$t, every: $time$, unit: $hero$, do: $action$}\n|"
              "- {at: $few$t, every: $few$$d$t, each: {teams: all, limit: 9}, do: {unit: target, do: $action$}}\n"},
    {"hero", "p|q|r"},

    /* Few units stand within a millionth of an edge. So a probe is moved along a ray, halving its step until it does.
     */
    {"survey", "- {at: $few$t, every: 2$d$t, unit: probe, do: [{let: {near: 0, far: 16, ray: 'random(0, 360)', "
               "aim: $angle$ + tick * $x$}}, {repeat: 24, do: [{let: {mid: (near + far) / 2}}, "
               "{teleport: {of: p, ahead: mid, angle: ray}}, $is_inside$, "
               "{if: inside, do: {set: near, to: mid}, else: {set: far, to: mid}}]}]}\n"},
    {"is_inside", "{let: {inside: 'visible(p, probe)'}}|$in_shape$|$in_shape$|$in_shape$|$in_shape$"},
    {"in_shape", "{count: {$shape$, from: {of: p, ahead: -0.1, angle: aim}, angle: aim, teams: all, "
                 "where: target == probe}, as: inside}"},
    {NULL, NULL},
};

static const char GAME[] =
    "ironstep: 1\n"
    "tick_rate: $rate$\n"
    "limits: {units: 48, volumes: 64, effects: 256}\n"
    "input: {buttons: [b0, b1, b2], axes: [move_x, move_y, aim_x, aim_y]}\n"
    "tags: [seen, here, slowed]\n"
    "curves: {c: {-1$d$$places$: $x$, 0: $angle$, 1$d$$places$: $x$}}\n"
    "space: {$bounds$$cell?obstacles: [$obstacles$]}\n"
    "attributes:\n"
    "  pace: {default: $speed$}\n"
    "  full: {default: 9$d$$places$}\n"
    "  health: {default: 80, min: 0, max: full, on_max_change: keep_ratio, regen: {add: $small$, every: $time$}}\n"
    "attribute_sets: {all: {pace: default, full: default, health: default}}\n"
    "effects:\n"
    "  slow: {duration: $time$, grants: {tags: slowed}, stacking: {by: target, limit: 3}, modifiers: "
    "[{attribute: pace, multiply: 0.$few$$d$7}, {attribute: full, compound: 0.9$d$$d$$d$}]}\n"
    "  haste: {duration: infinite, modifiers: [{attribute: pace, divide: 0.9$d$3}, "
    "{attribute: full, add: 'distance(source, target)'}]}\n"
    "  burn: {duration: $time$, period: $time$, stacking: {by: source, limit: 2}, modifiers: "
    "{attribute: health, multiply: 0.9$d$$d$}}\n"
    "projectiles:\n  p0: $projectile_body$\n  p1: $projectile_body$\n  p2: $projectile_body$\n"
    "sweeps:\n  s0: $sweep_body$\n  s1: $sweep_body$\n"
    "areas:\n  a0: $area_body$\n  a1: $area_body$\n"
    "abilities:\n"
    "  k0: {button: b0, $ability_body$}\n  k1: {button: b1, $ability_body$}\n  k2: {button: b2, $ability_body$}\n"
    "units:\n"
    "  walker: {$body$, move: {speed: self.pace$tilt?}, abilities: [k0, k1, k2]}\n"
    "  runner: {$body$, move: {speed: $speed$$tilt?}, on_spawn: {seek: $point$, range: $small$}}\n"
    "  post: {$body$}\n"
    "script:\n"
    "- {at: 0, spawn: walker, as: p, player: 0, team: 0, $placed$}\n"
    "- {at: 0, spawn: walker, as: q, player: 1, team: 1, $placed$}\n"
    "- {at: 0, spawn: runner, as: r, team: 1, $placed$}\n"
    "- {at: 0, spawn: post, as: probe, $placed$}\n"
    "$survey$$survey$$survey$$extras$$habit$$habit$$habit$$habit$$habit$$habit$"
    "- {at: 0, every: 1t, unit: $hero$, do: [{event: seen, value: '$function$'}, {event: seen, value: '$sum$'}]}\n";

rig_text random_map_text(uint64_t seed)
{
    rig_text out = {NULL, 0, 0};
    dice d = {seed * 1000};
    grammar_expand(GRAMMAR, &d, GAME, &out);
    return out;
}
