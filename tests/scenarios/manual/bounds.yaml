# Bounds, the hooks of attributes, mailboxes, tags and spawning.
name: bounds are current values, and clamp the base too
ironstep: 1
include: [prelude.yaml]
effects:
  bulk: {duration: 5t, modifiers: [{attribute: max_health, add: 50}]}
script:
  - {at: 0, apply: bulk, unit: a}
  - {at: 0, change: health, add: 500, unit: a}
expect:
  - {at: 0, that: [a.health == 150, base(a.health) == 150]}
  - {at: 5t, that: [a.health == 100, base(a.health) == 100]}
---
name: a bound that the unit lacks is ignored
ironstep: 1
include: [prelude.yaml]
units:
  giant: {attributes: {health: 500}}
script:
  - {at: 0, spawn: giant, as: c}
  - {at: 1t, change: health, add: 100, unit: c}
  - {at: 2t, change: health, add: -1000, unit: c}
expect:
  - {at: 1t, that: [c.health == 600]}
  - {at: 2t, that: [c.health == 0]}
---
name: min wins, and a rising min lifts the base
ironstep: 1
include: [prelude.yaml]
attributes:
  ranged: {default: 5, min: armor, max: power}
units:
  box: {attributes: {ranged: default, armor: 0, power: 10}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, change: armor, override: 20, unit: c}
  - {at: 2t, change: armor, override: 0, unit: c}
  - {at: 2t, change: max_health, override: -5, unit: a}
expect:
  - {at: 1t, that: [c.ranged == 20, base(c.ranged) == 20]}
  - {at: 2t, that: [c.ranged == 10, base(c.ranged) == 10, a.health == 0]}
---
name: current is clamped once, after the last channel
ironstep: 1
include: [prelude.yaml]
attributes:
  speed: {default: 80, min: 0, max: 100}
effects:
  swing: {duration: infinite, modifiers: [{attribute: speed, add: 100}, {attribute: speed, multiply: 0.5, channel: 1}]}
  fixed: {duration: infinite, modifiers: [{attribute: speed, override: 900, channel: 1}]}
units:
  runner: {attributes: {speed: default}}
script:
  - {at: 0, spawn: runner, as: c}
  - {at: 0, apply: swing, unit: c}
  - {at: 1t, apply: fixed, unit: c}
expect:
  - {at: 0, that: [c.speed == 90]}
  - {at: 1t, that: [c.speed == 100]}
---
name: keep_ratio rounds once, rewrites the base, and fills from a maximum of zero or less
ironstep: 1
include: [prelude.yaml]
attributes:
  cap: {default: 3}
  pool: {default: 1, max: cap, on_max_change: keep_ratio}
units:
  vessel: {attributes: {cap: default, pool: default}}
script:
  - {at: 0, spawn: vessel, as: c}
  - {at: 1t, change: cap, override: 3000000, unit: c}
  - {at: 2t, change: cap, override: 0, unit: c}
  - {at: 3t, change: cap, override: 40, unit: c}
  - {at: 4t, change: cap, override: -5, unit: c}
  - {at: 5t, change: cap, override: 8, unit: c}
expect:
  - {at: 1t, that: [base(c.pool) == 1000000]}
  - {at: 2t, that: [c.pool == 0]}
  - {at: 3t, that: [c.pool == 40]}
  - {at: 5t, that: [c.pool == 8]}
---
name: on_max_change works on the base, under a held modifier
ironstep: 1
include: [prelude.yaml]
attributes:
  cap: {default: 100}
  ratio: {default: 50, max: cap, on_max_change: keep_ratio}
  gap: {default: 50, max: cap, on_max_change: keep_missing}
effects:
  bonus: {duration: infinite, modifiers: [{attribute: ratio, add: 10}, {attribute: gap, add: 10}]}
units:
  vessel: {attributes: {cap: default, ratio: default, gap: default}}
script:
  - {at: 0, spawn: vessel, as: c}
  - {at: 0, apply: bonus, unit: c}
  - {at: 1t, change: cap, override: 200, unit: c}
