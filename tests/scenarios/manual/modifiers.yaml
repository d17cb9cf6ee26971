# How held modifiers make a current value.
name: the formula is worked left to right
ironstep: 1
include: [prelude.yaml]
effects:
  thirds: {duration: infinite, modifiers: [{attribute: x, divide: 3}, {attribute: x, multiply: 3}]}
  late: {duration: infinite, modifiers: [{attribute: x, compound: 3}, {attribute: x, divide: 3}]}
script:
  - {at: 0, change: x, override: 1, unit: a}
  - {at: 0, change: x, override: 1, unit: b}
  - {at: 0, apply: thirds, unit: a}
  - {at: 0, apply: late, unit: b}
expect:
  - {at: 0, that: [a.x == 1, b.x == 0.999999]}
---
name: the compound product is formed first, oldest first
ironstep: 1
include: [prelude.yaml]
# 0.001 x 0.0015 rounds to 0.000002, and loses nothing if 1000 has come before.
effects:
  scale: {duration: infinite, modifiers: [{attribute: x, compound: param.by}]}
script:
  - {at: 0, change: x, override: 1000, unit: a}
  - {at: 0, change: x, override: 1000, unit: b}
  - {at: 0, apply: scale, params: {by: 0.001}, unit: a}
  - {at: 0, apply: scale, params: {by: 0.0015}, unit: a}
  - {at: 0, apply: scale, params: {by: 1000}, unit: a}
  - {at: 0, apply: scale, params: {by: 1000}, unit: b}
  - {at: 0, apply: scale, params: {by: 0.0015}, unit: b}
  - {at: 0, apply: scale, params: {by: 0.001}, unit: b}
expect:
  - {at: 0, that: [a.x == 2, b.x == 1.5]}
---
name: summed multipliers and divisors have no floor
ironstep: 1
include: [prelude.yaml]
effects:
  slow: {duration: infinite, modifiers: [{attribute: mana, multiply: 0.4}], stacking: {by: target}}
  odd: {duration: infinite, modifiers: [{attribute: mana, divide: 0.5}], stacking: {by: target}}
script:
  - {at: 0, apply: slow, stacks: 2, unit: a}
  - {at: 0, apply: odd, stacks: 3, unit: b}
expect:
  - {at: 0, that: [a.mana == -40, b.mana == -400]}
---
name: each channel's result is the next one's base, and an override replaces only its own
ironstep: 1
include: [prelude.yaml]
effects:
  late: {duration: infinite, modifiers: [{attribute: mana, multiply: 2, channel: 7}, {attribute: mana, add: 1, channel: 7}]}
  middle: {duration: infinite, modifiers: [{attribute: mana, multiply: 2}, {attribute: mana, add_final: 5}]}
  early: {duration: infinite, modifiers: [{attribute: mana, add_final: -100, channel: -1}]}
  fixed: {duration: infinite, modifiers: [{attribute: mana, override: 10}]}
script:
  - {at: 0, apply: late, unit: a}
  - {at: 0, apply: middle, unit: a}
  - {at: 0, apply: early, unit: a}
  - {at: 1t, apply: fixed, unit: a}
expect:
  - {at: 0, that: [a.mana == 412]}
  - {at: 1t, that: [a.mana == 22]}
---
name: the strongest is the furthest from no effect, on either side
ironstep: 1
include: [prelude.yaml]
effects:
  mixed:
    duration: infinite
    modifiers:
      - {attribute: x, add: -20, group: g}
      - {attribute: x, add: 15, group: g}
      - {attribute: mana, multiply: 0.5, group: g}
      - {attribute: mana, multiply: 1.4, group: g}
      - {attribute: max_health, compound: 1.6, group: g}
      - {attribute: max_health, compound: 0.5, group: g}
      - {attribute: power, add_final: -3, group: g}
      - {attribute: power, add_final: 2, group: g}
      - {attribute: armor, add: 10}
      - {attribute: armor, divide: 0.5, group: g}
      - {attribute: armor, divide: 1.25, group: g}
script:
  - {at: 0, apply: mixed, unit: a}
