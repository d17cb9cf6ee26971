name: a stone wall moves aside whoever stands there, stops a bolt and a walker, and crumbles
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [27, 16]}
  - {at: 0, spawn: witch, as: b, player: 1, team: 1, position: [32.2, 16]}
inputs:
  - {at: 1t, player: 0, commands: {command: cast, with: [raise_wall, 32, 16]}}
  - {at: 10t, player: 1, commands: {command: cast, with: [hex, 27, 16]}}
expect:
  - {at: 10t, that: [b.position.x > 32.89, "path_length(b, 31, 16) > 7"]}
  - {at: 2s, that: ["cooldown(b, hex) > 0", a.health == a.max_health]}
  - {at: 4.5s, that: "path_length(b, 31, 16) < 2"}
---
name: an upheaval throws an enemy into the air for a second, and its order waits until it lands
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [28, 16]}
  - {at: 0, spawn: witch, as: b, player: 1, team: 1, position: [32, 16]}
inputs:
  - {at: 1t, player: 0, commands: {command: cast, with: [upheaval, 32, 16]}}
  - {at: 12t, player: 1, commands: [{command: cast, with: [hex, 28, 16]}, {command: move, with: [32, 14]}]}
expect:
  - {at: 24t, that: [abs(b.position.z - 15 * 15 / (2 * 30)) < 0.05, b.position.y == 16, "cooldown(b, hex) == 0"]}
  - {at: 42t, that: [b.position.z == 0, "not has(b, held)"]}
  - {at: 2s, that: b.position.y == 14}
---
name: a pounce crosses a pond to an enemy who is running, and the shade fights on
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: shade, as: a, player: 0, team: 0, position: [14, 7.5]}
  - {at: 0, spawn: witch, as: b, player: 1, team: 1, position: [18, 8.5]}
inputs:
  - {at: 1t, player: 1, commands: {command: move, with: [25, 8.5]}}
  - {at: 2t, player: 0, commands: {command: cast_on, with: [pounce, b]}}
expect:
  - {at: 11t, that: [a.position.x > 17, "distance(a, b) < a.reach", b.health == 400 - 70 * 100 / 110, "instances(a, attacking) == 1"]}
---
name: a tether drains and then roots an enemy who stays
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: witch, as: a, player: 0, team: 0, position: [28, 14]}
  - {at: 0, spawn: warden, as: b, player: 1, team: 1, position: [32, 14]}
inputs:
  - {at: 1t, player: 0, commands: {command: cast_on, with: [tether, b]}}
  - {at: 65t, player: 1, commands: {command: move, with: [33, 14]}}
expect:
  - {at: 64t, that: ["has(b, held.rooted)", b.health == 560 - 4 * 20 * 100 / 125]}
  - {at: 108t, that: b.position.x == 32}
  - {at: 4s, that: b.position.x == 33}
---
name: a tether snaps when the enemy runs
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: witch, as: a, player: 0, team: 0, position: [28, 14]}
  - {at: 0, spawn: warden, as: b, player: 1, team: 1, position: [32, 14]}
inputs:
  - {at: 1t, player: 0, commands: {command: cast_on, with: [tether, b]}}
  - {at: 5t, player: 1, commands: {command: move, with: [45, 14]}}
expect:
  - {at: 30t, that: "instances(b, tethered) == 1"}
  - {at: 31t, that: ["distance(a, b) > tether_length", "instances(b, tethered) == 0"]}
  - {at: 65t, that: "not has(b, held)"}
---
name: a rewind brings back the place and the health of three seconds ago
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: chronist, as: a, player: 0, team: 0, position: [20, 14]}
  - {at: 0.5s, change: health, add: -50, unit: a}
  - {at: 2s, change: health, add: -200, unit: a}
inputs:
  - {at: 1t, player: 0, commands: {command: move, with: [22, 14]}}
  - {at: 1.5s, player: 0, commands: {command: move, with: [30, 14]}}
  - {at: 4s, player: 0, commands: {command: cast_on, with: [rewind, a]}}
expect:
  - {at: 119t, that: [a.position.x == 30, a.health == 150]}
  - {at: 4s, that: [a.position.x == 22, a.health == 350]}
---
name: a hero's stats are its row of the sheet, and a level keeps its wounds
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: shade, as: a, player: 0, team: 0, position: [20, 14]}
  - {at: 1t, do: [{change: health, add: -100, unit: a}, {change: experience, add: 250, unit: a}]}
expect:
  - {at: 0, that: [a.health == 450, a.mana == 200, a.attack_damage == 50]}
  - {at: 1t, that: [a.level == 3, a.max_health == 560, a.health == 460, a.attack_damage == 64, a.power == 124%]}
