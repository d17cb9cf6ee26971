name: a click on the ground walks there, round the jungle's walls
ironstep: 2
include: ../moba.yaml
script: {at: 0, spawn: witch, as: a, player: 0, team: 0, position: [20, 13]}
inputs: {at: 1t, player: 0, commands: {command: move, with: [20, 9]}}
expect:
  - {at: 1t, that: "path_length(a, 20, 9) > 10"}    # 4 as the crow flies
  - {at: 4s, that: [a.position.x == 20, a.position.y == 9]}
---
name: a click on an enemy walks into reach, and strikes again and again until another click
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [32, 14]}
  - {at: 0, spawn: witch, as: b, team: 1, position: [32, 18]}
inputs:
  - {at: 1t, player: 0, commands: {command: attack, with: b}}
  - {at: 2.5s, player: 0, commands: {command: stop}}
expect:
  - {at: 1s, that: ["distance(a, b) <= a.reach", b.health == 400 - 42 * 100 / 110]}
  - {at: 2.5s, that: b.health == 400 - 2 * (42 * 100 / 110)}
  - {at: 5s, that: b.health == 400 - 2 * (42 * 100 / 110)}
---
name: a skill that is cast too far away walks into range first
ironstep: 2
include: ../moba.yaml
script: {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [21, 14]}
inputs: {at: 1t, player: 0, commands: {command: cast, with: [raise_wall, 32, 14]}}
expect:
  - {at: 0.9s, that: a.mana == 200}
  - {at: 1.5s, that: [abs(a.position.x - 25) < 0.15, "not free(32, 14, 0.1)", "cooldown(a, raise_wall) > 0"]}
---
name: an attack-move stops to fight what it meets
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: chronist, as: a, player: 0, team: 0, position: [20, 14]}
  - {at: 0, spawn: warden, as: b, team: 1, position: [32, 14]}
inputs: {at: 1t, player: 0, commands: {command: attack_move, with: [45, 14]}}
expect: {at: 4s, that: [a.position.x < 27, b.health < b.max_health]}
---
name: an ultimate waits for level 4
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [20, 14]}
  - {at: 2t, change: experience, add: 450, unit: a}
inputs:
  - {at: 1t, player: 0, commands: {command: cast_on, with: [bulwark, a]}}
  - {at: 3t, player: 0, commands: {command: cast_on, with: [bulwark, a]}}
expect:
  - {at: 1t, events: {kind: ability_failed, name: bulwark}}
  - {at: 3t, that: [a.level == 4, "instances(a, barrier) == 1"]}
