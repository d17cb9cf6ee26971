ironstep: 1
include: [../manual/prelude.yaml]
name: an instance has no time left while its first duration is evaluated
effects:
  rot: {duration: "10t + min(remaining(self, rot), 3t)", stacking: {limit: 1}}
script:
  - {at: 0, apply: rot, unit: a}
  - {at: 1t, apply: rot, unit: b}
  - {at: 8t, apply: rot, unit: a}
expect:
  - {at: 1t, that: ["remaining(a, rot) == 9", "remaining(b, rot) == 10"]}
  - {at: 8t, that: "remaining(a, rot) == 12"}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a maximum that is handed over takes nothing, though a condition reads the pool on the way
effects:
  calm: {duration: infinite, ongoing: {none: state.busy}, modifiers: {attribute: max_health, add: 100}}
  alive: {duration: infinite, ongoing: self.health > 0}
  rage: {duration: infinite, ongoing: state.busy, modifiers: {attribute: max_health, add: 100}}
script:
  - {at: 0, unit: a, do: [{apply: calm}, {apply: alive}, {apply: rage}, {change: health, override: 180}]}
  - {at: 1t, add_tag: state.busy, unit: a}
expect: {at: 1t, that: [a.max_health == 200, a.health == 180]}
