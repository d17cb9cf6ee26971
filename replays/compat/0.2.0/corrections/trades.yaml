name: two blows of one tick both land
ironstep: 2
vars: {hits: 0}
sweeps: {fist: {circle: 2, duration: 3t, on_hit: [{set: target.hits, add: 1}, {cancel: jab, unit: target}]}}
abilities: {jab: {duration: 14t, timeline: {at: 4t, sweep: fist}}}
units: {fighter: {abilities: jab}}
script:
  - {at: 0, spawn: fighter, as: older, position: [0, 0]}
  - {at: 0, spawn: fighter, as: younger, position: [1, 0]}
  - {at: 1t, unit: older, activate: jab}
  - {at: 1t, unit: younger, activate: jab}
expect: {at: 10t, that: older.hits + younger.hits == 2}
