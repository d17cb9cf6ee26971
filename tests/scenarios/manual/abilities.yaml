# Grants, checks, costs and runs.
name: every failed check is reported
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {group: blocking, duration: 1s, cooldown: 1s, cost: {mana: 150}, require: {none: [state.busy]}, owns: [state.busy], if: tick == 0}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 1t, activate: cast, unit: a}
expect:
  - at: 1t
    events:
      - {kind: ability_failed, count: 1}
      - {kind: ability_failed, flag: group}
      - {kind: ability_failed, flag: cooldown}
      - {kind: ability_failed, flag: cost}
      - {kind: ability_failed, flag: tags}
      - {kind: ability_failed, flag: condition}
      - {kind: ability_failed, flag: active}
---
name: each origin holds its own grant, and activation uses the oldest
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {on_start: [{call: step, with: level}]}
effects:
  gift: {duration: param.time, grants: {abilities: [cast]}}
script:
  - {at: 0, apply: gift, level: 2, params: {time: 1t}, unit: a}
  - {at: 0, grant: cast, level: 3, unit: a}
  - {at: 0, apply: gift, level: 4, params: {time: 4t}, unit: a}
  - {at: 2t, grant: cast, level: 5, unit: a}
  - {at: 3t, revoke: cast, unit: a}
  - {at: 3t, revoke: cast, unit: a}
  - {at: 0, every: 1t, until: 4t, activate: cast, unit: a}
expect:
  - {at: 4t, that: [a.trace == 2354, "not granted(a, cast)"]}
---
name: losing a grant cancels only its runs, even ones that cannot be cancelled
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: infinite, cancellable: false, on_cancel: [{call: step, with: 1}], on_end: [{call: step, with: 2}]}
effects:
  gift: {duration: 1t, grants: {abilities: [cast]}}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, apply: gift, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 2t, apply: gift, unit: a}
  - {at: 2t, revoke: cast, unit: a}
expect:
  - {at: 1t, that: ["active(a, cast)"]}
  - {at: 2t, that: ["not active(a, cast)", "granted(a, cast) == 1", a.trace == 12]}
---
name: granting again sets the level and no more, and one revoke undoes it
ironstep: 1
include: [prelude.yaml]
abilities:
  aura: {activation: on_grant, when_active: overlap, duration: infinite, on_start: [{call: step, with: level}]}
units:
  knight: {abilities: [aura]}
script:
  - {at: 0, spawn: knight, as: c, level: 2}
  - {at: 1t, grant: aura, level: 5, unit: c}
  - {at: 1t, activate: aura, unit: c}
  - {at: 2t, grant: aura, unit: c}
  - {at: 2t, activate: aura, unit: c}
  - {at: 3t, revoke: aura, unit: c}
expect:
  - {at: 2t, that: [a.trace == 252, "active(c, aura) == 3", "granted(c, aura) == 1"]}
  - {at: 3t, that: ["not granted(c, aura)", "not active(c, aura)"]}
---
name: a revoked ability is gone before its hooks, so they cannot start it again
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: infinite, on_start: [{call: step, with: 1}], on_end: [{call: step, with: "2 + granted(self, cast) + active(self, cast)"}, {activate: cast}]}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 1t, revoke: cast, unit: a}
expect:
  - {at: 1t, that: [a.trace == 12, "not active(a, cast)"]}
---
name: on_grant is checked like any start, tried once, and comes again with a resumed grant
ironstep: 1
include: [prelude.yaml]
abilities:
  aura: {activation: on_grant, duration: infinite, require: [state.ready], on_start: [{call: step, with: 1}]}
effects:
  gift: {duration: infinite, ongoing: {none: [state.stunned]}, grants: {abilities: [aura]}}
script:
  - {at: 0, apply: gift, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 2t, add_tag: state.stunned, unit: a}
  - {at: 3t, remove_tag: state.stunned, unit: a}
