# The map of revision 2: polygons, tiles, and what each obstacle blocks.
name: a concave polygon is the same wound either way
ironstep: 2
space:
  obstacles:
    - {polygon: [[0, 0], [6, 0], [6, 6], [4, 6], [4, 2], [2, 2], [2, 6], [0, 6]]}
    - {polygon: [[0, 6], [2, 6], [2, 2], [4, 2], [4, 6], [6, 6], [6, 0], [0, 0], [0, 6]], at: [10, 0]}
expect:
  at: 0
  that: ["free(3, 4, 1)", "not free(3, 4, 1.000001)", "not free(1, 4, 0)", "not free(3, 1, 0.1)",
         "free(13, 4, 1)", "not free(13, 4, 1.000001)", "not free(11, 4, 0)", "not free(13, 1, 0.1)",
         "visible(3, 3, 3, 9)", "not visible(3, 3, 8, 3)", "visible(3, 9, 3, 2)", "not visible(1, 1, 1, 5)"]
---
name: a polygon turns about its `at`
ironstep: 2
space: {obstacles: {polygon: [[0, 0], [4, 0], [4, 1], [0, 1]], at: [10, 0], angle: 90}}
expect: {at: 0, that: ["not free(9.5, 3, 0)", "free(13, 0.5, 0.4)", "free(10.5, 3, 0.5)"]}
---
name: each obstacle stops only what it blocks
ironstep: 2
vars: {hits: 0}
space:
  obstacles:
    - {box: {length: 2, width: 4}, at: [5, 0], blocks: walk}
    - {box: {length: 2, width: 4}, at: [5, 10], blocks: shots}
    - {circle: 1, at: [5, 20], blocks: [sight]}
projectiles: {arrow: {speed: 60, range: 10, on_obstacle: {set: source.hits, add: 1}}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: chasm, position: [0, 0]}
  - {at: 0, spawn: man, as: net, position: [0, 10]}
  - {at: 0, spawn: man, as: smoke, position: [0, 20]}
  - {at: 0, each: {teams: all}, do: {unit: target, do: [{launch: arrow, angle: 0}, {dash: 10}]}}
expect:
  - {at: 30t, that: [chasm.position.x == 3.5, net.position.x == 10, smoke.position.x == 10]}
  - {at: 30t, that: [chasm.hits == 0, net.hits == 1, smoke.hits == 0]}
  - {at: 30t, that: ["visible(0, 0, 10, 0)", "visible(0, 10, 10, 10)", "not visible(0, 20, 10, 20)"]}
---
name: tiles start at the origin, follow their legend, and are the bounds
ironstep: 2
space:
  tiles:
    size: 2
    legend: {"~": walk, T: [shots, sight], ",": nothing}
    rows: |
      .#,.
      ~..T
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [5, 1]}
  - {at: 0, unit: a, dash: 100, angle: 45}
expect:
  - {at: 0, that: ["free(1, 1, 1)", "not free(3, 1, 0)", "free(5, 1, 1)", "not free(1, 3, 0)", "free(7, 3, 1)"]}
  - {at: 0, that: ["visible(1, 1, 1, 3.5)", "not visible(7, 1, 7, 3)", "not free(0.4, 1, 0.5)", "not free(9, 1, 0)"]}
  - {at: 0, that: [a.position.x == 7.5, a.position.y == 3.5]}
---
name: with wider bounds, the ground round the tiles is open
ironstep: 2
space: {tiles: {rows: ["#"]}, bounds: {length: 10, width: 10}}
expect: {at: 0, that: ["free(-2, -2, 1)", "not free(0.5, 0.5, 0)", "not free(4.5, 0, 1)"]}
---
name: nothing passes between tiles that share a corner, or through a wall of no width
ironstep: 2
vars: {stopped: 0}
space:
  bounds: {length: 40, width: 40}
  tiles: {rows: [".#", "#."]}
  obstacles: [{box: {length: 0, width: 4}, at: [10, 0]}, {polygon: [[10, 8], [10, 10], [10, 12]]}]
