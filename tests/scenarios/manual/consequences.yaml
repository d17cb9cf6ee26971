# What follows a change, in which order, and where it is cut short.
name: tags and held modifiers switch together, and inhibition settles before any hook
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{change: seen, override: "self.seen * 1000 + has(self, color.red) * 100 + self.x * 10 + self.power"}]}
effects:
  other: {duration: infinite, ongoing: {none: [color.red]}, modifiers: [{attribute: power, add: 3}]}
  buff: {duration: 1t, modifiers: [{attribute: watched, add: 1}, {attribute: x, add: 2}], grants: {tags: [color.red]}}
units:
  watcher: {attributes: {watched: 0, seen: 0, x: 0, power: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 0, apply: other, unit: c}
  - {at: 0, apply: buff, unit: c}
expect:
  - {at: 1t, that: [c.seen == 120003]}
---
name: inhibition settles before bounds, so a maximum that is handed over takes nothing
ironstep: 1
include: [prelude.yaml]
effects:
  day: {duration: infinite, ongoing: {none: [state.ready]}, modifiers: [{attribute: max_health, add: 100}]}
  night: {duration: infinite, ongoing: [state.ready], modifiers: [{attribute: max_health, add: 100}]}
script:
  - {at: 0, apply: day, unit: a}
  - {at: 0, apply: night, unit: a}
  - {at: 0, change: health, override: 200, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 2t, remove_tag: state.ready, unit: a}
expect:
  - {at: 2t, that: [a.health == 200]}
---
name: inhibition passes along a chain of effects in any order of age
ironstep: 1
include: [prelude.yaml]
effects:
  third: {duration: infinite, ongoing: [color.blue], modifiers: [{attribute: x, add: 1}]}
  second: {duration: infinite, ongoing: [color.red], grants: {tags: [color.blue]}}
  first: {duration: infinite, ongoing: self.health > 50, grants: {tags: [color.red]}}
script:
  - {at: 0, apply: third, unit: a}
  - {at: 0, apply: second, unit: a}
  - {at: 0, apply: first, unit: a}
  - {at: 1t, change: max_health, override: 50, unit: a}
  - {at: 1t, change: seen, override: 10 + a.x, unit: a}
expect:
  - {at: 0, that: [a.x == 1]}
  - {at: 1t, that: [a.seen == 10, "count(a, color) == 0"]}
---
name: effects react oldest first, then attributes by declaration, then tag triggers
ironstep: 1
include: [prelude.yaml]
attributes:
  early: {on_change: [{call: step, with: 4}]}
  late: {on_change: [{call: step, with: 5}]}
abilities:
  react: {triggers: {tag_added: state.ready}, on_start: [{call: step, with: 6}]}
  gift: {activation: on_grant, on_start: [{call: step, with: 2}]}
effects:
  held: {duration: infinite, ongoing: [state.ready], modifiers: [{attribute: late, add: 1}, {attribute: early, add: 1}]}
  resuming: {duration: infinite, period: 1s, ongoing: [state.ready], on_resume: execute_and_reset, on_execute: [{call: step, with: 1}]}
  granting: {duration: infinite, ongoing: [state.ready], grants: {abilities: [gift]}}
  leaving: {duration: infinite, remove_when: [state.ready], on_remove: [{call: step, with: 3}]}
units:
  watcher: {attributes: {late: 0, early: 0}, abilities: [react], effects: [held, resuming, granting, leaving]}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 1t, add_tag: state.ready, unit: c}
expect:
  - {at: 1t, that: [a.trace == 123456]}
---
name: within one effect remove_when comes first, then its grants, then resuming
ironstep: 1
include: [prelude.yaml]
abilities:
  gift: {activation: on_grant, on_start: [{call: step, with: 1}]}
effects:
  buff:
    duration: infinite
    period: 1s
    ongoing: [color]
    remove_when: [color.blue]
    on_resume: execute_and_reset
    grants: {abilities: [gift]}
    on_execute: [{call: step, with: 2}]
    on_remove: [{call: step, with: 3}]
script:
  - {at: 0, apply: buff, unit: a}
  - {at: 0, apply: buff, unit: b}
  - {at: 1t, add_tag: color.red, unit: a}
  - {at: 2t, add_tag: color.blue, unit: b}
expect:
  - {at: 2t, that: [a.trace == 123]}
---
name: the hooks of attributes go by unit before they go by attribute
ironstep: 1
include: [prelude.yaml]
attributes:
  early: {on_change: [{call: step, with: self.x}]}
  late: {on_change: [{call: step, with: self.x + 1}]}
