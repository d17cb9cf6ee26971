name: chain lightning
ironstep: 2
include: ../base.yaml
abilities:
  chain_lightning:
    vars: {struck: table}
    on_start:
      - {let: {victim: target, amount: 40}}
      - repeat: 4
        do:
          - {change: damage, unit: victim, add: amount}
          - {set: "struck[victim]", to: true}
          - {set: amount, multiply: 0.75}
          - find: {circle: 5, from: victim, teams: enemies, where: "not struck[target]", nearest: true}
            as: victim
          - {if: not exists(victim), end: true}
script:
  - {at: 0, spawn: fighter, as: mage, team: 0, position: [0, 0]}
  - {at: 0, spawn: fighter, as: a, team: 1, position: [4, 0]}
  - {at: 0, spawn: fighter, as: b, team: 1, position: [8, 0]}
  - {at: 0, spawn: fighter, as: c, team: 1, position: [5, 0]}
  - {at: 0, spawn: fighter, as: far, team: 1, position: [20, 0]}
  - {at: 0, grant: chain_lightning, unit: mage}
  - {at: 0, activate: chain_lightning, unit: mage, target: a}
expect:
  - {at: 0, that: [a.health == 60, c.health == 70, b.health == 77.5, far.health == 100, mage.health == 100]}
