# The game that the command's tests play: two fighters who never miss.
ironstep: 1
name: duel
input: {buttons: [slash, jab], axes: [move_x, move_y]}
attributes:
  health: {default: 100, min: 0, on_min: [{end_match: knockout, winner: source.player}]}
  damage: {meta: immediate, on_resolve: [{change: health, add: -value}]}
effects:
  slash_hit: {modifiers: [{attribute: damage, add: 40}]}
  jab_hit: {modifiers: [{attribute: damage, add: 30}]}
abilities:
  slash: {button: slash, on_start: [{apply: slash_hit, unit: b}]}
  jab: {button: jab, on_start: [{apply: jab_hit, unit: a}]}
items:
  sword: {}
units:
  knight: {attributes: {health: default, damage: default}, abilities: [slash]}
  rogue: {attributes: {health: default, damage: default}, abilities: [jab]}
commands:
  rest: {do: [{change: health, add: 1}]}
  gift:
    args: {what: item, cost: number, payer: unit}
    do: [{change: health, add: -cost, unit: payer}]
script:
  - {at: 0, spawn: knight, as: a, player: 0}
  - {at: 0, spawn: rogue, as: b, player: 1}
