# A tiny game for the shop's scenarios. A miner stands at a stall that serves everyone, and the miner's mule far away.
ironstep: 2
include: ../shop.yaml
items:
  lamp: {params: {price: 30}, max_count: 1}
  rope: {params: {price: 40}}
  crown: {params: {price: 1}}
players: {attributes: {gold: 100}}
units:
  stall: {extends: shop_keeper, on_spawn: {append: self.shop_stock, with: [lamp, rope]}}
  mule: {}
  miner: {slots: {hand: {}}, on_event: {shop.bought: {equip: self.shop_item}}}
script:
  - {at: 0, spawn: stall, as: market, position: [0, 0]}
  - {at: 0, spawn: mule, as: beast, player: 0, team: 0, position: [20, 0]}
  - {at: 0, spawn: miner, as: digger, player: 0, team: 0, position: [3, 0]}
