name: an item costs its price, goes to the unit in reach, and sells for the keeper's share
ironstep: 2
include: market.yaml
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: lamp}}
  - {at: 2t, player: 0, commands: {command: sell, with: lamp}}
expect:
  - at: 1t
    that: [player(0).gold == 70, "carries(digger, lamp) == 1", "equipped(digger, lamp)"]
    events: {kind: signal, name: shop.bought, unit: digger, value: 30}
  - at: 2t
    that: [player(0).gold == 85, "carries(digger, lamp) == 0"]
    events: {kind: signal, name: shop.sold, unit: digger, value: 15}
---
name: a refusal says why, and costs nothing
ironstep: 2
include: market.yaml
inputs:
  - {at: 1t, player: 0, commands: [{command: buy, with: lamp}, {command: buy, with: lamp}]}
  - {at: 2t, player: 0, commands: {command: sell, with: rope}}
  - {at: 3t, player: 0, commands: {command: buy, with: crown}}
  - {at: 4t, player: 0, commands: [{command: buy, with: rope}, {command: buy, with: rope}]}
expect:
  - {at: 1t, that: player(0).gold == 70, events: {kind: signal, name: shop.refused.no_room}}
  - {at: 2t, that: player(0).gold == 70, events: {kind: signal, name: shop.refused.not_owned}}
  - {at: 3t, that: "carries(digger, crown) == 0", events: {kind: signal, name: shop.refused.no_shop}}
  - {at: 4t, that: [player(0).gold == 30, "carries(digger, rope) == 1"], events: {kind: signal, name: shop.refused.too_dear}}
---
name: a keeper serves nobody who is out of reach, or of another team
ironstep: 2
include: market.yaml
script:
  - {at: 0, unit: digger, teleport: [3.1, 0]}
  - {at: 2t, do: [{teleport: [1, 0], unit: digger}, {set_team: 1, unit: market}]}
  - {at: 4t, set_team: 0, unit: market}
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: rope}}
  - {at: 3t, player: 0, commands: {command: buy, with: rope}}
  - {at: 5t, player: 0, commands: {command: buy, with: rope}}
expect:
  - {at: 4t, that: player(0).gold == 100}
  - {at: 5t, that: player(0).gold == 60}
---
name: two keepers in reach sell one item between them, and a player with no unit buys nothing
ironstep: 2
include: market.yaml
script: {at: 0, spawn: stall, position: [4, 0]}
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: rope}}
  - {at: 1t, player: 1, join: true, commands: {command: buy, with: rope}}
expect: {at: 1t, that: [player(0).gold == 60, "carries(digger, rope) == 1", player(1).gold == 100], events: {kind: fault, count: 0}}