expect:
  - {at: 1t, that: [base(c.ratio) == 100, c.ratio == 110, base(c.gap) == 150, c.gap == 160]}
---
name: a chain of bounds settles whatever the order of declaration, and a pool moves once
ironstep: 1
include: [prelude.yaml]
attributes:
  third: {default: 25, max: second, on_max_change: keep_ratio}
  second: {default: 50, max: first, on_max_change: keep_ratio}
  first: {default: 100}
  pool: {default: 70, min: 0, max: cap, on_max_change: keep_missing}
  cap: {default: 100}
effects:
  even: {duration: infinite, modifiers: [{attribute: cap, add: -90}, {attribute: cap, add: self.first / 2}]}
units:
  vessel: {attributes: {first: default, second: default, third: default, pool: default, cap: default}}
script:
  - {at: 0, spawn: vessel, as: c}
  - {at: 1t, change: first, override: 200, unit: c}
  - {at: 2t, apply: even, unit: c}
expect:
  - {at: 1t, that: [c.second == 100, c.third == 50]}
  - {at: 2t, that: [c.cap == 110, c.pool == 80]}
---
name: on_min and on_max run when current comes to equal the bound, whichever moved
ironstep: 1
include: [prelude.yaml]
attributes:
  gauge: {default: 5, min: armor, max: power, on_min: [{call: step, with: 1}], on_max: [{call: step, with: 2}]}
effects:
  drain: {duration: 1t, modifiers: [{attribute: gauge, add: -99}]}
units:
  box: {attributes: {gauge: default, armor: 0, power: 10}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, change: power, override: 5, unit: c}
  - {at: 2t, change: power, override: 4, unit: c}
  - {at: 3t, change: power, override: 10, unit: c}
  - {at: 4t, apply: drain, unit: c}
  - {at: 6t, change: armor, override: 4, unit: c}
  - {at: 7t, change: gauge, add: 99, unit: c}
expect:
  - {at: 1t, that: [a.trace == 2]}
  - {at: 3t, that: [a.trace == 2, c.gauge == 4]}
  - {at: 5t, that: [a.trace == 21, c.gauge == 4]}
  - {at: 6t, that: [a.trace == 211]}
  - {at: 7t, that: [a.trace == 2112]}
---
name: no hook runs at spawn, on staying at a bound, or when current does not change
ironstep: 1
include: [prelude.yaml]
attributes:
  empty: {default: -5, min: 0, on_min: [{call: step, with: 1}], on_change: [{call: step, with: 2}]}
  full: {default: 50, max: 10, on_max: [{call: step, with: 3}], on_change: [{call: step, with: 4}]}
effects:
  fixed: {duration: infinite, modifiers: [{attribute: empty, override: 0}]}
units:
  box: {attributes: {empty: default, full: default}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, change: empty, add: -1, unit: c}
  - {at: 1t, change: full, add: 1, unit: c}
  - {at: 1t, apply: fixed, unit: c}
  - {at: 1t, change: empty, add: 7, unit: c}
expect:
  - {at: 1t, that: [a.trace == 0, base(c.empty) == 7, base(c.full) == 10]}
---
name: on_change comes before on_min and on_max, and the script's source causes a moved bound
ironstep: 1
include: [prelude.yaml]
attributes:
  gauge: {default: 5, min: 0, max: power, on_max: [{call: step, with: 3}], on_min: [{call: step, with: 2}], on_change: [{call: step, with: 1}, {change: seen, override: value, unit: source}]}
effects:
  crush: {modifiers: [{attribute: power, override: 0}]}
units:
  box: {attributes: {gauge: default, power: 10}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, apply: crush, source: b, unit: c}
expect:
  - {at: 1t, that: [a.trace == 123, b.seen == -5]}
---
name: a mailbox is empty by the time that on_resolve runs
ironstep: 1
include: [prelude.yaml]
attributes:
  now: {meta: immediate, on_resolve: [{change: seen, add: self.now + value}]}
  later: {meta: end_of_tick, on_resolve: [{change: hits, add: self.later + value}]}
