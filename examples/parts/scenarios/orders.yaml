name: a box selects the player's own units in it, from any corner, and more can be added
ironstep: 2
include: pasture.yaml
script: {at: 0, spawn: dog, as: stray, player: 1, team: 0, position: [0, 1]}
inputs:
  - {at: 1t, player: 0, commands: {command: select_box, with: [1, 3, -1, -1]}}
  - {at: 2t, player: 0, commands: {command: select_more, with: [-1, 1, 1, 5]}}
  - {at: 3t, player: 0, commands: {command: select_unit, with: [b, false]}}
  - {at: 4t, player: 0, commands: [{command: select_unit, with: [stray, true]}, {command: select_unit, with: [a, true]}]}
expect:
  - {at: 1t, that: [size(player(0).selection) == 2, "player(0).selection[0] == a", "player(0).selection[1] == b"]}
  - {at: 2t, that: [size(player(0).selection) == 3, "player(0).selection[2] == old"]}
  - {at: 3t, that: [size(player(0).selection) == 1, "player(0).selection[0] == b"]}
  - {at: 4t, that: [size(player(0).selection) == 2, "player(0).selection[1] == a"]}
---
name: a group keeps its shape, at the pace of its slowest, through a queue of moves
ironstep: 2
include: pasture.yaml
inputs:
  - at: 1t
    player: 0
    commands:
      - {command: select_box, with: [-1, -1, 1, 5]}
      - {command: move, with: [4, 2, false]}
      - {command: move, with: [4, 6, true]}
expect:
  - {at: 1s, that: [a.position.x == 2, b.position.x == 2, old.position.x == 2]}
  - {at: 2s, that: [a.position.x == 4, a.position.y == 0, old.position.x == 4, old.position.y == 4]}
  - {at: 4s, that: [a.position.x == 4, a.position.y == 4, b.position.y == 6, old.position.y == 8, "has(a, order.idle)"]}
---
name: a scattered group closes up
ironstep: 2
include: pasture.yaml
script: {at: 0, unit: b, teleport: [0, 20]}
inputs:
  - at: 1t
    player: 0
    commands: [{command: select_unit, with: [a, false]}, {command: select_unit, with: [b, true]}, {command: move, with: [0, 10, false]}]
expect: {at: 3s, that: ["abs(distance(a, b) - 2 * formation_spacing * sqrt(2)) < 0.001", a.position.y + b.position.y == 20]}
---
name: an order without shift replaces the queue, which has a limit
ironstep: 2
include: pasture.yaml
script: {at: 1t, repeat: 20, as: n, do: {call: order_unit, with: [a, moving, 9, n, nobody, infinite, true]}}
inputs: {at: 2t, player: 0, commands: [{command: select_unit, with: [a, false]}, {command: move, with: [-2, 0, false]}]}
expect:
  - {at: 1t, that: size(a.queued_orders) == max_queued_orders}
  - {at: 2s, that: [a.position.x == -2, size(a.queued_orders) == 0, size(a.queued_details) == 0, "instances(a, moving) == 0"]}
---
name: a move passes an enemy by, and an attack-move fights it and then goes on
ironstep: 2
include: pasture.yaml
script: {at: 0, spawn: fox, as: thief, team: 1, position: [6, -2]}
inputs:
  - at: 1t
    player: 0
    commands:
      - {command: select_unit, with: [a, false]}
      - {command: move, with: [12, 0, false]}
      - {command: attack_move, with: [-4, 0, true]}
expect:
  - {at: 3s, that: [a.position.x == 12, thief.bites == 0, exists(thief)]}
  - {at: 5s, that: thief.bites == 1}
  - {at: 10s, that: [not exists(thief), a.position.x == -4, a.position.y == 0]}
---
name: a unit that holds strikes only what comes into range, while an idle one gives chase and goes back
ironstep: 2
include: pasture.yaml
script:
  - {at: 2t, spawn: fox, as: thief, team: 1, position: [0, -2]}
  - {at: 2t, spawn: fox, as: cub, team: 1, position: [0, 6.5]}
  - {at: 2t, destroy: b}
  - {at: 4s, unit: thief, teleport: [0, -1]}
inputs: {at: 1t, player: 0, commands: [{command: select_unit, with: [a, false]}, {command: hold, with: false}]}
expect:
  - {at: 1s, that: old.position.y > 5}
  - {at: 4s, that: [thief.bites == 0, exists(thief), not exists(cub), old.position.y == 4]}
  - {at: 81t, that: [thief.bites == 1, a.position.y == 0]}
  - {at: 100t, that: exists(thief)}
  - {at: 101t, that: not exists(thief)}    # the second bite follows the first by exactly its duration
---
name: a patrol goes there and back for ever, and several points make a round
ironstep: 2
include: pasture.yaml
inputs:
  - at: 1t
    player: 0
    commands:
      - {command: select_unit, with: [a, false]}
      - {command: patrol, with: [4, 0, false]}
      - {command: select_unit, with: [b, false]}
      - {command: patrol, with: [4, 2, false]}
      - {command: patrol, with: [4, 6, true]}
      - {command: patrol, with: [0, 6, true]}
      - {command: patrol, with: [0, 2, true]}
expect:
  - {at: 1s, that: [a.position.x == 4, b.position.x == 4, b.position.y == 2]}
  - {at: 2s, that: [a.position.x == 0, b.position.x == 4, b.position.y == 6]}
  - {at: 7s, that: [a.position.x == 4, b.position.x == 0, b.position.y == 6]}
  - {at: 8s, that: [a.position.x == 0, b.position.x == 0, b.position.y == 2]}
---
name: an attack needs an enemy in sight, and the next order begins when it is dead
ironstep: 2
include: pasture.yaml
script:
  - {at: 0, spawn: fox, as: thief, team: 1, position: [-6, 0]}
  - {at: 0, spawn: fox, as: unseen, team: 1, position: [30, 0]}
inputs:
  - at: 1t
    player: 0
    commands: [{command: select_unit, with: [a, false]}, {command: attack, with: [unseen, false]}, {command: attack, with: [b, false]}]
  - {at: 2t, player: 0, commands: [{command: attack, with: [thief, false]}, {command: move, with: [-5, 3, true]}]}
expect:
  - {at: 1t, that: "has(a, order.idle)"}
  - {at: 5s, that: [not exists(thief), a.position.x == -5, a.position.y == 3]}
