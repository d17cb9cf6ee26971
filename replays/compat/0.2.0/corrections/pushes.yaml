name: a push goes away from a source that has just been destroyed, and nowhere from one that went earlier
ironstep: 2
attributes: {health: {default: 10}}
effects:
  spikes: {duration: infinite, intercept: {incoming: health, do: {destroy: source}}}
  lance: {modifiers: {attribute: health, add: -1}, on_apply: {push: 3}}
  fuse: {duration: 5t, on_expire: {push: 3}}
units: {man: {attributes: {health: default}}}
script:
  - {at: 0, spawn: man, as: a, position: [5, 0], angle: 180}
  - {at: 0, spawn: man, as: now, position: [0, 0]}
  - {at: 0, spawn: man, as: later, position: [0, 5]}
  - {at: 0, unit: now, apply: spikes}
  - {at: 0, unit: later, apply: fuse, source: a}
  - {at: 1t, unit: now, apply: lance, source: a}
expect: {at: 8t, that: [now.position.x == -3, later.position.x == 0]}
