# A wall across the way of the marchers, with a gate 4 of their diameters wide.
ironstep: 2
include: marchers.yaml
space:
  obstacles:
    - {box: {length: 1, width: 100}, at: [0, 52]}
    - {box: {length: 1, width: 100}, at: [0, -52]}
