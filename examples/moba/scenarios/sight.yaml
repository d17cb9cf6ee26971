name: a bush hides a hero from clicks, until a ward stands near
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: witch, as: a, player: 0, team: 0, position: [36, 14]}
  - {at: 0, spawn: warden, as: b, team: 1, position: [37, 10.5]}
inputs:
  - {at: 5t, player: 0, commands: {command: attack, with: b}}
  - {at: 1s, player: 0, commands: {command: cast, with: [place_ward, 34, 12]}}
  - {at: 35t, player: 0, commands: {command: attack, with: b}}
expect:
  - {at: 29t, that: ["not sees(a, b)", "sees(b, a)", b.health == b.max_health]}
  - {at: 2s, that: ["sees(a, b)", b.health < b.max_health, "charges(a, place_ward) == 1"]}
---
name: a wall hides what is behind it
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: witch, as: a, team: 0, position: [20, 13]}
  - {at: 0, spawn: warden, as: b, team: 1, position: [20, 9]}
expect: {at: 1t, that: ["not sees(a, b)", "not sees(b, a)"]}
---
name: the veil hides the shade until it strikes
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: shade, as: a, player: 0, team: 0, position: [31, 14]}
  - {at: 0, spawn: witch, as: b, team: 1, position: [32.5, 14]}
inputs:
  - {at: 1t, player: 0, commands: {command: cast_on, with: [veil, a]}}
  - {at: 10t, player: 0, commands: {command: attack, with: b}}
expect:
  - {at: 0, that: "sees(b, a)"}
  - {at: 15t, that: "not sees(b, a)"}
  - {at: 16t, that: ["sees(b, a)", b.health < b.max_health]}
---
name: a ward is unseen, and sees through the veil
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: shade, as: a, player: 0, team: 0, position: [31, 14]}
  - {at: 5t, spawn: ward, as: eye, team: 1, position: [33, 14]}
inputs: {at: 1t, player: 0, commands: {command: cast_on, with: [veil, a]}}
expect:
  - {at: 4t, that: "not sees(team(1), a)"}
  - {at: 5t, that: ["sees(team(1), a)", "not sees(a, eye)"]}
