name: an attached area keeps its place and direction as its unit moves and turns
ironstep: 2
vars: {hits: 0}
areas: {hitbox: {box: {length: 0.4, width: 0.2}, attached: true, teams: all, on_hit: {set: target.hits, add: 1}}}
units: {body: {}}
script:
  - {at: 0, spawn: body, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: body, as: first, position: [1, 1.4]}
  - {at: 0, spawn: body, as: second, position: [8.6, 1]}
  - {at: 0, unit: a, area: hitbox, position: {of: a, x: 1, y: 1.4}, angle: 30}
  - {at: 3t, unit: a, do: [{teleport: [10, 0]}, {face: [10, 5]}]}
expect: {at: 6t, that: [first.hits == 1, second.hits == 1, a.hits == 0]}
