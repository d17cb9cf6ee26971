# Runners who can jump back along their trail. trail.c gives `footprints` and `retrace`, and calls `arrive`.
ironstep: 1
name: recall
extensions: [trail]
input: {buttons: [recall], axes: [move_x, move_y]}
attributes:
  recalls: {default: 0}
abilities:
  recall:
    button: recall
    cooldown: 2s
    if: footprints(self) >= 2
    on_start: {call: retrace}
procedures:
  arrive:
    args: [x, y]
    do: [{teleport: [x, y]}, {change: recalls, add: 1}]
units:
  runner: {attributes: {recalls: default}, abilities: recall, radius: 0.5, move: {speed: 6}}
players:
  on_join: {spawn: runner, player: player, position: [0, 2 * player]}
