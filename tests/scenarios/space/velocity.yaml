# Impulses, gravity and friction: docs/reference/movement.md.
# A jump at 12 under a gravity of 40 takes 36 ticks, and peaks at 1.8.
name: a jump rises and lands
ironstep: 2
vars: {landings: 0, impact: 0}
units: {frog: {move: {speed: 1, gravity: 40}, on_land: [{set: self.landings, add: 1}, {set: self.impact, to: value}]}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 1t, unit: a, impulse: [5, 0, 12]}
expect:
  - {at: 18t, that: [a.position.z == 1.8, a.velocity.z == 0, a.velocity.x == 5]}
  - {at: 35t, that: [a.position.z > 0, a.landings == 0]}
  - {at: 36t, that: [a.position.z == 0, a.landings == 1, a.impact == 12, a.velocity.x == 0, a.velocity.z == 0]}
  - {at: 60t, that: [a.position.x == 3, a.landings == 1, a.facing == 0]}
---
name: one that is spawned or teleported above the ground falls, and a teleport ends a velocity
ironstep: 2
vars: {landings: 0}
units: {frog: {move: {speed: 1, gravity: 40}, on_land: {set: self.landings, add: 1}}, lamp: {}}
script:
  - {at: 1t, spawn: frog, as: a, position: [0, 0, 5]}
  - {at: 1t, spawn: lamp, as: b, position: [0, 0, 5]}
  - {at: 40t, unit: a, impulse: [9, 9, 9]}
  - {at: 41t, unit: a, teleport: [1, 0, 5]}
  - {at: 80t, unit: a, impulse: [9, 9, 9]}
  - {at: 85t, unit: a, teleport: [2, 0]}
expect:
  - {at: 29t, that: a.landings == 0}
  - {at: 30t, that: [a.landings == 1, b.position.z == 5]}
  - {at: 70t, that: [a.landings == 2, a.position.x == 1]}
  - {at: 2s, that: [a.landings == 2, a.position.x == 2, a.position.z == 0]}
---
name: impulses add up, go to the target, and even the smallest hop lands
ironstep: 2
vars: {landings: 0}
units: {frog: {move: {speed: 1, gravity: 40}, on_land: {set: self.landings, add: 1}}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 0, spawn: frog, as: b, position: [1, 0]}
  - {at: 1t, unit: a, each: {}, do: [{impulse: [0, 0, 5]}, {impulse: [0, 0, 7]}]}
  - {at: 20t, unit: a, impulse: [0, 0, 0.000001]}
  - {at: 22t, unit: a, impulse: [0, 0, -10]}
expect:
  - {at: 18t, that: [a.position.z == 0, b.position.z == 1.8]}
  - {at: 20t, that: a.landings == 1}
  - {at: 22t, that: [a.landings == 1, a.position.z == 0, a.velocity.z == 0]}
---
name: on the ground an impulse lasts one tick, or as long as a friction lets it
ironstep: 2
units:
  frog: {move: {speed: 1, gravity: 40}}
  puck: {move: {speed: 1, gravity: 40, friction: 10}}
  flat: {move: {speed: 1, friction: 10}}
  skater: {move: {speed: 1, gravity: 40, friction: 0}}
  stone: {move: {speed: 1, gravity: 40, friction: infinite}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 0, spawn: puck, as: b, position: [0, 0]}
  - {at: 0, spawn: flat, as: c, position: [0, 0]}
  - {at: 0, spawn: skater, as: d, position: [0, 0]}
  - {at: 0, spawn: stone, as: e, position: [0, 0]}
  - {at: 1t, each: {}, do: {impulse: [6, -8, 0]}}
expect:
  - at: 2s
    that:
      - a.position.x == 0.1
      - abs(b.position.x - 3) < 0.001 and abs(b.position.y + 4) < 0.001 and b.velocity.x == 0
      - c.position.x == b.position.x
      - d.position.x == 12
      - e.position.x == 0 and e.velocity.x == 0