expect:
  - {at: 0, that: [a.x == -20, a.mana == 100, a.max_health == 160, a.power == -3, a.armor == 20]}
---
name: the strongest is judged after stacks, and within a channel
ironstep: 1
include: [prelude.yaml]
effects:
  small: {duration: infinite, modifiers: [{attribute: x, add: 4, group: g}], stacking: {by: target}}
  large: {duration: infinite, modifiers: [{attribute: x, add: 10, group: g}]}
  later: {duration: infinite, modifiers: [{attribute: x, add: 1, group: g, channel: 1}]}
script:
  - {at: 0, apply: small, stacks: 2, unit: a}
  - {at: 0, apply: large, unit: a}
  - {at: 1t, apply: small, unit: a}
  - {at: 2t, apply: later, unit: a}
expect:
  - {at: 0, that: [a.x == 10]}
  - {at: 1t, that: [a.x == 12]}
  - {at: 2t, that: [a.x == 13]}
---
name: ties and overrides go to the last instance created, not the last stacked
ironstep: 1
include: [prelude.yaml]
effects:
  first:
    duration: infinite
    scale_with_stacks: false
    modifiers: [{attribute: x, add: 5, group: g}, {attribute: power, override: 1}]
    stacking: {by: target}
  second: {duration: infinite, modifiers: [{attribute: x, add: -5, group: g}, {attribute: power, override: 2}]}
script:
  - {at: 0, apply: first, unit: a}
  - {at: 0, apply: second, unit: a}
  - {at: 1t, apply: first, unit: a}
expect:
  - {at: 1t, that: [a.x == -5, a.power == 2]}
---
name: within an instance they go to the last written
ironstep: 1
include: [prelude.yaml]
effects:
  both:
    duration: infinite
    modifiers:
      - {attribute: x, add: 5, group: g}
      - {attribute: x, add: -5, group: g}
      - {attribute: power, override: 9, group: g}
      - {attribute: power, override: 2, group: g}
script:
  - {at: 0, apply: both, unit: a}
expect:
  - {at: 0, that: [a.x == -5, a.power == 2]}
---
name: an override that resumes is as old as its instance
ironstep: 1
include: [prelude.yaml]
effects:
  first: {duration: infinite, ongoing: [state.ready], modifiers: [{attribute: x, override: 1}]}
  second: {duration: infinite, modifiers: [{attribute: x, override: 2}]}
script:
  - {at: 0, apply: first, unit: a}
  - {at: 0, apply: second, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 2t, remove: second, unit: a}
expect:
  - {at: 1t, that: [a.x == 2]}
  - {at: 2t, that: [a.x == 1]}
---
name: a held modifier follows live values through a chain, at once
ironstep: 1
include: [prelude.yaml]
effects:
  link:
    duration: infinite
    modifiers: [{attribute: x, add: self.armor * 2}, {attribute: armor, add: source.power + base(source.armor)}]
  boost: {duration: 5t, modifiers: [{attribute: power, add: 100}, {attribute: armor, add: 1000}]}
script:
  - {at: 0, apply: link, source: b, unit: a}
  - {at: 1t, change: power, override: 3, unit: b}
  - {at: 1t, change: seen, override: a.x, unit: a}
  - {at: 2t, change: armor, override: 4, unit: b}
  - {at: 3t, apply: boost, unit: b}
  - {at: 9t, destroy: b}
  - {at: 9t, change: seen, override: a.x, unit: a}
expect:
  - {at: 1t, that: [a.seen == 6]}
  - {at: 2t, that: [a.x == 14]}
  - {at: 3t, that: [a.x == 214]}
  - {at: 8t, that: [a.x == 14]}
  - {at: 9t, that: [a.x == 0, a.seen == 0]}
---
name: a held modifier follows tags, effects, grants and runs
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: 2t}
effects:
  mark: {duration: infinite, stacking: {by: target}}
  link:
    duration: infinite
    modifiers:
      - {attribute: x, add: "count(self, color) + 10 * stacks_of(source, mark)"}
      - {attribute: x, add: "100 * granted(b, cast) + 1000 * active(b, cast)"}
