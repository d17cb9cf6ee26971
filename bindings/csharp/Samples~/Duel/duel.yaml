ironstep: 1
name: duel
tags: [state.dead, cue.hit]
input: {buttons: [attack], axes: [move_x]}

attributes:
  max_health: {default: 100}
  health: {default: 100, min: 0, max: max_health, on_min: [{add_tag: state.dead}]}
  stamina: {default: 100, min: 0}
  power: {default: 7}

effects:
  rage:
    duration: 2s
    modifiers: [{attribute: power, add: 2.5}]
  wound:
    modifiers: [{attribute: health, add: -source.power}]
    on_apply: [{apply: rage}, {cue: cue.hit}]

abilities:
  strike:
    display: {name: Épée strike}
    button: attack
    activation: while_held
    require: {none: [state.dead]}
    cost: {stamina: 5}
    cooldown: 1s
    timeline:
      - {at: 0.25s, apply: wound, unit: blue, if: self == red}
      - {at: 0.25s, apply: wound, unit: red, if: self == blue}

units:
  knight:
    attributes: {health: default, max_health: default, stamina: default, power: default}
    abilities: [strike]

script:
  - {at: 0, spawn: knight, as: red, player: 0}
  - {at: 0, spawn: knight, as: blue, player: 1}
