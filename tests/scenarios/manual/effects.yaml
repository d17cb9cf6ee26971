# Applying, executing and ending effects.
name: the checks go immunity, require, remove_when, chance
ironstep: 1
include: [prelude.yaml]
effects:
  ward: {duration: 1t, immune_to: [debuff]}
  curse: {tags: [debuff.burn], duration: 1s, require: tick >= 2, remove_when: tick < 3, chance: tick >= 4}
script:
  - {at: 0, apply: ward, unit: a}
  - {at: 0, every: 1t, until: 4t, apply: curse, unit: a}
expect:
  - {at: 0, events: [{kind: effect_refused, flag: immune}]}
  - {at: 1t, events: [{kind: effect_refused, flag: require}]}
  - {at: 2t, events: [{kind: effect_refused, flag: remove_when}]}
  - {at: 3t, events: [{kind: effect_refused, flag: chance}]}
  - {at: 4t, that: ["instances(a, curse) == 1"]}
---
name: a refused re-application leaves the instance as it was
ironstep: 1
include: [prelude.yaml]
effects:
  ward: {duration: infinite, immune_to: [debuff]}
  curse: {tags: [debuff.burn], duration: 10t, chance: level == 1, stacking: {by: target}, on_apply: [{call: step, with: 1}]}
  sting: {remove_when: [state.ready], on_apply: [{call: step, with: 9}]}
script:
  - {at: 0, apply: curse, unit: a}
  - {at: 1t, apply: curse, level: 2, unit: a}
  - {at: 2t, apply: ward, unit: a}
  - {at: 2t, apply: curse, unit: a}
  - {at: 2t, add_tag: state.ready, unit: a}
  - {at: 2t, apply: sting, unit: a}
expect:
  - {at: 2t, that: ["stacks_of(a, curse) == 1", "remaining(a, curse) == 8", a.trace == 1]}
---
name: immunity to a child does not cover its parent, and an effect may be immune to itself
ironstep: 1
include: [prelude.yaml]
effects:
  ward: {duration: infinite, immune_to: [color.dark.red]}
  dark: {tags: [color.dark], duration: infinite}
  once: {tags: [debuff.burn], duration: infinite, immune_to: [debuff.burn]}
script:
  - {at: 0, apply: ward, unit: a}
  - {at: 0, apply: dark, unit: a}
  - {at: 0, apply: once, unit: a}
  - {at: 0, apply: once, unit: a}
expect:
  - {at: 0, that: ["instances(a, dark) == 1", "instances(a, once) == 1"]}
---
name: an instant or periodic effect runs on_execute, then removes, then on_apply
ironstep: 1
include: [prelude.yaml]
effects:
  poison: {tags: [debuff.poison], duration: infinite, on_remove: [{call: step, with: 2}]}
  cure: {removes: [debuff], on_execute: [{call: step, with: 1}], on_apply: [{call: step, with: 3}]}
  slow_cure: {duration: 1s, period: 1s, removes: [debuff], on_execute: [{call: step, with: 1}], on_apply: [{call: step, with: 3}]}
script:
  - {at: 0, apply: poison, unit: a}
  - {at: 0, apply: cure, unit: a}
  - {at: 1t, apply: poison, unit: a}
  - {at: 1t, apply: slow_cure, unit: a}
expect:
  - {at: 1t, that: [a.trace == 123123]}
---
name: a re-stack runs removes and on_apply once, however many stacks it brings
ironstep: 1
include: [prelude.yaml]
effects:
  poison: {tags: [debuff.poison], duration: infinite}
  cure: {tags: [debuff.burn], duration: infinite, removes: [debuff], stacking: {by: target}, on_apply: [{call: step, with: stacks}]}
script:
  - {at: 0, apply: cure, unit: a}
  - {at: 1t, apply: poison, unit: a}
  - {at: 2t, apply: cure, stacks: 3, unit: a}
expect:
  - {at: 1t, that: ["instances(a, poison) == 1"]}
  - {at: 2t, that: ["instances(a, poison) == 0", "stacks_of(a, cure) == 4", a.trace == 14]}
---
name: removes takes inhibited effects too, oldest first, and spares only this instance
ironstep: 1
include: [prelude.yaml]
effects:
  purge: {tags: [debuff.burn], duration: infinite, removes: [color, debuff], on_remove: [{call: step, with: 1}]}
  dormant: {duration: infinite, ongoing: [state.ready], grants: {tags: [debuff.poison]}, on_remove: [{call: step, with: 2}]}
  paint: {tags: [color.dark.red], duration: infinite, stacking: {by: target}, on_remove: [{call: step, with: 3}]}
