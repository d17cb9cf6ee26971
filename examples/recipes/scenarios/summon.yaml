name: a summon that inherits its owner's stats
ironstep: 2
include: ../base.yaml
vars: {pet: nobody}
effects:
  bond: {duration: infinite, modifiers: {attribute: power, add: self.owner.power * 0.5}}
  rage: {duration: 1s, modifiers: {attribute: power, multiply: 2}}
abilities:
  call_wolf:
    on_start:
      - {spawn: wolf, as: cub, owner: self, lifetime: 10s, attributes: {max_health: self.max_health * 0.4}}
      - {set: self.pet, to: cub}
units:
  wolf: {attribute_sets: vitals, attributes: {power: 2}, effects: bond}
  druid: {attribute_sets: vitals, abilities: call_wolf}
script:
  - {at: 0, spawn: druid, as: a, team: 3}
  - {at: 0, activate: call_wolf, unit: a}
  - {at: 1s, apply: rage, unit: a}
expect:
  - {at: 0, that: [a.pet.health == 40, a.pet.power == 12, a.pet.team == 3]}
  - {at: 1s, that: a.pet.power == 22}
  - {at: 2s, that: a.pet.power == 12}
  - {at: 10s, that: not exists(a.pet)}