expect:
  - {at: 2t, that: [a.trace == 0]}
  - {at: 3t, that: [a.trace == 1]}
---
name: times are evaluated at the start
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: self.power * 2, timeline: [{at: self.power, do: [{call: step, with: 2}]}, {at: self.power - 1, do: [{call: step, with: 1}]}, {at: 5t, do: [{call: step, with: 3}]}]}
script:
  - {at: 0, change: power, override: 5, unit: a}
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 1t, change: power, override: 50, unit: a}
expect:
  - {at: 4t, that: [a.trace == 1]}
  - {at: 9t, that: [a.trace == 123, "active(a, cast)"]}
  - {at: 10t, that: ["not active(a, cast)"]}
---
name: entries run by time and then as written, and those past the duration never
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: 5t, timeline: [{at: 6t, do: [{call: step, with: 9}]}, {at: 5t, do: [{call: step, with: 3}]}, {at: 40ms, do: [{call: step, with: 1}]}, {at: 2t, do: [{call: step, with: 2}]}], on_end: [{call: step, with: 4}]}
  none: {duration: 0, timeline: [{at: 1t, do: [{call: step, with: 9}]}, {at: 0, do: [{call: step, with: 5}]}], on_end: [{call: step, with: 6}]}
script:
  - {at: 10t, activate: none, unit: a}
  - {at: 0, grant: cast, unit: a}
  - {at: 0, grant: none, unit: a}
  - {at: 0, activate: cast, unit: a}
expect:
  - {at: 10t, that: [a.trace == 123456, "not active(a, none)"]}
  - {at: 12t, that: [a.trace == 123456]}
---
name: a run begun in a tick is next visited in the following one
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {timeline: [{at: 0, do: [{call: step, with: 1}]}, {at: 1t, do: [{call: step, with: 2}]}], on_end: [{activate: cast, if: tick < 3}]}
effects:
  fuse: {duration: 1t, on_expire: [{activate: cast}]}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, apply: fuse, unit: a}
expect:
  - {at: 1t, that: [a.trace == 1]}
  - {at: 2t, that: [a.trace == 121]}
  - {at: 3t, that: [a.trace == 1212]}
---
name: runs go oldest first, each its entries and then its end, and one cancelled meanwhile is passed over
ironstep: 1
include: [prelude.yaml]
abilities:
  first: {duration: 5t, timeline: [{at: 5t, do: [{call: step, with: 1}]}], on_end: [{call: step, with: 2}, {cancel: third}]}
  second: {duration: 4t, timeline: [{at: 4t, do: [{call: step, with: 4}]}], on_end: [{call: step, with: 5}]}
  third: {timeline: [{at: 4t, do: [{call: step, with: 9}]}], on_cancel: [{call: step, with: 3}]}
units:
  knight: {abilities: [third, second, first]}
script:
  - {at: 0, spawn: knight, as: c}
  - {at: 0, activate: first, unit: c}
  - {at: 1t, activate: second, unit: c}
  - {at: 1t, activate: third, unit: c}
expect:
  - {at: 5t, that: [a.trace == 12345]}
---
name: with restart the old run ends after the checks and before the commit
ironstep: 1
include: [prelude.yaml]
abilities:
  swing: {when_active: restart, duration: 1s, cost: {mana: 80}, on_end: [{change: seen, override: self.mana}, {call: step, with: 1}]}
script:
  - {at: 0, grant: swing, unit: a}
  - {at: 0, every: 1t, until: 2t, activate: swing, unit: a}
expect:
  - {at: 1t, that: [a.seen == 120, a.mana == 40]}
  - {at: 2t, that: [a.trace == 1, "active(a, swing)"]}
