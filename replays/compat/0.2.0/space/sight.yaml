name: a scout and a hound walk past a wall, a bush and a thief, and explore the fog
ironstep: 2
tick_rate: 20
tags: [stealthed]
vars: {seen_for: 0}
space:
  bounds: {length: 32, width: 16}
  fog: {cell_size: 1}
  obstacles:
    - {box: {length: 6, width: 1}, at: [-6, 2]}
    - {polygon: [[2, -2], [5, -2], [3, -4]], blocks: sight}
areas: {bush: {circle: 1.5, teams: all, conceals: true}}
units:
  scout: {radius: 0.5, sight: 6, move: {speed: 8}}
  hound: {extends: scout, detects: 4}
  thief: {tags: stealthed, hidden: stealthed, sight: 3}
  tower: {obstacle: {circle: 1}, sight: 5}
script:
  - {at: 0, spawn: scout, as: scout, team: 0, position: [-14, 0]}
  - {at: 0, spawn: hound, as: hound, team: 0, position: [-15, -7]}
  - {at: 0, spawn: scout, as: walled, team: 1, position: [-6, 3.2]}
  - {at: 0, spawn: scout, as: lurker, team: 1, position: [2, 5]}
  - {at: 0, spawn: thief, as: thief, team: 1, position: [10, -4]}
  - {at: 0, spawn: tower, as: tower, team: 1, position: [10, 4]}
  - {at: 0, unit: lurker, area: bush}
  - {at: 0, unit: scout, seek: [14, 0]}
  - {at: 0, unit: hound, seek: [9, -7]}
  - {at: 0, every: 1t, unit: scout, each: {teams: enemies, seen: true}, do: {set: target.seen_for, add: 1}}
expect:
  - {at: 1s, that: "not sees(scout, walled)"}
  - {at: 4s, that: [lurker.seen_for == 0, thief.seen_for > 0, tower.seen_for > 0, "sees(scout, thief)"]}