---
name: friction begins at the landing
ironstep: 2
units: {puck: {move: {speed: 1, gravity: 40, friction: 25}}}
script: [{at: 0, spawn: puck, as: a, position: [0, 0]}, {at: 1t, unit: a, impulse: [5, 0, 12]}]
expect: [{at: 36t, that: [a.position.x == 3, a.velocity.x == 5]}, {at: 1s, that: abs(a.position.x - 3.5) < 0.0001}]
---
name: without gravity a velocity lasts, until it meets the ground
ironstep: 2
vars: {landings: 0}
units: {rock: {on_land: {set: self.landings, add: 1}}}
script:
  - {at: 0, spawn: rock, as: a, position: [0, 0]}
  - {at: 0, spawn: rock, as: b, position: [0, 0, 3]}
  - {at: 0, spawn: rock, as: nowhere}
  - {at: 1t, unit: a, impulse: [1, 0, 2]}
  - {at: 1t, unit: b, impulse: [1, 0, -3]}
  - {at: 1t, unit: nowhere, impulse: [1, 0, 0]}
expect:
  - {at: 2s, that: [a.position.x == 2, a.position.z == 4, b.position.x == 1, b.landings == 1, nowhere.velocity.x == 0]}
---
name: a velocity adds to a stick, a dash and a seek, and a halt leaves it
ironstep: 2
input: {axes: [move_x, move_y]}
units: {man: {radius: 0.5, solid: true, move: {speed: 6}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], player: 0}
  - {at: 0, spawn: man, as: b, position: [0, 20]}
  - {at: 0, spawn: man, as: c, position: [0, 40]}
  - {at: 0, spawn: man, as: d, position: [0, 60]}
  - {at: 1t, each: {}, do: {impulse: [3, 0, 0]}}
  - {at: 1t, unit: b, dash: 6, angle: 90, duration: 1s}
  - {at: 1t, unit: c, seek: [-100, 40]}
  - {at: 2t, unit: d, halt: true}
inputs: {at: 1t, player: 0, axes: {move_x: 127}}
expect:
  - {at: 1s, that: [a.position.x == 9, b.position.x == 3, b.position.y == 26, c.position.x == -3, d.position.x == 3]}
