name: a hero is ready after half a second, or at once on the player's word, and may be picked until then
ironstep: 2
include: duel.yaml
inputs:
  - {at: 5t, player: 0, commands: {command: ready}}
  - {at: 6t, player: 0, commands: {command: pick_hero, with: 2}}
  - {at: 6t, player: 1, commands: {command: pick_hero, with: 0}}
expect:
  - {at: 4t, that: [not ready(player(0).hero), "granted(player(0).hero, punch)"]}
  - {at: 5t, that: [ready(player(0).hero), "granted(player(0).hero, combo)"]}
  - {at: 6t, that: ["is(player(0).hero, swordsman)", "is(player(1).hero, swordsman)", player(1).hero.team == 1]}
  - {at: 29t, that: not ready(player(2).hero)}
  - {at: 30t, that: ready(player(2).hero)}
  - {at: 36t, that: "granted(player(1).hero, combo)"}
---
name: a kill scores a point, and the fallen hero returns home after three seconds
ironstep: 2
include: duel.yaml
script:
  - {at: 40t, apply: hit, params: {power: 500}, source: player(0).hero, unit: player(1).hero}
expect:
  - {at: 40t, that: [team(0).score == 1, team(1).score == 0, player(0).hero.experience == 5, "not has(player(1).hero, alive)"]}
  - {at: 219t, that: player(1).hero.health == 0}
  - {at: 220t, that: [player(1).hero.health == 130, player(1).hero.position.x == 10, "has(player(1).hero, alive)"]}
---
name: the ogre goes for whoever has hurt it most, is worth five points and a level, and can win the match
ironstep: 2
include: duel.yaml
inputs: {at: 1t, player: host, commands: {command: set_goal, with: 5}}
script:
  - {at: 40t, spawn: ogre, as: boss, position: [6, 3]}
  - {at: 40t, apply: hit, params: {power: 7}, source: player(1).hero, unit: boss}
  - {at: 40t, apply: hit, params: {power: 14}, source: player(2).hero, unit: boss}
  - {at: 120t, apply: hit, params: {power: 5000}, source: player(1).hero, unit: boss}
expect:
  - {at: 40t, that: [boss.health == 1385, boss.hatred == 21]}
  - {at: 111t, that: player(2).hero.health == 120}
  - {at: 112t, that: [player(2).hero.health == 120 - 28 * 1.2, player(1).hero.health == 130]}
  - at: 120t
    that: [team(1).score == 5, player(1).hero.level == 2, player(1).hero.attack == 11]
    events: {kind: match_ended, name: victory, value: 1}
---
name: the blood moon reaches a hero who joins under it, and a hero goes with the player
ironstep: 2
include: duel.yaml
inputs:
  - {at: 1t, player: host, commands: {command: switch_on, with: blood_moon}}
  - {at: 5t, player: 9, join: true}
  - {at: 6t, player: 1, leave: true}
expect:
  - {at: 1t, that: player(0).hero.attack == 12.5}
  - {at: 5t, that: ["granted(player(9).hero, shockwave)", player(9).hero.team == 1, world.seats == 4]}
  - {at: 6t, that: world.seats == 3, events: {kind: destroyed, name: archer}}
---
name: team 0 can win too
ironstep: 2
include: duel.yaml
script: {at: 40t, change: score, add: 25, unit: team(0)}
expect: {at: 40t, events: {kind: match_ended, name: victory, value: 0}}
