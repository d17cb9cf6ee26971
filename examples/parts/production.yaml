# Production queues: a factory makes units one after another, and its player pays. Any game can include this file.
#
# It expects
#   - `attribute_sets: treasury` under `players`;
#   - that a factory lists what it can make, as in `on_spawn: {append: self.products, with: [tank, jeep]}`;
#   - `params: {price: 50, build_time: 10s}` in each of those types.
# It gives
#   - the commands train and cancel_training;
#   - the event `production.done`, sent to the factory with the new unit as `target`;
#   - the table `population` on each player's holder: the living units that it has trained. A game may add others to it.
#
# A unit is paid for when it is queued. A queue waits while its player has `max_population`, and is lost with its factory.
ironstep: 2

constants:
  max_production_queue: 5

tags: [production.done]

attributes:
  funds: {display: {name: Funds}, min: 0}
  max_population: {display: {name: Most units}, default: infinite}

attribute_sets:
  treasury: {funds: default, max_population: default}

vars:
  products: list of unit_type
  production_queue: list of unit_type     # the first is being made
  population: table

commands:
  train:
    display: {description: "Queues a unit at a factory; or, given nobody, at the one with the shortest queue."}
    args: {what: unit_type, factory: unit}
    do:
      - find:
          teams: all
          where: >-
            target.player == player and (target == factory or factory == nobody)
            and index_of(target.products, what) >= 0 and size(target.production_queue) < max_production_queue
          lowest: size(target.production_queue)
        as: chosen
      - if: exists(chosen) and player.funds >= what.price
        do:
          - {change: funds, add: -what.price, unit: player}
          - {append: chosen.production_queue, with: what}
          - {apply: producing, unit: chosen, source: chosen, if: size(chosen.production_queue) == 1}

  cancel_training:
    display: {description: "Takes a unit out of a queue, counting from 0, and gives its price back."}
    args: {factory: unit, place: number}
    if: factory.player == player and place == floor(place) and place >= 0 and place < size(factory.production_queue)
    do:
      - {pop: factory.production_queue, index: place, as: what}
      - {change: funds, add: what.price, unit: player}
      - if: place == 0
        do:
          - {remove: producing, unit: factory}
          - {remove: awaiting_room, unit: factory}
          - {apply: producing, unit: factory, source: factory, if: size(factory.production_queue) > 0}

effects:
  # `remaining(factory, producing)` is the time until the next unit.
  producing:
    display: {name: Producing}
    duration: self.production_queue[0].build_time
    on_expire: {apply: awaiting_room}

  awaiting_room:
    display: {name: Waiting for room}
    duration: infinite
    period: 0.5s
    on_execute:
      if: size(self.player.population) < self.player.max_population
      do:
        - {pop: self.production_queue, as: what}
        - {spawn: what, as: made, player: self.player, team: self.team, position: {ahead: 1}}
        - {set: "self.player.population[made]", to: 1}
        - {event: production.done, target: made}
        - {apply: producing, if: size(self.production_queue) > 0}
        - {end: true}
