# A player steers a hero, and may own a thousand idle units besides.
ironstep: 2
constants: {varied: 0}
limits: {units: 2000}
input: {axes: [move_x, move_y], buttons: [jump]}
units:
  hero: {radius: 0.5, move: {speed: 3}}
  statue: {radius: 0.5}
script:
  - {at: 0, repeat: 1000, as: i, do: {spawn: statue, position: [i % 50 * 3, floor(i / 50) * 3]}}
  - {at: 0, if: varied, each: {}, do: {set_player: 0}}
  - {at: 0, spawn: hero, position: [0, -10], player: 0}
