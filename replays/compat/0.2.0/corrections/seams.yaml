name: a seam stops sight, a shot and a dash, and a joint catches no walker
ironstep: 2
input: {axes: [move_x, move_y]}
vars: {hits: 0, saw: 0}
space:
  obstacles:
    - {box: {length: 2, width: 4}, at: [5, 22]}
    - {box: {length: 2, width: 4}, at: [5, 18]}
    - {box: {length: 4, width: 1}, at: [0, 0], angle: 20}
    - {box: {length: 4, width: 1}, at: [3.758770, 1.368081], angle: 20}
projectiles: {bolt: {speed: 30, range: 20, on_hit: {set: target.hits, add: 1}}}
units: {man: {radius: 0.5, move: {speed: 6}}, point: {}}
script:
  - {at: 0, spawn: man, as: walker, player: 0, position: [-1, 1]}
  - {at: 0, spawn: man, as: a, position: [0, 20]}
  - {at: 0, spawn: man, as: b, position: [10, 20]}
  - {at: 0, unit: a, do: [{launch: bolt, target: b}, {set: a.saw, to: 1, if: "visible(a, b)"}]}
  - {at: 30t, spawn: point, as: p, position: [2, 20], angle: 0}
  - {at: 30t, unit: p, dash: 6, duration: 10t}
inputs: {at: 0, player: 0, axes: {move_x: 127}}
expect: {at: 119t, that: [a.saw == 0, b.hits == 0, p.position.x <= 4, walker.position.x > 6]}
