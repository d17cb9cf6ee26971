name: a circle takes every unit that it touches
ironstep: 1
include: trio.yaml
script:
  - {at: 0, unit: a, each: {circle: 3.5}, do: {change: hits, add: 1}}
  - {at: 0, unit: a, each: {circle: 3.499999}, do: {change: seen, add: 1}}
  - {at: 0, unit: a, each: {circle: 1, from: [8, 1]}, do: {change: hits, add: 10}}
expect: {at: 0, that: [a.hits == 0, b.hits == 1, b.seen == 0, c.hits == 10], events: {kind: shape, flag: circle, count: 3}}
---
name: a cone opens around the facing
ironstep: 1
include: trio.yaml
script:
  - {at: 0, spawn: dummy, as: inside, position: [3, 2.9]}
  - {at: 0, spawn: dummy, as: grazed, position: [3, 3.6]}
  - {at: 0, spawn: dummy, as: outside, position: [3, 3.8]}
  - {at: 0, spawn: dummy, as: behind, position: [-2, 0]}
  - {at: 0, unit: a, each: {cone: {radius: 6, angle: 90}}, do: {change: hits, add: 1}}
  - {at: 0, unit: a, each: {cone: {radius: 6, angle: 270}, angle: 180}, do: {change: seen, add: 1}}
expect:
  at: 0
  that: [b.hits == 1, c.hits == 0, inside.hits == 1, grazed.hits == 1, outside.hits == 0, behind.hits == 0,
         behind.seen == 1, outside.seen == 1, b.seen == 0]
---
name: a box lies around its position, and a line starts there
ironstep: 1
include: trio.yaml
script:
  - {at: 0, unit: b, each: {box: {length: 8, width: 1}}, do: {change: hits, add: 1}}
  - {at: 0, unit: b, each: {line: {length: 8, width: 1}}, do: {change: hits, add: 10}}
  - {at: 0, unit: b, each: {line: {length: 8, width: 1}, toward: a}, do: {change: hits, add: 100}}
  - {at: 0, unit: b, each: {box: {length: 8, width: 1}, angle: 90}, do: {change: hits, add: 1000}}
expect: {at: 0, that: [a.hits == 101, c.hits == 11]}
---
name: queries filter by team, tag and formula
ironstep: 1
include: trio.yaml
script:
  - {at: 0, add_tag: kind.fire.blue, unit: c}
  - at: 0
    unit: b
    do:
      - {each: {teams: enemies}, do: {change: hits, add: 1}}
      - {each: {teams: allies}, do: {change: hits, add: 10}}
      - {each: {teams: all}, do: {change: hits, add: 100}}
      - {each: {require: kind.fire}, do: {change: seen, add: 1}}
      - {each: {require: {none: kind.fire}}, do: {change: seen, add: 10}}
      - {each: {where: target.position.x > self.position.x}, do: {change: seen, add: 100}}
expect: {at: 0, that: [a.hits == 101, b.hits == 110, c.hits == 110, a.seen == 10, b.seen == 0, c.seen == 101]}
---
name: queries are ordered oldest first, or by distance or a formula
ironstep: 1
include: trio.yaml
script:
  - {at: 0, change: power, unit: a, override: 1}
  - {at: 0, change: power, unit: b, override: 2}
  - {at: 0, change: power, unit: c, override: 3}
  - at: 0
    unit: c
    do:
      - {each: {circle: 20}, do: {call: note, with: target.power}}
      - {each: {circle: 20, nearest: true}, do: {call: note, with: target.power}}
      - {each: {teams: all, highest: target.power, limit: 2}, do: {call: note, with: target.power}}
      - {each: {teams: all, lowest: "abs(target.power - 2)"}, do: {call: note, with: target.power}}
expect: {at: 0, that: world.trace == 122132213}
---
name: find names nobody when nothing is found, and count counts
ironstep: 1
include: trio.yaml
script:
  - {at: 0, spawn: dummy, as: ghost}
  - at: 0
    unit: a
    do:
      - {find: {circle: 1}, as: near}
      - {count: {circle: 100}, as: placed}
      - {count: {}, as: everyone}
      - {change: hits, unit: near, add: 1}
      - {change: seen, override: (near == nobody) * 100 + placed * 10 + everyone}
expect: {at: 0, that: [a.seen == 123, a.hits == 0]}
---
name: without teams, units are enemies unless they have one root owner
ironstep: 1
include: base.yaml
script:
  - {at: 0, spawn: dummy, as: a}
  - {at: 0, spawn: dummy, as: pet, owner: a}
  - {at: 0, spawn: dummy, as: b, team: 0}
expect: {at: 0, that: ["enemies(a, b)", "enemies(b, pet)", "not enemies(a, pet)", "not enemies(a, a)", "not enemies(a, nobody)"]}
---
name: a fine spatial index finds the same units
ironstep: 1
include: trio.yaml
space: {cell_size: 0.25}
script: {at: 0, unit: a, each: {circle: 7.5}, do: {call: note, with: target.position.x}}
expect: {at: 0, that: world.trace == 48}
