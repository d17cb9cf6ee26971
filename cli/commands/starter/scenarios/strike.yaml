# A scenario is the game, plus a script, inputs and what to expect. Run these with: ironstep test scenarios
name: a strike lands after its wind-up
ironstep: 2
include: [../game.yaml]
script:
  - {at: 0, spawn: fighter, as: hero, player: 0, position: [0, 0]}
  - {at: 0, spawn: fighter, as: rival, position: [1.5, 0]}
inputs:
  - {at: 1s, player: 0, buttons: [strike]}
  - {at: 1.1s, player: 0, buttons: []}
expect:
  - {at: 1.1s, that: [rival.health == 100]}
  - {at: 1.2s, that: [rival.health == 90, hero.health == 100]}
---
name: a dart poisons for three seconds
ironstep: 2
include: [../game.yaml]
script:
  - {at: 0, spawn: fighter, as: hero, player: 0, position: [0, 0]}
  - {at: 0, spawn: fighter, as: rival, position: [5, 0]}
  - {at: 0, activate: throw_dart, unit: hero}
expect:
  - {at: 1s, that: ["has(rival, state.poisoned)", rival.health == 100]}
  - {at: 4s, that: ["not has(rival, state.poisoned)", rival.health == 91]}
