# A duel: fighters strike and poison each other, and the last one standing wins.
#
#   ironstep test scenarios
#   ironstep record game.yaml -o match.replay --players 4
#   ironstep view match.replay -o match.html
#
# Then change a fighter's `power`, and see what that does to the match that you recorded:
#
#   ironstep verify match.replay --rules game.yaml
ironstep: 2
name: duel

input:
  buttons: [strike, dart]
  axes: [move_x, move_y, aim_x, aim_y]

tags: [state.poisoned]

space:
  bounds: {length: 20, width: 20}
  # Bots find their way round these. For a larger map, draw one in Tiled, and see `ironstep import --help`.
  obstacles:
    - {box: {length: 1, width: 4}, at: [-3, 0]}
    - {circle: 1.5, at: [2, 4], blocks: walk}  # a pit, which darts fly over

attributes:
  power: {default: 10}
  max_health: {default: 100}
  health:
    default: 100
    min: 0
    max: max_health
    on_min:
      - {count: {}, as: survivors}
      - {find: {}, as: survivor}
      - {if: survivors == 1, end_match: victory, winner: survivor.player}
      - {destroy: self}
  # Every hit passes through here, so this is the place for armour and shields.
  damage: {meta: immediate, on_resolve: [{change: health, add: -value}]}

effects:
  wound:
    modifiers: [{attribute: damage, add: source.power}]
  poison:
    duration: 3s
    period: 1s
    execute_on_apply: false
    modifiers: [{attribute: damage, add: snapshot(source.power) * 0.3}]
    grants: {tags: [state.poisoned]}

projectiles:
  poison_dart: {speed: 12, range: 10, radius: 0.2, on_hit: [{apply: poison}]}

abilities:
  strike:
    button: strike
    activation: while_held
    cooldown: 0.8s
    timeline:
      - {at: 0.2s, each: {cone: {radius: 2, angle: 90}}, do: [{apply: wound}]}
  throw_dart:
    button: dart
    activation: while_held
    cooldown: 4s
    on_start: [{launch: poison_dart}]

units:
  fighter:
    attributes: {power: default, max_health: default, health: default, damage: default}
    abilities: [strike, throw_dart]
    radius: 0.5
    solid: true
    move: {speed: 4}
    # How it plays when `ironstep record` is given no --inputs.
    bot:
      target: {nearest: true}
      range: 1.5
      buttons:
        strike: "distance(self, target) < 2 and random(0, 1) < 0.5"
        dart: "visible(self, target) and random(0, 1) < 0.2"

# Each player who joins gets a fighter on a ring, facing its centre.
players:
  on_join:
    - let: {around: player * 180 + floor(player / 2) * 70}
    - spawn: fighter
      player: player
      position: {x: 0, y: 0, ahead: 7, angle: around}
      toward: [0, 0]
