# Each bot keeps moving four axes. The world is next to nothing, so many peers fit on one machine.
ironstep: 2
name: sticks
input: {axes: [move_x, move_y, aim_x, aim_y]}
units:
  hand:
    bot:
      think: 1t
      axes:
        move_x: random(-127, 127)
        move_y: random(-127, 127)
        aim_x: random(-127, 127)
        aim_y: random(-127, 127)
players:
  on_join: {spawn: hand, player: player}
