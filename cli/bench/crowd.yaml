# The arena, with walls in the place of its bounds so that a crowd can stand far outside.
ironstep: 1
name: Arena with a crowd

include:
  - gauges.yaml
  - combat.yaml
  - heroes/common.yaml
  - heroes/swordsman.yaml
  - heroes/archer.yaml
  - heroes/mage.yaml
  - minions.yaml
  - ogre.yaml
  - blood_moon.yaml
  - match.yaml

input:
  buttons: [attack, skill, dash, special, ultimate, potion, swap, surge]
  axes: [move_x, move_y, aim_x, aim_y]

space:
  obstacles:
    - {box: {length: 30, width: 2}, at: [0, 9]}
    - {box: {length: 30, width: 2}, at: [0, -9]}
    - {box: {length: 2, width: 20}, at: [14, 0]}
    - {box: {length: 2, width: 20}, at: [-14, 0]}

units:
  bystander: {radius: 0.5, attribute_sets: health}

commands:
  muster:
    host_only: true
    args: {count: number}
    do: {repeat: count, as: n, do: {spawn: bystander, position: [1000 + 2 * n, 1000 + 2 * tick]}}
  # The same ids are used up, so that later units have the same random numbers as beside a crowd.
  muster_and_dismiss:
    host_only: true
    args: {count: number}
    do: {repeat: count, do: [{spawn: bystander, as: made}, {destroy: made}]}
