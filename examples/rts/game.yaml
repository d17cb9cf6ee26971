# Everything but who stands where at the start.
ironstep: 2
tick_rate: 20

include:
  - ../parts/orders.yaml        # selection, orders and formations; any game can include it
  - ../parts/production.yaml    # queues and prices; likewise
  - map.yaml
  - army.yaml                   # what all units share; spearmen and archers
  - workers.yaml                # gathering and construction
  - buildings.yaml
  - bot.yaml

constants:
  starting_funds: 200
  units_a_side: 500
  buildings_a_side: 30
  time_limit: 600s

# Room for both sides at their largest, with every queue of orders full.
limits:
  units: 2 * (units_a_side + buildings_a_side) + 100
  runs: 4 * units_a_side
  grants: 8 * units_a_side
  effects: 20 * units_a_side
  volumes: 4 * units_a_side
  entries: 2 * units_a_side * (5 * max_queued_orders + 15)
  work_per_tick: 500000

# Seat 0 plays team 0 in the west, and seat 1 team 1 in the east. Further seats watch.
players:
  attribute_sets: treasury
  attributes: {funds: starting_funds, max_population: units_a_side}

teams:
  attributes: {score: 0}

attributes:
  score: {display: {role: score, name: Damage dealt}}

script:
  - at: time_limit
    if: team(0).score == team(1).score
    do: {end_match: draw}
    else: {end_match: time, winner: "if(team(0).score > team(1).score, 0, 1)"}
