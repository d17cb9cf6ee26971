# What revision 2 corrects in projectiles, sweeps, areas and pushes.
name: a unit that dashes across a projectile in one tick is hit where they meet
ironstep: 2
vars: {hits: 0, at: 0}
projectiles: {bolt: {speed: 600, range: 100, on_hit: [{set: target.hits, add: 1}, {set: target.at, to: here.x}]}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: meets, position: [15, -5], angle: 90}
  - {at: 0, spawn: man, as: late, position: [12, -9], angle: 90}
  - {at: 0, unit: a, launch: bolt}
  - {at: 2t, unit: meets, dash: 10}
  - {at: 2t, unit: late, dash: 10}
expect: {at: 5t, that: [meets.hits == 1, late.hits == 0, meets.at > 14.5, meets.at < 15]}
---
name: a projectile that pierces a crossing unit flies on from where it was
ironstep: 2
vars: {hits: 0, at: 0}
projectiles:
  bolt: {speed: 600, range: 35, pierce: 1, on_hit: {set: target.hits, add: 1}, on_end: {set: self.at, to: here.x}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [15, -5], angle: 90}
  - {at: 0, unit: a, launch: bolt}
  - {at: 2t, unit: b, dash: 10}
expect: [{at: 3t, that: [b.hits == 1, a.at == 0]}, {at: 4t, that: [b.hits == 1, a.at == 35]}]
---
name: a unit cannot dash through a projectile that has only just been launched
ironstep: 2
vars: {hits: 0}
projectiles: {bolt: {speed: 6, range: 10, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [3, 0], angle: 180}
  - {at: 1t, unit: a, launch: bolt}
  - {at: 1t, unit: b, dash: 6}
expect: {at: 5t, that: b.hits == 1}
---
name: a teleport crosses no projectile
ironstep: 2
vars: {hits: 0}
projectiles: {bolt: {speed: 6, range: 10, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5, move: {speed: 1}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [5, 0]}
  - {at: 0, unit: b, seek: [-50, 0]}
  - {at: 0, unit: a, launch: bolt}
  - {at: 10t, unit: b, teleport: [-5, 0]}
expect: {at: 2s, that: b.hits == 0}
---
name: an aura arrives when an immunity ends, and its refusal is told once
ironstep: 2
tags: [debuff]
effects:
  dread: {tags: debuff, duration: infinite}
  ward: {duration: 10t, immune_to: debuff}
areas: {gloom: {circle: 5, aura: dread}}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: b, position: [2, 0]}
  - {at: 0, unit: b, apply: ward}
  - {at: 0, unit: a, area: gloom}
  - {at: 20t, unit: b, teleport: [9, 0]}
expect:
  - {at: 1t, events: {kind: effect_refused, count: 1}}
  - {at: 2t, that: "instances(b, dread) == 0", events: {kind: effect_refused, count: 0}}
  - {at: 11t, that: "instances(b, dread) == 1"}
  - {at: 19t, that: "instances(b, dread) == 1"}
  - {at: 21t, that: "instances(b, dread) == 0"}
---
name: an aura has the level of the highest area that the unit is in now, in whichever order they came
ironstep: 2
attributes: {armour: {}}
effects: {guard: {duration: infinite, stacking: {limit: 1, level: highest}, modifiers: {attribute: armour, add: level}}}
areas: {banner: {circle: 5, teams: all, aura: guard}}
units: {man: {attributes: {armour: 0}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, unit: a, area: banner, level: 2, position: [4, 0]}
  - {at: 0, unit: a, area: banner, level: 3, position: [0, 0]}
  - {at: 0, unit: a, area: banner, level: 1, position: [4.5, 0]}
  - {at: 5t, unit: a, teleport: [7, 0]}
  - {at: 10t, unit: a, teleport: [9.25, 0]}
  - {at: 15t, unit: a, teleport: [0, 0]}
  - {at: 20t, unit: a, teleport: [20, 0]}
expect:
  - {at: 1t, that: a.armour == 3}
  - {at: 6t, that: a.armour == 2, events: {kind: effect_ended, count: 0}}
  - {at: 11t, that: a.armour == 1}
  - {at: 16t, that: a.armour == 3}
  - {at: 21t, that: a.armour == 0}
---
name: a second aura of an effect that denies overflow serves when the first goes
ironstep: 2
vars: {overflows: 0}
effects: {glow: {duration: infinite, stacking: {limit: 1, overflow: deny}, on_overflow: {set: self.overflows, add: 1}}}
areas: {brief: {circle: 5, teams: all, duration: 10t, aura: glow}, lasting: {circle: 5, teams: all, aura: glow}}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, unit: a, do: [{area: brief}, {area: lasting}]}
expect: {at: 11t, that: ["instances(a, glow) == 1", a.overflows == 1]}
---
name: a push from a source that went earlier moves nobody, unless it has a direction
ironstep: 2
effects:
  vague: {duration: 5t, on_expire: {push: 3}}
  aimed: {duration: 5t, on_expire: {push: 3, angle: 90}}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [5, 0]}
  - {at: 0, spawn: man, as: b, position: [0, 0]}
  - {at: 0, spawn: man, as: c, position: [0, 0]}
  - {at: 0, unit: b, apply: vague, source: a}
  - {at: 0, unit: c, apply: aimed, source: a}
  - {at: 1t, destroy: a}
