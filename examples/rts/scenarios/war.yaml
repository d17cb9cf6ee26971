name: a squad files through the pass, and has its shape again on the other side
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: spearman, as: a, player: 0, team: 0, position: [34, 10]}
  - {at: 0, spawn: spearman, as: b, player: 0, team: 0, position: [36, 10]}
  - {at: 0, spawn: archer, as: c, player: 0, team: 0, position: [34, 12]}
  - {at: 0, spawn: archer, as: d, player: 0, team: 0, position: [36, 12]}
inputs: {at: 1t, player: 0, commands: [{command: select_box, with: [30, 5, 38, 15]}, {command: move, with: [55, 11, false]}]}
expect:
  - {at: 6s, that: [a.position.y > 20, b.position.y > 20, c.position.y > 20, d.position.y > 20]}
  - at: 16s
    that: [a.position.x == 54, a.position.y == 10, b.position.x == 56, b.position.y == 10,
           c.position.x == 54, c.position.y == 12, d.position.x == 56, d.position.y == 12]
---
name: fog hides what is far off or behind the ridge, and an archer waits until its side sees
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: archer, as: a, player: 0, team: 0, position: [39.5, 17]}
  - {at: 0, spawn: worker, as: round_the_corner, player: 1, team: 1, position: [43, 21]}
  - {at: 0, spawn: worker, as: far_off, player: 1, team: 1, position: [20, 17]}
  - {at: 1s, spawn: worker, as: scout, player: 0, team: 0, position: [38, 24]}
expect:
  - {at: 19t, that: ["not sees(a, round_the_corner)", "not sees(a, far_off)", "not active(a, shoot)"]}
  - {at: 1.25s, that: ["sees(a, round_the_corner)", "not sees(a, far_off)", "active(a, shoot)"]}
---
name: a tower shoots what comes into range
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: tower, player: 0, team: 0, position: [20, 24]}
  - {at: 0, spawn: worker, as: near, player: 1, team: 1, position: [26, 24]}
  - {at: 0, spawn: worker, as: far, player: 1, team: 1, position: [20, 34]}
expect:
  - {at: 1s, that: "near.health == 40 - stats[tower].damage"}
  - {at: 5s, that: [not exists(near), far.health == 40, team(0).score == 40]}
---
name: a side loses with its last hall
ironstep: 2
include: ../game.yaml
script:
  - {at: 0, spawn: hall, as: first, player: 0, team: 0, position: [10, 10]}
  - {at: 0, spawn: hall, as: last, player: 0, team: 0, position: [10, 24], attributes: {health: 12}}
  - {at: 0, spawn: spearman, player: 1, team: 1, position: [13, 24]}
  - {at: 1t, destroy: first}
expect:
  - {at: 1t, events: {kind: match_ended, count: 0}}
  - {at: 9t, that: not exists(last), events: {kind: match_ended, name: conquest, value: 1}}
---
name: 500 a side fit, and can be selected and given a full queue of orders in one tick
ironstep: 2
include: ../battle.yaml
inputs:
  - at: 1t
    player: 0
    commands: &orders
      - {command: select_box, with: [0, 0, 88, 48]}
      - {command: attack_move, with: [44, 24, false]}
  - {at: 1t, player: 1, commands: *orders}
  - {at: 2t, player: 0, commands: &queue [&point {command: patrol, with: [44, 24, true]}, *point, *point, *point, *point, *point, *point, *point]}
  - {at: 2t, player: 1, commands: *queue}
expect:
  - {at: 0, that: [size(player(0).population) == 500, size(player(1).population) == 500], events: {kind: fault, count: 0}}
  - {at: 1t, that: [size(player(0).selection) == 500, size(player(1).selection) == 500], events: {kind: fault, count: 0}}
  - {at: 2t, that: "size(player(1).selection[499].queued_orders) == max_queued_orders", events: {kind: fault, count: 0}}
