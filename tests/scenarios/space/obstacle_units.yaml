# Units that are obstacles.
name: an obstacle stands at its unit's place and facing, for as long as the unit exists
ironstep: 2
units: {gate: {obstacle: {polygon: [[0, -0.5], [4, -0.5], [4, 0.5], [0, 0.5]]}}}
script:
  - {at: 1t, spawn: gate, as: g, position: [10, 0], angle: 0}
  - {at: 2t, unit: g, face: {angle: 90}}
  - {at: 3t, unit: g, teleport: [20, 0]}
  - {at: 4t, unit: g, dash: 2, angle: 0}
  - {at: 5t, destroy: g}
expect:
  - {at: 0, that: "free(13, 0, 0)"}
  - {at: 1t, that: ["not free(13, 0, 0)", "free(10, 3, 0)", "not visible(13, -5, 13, 5)"]}
  - {at: 2t, that: ["free(13, 0, 0)", "not free(10, 3, 0)", "visible(13, -5, 13, 5)"]}
  - {at: 3t, that: ["free(10, 3, 0)", "not free(20, 3, 0)"]}
  - {at: 4t, that: ["free(20, 3, 0)", "not free(22, 3, 0)"]}
  - {at: 5t, that: "free(22, 3, 0)"}
---
name: units that it appears on, turns onto or walks into are moved aside
ironstep: 2
units:
  man: {radius: 0.5}
  ghost: {radius: 0.5, move: {speed: 1, through: obstacles}}
  ice: {obstacle: {box: {length: 2, width: 10}}}
  smoke: {obstacle: {circle: 3, blocks: sight}}
script:
  - {at: 0, spawn: man, as: left, position: [-0.2, 1]}
  - {at: 0, spawn: man, as: right, position: [1.2, 3]}
  - {at: 0, spawn: man, as: far, position: [4, 0.5]}
  - {at: 0, spawn: ghost, as: spirit, position: [0.5, 0.5]}
  - {at: 0, spawn: smoke, position: [0, 0]}
  - {at: 1t, spawn: ice, as: wall, position: [0, 0], angle: 0}
  - {at: 2t, unit: wall, face: {angle: 90}}
  - {at: 3t, unit: wall, dash: 4, angle: 90, duration: 20t}
expect:
  - {at: 0, that: left.position.x == -0.2}
  - {at: 1t, that: [left.position.x == -1.5, left.position.y == 1, right.position.x == 1.5, far.position.y == 0.5]}
  - {at: 2t, that: [far.position.x == 4, far.position.y == 1.5, spirit.position.x == 0.5, spirit.position.y == 0.5]}
  - {at: 30t, that: [wall.position.y == 4, far.position.y == 5.5, left.position.y == 5.5, right.position.y == 5.5]}
---
name: obstacles that cannot walk stay where they are put, even on each other
ironstep: 2
space: {obstacles: {circle: 1, at: [0, 0]}}
units: {ice: {radius: 1, obstacle: {box: {length: 1, width: 6}}}}
script:
  - {at: 0, spawn: ice, as: a, position: [0.1, 0], angle: 0}
  - {at: 0, spawn: ice, as: b, position: [0, 0.1], angle: 90}
