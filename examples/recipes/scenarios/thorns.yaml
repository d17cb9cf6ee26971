name: thorns against thorns
ironstep: 2
include: ../base.yaml
tags: [reflected]
effects:
  prick: {modifiers: {attribute: damage, add: param.amount}}
  thorns:
    duration: infinite
    on_event:
      on.hurt:
        if: not caused_by(reflected)
        apply: prick
        source: self
        params: {amount: value * 0.5}
        cause: {tags: reflected}
units:
  hedgehog: {attribute_sets: vitals, effects: thorns}
script:
  - {at: 0, spawn: hedgehog, as: a}
  - {at: 0, spawn: hedgehog, as: b}
  - {at: 1s, apply: strike, unit: b, source: a}
expect:
  - {at: 1s, that: [b.health == 80, a.health == 90], events: {kind: fault, count: 0}}
