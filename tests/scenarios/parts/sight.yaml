# Who sees whom: docs/reference/sight.md.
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
---
name: sight is from centre to centre, to the millionth
ironstep: 2
units: {scout: {radius: 2, sight: 5}, rock: {radius: 2}, owl: {sight: 500000}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: owl, as: owl, team: 63, position: [0, 0]}
  - {at: 0, spawn: rock, as: just, team: 1, position: [3, 4]}
  - {at: 0, spawn: rock, as: past, team: 1, position: [5, 0.000001]}
  - {at: 0, spawn: rock, as: far, team: 1, position: [-300000, 400000]}
  - {at: 0, spawn: rock, as: further, team: 1, position: [500000, 0.000001]}
expect:
  - {at: 0, that: ["sees(a, just)", "not sees(a, past)", "not sees(just, a)", "sees(owl, far)", "not sees(owl, further)"]}
  - {at: 0, that: ["sees(team(0), just)", "not sees(team(0), past)", "sees(just, further)"]}
---
name: only an obstacle that blocks sight hides
ironstep: 2
space:
  obstacles:
    - {box: {length: 1, width: 2}, at: [2, 0], blocks: sight}
    - {box: {length: 1, width: 2}, at: [-2, 0], blocks: [walk, shots]}
units: {scout: {sight: 8}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: behind_hedge, team: 1, position: [4, 0]}
  - {at: 0, spawn: scout, as: behind_glass, team: 2, position: [-4, 0]}
expect: {at: 0, that: ["not sees(a, behind_hedge)", "not sees(behind_hedge, a)", "sees(a, behind_glass)"]}
---
name: a unit that is an obstacle is seen by its shape, sees out of it, and hides others until it goes
ironstep: 2
units:
  scout: {sight: 8}
  keep: {obstacle: {box: {length: 10, width: 10}}, sight: 12}
  owl: {sight: 30}
script:
  - {at: 0, spawn: keep, as: keep, team: 1, position: [0, 0], angle: 0, lifetime: 5t}
  - {at: 0, spawn: scout, as: near, team: 0, position: [-12, 0]}
  - {at: 0, spawn: scout, as: far, team: 2, position: [13.01, 0]}
  - {at: 0, spawn: owl, as: owl, team: 3, position: [-10, 0]}
expect:
  - {at: 1t, that: ["sees(near, keep)", "sees(keep, near)", "not sees(far, keep)", "not sees(keep, far)", "not sees(owl, far)"]}
  - {at: 5t, that: ["sees(owl, far)", "not sees(near, keep)"]}
---
name: a hidden unit is seen only by one that detects it, sees that far, and has a clear line
ironstep: 2
tags: [stealthed]
effects: {stealth: {duration: 5t, grants: {tags: stealthed}}}
space: {obstacles: [{circle: 0.5, at: [0, 2]}]}
units:
  thief: {hidden: stealthed}
  scout: {sight: 8}
  hound: {sight: 8, detects: 4}
  mole: {sight: 2, detects: 8}
script:
  - {at: 0, spawn: thief, as: thief, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: on_top, team: 1, position: [0, 0]}
  - {at: 0, spawn: hound, as: close, team: 2, position: [4, 0]}
  - {at: 0, spawn: hound, as: distant, team: 3, position: [-4.1, 0]}
  - {at: 0, spawn: hound, as: walled, team: 4, position: [0, 3]}
  - {at: 0, spawn: mole, as: mole, team: 5, position: [0, -3]}
  - {at: 0, unit: thief, apply: stealth}
expect:
  - {at: 4t, that: ["sees(thief, thief)", "not sees(on_top, thief)", "sees(close, thief)", "not sees(distant, thief)"]}
  - {at: 4t, that: ["not sees(walled, thief)", "not sees(mole, thief)"]}
  - {at: 5t, that: ["sees(on_top, thief)", "sees(distant, thief)", "not sees(walled, thief)"]}