effects:
  link: {duration: infinite, modifiers: [{attribute: late, add: source.power}, {attribute: early, add: source.power}]}
units:
  watcher: {attributes: {early: 0, late: 0, x: 0}}
script:
  - {at: 0, spawn: watcher, as: c, attributes: {x: 1}}
  - {at: 0, spawn: watcher, as: d, attributes: {x: 3}}
  - {at: 0, apply: link, source: b, unit: d}
  - {at: 0, apply: link, source: b, unit: c}
  - {at: 1t, change: power, add: 1, unit: b}
expect:
  - {at: 1t, that: [a.trace == 1234]}
---
name: hooks run at once, depth first
ironstep: 1
include: [prelude.yaml]
attributes:
  early: {on_change: [{call: step, with: 1}, {change: inner, add: 1}, {call: step, with: 3}]}
  late: {on_change: [{call: step, with: 4}]}
  inner: {on_change: [{call: step, with: 2}]}
effects:
  buff: {duration: infinite, modifiers: [{attribute: early, add: 1}, {attribute: late, add: 1}], on_apply: [{call: step, with: 5}]}
units:
  watcher: {attributes: {early: 0, late: 0, inner: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 1t, do: [{apply: buff, unit: c}, {call: step, with: 6}]}
expect:
  - {at: 1t, that: [a.trace == 123456]}
---
name: the consequences of an ending come before its end hooks
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{call: step, with: 2}]}
abilities:
  gift: {activation: on_grant, duration: infinite, on_cancel: [{call: step, with: 1}]}
effects:
  buff:
    duration: 5t
    modifiers: [{attribute: watched, add: 1}]
    grants: {abilities: [gift], tags: [color.red]}
    on_expire: [{call: step, with: 3}, {change: seen, override: "10 + has(self, color.red) + self.watched", unit: a}]
    on_end: [{call: step, with: 4}]
units:
  watcher: {attributes: {watched: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 0, apply: buff, unit: c}
expect:
  - {at: 5t, that: [a.trace == 21234, a.seen == 10]}
---
name: the hook past 32 levels is skipped, and its callers go on
ironstep: 1
include: [prelude.yaml]
effects:
  loop:
    modifiers: [{attribute: x, add: 1}]
    on_apply: [{change: starts, add: 1}, {apply: loop}, {change: ends, add: 1}]
script:
  - {at: 1t, apply: loop, unit: a}
expect:
  - {at: 1t, that: [a.starts == 32, a.ends == 32, a.x == 33], events: [{kind: fault, flag: too_deep}]}
---
name: the hooks of attributes count a level each, and do counts none
ironstep: 1
include: [prelude.yaml]
attributes:
  spin: {on_change: [{do: [{do: [{change: spin, add: 1}]}]}]}
  mail: {meta: immediate, on_resolve: [{change: hits, add: 1}, {change: mail, add: 1}]}
units:
  top: {attributes: {spin: 0, mail: default, hits: 0}}
script:
  - {at: 0, spawn: top, as: c}
  - {at: 1t, change: spin, add: 1, unit: c}
  - {at: 1t, change: mail, add: 1, unit: c}
expect:
  - {at: 1t, that: [c.spin == 33, c.hits == 32, c.mail == 0]}
---
name: a triggered activation is a level, and so is its hook
ironstep: 1
include: [prelude.yaml]
abilities:
  echo:
    triggers: {event: signal.hit}
    when_active: overlap
    on_start: [{change: starts, add: 1}, {event: signal.hit}]
script:
  - {at: 0, grant: echo, unit: a}
  - {at: 1t, event: signal.hit, unit: a}
expect:
  - {at: 1t, that: [a.starts == 16, "not active(a, echo)"]}
---
name: work counts actions, and when it is spent no more run in that tick
ironstep: 1
include: [prelude.yaml]
limits: {work_per_tick: 4}
script:
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 2t, change: x, add: 10, unit: a}
expect:
  - {at: 1t, that: [a.x == 4], events: [{kind: fault, flag: out_of_work, count: 1}]}
  - {at: 2t, that: [a.x == 14], events: [{kind: fault, count: 0}]}
---
name: work counts hooks and executions too
ironstep: 1
include: [prelude.yaml]
# The action that applies, the execution and the hook take three of five.
limits: {work_per_tick: 5}
effects:
  once:
    modifiers: [{attribute: power, add: 1}, {attribute: power, add: 1}]
    on_apply: [{change: x, add: 1}, {change: x, add: 1}, {change: x, add: 1}]