expect: {at: 1t, that: [a.position.x == 0.1, a.position.y == 0, b.position.x == 0, b.position.y == 0.1]}
---
name: it is measured, seen and found by its shape
ironstep: 2
vars: {found: 0, swept: 0, burnt: 0}
space: {obstacles: {circle: 1, at: [2.5, 4]}}
sweeps: {poke: {line: {length: 4.1, width: 0.1}, on_hit: {set: target.swept, add: 1}}}
areas: {fire: {circle: 1, teams: all, on_hit: {set: target.burnt, add: 1}}}
units: {man: {}, wall: {radius: 3, obstacle: {box: {length: 2, width: 20}}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [-4.5, 0]}
  - {at: 0, spawn: man, as: behind, position: [7, 0]}
  - {at: 0, spawn: wall, as: w, position: [5, 8], angle: 0}
  - {at: 0, spawn: wall, as: other, position: [9, 31], angle: 90}
  - {at: 0, unit: a, each: {circle: 3.9}, do: {set: target.found, add: 1}}
  - {at: 0, unit: a, each: {cone: {radius: 4.1, angle: 30}}, do: {set: target.found, add: 10}}
  - {at: 0, unit: a, each: {nearest: true, limit: 1}, do: {set: target.found, add: 100}}
  - {at: 0, unit: a, sweep: poke}
  - {at: 0, unit: a, area: fire, position: [2, 8]}
  - {at: 5t, unit: a, area: fire, position: [3, 16]}
expect:
  - {at: 0, that: ["distance(a, w) == 4", "distance(w, a) == 4", "distance(w, other) == 12", w.found == 110]}
  - {at: 0, that: ["visible(a, w)", "visible(w, a)", "not visible(0, 0, 5, 8)", "not visible(a, behind)"]}
  - {at: 4t, that: [w.swept == 1, w.burnt == 0]}
  - {at: 7t, that: w.burnt == 1}
---
name: a projectile hits it at its edge, and goes no further
ironstep: 2
vars: {hits: 0, stopped: 0}
projectiles:
  arrow:
    speed: 50
    range: 30
    pierce: 5
    teams: enemies
    on_hit: {set: target.hits, add: 1}
    on_obstacle: {set: source.stopped, add: 1}
units: {man: {radius: 0.5}, wall: {obstacle: {box: {length: 2, width: 20}}}}
script:
  - {at: 0, spawn: man, as: foe, team: 1, position: [0, 0]}
  - {at: 0, spawn: man, as: friend, team: 0, position: [0, 3]}
  - {at: 0, spawn: man, as: behind, team: 2, position: [12, 0]}
  - {at: 0, spawn: wall, as: w, team: 0, position: [7, 6], angle: 13}
  - {at: 0, unit: foe, launch: arrow, angle: 0, count: 41, spread: 0.5}
  - {at: 0, unit: friend, launch: arrow, target: behind}
expect: {at: 1s, that: [w.hits == 41, behind.hits == 0, foe.stopped == 41, friend.stopped == 1]}
---
name: it shoots out of its own shape, and is hit even if it does not stop shots
ironstep: 2
vars: {hits: 0}
projectiles: {arrow: {speed: 50, range: 30, pierce: 1, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5}, tower: {obstacle: {circle: 2}}, fence: {obstacle: {box: {length: 0, width: 9}, blocks: walk}}}
script:
  - {at: 0, spawn: tower, as: t, position: [0, 0]}
  - {at: 0, spawn: fence, as: f, position: [5, 4], angle: 0}
  - {at: 0, spawn: man, as: a, position: [10, 0]}
  - {at: 0, unit: t, launch: arrow, target: a}
expect: {at: 1s, that: [t.hits == 0, f.hits == 1, a.hits == 1]}
---
name: one that dashes across a projectile is hit by it
ironstep: 2
vars: {hits: 0}
projectiles: {mine: {speed: 0.6, range: 30, on_hit: {set: target.hits, add: 1}}}
units: {man: {}, plough: {obstacle: {box: {length: 0.2, width: 10}}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 20]}
  - {at: 0, spawn: plough, as: p, position: [5, 0], angle: 180}
  - {at: 0, unit: a, launch: mine, position: [0, 4], angle: 0}
  - {at: 5t, unit: p, dash: 10}
expect: {at: 10t, that: [p.position.x == -5, p.hits == 1]}
---
name: live formulas follow obstacles as they come, move and go
ironstep: 2
attributes: {exposed: {}, room: {}}
effects:
  watch:
    duration: infinite
    modifiers: [{attribute: exposed, add: "visible(self, source)"}, {attribute: room, add: "free(5, 0, 1)"}]
units: {man: {attributes: {exposed: 0, room: 0}}, rock: {obstacle: {circle: 1}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, apply: watch, source: b}
  - {at: 1t, spawn: rock, as: r, position: [5, 0]}
  - {at: 2t, unit: r, dash: 5, angle: 90}
  - {at: 3t, unit: r, teleport: [5, 0]}
  - {at: 4t, destroy: r}
expect:
  - {at: 0, that: a.exposed + a.room == 2}
  - {at: 1t, that: a.exposed + a.room == 0}
  - {at: 2t, that: a.exposed + a.room == 2}
  - {at: 3t, that: a.exposed + a.room == 0}
  - {at: 4t, that: a.exposed + a.room == 2}