---
name: its own group and blocks refuse a restart, and a replaceable one is not cancelled by it
ironstep: 1
include: [prelude.yaml]
abilities:
  heavy: {when_active: restart, group: blocking, duration: 1s, on_start: [{call: step, with: 1}]}
  proud: {when_active: restart, tags: [ability.melee], blocks: [ability], duration: 1s, on_start: [{call: step, with: 2}]}
  light: {when_active: restart, group: replaceable, duration: 1s, on_start: [{call: step, with: 3}], on_cancel: [{call: step, with: 9}], on_end: [{call: step, with: 4}]}
script:
  - {at: 0, do: [{grant: heavy}, {grant: proud}], unit: a}
  - {at: 0, do: [{activate: heavy}, {activate: heavy}, {activate: proud}, {activate: proud}], unit: a}
  - {at: 0, do: [{grant: light}, {activate: light}, {activate: light}], unit: b}
expect:
  - {at: 0, that: [a.trace == 12343]}
---
name: a run exists from before its commit, which begins the cooldown and then pays
ironstep: 1
include: [prelude.yaml]
attributes:
  fuel: {default: 10, on_change: [{change: seen, override: "active(self, cast) * 1000 + cooldown(self, cast) * 10 + has(self, state.busy)"}]}
abilities:
  cast: {cooldown: 30t, cost: {fuel: 1}, owns: [state.busy]}
units:
  engine: {attributes: {fuel: default, seen: 0}, abilities: [cast]}
script:
  - {at: 0, spawn: engine, as: c}
  - {at: 0, activate: cast, unit: c}
expect:
  - {at: 0, that: [c.seen == 1300]}
---
name: a run that is cancelled while it pays goes no further
ironstep: 1
include: [prelude.yaml]
attributes:
  fuel: {default: 10, min: 0, on_min: [{cancel: cast}]}
abilities:
  cast: {duration: 1s, cost: {fuel: 10}, owns: [state.busy], on_start: [{call: step, with: 9}], on_cancel: [{call: step, with: 1}], on_end: [{call: step, with: 2}]}
units:
  engine: {attributes: {fuel: default}, abilities: [cast]}
script:
  - {at: 0, spawn: engine, as: c}
  - {at: 0, activate: cast, unit: c}
expect:
  - {at: 0, that: [a.trace == 12, "count(c, state.busy) == 0", "not active(c, cast)"]}
---
name: costs are priced once, and all are paid or none
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {cost: {mana: self.health / 2, health: self.mana / 4}}
  dear: {cost: {mana: 10, health: 101}}
  lucky: {cost: {x: "random(0, 2)"}}
script:
  - {at: 0, do: [{grant: cast}, {activate: cast}], unit: a}
  - {at: 0, do: [{grant: dear}, {activate: dear}, {grant: lucky}], unit: b}
  - {at: 1t, every: 1t, do: [{change: x, override: 1}, {activate: lucky}, {change: seen, add: self.x < 0}], unit: b}
expect:
  - {at: 0, that: [a.mana == 150, a.health == 50, b.mana == 200, b.health == 100]}
  - {at: 60t, that: [b.seen == 0]}
---
name: costs ignore min, and a negative one is a gain
ironstep: 1
include: [prelude.yaml]
attributes:
  high: {default: 12, min: 10}
  low: {default: 2, min: -10}
abilities:
  deep: {cost: {high: 5}, on_start: [{call: step, with: 1}]}
  debt: {cost: {low: 5}, on_start: [{call: step, with: 9}]}
  gain: {cost: {low: -3}, on_start: [{call: step, with: 2}]}
  alien: {cost: {mana: 1}, on_start: [{call: step, with: 9}]}
units:
  engine: {attributes: {high: default, low: default}, abilities: [deep, debt, gain, alien]}
script:
  - {at: 0, spawn: engine, as: c}
  - {at: 0, do: [{activate: deep}, {activate: debt}, {activate: gain}, {activate: alien}], unit: c}
expect:
  - {at: 0, that: [a.trace == 12, c.high == 10, c.low == 5]}