script:
  - {at: 0, apply: link, source: b, unit: a}
  - {at: 1t, add_tag: color.red, unit: a}
  - {at: 2t, add_tag: color.red, unit: a}
  - {at: 3t, apply: mark, stacks: 3, unit: b}
  - {at: 4t, remove: mark, stacks: 1, unit: b}
  - {at: 5t, grant: cast, unit: b}
  - {at: 6t, activate: cast, unit: b}
expect:
  - {at: 2t, that: [a.x == 2]}
  - {at: 3t, that: [a.x == 32]}
  - {at: 4t, that: [a.x == 22]}
  - {at: 5t, that: [a.x == 122]}
  - {at: 6t, that: [a.x == 1122]}
  - {at: 8t, that: [a.x == 122]}
---
name: a held modifier follows time
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {cooldown: 4t}
effects:
  fade:
    duration: 10t
    modifiers:
      - {attribute: x, add: "remaining(self, fade)"}
      - {attribute: power, add: tick}
      - {attribute: armor, add: "cooldown(self, cast)"}
script:
  - {at: 0, apply: fade, unit: a}
  - {at: 0, grant: cast, unit: a}
  - {at: 1t, activate: cast, unit: a}
  - {at: 3t, change: seen, override: a.x, unit: a}
expect:
  - {at: 0, that: [a.x == 10]}
  - {at: 1t, that: [a.armor == 4]}
  - {at: 3t, that: [a.x == 7, a.seen == 7, a.power == 3, a.armor == 2]}
  - {at: 10t, that: [a.x == 0, a.power == 0, a.armor == 0]}
---
name: a held modifier's condition is live
ironstep: 1
include: [prelude.yaml]
effects:
  rage:
    duration: infinite
    modifiers:
      - {attribute: x, add: 5, if: self.health < 50}
      - {attribute: power, override: 9, if: "has(self, state.ready)"}
      - {attribute: armor, add: 1, group: g}
      - {attribute: armor, add: 7, group: g, if: self.health < 50}
script:
  - {at: 0, apply: rage, unit: a}
  - {at: 1t, change: damage, add: 60, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 2t, change: health, add: 60, unit: a}
expect:
  - {at: 0, that: [a.x == 0, a.power == 0, a.armor == 1]}
  - {at: 1t, that: [a.x == 5, a.power == 9, a.armor == 7]}
  - {at: 2t, that: [a.x == 0, a.armor == 1]}
---
name: a live read of the attribute itself gives its base, with a fault
ironstep: 1
include: [prelude.yaml]
effects:
  loop: {duration: infinite, modifiers: [{attribute: mana, add: self.mana * 0.5}]}
  plain: {duration: infinite, modifiers: [{attribute: mana, add: base(self.mana) * 0.5}]}
script:
  - {at: 1t, apply: loop, unit: a}
  - {at: 2t, apply: plain, unit: b}
  - {at: 3t, change: mana, override: 10, unit: a}
expect:
  - {at: 1t, that: [a.mana == 300], events: [{kind: fault, flag: cycle}]}
  - {at: 2t, that: [b.mana == 300], events: [{kind: fault, count: 0}]}
  - {at: 3t, that: [a.mana == 15]}
---
name: every read on a cycle gives a base, and reads off it give current values
ironstep: 1
include: [prelude.yaml]
effects:
  one: {duration: infinite, modifiers: [{attribute: x, add: self.power}]}
  two: {duration: infinite, modifiers: [{attribute: power, add: self.x}]}
  outside: {duration: infinite, modifiers: [{attribute: armor, add: self.x}]}
script:
  - {at: 0, change: x, override: 1, unit: a}
  - {at: 0, change: power, override: 10, unit: a}
  - {at: 0, apply: outside, unit: a}
  - {at: 0, apply: one, unit: a}
  - {at: 1t, apply: two, unit: a}
  - {at: 2t, remove: one, unit: a}
expect:
  - {at: 1t, that: [a.x == 11, a.power == 11, a.armor == 11], events: [{kind: fault, flag: cycle}]}
  - {at: 2t, that: [a.x == 1, a.power == 11, a.armor == 1]}
