# Seeking round obstacles: docs/reference/movement.md.
name: a seek that is straight sticks on a wall, and one through obstacles goes through it
ironstep: 2
vars: {arrived: 0}
space: {obstacles: [{box: {length: 2, width: 20}, at: [5, 0]}]}
units:
  man: {radius: 0.5, move: {speed: 6}, on_arrive: {set: self.arrived, add: 1 + value}}
  ghost: {radius: 0.5, move: {speed: 6, through: obstacles}, on_arrive: {set: self.arrived, add: 1 + value}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: near, position: [0, 3]}
  - {at: 0, spawn: ghost, as: g, position: [0, 0]}
  - {at: 0, unit: a, seek: [10, 0], straight: true}
  - {at: 0, unit: near, seek: [3, 3], straight: true}
  - {at: 0, unit: g, seek: [10, 0]}
expect:
  - {at: 0, that: "path_length(g, 10, 0) == 10 - g.position.x"}
  - {at: 2s, that: [abs(a.position.x - 3.5) < 0.001, a.arrived == 0, near.arrived == 2, g.position.x == 10, g.arrived == 2]}
---
name: a unit as wide as a corridor turns its corners
ironstep: 2
space:
  tiles:
    size: 1
    rows:
      - "...#.....#..."
      - ".....###.#..."
      - "...###...#..."
      - "...#.#.###..."
      - "...#........."
units:
  man: {radius: 0.5, move: {speed: 5}}
  knight: {radius: 0.5, solid: true, move: {speed: 5}}
  dot: {move: {speed: 40}}
script:
  - {at: 0, spawn: man, as: a, position: [0.7, 4.2]}
  - {at: 0, spawn: knight, as: b, position: [12.2, 0.6]}
  - {at: 0, spawn: dot, as: c, position: [0.7, 4.2]}
  - {at: 0, unit: a, seek: [12.1, 0.8]}
  - {at: 0, unit: b, seek: [0.6, 3.9]}
  - {at: 0, unit: c, seek: [12.1, 0.8]}
expect:
  - {at: 0.6s, that: [c.position.x == 12.1, c.position.y == 0.8]}
  - {at: 6s, that: [a.position.x == 12.1, a.position.y == 0.8, b.position.x == 0.6, b.position.y == 3.9]}
---
name: a seeker turns back for a door that opens, and goes round one that shuts
ironstep: 2
space: {obstacles: [{box: {length: 1, width: 30}, at: [0, 16]}, {box: {length: 1, width: 30}, at: [0, -16]}]}
units:
  man: {radius: 0.5, move: {speed: 6}}
  door: {obstacle: {box: {length: 1, width: 2}}}
script:
  - {at: 0, spawn: door, position: [0, 0], lifetime: 1s}
  - {at: 0, spawn: man, as: a, position: [-5, 0]}
  - {at: 0, unit: a, seek: [5, 0]}
  - {at: 4s, unit: a, seek: [-5, 0]}
  - {at: 4.25s, spawn: door, position: [0, 0]}
expect:
  - {at: 1s, that: abs(a.position.y) > 5}
  - {at: 3.5s, that: [a.position.x == 5, a.position.y == 0]}
  - {at: 5s, that: [a.position.x > 1, abs(a.position.y) > 4]}
  - {at: 16s, that: [a.position.x == -5, a.position.y == 0]}
