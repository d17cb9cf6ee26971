name: a squad goes round a wall of ice, and gathers at its flag
ironstep: 2
include: ../base.yaml
constants: {flag: [10.5, 1.5]}
attributes: {arrived: {}}
world: {attributes: {arrived: 0}}
space:
  tiles:
    rows:
      - ".....#......"
      - "............"
      - ".....#......"
      - ".....#......"
      - "............"
      - "............"
units:
  ice: {obstacle: {box: {length: 1, width: 1}, blocks: [walk, shots]}}
  soldier: {radius: 0.4, solid: true, move: {speed: 4}, on_arrive: {change: arrived, add: 1, unit: world}}
script:
  - at: 0
    repeat: 3
    as: i
    do: [{spawn: soldier, as: last, position: [1.5, 0.5 + i]}, {seek: flag, unit: last}]
  - {at: 0.25s, spawn: ice, position: [5.5, 1.5], lifetime: 6s}
expect:
  - {at: 1s, that: "not free(5.5, 1.5, 0.4)"}
  - {at: 1.5s, that: last.position.y > 3}  # the door is shut, so it takes the long way
  - {at: 6s, that: [world.arrived == 3, last.position.x > 9]}
