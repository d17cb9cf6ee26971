# Both go along x + y = 3.7, which stays 1.2 from the corner.
name: a round shot and a round unit clear a corner by their radius
ironstep: 2
vars: {hits: 0}
space: {obstacles: [{box: {length: 2, width: 2}, at: [0, 0]}]}
projectiles: {ball: {speed: 30, radius: 1, range: 30, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 1}}
script:
  - {at: 0, spawn: man, as: a, position: [-1.3, 5], angle: -45}
  - {at: 0, spawn: man, as: b, position: [7, -3.3]}
  - {at: 0, unit: a, launch: ball}
  - {at: 30t, unit: a, dash: 8, duration: 20t}
expect: {at: 1s, that: [b.hits == 1, abs(a.position.x + a.position.y - 3.7) < 0.001]}
