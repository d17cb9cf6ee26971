name: a kill resets the cooldown
ironstep: 2
include: ../base.yaml
abilities:
  execute: {cooldown: 30s, on_start: {change: damage, add: 60}}
units:
  headsman:
    attribute_sets: vitals
    abilities: execute
    on_event:
      on.kill: {if: caused_by(execute), change_cooldown: execute, unit: self, override: 0}
script:
  - {at: 0, spawn: headsman, as: a}
  - {at: 0, spawn: fighter, as: weak, attributes: {health: 50}}
  - {at: 0, spawn: fighter, as: strong}
  - {at: 1s, activate: execute, unit: a, target: weak}
  - {at: 2s, activate: execute, unit: a, target: strong}
  - {at: 3s, apply: strike, unit: strong, source: a}
  - {at: 3s, apply: strike, unit: strong, source: a}
expect:
  - {at: 1s, that: [weak.health == 0, "cooldown(a, execute) == 0"]}
  - {at: 2s, that: [strong.health == 40, "cooldown(a, execute) == 30s"]}
  - {at: 3s, that: [strong.health == 0, "cooldown(a, execute) == 29s"]}  # another kind of kill
