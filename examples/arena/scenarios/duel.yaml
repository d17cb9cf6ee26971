# The prelude of the heroes' scenarios: the arena with one hero of each kind, all ready from tick 30.
# The swordsman (team 0) stands 1.5 to the west of the archer (team 1), and the mage (team 0) 6 to her east.
ironstep: 2
include: ../arena.yaml
inputs:
  - {at: 0, player: 0, join: true}
  - {at: 0, player: 1, join: true}
  - {at: 0, player: 2, join: true}
script:
  - {at: 0, teleport: [-1.5, 0], unit: player(0).hero}
  - {at: 0, teleport: [0, 0], unit: player(1).hero}
  - {at: 0, teleport: [6, 0], unit: player(2).hero}