---
name: one bush does not show what is in another, but a detector does, and a bush that ends hides no more
ironstep: 2
areas: {bush: {circle: 1, teams: all, conceals: true, duration: 5t}}
units: {scout: {sight: 8}, hound: {sight: 8, detects: 6}, spy: {hidden: true}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: b, team: 1, position: [3, 0]}
  - {at: 0, spawn: hound, as: hound, team: 2, position: [8, 0]}
  - {at: 0, spawn: spy, as: spy, team: 3, position: [0.5, 0]}
  - {at: 0, unit: a, area: bush}
  - {at: 0, unit: b, area: bush}
expect:
  - {at: 0, that: ["not sees(a, b)", "not sees(b, a)", "sees(hound, b)", "not sees(hound, a)", "sees(a, hound)", "not sees(a, spy)"]}
  - {at: 5t, that: ["sees(a, b)", "sees(hound, a)"]}
---
name: an area conceals whom its filter takes, from all who are outside its shape, and keeps up with its unit
ironstep: 2
areas: {smoke: {circle: 2, teams: allies, conceals: true, attached: true}}
units: {scout: {sight: 100}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0], angle: 0}
  - {at: 0, spawn: scout, as: inside, team: 1, position: [1, 0]}
  - {at: 0, spawn: scout, as: outside, team: 2, position: [5, 5]}
  - {at: 0, unit: a, area: smoke}
  - {at: 2t, unit: a, dash: 20}
expect:
  - {at: 1t, that: ["sees(inside, a)", "not sees(outside, a)", "sees(outside, inside)"]}
  - {at: 2t, that: [a.position.x == 20, "not sees(inside, a)", "not sees(outside, a)"]}
---
name: sight holds from one survey to the next
ironstep: 2
vars: {during: 0}
units: {scout: {sight: 8}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: b, team: 1, position: [5, 0]}
  - {at: 0, set: a.during, to: "sees(a, b)"}
  - {at: 2t, unit: b, teleport: [50, 0]}
  - {at: 2t, set: a.during, to: "sees(a, b)"}
expect:
  - {at: 0, that: [a.during == 0, "sees(a, b)"], events: {kind: sight_gained, count: 2}}
  - {at: 1t, events: [{kind: sight_gained, count: 0}, {kind: sight_lost, count: 0}]}
  - {at: 2t, that: [a.during == 1, "not sees(a, b)"], events: {kind: sight_lost, unit: b, value: 0, flag: naturally, count: 1}}
---
name: a formula changes how far a unit sees, and 0 or no position is blindness
ironstep: 2
attributes: {vision: {default: 4}}
units: {scout: {attributes: {vision: default}, sight: self.vision}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: b, team: 1, position: [5, 0]}
  - {at: 0, spawn: scout, as: on_top, team: 2, position: [0, 0]}
  - {at: 0, spawn: scout, as: nowhere, team: 3}
  - {at: 1t, unit: a, change: vision, add: 1}
  - {at: 2t, unit: a, change: vision, add: -5}
expect:
  - {at: 0, that: ["not sees(a, b)", "not sees(a, nowhere)", "not sees(nowhere, a)", "sees(nowhere, nowhere)"]}
  - {at: 1t, that: "sees(a, b)"}
  - {at: 2t, that: ["not sees(a, b)", "not sees(a, on_top)"]}
---
name: a filter takes only what the team sees, even for a volume whose maker is gone
ironstep: 2
vars: {marks: 0}
areas: {flare: {circle: 50, seen: true, period: 3t, on_hit: {set: target.marks, add: 10}}}
units: {scout: {sight: 8}, rock: {}}
script:
  - {at: 0, spawn: rock, as: gun, team: 0, position: [-20, 0]}
  - {at: 0, spawn: scout, as: spotter, team: 0, position: [0, 0]}
  - {at: 0, spawn: rock, as: near, team: 1, position: [5, 0]}
  - {at: 0, spawn: rock, as: far, team: 1, position: [-19, 0]}
  - {at: 1t, unit: gun, each: {seen: true}, do: {set: target.marks, add: 1}}
  - {at: 1t, unit: gun, area: flare}
  - {at: 1t, destroy: gun}
