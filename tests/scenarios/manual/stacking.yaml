# Stacks, their clocks and their limit.
name: by source each source has its own instance and limit
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: 10t, modifiers: [{attribute: x, add: 1}], grants: {tags: [color.red]}, stacking: {by: source, limit: 2}}
script:
  - {at: 0, apply: buff, stacks: 3, unit: a}
  - {at: 5t, apply: buff, source: b, unit: a}
  - {at: 5t, apply: buff, source: b, unit: a}
expect:
  - {at: 5t, that: ["instances(a, buff) == 2", "stacks_of(a, buff) == 4", a.x == 4, "count(a, color.red) == 2"]}
  - {at: 10t, that: ["stacks_of(a, buff) == 2"]}
---
name: remove takes stacks from the oldest instance first, and leaves the clocks alone
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: 10t, modifiers: [{attribute: x, add: level}], stacking: {by: source, limit: none}, on_remove: [{call: step, with: level}]}
script:
  - {at: 0, apply: buff, stacks: 2, level: 1, unit: a}
  - {at: 1t, apply: buff, stacks: 3, level: 7, source: b, unit: a}
  - {at: 2t, remove: buff, stacks: 0, unit: a}
  - {at: 3t, remove: buff, stacks: 3, unit: a}
expect:
  - {at: 2t, that: [a.x == 23]}
  - {at: 3t, that: [a.x == 14, a.trace == 1, "remaining(a, buff) == 8"]}
---
name: a lower level is refused before overflow
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: infinite, stacking: {limit: 1, level: highest, overflow: clear}, on_overflow: [{call: step, with: 9}], on_apply: [{call: step, with: 1}]}
script:
  - {at: 0, apply: buff, level: 2, unit: a}
  - {at: 1t, apply: buff, level: 1, unit: a}
expect:
  - {at: 1t, that: [a.trace == 1, "stacks_of(a, buff) == 1"]}
---
name: stacks past the limit are dropped without overflow
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: infinite, stacking: {limit: 3, overflow: clear}, on_overflow: [{call: step, with: 9}], on_apply: [{call: step, with: 1}]}
script:
  - {at: 0, apply: buff, stacks: 2, unit: a}
  - {at: 0, apply: buff, stacks: 5, unit: a}
  - {at: 0, apply: buff, stacks: 5, unit: b}
expect:
  - {at: 0, that: [a.trace == 111, "stacks_of(a, buff) == 3", "stacks_of(b, buff) == 3"]}
---
name: clear runs on_overflow, on_remove and on_end, and neither removes nor on_apply
ironstep: 1
include: [prelude.yaml]
effects:
  poison: {tags: [debuff.poison], duration: infinite}
  buff: {duration: infinite, removes: [debuff], stacking: {limit: 1, overflow: clear}, on_apply: [{call: step, with: 1}], on_overflow: [{call: step, with: 2}], on_remove: [{call: step, with: 3}], on_end: [{call: step, with: 4}]}
script:
  - {at: 0, apply: buff, unit: a}
  - {at: 0, apply: poison, unit: a}
  - {at: 1t, apply: buff, unit: a}
expect:
  - {at: 1t, that: [a.trace == 1234, "instances(a, poison) == 1"]}
---
name: an allowed overflow is a re-application like any other
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: 1s, period: 1s, stacking: {limit: 1}, on_overflow: [{call: step, with: 1}], on_execute: [{call: step, with: level}], on_apply: [{call: step, with: 3}]}
script:
  - {at: 0, apply: grow, level: 7, unit: a}
  - {at: 1t, apply: grow, level: 2, unit: a}
expect:
  - {at: 1t, that: [a.trace == 73123]}
---
name: a denied overflow may take its own effect away
ironstep: 1
include: [prelude.yaml]
effects:
  charge: {duration: infinite, stacking: {limit: 2, overflow: deny}, on_overflow: [{remove: charge}], on_end: [{call: step, with: 1}]}
script:
  - {at: 0, apply: charge, stacks: 2, unit: a}
  - {at: 1t, apply: charge, unit: a}
expect:
  - {at: 1t, that: ["instances(a, charge) == 0", a.trace == 1]}
---
name: duration and period are evaluated at each application, after its stacks are added
ironstep: 1
include: [prelude.yaml]
effects:
  grow:
    duration: stacks * 20t
    period: 12t / stacks
    execute_on_apply: false
    stacking: {by: target}
    on_execute: [{change: executes, add: 1}]
script:
  - {at: 0, apply: grow, unit: a}
  - {at: 5t, apply: grow, stacks: 2, unit: a}
  - {at: 10t, remove: grow, stacks: 2, unit: a}
expect:
  - {at: 5t, that: ["remaining(a, grow) == 60"]}
  - {at: 8t, that: [a.executes == 0]}
  - {at: 9t, that: [a.executes == 1]}
  - {at: 17t, that: [a.executes == 3, "remaining(a, grow) == 48"]}
---
name: a kept period keeps its next execution, and then runs at the new length
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: infinite, period: param.every, execute_on_apply: false, stacking: {period: keep}, on_execute: [{change: executes, add: 1}]}
script:
  - {at: 0, apply: grow, params: {every: 10t}, unit: a}
  - {at: 1t, apply: grow, params: {every: 2t}, unit: a}
