name: an aura comes back after a cleanse or an immunity, and has the highest level of those that the unit is in
ironstep: 2
tags: [debuff]
attributes: {armour: {}}
effects:
  dread: {tags: debuff, duration: infinite}
  cleanse: {removes: debuff}
  ward: {duration: 10t, immune_to: debuff}
  guard: {duration: infinite, stacking: {limit: 1, level: highest}, modifiers: {attribute: armour, add: level}}
areas:
  gloom: {circle: 5, aura: dread}
  banner: {circle: 5, teams: all, aura: guard}
units: {man: {attributes: {armour: 0}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: man, as: cleansed, position: [2, 0]}
  - {at: 0, spawn: man, as: warded, position: [0, 2]}
  - {at: 0, spawn: man, as: guarded, position: [20, 0]}
  - {at: 0, unit: warded, apply: ward}
  - {at: 0, unit: a, area: gloom}
  - {at: 0, unit: guarded, area: banner, level: 2, position: [24, 0]}
  - {at: 0, unit: guarded, area: banner, level: 3, position: [20, 0]}
  - {at: 5t, unit: cleansed, apply: cleanse}
  - {at: 5t, unit: guarded, teleport: [27, 0]}
expect: {at: 11t, that: ["instances(cleansed, dread) == 1", "instances(warded, dread) == 1", guarded.armour == 2]}
