# What a formula sees, and whom an action is done to.
name: in an effect self and target are the bearer, and value is zero
ironstep: 1
include: [prelude.yaml]
effects:
  probe:
    modifiers: [{attribute: x, add: self.power}, {attribute: armor, add: target.power}]
    on_apply: [{change: seen, override: source.power * 100 + value * 10 + stacks}]
abilities:
  react: {triggers: {event: signal.hit}, on_start: {apply: probe, unit: a}}
script:
  - {at: 0, change: power, override: 1, unit: a}
  - {at: 0, change: power, override: 2, unit: b}
  - {at: 0, grant: react, unit: b}
  - {at: 0, event: signal.hit, value: 7, unit: b}
expect:
  - {at: 0, that: [a.x == 1, a.armor == 1, a.seen == 201]}
---
name: the newest source, parameters and snapshots serve all stacks
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: infinite
    modifiers:
      - {attribute: x, add: param.amount}
      - {attribute: armor, add: snapshot(source.power)}
      - {attribute: seen, add: source.power}
    stacking: {by: target}
script:
  - {at: 0, change: power, override: 1, unit: a}
  - {at: 0, change: power, override: 10, unit: b}
  - {at: 0, apply: buff, params: {amount: 3}, unit: a}
  - {at: 1t, apply: buff, params: {amount: 4}, source: b, unit: a}
  - {at: 2t, change: power, override: 20, unit: b}
  - {at: 2t, change: power, override: 7, unit: a}
  - {at: 3t, apply: buff, unit: a}
expect:
  - {at: 1t, that: [a.x == 8, a.armor == 20, a.seen == 20]}
  - {at: 2t, that: [a.x == 8, a.armor == 20, a.seen == 40]}
  - {at: 3t, that: [a.x == 0, a.armor == 21, a.seen == 21]}
---
name: end hooks see the last count, level, source, parameters and snapshots
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: 10t
    stacking: {by: target}
    on_expire: [{change: expires, add: stacks}]
    on_remove: [{change: removals, add: stacks}]
    on_end:
      - {change: seen, override: stacks * 1000 + level * 100 + param.amount * 10 + snapshot(source.power)}
      - {change: ends, add: 1, unit: source}
script:
  - {at: 0, change: power, override: 5, unit: b}
  - {at: 0, apply: buff, stacks: 3, level: 2, params: {amount: 4}, source: b, unit: a}
  - {at: 1t, change: power, override: 6, unit: b}
  - {at: 11t, apply: buff, stacks: 4, params: {amount: 0}, source: b, unit: a}
  - {at: 12t, remove: buff, stacks: 2, unit: a}
  - {at: 13t, remove: buff, stacks: 5, unit: a}
expect:
  - {at: 10t, that: [a.expires == 3, a.seen == 3245, b.ends == 1]}
  - {at: 13t, that: [a.removals == 2, a.seen == 2106, b.ends == 2]}
---
name: require and chance see the incoming application
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: infinite
    require: stacks == param.count and level == param.count + 1 and source.power == param.power
    chance: stacks == param.count and level == param.count + 1 and source.power == param.power
    stacking: {by: target}
script:
  - {at: 0, change: power, override: 9, unit: b}
  - {at: 0, apply: buff, stacks: 2, level: 3, params: {count: 2, power: 0}, unit: a}
  - {at: 1t, apply: buff, stacks: 5, level: 6, params: {count: 5, power: 9}, source: b, unit: a}
  - {at: 2t, apply: buff, stacks: 1, level: 6, params: {count: 5, power: 9}, source: b, unit: a}
expect:
  - {at: 0, that: ["stacks_of(a, buff) == 2"]}
  - {at: 2t, that: ["stacks_of(a, buff) == 7"]}
---
name: on_overflow sees the incoming application and the existing stacks
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: infinite
    modifiers: [{attribute: x, add: level * 10 + param.amount}]
    stacking: {by: target, limit: 2, overflow: deny}
    on_overflow: [{change: seen, override: stacks * 1000 + level * 100 + param.amount * 10 + source.power}]
script:
  - {at: 0, change: power, override: 9, unit: b}
  - {at: 0, apply: buff, stacks: 2, params: {amount: 1}, unit: a}
  - {at: 1t, apply: buff, stacks: 5, level: 3, params: {amount: 4}, source: b, unit: a}
expect:
  - {at: 1t, that: [a.seen == 2349, a.x == 22]}
---
name: an attribute's hook has level one and one stack, whatever changed it
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{change: seen, override: value * 1000 + level * 100 + stacks * 10 + target.x}]}
  mail: {meta: immediate, on_resolve: [{change: hits, override: value * 100 + level * 10 + stacks}]}
