ironstep: 1
name: actions on a unit with many effects count for more work
limits: {work_per_tick: 1000}
effects: {mark: {duration: 1s}}
units: {dummy: {}}
script:
  - {at: 0, spawn: dummy, as: a}
  - {at: 1t, unit: a, repeat: 1000, do: {apply: mark}}
# The loop takes 1. A round takes 2 for the first 128 and 3 for the next 128, which leaves 359 for 90 rounds at 4.
expect:
  - {at: 1t, that: "instances(a, mark) == 346", events: {kind: fault, flag: out_of_work, count: 1}}
---
ironstep: 1
name: a thousand effects with conditions fit in the default work of a tick
tags: [dead]
attributes: {x: {}}
effects: {mark: {duration: 1s, remove_when: dead, modifiers: {attribute: x, add: 1}}}
units: {dummy: {attributes: {x: 0}}}
script:
  - {at: 0, spawn: dummy, as: a}
  - {at: 1t, unit: a, repeat: 1000, do: {apply: mark}}
  - {at: 2t, unit: a, add_tag: dead}
expect:
  - {at: 1t, that: a.x == 1000, events: {kind: fault, count: 0}}
  - {at: 2t, that: a.x == 0}
