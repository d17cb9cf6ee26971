name: in a projectile's hooks, areas and queries start where it is
ironstep: 1
include: trio.yaml
projectiles:
  grenade:
    speed: 60
    range: 6
    where: false
    on_end: [{each: {circle: 2, teams: enemies}, do: {apply: strike}}, {area: smoke}]
areas:
  smoke: {circle: 1, duration: 2t, on_end: {change: seen, unit: world, override: here.x}}
script: {at: 0, launch: grenade, unit: a}
expect: {at: 10t, that: [a.health == 100, b.health == 90, c.health == 90, world.seen == 6]}
---
name: a projectile keeps its team and its credit when its maker is gone
ironstep: 1
include: trio.yaml
projectiles:
  bolt: {speed: 60, range: 20, teams: enemies, on_hit: {change: hits, unit: cause.instigator, add: target.position.x + 1}}
script:
  - {at: 0, spawn: dummy, as: turret, owner: c, position: [7, 0], angle: 180}
  - {at: 0, launch: bolt, unit: turret}
  - {at: 0, destroy: turret}
expect: {at: 20t, that: c.hits == 1}
---
name: a projectile bounces by launching another
ironstep: 1
include: trio.yaml
projectiles:
  glaive:
    speed: 60
    range: 10
    homing: 3600
    where: target == param.prey
    on_hit:
      - {apply: strike}
      - {let: {last: target}}
      - {find: {circle: 6, teams: enemies, where: target != last}, as: next}
      - {if: param.bounces > 0, launch: glaive, target: next, params: {prey: next, bounces: param.bounces - 1}}
script: {at: 0, launch: glaive, unit: a, target: b, params: {prey: b, bounces: 2}}
expect: {at: 1s, that: [b.health == 80, c.health == 90, a.health == 100]}
---
name: a projectile pushes along its flight, and an area away from its centre
ironstep: 1
include: trio.yaml
projectiles:
  bolt: {speed: 60, range: 20, radius: 1, on_hit: {push: 2}}
areas:
  blast: {circle: 2, duration: 1t, on_hit: {push: 3}}
script:
  - {at: 0, launch: bolt, unit: a, position: [0, 1]}
  - {at: 0, area: blast, unit: a, position: [8, -1]}
expect: {at: 9t, that: [b.position.x == 6, b.position.y == 0, c.position.x == 8, c.position.y == 3]}
---
name: the bounds stop a projectile
ironstep: 1
include: trio.yaml
space: {bounds: {length: 20, width: 10}}
projectiles:
  bolt: {speed: 6000, range: 1000, on_obstacle: {change: seen, unit: self, override: here.y}}
script: {at: 0, launch: bolt, unit: a, angle: -90}
expect: {at: 1t, that: a.seen == -5}
---
name: a slow projectile flies exactly its speed in a second
ironstep: 1
include: trio.yaml
projectiles:
  mote: {speed: 1, duration: 1s, on_end: {change: seen, unit: self, override: here.travelled}}
script: {at: 7t, launch: mote, unit: a}
expect: {at: 67t, that: a.seen == 1}
---
name: a fast swing skips nobody, and its blow goes the way that it swings
ironstep: 1
include: trio.yaml
sweeps:
  arc: {line: {length: 5, width: 0.1}, duration: 2t, turn: elapsed * 120 - 180, on_hit: {change: seen, override: value}}
script: {at: 0, sweep: arc, unit: a}
expect: {at: 2t, that: b.seen == 90}
---
name: a sweep begun in its run's last tick still hits, and one that is cancelled does not
ironstep: 1
include: trio.yaml
sweeps:
  jab: {circle: 4, on_hit: {change: hits, add: 1}}
abilities:
  punch: {timeline: {at: 3t, sweep: jab}}
  feint: {duration: 1s, on_start: {sweep: jab}}
script: {at: 0, unit: a, do: [{grant: punch}, {grant: feint}, {activate: punch}, {activate: feint}, {cancel: feint}]}
expect: {at: 9t, that: b.hits == 1}
---
name: two auras hold one stack of an effect between them
ironstep: 1
include: trio.yaml
effects:
  warm: {duration: infinite, stacking: {by: target, limit: 1}}
areas:
  hearth: {circle: 1, duration: param.time, aura: warm}
script:
  - {at: 0, area: hearth, unit: a, position: b, params: {time: 5t}}
  - {at: 0, area: hearth, unit: a, position: b, params: {time: 10t}}
expect:
  - {at: 9t, that: "stacks_of(b, warm) == 1"}
  - {at: 10t, that: "stacks_of(b, warm) == 0"}
---
name: an area grows with elapsed
ironstep: 1
include: trio.yaml
areas:
  nova: {circle: elapsed, duration: 10t, on_hit: {change: seen, override: tick}}
script: {at: 0, area: nova, unit: a}
expect: {at: 10t, that: [b.seen == 4, c.seen == 8]}
---
name: a trap ends itself on the first unit
ironstep: 1
include: trio.yaml
areas:
  snare: {circle: 3, on_enter: [{apply: strike}, {end: true}]}