effects:
  buff: {duration: 1s, period: 1s, modifiers: [{attribute: watched, add: 1}, {attribute: mail, add: 2}], stacking: {}}
units:
  watcher: {attributes: {watched: 0, mail: default, seen: 0, hits: 0, x: 7}}
script:
  - {at: 0, spawn: watcher, as: c, level: 5}
  - {at: 0, apply: buff, level: 4, stacks: 3, source: a, unit: c}
expect:
  - {at: 0, that: [c.seen == 3117, c.hits == 611]}
---
name: a held modifier's source is the cause of the change, coming and going
ironstep: 1
include: [prelude.yaml]
attributes:
  watched: {on_change: [{change: hits, add: 1, unit: source}]}
effects:
  buff: {duration: 5t, modifiers: [{attribute: watched, add: 1}]}
units:
  watcher: {attributes: {watched: 0, hits: 0}}
script:
  - {at: 0, spawn: watcher, as: c}
  - {at: 0, apply: buff, source: b, unit: c}
expect:
  - {at: 0, that: [b.hits == 1, c.hits == 0]}
  - {at: 5t, that: [b.hits == 2, c.hits == 0]}
---
name: an ability with no target sees nobody, and its actions go to its owner
ironstep: 1
include: [prelude.yaml]
abilities:
  cast: {on_start: [{change: seen, override: exists(target) * 1000 + source.mana + stacks * 10 + value + target.mana}]}
script:
  - {at: 0, grant: cast, unit: a}
  - {at: 0, activate: cast, unit: a}
expect:
  - {at: 0, that: [a.seen == 210]}
---
name: a run keeps the level that its grant had at the start, and the value of its event
ironstep: 1
include: [prelude.yaml]
abilities:
  cast:
    triggers: {event: signal.hit}
    timeline: [{at: 5t, change: seen, override: level * 10 + value}]
    on_end: [{change: ends, override: level * 10 + value}]
script:
  - {at: 0, grant: cast, level: 2, unit: a}
  - {at: 0, event: signal.hit, value: 7, unit: a}
  - {at: 1t, grant: cast, level: 5, unit: a}
  - {at: 10t, event: signal.hit, value: 3, unit: a}
expect:
  - {at: 5t, that: [a.seen == 27, a.ends == 27]}
  - {at: 15t, that: [a.seen == 53]}
---
name: an ability's checks and prices see its target, level and event
ironstep: 1
include: [prelude.yaml]
abilities:
  cast:
    triggers: {event: signal.hit}
    if: value > 5 or target.power > 0
    cost: {mana: level * 10 + value + target.power}
    cooldown: (value + target.power) * 1t
script:
  - {at: 0, change: power, override: 3, unit: b}
  - {at: 0, grant: cast, level: 2, unit: a}
  - {at: 0, activate: cast, target: b, unit: a}
  - {at: 10t, event: signal.hit, value: 5, unit: a}
  - {at: 11t, event: signal.hit, value: 6, unit: a}
expect:
  - {at: 0, that: [a.mana == 177, "cooldown(a, cast) == 3"]}
  - {at: 10t, that: [a.mana == 177]}
  - {at: 11t, that: [a.mana == 151, "cooldown(a, cast) == 6"]}
---
name: in the script the unit is self, source and target, at level one
ironstep: 1
include: [prelude.yaml]
units:
  veteran: {attributes: {power: 3, seen: 0, x: 0}}
effects:
  probe: {modifiers: [{attribute: x, add: level * 10 + source.power}]}
script:
  - {at: 0, spawn: veteran, as: c, level: 9}
  - {at: 0, change: seen, override: self.power + source.power + target.power + level * 10 + stacks * 100 + value, unit: c}
  - {at: 0, apply: probe, if: self.power == 3, unit: c}
expect:
  - {at: 0, that: [c.seen == 119, c.x == 13]}
---
name: change passes on the source of its context
ironstep: 1
include: [prelude.yaml]
attributes:
  life: {default: 10, on_change: [{change: hits, add: 1, unit: source}]}
  blow: {meta: immediate, on_resolve: [{change: life, add: -value}]}
effects:
  hit: {on_apply: [{change: blow, add: 1}]}
abilities:
  strike: {on_start: [{change: blow, add: 1}]}
units:
  mortal: {attributes: {life: default, blow: default, hits: 0}}
script:
  - {at: 0, spawn: mortal, as: c}
  - {at: 0, apply: hit, source: a, unit: c}
  - {at: 0, grant: strike, unit: b}
  - {at: 0, activate: strike, target: c, unit: b}
  - {at: 0, change: blow, add: 1, unit: c}
