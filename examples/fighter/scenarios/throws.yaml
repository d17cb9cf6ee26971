name: a throw beats a block, and puts its victim on the floor
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [-0.3, 0], unit: left}
inputs:
  - {at: 1t, player: 1, axes: {move_x: east, move_y: down}}
  - {at: 10t, player: 0, buttons: throw}
expect:
  - {at: 25t, that: [right_lost == 0, not left_can_act]}
  - {at: 26t, that: [right_lost == 130, right.position.z > 0, left_can_act]}
  - {at: 60t, that: "instances(right, floored) == 1"}
---
name: a throw can be broken until its last held frame
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [-0.3, 0], unit: left}
inputs:
  - {at: 10t, player: 0, buttons: throw}
  - {at: 25t, player: 1, buttons: throw}
expect:
  - {at: 39t, that: [not left_can_act, not right_can_act]}
  - {at: 40t, that: [left_can_act, right_can_act, right_lost == 0, "distance(left, right) == 2"]}
---
name: a blow beats a throw of the same frame
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [-0.3, 0], unit: left}
inputs:
  - {at: 10t, player: 0, buttons: throw}
  - {at: 10t, player: 1, buttons: punch}
expect: {at: 40t, that: [left_lost == 50, right_lost == 0]}
---
name: two throws of one frame both fail
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [-0.3, 0], unit: left}
inputs:
  - {at: 10t, player: 0, buttons: throw}
  - {at: 10t, player: 1, buttons: throw}
expect: {at: 40t, that: [left_lost == 0, right_lost == 0]}
---
name: a jump escapes a throw
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [-0.3, 0], unit: left}
inputs:
  - {at: 9t, player: 1, axes: {move_y: up}}
  - {at: 10t, player: 0, buttons: throw}
expect: {at: 30t, that: [right_lost == 0, "active(left, shoulder_throw)"]}
