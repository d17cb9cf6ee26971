# Model-written: constants, sheets, names, lists, aiming, height and hitstop.
name: constants, named formulas and extends
ironstep: 2
tags: [stunned, human, tall]
constants: {base_health: 100, big_health: base_health * 1.5, stun_time: 0.5s}
formulas: {can_act: "not has(self, stunned)"}
attributes: {health: {}, speed: {}, acts: {}}
effects: {stun: {duration: stun_time, grants: {tags: stunned}}}
abilities: {act: {if: can_act, on_start: {change: acts, add: 1}}}
units:
  soldier: {tags: human, attributes: {health: base_health, speed: 3, acts: 0}, abilities: act}
  guard: {extends: soldier, tags: tall, attributes: {health: big_health}}
script:
  - {at: 0, spawn: guard, as: a}
  - {at: 0, unit: a, apply: stun}
  - {at: 29t, unit: a, activate: act}
  - {at: 30t, unit: a, activate: act}
expect: {at: 30t, that: [a.health == 150, a.speed == 3, a.acts == 1, "has(a, human)", "has(a, tall)", a.type == guard]}
---
name: a spreadsheet gives the numbers of each level
ironstep: 2
sheets: {stats: {file: stats.csv, keys: [hero, level]}}
attributes: {attack: {}}
units:
  knight:
    attributes: {attack: "stats[knight, 1].attack"}
    on_level: {change: attack, override: "stats[self.type, self.level].attack"}
  rogue: {}
script:
  - {at: 0, spawn: knight, as: a}
  - {at: 1t, unit: a, set_level: 2}
expect:
  - {at: 0, that: [a.attack == 10, "stats[rogue, 1].crit == 0.25", "stats[rogue, 1].swing == 30"]}
  - {at: 1t, that: a.attack == 12.5}
---
name: one command sells every item
ironstep: 2
attributes: {gold: {default: 500}}
items: {sword: {params: {price: 350}}, tome: {params: {price: 400}}}
units: {hero: {attributes: {gold: default}}}
commands:
  buy: {args: {what: item}, if: self.gold >= what.price, do: [{give: what}, {change: gold, add: -what.price}]}
script: {at: 0, spawn: hero, as: a, player: 0}
inputs:
  - {at: 1t, player: 0, commands: {command: buy, with: sword}}
  - {at: 2t, player: 0, commands: {command: buy, with: tome}}
expect: {at: 2t, that: [a.gold == 150, "carries(a, sword) == 1", "carries(a, tome) == 0", tome.price == 400]}
---
name: a production queue is a list of names
ironstep: 2
vars: {queue: list of unit_type, last: nobody}
effects:
  working:
    duration: infinite
    period: 1s
    execute_on_apply: false
    on_execute: {if: size(self.queue) > 0, do: [{pop: self.queue, as: kind}, {spawn: kind, as: made}, {set: self.last, to: made}]}
units: {factory: {effects: working}, marine: {}, tank: {}}
script:
  - {at: 0, spawn: factory, as: f}
  - {at: 0, append: f.queue, with: [tank, marine]}
expect:
  - {at: 0, that: [size(f.queue) == 2, "f.queue[1] == marine"]}
  - {at: 1s, that: [size(f.queue) == 1, f.last.type == tank]}
  - {at: 2s, that: [size(f.queue) == 0, f.last.type == marine]}
---
name: a caster walks into range of its aim
ironstep: 2
vars: {landed: 0}
abilities:
  meteor: {range: 4, approach: true, on_start: {set: self.landed, to: aim.x}}
  poke: {range: 4}
units: {mage: {move: {speed: 6}, abilities: [meteor, poke]}}
script:
  - {at: 0, spawn: mage, as: a, position: [0, 0]}
  - {at: 1t, unit: a, activate: poke, aim: [10, 0]}
  - {at: 1t, unit: a, activate: meteor, aim: [10, 0]}
expect:
  - {at: 1t, events: {kind: ability_failed, name: poke, flag: range}}
  - {at: 50t, that: a.landed == 0}
  - {at: 2s, that: [a.landed == 10, abs(a.position.x - 6) < 0.11]}
---
name: a high blow misses someone who crouches
ironstep: 2
tags: [crouching]
vars: {hits: 0}
sweeps: {jab: {box: {length: 0.6, width: 1}, offset: [0.8, 0], z: [1.4, 1.6], on_hit: {set: target.hits, add: 1}}}
units: {fighter: {radius: 0.4, height: "if(has(self, crouching), 1, 1.8)"}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0], angle: 0}
  - {at: 0, spawn: fighter, as: b, position: [1.3, 0]}
  - {at: 1t, unit: a, sweep: jab}
  - {at: 5t, unit: b, add_tag: crouching}
  - {at: 6t, unit: a, sweep: jab}
expect: [{at: 4t, that: b.hits == 1}, {at: 10t, that: b.hits == 1}]
---
name: a jump rises and lands
ironstep: 2
vars: {landings: 0}
units: {frog: {move: {speed: 1, gravity: 40}, on_land: {set: self.landings, add: 1}}}
script:
  - {at: 0, spawn: frog, as: a, position: [0, 0]}
  - {at: 1t, unit: a, impulse: [0, 0, 12]}
expect:
  - {at: 18t, that: [a.position.z > 1.78, a.position.z < 1.82, a.landings == 0]}
  - {at: 40t, that: [a.position.z == 0, a.landings == 1]}
---
name: hitstop of 8 ticks delays a run by 8
ironstep: 2
sweeps: {fist: {circle: 2, on_hit: {freeze: 8t, unit: self}}}
abilities: {jab: {duration: 14t, timeline: {at: 4t, sweep: fist}}}
units: {fighter: {abilities: jab}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0]}
  - {at: 0, spawn: fighter, as: b, position: [1, 0]}
  - {at: 10t, activate: jab, unit: a}
expect: [{at: 31t, that: "active(a, jab) == 1"}, {at: 32t, that: "active(a, jab) == 0"}]
---
name: blows trade through hitstop, and hitstun starts after it
ironstep: 2
attributes: {hp: {default: 10}}
effects: {hitstun: {duration: 10t}}
sweeps: {fist: {circle: 2, duration: 3t}}
abilities:
  jab:
    duration: 14t
    timeline: {at: 4t, sweep: fist}
    on_hit: [{change: hp, add: -1}, {freeze: 8t, unit: self}, {freeze: 8t, unit: target}, {apply: hitstun}, {cancel: jab, unit: target}]
units: {fighter: {attributes: {hp: default}, abilities: jab}}
script:
  - {at: 0, spawn: fighter, as: a, position: [0, 0]}
  - {at: 0, spawn: fighter, as: b, position: [1, 0]}
  - {at: 1t, unit: a, activate: jab}
  - {at: 1t, unit: b, activate: jab}
expect:
  - {at: 5t, that: [a.hp == 9, b.hp == 9]}
  - {at: 22t, that: ["instances(a, hitstun) == 1", "instances(b, hitstun) == 1"]}
  - {at: 23t, that: ["instances(a, hitstun) == 0", "instances(b, hitstun) == 0"]}
