name: a queue is paid for at once, and made in order
ironstep: 2
include: bakery.yaml
inputs: {at: 1s, player: 0, commands: [{command: train, with: [cake, left]}, {command: train, with: [bun, left]}]}
expect:
  - {at: 1s, that: [player(0).funds == 45, size(left.production_queue) == 2, "remaining(left, producing) == 3s"]}
  - {at: 79t, that: left.latest == nobody}
  - {at: 4s, that: [left.latest.type == cake, left.latest.player == 0, left.latest.team == 0]}
  - {at: 5s, that: [left.latest.type == bun, size(left.production_queue) == 0, size(player(0).population) == 2]}
---
name: what is too dear, not made there, another player's or past the end of a full queue is refused
ironstep: 2
include: bakery.yaml
script: {at: 0, change: funds, unit: player(1), add: 100}
inputs:
  - {at: 1t, player: 0, commands: {command: train, with: [oven, left]}}
  - {at: 1t, player: 1, commands: {command: train, with: [bun, left]}}
  - {at: 2t, player: 0, commands: [&bun {command: train, with: [bun, left]}, *bun, *bun, *bun, *bun, *bun]}
  - {at: 3t, player: 0, commands: [&cake {command: train, with: [cake, right]}, *cake]}
expect:
  - {at: 1t, that: [size(left.production_queue) == 0, player(0).funds == 100], events: {kind: fault, count: 0}}
  - {at: 2t, that: [size(left.production_queue) == max_production_queue, player(0).funds == 50]}
  - {at: 3t, that: [size(right.production_queue) == 1, player(0).funds == 5]}
---
name: with no factory named, the shortest queue takes it
ironstep: 2
include: bakery.yaml
inputs: {at: 1t, player: 0, commands: [&bun {command: train, with: [bun, nobody]}, *bun, *bun]}
expect: {at: 1t, that: [size(left.production_queue) == 2, size(right.production_queue) == 1]}
---
name: cancelling gives the price back, and the next starts afresh
ironstep: 2
include: bakery.yaml
inputs:
  - {at: 1t, player: 0, commands: [{command: train, with: [cake, left]}, {command: train, with: [bun, left]}, {command: train, with: [cake, left]}]}
  - {at: 1s, player: 0, commands: [{command: cancel_training, with: [left, 3]}, {command: cancel_training, with: [left, 2]}]}
  - {at: 1s, player: 1, commands: {command: cancel_training, with: [left, 0]}}
  - {at: 2s, player: 0, commands: {command: cancel_training, with: [left, 0]}}
expect:
  - {at: 1s, that: [player(0).funds == 45, "remaining(left, producing) == 2s + 1t"]}
  - {at: 2s, that: [player(0).funds == 90, "remaining(left, producing) == 1s"]}
  - {at: 5s, that: [left.latest.type == bun, size(player(0).population) == 1]}
---
name: a queue waits while the population is full
ironstep: 2
include: bakery.yaml
script:
  - {at: 0, change: max_population, unit: player(0), override: 1}
  - {at: 4s, destroy: left.latest}
inputs: {at: 1t, player: 0, commands: [&bun {command: train, with: [bun, left]}, *bun]}
expect:
  - {at: 3.9s, that: [size(player(0).population) == 1, size(left.production_queue) == 1]}
  - {at: 4.5s, that: [exists(left.latest), size(left.production_queue) == 0]}
