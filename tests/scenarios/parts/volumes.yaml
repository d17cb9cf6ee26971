name: a projectile hits the first unit in its way, and ends there
ironstep: 1
include: trio.yaml
projectiles:
  bolt:
    speed: 60
    range: 20
    on_hit: [{apply: strike}, {change: seen, override: here.travelled}]
    on_end: {change: hits, unit: self, add: 1}
script: {at: 0, launch: bolt, unit: a}
expect:
  - {at: 3t, that: b.health == 100}
  - {at: 4t, that: [b.health == 90, b.seen == 3.5, a.hits == 1], events: {kind: hit, name: bolt, unit: b, source: a, value: 0}}
  - {at: 20t, that: c.health == 100}
---
name: a fast projectile pierces in order of distance, and tunnels through nothing
ironstep: 1
include: trio.yaml
projectiles:
  rail: {speed: 600000, range: 100, pierce: 1, on_hit: {call: note, with: target.position.x + 1}}
script:
  - {at: 0, spawn: dummy, as: gun, position: [30, 0], angle: 180}
  - {at: 0, launch: rail, unit: gun}
expect: {at: 1t, that: world.trace == 95}
---
name: a projectile ends at its range or its duration
ironstep: 1
include: trio.yaml
projectiles:
  short: {speed: 60, range: 2.5, on_end: {change: seen, unit: self, override: here.y}}
  brief: {speed: 60, duration: 5t, on_end: {change: hits, unit: self, override: here.y}}
script: {at: 0, unit: a, do: [{launch: short, angle: 90}, {launch: brief, angle: 90}]}
expect:
  - {at: 3t, that: [a.seen == 2.5, a.hits == 0]}
  - {at: 5t, that: a.hits == 5}
---
name: a projectile's radius counts, and its filter lets it pass
ironstep: 1
include: trio.yaml
projectiles:
  ball: {speed: 60, range: 20, radius: 1, where: target != b, on_hit: {apply: strike}}
script: {at: 0, launch: ball, unit: a, position: [0, 1.4]}
expect: {at: 20t, that: [b.health == 100, c.health == 90]}
---
name: an obstacle stops a projectile, unless it goes through them
ironstep: 1
include: trio.yaml
space: {obstacles: {box: {length: 0.02, width: 4}, at: [2, 0]}}
projectiles:
  arrow: {speed: 6000, range: 20, on_hit: {apply: strike}, on_obstacle: {change: seen, unit: self, override: here.x}}
  ghost: {speed: 6000, range: 20, through_obstacles: true, on_hit: {change: hits, add: 1}}
script: {at: 0, unit: a, do: [{launch: arrow}, {launch: ghost}]}
expect: {at: 1t, that: [b.health == 100, b.hits == 1, abs(a.seen - 1.99) < 0.001]}
---
name: a spread is centred on the aim
ironstep: 1
include: trio.yaml
projectiles:
  pellet: {speed: 60, range: 1, on_end: {call: note, with: here.facing / 10}}
script: {at: 0, launch: pellet, unit: a, count: 3, spread: 20, angle: 50}
expect: {at: 1t, that: world.trace == 357}
---
name: a homing projectile turns at its rate and finds a target that has moved
ironstep: 1
include: trio.yaml
projectiles:
  seeker: {speed: 30, duration: 5s, homing: 600, where: target == c, on_hit: {apply: strike}}
  probe: {speed: 1, duration: 3t, homing: 600, on_end: {change: seen, unit: self, override: here.facing}}
script:
  - {at: 0, unit: a, do: [{launch: seeker, target: c}, {launch: probe, target: c}]}
  - {at: 0, teleport: [0, 20], unit: c}
expect:
  - {at: 3t, that: a.seen == 30}
  - {at: 1s, that: c.health == 90}
---
name: a projectile keeps its level, params and the snapshots of its launch, and outlives its maker
ironstep: 1
include: trio.yaml
effects:
  wound: {modifiers: {attribute: damage, add: snapshot(source.power) * level + param.extra}}
projectiles:
  bolt: {speed: 60, range: 20, on_hit: {apply: wound, params: {extra: param.extra}}}
script:
  - {at: 0, launch: bolt, unit: a, level: 2, params: {extra: 3}}
  - {at: 1t, change: power, unit: a, override: 40}
  - {at: 2t, destroy: a}
expect: {at: 4t, that: b.health == 77}
---
name: a projectile has variables, and end stops it
ironstep: 1
include: trio.yaml
projectiles:
  lance:
    speed: 600
    range: 20
    pierce: infinite
    vars: {force: 30}
    on_hit: [{change: damage, add: force}, {set: force, add: -20}, {if: force < 0, end: true}]