expect:
  - {at: 0, that: [c.life == 7, a.hits == 1, b.hits == 1, c.hits == 1]}
---
name: outside the script unit rebinds nothing
ironstep: 1
include: [prelude.yaml]
effects:
  probe:
    on_apply:
      - {change: seen, override: self.power * 100 + target.power * 10 + source.power, if: self.power == 1, unit: source}
script:
  - {at: 0, change: power, override: 1, unit: a}
  - {at: 0, change: power, override: 2, unit: b}
  - {at: 0, apply: probe, source: b, unit: a}
expect:
  - {at: 0, that: [b.seen == 112, a.seen == 0]}
---
name: the unit of do is the default inside it, and no further
ironstep: 1
include: [prelude.yaml]
effects:
  inner: {on_apply: [{change: applies, add: 1}]}
  probe:
    on_apply:
      - unit: source
        do:
          - {change: x, add: target.power}
          - {change: hits, add: 1, unit: target}
          - {do: [{change: armor, add: 1}]}
          - {apply: inner, unit: self}
      - {change: seen, add: 1}
script:
  - {at: 0, change: power, override: 4, unit: a}
  - {at: 0, apply: probe, source: b, unit: a}
  - {at: 1t, do: [{change: x, add: self.mana}, {change: x, add: self.power, unit: a}], unit: b}
expect:
  - {at: 0, that: [b.x == 4, a.x == 0, a.hits == 1, b.armor == 1, a.applies == 1, b.applies == 0, a.seen == 1]}
  - {at: 1t, that: [b.x == 204, a.x == 4]}
---
name: a destroyed target does not fall back to self
ironstep: 1
include: [prelude.yaml]
abilities:
  strike: {timeline: [{at: 5t, change: hits, add: 1}, {at: 5t, change: seen, override: 1 + target.mana, unit: self}]}
script:
  - {at: 0, grant: strike, unit: a}
  - {at: 0, activate: strike, target: b, unit: a}
  - {at: 1t, destroy: b}
expect:
  - {at: 5t, that: [a.hits == 0, a.seen == 1]}
---
name: snapshots are taken before the application changes anything
ironstep: 1
include: [prelude.yaml]
effects:
  old: {tags: [color.red], duration: infinite, modifiers: [{attribute: power, add: 100}]}
  once:
    modifiers: [{attribute: power, add: 5}, {attribute: x, add: snapshot(target.power)}]
    removes: [color.red]
    on_apply: [{change: seen, override: snapshot(source.power)}]
  grow: {duration: infinite, modifiers: [{attribute: power, add: snapshot(target.power)}], stacking: {by: target}}
script:
  - {at: 0, apply: old, unit: a}
  - {at: 0, apply: once, unit: a}
  - {at: 0, change: power, override: 10, unit: b}
  - {at: 0, apply: grow, unit: b}
  - {at: 1t, apply: grow, unit: b}
expect:
  - {at: 0, that: [a.power == 5, a.x == 100, a.seen == 100, b.power == 20]}
  - {at: 1t, that: [b.power == 50]}
---
name: the snapshot of an overflowing application is from before on_overflow
ironstep: 1
include: [prelude.yaml]
effects:
  buff:
    duration: infinite
    modifiers: [{attribute: x, add: snapshot(target.power)}]
    stacking: {by: target, limit: 1}
    on_overflow: [{change: power, add: 100}]
script:
  - {at: 0, apply: buff, unit: a}
  - {at: 1t, change: power, override: 3, unit: a}
  - {at: 1t, apply: buff, unit: a}
expect:
  - {at: 1t, that: [a.x == 3, a.power == 103]}
---
name: a projectile takes the source's snapshot at its launch and the target's at the hit
ironstep: 1
include: [prelude.yaml]
effects:
  hit: {modifiers: [{attribute: x, add: snapshot(source.power) * 10 + snapshot(target.power)}]}
projectiles:
  bolt: {speed: 60, range: 20, on_hit: [{apply: hit}]}
units:
  post: {attributes: {power: 1, x: 0}, radius: 0.5}
script:
  - {at: 0, spawn: post, as: c, position: [0, 0]}
  - {at: 0, spawn: post, as: d, position: [10, 0]}
  - {at: 0, launch: bolt, angle: 0, unit: c}
  - {at: 1t, change: power, override: 2, unit: c}
  - {at: 1t, change: power, override: 3, unit: d}
expect:
  - {at: 20t, that: [d.x == 13]}
