name: a hook that pulls the first enemy in
ironstep: 2
include: ../base.yaml
projectiles:
  claw:
    speed: 30
    range: 12
    teams: enemies
    on_hit:
      - {apply: strike}
      - {push: "distance(self, target) - 1", toward: self, duration: 0.5s}
abilities:
  hook: {on_start: {launch: claw, toward: target}}
script:
  - {at: 0, spawn: fighter, as: butcher, team: 0, position: [0, 0]}
  - {at: 0, spawn: fighter, as: friend, team: 0, position: [0, 3]}
  - {at: 0, spawn: fighter, as: prey, team: 1, position: [0, 10]}
  - {at: 0, grant: hook, unit: butcher}
  - {at: 0, activate: hook, unit: butcher, target: prey}
expect:
  - {at: 18t, that: prey.health == 100}
  - {at: 19t, that: [prey.health == 80, prey.position.y == 9.7]}  # 9.5 at 0.5 a tick, then 9 in 30 ticks
  - {at: 48t, that: [prey.position.y == 1, friend.health == 100]}