units:
  box: {attributes: {now: default, later: default, seen: 0, hits: 0}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 0, change: now, add: 3, unit: c}
  - {at: 0, change: later, add: 4, unit: c}
  - {at: 0, change: later, multiply: 2, unit: c}
  - {at: 0, change: x, override: c.later, unit: a}
expect:
  - {at: 0, that: [c.seen == 3, c.hits == 8, a.x == 8]}
---
name: a mailbox that was written resolves, even with zero, and one that was not does not
ironstep: 1
include: [prelude.yaml]
attributes:
  now: {meta: immediate, on_resolve: [{call: step, with: 1}]}
  later: {meta: end_of_tick, on_resolve: [{call: step, with: 2}]}
units:
  box: {attributes: {now: default, later: default}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, change: later, add: 4, unit: c}
  - {at: 1t, change: later, add: -4, unit: c}
  - {at: 1t, change: now, add: 0, unit: c}
  - {at: 2t, change: now, add: 1, unit: a}
  - {at: 2t, change: later, add: 1, unit: a}
expect:
  - {at: 0, that: [a.trace == 0]}
  - {at: 5t, that: [a.trace == 12]}
---
name: mailboxes resolve by unit and then by attribute, with the last writer as source
ironstep: 1
include: [prelude.yaml]
attributes:
  first: {meta: end_of_tick, on_resolve: [{call: step, with: value}]}
  second: {meta: end_of_tick, on_resolve: [{call: step, with: value}, {change: hits, add: 1, unit: source}]}
effects:
  post: {modifiers: [{attribute: second, add: 1}]}
units:
  box: {attributes: {second: default, first: default}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 0, spawn: box, as: d}
  - {at: 1t, change: second, add: 4, unit: d}
  - {at: 1t, change: first, add: 3, unit: d}
  - {at: 1t, apply: post, source: a, unit: c}
  - {at: 1t, apply: post, source: b, unit: c}
  - {at: 1t, change: first, add: 1, unit: c}
expect:
  - {at: 1t, that: [a.trace == 1234, a.hits == 0, b.hits == 1]}
---
name: a write to a mailbox already passed waits a tick, and one to a mailbox ahead does not
ironstep: 1
include: [prelude.yaml]
attributes:
  first: {meta: end_of_tick, on_resolve: [{call: step, with: value}]}
  second:
    meta: end_of_tick
    on_resolve:
      - {call: step, with: value}
      - if: value == 1
        do:
          - {change: first, add: 5}
          - {change: second, add: 6}
          - {change: third, add: 2}
          - {change: third, add: 4, unit: c}
          - {change: first, add: 3, unit: e}
  third: {meta: end_of_tick, on_resolve: [{call: step, with: value}]}
units:
  box: {attributes: {first: default, second: default, third: default}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 0, spawn: box, as: d}
  - {at: 0, spawn: box, as: e}
  - {at: 1t, change: second, add: 1, unit: d}
expect:
  - {at: 1t, that: [a.trace == 123, d.first == 5]}
  - {at: 2t, that: [a.trace == 123456, d.first == 0]}
---
name: the mailbox of a destroyed unit never resolves
ironstep: 1
include: [prelude.yaml]
attributes:
  later: {meta: end_of_tick, on_resolve: [{call: step, with: 1}]}
units:
  box: {attributes: {later: default}}
script:
  - {at: 0, spawn: box, as: c}
  - {at: 1t, change: later, add: 1, unit: c}
  - {at: 1t, destroy: c}
expect:
  - {at: 2t, that: [a.trace == 0]}
---
name: remove_tag takes one count of exactly that tag, from those added or listed
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {activation: on_grant, duration: infinite, tags: [ability.spell], owns: [color.red]}
effects:
  paint: {duration: infinite, tags: [debuff.burn], grants: {tags: [color.red]}}
units:
  painted: {tags: [color.red, color.dark.red], abilities: [cast], effects: [paint]}
