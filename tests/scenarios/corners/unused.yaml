# Each has a definition called `unused` that could reach the result through a table or a flag of the rules.
ironstep: 1
include: [../manual/prelude.yaml]
name: a trigger that nobody has does not end a tag_present run before its turn
attributes:
  glare: {on_change: {if: value < 0, do: [{add_tag: color.red}, {change: seen, override: "active(self, glow)"}]}}
effects:
  lit: {duration: 2t, grants: {tags: state.ready}, modifiers: {attribute: glare, add: 1}}
abilities:
  glow: {triggers: {tag_present: state.ready}, duration: infinite}
  unused: {triggers: {tag_added: color.red}}
units:
  lamp: {attributes: {glare: 0, seen: 5}, abilities: glow}
script:
  - {at: 0, spawn: lamp, as: c}
  - {at: 0, apply: lit, unit: c}
expect: {at: 2t, that: [c.seen == 1, "active(c, glow) == 0"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a tag reaches a cooldown group only through an ability that the unit has
abilities:
  frost: {tags: color.blue, cooldown: 5s, cooldown_group: spells}
  ember: {tags: color.red, cooldown: 5s}
  unused: {tags: color.red, cooldown: 5s, cooldown_group: spells}
script:
  - {at: 0, unit: a, do: [{grant: frost}, {activate: frost}, {grant: ember}, {activate: ember}, {revoke: ember}]}
  - {at: 0, change_cooldown: {tag: color.red}, unit: a, add: -1s}
  - {at: 1s, change_cooldown: {tag: color.blue}, unit: a, add: -1s}
expect:
  - {at: 0, that: ["cooldown(a, frost) == 5s", "cooldown(a, ember) == 4s"]}
  - {at: 1s, that: ["cooldown(a, frost) == 3s", "cooldown(a, ember) == 3s"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a tag reaches the cooldown group of an ability that stands in for another
effects:
  ablaze: {duration: infinite, replaces: {punch: flame}}
abilities:
  punch: {}
  flame: {tags: color.red, cooldown: 5s, cooldown_group: spells}
script:
  - {at: 0, unit: a, do: [{grant: punch}, {apply: ablaze}, {activate: punch}]}
  - {at: 0, change_cooldown: {tag: color.red}, unit: a, add: -1s}
expect: {at: 0, that: "cooldown(a, flame) == 4s"}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: the slot whose name comes last loses an item first, in whatever order types list them
abilities:
  cut: {on_start: {change: hits, add: 1, unit: self}}
items:
  dagger: {ability: cut}
units:
  unused: {slots: {right: {}, left: {}, tail: {}}}
  rogue: {attributes: {hits: 0}, inventory: true, slots: {left: {}, right: {}, tail: {}}}
script:
  - {at: 0, spawn: rogue, as: c, player: 2}
  - {at: 0, unit: c, do: [{load_inventory: true}, {give: dagger, count: 2}]}
  - {at: 0, unit: c, do: [{equip: dagger, slot: left}, {equip: dagger, slot: right}, {equip: dagger, slot: tail}]}
  - {at: 1t, activate: {slot: right}, unit: c}
  - {at: 2t, unit: c, do: [{activate: {slot: left}}, {activate: {slot: tail}}]}
  - {at: 3t, unit: c, do: [{take: dagger}, {activate: {slot: tail}}]}
  - {at: 4t, activate: {slot: left}, unit: c}
expect:
  - {at: 1t, that: c.hits == 0}
  - {at: 2t, that: c.hits == 2}
  - {at: 3t, that: c.hits == 2}
  - {at: 4t, that: c.hits == 3}