script:
  - {at: 1t, apply: once, unit: a}
expect:
  - {at: 1t, that: [a.power == 2, a.x == 2]}
---
name: with no work left things still expire and end
ironstep: 1
include: [prelude.yaml]
limits: {work_per_tick: 50}
abilities:
  cast: {duration: 5t, owns: [state.busy], on_end: [{change: ends, add: 1}]}
effects:
  fork: {on_apply: [{apply: fork}, {apply: fork}]}
  fuse: {duration: 5t, on_expire: [{apply: fork}]}
  buff: {duration: 5t, modifiers: [{attribute: x, add: 1}], grants: {tags: [color.red]}, on_end: [{change: ends, add: 1}]}
  grow: {duration: infinite, period: 5t, modifiers: [{attribute: power, add: 1}]}
script:
  - {at: 0, apply: fuse, unit: a}
  - {at: 0, apply: buff, unit: a}
  - {at: 0, apply: grow, unit: a}
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
expect:
  - at: 5t
    that: [a.x == 0, a.ends == 0, a.power == 1, "not active(a, cast)", "not has(a, state.busy)", "not has(a, color)"]
    events: [{kind: fault, flag: out_of_work, count: 1}]
  - {at: 10t, that: [a.power == 2]}
---
name: an effect's own tags do not count for its ongoing or remove_when
ironstep: 1
include: [prelude.yaml]
effects:
  shy: {duration: infinite, ongoing: {none: [color]}, grants: {tags: [color.red]}, modifiers: [{attribute: x, add: 1}]}
  vain: {duration: infinite, ongoing: [state.ready], grants: {tags: [state.ready]}}
  single: {duration: infinite, remove_when: [debuff.burn], grants: {tags: [debuff.burn]}}
script:
  - {at: 0, apply: shy, unit: a}
  - {at: 0, add_tag: state.ready, unit: a}
  - {at: 0, apply: vain, unit: a}
  - {at: 0, apply: single, unit: a}
  - {at: 1t, remove_tag: state.ready, unit: a}
  - {at: 1t, apply: single, unit: a}
  - {at: 2t, add_tag: color.red, unit: a}
  - {at: 2t, add_tag: debuff.burn, unit: a}
expect:
  - {at: 0, that: [a.x == 1, "count(a, state.ready) == 2", "instances(a, single) == 1"]}
  - {at: 1t, that: ["not has(a, state.ready)", "instances(a, single) == 1"]}
  - {at: 2t, that: [a.x == 0, "count(a, color.red) == 1", "instances(a, single) == 0"]}
---
name: nor do they refuse its next stack, or count in a condition written as a formula
ironstep: 1
include: [prelude.yaml]
effects:
  burn: {duration: infinite, remove_when: [debuff.burn], grants: {tags: [debuff.burn]}, stacking: {by: target}}
  shy: {duration: infinite, ongoing: "count(self, color) == 0", grants: {tags: [color.red]}}
script:
  - {at: 0, apply: burn, unit: a}
  - {at: 0, apply: burn, unit: a}
  - {at: 0, apply: shy, unit: a}
expect:
  - {at: 0, that: ["stacks_of(a, burn) == 2", "has(a, color.red)"], events: [{kind: fault, count: 0}]}
---
name: an effect that flickers stays inhibited for the tick, and works again once it can
ironstep: 1
include: [prelude.yaml]
effects:
  flicker: {duration: infinite, ongoing: self.x < 1, modifiers: [{attribute: x, add: 1}, {attribute: power, add: 1}]}
script:
  - {at: 1t, apply: flicker, unit: a}
  - {at: 1t, change: x, override: -5, unit: a}
expect:
  - {at: 1t, that: [a.x == -5, a.power == 0, "instances(a, flicker) == 1"], events: [{kind: fault, flag: flicker}]}
  - {at: 2t, that: [a.x == -4, a.power == 1]}
---
name: switches are counted over the whole tick, and anew in the next
ironstep: 1
include: [prelude.yaml]
effects:
  stance: {duration: infinite, ongoing: {none: [state.stunned]}, modifiers: [{attribute: x, add: 1}]}
script:
  - {at: 0, apply: stance, unit: a}
  - {at: 1t, repeat: 15, do: [{add_tag: state.stunned}, {remove_tag: state.stunned}], unit: a}
  - {at: 2t, repeat: 15, do: [{add_tag: state.stunned}, {remove_tag: state.stunned}], unit: a}
  - {at: 3t, repeat: 17, do: [{add_tag: state.stunned}, {remove_tag: state.stunned}], unit: a}
