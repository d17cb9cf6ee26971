# Units that do nothing but bear effects.
ironstep: 1
name: Effects
extensions: [rounds]

attributes:
  health: {default: 1000000, min: 0}
  power: {default: 10}

effects:
  poison: {duration: infinite, period: 1s, execute_on_apply: false, modifiers: {attribute: health, add: -1}}
  burn: {duration: infinite, period: 1t, execute_on_apply: false, modifiers: {attribute: health, add: -1}}
  rage: {duration: 0.5s, modifiers: {attribute: power, add: 5}}
  hit: {modifiers: {attribute: health, add: -1}}

units:
  plain: {attributes: {health: default, power: default}}
  poisoned: {attributes: {health: default, power: default}, effects: poison}
  burning: {attributes: {health: default, power: default}, effects: burn}

commands:
  muster:
    host_only: true
    args: {count: number, type: unit_type}
    do: {repeat: count, do: {spawn: type}}
