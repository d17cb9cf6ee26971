name: a burst carries its params, now or after a delay
ironstep: 1
include: base.yaml
script:
  - {at: 1t, cue: cue.spark, params: {size: 2}, unit: a}
  - {at: 1t, cue: cue.flame, delay: 10t, params: {size: 3}, unit: b}
expect:
  - {at: 1t, events: [{kind: cue, name: cue.spark, unit: a, params: {size: 2}}, {kind: cue, count: 1}]}
  - {at: 10t, events: {kind: cue, count: 0}}
  - {at: 11t, events: [{kind: cue, name: cue.flame, unit: b, params: {size: 3}, count: 1}, {kind: cue_stopped, count: 0}]}
---
name: a loop stops when its time is up or when it is told to, and a stopped delay never bursts
ironstep: 1
include: base.yaml
script:
  - {at: 0, cue: cue.spark, duration: 5t, unit: a}
  - {at: 0, cue: cue.flame, loop: true, params: {heat: 7}, unit: a}
  - {at: 0, cue: cue.flame, delay: 20t, unit: a}
  - {at: 10t, every: 1t, until: 11t, stop_cue: cue, unit: a}
expect:
  - {at: 0, events: [{kind: cue_started, count: 2}, {kind: cue_started, name: cue.flame, params: {heat: 7}}]}
  - {at: 5t, events: [{kind: cue_stopped, count: 1}, {kind: cue_stopped, name: cue.spark}]}
  - {at: 10t, events: [{kind: cue_stopped, count: 1}, {kind: cue_stopped, name: cue.flame}]}
  - {at: 11t, events: {kind: cue_stopped, count: 0}}
  - {at: 20t, events: {kind: cue, count: 0}}
---
name: a stacking effect starts its cue once and stops it once
ironstep: 1
include: base.yaml
effects:
  burn: {duration: 10t, cues: cue.flame, stacking: {expire: one}}
script:
  - {at: 0, every: 1t, until: 1t, apply: burn, unit: b}
expect:
  - {at: 0, events: {kind: cue_started, unit: b, count: 1}}
  - {at: 1t, that: "stacks_of(b, burn) == 2", events: {kind: cue_started, count: 0}}
  - {at: 11t, that: "stacks_of(b, burn) == 1", events: {kind: cue_stopped, count: 0}}
  - {at: 21t, events: {kind: cue_stopped, unit: b, count: 1}}
---
name: inhibition stops a cue, resuming starts it, and ending while inhibited stops nothing
ironstep: 1
include: base.yaml
effects:
  burn: {duration: 10t, cues: cue.flame, ongoing: {none: state.busy}}
script:
  - {at: 0, apply: burn, unit: b}
  - {at: 2t, add_tag: state.busy, unit: b}
  - {at: 4t, remove_tag: state.busy, unit: b}
  - {at: 6t, add_tag: state.busy, unit: b}
expect:
  - {at: 2t, events: {kind: cue_stopped, count: 1}}
  - {at: 4t, events: {kind: cue_started, count: 1}}
  - {at: 6t, events: {kind: cue_stopped, count: 1}}
  - {at: 10t, events: [{kind: effect_ended, count: 1}, {kind: cue_stopped, count: 0}]}
---
name: destroying a unit stops the cues of its effects, its runs and its own
ironstep: 1
include: base.yaml
effects:
  burn: {duration: 10t, cues: cue.flame}
abilities:
  glow: {activation: on_grant, duration: 10t, cues: cue.spark, on_start: {cue: cue.flame, loop: true, tied: true}}
script:
  - {at: 0, unit: b, do: [{apply: burn}, {grant: glow}, {cue: cue.spark, duration: 10t}]}
  - {at: 5t, destroy: b}
expect:
  - {at: 0, events: {kind: cue_started, count: 4}}
  - {at: 5t, events: {kind: cue_stopped, count: 4}}
  - {at: 10t, events: {kind: cue_stopped, count: 0}}
