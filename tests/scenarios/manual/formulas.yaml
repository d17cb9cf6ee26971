# Formulas and arithmetic. Adding a.x, which is 0, keeps a formula from being worked out at load.
name: operators bind from or, the loosest, to unary minus
ironstep: 1
include: [prelude.yaml]
expect:
  - at: 0
    that:
      - (1 or a.x and a.x) == 1
      - (not a.x and a.x) == 0
      - (not a.x + 1 == 2) == 1
      - (a.x + 1 < 1 + 1) == 1
      - a.x + 2 + 3 * 4 == 14
      - (a.x + 2 + 3) * 4 == 20
      - -(a.x + 7) % 3 == 2
      - (1 or 0 and 0) == 1
      - (not 1 == 2) == 1
      - 2 - -3 == 5
---
name: operators of one level go left to right
ironstep: 1
include: [prelude.yaml]
expect:
  - {at: 0, that: [a.x + 10 - 3 - 2 == 5, (a.x + 12) / 2 / 3 == 2, (a.x + 2) * 3 % 4 == 2, 1 / 3 * 3 == 0.999999]}
---
name: true is one
ironstep: 1
include: [prelude.yaml]
expect:
  - at: 0
    that:
      - (a.mana > 1) + (a.mana >= 200) + (a.mana <= 200) + (a.mana != 1) + (a.mana < 200) == 4
      - (a.mana and 7) == 1
      - (a.x or 7) == 1
      - (a.mana or 7) == 1
      - (not a.mana) == 0
      - (not not a.mana) == 1
      - exists(a) == 1
---
name: and, or and if leave out what they do not need
ironstep: 1
include: [prelude.yaml]
script:
  - {at: 1t, change: seen, override: "(a.x and 1 / a.x) + (1 or 1 / a.x) + if(a.x, 1 / a.x, 5)", unit: a}
  - {at: 1t, change: seen, add: "(0 and 1 / 0) + if(1, 10, 1 / 0)", unit: a}
expect:
  - {at: 1t, that: [a.seen == 16], events: [{kind: fault, count: 0}]}
---
name: a remainder has the sign of the divisor
ironstep: 1
include: [prelude.yaml]
expect:
  - {at: 0, that: [(a.x + 7) % 3 == 1, (a.x - 7) % 3 == 2, (a.x + 7) % -3 == -2, (a.x - 7) % -3 == -1, 5.5 % 2 == 1.5]}
---
name: numbers are decimal, and round to the nearest millionth with halves away from zero
ironstep: 1
include: [prelude.yaml]
expect:
  - at: 0
    that:
      - (a.x + 500) * 1.1 == 550
      - (a.x + 2) / 3 == 0.666667
      - (a.x - 2) / 3 == -0.666667
      - (a.x + 0.000001) * 0.5 == 0.000001
      - (a.x - 0.000001) / 2 == -0.000001
      - 0.1234564 == 0.123456
      - 0.1234565 == 0.123457
---
name: arithmetic saturates at the same magnitude on both sides
ironstep: 1
include: [prelude.yaml]
script:
  - {at: 0, change: x, override: 9000000000000, unit: a}
  - {at: 0, change: power, override: a.x * a.x, unit: a}
  - {at: 0, change: armor, override: -a.x - a.x, unit: a}
expect:
  - {at: 0, that: [a.power == 9223372036854.775807, a.armor == -a.power, a.power + 1 == a.power]}
---
name: the functions of maths
ironstep: 1
include: [prelude.yaml]
expect:
  - at: 0
    that:
      - min(a.mana, 3) == 3 and max(a.mana, 3) == 200 and abs(-a.mana) == 200
      - floor(a.x - 1.5) == -2 and ceil(a.x - 1.5) == -1 and floor(a.x + 1.5) == 1 and ceil(a.x + 1.000001) == 2
      - round(a.x + 2.5) == 3 and round(a.x - 2.5) == -3 and round(a.x + 2.499999) == 2
      - sqrt(a.x + 2) == 1.414214 and sqrt(a.x + 3) == 1.732051 and sqrt(a.x) == 0
      - pow(a.x + 2, 10) == 1024 and pow(a.x - 2, 3) == -8 and pow(a.mana, 0) == 1 and pow(a.x + 2, -2) == 0.25
      - pow(a.x + 9, 0.5) == 3
      - clamp(a.mana, 0, 10) == 10 and clamp(a.x, 1, 10) == 1 and clamp(a.x + 5, 1, 10) == 5
