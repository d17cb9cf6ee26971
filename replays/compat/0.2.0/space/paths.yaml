name: seekers of three sizes go round tiles, a polygon and a door, follow, are pushed, and stop short of a shut room
ironstep: 2
tick_rate: 20
vars: {arrived: 0, way: 0}
space:
  tiles:
    rows:
      - "......#............."
      - "......#............."
      - "..###.#..........###"
      - "....#............#.."
      - "....#.#..........###"
      - "..###.#............."
      - "......#............."
      - "...................."
      - "...................."
      - "......#............."
  obstacles:
    - {polygon: [[9, 2], [13, 2], [13, 7], [9, 7], [9, 6], [12, 6], [12, 3], [9, 3]]}
    - {circle: 0.7, at: [15, 5]}
units:
  man: {radius: 0.4, move: {speed: 8}, on_arrive: {set: self.arrived, add: 1 + value}}
  ox: {extends: man, radius: 0.9}
  mouse: {extends: man, radius: 0}
  door: {obstacle: {box: {length: 1, width: 1}}}
script:
  - {at: 0, spawn: man, as: man, position: [3, 4]}
  - {at: 0, spawn: ox, as: ox, position: [1, 8]}
  - {at: 0, spawn: mouse, as: mouse, position: [0.5, 0.5]}
  - {at: 0, spawn: man, as: hound, position: [19, 9]}
  - {at: 0, set: man.way, to: "path_length(man, 16, 3)"}
  - {at: 0, unit: man, seek: [16, 3]}
  - {at: 0, unit: ox, seek: [18, 8]}
  - {at: 0, unit: mouse, seek: [19, 3.5]}
  - {at: 0, unit: hound, seek: mouse, range: 1}
  - {at: 0.5s, spawn: door, position: [6.5, 3.5], lifetime: 1s}
  - {at: 2s, unit: man, push: 2, angle: 120}
expect:
  at: 6s
  that: [man.arrived == 2, ox.arrived == 2, mouse.arrived == 1, man.way > 13, "distance(hound, mouse) <= 1"]
