ironstep: 2
space:
  tiles: {size: 2, legend: {"~": walk, T: [shots, sight]}, rows: ["..#...", ".~#.T.", "......", "##..#."]}
  fog: {cell_size: 1}
units: {man: {radius: 0.5, solid: true, sight: 6, move: {speed: 60}}}
script:
  - {at: 0, spawn: man, as: a, team: 0, position: [1, 1]}
  - {at: 0, spawn: man, as: b, team: 1, position: [11, 1]}
  - {at: 0, unit: a, seek: [11, 7]}
  - {at: 1t, unit: b, seek: [1, 1]}
