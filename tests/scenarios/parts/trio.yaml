# Three dummies in a row: a against b and c.
ironstep: 1
include: base.yaml
script:
  - {at: 0, spawn: dummy, as: a, player: 0, team: 0, position: [0, 0]}
  - {at: 0, spawn: dummy, as: b, player: 1, team: 1, position: [4, 0]}
  - {at: 0, spawn: dummy, as: c, team: 1, position: [8, 0]}
