name: a wave flows round its own towers
ironstep: 2
include: ../moba.yaml
attributes: {beside: {}, past: {}}
areas:
  abreast: {box: {length: 0.01, width: 8}, require: minion, on_hit: {change: beside, add: abs(target.position.y - 16) > 1.2, unit: self}}
  beyond: {box: {length: 0.01, width: 8}, require: minion, on_hit: {change: past, add: 1, unit: self}}
units: {umpire: {attributes: {beside: 0, past: 0}}}
script:
  - {at: 0, unit: team(0).base, call: send_wave}
  - {at: 0, spawn: umpire, as: tally}
  - {at: 0, unit: tally, do: [{area: abreast, position: [16, 16]}, {area: beyond, position: [27, 16]}]}
expect: {at: 7s, that: [tally.past == 5, tally.beside == 5]}
---
name: a tower shoots a minion before a nearer hero, and then the hero
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, team: 0, position: [37, 16]}
  - {at: 0, spawn: slinger, as: m, team: 0, position: [34.5, 16]}
expect:
  - {at: 1.4s, that: [m.health < m.max_health, a.health == a.max_health]}
  - {at: 4s, that: ["not exists(m)", a.health < a.max_health]}
---
name: the last hit earns the gold, and being near earns experience
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [30, 14]}
  - {at: 0, spawn: witch, as: b, player: 2, team: 0, position: [30, 18]}
  - {at: 0, spawn: footman, as: m, team: 1, position: [33, 14]}
  - {at: 1t, unit: a, each: {require: minion}, do: {change: damage, add: 999}}
expect: {at: 1t, that: [player(0).gold == starting_gold + 22, player(2).gold == starting_gold, b.experience == 12]}
---
name: the fountain sells to a hero at home, who puts the item on
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [4, 16]}
  - {at: 0, spawn: warden, as: b, player: 1, team: 1, position: [4, 18]}
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: sword}}
  - {at: 1t, player: 1, commands: {command: buy, with: sword}}
  - {at: 2t, player: 0, commands: {command: sell, with: sword}}
expect:
  - {at: 1t, that: [player(0).gold == 50, a.attack_damage == 42 + 18, player(1).gold == 300]}
  - {at: 2t, that: [player(0).gold == 50 + 150, a.attack_damage == 42]}
---
name: a potion is used up, and heals over time
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [4, 16]}
  - {at: 2t, unit: a, do: [{teleport: [20, 14]}, {change: health, add: -200}]}
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: potion}}
  - {at: 5t, player: 0, commands: {command: cast_on, with: [drink, a]}}
expect: {at: 65t, that: [a.health == 560 - 200 + 2 * 30, "carries(a, potion) == 0"]}
---
name: a fallen hero scores for the enemy, takes no orders, and returns whole at the fountain
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: witch, as: a, player: 0, team: 0, position: [30, 14]}
  - {at: 1t, change: damage, add: 999, unit: a}
inputs: {at: 2t, player: 0, commands: {command: move, with: [20, 14]}}
expect:
  - {at: 180t, that: [team(1).score == 1, a.health == 0, a.position.x == 30]}
  - {at: 181t, that: [a.health == 400, a.position.x == west_end.x, "has(a, targetable)"]}
---
name: a troll fights back, and goes home to heal when it is led away
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: troll, as: t, position: south_camp}
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [32, 5.6]}
inputs:
  - {at: 1t, player: 0, commands: {command: attack, with: t}}
  - {at: 1s, player: 0, commands: {command: move, with: [32, 19]}}
expect:
  - {at: 1s, that: [t.health < t.max_health, a.health < a.max_health]}
  - {at: 2.5s, that: t.position.y > 8}
  - {at: 6s, that: [t.health == t.max_health, t.position.y == south_camp.y]}
---
name: the base can be hurt only when both towers have fallen, and its fall ends the match
ironstep: 2
include: ../moba.yaml
script:
  - {at: 0, spawn: warden, as: a, player: 0, team: 0, position: [30, 14]}
  - {at: 1t, every: 1t, unit: a, each: {teams: enemies, require: [building, targetable]}, do: {change: damage, add: 9999}}
  - {at: 2t, change: damage, add: 9999, unit: team(0).base}
expect:
  - {at: 2t, that: [team(0).base.health == 1000, team(1).base.health == 1000, player(0).gold == starting_gold + 2 * tower_gold]}
  - {at: 3t, events: {kind: match_ended, name: victory, value: 0}}
---
name: a player who joins gets a hero, and may pick another at first
ironstep: 2
include: ../moba.yaml
inputs:
  - {at: 0, player: 1, join: true}
  - {at: 1t, player: 1, commands: {command: pick, with: witch}}
  - {at: 2t, player: 1, commands: {command: pick, with: tower}}
  - {at: 3t, player: 1, leave: true}
expect:
  - {at: 2t, that: [player(1).avatar.type == witch, player(1).avatar.team == 1, player(1).avatar.position.x == east_end.x]}
  - {at: 3t, that: not exists(player(1).avatar)}
---
name: a wave has a ram for each tower that the enemy has lost
ironstep: 2
include: ../moba.yaml
script:
  - {at: 1t, unit: team(0).base, each: {teams: enemies, require: [building, targetable]}, do: {destroy: target}}
  - {at: 2t, unit: team(0).base, call: send_wave}
  - {at: 3t, unit: team(1).base, call: send_wave}
expect:
  - {at: 2t, events: {kind: spawned, name: ram, count: 1}}
  - {at: 3t, events: {kind: spawned, name: ram, count: 0}}