script:
  - {at: 0, apply: purge, unit: a}
  - {at: 0, apply: dormant, unit: a}
  - {at: 0, apply: paint, stacks: 5, unit: a}
  - {at: 0, add_tag: color.red, unit: a}
  - {at: 1t, apply: purge, unit: a}
expect:
  - {at: 1t, that: [a.trace == 123, "instances(a, purge) == 1", "instances(a, paint) == 0", "has(a, color.red)"]}
---
name: a removal ends, though an end hook applies the effect again
ironstep: 1
include: [prelude.yaml]
effects:
  weed: {tags: [debuff.poison], duration: infinite, on_remove: [{change: removals, add: 1}, {apply: weed}]}
  cure: {removes: [debuff]}
script:
  - {at: 0, apply: weed, unit: a}
  - {at: 1t, remove: weed, unit: a}
  - {at: 2t, apply: cure, unit: a}
expect:
  - {at: 1t, that: [a.removals == 1, "instances(a, weed) == 1"]}
  - {at: 2t, that: [a.removals == 2, "instances(a, weed) == 1"]}
---
name: a lasting duration and a period are at least one tick
ironstep: 1
include: [prelude.yaml]
effects:
  none: {duration: 0, grants: {tags: [color.red]}, on_expire: [{call: step, with: 1}]}
  negative: {duration: -1s, grants: {tags: [color.blue]}}
  rapid: {duration: 3t, period: 0, modifiers: [{attribute: x, add: 1}]}
script:
  - {at: 0, apply: none, unit: a}
  - {at: 0, apply: negative, unit: a}
  - {at: 0, apply: rapid, unit: a}
expect:
  - {at: 0, that: ["count(a, color) == 2", a.x == 1]}
  - {at: 1t, that: ["count(a, color) == 0", a.trace == 1, a.x == 2]}
  - {at: 5t, that: [a.x == 4]}
---
name: a periodic effect holds no modifier, and does hold its tags
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: 2t, period: 1t, modifiers: [{attribute: x, add: 1}], grants: {tags: [color.red]}, on_execute: [{change: seen, add: "has(self, color.red)"}]}
script:
  - {at: 0, apply: grow, unit: a}
expect:
  - {at: 0, that: [a.x == 1, base(a.x) == 1]}
  - {at: 2t, that: [a.x == 3, a.seen == 3]}
---
name: effects that are due go oldest first across units, and a refresh makes none newer
ironstep: 1
include: [prelude.yaml]
effects:
  fuse: {duration: param.time, stacking: {by: source}, on_expire: [{call: step, with: level}]}
script:
  - {at: 0, apply: fuse, level: 1, params: {time: 5t}, unit: b}
  - {at: 1t, apply: fuse, level: 2, params: {time: 999t}, unit: a}
  - {at: 2t, apply: fuse, level: 3, params: {time: 998t}, source: a, unit: b}
  - {at: 3t, apply: fuse, level: 1, params: {time: 997t}, unit: b}
expect:
  - {at: 999t, that: [a.trace == 0]}
  - {at: 1000t, that: [a.trace == 123]}
---
name: an effect that is due later in the phase is still there for an earlier one
ironstep: 1
include: [prelude.yaml]
effects:
  first: {duration: 5t, on_expire: [{change: seen, override: "self.x + instances(self, second)"}, {apply: third}]}
  second: {duration: 5t, modifiers: [{attribute: x, add: 10}]}
  third: {duration: 5t, on_expire: [{apply: fourth}]}
  fourth: {duration: 1t, period: 1t, on_execute: [{change: executes, add: 1}]}
script:
  - {at: 0, apply: first, unit: a}
  - {at: 0, apply: second, unit: a}
expect:
  - {at: 5t, that: [a.seen == 11, "remaining(a, third) == 5"]}
  - {at: 10t, that: [a.executes == 1]}
  - {at: 11t, that: [a.executes == 2, "instances(a, fourth) == 0"]}
---
name: an earlier effect's hook can save a later one that is due
ironstep: 1
include: [prelude.yaml]
effects:
  first: {duration: 5t, on_expire: [{apply: second}]}
  second: {duration: 5t, period: 5t, stacking: {limit: 1}, on_execute: [{call: step, with: 1}], on_expire: [{call: step, with: 2}]}
script:
  - {at: 0, apply: first, unit: a}
  - {at: 0, apply: second, unit: a}
expect:
  - {at: 5t, that: [a.trace == 11, "remaining(a, second) == 5"]}
  - {at: 10t, that: [a.trace == 1112]}