---
name: a cycle may pass through two units, and breaking it makes reads live again
ironstep: 1
include: [prelude.yaml]
effects:
  link: {duration: infinite, modifiers: [{attribute: x, add: source.x}]}
  flat: {duration: infinite, modifiers: [{attribute: x, add: 100}]}
script:
  - {at: 0, change: x, override: 1, unit: a}
  - {at: 0, change: x, override: 10, unit: b}
  - {at: 0, apply: flat, unit: b}
  - {at: 0, apply: link, source: b, unit: a}
  - {at: 1t, apply: link, source: a, unit: b}
  - {at: 2t, remove: link, unit: b}
expect:
  - {at: 0, that: [a.x == 111, b.x == 110]}
  - {at: 1t, that: [a.x == 11, b.x == 111]}
  - {at: 2t, that: [a.x == 111, b.x == 110]}
---
name: two effects that could form a cycle form none on different units
ironstep: 1
include: [prelude.yaml]
effects:
  one: {duration: infinite, modifiers: [{attribute: x, add: self.power}, {attribute: power, add: 5}]}
  two: {duration: infinite, modifiers: [{attribute: power, add: self.x}, {attribute: x, add: 7}]}
script:
  - {at: 1t, apply: one, unit: a}
  - {at: 1t, apply: two, unit: b}
expect:
  - {at: 1t, that: [a.x == 5, b.power == 7], events: [{kind: fault, count: 0}]}
---
name: on a base compound multiplies, add_final adds, and groups, channels and dividing by zero do nothing
ironstep: 1
include: [prelude.yaml]
effects:
  once:
    modifiers:
      - {attribute: x, add_final: 3, channel: 5}
      - {attribute: x, compound: 2}
      - {attribute: x, add: 1, group: g}
      - {attribute: x, add: 2, group: g}
      - {attribute: x, divide: 0}
      - {attribute: x, divide: 2}
script:
  - {at: 0, apply: once, unit: a}
  - {at: 1t, change: x, divide: 0, unit: a}
expect:
  - {at: 1t, that: [base(a.x) == 4.5]}
---
name: on a base each modifier is written and clamped, and its hooks run, before the next
ironstep: 1
include: [prelude.yaml]
attributes:
  life: {default: 10, min: 0, on_min: [{change: power, add: 5}]}
effects:
  once: {modifiers: [{attribute: life, add: -50}, {attribute: life, add: self.power}]}
units:
  mortal: {attributes: {life: default, power: 0}}
script:
  - {at: 0, spawn: mortal, as: c}
  - {at: 0, apply: once, unit: c}
expect:
  - {at: 0, that: [c.life == 5]}
---
name: executions scale with stacks, each operation in its way
ironstep: 1
include: [prelude.yaml]
effects:
  grow:
    duration: 1s
    period: 1s
    modifiers:
      - {attribute: x, add_final: 2}
      - {attribute: mana, multiply: 1.5}
      - {attribute: max_health, compound: 2}
      - {attribute: power, override: 50}
      - {attribute: power, divide: 1.5}
    on_execute: [{change: executes, add: 1}]
    stacking: {by: target}
  flat: {duration: 1s, period: 1s, scale_with_stacks: false, modifiers: [{attribute: x, add: 2}], stacking: {by: target}}
script:
  - {at: 0, apply: grow, stacks: 3, unit: a}
  - {at: 0, apply: flat, stacks: 3, unit: b}
expect:
  - {at: 0, that: [a.x == 6, a.mana == 500, a.max_health == 800, a.power == 20, a.executes == 1, b.x == 2]}
---
name: an instant effect, and one with no stacking, take the stacks that they are given
ironstep: 1
include: [prelude.yaml]
effects:
  once: {modifiers: [{attribute: x, add: 2}]}
  lasting: {duration: infinite, modifiers: [{attribute: power, add: 2}]}
script:
  - {at: 0, apply: once, stacks: 3, unit: a}
  - {at: 0, apply: lasting, stacks: 3, unit: a}
expect:
  - {at: 0, that: [a.x == 6, a.power == 6, "instances(a, lasting) == 1", "stacks_of(a, lasting) == 3"]}
