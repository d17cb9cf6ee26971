ironstep: 1
tags: [hot]
attributes: {cap: {default: 9}, health: {default: 9, min: 0, max: cap, on_min: {destroy: self}}}
effects:
  burn: &burn {duration: 5t, period: 1t, modifiers: {attribute: health, add: -1}, stacking: {limit: 2}}
  glow: {<<: *burn, grants: {tags: hot}}
abilities: {cast: {activation: on_grant, cooldown: 1s, timeline: {at: 2t, apply: burn}}}
units: {mage: {attributes: {cap: default, health: default}, abilities: cast}}
script: {at: 0, spawn: mage, as: a, player: 0, position: [0, 1]}
