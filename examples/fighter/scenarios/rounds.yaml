name: nobody moves during the intro, and a player may pick a character then
ironstep: 2
include: ../fighter.yaml
inputs:
  - {at: 0, player: 0, join: true}
  - {at: 0, player: 1, join: true}
  - {at: 1t, player: 0, axes: {move_x: 127}}
  - {at: 5t, player: 1, commands: {command: pick, with: ember}}
  - {at: 70t, player: 1, commands: {command: pick, with: boulder}}
expect:
  - {at: 4t, that: right.type == boulder}
  - {at: 59t, that: [right.type == ember, left.position.x == -1.5]}
  - {at: 70t, that: [right.type == ember, left.position.x > -1.5]}
---
name: a knockout wins the round, the next starts afresh, and two win the match
ironstep: 2
include: ring.yaml
script:
  - {at: 1t, change: health, override: 40, unit: right}
  - {at: 200t, change: health, override: 0, unit: right}
inputs: {at: 10t, player: 0, buttons: punch}
expect:
  - {at: 13t, that: [right.health == 0, "not has(world, round.live)"]}
  - {at: 133t, that: [player(0).score == 1, world.round == 2, right_lost == 0, right.position.x == 1.5]}
  - {at: 320t, events: {kind: match_ended, name: victory, value: 0}}
---
name: a double knockout is a draw
ironstep: 2
include: ring.yaml
script:
  - {at: 1t, change: health, override: 1, unit: left}
  - {at: 1t, change: health, override: 1, unit: right}
inputs:
  - {at: 9t, player: 1, buttons: punch}
  - {at: 10t, player: 0, buttons: punch}
expect: {at: 133t, that: [player(0).score == 0, player(1).score == 0, world.round == 2]}
---
name: when time runs out, the round goes to whoever has the greater share of their health
ironstep: 2
include: ring.yaml
script: {at: 1t, change: health, add: -50, unit: right}
expect:
  - {at: 62s - 1t, that: player(0).score == 0}
  - {at: 62s, that: player(0).score == 1}
---
name: a fighter who leaves forfeits, and a spectator does not
ironstep: 2
include: ring.yaml
inputs:
  - {at: 1t, player: 2, join: true}
  - {at: 2t, player: 2, leave: true}
  - {at: 3t, player: 0, leave: true}
expect: {at: 3t, events: {kind: match_ended, name: forfeit, value: 1}}
