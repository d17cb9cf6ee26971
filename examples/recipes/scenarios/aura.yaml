name: an aura for allies, which two banners do not double
ironstep: 2
include: ../base.yaml
effects:
  inspired: {duration: infinite, modifiers: {attribute: power, add: 5, group: banner}}
areas:
  banner: {circle: 5, attached: true, teams: allies, aura: inspired}
units:
  herald: {attribute_sets: vitals, on_spawn: {area: banner}}
script:
  - {at: 0, spawn: herald, as: first, team: 0, position: [0, 0]}
  - {at: 0, spawn: herald, as: second, team: 0, position: [6, 0]}
  - {at: 0, spawn: fighter, as: friend, team: 0, position: [3, 0]}
  - {at: 0, spawn: fighter, as: foe, team: 1, position: [3, 1]}
  - {at: 1s, destroy: first}
  - {at: 2s, teleport: [20, 0], unit: second}
expect:
  - {at: 1t, that: [friend.power == 25, "instances(friend, inspired) == 2", foe.power == 20]}
  - {at: 61t, that: [friend.power == 25, "instances(friend, inspired) == 1"]}
  - {at: 121t, that: friend.power == 20}
