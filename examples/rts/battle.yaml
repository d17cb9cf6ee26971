# The game at its largest: each side begins with a full army, and the two meet in the pass.
ironstep: 2
name: The Pass, with 500 a side

include: rts.yaml

constants:
  soldiers_in_a_rank: 25
  ranks_of_spearmen: 12

script:
  - {at: 0, call: draw_up_army, with: 0}
  - {at: 0, call: draw_up_army, with: 1}

procedures:
  draw_up_army:
    args: [side]
    do:
      repeat: units_a_side - starting_workers
      as: n
      do:
        - let: {rank: floor(n / soldiers_in_a_rank), file: n % soldiers_in_a_rank, ahead: "if(side == 0, 1, -1)"}
        - spawn: if(rank < ranks_of_spearmen, spearman, archer)
          player: player(side)
          team: side
          position: [centre.x - ahead * (9 + rank), centre.y + ahead * (file - floor(soldiers_in_a_rank / 2))]
          angle: 180 * side
