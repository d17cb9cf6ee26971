name: a projectile meets a unit that dashes across it, and not one that teleports
ironstep: 2
vars: {hits: 0}
projectiles: {bolt: {speed: 600, range: 100, pierce: 3, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: dasher, position: [15, -5], angle: 90}
  - {at: 0, spawn: man, as: blinker, position: [15, 5]}
  - {at: 0, unit: a, launch: bolt}
  - {at: 2t, unit: dasher, dash: 10}
  - {at: 2t, unit: blinker, teleport: [15, -5]}
expect: {at: 5t, that: [dasher.hits == 1, blinker.hits == 0]}
