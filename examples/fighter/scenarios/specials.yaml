name: a quarter circle and a punch throw a fireball, which chips a block and does not stop its thrower
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [5.65, 0], unit: right}
inputs:
  - {at: 1t, player: 1, axes: {move_x: east}}
  - {at: 4t, player: 0, axes: {move_y: down}}
  - {at: 7t, player: 0, axes: {move_x: east, move_y: down}}
  - {at: 10t, player: 0, axes: {move_x: east}, buttons: punch}
  - {at: 11t, player: 0, axes: {}}
expect:
  - {at: 10t, that: ["active(left, fireball)", "not active(left, hammer)"]}
  - {at: 66t, that: [right_lost == 10, frozen(right) > 0, frozen(left) == 0, left.position.x == -0.5]}
---
name: a motion is read from the way that a fighter faces, and Boulder's quarter circle is a charge
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [2.5, 0], unit: right}
inputs:
  - {at: 4t, player: 1, axes: {move_y: down}}
  - {at: 7t, player: 1, axes: {move_x: west, move_y: down}}
  - {at: 10t, player: 1, axes: {move_x: west}, buttons: punch}
expect:
  - {at: 10t, that: "active(right, charge)"}
  - {at: 32t, that: left_lost == 80}
---
name: a motion that is too slow is only its last direction and button
ironstep: 2
include: ring.yaml
inputs:
  - {at: 1t, player: 0, axes: {move_y: down}}
  - {at: 2t, player: 0, axes: {move_x: east, move_y: down}}
  - {at: 20t, player: 0, axes: {move_x: east}, buttons: punch}
expect: {at: 20t, that: ["active(left, hammer)", "not active(left, fireball)"]}
---
name: an uppercut goes through a jab, and launches
ironstep: 2
include: ring.yaml
inputs:
  - {at: 6t, player: 0, axes: {move_x: east}}
  - {at: 7t, player: 1, buttons: punch}
  - {at: 8t, player: 0, axes: {move_y: down}}
  - {at: 10t, player: 0, axes: {move_x: east, move_y: down}, buttons: punch}
expect: {at: 40t, that: [left_lost == 0, right_lost == 140, left.position.z > 1, right.position.z > 1]}
---
# The low kick hits in tick 16, and its hitstop ends in 26.
name: a low kick cancels into a fireball that is entered during the hitstop, and the two are a combo
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, axes: {move_y: down}, buttons: punch}
  - {at: 18t, player: 0, axes: {move_x: east, move_y: down}}
  - {at: 21t, player: 0, axes: {move_x: east}, buttons: punch}
  - {at: 17t, player: 1, axes: {move_x: east}}
expect:
  - {at: 25t, that: "active(left, low_kick)"}
  - {at: 26t, that: ["active(left, fireball)", "not active(left, low_kick)"]}
  - {at: 45t, that: right_lost == 60 + 80}
---
name: a move that misses cannot be cancelled
ironstep: 2
include: ring.yaml
script: {at: 1t, teleport: [3, 0], unit: right}
inputs:
  - {at: 10t, player: 0, axes: {move_y: down}, buttons: punch}
  - {at: 15t, player: 0, axes: {move_x: east, move_y: down}}
  - {at: 17t, player: 0, axes: {move_x: east}, buttons: punch}
expect: {at: 26t, that: ["active(left, low_kick)", "not active(left, fireball)"]}
---
name: a move whose row does not allow it cannot be cancelled
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, axes: {move_y: down}, buttons: kick}
  - {at: 20t, player: 0, axes: {move_x: east, move_y: down}}
  - {at: 23t, player: 0, axes: {move_x: east}, buttons: punch}
expect: {at: 36t, that: [right_lost == 90, "active(left, trip)", "not active(left, fireball)"]}
