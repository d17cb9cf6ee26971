name: a parry, and a roll with invulnerable frames
ironstep: 2
include: ../base.yaml
input: {buttons: [guard, dodge]}
effects:
  stagger: {duration: 1s, grants: {tags: state.stunned}}
  parrying:
    duration: infinite
    intercept:
      incoming: damage
      do: [{apply: stagger, unit: source, source: self}, {refuse: true}]
  invulnerable: {duration: 10t, intercept: {incoming: damage, priority: 100, do: {refuse: true}}}
abilities:
  parry: {button: guard, duration: 12t, on_start: {apply: parrying, tied: true}}
  roll: {button: dodge, duration: 30t, timeline: {at: 5t, apply: invulnerable, tied: true}}
units:
  duellist: {attribute_sets: vitals, abilities: [parry, roll]}
script:
  - {at: 0, spawn: duellist, as: a, player: 0}
  - {at: 0, spawn: fighter, as: b}
  - {at: 21t, every: 1t, until: 22t, apply: strike, unit: a, source: b}
  - {at: 104t, every: 1t, until: 115t, apply: strike, unit: a, source: b}
inputs:
  - {at: 10t, player: 0, buttons: guard}
  - {at: 100t, player: 0, buttons: dodge}
expect:
  - {at: 21t, that: [a.health == 100, "has(b, state.stunned)"], events: {kind: hit_refused, value: 20}}
  - {at: 22t, that: a.health == 80}   # a tick too late
  - {at: 104t, that: a.health == 60}  # a tick too early
  - {at: 114t, that: a.health == 60}
  - {at: 115t, that: a.health == 40}
