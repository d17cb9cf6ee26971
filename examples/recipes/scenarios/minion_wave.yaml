name: waves of minions march and attack
ironstep: 2
include: ../base.yaml
abilities:
  bite: {cooldown: 1s, if: "distance(self, target) <= 1", on_start: {apply: strike}}
effects:
  minion_mind:
    duration: infinite
    period: 0.5s
    on_execute:
      - {find: {circle: 6, teams: enemies, require: {none: state.dead}, nearest: true}, as: foe}
      - if: exists(foe)
        do: [{seek: foe, range: 1}, {activate: bite, target: foe}]
        else: {seek: [40, 0]}
units:
  minion:
    attribute_sets: vitals
    attributes: {power: 10}
    move: {speed: 6}
    abilities: bite
    effects: minion_mind
script:
  - {at: 0, spawn: fighter, as: tower, team: 1, position: [13, 0]}
  - {at: 1s, every: 10s, repeat: 3, as: i, do: {spawn: minion, as: last, team: 0, position: [-3 * i, 0]}}
expect:
  - {at: 119t, that: last.position.x == 0}
  - {at: 3s, that: tower.health == 90}    # the first has walked 12
  - {at: 4s, that: [tower.health == 60, last.position.x == 12]}
  - {at: 5.5s, that: tower.health == 20}
  - {at: 6s, that: tower.health == 0}
  - {at: 11s, events: {kind: spawned, name: minion, count: 3}}
