# A small game for the network's tests. Every button leaves a mark that lasts, and draws a random number, so a tick that
# is run with the wrong input never heals.
ironstep: 1
name: duel
limits: {units: 80, effects: 160, grants: 160, runs: 160, volumes: 1, cues: 1, entries: 16, ties: 16, parts: 1}
tags: [cue.swing]
input: {buttons: [attack, guard], axes: [move_x, move_y, aim_x, aim_y]}

attributes:
  health: {default: 100000}
  mana: {default: 50}
  cheers: {default: 0}

effects:
  bleed: {duration: 20t, period: 10t, stacking: {by: target}, modifiers: {attribute: health, add: "-random(1, 3)"}}
  focus: {duration: 15t, stacking: {by: target}, modifiers: {attribute: mana, add: 5}}

abilities:
  slash:
    button: attack
    cooldown: 6t
    duration: 5t
    timeline: [{at: 0, cue: cue.swing}, {at: 3t, apply: bleed}]
  brace:
    button: guard
    on_start: [{apply: focus}, {change: mana, add: "random(0, 1)"}]

units:
  fighter:
    attributes: {health: default, mana: default, cheers: default}
    abilities: [slash, brace]

players:
  on_join: {spawn: fighter, player: player, as: hero}
  on_leave: {event: cue.swing}

commands:
  cheer: {args: {amount: number}, do: {change: cheers, add: amount}}
  smite: {host_only: true, args: {a: number, b: number, c: number, d: number}, do: {event: cue.swing, value: a}}
  finish: {host_only: true, do: {end_match: over}}
