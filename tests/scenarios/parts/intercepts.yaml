name: higher priority runs first, then outgoing before incoming, then the oldest
ironstep: 1
include: trio.yaml
effects:
  old_in: {duration: infinite, intercept: {incoming: damage, do: {call: note, with: 3}}}
  new_in: {duration: infinite, intercept: {incoming: damage, do: {call: note, with: 4}}}
  out: {duration: infinite, intercept: {outgoing: damage, do: {call: note, with: 2}}}
  ends:
    duration: infinite
    intercept:
      - {incoming: damage, priority: -1, do: {call: note, with: 5}}
      - {incoming: damage, priority: 1, do: {call: note, with: 1}}
script:
  - {at: 0, unit: b, do: [{apply: old_in}, {apply: new_in}, {apply: ends}]}
  - {at: 0, apply: out, unit: a}
  - {at: 0, apply: strike, unit: b, source: a}
expect: {at: 0, that: [world.trace == 12345, b.health == 90]}
---
name: each intercept sees what the one before left
ironstep: 1
include: trio.yaml
effects:
  double: {duration: infinite, intercept: {outgoing: damage, do: {set: value, multiply: 2}}}
  block: {duration: infinite, intercept: {incoming: damage, do: {set: value, add: -3}}}
script:
  - {at: 0, apply: double, unit: a}
  - {at: 0, apply: block, unit: b}
  - {at: 0, apply: strike, unit: b, source: a}
  - {at: 0, apply: strike, unit: a, source: b}
expect: {at: 0, that: [b.health == 83, a.health == 90]}
---
name: a refusal stops the later intercepts and the hit
ironstep: 1
include: trio.yaml
effects:
  wall:
    duration: infinite
    intercept:
      - {incoming: damage, if: value >= 10, do: {refuse: true}}
      - {incoming: damage, do: {change: hits, add: 1}}
script:
  - {at: 0, apply: wall, unit: b}
  - {at: 0, apply: strike, unit: b, source: a}
  - {at: 1t, change: damage, unit: b, add: 9}
expect:
  - {at: 0, that: [b.health == 100, b.hits == 0], events: {kind: hit_refused, name: damage, unit: b, source: a, value: 10}}
  - {at: 1t, that: [b.health == 91, b.hits == 1]}
---
name: self is the bearer, and source and target are the hit's
ironstep: 1
include: trio.yaml
effects:
  spy:
    duration: infinite
    intercept: {outgoing: damage, do: {if: self == a and source == a and target == b, call: note, with: level}}
script:
  - {at: 0, apply: spy, unit: a, source: c, level: 7}
  - {at: 0, apply: strike, unit: b, source: a}
expect: {at: 0, that: world.trace == 7}
---
name: costs, regeneration and other operations are not hits
ironstep: 1
include: base.yaml
attributes:
  energy: {default: 50, max: 100, regen: {add: 1, every: 10t}}
effects:
  sealed: {duration: infinite, intercept: {incoming: energy, do: {refuse: true}}}
abilities:
  cast: {cost: {energy: 10}}
units:
  monk: {attributes: {energy: default}, effects: sealed, abilities: cast}
script:
  - {at: 0, spawn: monk, as: a}
  - {at: 0, unit: a, do: [{change: energy, add: 7}, {activate: cast}, {change: energy, multiply: 2}]}
expect: {at: 10t, that: a.energy == 81}
---
name: an inhibited effect intercepts nothing
ironstep: 1
include: trio.yaml
effects:
  wall: {duration: infinite, ongoing: {none: state.stunned}, intercept: {incoming: damage, do: {refuse: true}}}
script: {at: 0, unit: b, do: [{apply: wall}, {apply: strike}, {add_tag: state.stunned}, {apply: strike}]}
expect: {at: 0, that: b.health == 90}
---
name: a spell shield refuses one effect and goes
ironstep: 1
include: trio.yaml
effects:
  burn: {tags: kind.fire.blue, duration: 1s}
  spell_shield: {duration: infinite, intercept: {incoming_effect: {tag: kind.fire}, do: [{end: true}, {refuse: true}]}}
script:
  - {at: 0, unit: b, do: [{apply: spell_shield}, {apply: boost}, {apply: burn}]}
  - {at: 1t, apply: burn, unit: b}
expect:
  - at: 0
    that: [b.power == 15, "instances(b, burn) == 0", "instances(b, spell_shield) == 0"]
    events: {kind: effect_refused, name: burn, flag: intercepted}
  - {at: 1t, that: "instances(b, burn) == 1"}
---
name: an outgoing intercept lengthens an effect, at a re-stack too
ironstep: 1
include: trio.yaml
effects:
  burn: {duration: 1s, stacking: {by: target}}
  mastery: {duration: infinite, intercept: {outgoing_effect: burn, do: {set: value, add: 30t}}}
script:
  - {at: 0, apply: mastery, unit: a}
  - {at: 0, every: 1s, until: 1s, apply: burn, unit: b, source: a}
  - {at: 0, apply: burn, unit: a, source: b}
expect:
  - {at: 0, that: ["remaining(b, burn) == 90t", "remaining(a, burn) == 60t"]}
  - {at: 1s, that: ["remaining(b, burn) == 90t", "stacks_of(b, burn) == 2"]}
---
name: an intercept passes a param on to what follows
ironstep: 1
include: trio.yaml
cause_params: [pierce]
effects:
  sharp: {duration: infinite, intercept: {outgoing: damage, do: {set: cause.pierce, to: 3}}}
  plate: {duration: infinite, intercept: {incoming: damage, do: {set: value, add: cause.pierce - 5}}}
script:
  - {at: 0, apply: sharp, unit: a}
  - {at: 0, apply: plate, unit: b}
  - {at: 0, apply: strike, unit: b, source: a}
  - {at: 1t, apply: strike, unit: b, source: c}
expect:
  - {at: 0, that: b.health == 92, events: {kind: attribute_changed, name: health, params: {pierce: 3}}}
  - {at: 1t, that: b.health == 87}
---
name: an intercept may destroy the unit that is hit
ironstep: 1
include: trio.yaml
effects:
  glass: {duration: infinite, intercept: {incoming: damage, do: {destroy: self}}}
script: {at: 0, unit: b, do: [{apply: glass}, {apply: strike}]}
expect: {at: 0, that: not exists(b), events: [{kind: attribute_changed, name: health, count: 0}, {kind: fault, count: 0}]}
