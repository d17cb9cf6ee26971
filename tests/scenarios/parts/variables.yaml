name: locals keep their value, and set changes them
ironstep: 1
include: trio.yaml
script:
  at: 0
  unit: a
  do:
    - {let: {before: self.power, twice: before * 2}}
    - {change: power, add: 1}
    - {set: twice, add: 4}
    - {set: twice, multiply: 3}
    - {set: twice, divide: 2}
    - {change: seen, override: before * 100 + twice}
expect: {at: 0, that: a.seen == 1036}
---
name: each instance of an effect has its own variables
ironstep: 1
include: trio.yaml
effects:
  ramp:
    duration: 3t
    period: 1t
    vars: {step: param.first}
    modifiers: {attribute: damage, add: step}
    on_execute: {set: step, multiply: 2}
script:
  - {at: 0, apply: ramp, unit: a, params: {first: 1}}
  - {at: 1t, apply: ramp, unit: a, params: {first: 2}}
expect: {at: 4t, that: a.health == 100 - 15 - 30}
---
name: a held modifier follows its effect's variable, and a unit's
ironstep: 1
include: trio.yaml
vars: {fury: 1}
effects:
  grudge:
    duration: infinite
    vars: {owed: 0}
    modifiers: {attribute: power, add: owed * self.fury}
    on_event: {signal.hit: {set: owed, add: value}}
script:
  - {at: 0, apply: grudge, unit: a}
  - {at: 1t, event: signal.hit, unit: a, value: 4}
  - {at: 2t, set: a.fury, to: 3}
expect:
  - {at: 1t, that: a.power == 14}
  - {at: 2t, that: [a.power == 22, b.fury == 1]}
---
name: a run keeps its variables across its timeline, and the next starts afresh
ironstep: 1
include: trio.yaml
abilities:
  count_up:
    vars: {n: 1}
    timeline: [{at: 1t, set: n, add: 2}, {at: 2t, call: note, with: n}]
script:
  - {at: 0, grant: count_up, unit: a}
  - {at: 0, every: 5t, activate: count_up, unit: a}
expect: {at: 7t, that: world.trace == 33}
---
name: a name given in a timeline is known in its later entries
ironstep: 1
include: trio.yaml
abilities:
  totem:
    timeline: [{at: 0, spawn: dummy, as: post, owner: self}, {at: 2t, change: seen, override: post.power}, {at: 3t, destroy: post}]
script: {at: 0, unit: a, do: [{grant: totem}, {activate: totem}]}
expect:
  - {at: 2t, that: a.seen == 10}
  - {at: 3t, events: {kind: destroyed, name: dummy, count: 1}}
---
name: reads chain through units, and give 0 past one that is gone
ironstep: 1
include: trio.yaml
vars: {rival: nobody}
script:
  - {at: 0, spawn: dummy, as: pet, owner: a}
  - {at: 0, set: a.rival, to: b}
  - {at: 0, change: power, unit: b, override: 33}
  - {at: 1t, destroy: b}
expect:
  - {at: 0, that: [pet.owner.rival.power == 33, pet.owner.rival == b, b.rival == nobody, b.rival.rival.power == 0]}
  - {at: 1t, that: [pet.owner.rival.power == 0, not exists(a.rival)]}
---
name: a table keeps a number for each unit
ironstep: 1
include: trio.yaml
vars: {threat: table}
script:
  - {at: 0, set: "a.threat[b]", add: 5}
  - {at: 0, set: "a.threat[c]", to: 8}
  - {at: 0, set: "a.threat[b]", multiply: 3}
  - {at: 1t, set: "a.threat[c]", to: 0}
  - {at: 2t, clear: a.threat}
expect:
  - {at: 0, that: ["a.threat[b] == 15", "a.threat[c] == 8", "a.threat[a] == 0", size(a.threat) == 2, size(b.threat) == 0]}
  - {at: 1t, that: size(a.threat) == 1}
  - {at: 2t, that: [size(a.threat) == 0, "a.threat[b] == 0"]}
---
name: a destroyed unit leaves every table
ironstep: 1
include: trio.yaml
vars: {threat: table}
script:
  - {at: 0, do: [{set: "a.threat[b]", to: 5}, {set: "a.threat[c]", to: 6}]}
  - {at: 1t, destroy: b}
expect: {at: 1t, that: [size(a.threat) == 1, "a.threat[b] == 0"]}
---
name: a query over a table gives each value, in the order asked for
ironstep: 1
include: trio.yaml
vars: {threat: table}
script:
  at: 0
  unit: a
  do:
    - {set: "self.threat[c]", to: 1}
    - {set: "self.threat[b]", to: 3}
    - {set: "self.threat[a]", to: 2}
    - {each: {in: self.threat}, do: {call: note, with: value}}
    - {each: {in: self.threat, lowest: value, limit: 2}, do: {call: note, with: value}}
    - {find: {in: self.threat, highest: value}, as: worst}
    - {change: hits, unit: worst, add: 1}
expect: {at: 0, that: [world.trace == 23112, b.hits == 1]}
---
name: a loop skips a unit destroyed on the way, and does not visit one spawned on the way
ironstep: 1
include: trio.yaml
script:
  at: 0
  unit: a
  each: {}
  do: [{change: hits, unit: world, add: 1}, {destroy: c}, {spawn: dummy}]
expect: {at: 0, that: world.hits == 1}
---
name: repeat counts from 0, nests, and rounds its count
ironstep: 1
include: trio.yaml
script:
  - {at: 0, repeat: 1.6, as: i, do: {repeat: 2, as: j, do: {call: note, with: 1 + i * 2 + j}}}
  - {at: 0, repeat: -1, do: {call: note, with: 9}}
expect: {at: 0, that: world.trace == 1234}
---
name: else runs when if fails
ironstep: 1
include: trio.yaml
script:
  - {at: 0, if: a.power > 5, do: {call: note, with: 1}, else: {call: note, with: 2}}
  - {at: 0, if: a.power > 50, do: {call: note, with: 3}, else: {call: note, with: 4}}
expect: {at: 0, that: world.trace == 14}
---
name: a procedure sees its caller's context, has its own locals, and may call itself
ironstep: 1
include: trio.yaml
procedures:
  count_down:
    args: [n, whom]
    do:
      - {if: n > 1, call: count_down, with: [n - 1, whom]}
      - {call: note, with: n}
      - {change: hits, unit: whom, add: level}
effects:
  chant: {on_apply: {call: count_down, with: [3, source]}}
script: {at: 0, apply: chant, unit: a, source: b, level: 2}
expect: {at: 0, that: [world.trace == 123, b.hits == 6]}
---
name: an endless loop stops when the tick's work is spent
ironstep: 1
include: trio.yaml
limits: {work_per_tick: 500}
script:
  - {at: 1t, repeat: infinite, do: {change: hits, unit: a, add: 1}}
  - {at: 2t, change: seen, unit: a, add: 1}
expect:
  - {at: 1t, that: [a.hits > 0, a.hits <= 500], events: {kind: fault, flag: out_of_work, count: 1}}
  - {at: 2t, that: a.seen == 1}
---
name: a full table of entries refuses the new one
ironstep: 1
include: trio.yaml
limits: {entries: 1}
vars: {threat: table}
script: {at: 0, do: [{set: "a.threat[b]", to: 5}, {set: "a.threat[c]", to: 6}]}
expect: {at: 0, that: ["a.threat[b] == 5", "a.threat[c] == 0"], events: {kind: fault, flag: full, count: 1}}
