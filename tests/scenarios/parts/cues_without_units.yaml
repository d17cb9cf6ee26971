ironstep: 1
name: a burst needs no unit
tags: [cue.horn, cue.dust]
units: {dummy: {}}
script:
  - {at: 0, spawn: dummy, as: a}
  - {at: 1t, cue: cue.horn, params: {volume: 3}}
  - {at: 1t, cue: cue.horn, loop: true}
  - {at: 2t, destroy: a}
  - {at: 2t, unit: a, cue: cue.dust}
expect:
  - {at: 1t, events: [{kind: cue, name: cue.horn, params: {volume: 3}, count: 1}, {kind: cue_started, count: 0}]}
  - {at: 2t, events: [{kind: cue, name: cue.dust, unit: a, count: 1}]}
