# A match for up to three, in which every button press changes the state and nobody wins.
ironstep: 1
name: duel
input: {buttons: [attack, rest], axes: [move_x]}
attributes:
  health: {default: 1000}
abilities:
  strain:
    button: attack
    cooldown: 3t
    timeline: [{at: 0, change: health, add: -3}]
  recover:
    button: rest
    timeline: [{at: 0, change: health, add: "random(1, 5)"}]
units:
  fighter: {attributes: {health: default}, abilities: [strain, recover]}
script:
  - {at: 0, spawn: fighter, player: 0}
  - {at: 0, spawn: fighter, player: 1}
  - {at: 0, spawn: fighter, player: 2}
