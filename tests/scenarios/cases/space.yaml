# Model-written: obstacles, bodies, paths and sight.
# The shortest way for a radius of 0.5 is 24.754.
name: a seek goes round a wall
ironstep: 2
vars: {arrived: 0}
space: {obstacles: [{box: {length: 2, width: 20}, at: [5, 0]}]}
units: {man: {radius: 0.5, move: {speed: 6}, on_arrive: {set: self.arrived, add: 1 + value}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 1t, unit: a, seek: [10, 0]}
expect:
  - {at: 0, that: ["path_length(a, 10, 0) > 24.7", "path_length(a, 10, 0) < 25.75"]}
  - {at: 4.5s, that: [a.position.x == 10, a.position.y == 0, a.arrived == 2]}
---
name: a small unit takes the door, and a large one goes round
ironstep: 2
space:
  tiles:
    size: 1
    rows:
      - "....#...."
      - "....#...."
      - "........."
      - "....#...."
      - "....#...."
      - "....#...."
      - "........."
      - "........."
      - "........."
units: {rat: {radius: 0.4, move: {speed: 4}}, ox: {radius: 1.2, move: {speed: 4}}}
script:
  - {at: 0, spawn: rat, as: small, position: [1.5, 2.5]}
  - {at: 0, spawn: ox, as: large, position: [1.5, 2.5]}
  - {at: 1t, unit: large, seek: [7.5, 2.5]}
expect:
  - {at: 0, that: ["path_length(small, 7.5, 2.5) == 6", "path_length(large, 7.5, 2.5) > 12", "path_length(large, 7.5, 2.5) < 12.75"]}
  - {at: 4s, that: [large.position.x == 7.5, large.position.y == 2.5]}
---
name: a goal that cannot be reached is approached
ironstep: 2
vars: {arrived: 0}
space: {bounds: {length: 30, width: 10}, obstacles: [{box: {length: 2, width: 10}, at: [5, 0]}]}
units: {man: {radius: 0.5, move: {speed: 6}, on_arrive: {set: self.arrived, add: 1 + value}}}
script:
  - {at: 0, spawn: man, as: a, position: [-5, 3]}
  - {at: 0, unit: a, seek: [10, 0]}
expect: {at: 3s, that: ["path_length(a, 10, 0) == infinite", a.position.x > 3, a.position.x <= 3.5, abs(a.position.y) < 1, a.arrived == 1]}
---
name: a wall raised in play stops walking and sight until it falls
ironstep: 2
space: {bounds: {length: 30, width: 10}}
units:
  man: {radius: 0.5, move: {speed: 6}}
  ice: {obstacle: {box: {length: 1, width: 10}}}
script:
  - {at: 0, spawn: man, as: a, position: [-5, 0]}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, seek: b, range: 1}
  - {at: 10t, spawn: ice, as: wall, position: [0, 0], angle: 0, lifetime: 3s}
expect:
  - {at: 3s, that: [a.position.x <= -1, "not visible(a, b)", "visible(a, wall)", "not free(0, 2, 0.1)"]}
  - {at: 6s, that: ["distance(a, b) <= 1", "free(0, 2, 0.1)"]}
---
name: a chasm stops feet and not arrows
ironstep: 2
vars: {hits: 0}
space: {obstacles: [{polygon: [[4, -9], [6, -9], [6, 9], [4, 9]], blocks: walk}]}
projectiles: {arrow: {speed: 30, range: 20, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, launch: arrow}
  - {at: 1s, unit: a, dash: 8}
  - {at: 2s, unit: a, dash: 4, through: obstacles}
expect:
  - {at: 119t, that: [b.hits == 1, "visible(a, b)", abs(a.position.x - 3.5) < 0.001]}
  - {at: 3s, that: abs(a.position.x - 7.5) < 0.001}
---
name: a tower stops a walker, and does not move
ironstep: 2
input: {axes: [move_x, move_y]}
units:
  man: {radius: 0.5, solid: true, move: {speed: 6}}
  tower: {radius: 1, solid: {mass: infinite}}
script:
  - {at: 0, spawn: man, as: a, player: 0, position: [0, 0]}
  - {at: 0, spawn: tower, as: t, position: [5, 0]}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect: {at: 3s, that: [abs(a.position.x - 3.5) < 0.01, a.position.y == 0, t.position.x == 5]}
---
name: a dash may pass through a body, and is not cut short by it
ironstep: 2
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, dash: 6, duration: 0.5s, through: units}
expect: {at: 1s, that: [a.position.x == 6, b.position.x == 3]}
---
name: two who seek past each other both arrive
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, seek: [10, 0]}
  - {at: 0, unit: b, seek: [0, 0]}
expect: {at: 3.5s, that: [a.position.x == 10, a.position.y == 0, b.position.x == 0, b.position.y == 0]}
---
name: a team shares its sight, and a bush hides
ironstep: 2
areas: {bush: {circle: 1.5, teams: all, conceals: true}}
units: {scout: {radius: 0.5, sight: 8}}
script:
  - {at: 0, spawn: scout, as: home, team: 0, position: [-30, 0]}
  - {at: 0, spawn: scout, as: eye, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: near, team: 1, position: [5, 0]}
  - {at: 0, spawn: scout, as: far, team: 1, position: [9, 0]}
  - {at: 0, spawn: scout, as: lurker, team: 1, position: [0, 5]}
  - {at: 0, unit: home, area: bush, position: [0, 5]}
  - {at: 10t, unit: eye, teleport: [0, 4]}
expect:
  - {at: 5t, that: ["sees(home, near)", "not sees(home, far)", "not sees(home, lurker)", "sees(lurker, eye)", "not sees(far, home)"]}
  - {at: 15t, that: "sees(home, lurker)"}