---
name: a manual commit still checks at the start, and a second commit does nothing
ironstep: 1
include: [prelude.yaml]
abilities:
  cast:
    commit: manual
    cost: {mana: 150}
    cooldown: 10t
    duration: 5t
    on_start: [{call: step, with: 1}]
    timeline: [{at: 2t, commit: true}, {at: 3t, commit: true}, {at: 3t, do: [{call: step, with: 2}]}]
  auto: {cost: {mana: 150}, on_start: [{commit: true}, {call: step, with: 3}]}
script:
  - {at: 0, do: [{grant: cast}, {activate: cast}], unit: a}
  - {at: 20t, activate: cast, unit: a}
  - {at: 21t, do: [{grant: auto}, {activate: auto}], unit: b}
expect:
  - {at: 1t, that: [a.mana == 200, "cooldown(a, cast) == 0"]}
  - {at: 3t, that: [a.mana == 50, "cooldown(a, cast) == 9"]}
  - {at: 21t, that: [a.trace == 123, b.mana == 50]}
---
name: a cooldown is over in the tick of its length, from the first phase, and a cancel refunds nothing
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {cooldown: 5t, duration: 1s, cost: {mana: 10}, on_start: [{call: step, with: 1}]}
  free: {cooldown: 0, on_start: [{call: step, with: 2}]}
effects:
  fuse: {duration: 1t, on_expire: [{activate: cast}]}
script:
  - {at: 0, do: [{grant: cast}, {activate: cast}, {cancel: cast}], unit: a}
  - {at: 3t, apply: fuse, unit: a}
  - {at: 4t, apply: fuse, unit: a}
  - {at: 6t, do: [{grant: free}, {activate: free}, {activate: free}], unit: a}
expect:
  - {at: 4t, that: [a.trace == 1, a.mana == 190, "cooldown(a, cast) == 1"]}
  - {at: 6t, that: [a.trace == 1122]}
---
name: an ability with no cooldown of its own waits for its group's
ironstep: 1
include: [prelude.yaml]
abilities:
  fire: {cooldown: 5t, cooldown_group: spells}
  spark: {cooldown_group: spells, on_start: [{call: step, with: 1}]}
script:
  - {at: 0, do: [{grant: fire}, {grant: spark}, {activate: fire}], unit: a}
  - {at: 4t, every: 1t, until: 5t, activate: spark, unit: a}
expect:
  - {at: 5t, that: [a.trace == 1]}
---
name: a run never cancels itself, but does cancel an older run of its ability
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {tags: [ability.spell], cancels: [ability], when_active: overlap, duration: 1s, on_start: [{call: step, with: 1}], on_cancel: [{call: step, with: 2}]}
  step: {group: replaceable, when_active: overlap, duration: 1s, on_start: [{call: step, with: 3}], on_cancel: [{call: step, with: 4}]}
script:
  - {at: 0, do: [{grant: cast}, {activate: cast}, {activate: cast}], unit: a}
  - {at: 0, do: [{grant: step}, {activate: step}, {activate: step}], unit: b}
expect:
  - {at: 0, that: [a.trace == 121343, "active(a, cast) == 1", "active(b, step) == 1"]}
---
name: cancellable false resists only cancels
ironstep: 1
include: [prelude.yaml]
abilities:
  firm: {group: replaceable, cancellable: false, duration: infinite, on_cancel: [{call: step, with: 1}]}
  other: {group: replaceable}
script:
  - {at: 0, do: [{grant: firm}, {grant: other}], unit: a}
  - {at: 1t, do: [{activate: firm}, {cancel: firm}], unit: a}
  - {at: 2t, do: [{activate: firm}, {activate: other}], unit: a}
expect:
  - {at: 2t, that: [a.trace == 11, "not active(a, firm)"]}
---
name: cancel takes every run of the ability, oldest first, and its effects stay
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {when_active: overlap, duration: infinite, on_start: [{apply: buff}], on_cancel: [{call: step, with: level}]}
effects:
  buff: {duration: infinite}