expect: {at: 2t, that: [near.marks == 11, spotter.marks == 11, far.marks == 0]}
---
name: a live formula follows sight in the same tick
ironstep: 2
tags: [watched]
attributes: {speed: {default: 5}}
effects:
  sneak: {duration: infinite, modifiers: {attribute: speed, add: "if(sees(team(1), self), 0, 2)"}}
  mark: {duration: infinite, ongoing: "sees(source, self)", grants: {tags: watched}}
units: {scout: {sight: 8, attributes: {speed: default}}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: b, team: 1, position: [9, 0]}
  - {at: 0, unit: a, apply: sneak}
  - {at: 0, unit: a, apply: mark, source: b}
  - {at: 2t, unit: b, teleport: [8, 0]}
  - {at: 4t, unit: b, teleport: [9, 0]}
expect:
  - {at: 1t, that: [a.speed == 7, "not has(a, watched)"]}
  - {at: 2t, that: [a.speed == 5, "has(a, watched)"]}
  - {at: 4t, that: [a.speed == 7, "not has(a, watched)"]}
---
name: a unit that is destroyed in view is lost with it, and what only it saw is lost at the survey
ironstep: 2
units: {scout: {sight: 8}}
script:
  - {at: 0, spawn: scout, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: scout, as: b, team: 1, position: [5, 0]}
  - {at: 1t, destroy: b}
expect:
  at: 1t
  events:
    - {kind: sight_lost, value: 0, flag: with_unit, count: 1}
    - {kind: sight_lost, unit: a, value: 1, flag: naturally, count: 1}
    - {kind: sight_lost, count: 2}
---
name: a team that loses a unit sees it until the survey, and the team that gets it does at once
ironstep: 2
vars: {old: 0, new: 0}
units: {rock: {}}
script:
  - {at: 0, spawn: rock, as: a, team: 0, position: [0, 0]}
  - {at: 0, spawn: rock, as: b, team: 1, position: [50, 0]}
  - {at: 0, spawn: rock, as: turncoat, team: 0, position: [25, 0]}
  - {at: 1t, unit: turncoat, set_team: 1}
  - {at: 1t, set: a.old, to: "sees(a, turncoat)"}
  - {at: 1t, set: a.new, to: "sees(b, turncoat)"}
expect:
  at: 1t
  that: [a.old == 1, a.new == 1, "not sees(a, turncoat)", "sees(b, turncoat)"]
  events: [{kind: sight_gained, unit: turncoat, value: 1, count: 1}, {kind: sight_lost, unit: turncoat, value: 0, count: 1}]
---
name: units without a team share sight only with those of the same owner
ironstep: 2
units: {scout: {sight: 8}, rock: {}}
script:
  - {at: 0, spawn: scout, as: a, position: [0, 0]}
  - {at: 0, spawn: scout, as: hawk, owner: a, position: [50, 0]}
  - {at: 0, spawn: scout, as: b, position: [100, 0]}
  - {at: 0, spawn: rock, as: near_a, position: [5, 0]}
  - {at: 0, spawn: scout, as: near_hawk, team: 1, position: [55, 0]}
  - {at: 2t, unit: near_a, teleport: [95, 0]}
  - {at: 4t, destroy: a}
expect:
  - {at: 1t, that: ["sees(a, near_a)", "sees(a, near_hawk)", "sees(hawk, near_a)", "sees(hawk, a)", "sees(near_hawk, hawk)"]}
  - {at: 1t, that: ["not sees(b, near_a)", "not sees(a, b)", "not sees(near_a, a)", "not sees(near_hawk, a)"]}
  - {at: 2t, that: ["not sees(a, near_a)", "sees(b, near_a)"]}
  - {at: 4t, that: "sees(hawk, near_hawk)"}
