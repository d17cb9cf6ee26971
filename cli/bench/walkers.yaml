# The least of games, so that the time is the session's own.
ironstep: 1
name: Walkers
input: {buttons: [jump], axes: [move_x, move_y]}
units:
  walker: {move: {speed: 5}}
players:
  on_join: {spawn: walker, player: player, position: [0, 0]}