script:
  - {at: 0, do: [{grant: cast, level: 1}, {activate: cast}, {grant: cast, level: 2}, {activate: cast}], unit: a}
  - {at: 1t, cancel: cast, unit: a}
expect:
  - {at: 1t, that: [a.trace == 12, "instances(a, buff) == 2"]}
---
name: owns and blocks go before on_cancel
ironstep: 1
include: [prelude.yaml]
abilities:
  guard:
    duration: infinite
    group: blocking
    owns: [state.busy]
    blocks: [ability]
    on_cancel: [{call: step, with: "1 + has(self, state.busy)"}, {activate: cast}]
    on_end: [{call: step, with: 3}]
  cast: {tags: [ability.spell], group: replaceable, on_start: [{call: step, with: 2}]}
script:
  - {at: 0, do: [{grant: guard}, {grant: cast}, {activate: guard}], unit: a}
  - {at: 1t, cancel: guard, unit: a}
expect:
  - {at: 1t, that: [a.trace == 123]}
---
name: blocks match child tags, stop nothing that runs, and are counted
ironstep: 1
include: [prelude.yaml]
abilities:
  guard: {when_active: overlap, duration: 5t, blocks: [ability]}
  chant: {tags: [ability.spell], duration: infinite}
  cast: {tags: [ability.spell], on_start: [{change: seen, override: tick, if: self.seen == 0}]}
script:
  - {at: 0, do: [{grant: guard}, {grant: chant}, {grant: cast}, {activate: chant}, {activate: guard}], unit: a}
  - {at: 2t, activate: guard, unit: a}
  - {at: 1t, every: 1t, activate: cast, unit: a}
expect:
  - {at: 9t, that: [a.seen == 7, "active(a, chant)"]}
---
name: blocks come before cancels, so a cancelled run cannot start again from its hook
ironstep: 1
include: [prelude.yaml]
abilities:
  chant: {tags: [ability.spell], duration: infinite, on_start: [{call: step, with: 1}], on_end: [{call: step, with: 2}, {activate: chant}]}
  hush: {duration: 1s, blocks: [ability.spell], cancels: [ability.spell]}
script:
  - {at: 0, do: [{grant: chant}, {grant: hush}, {activate: chant}, {activate: hush}], unit: a}
expect:
  - {at: 0, that: [a.trace == 12, "not active(a, chant)"]}
---
name: what owned tags set off comes before cancels and on_start
ironstep: 1
include: [prelude.yaml]
abilities:
  react: {triggers: {tag_added: state.busy}, on_start: [{call: step, with: 1}]}
  chant: {tags: [ability.spell], duration: infinite, on_cancel: [{call: step, with: 2}]}
  cast: {owns: [state.busy], cancels: [ability.spell], on_start: [{call: step, with: 3}]}
script:
  - {at: 0, do: [{grant: react}, {grant: chant}, {grant: cast}, {activate: chant}, {activate: cast}], unit: a}
expect:
  - {at: 0, that: [a.trace == 123, "not has(a, state.busy)"]}
---
name: a row of relationships applies to children, and every require holds on its own
ironstep: 1
include: [prelude.yaml]
relationships:
  - {tag: ability, require: {any: [color.red]}}
  - {tag: ability.melee, require: {any: [color.blue]}}
  - {tag: ability.spell, require: [state.dead]}
abilities:
  slash: {tags: [ability.melee], require: {any: [state.ready]}, on_start: [{change: seen, override: tick, if: self.seen == 0}]}
script:
  - {at: 0, grant: slash, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 2t, add_tag: color.blue, unit: a}
  - {at: 3t, add_tag: color.red, unit: a}
  - {at: 0, every: 1t, activate: slash, unit: a}
expect:
  - {at: 5t, that: [a.seen == 3]}
