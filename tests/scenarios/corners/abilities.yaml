ironstep: 1
include: [../manual/prelude.yaml]
name: an event starts an ability once, though that takes away the older of its two grants
abilities:
  riposte: {triggers: {event: signal.hit}, on_start: [{change: starts, add: 1}, {remove: guard, stacks: 1}]}
effects:
  guard: {duration: infinite, grants: {abilities: riposte}}
script:
  - {at: 0, unit: a, do: [{apply: guard}, {apply: guard}]}
  - {at: 1t, event: signal.hit, unit: a}
expect: {at: 1t, that: [a.starts == 1, "instances(a, guard) == 1"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: so does a tag
abilities:
  riposte: {triggers: {tag_added: state.stunned}, on_start: [{change: starts, add: 1}, {remove: guard, stacks: 1}]}
effects:
  guard: {duration: infinite, grants: {abilities: riposte}}
script:
  - {at: 0, unit: a, do: [{apply: guard}, {apply: guard}]}
  - {at: 1t, add_tag: state.stunned, unit: a}
expect: {at: 1t, that: [a.starts == 1, "instances(a, guard) == 1"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: so do a press, a held button and activating by tag
abilities:
  drink:
    tags: ability.spell
    button: attack
    on_start: [{change: starts, add: 1}, {remove: flask, stacks: 1}]
  sip:
    button: dash
    activation: while_held
    on_start: [{change: hits, add: 1}, {remove: flask, stacks: 1}]
effects:
  flask: {duration: infinite, grants: {abilities: [drink, sip]}}
script:
  - {at: 0, unit: a, repeat: 5, do: {apply: flask}}
  - {at: 4t, activate: {tag: ability.spell}, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
  - {at: 2t, player: 0, buttons: [dash]}
  - {at: 3t, player: 0, buttons: []}
expect:
  - {at: 1t, that: a.starts == 1}
  - {at: 2t, that: a.hits == 1}
  - {at: 4t, that: [a.starts == 2, "instances(a, flask) == 2"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: an ability whose older grant an earlier trigger takes away answers through the other
abilities:
  thief: {triggers: {event: signal.hit}, on_start: {revoke: riposte}}
  riposte: {triggers: {event: signal.hit}, on_start: {change: starts, add: level}}
effects:
  guard: {duration: infinite, grants: {abilities: riposte}}
script:
  - {at: 0, unit: a, do: [{grant: thief}, {grant: riposte}, {apply: guard, level: 5}]}
  - {at: 1t, event: signal.hit, unit: a}
expect: {at: 1t, that: a.starts == 5}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a release does not reach a run that its own on_release starts
abilities:
  echo:
    button: attack
    when_active: overlap
    duration: 1s
    on_release: [{change: releases, add: 1}, {activate: echo}]
script: {at: 0, grant: echo, unit: a}
inputs: [{at: 1t, player: 0, buttons: [attack]}, {at: 2t, player: 0, buttons: []}]
expect: {at: 2t, that: [a.releases == 1, "active(a, echo) == 2"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: what a unit is given at spawn can equip it
abilities:
  punch: {}
  slash: {}
  arm: {activation: on_grant, on_start: {equip: sword, slot: weapon}}
items:
  sword: {ability: slash}
units:
  knight: {abilities: arm, slots: {weapon: {default: punch, button: attack}}}
script: {at: 0, spawn: knight, as: k}
expect: {at: 0, that: ["granted(k, slash)", "not granted(k, punch)"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a triggered activation is no work, and happens when none is left
limits: {work_per_tick: 5}
abilities:
  watch: {triggers: {event: signal.hit}, duration: infinite}
  glow: {triggers: {tag_present: state.ready}, duration: infinite}
script:
  - {at: 0, grant: watch, unit: a}
  - {at: 0, grant: glow, unit: a}
  - {at: 1t, event: signal.hit, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 1t, change: x, add: 1, unit: a}
expect: {at: 1t, that: [a.x == 3, "active(a, watch)", "active(a, glow)"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a tag_present run does not start when the restart takes its tag away
abilities:
  glow: {triggers: {tag_present: state.ready}, when_active: restart, duration: infinite, on_end: {remove_tag: state.ready}}
script:
  - {at: 0, unit: a, do: [{grant: glow}, {activate: glow}, {add_tag: state.ready}]}
expect: {at: 1t, that: "active(a, glow) == 0"}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a held ability that an earlier press cancels is tried by its own press
abilities:
  stop: {button: dash, cancels: ability.melee}
  spin: {tags: ability.melee, button: attack, activation: while_held, duration: 1s, on_start: {change: starts, add: 1}}
script: {at: 0, unit: a, do: [{grant: stop}, {grant: spin}, {activate: spin}]}
inputs: {at: 1t, player: 0, buttons: [attack, dash]}
expect: {at: 1t, that: a.starts == 2}