script: [{at: 0, spawn: dummy, as: d, position: [9, 0]}, {at: 0, launch: lance, unit: a}]
expect: {at: 5t, that: [b.health == 70, c.health == 90, d.health == 100]}
---
name: a sweep follows its unit, hits each target once, and then tells its run
ironstep: 1
include: trio.yaml
sweeps:
  blade: {line: {length: 4, width: 1}, on_hit: {call: note, with: 1}}
abilities:
  charge: {duration: 10t, on_start: [{sweep: blade}, {dash: 5, duration: 5t}], on_hit: [{call: note, with: 2}, {apply: strike}]}
script: {at: 0, unit: a, do: [{grant: charge}, {activate: charge}]}
expect:
  - {at: 1t, that: [b.health == 90, c.health == 100]}
  - {at: 10t, that: [b.health == 90, c.health == 90, world.trace == 1212], events: {kind: volume_ended, name: blade}}
---
name: a sweep turns with elapsed
ironstep: 1
include: trio.yaml
sweeps:
  arc: {line: {length: 5, width: 0.2}, duration: 10t, turn: elapsed * 30 - 90, on_hit: {change: seen, override: tick}}
script: {at: 0, sweep: arc, unit: a}
expect: {at: 10t, that: b.seen == 3}
---
name: a sweep with a trace event hits only then, and for its extra ticks
ironstep: 1
include: trio.yaml
sweeps:
  jab: {circle: 4, trace: signal.hit, extra_ticks: 2, on_hit: {change: seen, override: tick}}
abilities:
  punch: {duration: 20t, timeline: [{at: 0, sweep: jab}, {at: 5t, event: signal.hit}]}
script:
  - {at: 0, spawn: dummy, as: d, position: [30, 0]}
  - {at: 0, unit: a, do: [{grant: punch}, {activate: punch}]}
  - {at: 6t, teleport: [1, 0], unit: c}
  - {at: 7t, teleport: [1, 0], unit: d}
expect: {at: 20t, that: [b.seen == 5, c.seen == 7, d.seen == 0]}
---
name: an area without a period hits each unit once
ironstep: 1
include: trio.yaml
areas:
  spikes: {circle: 1, duration: 1s, on_hit: {apply: strike}}
script:
  - {at: 0, area: spikes, unit: a, position: b}
  - {at: 10t, teleport: [4, 9], unit: b}
  - {at: 20t, teleport: [4, 0], unit: b}
  - {at: 20t, teleport: [4, 0], unit: c}
expect:
  - {at: 0, that: b.health == 100}
  - {at: 1t, that: b.health == 90}
  - {at: 1s, that: [b.health == 90, c.health == 90], events: {kind: volume_ended, name: spikes, flag: naturally}}
---
name: an area with a period hits again, from the tick in which it first acts
ironstep: 1
include: trio.yaml
areas:
  fire: {circle: 1, duration: 30t, period: 10t, on_hit: {change: hits, add: 1}}
abilities:
  ignite: {timeline: {at: 5t, area: fire, position: target}}
script: {at: 0, unit: a, do: [{grant: ignite}, {activate: ignite, target: b}]}
expect:
  - {at: 5t, that: b.hits == 1}
  - {at: 14t, that: b.hits == 1}
  - {at: 15t, that: b.hits == 2}
  - {at: 1s, that: b.hits == 4}
---
name: an area tells who enters and leaves, and who is inside at its end
ironstep: 1
include: trio.yaml
areas:
  zone:
    box: {length: 2, width: 2}
    duration: 20t
    aura: boost
    on_enter: {call: note, with: 1}
    on_exit: {call: note, with: 2}
    on_end: {call: note, with: 3}
script:
  - {at: 0, area: zone, unit: a, position: [4, 0]}
  - {at: 5t, teleport: [4, 9], unit: b}
  - {at: 10t, teleport: [4, 0], unit: b}
expect:
  - {at: 1t, that: b.power == 15}
  - {at: 6t, that: b.power == 10}
  - {at: 11t, that: b.power == 15}
  - {at: 20t, that: [b.power == 10, world.trace == 12123]}
---
name: an attached aura follows its unit and its filter
ironstep: 1
include: trio.yaml
areas:
  banner: {circle: 4, attached: true, teams: enemies, require: {none: state.stunned}, aura: boost}
script:
  - {at: 0, area: banner, unit: a}
  - {at: 5t, teleport: [6, 0], unit: a}
  - {at: 10t, add_tag: state.stunned, unit: b}
  - {at: 15t, destroy: a}
expect:
  - {at: 1t, that: [a.power == 10, b.power == 15, c.power == 10]}
  - {at: 6t, that: [b.power == 15, c.power == 15]}
  - {at: 11t, that: [b.power == 10, c.power == 15]}
  - {at: 16t, that: c.power == 10}
