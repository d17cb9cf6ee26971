# Rules for a golden: a designer's mistakes. Each gives a fault event, and the match goes on the same way everywhere.
ironstep: 1
name: Mistakes
limits: {work_per_tick: 300, units: 6, effects: 12, grants: 4, runs: 3, volumes: 3, cues: 3, entries: 4, ties: 2}
tags: [again, left, right, spark]
vars: {notes: table}
attributes: {x: {default: 1}, y: {default: 2}, count: {}}
effects:
  needy: {modifiers: {attribute: count, add: param.amount}}
  circular: {duration: 3t, modifiers: [{attribute: x, add: self.y}, {attribute: y, add: self.x}]}
  to_left: {duration: 3t, ongoing: {none: right}, grants: {tags: left}}
  to_right: {duration: 3t, ongoing: left, grants: {tags: right}}
  mark: {duration: 2t}
abilities:
  linger: {when_active: overlap, duration: 2t, on_start: {repeat: 3, do: {apply: mark, tied: true}}}
areas: {patch: {circle: 9, duration: 2t}}
items: {hat: {type: clothing}}
units:
  dummy:
    attributes: {x: default, y: default, count: default}
    slots: {hand: {type: weapon}}
    abilities: linger
    on_event: {again: [{change: count, add: 1}, {event: again}]}
script:
  - {at: 0, spawn: dummy, as: a, position: [0, 0]}
  - {at: 1t, change: count, add: 1 / self.count + sqrt(-self.x) + 5 % self.count, unit: a}
  - {at: 2t, apply: needy, unit: a}
  - {at: 3t, apply: circular, unit: a}
  - {at: 8t, unit: a, do: [{apply: to_left}, {apply: to_right}]}
  - {at: 13t, event: again, unit: a}
  - {at: 14t, repeat: 1000, do: {change: count, add: 1}, unit: a}
  - {at: 15t, equip: hat, slot: hand, unit: a}
  - {at: 16t, repeat: 20, do: {apply: mark}, unit: a}
  - {at: 20t, repeat: 5, do: {activate: linger}, unit: a}
  - {at: 24t, repeat: 8, do: {spawn: dummy, position: [1, 1], lifetime: 6t}}
  - {at: 25t, repeat: 5, do: [{area: patch}, {cue: spark, duration: 2t}], unit: a}
  - {at: 26t, each: {teams: all}, do: {set: "a.notes[target]", to: 1}}
