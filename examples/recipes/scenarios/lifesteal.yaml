name: lifesteal on attacks and not on spells
ironstep: 2
include: ../base.yaml
tags: [attack, spell]
effects:
  vampirism:
    duration: infinite
    on_event:
      on.dealt: {if: caused_by(attack), change: health, unit: self, add: value * 0.25}
abilities:
  slash: {tags: attack, on_start: {apply: strike}}
  zap: {tags: spell, on_start: {apply: strike}}
units:
  vampire: {attribute_sets: vitals, effects: vampirism, abilities: [slash, zap]}
script:
  - {at: 0, spawn: vampire, as: a, attributes: {health: 50}}
  - {at: 0, spawn: fighter, as: b, attributes: {health: 48}}
  - {at: 1s, activate: slash, unit: a, target: b}
  - {at: 2s, activate: zap, unit: a, target: b}
  - {at: 3s, activate: slash, unit: a, target: b}
expect:
  - {at: 1s, that: [b.health == 28, a.health == 55]}
  - {at: 2s, that: [b.health == 8, a.health == 55]}
  - {at: 3s, that: [b.health == 0, a.health == 57]}  # a quarter of the 8 that were left
