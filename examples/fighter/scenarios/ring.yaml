# What the scenarios start from: the first round is under way. Ember is `left` and Boulder is `right`, 1 apart.
ironstep: 2
include: ../fighter.yaml
inputs:
  - {at: 0, player: 0, join: true}
  - {at: 0, player: 1, join: true}
script:
  - {at: 0, remove: intro, unit: world}
  - {at: 0, teleport: [-0.5, 0], unit: left}
  - {at: 0, teleport: [0.5, 0], unit: right}
constants:
  up: full_tilt
  down: -full_tilt
  east: full_tilt
  west: -full_tilt
formulas:
  left_can_act: not has(left, state.busy)
  right_can_act: not has(right, state.busy)
  left_lost: left.max_health - left.health
  right_lost: right.max_health - right.health