expect: {at: 9t, that: [b.position.x == 0, c.position.x == 0, c.position.y == 3]}
---
name: an attached area keeps its place and direction as its unit turns and moves
ironstep: 2
vars: {hits: 0}
areas: {flank: {line: {length: 2, width: 0.2}, attached: true, on_hit: {set: target.hits, add: 1}}}
units: {body: {}}
script:
  - {at: 0, spawn: body, as: a, position: [0, 0], angle: 90}
  - {at: 0, spawn: body, as: first, position: [-1.5, 3]}
  - {at: 0, spawn: body, as: second, position: [7, -1.5]}
  - {at: 0, spawn: body, as: never, position: [8.5, 3]}
  - {at: 0, unit: a, area: flank, position: {ahead: 3}, angle: 180}
  - {at: 5t, unit: a, do: [{teleport: [10, 0]}, {face: {angle: 180}}]}
expect:
  - {at: 4t, that: [first.hits == 1, second.hits == 0]}
  - {at: 6t, that: [second.hits == 1, never.hits == 0]}
---
name: a sweep that spins many times in a tick hits everyone once
ironstep: 2
vars: {hits: 0}
sweeps:
  spin: {line: {length: 5, width: 0.2}, duration: 3t, turn: -elapsed * 720000, on_hit: {set: target.hits, add: 1}}
units: {u: {radius: 0.5}}
script:
  - {at: 0, spawn: u, as: a, position: [0, 0]}
  - {at: 0, spawn: u, as: left, position: [0, 3]}
  - {at: 0, spawn: u, as: behind, position: [-3, 0]}
  - {at: 0, unit: a, sweep: spin}
expect: {at: 5t, that: [left.hits == 1, behind.hits == 1]}
---
name: the run's on_hit trades too, and so does the blow of a unit that has just been destroyed
ironstep: 2
attributes: {score: {}}
world: {attributes: {score: 0}}
sweeps: {fist: {circle: 2}}
abilities:
  jab:
    duration: 9t
    timeline: {at: 4t, sweep: fist}
    on_hit: [{destroy: target}, {change: score, unit: world, add: 1}]
units: {fighter: {abilities: jab}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0]}
  - {at: 0, spawn: fighter, as: b, position: [1, 0]}
  - {at: 1t, unit: a, activate: jab}
  - {at: 1t, unit: b, activate: jab}
expect: {at: 9t, that: [not exists(a), not exists(b), world.score == 2]}
---
name: a sweep that ends itself hits only one
ironstep: 2
vars: {hits: 0}
sweeps: {poke: {circle: 2, on_hit: [{set: target.hits, add: 1}, {end: true}]}}
units: {u: {}}
script:
  - {at: 0, spawn: u, as: a, position: [0, 0]}
  - {at: 0, spawn: u, as: b, position: [1, 0]}
  - {at: 0, spawn: u, as: c, position: [0, 1]}
  - {at: 0, unit: a, sweep: poke}
expect: {at: 3t, that: [b.hits == 1, c.hits == 0]}
