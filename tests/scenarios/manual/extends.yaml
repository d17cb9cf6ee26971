name: a child has its own cooldown, and an inherited formula reads its own param
ironstep: 2
vars: {dealt: 0}
abilities:
  heavy: {extends: light, params: {power: 30}}
  light: {params: {power: 10}, cooldown: 1s, on_start: {set: self.dealt, add: param.power}}
units: {fighter: {abilities: [light, heavy]}}
script:
  - {at: 0, spawn: fighter, as: a}
  - {at: 1t, unit: a, activate: light}
  - {at: 2t, unit: a, activate: heavy}
  - {at: 3t, unit: a, activate: heavy}
expect:
  - {at: 1t, that: [a.dealt == 10, "cooldown(a, heavy) == 0"]}
  - {at: 3t, that: [a.dealt == 40, light.power == 10, heavy.power == 30]}
---
name: a child effect is not an instance of its parent
ironstep: 2
attributes: {speed: {}}
effects:
  slow: {duration: 1s, vars: {by: 1}, stacking: {limit: 1}, modifiers: {attribute: speed, add: -by}}
  crawl: {extends: slow, vars: {by: 3}}
units: {runner: {attributes: {speed: 10}}}
script:
  - {at: 0, spawn: runner, as: a}
  - {at: 0, unit: a, apply: slow}
  - {at: 0, unit: a, apply: crawl}
expect: {at: 1t, that: [a.speed == 6, "instances(a, slow) == 1", "instances(a, crawl) == 1"]}
---
name: a tag that both name is held once, and a child is not its parent's type
ironstep: 2
tags: [human]
units: {soldier: {tags: human}, guard: {extends: soldier, tags: human}}
script: {at: 0, spawn: guard, as: a}
expect: {at: 0, that: ["count(a, human) == 1", a.type != soldier]}
