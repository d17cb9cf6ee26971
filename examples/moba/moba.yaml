# Two teams of heroes push down a lane, past towers, to destroy the other's base. docs/guides/examples.md describes it.
ironstep: 2
name: MOBA
tick_rate: 30

include:
  - ../parts/shop.yaml     # gold, buying and selling; any game can include it
  - map.yaml               # the lane, the jungle and its bushes
  - combat.yaml            # health, attacks, stuns and bounties
  - orders.yaml            # what a click does
  - buildings.yaml         # fountains, bases and towers
  - creeps.yaml            # waves of minions, and the jungle's beasts
  - items.yaml             # what the fountain sells
  - heroes/hero.yaml       # what every hero has: levels, death, wards and the way home
  - heroes/warden.yaml     # a wall and a knock-up
  - heroes/shade.yaml      # stealth, and a dash to a unit
  - heroes/witch.yaml      # a tether
  - heroes/chronist.yaml   # a rewind
  - bots.yaml
  - match.yaml             # joining, picking a hero and income