expect:
  - {at: 2t, that: [a.x == 1], events: [{kind: fault, count: 0}]}
  - {at: 3t, that: [a.x == 0], events: [{kind: fault, flag: flicker, count: 1}]}
  - {at: 4t, that: [a.x == 1]}
---
name: an effect created inhibited loses its first execution, and still removes and runs on_apply
ironstep: 1
include: [prelude.yaml]
effects:
  poison: {tags: [debuff.poison], duration: infinite}
  cure: {duration: 1s, period: 1s, ongoing: [state.ready], removes: [debuff], on_execute: [{call: step, with: 9}], on_apply: [{call: step, with: 1}]}
script:
  - {at: 0, apply: poison, unit: a}
  - {at: 0, apply: cure, unit: a}
  - {at: 0, add_tag: state.ready, unit: a}
expect:
  - {at: 59t, that: [a.trace == 1, "instances(a, poison) == 0"]}
  - {at: 1s, that: [a.trace == 19]}
---
name: a run's list stops when the run ends, and other lists finish
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: 1s, on_start: [{call: step, with: 1}, {do: [{end: true}, {call: step, with: 9}]}, {call: step, with: 9}], timeline: [{at: 0, do: [{call: step, with: 9}]}], on_end: [{call: step, with: 2}, {call: step, with: 3}]}
effects:
  buff: {duration: infinite, on_apply: [{call: step, with: 4}, {remove: buff}, {call: step, with: 6}], on_end: [{call: step, with: 5}]}
  bomb: {on_apply: [{destroy: self}, {call: step, with: 7}]}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 0, apply: buff, unit: a}
  - {at: 0, apply: bomb, unit: b}
expect:
  - {at: 0, that: [a.trace == 1234567]}
---
name: a list that finishes still sees its effect's values, whatever has been applied since
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: infinite
    on_apply:
      - {remove: buff, if: level == 2}
      - {apply: buff, level: 7, params: {n: 8}, if: level == 2}
      - {change: seen, override: level * 10 + param.n}
script:
  - {at: 0, apply: buff, level: 2, params: {n: 3}, unit: a}
expect:
  - {at: 0, that: [a.seen == 23]}
---
name: a removed effect runs no more modifiers, on_execute or on_apply
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{remove: grow}]}
effects:
  grow:
    duration: 1s
    period: 1s
    modifiers: [{attribute: watched, add: 1}, {attribute: x, add: 1}]
    on_execute: [{call: step, with: 9}]
    on_apply: [{call: step, with: 9}]
    on_remove: [{call: step, with: 1}]
units:
  watcher: {attributes: {watched: 0, x: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 0, apply: grow, unit: c}
expect:
  - {at: 1s, that: [c.watched == 1, c.x == 0, a.trace == 1]}
---
name: destroy drops effects and runs with no hooks, and leaves what the unit gave others
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: 5t, timeline: [{at: 3t, do: [{call: step, with: 9}]}], on_cancel: [{call: step, with: 9}], on_end: [{call: step, with: 9}]}
effects:
  buff: {duration: 5t, grants: {abilities: [cast]}, on_remove: [{call: step, with: 9}], on_end: [{call: step, with: 9}]}
  burn: {duration: 4t, period: 2t, modifiers: [{attribute: x, add: 1}], on_end: [{call: step, with: 1}]}
script:
  - {at: 0, apply: buff, unit: b}
  - {at: 0, activate: cast, unit: b}
  - {at: 0, apply: burn, source: b, unit: a}
  - {at: 1t, destroy: b}
  - {at: 1t, destroy: b}
  - {at: 1t, apply: burn, unit: b}
expect:
  - {at: 9t, that: [a.trace == 1, a.x == 3]}
---
name: a unit destroyed by one attribute's hook runs none of the others
ironstep: 1
include: [prelude.yaml]
attributes:
  early: {default: 1, min: 0, on_change: [{call: step, with: 1}, {destroy: self}], on_min: [{call: step, with: 9}]}
  late: {on_change: [{call: step, with: 9}]}
effects:
  buff: {duration: infinite, modifiers: [{attribute: early, add: -1}, {attribute: late, add: 1}], on_apply: [{call: step, with: 9}]}
units:
  watcher: {attributes: {early: default, late: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 1t, apply: buff, unit: c}
expect:
  - {at: 1t, that: [a.trace == 1]}