expect:
  - {at: 9t, that: [a.executes == 0]}
  - {at: 12t, that: [a.executes == 2]}
---
name: times are not evaluated again between applications
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: self.power * 2, period: self.power, stacking: {expire: one}, on_execute: [{change: executes, add: 1}]}
script:
  - {at: 0, change: power, override: 5, unit: a}
  - {at: 0, apply: grow, stacks: 2, unit: a}
  - {at: 1t, change: power, override: 1, unit: a}
expect:
  - {at: 10t, that: [a.executes == 3, "remaining(a, grow) == 10", "stacks_of(a, grow) == 1"]}
---
name: a refresh may shorten an effect
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: param.time, stacking: {by: target}}
script:
  - {at: 0, apply: buff, params: {time: 100t}, unit: a}
  - {at: 1t, apply: buff, params: {time: 5t}, unit: a}
expect:
  - {at: 5t, that: ["remaining(a, buff) == 1"]}
  - {at: 6t, that: ["instances(a, buff) == 0"]}
---
name: max_duration caps the time left after extending, and not a first application
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: param.time, stacking: {duration: extend, max_duration: 15t}}
script:
  - {at: 0, apply: buff, params: {time: 10t}, unit: a}
  - {at: 2t, apply: buff, params: {time: 10t}, unit: a}
  - {at: 12t, apply: buff, params: {time: 9t}, unit: a}
  - {at: 0, apply: buff, params: {time: 40t}, unit: b}
  - {at: 2t, apply: buff, params: {time: 1t}, unit: b}
expect:
  - {at: 0, that: ["remaining(b, buff) == 40"]}
  - {at: 2t, that: ["remaining(a, buff) == 15", "remaining(b, buff) == 15"]}
  - {at: 12t, that: ["remaining(a, buff) == 14"]}
---
name: one restarts the last duration and leaves the period alone, with no hook until the last stack
ironstep: 1
include: [prelude.yaml]
effects:
  grow:
    duration: param.time
    period: 4t
    execute_on_apply: false
    modifiers: [{attribute: x, add: 1}]
    stacking: {expire: one, duration: keep, period: keep}
    on_expire: [{call: step, with: stacks}]
    on_remove: [{call: step, with: 9}]
    on_end: [{call: step, with: 2}]
script:
  - {at: 0, apply: grow, params: {time: 6t}, unit: a}
  - {at: 1t, apply: grow, params: {time: 3t}, unit: a}
expect:
  - {at: 6t, that: [a.x == 2, "remaining(a, grow) == 3", a.trace == 0]}
  - {at: 8t, that: [a.x == 3]}
  - {at: 9t, that: [a.trace == 12]}
---
name: never restarts the last duration, not the extended one, and leaves the period alone
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: 5t, period: 4t, modifiers: [{attribute: x, add: 1}], stacking: {limit: 1, expire: never, duration: extend, period: keep}}
script:
  - {at: 0, apply: grow, unit: a}
  - {at: 0, apply: grow, unit: a}
expect:
  - {at: 10t, that: ["remaining(a, grow) == 5", a.x == 3]}
  - {at: 12t, that: [a.x == 4]}
---
name: a re-stack executes even if the period did in that tick
ironstep: 1
include: [prelude.yaml]
effects:
  grow: {duration: 20t, period: 5t, modifiers: [{attribute: x, add: 1}], stacking: {by: target}}
script:
  - {at: 0, apply: grow, unit: a}
  - {at: 5t, apply: grow, unit: a}
expect:
  - {at: 5t, that: [a.x == 4]}
  - {at: 10t, that: [a.x == 6]}
---
name: a refresh from on_execute saves the effect in its last tick
ironstep: 1
include: [prelude.yaml]
effects:
  grow:
    duration: 5t
    period: 5t
    execute_on_apply: false
    stacking: {limit: 1}
    on_execute: [{call: step, with: 1}, {apply: grow, if: tick == 5}]
    on_expire: [{call: step, with: 2}]
script:
  - {at: 0, apply: grow, unit: a}
expect:
  - {at: 5t, that: [a.trace == 1, "remaining(a, grow) == 5"]}
  - {at: 10t, that: [a.trace == 112]}
---
name: an application in the tick of expiry makes a new instance
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: 5t, stacking: {by: target}, on_end: [{call: step, with: 1}]}
script:
  - {at: 0, apply: buff, stacks: 3, unit: a}
  - {at: 5t, apply: buff, unit: a}
expect:
  - {at: 5t, that: ["stacks_of(a, buff) == 1", a.trace == 1]}
---
name: a re-stack does not grant anew
ironstep: 1
include: [prelude.yaml]
abilities:
  gift: {activation: on_grant, duration: infinite, on_start: [{call: step, with: 1}], on_end: [{call: step, with: 2}]}
effects:
  buff: {duration: 5t, grants: {abilities: [gift]}, stacking: {expire: one}}
script:
  - {at: 0, apply: buff, unit: a}
  - {at: 1t, apply: buff, unit: a}
expect:
  - {at: 10t, that: [a.trace == 1]}
  - {at: 11t, that: [a.trace == 12]}