---
name: in clamp the low bound wins
ironstep: 1
include: [prelude.yaml]
expect:
  - {at: 0, that: ["clamp(a.x, 10, 5) == 10", "clamp(a.mana, 10, 5) == 10", "clamp(7, 10, 5) == 10"]}
---
name: a whole power is that many rounded multiplications
ironstep: 1
include: [prelude.yaml]
# 1.5 to the 7th is 17.0859375, which rounds up; in one rounding the 8th would end in 906.
effects:
  buff: {duration: infinite, modifiers: [{attribute: x, compound: 1.5}], stacking: {by: target}}
script:
  - {at: 0, change: x, override: 1, unit: a}
  - {at: 0, apply: buff, stacks: 8, unit: a}
expect:
  - {at: 0, that: ["pow(1.5, 8) == 25.628907", a.x == 25.628907]}
---
name: outside its domain a function gives zero and a fault, which fails no scenario
ironstep: 1
include: [prelude.yaml]
script:
  - {at: 1t, change: seen, override: 1 + sqrt(a.x - 1), unit: a}
  - {at: 2t, change: seen, override: "2 + pow(-8, 0.5)", unit: a}
  - {at: 3t, change: seen, override: 3 + 5 / 0, unit: a}
  - {at: 4t, change: seen, override: 4 + 5 % a.x, unit: a}
  - {at: 5t, change: seen, override: "5 + pow(a.x, -1)", unit: a}
  - {at: 6t, change: seen, override: "6 + random(9, 1) + random(10, 10)", unit: a}
expect:
  - {at: 1t, that: [a.seen == 1], events: [{kind: fault, flag: domain, count: 1}]}
  - {at: 2t, that: [a.seen == 2], events: [{kind: fault, flag: domain, count: 1}]}
  - {at: 3t, that: [a.seen == 3], events: [{kind: fault, flag: divide_by_zero, count: 1}]}
  - {at: 4t, that: [a.seen == 4], events: [{kind: fault, flag: divide_by_zero, count: 1}]}
  - {at: 5t, that: [a.seen == 5], events: [{kind: fault, count: 1}]}
  - {at: 6t, that: [a.seen == 16], events: [{kind: fault, flag: domain, count: 1}]}
---
name: times are counted in ticks of the including file's rate, and only a time key rounds them
ironstep: 1
include: [prelude.yaml]
tick_rate: 20
effects:
  buff: {duration: 1s + 125ms}
script:
  - {at: 0.5s, apply: buff, unit: a}
expect:
  - {at: 9t, that: ["instances(a, buff) == 0", 1s == 20, 125ms == 2.5, 12t == 12]}
  - {at: 10t, that: [tick == 10, "remaining(a, buff) == 23"]}
---
name: a positive time is at least one tick
ironstep: 1
include: [prelude.yaml]
effects:
  blink: {duration: 1ms}
abilities:
  cast: {cooldown: 1ms, duration: 1ms, timeline: [{at: 1ms, change: hits, add: 1}]}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
  - {at: 0, apply: blink, unit: a}
  - {at: 1ms, change: x, add: 1, unit: a}
expect:
  - {at: 0, that: ["remaining(a, blink) == 1", "cooldown(a, cast) == 1", "active(a, cast)", a.hits == 0, a.x == 0]}
  - {at: 1t, that: ["instances(a, blink) == 0", "cooldown(a, cast) == 0", "not active(a, cast)", a.hits == 1, a.x == 1]}
---
name: a time that reads something needs no unit
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: level * 10}
  other: {duration: self.mana / 3}
script:
  - {at: 0, apply: buff, level: 2, unit: a}
  - {at: 0, apply: other, unit: a}
expect:
  - {at: 0, that: ["remaining(a, buff) == 20", "remaining(a, other) == 67"]}
---
name: counts round to the nearest whole
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: infinite, stacking: {by: target, limit: 4.5}}
script:
  - {at: 0, apply: buff, stacks: 2.5, unit: a}
  - {at: 1t, remove: buff, stacks: 1.4, unit: a}
  - {at: 2t, apply: buff, stacks: 10, unit: a}
