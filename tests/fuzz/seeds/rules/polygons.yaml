ironstep: 2
space:
  bounds: {length: 30, width: 20}
  obstacles:
    - {polygon: [[0, 0], [6, 0], [6, 6], [4, 6], [4, 2], [2, 2], [2, 6], [0, 6]], at: [-3, -3], angle: 15}
    - {circle: 1, at: [7, 0], blocks: walk}
    - {box: {length: 0, width: 4}, at: [-7, 0]}
projectiles: {bolt: {speed: 90, radius: 0.25, range: 20}}
units:
  man: {radius: 0.5, solid: true, sight: 9, move: {speed: 90}}
  gate: {obstacle: {polygon: [[0, 0], [3, 0], [0, 2]]}}
script:
  - {at: 0, spawn: man, as: a, team: 0, position: [-10, 1]}
  - {at: 0, spawn: man, as: b, team: 1, position: [0, 0]}
  - {at: 0, unit: a, do: [{seek: [10, 0]}, {launch: bolt, angle: 5}]}
  - {at: 2t, spawn: gate, position: [-6, 3], angle: 30, lifetime: 6t}
  - {at: 3t, unit: b, dash: 9, angle: 45}