script:
  - {at: 0, spawn: painted, as: c}
  - {at: 0, add_tag: color.red, unit: c}
  - {at: 1t, remove_tag: color, unit: c}
  - {at: 1t, remove_tag: color.dark, unit: c}
  - {at: 2t, remove_tag: color.red, unit: c}
  - {at: 3t, remove_tag: color.red, unit: c}
  - {at: 4t, remove_tag: color.red, unit: c}
  - {at: 5t, add_tag: color.red, unit: c}
expect:
  - {at: 1t, that: ["count(c, color) == 5", "not has(c, ability)", "not has(c, debuff)"]}
  - {at: 2t, that: ["count(c, color.red) == 3"]}
  - {at: 3t, that: ["count(c, color.red) == 2"]}
  - {at: 4t, that: ["count(c, color.red) == 2"]}
  - {at: 5t, that: ["count(c, color.red) == 3"]}
---
name: spawning sets attributes, binds the name, then gives tags, effects, abilities and slots
ironstep: 1
include: [prelude.yaml]
abilities:
  listed: {activation: on_grant, on_start: [{call: step, with: 2}]}
  slotted: {activation: on_grant, on_start: [{call: step, with: 3}]}
effects:
  born:
    on_apply:
      - {call: step, with: 1}
      - {change: seen, override: "c.health * 100 + has(self, state.ready) * 10 + granted(self, listed)", unit: a}
units:
  knight:
    slots: {weapon: {default: slotted}}
    abilities: [listed]
    effects: [born]
    tags: [state.ready]
    attributes: {health: 500, max_health: default}
script:
  - {at: 0, spawn: knight, as: c, attributes: {max_health: 7}}
expect:
  - {at: 0, that: [a.trace == 123, a.seen == 710]}
---
name: what is given at spawn is not rescaled, and an attribute that the type lacks stays away
ironstep: 1
include: [prelude.yaml]
attributes:
  pool: {default: 50, max: max_health, on_max_change: keep_ratio}
units:
  vessel: {attributes: {pool: default, max_health: default}}
script:
  - {at: 0, spawn: vessel, as: c, attributes: {max_health: 200, mana: 9}}
expect:
  - {at: 0, that: [c.pool == 50, c.mana == 0]}
---
name: the effects of a unit type work like any other change
ironstep: 1
include: [prelude.yaml]
attributes:
  cap: {default: 100}
  pool: {default: 100, max: cap, on_max_change: keep_ratio, on_change: [{call: step, with: 1}]}
effects:
  bulk: {duration: infinite, modifiers: [{attribute: cap, add: 50}]}
units:
  vessel: {attributes: {cap: default, pool: default}, effects: [bulk]}
script:
  - {at: 0, spawn: vessel, as: c}
expect:
  - {at: 0, that: [c.pool == 150, a.trace == 1]}
---
name: a unit is of level one unless told, and its abilities and direct grants take its level
ironstep: 1
include: [prelude.yaml]
abilities:
  listed: {activation: on_grant, on_start: [{change: seen, override: level}]}
  given: {activation: on_grant, on_start: [{change: x, override: level}]}
units:
  knight: {attributes: {seen: 0, x: 0}, abilities: [listed]}
script:
  - {at: 0, spawn: knight, as: c}
  - {at: 0, spawn: knight, as: d, level: 4}
  - {at: 0, grant: given, unit: d}
expect:
  - {at: 0, that: [c.seen == 1, d.seen == 4, d.x == 4]}
---
name: a pool follows a maximum that reads the pool
ironstep: 1
include: [prelude.yaml]
attributes:
  pool: {default: 40, min: 0, max: cap, on_max_change: keep_missing}
  cap: {default: 100}
effects:
  bulk: {duration: infinite, modifiers: [{attribute: cap, add: 50, if: self.pool > 0}]}
  frail: {duration: infinite, modifiers: [{attribute: max_health, add: -30, if: self.health > 10}]}
units:
  vessel: {attributes: {cap: default, pool: default}}
script:
  - {at: 0, spawn: vessel, as: c}
  - {at: 0, apply: bulk, unit: c}
  - {at: 0, apply: frail, unit: a}
expect:
  - {at: 0, that: [c.cap == 150, c.pool == 90, a.max_health == 70, a.health == 70, base(a.health) == 70]}