---
name: parameters are not inherited, and a given level or source replaces the context's
ironstep: 1
include: [prelude.yaml]
effects:
  outer: {on_apply: [{apply: inner}, {apply: inner, level: level + 1, source: self, params: {n: param.n * 2}}]}
  inner: {on_apply: [{change: seen, override: self.seen * 1000 + level * 100 + param.n * 10 + source.power}]}
script:
  - {at: 0, change: power, override: 1, unit: a}
  - {at: 0, change: power, override: 2, unit: b}
  - {at: 0, apply: outer, level: 3, params: {n: 4}, source: b, unit: a}
expect:
  - {at: 0, that: [a.seen == 302481]}
---
name: a name from the script is global and means the latest spawn
ironstep: 1
include: [prelude.yaml]
units:
  rock: {attributes: {x: 1}}
effects:
  probe: {on_apply: [{change: seen, override: c.x}]}
script:
  - {at: 0, change: power, override: 1 + c.x + exists(c), unit: a}
  - {at: 1t, spawn: rock, as: c}
  - {at: 1t, apply: probe, unit: a}
  - {at: 2t, do: [{spawn: rock, as: c, attributes: {x: 2}}]}
  - {at: 2t, apply: probe, unit: a}
expect:
  - {at: 1t, that: [a.power == 1, a.seen == 1]}
  - {at: 2t, that: [a.seen == 2, c.x == 2]}
---
name: elsewhere a name is local, even one that the script has
ironstep: 1
include: [prelude.yaml]
units:
  rock: {attributes: {x: 1}}
effects:
  summon: {on_apply: [{spawn: rock, as: b}, {change: x, add: 4, unit: b}, {change: seen, override: b.x}]}
abilities:
  call:
    timeline: [{at: 1t, spawn: rock, as: pet}, {at: 2t, change: hits, override: pet.x}]
script:
  - {at: 0, apply: summon, unit: a}
  - {at: 0, grant: call, unit: a}
  - {at: 0, activate: call, unit: a}
expect:
  - {at: 2t, that: [a.seen == 5, b.x == 0, b.mana == 200, a.hits == 1]}
---
name: a user's name hides a built-in beyond the first revision
ironstep: 1
include: [prelude.yaml]
attributes:
  facing: {default: 3}
  owner: {default: 4}
  team: {default: 5}
  level: {default: 6}
  position: {default: 7}
units:
  rock: {attributes: {facing: default, owner: default, team: default, level: default, position: default}}
script:
  - {at: 0, spawn: rock, as: world}
  - {at: 0, spawn: rock, as: player}
  - {at: 0, spawn: rock, as: item}
  - {at: 0, spawn: rock, as: nobody}
  - {at: 0, change: owner, add: 1, unit: player}
expect:
  - {at: 0, that: [world.facing == 3, player.owner == 5, item.team == 5, nobody.level == 6, world.position == 7]}
---
name: a lone tag is a condition, other text is a formula, and a list of one is its element
ironstep: 1
include: [prelude.yaml]
effects:
  by_tag: {require: state.ready, modifiers: {attribute: x, add: 1}}
  by_parent: {require: state, tags: color.red, on_apply: {change: armor, add: 1}}
  by_formula: {require: target.power > 0, modifiers: {attribute: hits, add: 1}}
  by_value: {require: self.power, modifiers: {attribute: seen, add: 1}}
  all: {on_apply: [{apply: by_tag}, {apply: by_parent}, {apply: by_formula}, {apply: by_value}]}
script:
  - {at: 0, apply: all, unit: a}
  - {at: 1t, add_tag: state.ready, unit: a}
  - {at: 1t, change: power, add: 1, unit: a}
  - {at: 1t, apply: all, unit: a}
expect: {at: 1t, that: a.x == 1 and a.armor == 1 and a.hits == 1 and a.seen == 1}
---
name: a plain list means all, and a condition may stand wherever a formula may not have a comma
ironstep: 1
include: [prelude.yaml]
effects:
  picky: {require: [color.red, color.blue], modifiers: {attribute: x, add: 1}}
  open: {require: {all: [], any: [], none: []}, modifiers: {attribute: power, add: 1}}
script:
  - {at: 0, add_tag: color.red, unit: a}
  - {at: 0, apply: picky, unit: a}
  - {at: 0, apply: open, unit: a}
  - {at: 1t, add_tag: color.blue, unit: a}
  - {at: 1t, apply: picky, unit: a}
expect:
  - {at: 0, that: [a.x == 0, a.power == 1]}
  - {at: 1t, that: [a.x == 1]}
