name: every kind of row and of expectation
ironstep: 1
input: {buttons: [jump, kick], axes: [move_x]}
attributes: {health: {default: 9, min: 0}}
effects: {sore: {duration: 3t, modifiers: {attribute: health, add: -1}}}
items: {boot: {}}
tags: [thud]
abilities:
  kick: {button: kick, cooldown: 4t, on_start: [{apply: sore, unit: b}, {cue: thud, params: {force: 2}}]}
units:
  frog: {attributes: {health: default}, abilities: kick}
commands:
  gift: {args: {what: item, cost: number, payer: unit}, do: {change: health, add: -cost, unit: payer}}
script:
  - {at: 0, spawn: frog, as: a, player: 0}
  - {at: 1t, spawn: frog, as: b, player: 1}
inputs:
  - {at: 0, player: 0, join: true}
  - {at: 2t, player: 0, buttons: kick, axes: {move_x: -127}}
  - {at: 3t, player: 0, buttons: []}
  - {at: 4t, player: 0, buttons: [kick, jump]}
  - {at: 4t, player: host, commands: [{command: gift, with: [boot, a.health / 3, a]}]}
  - {at: 6t, player: 0, leave: true}
expect:
  - {at: 0, that: b.health == 9, events: {kind: spawned, unit: b}}
  - at: 2t
    that: [b.health == 8, "a.health + random(1, 2) < 0"]
    events: [{kind: cue, name: thud, params: {force: 2}}, {kind: effect_applied, source: a, instigator: a, ability: kick, value: 1}]
  - {at: 4t, events: [{kind: ability_failed, unit: a, flag: cooldown}, {kind: fault, item: boot, count: 0}]}
  - {at: 9t, that: a.health == 6}
---
ironstep: 1
expect: {at: 1t, that: tick == 1}