---
name: a seeker that is pushed or teleported behind a wall finds a new way
ironstep: 2
space: {obstacles: [{polygon: [[4, 2], [12, 2], [12, 9], [11, 9], [11, 3], [4, 3]]}]}
units: {man: {radius: 0.5, move: {speed: 6}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [0, 0]}
  - {at: 0, unit: a, seek: [20, 0]}
  - {at: 0, unit: b, seek: [20, 0]}
  - {at: 1s, unit: a, push: 4.5, angle: 90, through: obstacles}
  - {at: 1s, unit: b, teleport: [10, 4]}
expect: {at: 5s, that: [a.position.x == 20, a.position.y == 0, b.position.x == 20, b.position.y == 0]}
---
name: a follower keeps after a unit that goes round a wall, even if it is ordered to in every tick
ironstep: 2
vars: {arrived: 0}
space: {obstacles: [{box: {length: 2, width: 12}, at: [5, 0]}]}
units:
  hare: {radius: 0.5, move: {speed: 12}}
  hound: {radius: 0.5, move: {speed: 5}, on_arrive: {set: self.arrived, add: 1}}
script:
  - {at: 0, spawn: hare, as: prey, position: [2, 0]}
  - {at: 0, spawn: hound, as: a, position: [-6, 0]}
  - {at: 0, spawn: hound, as: b, position: [-6, 0]}
  - {at: 0, unit: prey, seek: [7, -1]}
  - {at: 0, unit: a, seek: prey, range: 1}
  - {at: 0, every: 1t, unit: b, seek: prey, range: 1}
expect: {at: 6s, that: ["distance(a, prey) <= 1", "distance(a, prey) > 0.99", "distance(b, prey) <= 1", a.arrived == 0]}
---
name: the range of a seek for a building is to its edge
ironstep: 2
units:
  man: {radius: 0.5, move: {speed: 6}}
  keep: {obstacle: {box: {length: 6, width: 6}}}
script:
  - {at: 0, spawn: keep, as: goal, position: [20, 0]}
  - {at: 0, spawn: keep, position: [10, 0]}
  - {at: 0, spawn: man, as: archer, position: [0, 0]}
  - {at: 0, spawn: man, as: ram, position: [30, 1]}
  - {at: 0, unit: archer, seek: goal, range: 2}
  - {at: 0, unit: ram, seek: goal}
expect:
  at: 4s
  that: ["distance(archer, goal) <= 2", "distance(archer, goal) > 1.89", abs(ram.position.x - 23.5) < 0.001, abs(ram.position.y - 1) < 0.001]
---
name: a goal inside a wall or beyond the bounds is approached, and one within range of there is reached
ironstep: 2
vars: {arrived: 0}
space: {bounds: {length: 40, width: 40}, obstacles: [{circle: 3, at: [10, 0]}]}
units: {man: {radius: 0.5, move: {speed: 10}, on_arrive: {set: self.arrived, add: 1 + value}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [0, 0]}
  - {at: 0, spawn: man, as: c, position: [0, 0]}
  - {at: 0, unit: a, seek: [10, 0]}
  - {at: 0, unit: b, seek: [10, 0], range: 4}
  - {at: 0, unit: c, seek: [90, 1]}
expect:
  - {at: 0, that: ["path_length(a, 10, 0) == infinite", "path_length(a, 90, 1) == infinite"]}
  - {at: 3s, that: [abs(a.position.x - 6.5) < 0.001, a.arrived == 1, abs(b.position.x - 6) < 0.001, b.arrived == 2]}
  - {at: 3s, that: [abs(c.position.x - 19.5) < 0.001, abs(c.position.y - 1) < 0.001, c.arrived == 1]}
---
name: with no obstacles, a seek beyond the bounds ends at them, and a seek that is halted does not arrive
ironstep: 2
vars: {arrived: 0}
space: {bounds: {length: 10, width: 10}}
units: {man: {radius: 0.5, move: {speed: 10}, on_arrive: {set: self.arrived, add: 1 + value}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [0, 0]}
  - {at: 0, spawn: man, as: nowhere}
  - {at: 0, unit: a, seek: [9, 1]}
  - {at: 0, unit: b, seek: [3, 4]}
  - {at: 5t, unit: b, halt: true}
expect:
  - {at: 0, that: ["path_length(a, 9, 1) == infinite", "path_length(nowhere, 0, 0) == infinite"]}
  - {at: 1s, that: [a.position.x == 4.5, a.position.y == 1, a.arrived == 1, b.arrived == 0]}
---
name: on_arrive can give the next order
ironstep: 2
vars: {laps: 0}
space: {obstacles: [{circle: 2, at: [0, 0]}]}
units:
  guard:
    radius: 0.5
    move: {speed: 12}
    on_arrive: [{set: self.laps, add: 1}, {seek: [-self.position.x, 0]}]
script:
  - {at: 0, spawn: guard, as: a, position: [-5, 0]}
  - {at: 0, unit: a, seek: [5, 0]}
# A lap is 11.28 long, so it takes 57 ticks.
expect: {at: 5s, that: a.laps == 5}
---
name: a unit that is an obstacle can seek
ironstep: 2
space: {obstacles: [{box: {length: 2, width: 8}, at: [6, 0]}]}
units: {cart: {radius: 1, obstacle: {circle: 1}, move: {speed: 6}}}
script:
  - {at: 0, spawn: cart, as: a, position: [0, 0]}
  - {at: 0, unit: a, seek: [12, 0]}
expect: {at: 3.5s, that: [a.position.x == 12, a.position.y == 0]}
