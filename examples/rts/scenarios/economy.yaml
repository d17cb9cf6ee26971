name: workers carry ore from the mine to the hall, and a new one joins them
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: hall, as: home, player: 0, team: 0, position: hall_site}
  - {at: 0, spawn: mine, as: seam, position: mine_site, attributes: {ore: 2 * ore_a_trip + 4}}
  - {at: 0, spawn: worker, as: a, player: 0, team: 0, position: [5, 28]}
inputs:
  - {at: 1t, player: 0, commands: [{command: select_unit, with: [a, false]}, {command: gather, with: [0, 30, false]}]}
  - {at: 1t, player: 0, commands: {command: train, with: [worker, home]}}
expect:
  - {at: 3s, that: [a.ore == ore_a_trip, seam.ore == ore_a_trip + 4, player(0).funds == starting_funds - worker.price]}
  - {at: 5s, that: [a.ore == 0, player(0).funds == starting_funds - worker.price + ore_a_trip, size(player(0).workers) == 2]}
  - at: 14s
    that: [not exists(seam), player(0).funds == starting_funds - worker.price + 2 * ore_a_trip + 4, "has(a, order.idle)"]
---
name: a site must fit, be near a worker, be free of enemies and be paid for
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: hall, player: 0, team: 0, position: [30, 10]}
  - {at: 0, spawn: worker, as: a, player: 0, team: 0, position: [30, 4]}
  - {at: 0, spawn: worker, player: 1, team: 1, position: [24, 8]}
inputs:
  - at: 1t
    player: 0
    commands:
      - {command: select_unit, with: [a, false]}
      - {command: build, with: [barracks, 33, 10, false]}    # on the hall
      - {command: build, with: [barracks, 37, 8, false]}     # on the ridge
      - {command: build, with: [barracks, 30, 3, false]}     # in the water
      - {command: build, with: [barracks, 22, 1, false]}     # over the edge
      - {command: build, with: [barracks, 24, 8, false]}     # on an enemy
      - {command: build, with: [barracks, 30, 30, false]}    # too far
      - {command: build, with: [hall, 22, 12, false]}        # too dear
      - {command: build, with: [archer, 24, 12, false]}      # no building
  - {at: 2t, player: 0, commands: {command: build, with: [barracks, 24, 12, false]}}
expect:
  - {at: 1t, that: [size(player(0).buildings) == 1, player(0).funds == starting_funds], events: {kind: fault, count: 0}}
  - {at: 2t, that: [size(player(0).buildings) == 2, player(0).funds == starting_funds - barracks.price]}
---
name: a site blocks the way at once, and trains only when it is built
ironstep: 2
include: ../game.yaml
formulas: {plot: a.order_target}
script: {at: 0, spawn: worker, as: a, player: 0, team: 0, position: [18, 24]}
inputs:
  - {at: 1t, player: 0, commands: [{command: select_unit, with: [a, false]}, {command: build, with: [barracks, 20, 24, false]}]}
  - {at: 2t, player: 0, commands: {command: train, with: [spearman, nobody]}}
  - {at: 11s, player: 0, commands: {command: train, with: [spearman, nobody]}}
expect:
  - {at: 0, that: "path_length(a, 23, 24) == 5"}
  - {at: 2t, that: ["path_length(a, 23, 24) > 6", plot.health == 30, size(plot.production_queue) == 0]}
  - {at: 101t, that: [plot.progress == 0.5, plot.health == 165]}
  - {at: 11s, that: [plot.health == 300, "has(a, order.idle)", size(plot.production_queue) == 1]}
---
name: a new soldier goes to the rally point
ironstep: 2
include: ../game.yaml
vars: {recruit: nobody}
script:
  - {at: 0, spawn: barracks, as: camp, player: 0, team: 0, position: [20, 24]}
  - {at: 5s, unit: camp, each: {in: self.player.population}, do: {set: camp.recruit, to: target}}
inputs: {at: 1t, player: 0, commands: [{command: rally, with: [camp, 26, 30]}, {command: train, with: [spearman, camp]}]}
expect: {at: 8s, that: [camp.recruit.type == spearman, camp.recruit.position.x == 26, camp.recruit.position.y == 30]}
