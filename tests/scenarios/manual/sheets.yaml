name: with constant keys a read is a constant
ironstep: 2
include: sheets_base.yaml
constants: {most_health: "stats[knight, 2].max_health * 2"}
script:
  - {at: "stats[rogue, 1].swing", spawn: knight, as: a}
  - {at: 31t, unit: a, activate: smite}
  - {at: 31t, unit: a, change: health, add: 1000}
expect:
  - {at: 30t, that: [a.health == 100, "stats[knight, 2].prize == 40", "stats[knight, 1].Prize == 0.1"]}
  - {at: 31t, that: ["cooldown(a, smite) == 45", a.health == 300]}
---
name: other keys find their row as the match runs, and a missing one reads 0 with a fault
ironstep: 2
include: sheets_base.yaml
constants: {most_health: 1000}
script:
  - {at: 0, spawn: knight, as: a}
  - {at: 1t, unit: a, set_level: 2}
  - {at: 1t, unit: a, change: health, override: "stats[self.type, self.level].max_health"}
  - {at: 2t, unit: a, set_level: 3}
  - {at: 2t, unit: a, change: health, override: "7 + stats[self.type, self.level].max_health"}
expect:
  - {at: 1t, that: a.health == 150, events: {kind: fault, count: 0}}
  - {at: 2t, that: a.health == 7, events: {kind: fault, flag: domain, count: 1}}
---
name: a name in a cell can be used as one
ironstep: 2
include: sheets_base.yaml
constants: {most_health: 1000}
script:
  - {at: 0, spawn: knight, as: a}
  - {at: 0, spawn: "stats[rogue, a.level].prize", as: b}
  - {at: 1t, unit: a, activate: "stats[self.type, self.level].skill"}
expect:
  at: 1t
  that: [b.type == rogue, "cooldown(a, smite) > 0", "stats[b.type, 1].skill == none", "stats[b.type, 1].flies"]
