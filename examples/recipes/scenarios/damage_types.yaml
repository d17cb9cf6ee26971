name: crits, armour and damage types
ironstep: 2
include: ../base.yaml
tags: [physical, fire, critical]
attributes: {crit_chance: {}, armour: {}, fire_resistance: {}}
effects:
  cut: {tags: physical, modifiers: {attribute: damage, add: source.power}}
  scorch: {tags: fire, modifiers: {attribute: damage, add: source.power}}
  combat:
    duration: infinite
    intercept:
      - outgoing: damage
        if: "caused_by(physical) and random(0, 1) < self.crit_chance"
        do: [{set: value, multiply: 2}, {cue: critical}]
      - {incoming: damage, if: caused_by(physical), do: {set: value, divide: 1 + self.armour / 100}}
      - {incoming: damage, if: caused_by(fire), do: {set: value, multiply: 1 - self.fire_resistance}}
units:
  knight:
    attribute_sets: vitals
    attributes: {crit_chance: 0, armour: 25, fire_resistance: 0.75}
    effects: combat
script:
  - {at: 0, spawn: knight, as: a}
  - {at: 0, spawn: knight, as: b}
  - {at: 1s, apply: cut, unit: b, source: a}
  - {at: 2s, change: crit_chance, unit: a, override: 1}
  - {at: 2s, apply: cut, unit: b, source: a}
  - {at: 3s, apply: scorch, unit: b, source: a}
expect:
  - {at: 1s, that: b.health == 84}                                       # 20 / 1.25
  - {at: 2s, that: b.health == 52, events: {kind: cue, name: critical}}  # 20 x 2 / 1.25
  - {at: 3s, that: b.health == 47}                                       # 20 x 0.25
