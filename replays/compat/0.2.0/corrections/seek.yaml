name: a seek goes round a wall
ironstep: 2
space: {obstacles: [{box: {length: 2, width: 6}, at: [5, 0]}]}
units: {man: {radius: 0.5, move: {speed: 15}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, unit: a, seek: [10, 0]}
expect: {at: 1s, that: a.position.x == 10}
