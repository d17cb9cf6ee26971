name: two groups of unequal mass cross in a gate, pass a statue and a ghost, and come to rest
ironstep: 2
tick_rate: 20
vars: {arrived: 0}
space:
  bounds: {length: 24, width: 12}
  obstacles: [{box: {length: 1, width: 4}, at: [0, 4]}, {box: {length: 1, width: 4}, at: [0, -4]}]
units:
  light: {radius: 0.4, solid: true, move: {speed: 5}, on_arrive: {set: self.arrived, add: 1}}
  heavy: {extends: light, radius: 0.6, solid: {mass: 4}}
  ghost: {extends: light, move: {through: units}}
  statue: {radius: 0.6, solid: {mass: infinite}}
script:
  - {at: 0, spawn: statue, as: statue, position: [3, 0]}
  - {at: 0, spawn: ghost, as: ghost, position: [6, 0]}
  - {at: 0, unit: ghost, seek: [-3, 0]}
  - at: 0
    repeat: 10
    as: n
    do: [{spawn: light, position: [-7 + n % 2, floor(n / 2) - 2], as: made}, {unit: made, seek: [8, 2]}]
  - at: 0
    repeat: 4
    as: n
    do: [{spawn: heavy, position: [7, n * 1.5 - 3], as: made}, {unit: made, seek: [-8, -2]}]
  - {at: 1s, spawn: light, position: [3.2, 0.1], angle: 170, as: runner}
  - {at: 1.2s, unit: runner, dash: 5, duration: 4t}
  - {at: 8s, each: {teams: all, where: target.arrived == 1}, do: {set: statue.arrived, add: 1}}
expect: {at: 8s, that: [statue.position.x == 3, ghost.position.x == -3, statue.arrived == 15]}
