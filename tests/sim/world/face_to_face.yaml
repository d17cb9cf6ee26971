# The arena, with the swordsman (player 0) in reach of the archer (player 1) from the start.
ironstep: 2
include: ../../../examples/arena/arena.yaml
script:
  - {at: 0, teleport: [-1.5, 0], unit: player(0).hero}
  - {at: 0, teleport: [0, 0], unit: player(1).hero}
