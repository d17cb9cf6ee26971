# A tiny game that includes the orders: seat 0 has three dogs, the last of them old and slow, and foxes are the enemy.
ironstep: 2
tick_rate: 20
include: ../orders.yaml

attributes: {bites: {}}
players: {}

abilities:
  bite: {extends: weapon, on_start: [{change: bites, add: 1}, {destroy: target, if: target.bites == 2}]}

units:
  dog:
    extends: obedient
    radius: 0.3
    sight: 10
    attributes: {walk_speed: 4, weapon_range: 1, guard_range: 3}
    abilities: bite
  fox: {tags: attackable, attributes: {bites: 0}}

script:
  - {at: 0, spawn: dog, as: a, player: 0, team: 0, position: [0, 0]}
  - {at: 0, spawn: dog, as: b, player: 0, team: 0, position: [0, 2]}
  - {at: 0, spawn: dog, as: old, player: 0, team: 0, position: [0, 4], attributes: {walk_speed: 2}}
