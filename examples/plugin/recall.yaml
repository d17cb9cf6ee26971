# ironstep test recall.yaml --plugin ./trail.so
name: a runner goes back to its oldest footprint
ironstep: 1
include: game.yaml
script: {at: 0, spawn: runner, as: a, player: 9, position: [0, 0]}
inputs:
  - {at: 1t, player: 9, axes: {move_x: 127}, buttons: recall}
  - {at: 2t, player: 9, axes: {move_x: 127}}
  - {at: 250t, player: 9, buttons: recall}
expect:
  - {at: 1t, that: footprints(a) == 1, events: {kind: ability_failed, flag: condition}}
  - {at: 249t, that: [footprints(a) == 6, a.position.x == 24.9]}
  - {at: 250t, that: [footprints(a) == 0, a.position.x == 9, a.recalls == 1]}  # where it stood at tick 90
