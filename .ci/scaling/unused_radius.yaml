# Every unit looks about it in every tick, and one type is never spawned.
ironstep: 2
constants: {varied: 0}
effects: {look: {duration: infinite, period: 1t, on_execute: {count: {circle: 1}, as: near}}}
units:
  watcher: {radius: 0.5, effects: look}
  never_spawned: {radius: varied}
script: {at: 0, repeat: 500, as: i, do: {spawn: watcher, position: [i % 50 * 3, floor(i / 50) * 3]}}
