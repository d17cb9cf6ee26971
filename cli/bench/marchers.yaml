# Blocks of solid units, each of which is sent straight ahead to its own place in the same formation.
ironstep: 2
name: Marchers
tick_rate: 20
units:
  marcher: {radius: 0.5, solid: true, move: {speed: 3.5}}
commands:
  # The front rank stands at x = `front`, and faces the origin.
  block:
    host_only: true
    args: {ranks: number, files: number, front: number, march: number}
    do:
      - {let: {back: front / abs(front)}}
      - repeat: ranks * files
        as: n
        do:
          - {let: {x: front + back * floor(n / files) * 1.5, y: (n % files - (files - 1) / 2) * 1.5}}
          - {spawn: marcher, as: made, position: [x, y]}
          - {unit: made, seek: [x - back * march, y]}
