name: one game can include the orders, production and the shop
ironstep: 2
tick_rate: 20
include: [../orders.yaml, ../production.yaml, ../shop.yaml]
players:
  attribute_sets: treasury
  attributes: {funds: 10, gold: 7}
items: {saddle: {params: {price: 5}}}
units:
  foal: {extends: obedient, params: {price: 10, build_time: 1s}, attributes: {walk_speed: 10}}
  stable:
    on_spawn: {append: self.products, with: foal}
    on_event: {production.done: {call: order_unit, with: [target, moving, 10, 0, nobody, infinite, false]}}
  saddler:
    tags: shop.keeper
    params: {shop_reach: 1, shop_refund: 0}
    on_spawn: {append: self.shop_stock, with: saddle}
script:
  - {at: 0, spawn: stable, as: home, player: 0, team: 0, position: [0, 0]}
  - {at: 0, spawn: saddler, position: [10, 0]}
inputs:
  - {at: 1t, player: 0, commands: {command: train, with: [foal, home]}}
  - {at: 3s, player: 0, commands: {command: buy, with: saddle}}
expect: {at: 3s, that: ["carries(home, saddle) == 1", player(0).gold == 2, player(0).funds == 0]}