script: {at: 0, area: snare, unit: a, position: [6, 0]}
expect: {at: 5t, that: [b.health == 90, c.health == 100]}
---
name: a held modifier and ongoing follow a distance
ironstep: 1
include: trio.yaml
effects:
  tether:
    duration: infinite
    ongoing: "distance(self, source) <= 6"
    modifiers: {attribute: power, add: "distance(self, source)"}
script: {at: 0, apply: tether, unit: b, source: a}
inputs: {at: 1t, player: 0, axes: {move_x: -127}}
expect:
  - {at: 2t, that: b.power == 16}
  - {at: 3t, that: b.power == 10}
---
name: a held modifier follows a position
ironstep: 1
include: trio.yaml
effects:
  gauge: {duration: infinite, modifiers: {attribute: seen, add: self.position.y}}
script: {at: 0, apply: gauge, unit: a}
inputs: {at: 1t, player: 0, axes: {move_y: 127}}
expect: {at: 2t, that: a.seen == 2}
---
name: a held modifier follows a facing
ironstep: 1
include: trio.yaml
effects:
  gauge: {duration: infinite, modifiers: {attribute: seen, add: self.facing}}
script: {at: 0, apply: gauge, unit: a}
inputs: {at: 1t, player: 0, axes: {move_y: 127}}
expect: {at: 2t, that: a.seen == 90}
---
name: a held modifier follows a cooldown, a table and the time left of an effect
ironstep: 1
include: trio.yaml
vars: {marked: table}
abilities:
  cast: {cooldown: 10t}
effects:
  timer: {duration: 5t}
  sum:
    duration: infinite
    modifiers: {attribute: seen, add: "cooldown(self, cast) + 100 * remaining(self, timer) + 1000 * size(self.marked)"}
script:
  - {at: 0, unit: a, do: [{apply: sum}, {apply: timer}, {grant: cast}, {activate: cast}, {set: "self.marked[b]", to: 1}]}
  - {at: 6t, destroy: b}
expect:
  - {at: 2t, that: a.seen == 1308}
  - {at: 6t, that: a.seen == 4}
  - {at: 10t, that: a.seen == 0}
---
name: an intercept moves half of a hit to another unit
ironstep: 1
include: trio.yaml
effects:
  guarded:
    duration: infinite
    vars: {guard: source}
    intercept: {incoming: damage, do: [{set: value, divide: 2}, {change: damage, unit: guard, add: value}]}
script:
  - {at: 0, apply: guarded, unit: b, source: c}
  - {at: 0, apply: strike, unit: b, source: a}
expect:
  at: 0
  that: [b.health == 95, c.health == 95]
  events: {kind: attribute_changed, name: health, unit: c, source: a}
---
name: an intercept on health cheats death once
ironstep: 1
include: trio.yaml
effects:
  last_stand:
    duration: infinite
    intercept: {incoming: health, if: self.health + value <= 0, do: [{set: value, to: 1 - self.health}, {end: true}]}
script: {at: 0, unit: a, do: [{apply: last_stand}, {change: damage, add: 500}, {call: note, with: a.health}, {apply: strike}]}
expect: {at: 0, that: [world.trace == 1, a.health == 0]}
---
name: re-stacking keeps an effect's variables and takes its params
ironstep: 1
include: trio.yaml
effects:
  pool: {duration: 1s, stacking: {by: target}, vars: {total: 0}, on_apply: {set: total, add: param.n}, on_end: {call: note, with: total}}
script: [{at: 0, apply: pool, unit: a, params: {n: 3}}, {at: 1t, apply: pool, unit: a, params: {n: 4}}]
expect: {at: 61t, that: world.trace == 7}
---
name: an effect keeps a table until its end
ironstep: 1
include: trio.yaml
effects:
  ledger:
    duration: 5t
    vars: {owed: table}
    intercept: {incoming: damage, do: {set: "owed[source]", add: value}}
    on_end: {each: {in: owed}, do: {change: damage, add: value * 2}}
script:
  - {at: 0, apply: ledger, unit: a}
  - {at: 1t, every: 1t, until: 2t, apply: strike, unit: a, source: b}
  - {at: 1t, apply: strike, unit: a, source: c}
expect: {at: 5t, that: [b.health == 60, c.health == 80]}
---
name: unit on do is the default inside, and each takes over from it
ironstep: 1
include: trio.yaml
effects:
  spread:
    on_apply:
      unit: source
      do: [{change: hits, add: 1}, {each: {circle: 4}, do: {change: hits, add: 10}}, {change: hits, unit: self, add: 100}]
script: {at: 0, apply: spread, unit: a, source: c}
expect: {at: 0, that: [a.hits == 100, b.hits == 10, c.hits == 1]}
---
name: a destroyed target does not fall back to self
ironstep: 1
include: trio.yaml
abilities:
  snipe: {timeline: {at: 5t, apply: strike}}
