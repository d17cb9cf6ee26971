# The heights of bodies and shapes, and offsets: docs/reference/movement.md.
name: a high blow misses someone who crouches
ironstep: 2
tags: [crouching]
vars: {hits: 0}
sweeps: {jab: {box: {length: 0.6, width: 1}, offset: [0.8, 0], z: [1.4, 1.6], on_hit: {set: target.hits, add: 1}}}
units: {fighter: {radius: 0.4, height: "if(has(self, crouching), 1, 1.8)"}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: fighter, as: b, position: [1.3, 0]}
  - {at: 1t, unit: a, sweep: jab}
  - {at: 5t, unit: b, add_tag: crouching}
  - {at: 6t, unit: a, sweep: jab}
  - {at: 10t, unit: a, teleport: [0, 0, -0.5]}
  - {at: 11t, unit: a, sweep: jab}
expect: [{at: 4t, that: b.hits == 1}, {at: 10t, that: b.hits == 1}, {at: 12t, that: b.hits == 2}]
---
name: a query covers heights from its own z, and finds a body that only touches them
ironstep: 2
vars: {found: 0}
units: {man: {height: 1}, pillar: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0, 10]}
  - {at: 0, spawn: man, as: under, position: [1, 0, 9.999999]}
  - {at: 0, spawn: man, as: by_head, position: [1, 0, 10]}
  - {at: 0, spawn: man, as: by_feet, position: [1, 0, 12]}
  - {at: 0, spawn: man, as: over, position: [1, 0, 12.000001]}
  - {at: 0, spawn: pillar, as: post, position: [1, 0, 50]}
  - {at: 0, unit: a, each: {circle: 2, z: [1, 2]}, do: {set: target.found, add: 1}}
  - {at: 1t, unit: a, each: {circle: 2}, do: {set: target.found, add: 10}}
  - {at: 1t, unit: a, each: {circle: 2, z: [self.level, 0]}, do: {set: target.found, add: 100}}
  - {at: 2t, unit: a, each: {circle: 2, z: [2, infinite]}, do: {set: target.found, to: -1}}
expect:
  - {at: 1t, that: [under.found == 10, by_head.found == 11, by_feet.found == 11, over.found == 10, post.found == 11]}
  - {at: 2t, that: [by_head.found == 11, by_feet.found == -1, over.found == -1]}
---
name: the offset of a query turns with its direction, and the host is told where it lay
ironstep: 2
vars: {found: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [10, 10], angle: 90}
  - {at: 0, spawn: man, as: b, position: [9, 13]}
  - {at: 0, spawn: man, as: c, position: [7, 9]}
  - {at: 0, unit: a, each: {circle: 0, offset: [3, 1]}, do: {set: target.found, add: 1}}
  - {at: 1t, unit: a, each: {cone: {radius: 1, angle: 10}, offset: [2.5, 1], angle: 180}, do: {set: target.found, add: 1}}
expect:
  - {at: 0, that: [b.found == 1, c.found == 0], events: {kind: shape, params: {x: 9, y: 13}}}
  - {at: 1t, that: [b.found == 1, c.found == 1]}
---
name: a sweep that turns swings its offset round the unit
ironstep: 2
vars: {hits: 0}
sweeps: {flail: {circle: 0.5, offset: [3, 0], turn: (elapsed - 1) * 90, duration: 3t, on_hit: {set: target.hits, add: 1}}}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: on_arc, position: [-2.1, 2.1]}
  - {at: 0, spawn: man, as: within, position: [0, 1]}
  - {at: 0, spawn: man, as: behind, position: [0, -3]}
  - {at: 0, unit: a, sweep: flail}
expect: {at: 5t, that: [on_arc.hits == 1, within.hits == 0, behind.hits == 0]}
---
name: the offset and heights of an area are live, and a unit can jump out of one
ironstep: 2
vars: {inside: 0, reach: 0}
areas:
  fire:
    circle: 1
    attached: true
    offset: [self.reach, 0]
    z: [0, 0.5]
    on_enter: {set: target.inside, to: 1}
    on_exit: {set: target.inside, to: 0}
