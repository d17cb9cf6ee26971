# Solid units, and what goes through them.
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
expect: {at: 3s, that: [abs(a.position.x - 3.5) < 0.0001, a.position.y == 0, t.position.x == 5]}
---
name: the lighter gives way more
ironstep: 2
units:
  man: {radius: 0.5, solid: true}
  ogre: {radius: 0.5, solid: {mass: 3}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: ogre, as: b, position: [0.6, 0]}
expect: {at: 0, that: [abs(a.position.x + 0.3) < 0.0001, abs(b.position.x - 0.7) < 0.0001]}
---
name: a unit that is not solid is not pushed, and pushes nobody
ironstep: 2
units: {man: {radius: 0.5, solid: true}, ghost: {radius: 0.5, solid: false}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: ghost, as: b, position: [0.5, 0]}
expect: {at: 1s, that: [a.position.x == 0, b.position.x == 0.5]}
---
name: a unit is solid only while its condition holds
ironstep: 2
vars: {faded: 1}
units: {man: {radius: 0.5, solid: {if: not self.faded}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [0.5, 0]}
  - {at: 10t, set: a.faded, to: 0}
  - {at: 20t, set: b.faded, to: 0}
expect:
  - {at: 19t, that: [a.position.x == 0, b.position.x == 0.5]}
  - {at: 20t, that: [abs(a.position.x + 0.25) < 0.0001, abs(b.position.x - 0.75) < 0.0001]}
---
name: one that teleports onto another makes room, and only it has jumped
ironstep: 2
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [20, 0]}
  - {at: 1s, unit: b, teleport: [0, 0]}
expect: {at: 1.1s, that: ["abs(distance(a, b) - 1) < 0.001"]}
---
name: no dash is fast enough to pass through a tower
ironstep: 2
units:
  man: {radius: 0.5, solid: true}
  tower: {radius: 1, solid: {mass: infinite}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: tower, as: t, position: [50, 0]}
  - {at: 1t, unit: a, dash: 1000}
expect: {at: 1t, that: [abs(a.position.x - 48.5) < 0.001, a.position.y == 0, t.position.x == 50]}
---
name: a dash that only just misses is not disturbed
ironstep: 2
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [3, 1.001]}
  - {at: 1t, unit: a, dash: 6}
expect: {at: 1t, that: [a.position.x == 6, a.position.y == 0, b.position.x == 3, b.position.y == 1.001]}
---
name: two who dash at each other meet in the middle
ironstep: 2
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [-5, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [5, 0], angle: 180}
  - {at: 1t, unit: a, dash: 20}
  - {at: 1t, unit: b, dash: 20}
expect: {at: 1t, that: [abs(a.position.x + 0.5) < 0.001, a.position.x == -b.position.x]}
---
name: an infinite mass drives another before it, and loses no ground
ironstep: 2
units:
  man: {radius: 0.5, solid: true}
  boulder: {radius: 1, solid: {mass: infinite}}
script:
  - {at: 0, spawn: boulder, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, dash: 12, duration: 3t}
expect: {at: 3t, that: [a.position.x == 12, abs(b.position.x - 13.5) < 0.001]}
---
name: nothing presses a unit into a wall, and meeting one does not end a dash
ironstep: 2
space: {obstacles: [{box: {length: 0.1, width: 10}, at: [5.05, 0]}]}
units:
  man: {radius: 0.5, solid: true}
  boulder: {radius: 1, solid: {mass: infinite}}
script:
  - {at: 0, spawn: boulder, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, dash: 12, duration: 2s}
  - {at: 61t, unit: b, teleport: [0, 20]}
expect:
  - {at: 60t, that: [b.position.x <= 4.5, b.position.x > 4.499, "distance(a, b) > 1.49"]}
  - {at: 2s, that: abs(a.position.x - 4) < 0.001}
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
name: a push through both ignores both
ironstep: 2
space: {obstacles: [{box: {length: 1, width: 10}, at: [5, 0]}]}
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, push: 9, angle: 0, duration: 0.5s, through: [units, obstacles]}
expect: {at: 1s, that: [a.position.x == 9, b.position.x == 3]}
---
name: the word both says the same as the list
ironstep: 2
space: {obstacles: [{box: {length: 1, width: 10}, at: [5, 0]}]}
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, push: 9, angle: 0, duration: 0.5s, through: both}
expect: {at: 1s, that: [a.position.x == 9, b.position.x == 3]}
---
name: one that walks through units is solid again when it stands
ironstep: 2
units:
  man: {radius: 0.5, solid: true}
  worker: {radius: 0.5, solid: true, move: {speed: 6, through: units}}
