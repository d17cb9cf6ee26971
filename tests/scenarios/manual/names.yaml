# Constants and named formulas, from docs/reference/reuse.md, and names and lists as values.
name: constants use each other in any order, and stand wherever their value could
ironstep: 2
constants:
  total: base * 2 + sword.price
  base: 10
  pause: 0.5s
  room: 8
  home: [base, -base]
  starter: sword
  heavy: true
  blessing: glow
limits: {units: room}
items: {sword: {params: {price: base + 1}}}
effects: {glow: {duration: pause}}
units: {man: {radius: base / 20, effects: blessing, inventory: heavy}}
script:
  - {at: 0, spawn: man, as: a, player: 0, position: home}
  - {at: pause, unit: a, give: starter}
expect:
  - {at: 0, that: [total == 31, a.position.y == -10, home.x == 10, "remaining(a, blessing) == 30"]}
  - {at: 30t, that: "carries(a, sword) == 1"}
---
name: a named formula is read in its place, in parentheses
ironstep: 2
tags: [stunned]
vars: {x: 0, y: 0}
formulas: {sum: bonus + 1, free_to_act: "not has(self, stunned)"}
abilities: {act: {require: free_to_act, on_start: {set: self.y, add: 1}}}
units: {man: {abilities: act}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 0, unit: a, do: [{let: {bonus: 2}}, {set: self.x, to: sum * 10}, {activate: act}, {add_tag: stunned}, {activate: act}]}
expect: {at: 0, that: [a.x == 30, a.y == 1]}
---
name: a local and a spawn's name hide a constant and a definition
ironstep: 2
constants: {reach: 1}
vars: {x: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: man}
  - {at: 0, do: [{let: {reach: 5}}, {set: man.x, to: reach}]}
expect: {at: 0, that: [man.x == 5, reach == 1, man.type == unit_type(man)]}
---
name: a variable holds a name, which verbs and functions take
ironstep: 2
vars: {favourite: ability, casts: 0}
abilities:
  bolt: {params: {power: 3}, cooldown: 1s, on_start: {set: self.casts, add: param.power}}
  nova: {params: {power: 7}}
units: {mage: {abilities: [bolt, nova], params: {cost: 50, opener: bolt}}}
script:
  - {at: 0, spawn: mage, as: a}
  - {at: 1t, set: a.favourite, to: a.type.opener}
  - {at: 1t, unit: a, activate: self.favourite}
expect:
  - {at: 0, that: [a.favourite == none, not a.favourite, a.favourite.power == 0, a.type.cost == 50]}
  - at: 1t
    that: [a.favourite == bolt, a.favourite != nova, a.casts == 3, "cooldown(a, a.favourite) == 60", a.favourite.power == 3]
---
name: a verb whose name is none does nothing, with a fault
ironstep: 2
vars: {next: unit_type}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 1t, spawn: a.next}
expect: {at: 1t, events: [{kind: spawned, count: 0}, {kind: fault, flag: domain}]}
---
name: a name is passed to a procedure, and as a param
ironstep: 2
attributes: {gold: {default: 100}}
items: {axe.great: {params: {price: 30}}, rock: {}}
effects:
  delivery: {duration: 2t, vars: {spare: axe.great}, on_expire: [{give: param.what}, {give: spare}]}
procedures:
  order: {args: [what], do: [{change: gold, add: -what.price}, {apply: delivery, params: {what: what}}]}
units: {man: {attributes: {gold: default}}}
script:
  - {at: 0, spawn: man, as: a, player: 0}
  - {at: 0, unit: a, call: order, with: ["if(a.gold > 50, axe.great, rock)"]}
  - {at: 5t, unit: a, call: order, with: rock}
expect:
  - {at: 2t, that: [a.gold == 70, "carries(a, axe.great) == 2", axe.great.price == 30]}
  - {at: 5t, that: a.gold == 70, events: {kind: fault, flag: missing_param}}
