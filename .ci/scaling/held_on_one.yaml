# Many effects come to one unit, and go again.
ironstep: 2
constants: {varied: 0}
limits: {effects: 20000, work_per_tick: 1000000000}
attributes: {power: {default: 1}}
effects: {boost: {duration: 10t, modifiers: [{attribute: power, add: level}, {attribute: power, multiply: 1.001}]}}
units: {hero: {attributes: {power: default}}}
script:
  - {at: 0, spawn: hero, as: boosted}
  - {at: 1t, unit: boosted, repeat: varied, do: {apply: boost}}
