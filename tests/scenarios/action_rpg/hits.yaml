name: a mailbox resolves each write, or once with the sum of the tick
ironstep: 1
include: base.yaml
attributes:
  bruises: {meta: end_of_tick, on_resolve: [{call: used}, {change: damage, add: "max(0, value - 10)"}]}
units:
  padded: {attribute_sets: basic, attributes: {bruises: default}}
script:
  - {at: 0, spawn: padded, as: p}
  - {at: 1t, unit: p, do: [{change: damage, add: 8}, {change: damage, add: 7}]}
  - {at: 2t, unit: p, do: [{change: bruises, add: 8}, {change: bruises, add: 7}]}
expect:
  - {at: 1t, that: [p.health == 85, p.damage == 0], events: {kind: mailbox_resolved, name: damage, count: 2}}
  - {at: 2t, that: [p.health == 80, p.uses == 1], events: {kind: mailbox_resolved, name: bruises, value: 15, count: 1}}
---
name: a fight record follows a hit into the poison that it leaves
ironstep: 1
include: base.yaml
effects:
  poison: {duration: 2s, period: 1s, modifiers: {attribute: damage, add: 4}}
  tally: {duration: infinite, on_event: {signal.damaged: {change: seen, add: value, unit: cause.record}}}
abilities:
  sting: {on_start: {apply: poison, cause: {record: duel}}}
script:
  - {at: 0, spawn: dummy, as: duel}
  - {at: 0, apply: tally, unit: b}
  - {at: 0, unit: a, do: [{grant: sting}, {activate: sting, target: b}]}
  - {at: 1t, change: damage, add: 50, unit: b}
expect:
  - {at: 2s, that: [b.health == 38, duel.seen == 12]}
---
name: the pellets of one launch share a shot id, so a target can count the shot once
ironstep: 1
include: base.yaml
vars: {last_shot: 0}
projectiles:
  pellet:
    speed: 60
    range: 5
    on_hit:
      - {change: damage, add: 1}
      - {change: uses, add: 1, if: cause.shot != target.last_shot}
      - {set: target.last_shot, to: cause.shot}
abilities:
  double_barrel:
    timeline: [{at: 0, launch: pellet, count: 3, spread: 2}, {at: 5t, launch: pellet, count: 3, spread: 2}]
script:
  - {at: 0, unit: a, do: [{grant: double_barrel}, {activate: double_barrel}]}
expect:
  - {at: 4t, that: [b.health == 97, b.uses == 1]}
  - {at: 10t, that: [b.health == 94, b.uses == 2]}
---
# Made in phase 2 of tick 1, the blade turns 30 degrees a tick from due south: east in tick 4, north in tick 7.
# A turning blade strikes across its length, so the blow to the east goes north.
name: a sweep traces every tick, hits each target once, and gives the direction of the blow
ironstep: 1
include: base.yaml
sweeps:
  blade:
    line: {length: 3, width: 0.1}
    turn: 30 * elapsed - 90
    on_hit: [{change: uses, add: 1}, {change: seen, override: value}]
abilities:
  spin: {duration: 30t, timeline: {at: 1t, sweep: blade}}
script:
  - {at: 0, spawn: dummy, as: north, position: [0, 2]}
  - {at: 0, unit: a, do: [{grant: spin}, {activate: spin}]}
expect:
  - {at: 3t, that: b.uses == 0}
  - {at: 4t, that: [b.uses == 1, north.uses == 0], events: {kind: hit, unit: b, value: 90, count: 1}}
  - {at: 7t, that: north.seen == 180, events: {kind: hit, unit: north, value: 180, count: 1}}
  - {at: 30t, that: [b.uses == 1, north.uses == 1, a.uses == 0], events: {kind: volume_ended, name: blade, count: 1}}
---
name: a sweep on a notify traces in that tick and its extra ticks only
ironstep: 1
include: base.yaml
animations:
  swing: {duration: 20t, notifies: {at: 10t, event: signal.heavy}}
sweeps:
  head: {circle: 3, trace: signal.heavy, extra_ticks: 2, on_hit: {change: uses, add: 1}}
abilities:
  smash: {animation: swing, on_start: {sweep: head}}
script:
  - {at: 0, unit: a, do: [{grant: smash}, {activate: smash}]}
  - {at: 11t, spawn: dummy, as: late, position: [0, 2]}
  - {at: 12t, spawn: dummy, as: too_late, position: [0, -2]}
expect:
  - {at: 9t, that: b.uses == 0}
  - {at: 10t, that: b.uses == 1, events: {kind: hit, unit: b, value: 0}}
  - {at: 12t, events: {kind: hit, unit: late, value: 90}}
  - {at: 20t, that: [b.uses == 1, late.uses == 1, too_late.uses == 0]}
---
name: a sweep follows its unit, and ends with a run that is cancelled
ironstep: 1
include: base.yaml
sweeps:
  shoulder: {circle: 0.2, on_hit: {change: uses, add: 1}}
abilities:
  charge: {duration: 1s, on_start: [{sweep: shoulder}, {dash: 10, duration: 10t}]}
script:
  - {at: 0, spawn: dummy, as: far, position: [8, 0]}
  - {at: 0, unit: a, do: [{grant: charge}, {activate: charge}]}
  - {at: 5t, cancel: charge, unit: a}
expect:
  - {at: 5t, events: {kind: volume_ended, name: shoulder, count: 1}}
  - {at: 20t, that: [b.uses == 1, far.uses == 0]}