script:
  - {at: 0, spawn: worker, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [3, 0]}
  - {at: 1t, unit: a, seek: [3.6, 0]}
expect:
  - {at: 36t, that: [a.position.x == 3.6, a.position.y == 0, b.position.x == 3]}
  - {at: 37t, that: [abs(a.position.x - 3.8) < 0.0001, abs(b.position.x - 2.8) < 0.0001]}
---
name: a dash through obstacles ends in a free place, however it ends
ironstep: 2
space: {obstacles: [{box: {length: 4, width: 100}, at: [5, 0]}]}
units: {man: {radius: 0.5, solid: true}}
script:
  - {at: 0, spawn: man, as: short, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: halted, position: [0, 10], angle: 0}
  - {at: 0, spawn: man, as: pushed, position: [0, 20], angle: 0}
  - {at: 1t, unit: short, dash: 6, duration: 6t, through: obstacles}
  - {at: 1t, unit: halted, dash: 10, duration: 10t, through: obstacles}
  - {at: 1t, unit: pushed, dash: 10, duration: 10t, through: obstacles}
  - {at: 5t, unit: halted, halt: true}
  - {at: 5t, unit: pushed, push: 1, angle: 90}
expect:
  - {at: 5t, that: [short.position.x == 5, abs(halted.position.x - 2.5) < 0.001]}
  - {at: 6t, that: [abs(short.position.x - 7.5) < 0.001, abs(pushed.position.x - 2.5) < 0.001, abs(pushed.position.y - 21) < 0.001]}
---
name: one that flies over obstacles still keeps to the bounds, and is not trapped by a push
ironstep: 2
input: {axes: [move_x, move_y]}
space: {bounds: {length: 20, width: 20}, obstacles: [{box: {length: 4, width: 20}, at: [5, 0]}]}
units: {bat: {radius: 0.5, solid: true, move: {speed: 6, through: obstacles}}}
script:
  - {at: 0, spawn: bat, as: a, player: 0, position: [0, 0]}
  - {at: 50t, unit: a, push: 2, angle: 90}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect:
  - {at: 50t, that: [a.position.x == 5, a.position.y == 2]}
  - {at: 3s, that: a.position.x == 9.5}
---
name: two who seek past each other both arrive
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, seek: [10, 0]}
  - {at: 0, unit: b, seek: [0, 0]}
expect: {at: 3s, that: [a.position.x == 10, a.position.y == 0, b.position.x == 0, b.position.y == 0]}
---
name: a seeker steps round one that stands, and leaves it where it is
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [5, 0]}
  - {at: 0, unit: a, seek: [10, 0]}
expect: {at: 2.7s, that: [a.position.x == 10, a.position.y == 0, b.position.x == 5, b.position.y == 0]}
---
name: a seeker stops at one that stands on its goal, and is told that it is not there
ironstep: 2
vars: {arrived: 0}
units: {man: {radius: 0.5, solid: true, move: {speed: 4}, on_arrive: {set: self.arrived, add: 10 + value}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [5, 0]}
  - {at: 0, unit: a, seek: [5, 0]}
  - {at: 2s, unit: b, teleport: [20, 0]}
expect:
  - {at: 119t, that: [abs(a.position.x - 4) < 0.001, a.position.y == 0, b.position.x == 5, a.arrived == 10]}
  - {at: 3s, that: abs(a.position.x - 4) < 0.001}
---
name: two who follow each other stop face to face
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}
script:
  - {at: 0, spawn: man, as: a, position: [-5, 0]}
  - {at: 0, spawn: man, as: b, position: [5, 0]}
  - {at: 0, unit: a, seek: b}
  - {at: 0, unit: b, seek: a}
  - {at: 3s, unit: b, halt: true}
  - {at: 3s, unit: b, teleport: [5, 0]}
expect:
  - {at: 2s, that: [abs(a.position.x + 0.5) < 0.001, a.position.x == -b.position.x, a.position.y == 0, b.position.y == 0]}
  - {at: 5s, that: [abs(a.position.x - 4) < 0.001, b.position.x == 5]}
---
name: a follower gets within a range of just their two radii
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [4.1, 2.7]}
  - {at: 0, unit: a, seek: b, range: 1}
expect: {at: 2s, that: ["distance(a, b) <= 1", b.position.x == 4.1, b.position.y == 2.7]}