units: {man: {height: 2, move: {speed: 1, gravity: 40}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 180}
  - {at: 0, spawn: man, as: b, position: [-5, 0]}
  - {at: 0, unit: a, area: fire}
  - {at: 5t, set: a.reach, to: 5}
  - {at: 10t, unit: b, impulse: [0, 0, 12]}
expect:
  - {at: 5t, that: b.inside == 0}
  - {at: 6t, that: b.inside == 1}
  - {at: 28t, that: b.inside == 0}
  - {at: 46t, that: b.inside == 1}
---
name: a projectile flies at its heights, and from its offset
ironstep: 2
vars: {hits: 0, end_x: 0}
projectiles:
  bolt:
    {speed: 60, range: 10, radius: 0.1, pierce: 9, offset: [1, 2], z: [1.2, 1.4], on_hit: {set: target.hits, add: 1},
     on_end: {set: self.end_x, to: here.x}}
units: {man: {radius: 0.3, height: 1.8}, dwarf: {radius: 0.3, height: 1}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: in_line, position: [4, 0]}
  - {at: 0, spawn: man, as: too_near, position: [0, 2]}
  - {at: 0, spawn: man, as: tall, position: [4, 2]}
  - {at: 0, spawn: dwarf, as: short, position: [5, 2]}
  - {at: 0, spawn: man, as: aloft, position: [6, 2, 1.5]}
  - {at: 0, unit: a, launch: bolt}
expect: {at: 1s, that: [in_line.hits == 0, too_near.hits == 0, tall.hits == 1, short.hits == 0, aloft.hits == 0, a.end_x == 11]}
---
name: a projectile follows an offset that changes, until a wall is in the way
ironstep: 2
space: {obstacles: {box: {length: 100, width: 0}, at: [0, 4.5]}}
vars: {stopped_y: 0}
projectiles: {wisp: {speed: 60, range: 20, offset: [0, elapsed], on_obstacle: {set: self.stopped_y, to: here.y}}}
units: {man: {}}
script: [{at: 0, spawn: man, as: a, position: [0, 0], angle: 0}, {at: 0, unit: a, launch: wisp}]
expect: [{at: 4t, that: a.stopped_y == 0}, {at: 5t, that: abs(a.stopped_y - 4.5) < 0.01}]
---
name: a projectile meets one that crosses its path only at its heights and its offset
ironstep: 2
vars: {hits: 0}
projectiles: {bolt: {speed: 600, range: 50, pierce: 9, offset: [0, 20], z: [1.2, 1.4], on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.3, height: 1.8}, dwarf: {radius: 0.3, height: 1}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: tall, position: [5, 15]}
  - {at: 0, spawn: dwarf, as: short, position: [5, 15]}
  - {at: 0, spawn: man, as: in_line, position: [5, -5]}
  - {at: 0, unit: a, launch: bolt}
  - {at: 1t, unit: a, each: {}, do: {unit: target, impulse: [0, 600, 0]}}
expect: {at: 1t, that: [tall.hits == 1, short.hits == 0, in_line.hits == 0]}
---
name: solid units collide only where their heights overlap
ironstep: 2
units: {crate: {radius: 0.5, height: 1, solid: true}, post: {radius: 0.5, solid: {mass: infinite}}}
script:
  - {at: 0, spawn: crate, as: a, position: [0, 0]}
  - {at: 0, spawn: crate, as: b, position: [0.5, 0, 1]}
  - {at: 0, spawn: post, position: [10, 0]}
  - {at: 0, spawn: crate, as: c, position: [10.8, 0, 100]}
expect: {at: 10t, that: [a.position.x == 0, b.position.x == 0.5, abs(c.position.x - 11) < 0.001]}
---
name: units at rest notice that one has grown, or has come down
ironstep: 2
vars: {size: 1, weight: 0}
units: {crate: {radius: 0.5, height: self.size, solid: true, move: {speed: 0, gravity: self.weight}}}
script:
  - {at: 0, spawn: crate, as: a, position: [0, 0]}
  - {at: 0, spawn: crate, as: b, position: [0.6, 0, 2]}
  - {at: 0, spawn: crate, as: c, position: [20, 0]}
  - {at: 0, spawn: crate, as: d, position: [20.6, 0, 2]}
  - {at: 10t, set: a.size, to: 3}
  - {at: 20t, set: d.weight, to: 8}
expect:
  - {at: 9t, that: a.position.x == 0}
  - {at: 10t, that: abs(a.position.x + 0.2) < 0.001}
  - {at: 49t, that: [d.position.z == 1, c.position.x == 20]}
  - {at: 50t, that: abs(c.position.x - 19.8) < 0.001}
---
name: two on one point that are held across a lane part once they face along it
ironstep: 2
space: {bounds: {length: 20, width: 1}}
units: {crate: {radius: 0.5, height: 1, solid: true}}
script:
  - {at: 0, spawn: crate, as: a, position: [0, 0], angle: 90}
  - {at: 0, spawn: crate, as: b, position: [0, 0], angle: -90}
  - {at: 10t, do: [{unit: a, face: {angle: 0}}, {unit: b, face: {angle: 180}}]}
expect: [{at: 9t, that: a.position.x == 0}, {at: 10t, that: [a.position.x < 0, b.position.x > 0]}]
