name: the stick moves a unit by its tilt, and no faster on a diagonal
ironstep: 1
include: trio.yaml
inputs:
  - {at: 1t, player: 0, axes: {move_y: 127}}
  - {at: 3t, player: 0, axes: {move_x: -300, move_y: -400}}
  - {at: 4t, player: 0, axes: {aim_x: -5}}
expect:
  - {at: 2t, that: [a.position.y == 2, a.facing == 90, "axis(a, move_y) == 127"]}
  - {at: 3t, that: [a.position.x == -0.6, a.position.y == 1.2]}
  - {at: 4t, that: [a.position.x == -0.6, a.facing == 180]}
---
name: a unit has its own sticks, tilt and condition for turning
ironstep: 1
include: base.yaml
units:
  tank:
    move: {speed: 120, axes: [aim_x, aim_y], aim: [], full_tilt: 1000, turns: {none: state.busy}}
script:
  - {at: 0, spawn: tank, as: a, player: 0, position: [0, 0]}
  - {at: 2t, add_tag: state.busy, unit: a}
inputs:
  - {at: 1t, player: 0, axes: {aim_y: 250, move_x: 127}}
  - {at: 2t, player: 0, axes: {aim_x: 500}}
expect: {at: 2t, that: [a.position.x == 1, a.position.y == 0.5, a.facing == 90]}
---
name: blocked input does not move a unit
ironstep: 1
include: trio.yaml
script: {at: 0, add_tag: input.blocked, unit: a}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect: {at: 5t, that: a.position.x == 0}
---
name: face takes an angle, a unit, a place, or a unit to turn from
ironstep: 1
include: trio.yaml
script:
  - {at: 0, face: {angle: 270}, unit: a}
  - {at: 0, face: a, unit: b}
  - {at: 0, face: [9, 1], unit: c}
  - {at: 1t, face: {away_from: b}, unit: a}
expect:
  - {at: 0, that: [a.facing == -90, b.facing == 180, c.facing == 45]}
  - {at: 1t, that: a.facing == 180}
---
name: a point may be a unit, an offset from one, or some way ahead
ironstep: 1
include: trio.yaml
script:
  - {at: 0, teleport: {of: b, x: 1, y: 2}, unit: c}
  - {at: 0, unit: a, do: [{face: {angle: 90}}, {teleport: {ahead: 3}}]}
  - {at: 0, teleport: {ahead: 2, angle: 180}, unit: b}
  - {at: 1t, teleport: c, unit: a}
expect:
  - at: 0
    that: [c.position.x == 5, c.position.y == 2, a.position.y == 3, b.position.x == 2]
    events: {kind: teleported, unit: c, params: {x: 5, y: 2}}
  - {at: 1t, that: "distance(a, c) == 0"}
---
name: a dash goes exactly its distance, and overrules the stick
ironstep: 1
include: trio.yaml
script: {at: 0, dash: 10, duration: 3t, angle: 90, unit: a}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect:
  - {at: 0, that: a.position.y == 3.333333}
  - {at: 2t, that: [a.position.y == 10, a.position.x == 0]}
  - {at: 3t, that: [a.position.y == 10, a.position.x == 1]}
---
name: a push goes away from its source, and halt ends it
ironstep: 1
include: trio.yaml
effects:
  shove: {on_apply: {push: 8, duration: 4t}}
script:
  - {at: 0, apply: shove, unit: b, source: c}
  - {at: 3t, halt: true, unit: b}
expect: {at: 5t, that: [b.position.x == -2, b.facing == 0]}
---
name: a dash does not tunnel through a thin wall
ironstep: 1
include: trio.yaml
space: {obstacles: {box: {length: 0.1, width: 20}, at: [-10, 0]}}
script: {at: 0, dash: 100, angle: 180, unit: a}
expect: {at: 0, that: [abs(a.position.x + 9.45) < 0.001, a.position.y == 0]}
---
name: a unit slides along a wall
ironstep: 1
include: trio.yaml
space: {obstacles: {box: {length: 40, width: 1}, at: [0, 2]}}
inputs: {at: 0, player: 0, axes: {move_x: -300, move_y: 400}}
expect: {at: 9t, that: [abs(a.position.y - 1) < 0.001, abs(a.position.x + 6) < 0.001]}
---
name: the bounds keep a unit's whole circle inside
ironstep: 1
include: trio.yaml
space: {bounds: {length: 20, width: 10}}
script: [{at: 0, dash: 100, angle: 90, unit: a}, {at: 0, teleport: [50, 0], unit: b}]
expect: {at: 0, that: [a.position.y == 4.5, b.position.x == 9.5]}
---
name: obstacles block sight
ironstep: 1
include: trio.yaml
space: {obstacles: [{circle: 1, at: [6, 0]}, {box: {length: 2, width: 0.2}, at: [2, 0.5], angle: 90}]}
script: {at: 0, spawn: dummy, as: d, position: [4, 5]}
expect: {at: 0, that: ["not visible(b, c)", "not visible(a, b)", "visible(b, d)"]}
---
name: seek walks to a place and stops on it
ironstep: 1
include: trio.yaml
script: {at: 0, seek: [8, 2.5], unit: c}
expect:
  - {at: 1t, that: [c.position.y == 2, c.facing == 90]}
  - {at: 9t, that: [c.position.y == 2.5, c.position.x == 8]}
---
name: seek follows a unit at a range, until a halt
ironstep: 1
include: trio.yaml
script:
  - {at: 0, seek: a, range: 2, unit: c}
  - {at: 10t, teleport: [-10, 0], unit: a}
  - {at: 13t, halt: true, unit: c}
expect:
  - {at: 9t, that: c.position.x == 2}
  - {at: 20t, that: c.position.x == -1}
---
name: seek ends when its goal is destroyed
ironstep: 1
include: trio.yaml
script: [{at: 0, seek: a, unit: c}, {at: 2t, destroy: a}]
expect: {at: 9t, that: c.position.x == 6}