---
name: an item and an ability of one name are told apart only where it matters
ironstep: 2
items: {torch: {params: {price: 5, weight: 2}}}
abilities: {torch: {params: {price: 9}}}
expect: {at: 0, that: [torch.weight == 2, item(torch).price == 5, ability(torch).price == 9]}
---
name: a list is appended to, read, written, and taken from at either place
ironstep: 2
vars: {path: list, first: 0, second: 0, sum: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 0, append: a.path, with: [0, 2, 3, 4, 5]}
  - {at: 1t, do: [{pop: a.path, as: [x, y]}, {set: a.first, to: x}, {set: a.second, to: y}]}
  - {at: 2t, do: [{set: "a.path[2]", add: 10}, {pop: a.path, index: 1}, {append: a.path, index: 0, with: [7, 8]}]}
  - {at: 3t, for: a.path, as: [x, y], do: [{set: a.sum, add: x * y}, {clear: a.path}]}
expect:
  - {at: 0, that: [size(a.path) == 5, "a.path[0] == 0", "a.path[4] == 5", "index_of(a.path, 3) == 2"]}
  - {at: 1t, that: [a.first == 0, a.second == 2, size(a.path) == 3, "a.path[0] == 3", "index_of(a.path, 2) == -1"]}
  - {at: 2t, that: [size(a.path) == 4, "a.path[0] == 7", "a.path[1] == 8", "a.path[2] == 3", "a.path[3] == 15"]}
  - {at: 3t, that: [a.sum == 7 * 8 + 3 * 15, size(a.path) == 0]}
---
name: a list that is too short is left as it is, with a fault
ironstep: 2
vars: {path: list, got: 9}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 0, append: a.path, with: 1}
  - {at: 1t, do: [{pop: a.path, as: [x, y]}, {set: a.got, to: x}]}
  - {at: 2t, set: a.got, to: "a.path[1] + a.path[-1] + 4"}
expect:
  - {at: 1t, that: [a.got == 0, size(a.path) == 1], events: {kind: fault, flag: domain}}
  - {at: 2t, that: a.got == 4, events: {kind: fault, flag: domain}}
---
name: a list takes all of an append or none of it
ironstep: 2
limits: {entries: 3}
vars: {path: list}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 0, do: [{append: a.path, with: [1, 2]}, {append: a.path, with: [3, 4]}]}
expect: {at: 0, that: size(a.path) == 2, events: {kind: fault, flag: full}}
---
name: a query goes through the units of a list in its order, and skips those that are gone
ironstep: 2
vars: {squad: list, rank: -1}
players: {}
units: {man: {}}
script:
  - {at: 0, do: [{spawn: man, as: a}, {spawn: man, as: b}, {spawn: man, as: c}]}
  - {at: 0, append: player(0).squad, with: [c, b, a]}
  - {at: 1t, destroy: b}
  - {at: 1t, each: {in: player(0).squad}, do: {set: target.rank, to: value}}
  - {at: 1t, do: [{find: {in: player(0).squad}, as: leader}, {set: leader.rank, add: 10}]}
expect: {at: 1t, that: [c.rank == 10, a.rank == 2, size(player(0).squad) == 3]}
---
name: a live formula follows a list, and an effect keeps one of its own
ironstep: 2
attributes: {load: {}, beats: {}}
vars: {bag: list of item}
items: {rock: {params: {weight: 4}}, feather: {params: {weight: 1}}}
effects:
  burden: {duration: infinite, modifiers: {attribute: load, add: "if(size(self.bag), self.bag[0].weight, 0)"}}
  drum:
    duration: infinite
    period: 1t
    vars: {heard: list}
    on_execute: [{append: heard, with: tick}, {change: beats, override: size(heard)}]
units: {mule: {attributes: {load: 0, beats: 0}, effects: [burden, drum]}}
script:
  - {at: 0, spawn: mule, as: a}
  - {at: 1t, append: a.bag, with: [rock, feather]}
  - {at: 2t, pop: a.bag}
expect: [{at: 0, that: a.load == 0}, {at: 1t, that: a.load == 4}, {at: 2t, that: [a.load == 1, a.beats == 3]}]
---
name: a command is sent with a computed name
ironstep: 2
vars: {wish: item}
items: {sword: {}}
commands: {buy: {args: {what: item}, if: what == self.wish, do: {give: what}}}
units: {man: {}}
script: [{at: 0, spawn: man, as: a, player: 0}, {at: 0, set: a.wish, to: sword}]
inputs: {at: 1t, player: 0, commands: {command: buy, with: self.wish}}
expect: {at: 1t, that: "carries(a, sword) == 1"}
