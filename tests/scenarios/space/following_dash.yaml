name: a dash that follows ends at its range from a unit that has moved
ironstep: 2
units: {cat: {}}
script:
  - {at: 0, spawn: cat, as: a, position: [0, 0]}
  - {at: 0, spawn: cat, as: b, position: [9, 0]}
  - {at: 1t, unit: a, dash: 20, follow: b, range: 1, duration: 4t}
  - {at: 3t, unit: b, teleport: [4, 7]}
expect:
  - {at: 2t, that: [a.position.x == 4, a.position.y == 0]}
  - {at: 3t, that: [a.position.x == 4, a.position.y == 3]}
  - {at: 9t, that: [a.position.x == 4, a.position.y == 6]}
---
name: it goes no further in all than its distance, and never backs away
ironstep: 2
units: {cat: {}}
script:
  - {at: 0, spawn: cat, as: a, position: [0, 0]}
  - {at: 0, spawn: cat, as: b, position: [4, 0]}
  - {at: 0, spawn: cat, as: near, position: [0, 1]}
  - {at: 1t, unit: near, dash: 6, follow: a, range: 50, duration: 4t}
  - {at: 1t, unit: a, dash: 6, follow: b, duration: 4t}
  - {at: 3t, unit: b, teleport: [100, 0]}
expect:
  - {at: 2t, that: a.position.x == 2}
  - {at: 9t, that: [a.position.x == 6, near.position.x == 0, near.position.y == 1]}
---
name: it goes on as it was heading when the unit is destroyed, and does not start after one that is gone
ironstep: 2
units: {cat: {}}
script:
  - {at: 0, spawn: cat, as: a, position: [0, 0]}
  - {at: 0, spawn: cat, as: b, position: [8, 0]}
  - {at: 1t, unit: a, dash: 20, follow: b, duration: 4t}
  - {at: 2t, destroy: b}
  - {at: 3t, unit: a, dash: 20, follow: b}
expect: {at: 9t, that: a.position.x == 8}
---
name: a push that follows pulls its unit to the edge of an obstacle, and a plain dash replaces it
ironstep: 2
units: {cat: {}, post: {obstacle: {circle: 2}}}
script:
  - {at: 0, spawn: cat, as: a, position: [0, 0]}
  - {at: 0, spawn: post, as: b, position: [11, 0]}
  - {at: 1t, unit: a, push: 20, follow: b, range: 1, duration: 4t}
  - {at: 3t, unit: a, dash: 2, angle: 90, duration: 2t}
expect: {at: 9t, that: [a.position.x == 4, a.position.y == 2]}