script: [{at: 0, unit: a, do: [{grant: snipe}, {activate: snipe, target: b}]}, {at: 1t, destroy: b}]
expect: {at: 5t, that: [a.health == 100, b.team == -1, b.player == -1]}
---
name: what is tied to a tied thing ends too
ironstep: 1
include: trio.yaml
effects:
  banner: {duration: infinite, on_apply: {area: glow, tied: true}}
areas:
  glow: {circle: 5, aura: boost}
abilities:
  rally: {duration: 5t, on_start: {apply: banner, tied: true}}
script: {at: 0, unit: a, do: [{grant: rally}, {activate: rally}]}
expect:
  - {at: 4t, that: b.power == 15}
  - {at: 5t, that: b.power == 10}
---
name: a unit that starts inside an obstacle can walk out
ironstep: 1
include: trio.yaml
space: {obstacles: {circle: 2, at: [0.5, 0]}}
inputs: {at: 0, player: 0, axes: {move_x: -127}}
expect: {at: 5t, that: a.position.x <= -2}
---
name: a unit is stopped in the corner of two obstacles
ironstep: 1
include: trio.yaml
space:
  obstacles: [{box: {length: 1, width: 20}, at: [-3, 0]}, {box: {length: 20, width: 1}, at: [0, 3]}]
inputs: {at: 0, player: 0, axes: {move_x: -127, move_y: 100}}
expect: {at: 1s, that: [abs(a.position.x + 2) < 0.001, abs(a.position.y - 2) < 0.001]}
---
name: a slowed unit seeks more slowly
ironstep: 1
include: base.yaml
effects:
  slow: {duration: 2t, modifiers: {attribute: power, multiply: 0.5}}
units:
  walker: {attributes: {power: 60}, move: {speed: self.power}}
script:
  - {at: 0, spawn: walker, as: a, position: [0, 0]}
  - {at: 0, unit: a, do: [{apply: slow}, {seek: [100, 0]}]}
expect: {at: 3t, that: a.position.x == 3}
---
name: a cooldown that has a lapsed window ends a whole cooldown after the lapse
ironstep: 1
include: trio.yaml
abilities:
  combo: {cooldown: 1s, recast: 20t, stages: [{}, {}]}
script: {at: 0, unit: a, do: [{grant: combo}, {activate: combo}]}
expect:
  - {at: 19t, that: ["next_stage(a, combo) == 2", "cooldown(a, combo) == 0"]}
  - {at: 21t, that: ["next_stage(a, combo) == 1", "cooldown(a, combo) == 59t"]}
---
name: the rest of a list runs before a wait takes hold
ironstep: 1
include: trio.yaml
abilities:
  trap: {on_start: [{wait: signal.hit}, {call: note, with: 1}], timeline: {at: 0, call: note, with: 2}}
script: [{at: 0, unit: a, do: [{grant: trap}, {activate: trap}]}, {at: 5t, event: signal.hit, unit: a}]
expect:
  - {at: 4t, that: world.trace == 1}
  - {at: 5t, that: world.trace == 12}
---
name: a holder has effects, abilities and handlers
ironstep: 1
include: base.yaml
players:
  attributes: {hits: 0}
  effects: income
  on_event: {signal.hit: {change: hits, multiply: 10}}
effects:
  income: {duration: infinite, period: 1s, modifiers: {attribute: hits, add: 2}}
script: {at: 61t, event: signal.hit, unit: player(1)}
inputs: {at: 0, player: 1, join: true}
expect: {at: 61t, that: player(1).hits == 40}
---
name: a team can own a table, or be in one, before it has a unit
ironstep: 1
include: base.yaml
vars: {seen_by: table}
teams: {}
script: [{at: 0, spawn: dummy, as: a}, {at: 0, set: "team(4).seen_by[a]", to: 3}, {at: 0, set: "a.seen_by[team(5)]", to: 2}]
expect: {at: 0, that: ["team(4).seen_by[a] == 3", "a.seen_by[team(5)] == 2"]}
---
name: a summon whose lifetime ends has its hook run
ironstep: 1
include: base.yaml
units:
  bomb: {on_destroy: {each: {circle: 2}, do: {apply: strike}}}
script:
  - {at: 0, spawn: dummy, as: a, position: [1, 0]}
  - {at: 0, spawn: bomb, position: [0, 0], lifetime: 3t}
expect: {at: 3t, that: a.health == 90}
---
name: a player's respawn is an effect on its holder
ironstep: 1
include: base.yaml
players:
  on_join: {spawn: hero, player: player}
effects:
  respawn: {duration: 10t, on_expire: {spawn: hero, player: player, position: [player, 0]}}
units:
  hero: {on_destroy: {apply: respawn, unit: self.player}, on_spawn: {call: note, with: self.player}}
script: {at: 5t, each: {}, do: {destroy: target}}
inputs: {at: 0, player: 7, join: true}
expect:
  - {at: 14t, that: world.trace == 7}
  - {at: 15t, that: world.trace == 77}
