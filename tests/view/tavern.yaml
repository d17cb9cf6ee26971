# A fight without positions, whose every number the tests know.
ironstep: 1
name: tavern
tags: [state.stunned]
input: {buttons: [attack, shout], axes: [lean]}

attributes:
  max_health: {default: 100}
  health: {default: 100, min: 0, max: max_health, display: {name: Health}}
  mana: {default: 30}
  power: {default: 10}
  hoard: {default: 9000000000000.000001}

effects:
  rage:
    display: {name: Rage}
    duration: 5s
    modifiers: [{attribute: power, add: 5}]
  blessing:
    duration: 5s
    ongoing: {none: [state.stunned]}
    modifiers: [{attribute: power, multiply: 1.5}]
  stun: {duration: 1s, grants: {tags: [state.stunned]}}
  poison: {duration: 2s, period: 1s, modifiers: [{attribute: health, add: -3}]}
  wound: {modifiers: [{attribute: health, add: -source.power}]}

abilities:
  strike:
    display: {name: Strike}
    button: attack
    require: {none: [state.stunned]}
    cost: {mana: 20}
    cooldown: 1s
    duration: 0.5s
    timeline: [{at: 0, apply: wound, unit: foe}]

units:
  knight:
    display: {name: Knight}
    attributes: {health: default, max_health: default, mana: default, power: default, hoard: default}
    abilities: [strike]
  ogre:
    attributes: {health: default, max_health: default}

script:
  - {at: 0, spawn: knight, as: hero, player: 0}
  - {at: 0, spawn: ogre, as: foe}
  - {at: 1s, apply: rage, unit: hero}
  - {at: 1s, apply: blessing, unit: hero}
  - {at: 2s, apply: poison, unit: hero, source: foe}
  - {at: 4s, apply: stun, unit: hero}
  - {at: 6s, change: hoard, override: 0.5, unit: hero}
  - {at: 8s, destroy: foe}
