name: a stick of one axis moves its unit along x at full speed, whatever the other axis does
ironstep: 2
input: {axes: [move_x, move_y]}
units: {walker: {move: {speed: 6, axes: move_x}}}
script: {at: 0, spawn: walker, as: a, player: 0, position: [0, 0]}
inputs: {at: 1t, player: 0, axes: {move_x: -127, move_y: 127}}
expect: {at: 10t, that: [a.position.x == -1, a.position.y == 0]}
---
name: cause.ability is the name of the ability that began it, down the whole chain, and none outside one
ironstep: 2
vars: {last: ability}
attributes: {hurt: {}}
effects:
  mark: {duration: 2t, on_expire: [{set: self.last, to: cause.ability}, {change: hurt, add: 1}]}
  wound: {modifiers: {attribute: hurt, add: cause.ability.power}}
abilities:
  jab: {params: {power: 10}, on_start: [{apply: mark}, {apply: wound}]}
  cross: {extends: jab, params: {power: 30}}
units: {boxer: {attributes: {hurt: 0}, abilities: [jab, cross]}}
script:
  - {at: 0, spawn: boxer, as: a}
  - {at: 1t, unit: a, activate: cross}
  - {at: 5t, unit: a, apply: mark}
expect:
  - {at: 3t, that: [a.last == cross, a.hurt == 31]}
  - {at: 7t, that: a.last == none}
