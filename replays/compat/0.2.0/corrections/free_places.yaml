name: a spawn and a teleport land at the nearest place that is clear
ironstep: 2
space: {obstacles: [{box: {length: 2, width: 20}, at: [5, 0]}, {circle: 2, at: [-5, 0]}]}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: spawned, position: [-4.4, 0.8]}
  - {at: 0, spawn: man, as: blinker, position: [0, 0]}
  - {at: 1t, unit: blinker, teleport: [5.5, 0]}
expect: {at: 2t, that: [spawned.position.x == -3.5, spawned.position.y == 2, blinker.position.x == 6.5]}