projectiles: {bolt: {speed: 6000, range: 8, on_obstacle: {set: source.stopped, add: 1}}}
units: {point: {}}
script:
  - {at: 0, spawn: point, as: a, position: [0.5, 0.5], angle: 45}
  - {at: 0, spawn: point, as: b, position: [8, 0], angle: 0}
  - {at: 0, spawn: point, as: c, position: [8, 10], angle: 0}
  - {at: 0, each: {teams: all}, do: {unit: target, do: [{launch: bolt}, {dash: 8}]}}
expect:
  - {at: 2t, that: [a.position.x < 1, b.position.x < 10, c.position.x < 10, a.stopped + b.stopped + c.stopped == 3]}
  - {at: 2t, that: ["not visible(0.5, 0.5, 1.5, 1.5)", "not visible(8, 0, 12, 0)", "not visible(8, 10, 12, 10)"]}
---
name: a round shot does not touch a unit that leans on the far side of a wall of no width
ironstep: 2
vars: {hits: 0}
space: {obstacles: {box: {length: 0, width: 4}, at: [5, 0]}}
projectiles: {ball: {speed: 7, radius: 0.5, range: 10, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [5.5, 0]}
  - {at: 0, unit: a, launch: ball, target: b}
expect: {at: 2s, that: [b.position.x == 5.5, b.hits == 0]}
---
name: a shot that is wider than its shooter leaves a wall, and does not enter it
ironstep: 2
vars: {stopped: 0, hits: 0}
space: {obstacles: [{box: {length: 4, width: 2}, at: [0, -1]}, {box: {length: 4, width: 2}, at: [4, -1]}]}
projectiles:
  ball: {speed: 6, radius: 1, range: 8, on_hit: {set: target.hits, add: 1}, on_obstacle: {set: source.stopped, add: 1}}
units: {man: {radius: 0.25}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0.25]}
  - {at: 0, spawn: man, as: along, position: [8, 0.25]}
  - {at: 0, spawn: man, as: behind, position: [0, -2.25]}
  - {at: 0, unit: a, do: [{launch: ball, angle: 0}, {launch: ball, angle: 90}, {launch: ball, angle: -90}]}
expect: {at: 2s, that: [along.hits == 1, behind.hits == 0, a.stopped == 1]}
---
name: a spawn and a teleport land at the nearest clear place
ironstep: 2
space:
  bounds: {length: 20, width: 20}
  obstacles:
    - {box: {length: 2, width: 4}, at: [9, 0]}
    - {circle: 2, at: [-5, 0]}
    - {box: {length: 4, width: 4}, at: [0, 7]}
    - {box: {length: 4, width: 4}, at: [4, 7]}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: edge, position: [9.2, 0]}
  - {at: 0, spawn: man, as: round, position: [-4.4, 0.8]}
  - {at: 0, spawn: man, as: seam, position: [0, 0]}
  - {at: 1t, unit: seam, teleport: [2, 6.5]}
expect:
  - {at: 0, that: [edge.position.x == 7.5, edge.position.y == 0, round.position.x == -3.5, round.position.y == 2]}
  - {at: 1t, that: [seam.position.x == 2, seam.position.y == 4.5]}
---
name: a unit that is gone or has no position is infinitely far, and not visible
ironstep: 2
units: {u: {}}
script:
  - {at: 0, spawn: u, as: a, position: [3, 4]}
  - {at: 0, spawn: u, as: nowhere}
  - {at: 0, spawn: u, as: gone, position: [3, 4]}
  - {at: 0, destroy: gone}
expect:
  at: 0
  that: ["distance(a, gone) == infinite", "distance(gone, a) == infinite", "distance(nowhere, a) == infinite",
         "distance(a, nowhere) == infinite", "not visible(a, gone)", "not visible(gone, a)", "not visible(nowhere, a)",
         "not visible(a, nowhere)", "distance(a, a) == 0", "visible(a, a)"]
