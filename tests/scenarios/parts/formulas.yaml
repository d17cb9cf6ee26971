name: the functions of numbers
ironstep: 1
include: base.yaml
curves:
  growth: {1: 10, 5: 30}
script: {at: 0, change: seen, unit: world, override: -2.5}
expect:
  at: 0
  that:
    - "min(3, world.seen, 1) == -2.5 and max(3, world.seen, 4) == 4"
    - "clamp(world.seen, -1, 1) == -1 and clamp(world.seen, 5, 1) == 5"
    - abs(world.seen) == 2.5 and floor(world.seen) == -3 and ceil(world.seen) == -2 and round(world.seen) == -3
    - "sqrt(world.seen + 4.5) == 1.414214 and pow(world.seen, 3) == -15.625 and pow(16, world.seen + 3) == 4"
    - sin(world.seen * 12) == -0.5 and cos(world.seen * 24) == 0.5
    - "atan2(world.seen, world.seen) == -135 and atan2(1, 0) == 90"
    - "turn(170, world.seen - 167.5) == 20 and turn(10, -10) == -20"
    - "if(world.seen, 7, 8) == 7 and if(0, 7, 8) == 8"
    - "curve(growth, world.seen) == 10 and curve(growth, 2) == 15 and curve(growth, 9) == 30"
    - world.seen % 2 == 1.5 and true == 1 and false == 0 and infinite + 1 == infinite
    - 1.5s == 90 and 250ms == 15 and 12t == 12 and tick == 0
---
name: random stays in its range and varies
ironstep: 1
include: trio.yaml
script:
  at: 0
  unit: a
  repeat: 200
  do:
    - {let: {roll: "random(2, 4)"}}
    - {if: roll >= 2 and roll < 3, change: hits, add: 1}
    - {if: roll >= 3 and roll < 4, change: seen, add: 1}
expect: {at: 0, that: [a.hits + a.seen == 200, a.hits > 60, a.seen > 60]}
---
name: outside its domain a function gives 0 and a fault
ironstep: 1
include: trio.yaml
script:
  - {at: 0, change: power, unit: a, override: sqrt(-a.power)}
  - {at: 1t, change: mana, unit: a, override: 1 / a.power}
expect:
  - {at: 0, that: a.power == 0, events: {kind: fault, flag: domain, count: 1}}
  - {at: 1t, that: a.mana == 0, events: {kind: fault, flag: divide_by_zero, count: 1}}
---
name: the functions of tags, effects and abilities
ironstep: 1
include: trio.yaml
effects:
  chill: {duration: 2s, stacking: {by: source}, grants: {tags: kind.ice}}
abilities:
  cast: {duration: 1s, cooldown: 3s, when_active: overlap}
script:
  - {at: 0, apply: chill, unit: a, source: b, stacks: 2}
  - {at: 10t, apply: chill, unit: a, source: c}
  - {at: 10t, unit: a, do: [{add_tag: kind.fire.blue}, {apply: boost}, {grant: cast}, {activate: cast}]}
expect:
  at: 20t
  that:
    - "has(a, kind) and not has(b, kind) and count(a, kind) == 3"
    - "stacks_of(a, chill) == 3 and instances(a, chill) == 2 and remaining(a, chill) == 110t"
    - a.power == 15 and base(a.power) == 10
    - "granted(a, cast) and not granted(b, cast) and active(a, cast) == 1"
    - "cooldown(a, cast) == 170t and charges(a, cast) == 0"
---
name: the functions of units, places and input
ironstep: 1
include: trio.yaml
units:
  rock: {}
script: {at: 0, spawn: rock, as: r, position: [4, 3]}
inputs: {at: 0, player: 0, buttons: special}
expect:
  at: 0
  that:
    - "is(r, rock) and not is(a, rock) and exists(r) and not exists(nobody) and ready(r)"
    - "distance(a, r) == 5 and angle_to(b, r) == 90 and angle_to(c, a) == 180 and visible(a, r)"
    - "enemies(a, b) and not enemies(b, c)"
    - "pressed(a, special) and not pressed(a, attack) and not pressed(b, special) and axis(a, aim_x) == 0"
    - a.level == 1 and a.owner == nobody and r.team == -1 and b.player == 1
