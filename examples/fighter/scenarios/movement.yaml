# It leaves the ground in tick 13, and is in the air for 2 * 13 / 39 s, which is 40 ticks.
name: a jump rises to 13 * 13 / (2 * 39), and the stick cannot steer it
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, axes: {move_y: up}}
  - {at: 15t, player: 0, axes: {move_x: west}}
  - {at: 52t, player: 0, axes: {}}
expect:
  - {at: 12t, that: left.position.z == 0}
  - {at: 32t, that: abs(left.position.z - 169 / 78) < 0.001}
  - {at: 52t, that: [left.position.z == 0, left.position.x == -0.5]}
---
name: a jump can cross over, and then both turn round
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, axes: {move_x: east, move_y: up}}
  - {at: 15t, player: 0, axes: {}}
expect:
  - {at: 45t, that: [left.position.x > right.position.x, left.facing == 0]}
  - {at: 55t, that: [abs(left.facing) == 180, right.facing == 0, left.position.y == 0]}
---
name: a jump clears a low kick
ironstep: 2
include: ring.yaml
inputs:
  - {at: 8t, player: 1, axes: {move_y: up}}
  - {at: 10t, player: 0, buttons: punch, axes: {move_y: down}}
expect: {at: 20t, that: [right_lost == 0, "active(left, low_kick)"]}
---
name: a jump kick is an overhead, and landing ends it
ironstep: 2
include: ring.yaml
inputs:
  - {at: 1t, player: 1, axes: {move_x: east, move_y: down}}
  - {at: 10t, player: 0, axes: {move_y: up}}
  - {at: 15t, player: 0, axes: {}}
  - {at: 40t, player: 0, buttons: kick}
expect:
  - {at: 61t, that: [right_lost == 80, "active(left, jump_kick)"]}
  - {at: 62t, that: [left.position.z == 0, left_can_act]}
---
name: a crouch goes under a jab, and does not walk
ironstep: 2
include: ring.yaml
inputs:
  - {at: 1t, player: 1, axes: {move_x: west, move_y: down}}
  - {at: 10t, player: 0, buttons: punch}
expect: {at: 20t, that: [right_lost == 0, right.position.x == 0.5, "active(left, jab)"]}
---
name: a fighter walks back more slowly than forward
ironstep: 2
include: ring.yaml
inputs:
  - {at: 1t, player: 0, axes: {move_x: west}}
  - {at: 21t, player: 0, axes: {move_x: east}}
expect:
  - {at: 20t, that: [left.position.x == -1.25, left.facing == 0]}
  - {at: 30t, that: left.position.x == -0.75}
---
name: walking pushes the other along, as far as the corner and no further
ironstep: 2
include: ring.yaml
inputs: {at: 1t, player: 0, axes: {move_x: east}}
expect:
  - {at: 1s, that: [right.position.x > 1.5, "abs(distance(left, right) - 0.7) < 0.05"]}
  - {at: 5s, that: [abs(right.position.x - 5.65) < 0.01, abs(left.position.x - 4.95) < 0.05, left.position.y == 0]}
---
name: in the corner, the pushback moves the attacker
ironstep: 2
include: ring.yaml
script:
  - {at: 1t, teleport: [5.65, 0], unit: right}
  - {at: 1t, teleport: [4.8, 0], unit: left}
inputs: {at: 10t, player: 0, buttons: punch}
expect: {at: 40t, that: [right_lost == 40, right.position.x == 5.65, left.position.x == 4.5]}
