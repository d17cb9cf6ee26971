# An army in which every soldier follows an attribute of its team.
ironstep: 2
constants: {varied: 0}
limits: {units: 5000, effects: 10000}
attributes: {health: {default: 1000}, attack: {default: 10}, upgrade: {}}
teams: {attributes: {upgrade: 1}}
effects:
  forged: {duration: infinite, modifiers: {attribute: attack, add: self.team.upgrade}}
  poison: {duration: infinite, period: 1t, modifiers: {attribute: health, add: -1}}
units: {soldier: {attributes: {health: default, attack: default}, effects: [forged, poison]}}
script:
  - {at: 0, every: 1t, until: 4t, repeat: varied, do: {spawn: soldier, team: 0}}
  - {at: 6t, unit: team(0), change: upgrade, add: 1}