expect:
  - {at: 0, that: ["stacks_of(a, buff) == 3"]}
  - {at: 1t, that: ["stacks_of(a, buff) == 2"]}
  - {at: 2t, that: ["stacks_of(a, buff) == 5"]}
---
name: random includes its low end and never its high one
ironstep: 1
include: [prelude.yaml]
effects:
  roll:
    duration: 199t
    period: 1t
    modifiers: [{attribute: x, override: "random(5, 5.000002)"}]
    on_execute: [{change: hits, add: self.x == 5}, {change: seen, add: self.x == 5.000001}]
script:
  - {at: 0, apply: roll, unit: a}
expect:
  - {at: 199t, that: [a.hits + a.seen == 200, a.hits > 50, a.seen > 50]}
---
name: chance runs from never at zero to always at one
ironstep: 1
include: [prelude.yaml]
effects:
  never: {chance: 0, modifiers: [{attribute: x, add: 1}]}
  always: {chance: 1, modifiers: [{attribute: power, add: 1}]}
  quarter: {chance: 0.25, modifiers: [{attribute: armor, add: 1}]}
  roll: {duration: 999t, period: 1t, on_execute: [{apply: never}, {apply: always}, {apply: quarter}]}
script:
  - {at: 0, apply: roll, unit: a}
expect:
  - {at: 999t, that: [a.x == 0, a.power == 1000, a.armor > 180, a.armor < 320]}
---
name: a curve is linear between its points, flat outside, and rounds once
ironstep: 1
include: [prelude.yaml]
curves:
  growth: {5: 30, 1: 10, 7: 0}
  steep: {0: 0, 3: 3000000}
  level: {2: 9}
expect:
  - at: 0
    that:
      - curve(growth, -4) == 10 and curve(growth, 1) == 10 and curve(growth, 2) == 15 and curve(growth, 5) == 30
      - curve(growth, 6.5) == 7.5 and curve(growth, 99) == 0
      - curve(steep, 1) == 1000000
      - curve(level, 0) == 9 and curve(level, 5) == 9
---
name: a missing parameter is a fault, and abilities and attribute hooks have none
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{change: seen, override: 1 + param.amount, unit: a}]}
effects:
  gift: {modifiers: [{attribute: watched, add: param.amount}]}
units:
  watcher: {attributes: {watched: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 1t, apply: gift, unit: c}
  - {at: 2t, apply: gift, params: {amount: 0}, unit: c}
  - {at: 3t, apply: gift, params: {amount: 5}, unit: c}
expect:
  - {at: 1t, events: [{kind: fault, flag: missing_param, count: 1}]}
  - {at: 2t, events: [{kind: fault, count: 0}]}
  - {at: 3t, that: [c.watched == 5, a.seen == 1], events: [{kind: fault, flag: missing_param, count: 1}]}
---
name: remaining is the longest, zero for none and the largest number for infinite
ironstep: 1
include: [prelude.yaml]
effects:
  buff: {duration: param.time}
  endless: {duration: infinite}
script:
  - {at: 1t, apply: buff, params: {time: 10t}, unit: a}
  - {at: 1t, apply: buff, params: {time: 30t}, unit: a}
  - {at: 1t, apply: buff, params: {time: 20t}, unit: a}
  - {at: 1t, apply: endless, unit: a}
expect:
  - {at: 0, that: ["remaining(a, buff) == 0"]}
  - {at: 5t, that: ["remaining(a, buff) == 26", "remaining(a, endless) == 9223372036854.775807"]}
---
name: everything read of a unit that is gone is zero
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {duration: infinite, cooldown: 1s}
effects:
  buff: {duration: infinite, grants: {tags: [color.red], abilities: [cast]}}
script:
  - {at: 0, apply: buff, unit: b}
  - {at: 0, activate: cast, unit: b}
  - {at: 1t, destroy: b}
  - {at: 1t, change: seen, override: "1 + b.mana + exists(b) + has(b, color) + active(b, cast)", unit: a}
expect:
  - at: 1t
    that:
      - a.seen == 1
      - b.mana == 0 and base(b.mana) == 0 and count(b, color) == 0
      - stacks_of(b, buff) == 0 and instances(b, buff) == 0 and remaining(b, buff) == 0
      - granted(b, cast) == 0 and active(b, cast) == 0 and cooldown(b, cast) == 0
