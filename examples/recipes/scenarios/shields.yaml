name: several shields, each with its own points
ironstep: 2
include: ../base.yaml
effects:
  shield:
    duration: param.time
    vars: {points: param.points}
    intercept:
      incoming: damage
      do:
        - {let: {absorbed: "min(value, points)"}}
        - {set: value, add: -absorbed}
        - {set: points, add: -absorbed}
        - {if: points == 0, end: true}
script:
  - {at: 0, spawn: fighter, as: a}
  - {at: 0, apply: shield, unit: a, params: {points: 30, time: 2s}}
  - {at: 0, apply: shield, unit: a, params: {points: 50, time: 5s}}
  - {at: 1s, change: damage, unit: a, add: 10}
  - {at: 3s, change: damage, unit: a, add: 60}
expect:
  - {at: 1s, that: [a.health == 100, "instances(a, shield) == 2"]}
  - {at: 2s, that: [a.health == 100, "instances(a, shield) == 1"]}  # the first took its last 20 with it
  - {at: 3s, that: [a.health == 90, "instances(a, shield) == 0"]}   # the second still had all 50
