# Model-written, on what revision 2 corrects. A comment names the public report that a case was written from.
# godot-jolt 952
name: a walker slides past the joint of two boxes in a row
ironstep: 2
input: {axes: [move_x, move_y]}
space:
  obstacles:
    - {box: {length: 4, width: 1}, at: [0, 0], angle: 20}
    - {box: {length: 4, width: 1}, at: [3.758770, 1.368081], angle: 20}
units: {man: {radius: 0.5, move: {speed: 6}}}
script: {at: 0, spawn: man, as: a, player: 0, position: [-1, 1]}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect: {at: 10s, that: a.position.x > 10}
---
# foundryvtt-lichtgeschwindigkeit 5
name: the seam of two boxes stops sight, a shot and a dash
ironstep: 2
space:
  obstacles:
    - {box: {length: 2, width: 4}, at: [5, 2]}
    - {box: {length: 2, width: 4}, at: [5, -2]}
attributes: {hits: {}}
projectiles: {bolt: {speed: 30, range: 20, on_hit: {change: hits, add: 1}}}
units: {man: {attributes: {hits: 0}, radius: 0.5}, point: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [10, 0]}
  - {at: 0, unit: a, launch: bolt, target: b}
  - {at: 1s, spawn: point, as: p, position: [2, 0], angle: 0}
  - {at: 1s, unit: p, dash: 6, duration: 0.5s}
expect:
  - {at: 0, that: "not visible(a, b)"}
  - {at: 59t, that: b.hits == 0}
  - {at: 2s, that: p.position.x <= 4}
---
# kiwi.js 163. The line x + y = 3.7 stays 1.2 from the corner.
name: a round unit and a round shot clear the corner of a box
ironstep: 2
space: {obstacles: [{box: {length: 2, width: 2}, at: [0, 0]}]}
attributes: {hits: {}}
projectiles: {ball: {speed: 12, radius: 1, range: 30, on_hit: {change: hits, add: 1}}}
units: {man: {attributes: {hits: 0}, radius: 1}}
script:
  - {at: 0, spawn: man, as: a, position: [-1.3, 5], angle: -45}
  - {at: 0, spawn: man, as: b, position: [7, -3.3]}
  - {at: 0, unit: a, launch: ball}
  - {at: 2s, unit: a, dash: 8, duration: 0.5s}
expect:
  - {at: 119t, that: b.hits == 1}
  - {at: 3s, that: abs(a.position.x + a.position.y - 3.7) < 0.001}
---
# griefly 274
name: a unit that dashes head-on into a projectile is hit
ironstep: 2
attributes: {hits: {}}
projectiles: {bolt: {speed: 12, radius: 0.1, range: 30, on_hit: {change: hits, add: 1}}}
units: {man: {attributes: {hits: 0}, radius: 0.3}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: man, as: b, position: [7.3, 0], angle: 180}
  - {at: 0, unit: a, launch: bolt}
  - {at: 10t, unit: b, dash: 6, duration: 0.1s}
expect: {at: 1s, that: [b.position.x < 2, b.hits == 1]}
---
# echoes-bt 797
name: a cleansed aura returns while the unit stays inside
ironstep: 2
tags: [debuff]
effects:
  dread: {tags: debuff, duration: infinite}
  cleanse: {removes: debuff}
areas: {gloom: {circle: 5, attached: true, aura: dread}}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [2, 0]}
  - {at: 0, unit: a, area: gloom}
  - {at: 60t, unit: b, apply: cleanse}
expect:
  - {at: 59t, that: "instances(b, dread) == 1"}
  - {at: 61t, that: "instances(b, dread) == 1"}
---
# crawl 4077
name: a push goes away from a source that has just died
ironstep: 2
attributes: {health: {default: 10}}
effects:
  spikes: {duration: infinite, intercept: {incoming: health, do: {destroy: source}}}
  lance: {modifiers: {attribute: health, add: -1}, on_apply: {push: 3}}
units: {man: {attributes: {health: default}}}
script:
  - {at: 0, spawn: man, as: a, position: [5, 0], angle: 180}
  - {at: 0, spawn: man, as: b, position: [0, 0]}
  - {at: 0, unit: b, apply: spikes}
  - {at: 1t, unit: b, apply: lance, source: a}
expect: {at: 5t, that: [not exists(a), b.health == 9, b.position.x == -3]}
---
name: an attached area keeps its offset
ironstep: 2
vars: {hits: 0}
areas: {hitbox: {box: {length: 0.4, width: 0.2}, attached: true, teams: all, on_hit: {set: target.hits, add: 1}}}
units: {body: {}}
script:
  - {at: 0, spawn: body, as: a, position: [0, 0]}
  - {at: 0, spawn: body, as: head, position: [1, 1.4]}
  - {at: 0, unit: a, area: hitbox, position: {of: a, x: 1, y: 1.4}}
expect: {at: 3t, that: [head.hits == 1, a.hits == 0]}
---
name: a sweep that turns 200 degrees in a tick hits what it passes
ironstep: 2
attributes: {hp: {default: 10}}
sweeps: {s: {line: {length: 5, width: 0.2}, duration: 3t, turn: "min(elapsed - 1, 1) * 200", on_hit: {change: hp, add: -1}}}
units: {u: {radius: 0.5, attributes: {hp: default}}}
script:
  - {at: 0, spawn: u, as: a, position: [0, 0]}
  - {at: 0, spawn: u, as: left, position: [0, 3]}
  - {at: 0, spawn: u, as: right, position: [0, -3]}
  - {at: 0, unit: a, sweep: s}
expect: {at: 10t, that: [left.hp == 9, right.hp == 10]}
---
name: two blows of one tick trade
ironstep: 2
attributes: {hp: {default: 10}}
sweeps: {fist: {circle: 2, duration: 3t, on_hit: [{change: hp, add: -1}, {cancel: jab, unit: target}]}}
abilities: {jab: {duration: 14t, timeline: {at: 4t, sweep: fist}}}
units: {fighter: {attributes: {hp: default}, abilities: jab}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0]}
  - {at: 0, spawn: fighter, as: b, position: [1, 0]}
  - {at: 1t, unit: a, activate: jab}
  - {at: 1t, unit: b, activate: jab}
expect: {at: 20t, that: [a.hp == 9, b.hp == 9]}
---
name: a unit with no position is infinitely far
ironstep: 2
units: {u: {}}
script:
  - {at: 0, spawn: u, as: a, position: [3, 4]}
  - {at: 0, spawn: u, as: b}
expect: {at: 0, that: ["distance(a, b) == infinite", "not visible(a, b)"]}
---
name: a blink into a wall lands at its nearer side
ironstep: 2
space: {obstacles: [{box: {length: 2, width: 20}, at: [5, 0]}]}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 1t, unit: a, teleport: [5.5, 0]}
expect: {at: 1t, that: [a.position.x >= 6.5, a.position.x < 6.51, abs(a.position.y) < 0.01]}
---
name: percentages
ironstep: 2
expect: {at: 0, that: [200 * 20% + 5 == 45, 20 % 3 == 2, 20%3 == 2, (1 + 20%) * 10 == 12]}
---
name: a merge stands where it is written
ironstep: 2
display: {boosted: &boosted {scale: 2}}
vars: {x: 0}
units: {u: {}}
script:
  - {at: 0, spawn: u, as: a}
  - {at: 1t, do: [{let: {scale: 1}}, {let: {<<: *boosted, hit: 10 * scale}}, {set: a.x, to: hit}]}
expect: {at: 1t, that: a.x == 20}
