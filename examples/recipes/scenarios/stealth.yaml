name: a tower cannot shoot a hidden rogue until a ward reveals it
ironstep: 2
include: ../base.yaml
tags: [state.stealthed]
effects:
  stealth: {duration: 10s, grants: {tags: state.stealthed}}
  watchful:
    duration: infinite
    period: 1s
    on_execute: {each: {circle: 7, teams: enemies, seen: true, nearest: true, limit: 1}, do: {apply: strike}}
units:
  rogue: {attribute_sets: vitals, radius: 0.5, hidden: state.stealthed}
  tower: {attribute_sets: vitals, sight: 8, effects: watchful}
  ward: {sight: 5, detects: 5}
script:
  - {at: 0, spawn: rogue, as: a, team: 0, position: [5, 0]}
  - {at: 0, apply: stealth, unit: a}
  - {at: 0, spawn: tower, as: t, team: 1, position: [0, 0]}
  - {at: 2.5s, spawn: ward, team: 1, position: [8, 0], lifetime: 1s}
expect:
  - {at: 2s, that: ["not sees(t, a)", a.health == 100]}
  - {at: 3s, that: ["sees(t, a)", a.health == 80]}
  - {at: 5s, that: ["not sees(t, a)", a.health == 80]}
