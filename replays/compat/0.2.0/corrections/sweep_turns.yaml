name: a sweep that turns 200 degrees in a tick hits what it passes
ironstep: 2
vars: {hits: 0}
sweeps:
  whirl: {line: {length: 5, width: 0.2}, duration: 3t, turn: "min(elapsed - 1, 1) * 200",
          on_hit: {set: target.hits, add: 1}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: left, position: [0, 3]}
  - {at: 0, spawn: man, as: right, position: [0, -3]}
  - {at: 0, unit: a, sweep: whirl}
expect: {at: 5t, that: [left.hits == 1, right.hits == 0]}
