# Each side begins with a hall, a mine and a few workers who are already on their way to it.
ironstep: 2

constants:
  starting_workers: 4

script:
  - {at: 0, call: settle, with: [0, hall_site.x, hall_site.y, mine_site.x, mine_site.y]}
  - at: 0
    call: settle
    with: [1, 2 * centre.x - hall_site.x, 2 * centre.y - hall_site.y, 2 * centre.x - mine_site.x, 2 * centre.y - mine_site.y]

procedures:
  settle:
    args: [side, x, y, mine_x, mine_y]
    do:
      - {spawn: mine, position: [mine_x, mine_y]}
      - {spawn: hall, as: home, player: player(side), team: side, position: [x, y], angle: 180 * side}
      - repeat: starting_workers
        as: n
        do:
          - spawn: worker
            as: hand
            player: player(side)
            team: side
            position: {of: home, ahead: 3.5, angle: home.facing + 90 + 20 * n}
          - {call: order_unit, with: [hand, gathering_ore, mine_x, mine_y, nobody, infinite, false]}