---
name: execute_and_reset executes on resuming, even in the tick of a period
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: infinite, period: 10t, ongoing: {none: [state.stunned]}, on_resume: execute_and_reset, modifiers: [{attribute: x, add: 1}]}
script:
  - {at: 0, apply: grow, unit: a}
  - {at: 10t, add_tag: state.stunned, unit: a}
  - {at: 10t, remove_tag: state.stunned, unit: a}
  - {at: 12t, add_tag: state.stunned, unit: a}
  - {at: 15t, remove_tag: state.stunned, unit: a}
expect:
  - {at: 10t, that: [a.x == 3]}
  - {at: 24t, that: [a.x == 4]}
  - {at: 25t, that: [a.x == 5]}
---
name: an effect that resumes early in a tick keeps that tick's execution
ironstep: 1
include: [prelude.yaml]
effects:
  stun: {duration: 10t, grants: {tags: [state.stunned]}}
  grow: {duration: infinite, period: 10t, ongoing: {none: [state.stunned]}, execute_on_apply: false, modifiers: [{attribute: x, add: 1}]}
script:
  - {at: 0, apply: stun, unit: a}
  - {at: 0, apply: grow, unit: a}
  - {at: 0, apply: grow, unit: b}
  - {at: 0, apply: stun, unit: b}
expect:
  - {at: 10t, that: [a.x == 1, b.x == 0]}
  - {at: 20t, that: [a.x == 2, b.x == 1]}
---
name: an inhibited effect counts, stacks, loses its execution and can be removed by its condition
ironstep: 1
include: [prelude.yaml]
effects:
  grow:
    duration: 10t
    period: 5t
    ongoing: [state.ready]
    remove_when: [state.dead]
    modifiers: [{attribute: x, add: 1}]
    stacking: {by: target}
    on_apply: [{call: step, with: 1}]
    on_remove: [{call: step, with: 2}]
script:
  - {at: 0, apply: grow, unit: a}
  - {at: 2t, apply: grow, unit: a}
  - {at: 3t, add_tag: state.dead, unit: a}
expect:
  - {at: 2t, that: ["stacks_of(a, grow) == 2", "instances(a, grow) == 1", "remaining(a, grow) == 10", a.x == 0]}
  - {at: 3t, that: ["instances(a, grow) == 0", a.trace == 112]}
---
name: the cues of an inhibited effect are off
ironstep: 1
include: [prelude.yaml]
effects:
  glow: {duration: 5t, ongoing: {none: [state.stunned]}, cues: [color.red]}
script:
  - {at: 0, apply: glow, unit: a}
  - {at: 1t, add_tag: state.stunned, unit: a}
  - {at: 2t, remove_tag: state.stunned, unit: a}
  - {at: 3t, cue: color.blue, unit: b}
expect:
  - {at: 0, events: [{kind: cue_started, name: color.red, count: 1}]}
  - {at: 1t, events: [{kind: cue_stopped, name: color.red, count: 1}]}
  - {at: 2t, events: [{kind: cue_started, name: color.red, count: 1}]}
  - {at: 3t, events: [{kind: cue, name: color.blue, unit: b, count: 1}]}
  - {at: 5t, events: [{kind: cue_stopped, name: color.red, count: 1}]}
---
name: conditions follow another unit, and time
ironstep: 1
include: [prelude.yaml]
effects:
  bond: {duration: infinite, remove_when: not exists(source), on_remove: [{call: step, with: 1}]}
  cheer: {duration: infinite, ongoing: source.health > 50, modifiers: [{attribute: x, add: 1}]}
  brief: {duration: infinite, remove_when: tick >= 5, on_remove: [{call: step, with: 2}]}
script:
  - {at: 0, apply: bond, source: b, unit: a}
  - {at: 0, apply: cheer, source: b, unit: a}
  - {at: 0, apply: brief, unit: a}
  - {at: 1t, change: damage, add: 50, unit: b}
  - {at: 2t, destroy: b}
expect:
  - {at: 1t, that: [a.x == 0]}
  - {at: 4t, that: [a.trace == 1]}
  - {at: 5t, that: [a.trace == 12]}
---
name: a stun of five ticks takes away five ticks of control
ironstep: 1
include: [prelude.yaml]
effects:
  stun: {duration: 5t, grants: {tags: [state.stunned]}}
abilities:
  fire: {button: attack, activation: while_held, require: {none: [state.stunned]}, on_start: [{change: starts, add: 1}]}
  bash: {timeline: [{at: 10t, apply: stun}]}
script:
  - {at: 0, grant: fire, unit: a}
  - {at: 0, grant: bash, unit: b}
  - {at: 0, activate: bash, target: a, unit: b}
inputs:
  - {at: 0, player: 0, buttons: [attack]}
expect:
  - {at: 14t, that: [a.starts == 10]}
  - {at: 19t, that: [a.starts == 15]}
