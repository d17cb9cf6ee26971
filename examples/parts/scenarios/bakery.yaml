# A tiny game that includes production: seat 0 has two ovens and 100 to spend.
ironstep: 2
tick_rate: 20
include: ../production.yaml

vars: {latest: nobody}

players:
  attribute_sets: treasury
  attributes: {funds: 100}

units:
  bun: {params: {price: 10, build_time: 1s}}
  cake: {params: {price: 45, build_time: 3s}}
  oven:
    on_spawn: {append: self.products, with: [bun, cake]}
    on_event: {production.done: {set: self.latest, to: target}}

script:
  - {at: 0, spawn: oven, as: left, player: 0, team: 0}
  - {at: 0, spawn: oven, as: right, player: 0, team: 0}