---
name: a follower that is in range still drifts
ironstep: 2
units: {man: {radius: 0.5, solid: true, move: {speed: 6}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [0, 2]}
  - {at: 0, unit: a, seek: b, range: 10}
  - {at: 1t, unit: a, impulse: [3, 0, 0]}
expect: {at: 1s, that: a.position.x == 3}
---
name: a wall and the bounds take the part that goes into them
ironstep: 2
space:
  bounds: {length: 100, width: 100}
  obstacles: [{box: {length: 0, width: 20}, at: [2, 0]}, {box: {length: 20, width: 1}, at: [0, 30], angle: 45}]
units: {ball: {radius: 0.5}, ghost: {radius: 0.5, move: {speed: 0, through: obstacles}}}
script:
  - {at: 0, spawn: ball, as: a, position: [0, 0]}
  - {at: 0, spawn: ball, as: b, position: [48, 0]}
  - {at: 0, spawn: ball, as: c, position: [-3, 30]}
  - {at: 0, spawn: ball, as: d, position: [48, 48]}
  - {at: 0, spawn: ghost, as: e, position: [0, 0]}
  - {at: 1t, each: {}, do: {impulse: [6, 2, 1]}}
expect:
  - at: 1s
    that:
      - a.velocity.x == 0 and a.velocity.y == 2 and a.velocity.z == 1 and abs(a.position.x - 1.5) < 0.001
      - b.velocity.x == 0 and b.velocity.y == 2 and b.position.x == 49.5
      - abs(c.velocity.x - 4) < 0.001 and abs(c.velocity.y - 4) < 0.001
      - d.velocity.x == 0 and d.velocity.y == 0
      - e.position.x == 6
---
name: a narrow corner stops it
ironstep: 2
space: {obstacles: [{box: {length: 30, width: 0.1}, at: [10, 0], angle: 20}, {box: {length: 30, width: 0.1}, at: [10, 0], angle: -20}]}
units: {ball: {radius: 0.5}}
script: [{at: 0, spawn: ball, as: a, position: [0, 1]}, {at: 1t, unit: a, impulse: [30, 0, 0]}]
expect: {at: 1s, that: [a.velocity.x == 0, a.velocity.y == 0, abs(a.position.x - 10 + 0.55 / sin(20)) < 0.001]}
---
name: gravity is live, and so are formulas that read a height or a velocity
ironstep: 2
tags: [aloft, falling]
vars: {weight: 40}
effects:
  in_air: {duration: infinite, ongoing: self.position.z > 0, grants: {tags: aloft}}
  on_way_down: {duration: infinite, ongoing: self.velocity.z < 0, grants: {tags: falling}}
units: {frog: {move: {speed: 1, gravity: self.weight}, effects: [in_air, on_way_down]}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 1t, unit: a, impulse: [0, 0, 12]}
  - {at: 19t, set: a.weight, to: 0}
  - {at: 31t, set: a.weight, to: 10}
expect:
  - {at: 0, that: "not has(a, aloft)"}
  - {at: 1t, that: "has(a, aloft)"}
  - {at: 30t, that: [a.position.z == 1.8, "not has(a, falling)"]}
  - {at: 31t, that: "has(a, falling)"}
  - {at: 65t, that: "has(a, aloft)"}
  - {at: 66t, that: ["not has(a, aloft)", "not has(a, falling)"]}
---
name: a frozen unit hangs in the air, and a launch waits for the thaw
ironstep: 2
units: {frog: {move: {speed: 1, gravity: 40}}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 0, spawn: frog, as: b, position: [0, 0]}
  - {at: 1t, unit: a, impulse: [5, 0, 12]}
  - {at: 1t, unit: b, do: [{freeze: 8t}, {impulse: [5, 0, 12]}]}
  - {at: 19t, unit: a, freeze: 8t}
expect:
  - {at: 8t, that: b.position.z == 0}
  - {at: 26t, that: [a.position.z == 1.8, a.position.x == 1.5, b.position.z == 1.8]}
  - {at: 43t, that: [a.position.z > 0, b.position.z > 0]}
  - {at: 44t, that: [a.position.z == 0, a.position.x == 3, b.position.z == 0]}
---
name: a landing can bounce, or destroy another that lands
ironstep: 2
vars: {peak: 0}
units:
  ball: {move: {speed: 0, gravity: 40}, on_land: [{impulse: [0, 0, value / 2]}, {each: {}, do: {destroy: target}}]}
script:
  - {at: 1t, spawn: ball, as: a, position: [0, 0, 5]}
  - {at: 1t, spawn: ball, as: b, position: [0, 0, 5]}
  - {at: 1t, spawn: ball, as: c, position: [0, 0, 50]}
expect: {at: 45t, that: [a.position.z == 1.25, not exists(b), not exists(c)]}
---
name: of two that stand on one point the higher backs off, so a corner stays with whoever had it
ironstep: 2
space: {bounds: {length: 20, width: 20}}
units: {fighter: {radius: 0.4, height: 1.5, solid: true, move: {speed: 3, gravity: 40}}}
script:
  - {at: 0, spawn: fighter, as: a, position: [8, 0], angle: 0}
  - {at: 0, spawn: fighter, as: b, position: [9.6, 0], angle: 180}
  - {at: 0, spawn: fighter, as: c, position: [-9.6, 0], angle: 0}
  - {at: 0, spawn: fighter, as: d, position: [-8, 0], angle: 180}
  - {at: 1t, unit: a, impulse: [5, 0, 16]}
  - {at: 1t, unit: d, impulse: [-5, 0, 16]}
expect:
  - {at: 30t, that: [a.position.x == 9.6, d.position.x == -9.6]}
  - at: 2s
    that:
      - b.position.x == 9.6 and abs(a.position.x - 8.8) < 0.01 and a.position.z == 0
      - c.position.x == -9.6 and d.position.x == -a.position.x
      - a.position.y == 0 and b.position.y == 0 and c.position.y == 0 and d.position.y == 0
