# The game that simulate's tests play. Seat 0 is a knight or a monk, by chance, and seat 1 is a rogue.
ironstep: 2
name: brawl
input: {buttons: [hit]}
constants: {slash_damage: 10, jab_damage: 10, life: 100, home: [0, 0]}
vars: {weapon: ability}
attributes:
  health: {default: life, min: 0, on_min: {end_match: knockout, winner: source.player}}
abilities:
  slash: {button: hit, cooldown: 5t, on_start: {change: health, add: -slash_damage, unit: b}}
  jab: {button: hit, cooldown: 5t, on_start: {change: health, add: -jab_damage, unit: a}}
  rest: {}
units:
  knight: {attributes: {health: default}, abilities: slash}
  monk: {extends: knight}
  rogue: {attributes: {health: default}, abilities: jab}
script:
  - {at: 0, spawn: "if(random(0, 1) < 0.5, knight, monk)", as: a, player: 0, position: home}
  - {at: 0, spawn: rogue, as: b, player: 1}
