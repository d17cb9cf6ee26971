name: a player's attributes outlive its units
ironstep: 1
include: base.yaml
players:
  attributes: {hits: 0}
  on_join: {spawn: dummy, player: player, team: 2}
teams: {attributes: {hits: 100}}
effects:
  score: {on_apply: [{change: hits, unit: self.player, add: 1}, {change: hits, unit: self.team, add: 10}]}
script:
  - {at: 2t, each: {}, do: [{apply: score}, {destroy: target}]}
  - {at: 3t, spawn: dummy, as: again, player: 5, team: 2}
inputs: {at: 1t, player: 5, join: true}
expect:
  - {at: 1t, events: [{kind: player_joined, value: 5}, {kind: spawned, name: dummy, count: 1}]}
  - {at: 3t, that: [again.player.hits == 1, player(5).hits == 1, again.team.hits == 110, not exists(team(1))]}
---
name: leaving runs the hook with the seat
ironstep: 1
include: base.yaml
players: {on_leave: {call: note, with: player}}
inputs: [{at: 0, player: 3, join: true}, {at: 2t, player: 3, leave: true}]
expect: {at: 2t, that: world.trace == 3, events: {kind: player_left, value: 3}}
---
name: a modifier follows the world's and its team's attributes
ironstep: 1
include: trio.yaml
teams: {attributes: {power: 1}}
effects:
  morale: {duration: infinite, modifiers: {attribute: power, add: world.seen + self.team.power}}
script:
  - {at: 0, apply: morale, unit: a}
  - {at: 1t, change: seen, unit: world, add: 100}
  - {at: 2t, apply: boost, unit: team(0)}
  - {at: 3t, set_team: 1, unit: a}
expect:
  - {at: 1t, that: a.power == 111}
  - {at: 2t, that: a.power == 116}
  - {at: 3t, that: [a.power == 111, a.team == 1], events: {kind: team_changed, unit: a, value: 1}}
---
name: a holder that the rules lack reads as 0
ironstep: 1
include: trio.yaml
script: {at: 0, change: hits, unit: a.team, add: 1}
expect: {at: 0, that: [a.team.hits == 0, a.player.hits == 0, not exists(team(0)), exists(world)]}
---
name: a unit type's hooks run through its life
ironstep: 1
include: base.yaml
units:
  hero:
    on_spawn: {call: note, with: 1}
    on_level: {call: note, with: value}
    on_possess: {call: note, with: 3}
    on_unpossess: {call: note, with: 4}
    on_destroy: {call: note, with: self.level + 2}
script:
  - {at: 0, spawn: hero, as: h}
  - {at: 1t, unit: h, do: [{set_level: 3}, {set_level: 3}, {set_player: 2}, {set_player: none}, {destroy: h}]}
expect:
  at: 1t
  that: world.trace == 12345
  events: [{kind: level_changed, value: 2, count: 1}, {kind: possessed, value: 2}, {kind: possessed, value: -1}]
---
name: a unit obeys its new player
ironstep: 1
include: trio.yaml
abilities:
  poke: {button: attack, on_start: {change: hits, add: 1}}
script:
  - {at: 0, grant: poke, unit: a}
  - {at: 0, set_player: 1, unit: a}
inputs: [{at: 1t, player: 0, buttons: attack}, {at: 2t, player: 1, buttons: attack}]
expect:
  - {at: 1t, that: a.hits == 0}
  - {at: 2t, that: [a.hits == 1, a.player == 1, c.player == -1]}
---
name: a spawn takes its level, facing, attributes and lifetime, and its owner's team
ironstep: 1
include: trio.yaml
script: {at: 0, spawn: dummy, as: pet, owner: b, level: 4, position: [1, 2, 3], angle: 90, attributes: {power: 7}, lifetime: 5t}
expect:
  - {at: 4t, that: [pet.level == 4, pet.team == 1, pet.player == -1, pet.facing == 90, pet.power == 7, pet.position.z == 3]}
  - {at: 5t, that: not exists(pet)}
---
name: an ended match stands still
ironstep: 1
include: trio.yaml
effects:
  drip: {duration: infinite, period: 1t, modifiers: {attribute: hits, add: 1}}
script:
  - {at: 0, apply: drip, unit: a}
  - {at: 3t, end_match: victory, winner: b.team}
  - {at: 5t, end_match: draw}
expect:
  - {at: 3t, events: {kind: match_ended, name: victory, value: 1}}
  - {at: 5t, that: a.hits == 4, events: {kind: match_ended, count: 0}}
---
name: a unit's own attributes win over its sets, and a default may follow the level
ironstep: 1
include: base.yaml
attribute_sets:
  strong: {power: 20 + level}
units:
  ogre: {attribute_sets: [basics, strong], attributes: {mana: 3}}
script: {at: 0, spawn: ogre, as: o, level: 2}
expect: {at: 0, that: [o.power == 22, o.mana == 3, o.health == 100]}
---
name: regeneration waits after a loss, and stops at the bound
ironstep: 1
include: base.yaml
attributes:
  stamina: {default: 100, min: 0, max: 100, regen: {add: 15, every: 10t, delay: 1s}}
units:
  runner: {attributes: {stamina: default}}
script:
  - {at: 0, spawn: runner, as: a}
  - {at: 5t, change: stamina, unit: a, add: -40}
  - {at: 80t, change: stamina, unit: a, add: -20}
  - {at: 100t, change: stamina, unit: a, add: 1}
expect:
  - {at: 64t, that: a.stamina == 60}
  - {at: 65t, that: a.stamina == 75}
  - {at: 75t, that: a.stamina == 90}
  - {at: 139t, that: a.stamina == 71}
  - {at: 140t, that: a.stamina == 86}
  - {at: 150t, that: a.stamina == 100}
  - {at: 160t, events: {kind: attribute_changed, count: 0}}
---
name: a negative regeneration decays after a gain
ironstep: 1
include: base.yaml
attributes:
  rage: {min: 0, regen: {add: -4, every: 1t, delay: 10t}}
units:
  brute: {attributes: {rage: 0}}
script: [{at: 0, spawn: brute, as: a}, {at: 5t, change: rage, unit: a, add: 10}]
expect:
  - {at: 14t, that: a.rage == 10}
  - {at: 16t, that: a.rage == 2}
  - {at: 17t, that: a.rage == 0}
---
name: regeneration starts again when the maximum rises
ironstep: 1
include: base.yaml
attributes:
  shell: {default: 10, max: power, regen: {add: 1, every: 10t}}
units:
  crab: {attributes: {power: 10, shell: default}}
script: [{at: 0, spawn: crab, as: a}, {at: 100t, apply: boost, unit: a}]
expect:
  - {at: 109t, that: a.shell == 10}
  - {at: 110t, that: a.shell == 11}
  - {at: 200t, that: a.shell == 15}
