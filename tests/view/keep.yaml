# Tiles, shapes, a wall that is raised in play, and two teams in fog.
ironstep: 2
name: Keep
tick_rate: 20
space:
  fog: {cell_size: 0.5}
  tiles:
    legend: {"~": walk, "T": sight}
    rows:
      - "........................"
      - "..........~~~..........."
      - "....#.....~~~~.........."
      - "....#......~~~....TT...."
      - "....#.............TTT..."
      - "....####..........TT...."
      - ".......#................"
      - ".......#................"
      - ".......#................"
      - ".......#................"
      - "........................"
      - "........................"
  obstacles:
    - {polygon: [[12, 7], [17, 7], [17, 10], [16, 10], [16, 8], [12, 8.5]]}
    - {circle: 1, at: [21, 9], blocks: [walk, shots]}
units:
  scout: {radius: 0.4, solid: true, sight: 7, move: {speed: 3}}
  gate: {obstacle: {box: {length: 0.5, width: 3}}}
script:
  - {at: 0, spawn: scout, as: blue, team: 0, position: [2, 4]}
  - {at: 0, spawn: scout, team: 1, position: [22, 4]}
  - {at: 1s, unit: blue, seek: [22, 7]}
  - {at: 2s, spawn: gate, team: 0, position: [10, 8], angle: 20, lifetime: 4s}
