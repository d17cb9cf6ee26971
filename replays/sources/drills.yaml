# Rules for a golden: a script of drills that the other goldens leave out. First come the effects that the simulation
# has shortcuts for, then values that never settle, then movement and aiming, then refusals. The faults are meant.
ironstep: 2
name: Drills
tick_rate: 20
input: {buttons: [rally], axes: [move_x, move_y]}
tags: [alert, fire, spell, echo]
limits: {units: 12, entries: 4}
space:
  obstacles: [{box: {length: 1, width: 12}, at: [8, 0]}]
attributes:
  life: {default: 100, min: 0, max: 150}
  cap: {default: 50}
  mana: {default: 40, min: 0, max: cap, on_max_change: keep_ratio}
  might: {default: 10}
  armour: {}
  tier: {}
  wits: {default: 3}
  luck: {default: 1}
vars: {queue: list, hits: 0, chosen: effect, tool: item}
teams: {attributes: {tier: 1}}

effects:
  jab: {modifiers: {attribute: life, add: -1}}
  sip: {modifiers: {attribute: mana, add: -1}}
  strike: {modifiers: {attribute: life, add: -(param.amount + 2 * level + source.might / 3)}}
  drain: {modifiers: [{attribute: life, add: -self.might * 10%}, {attribute: mana, add: -level}]}
  burn: {duration: 6t, period: 2t, stacking: {limit: 3}, modifiers: {attribute: life, add: -level / 3}}
  ember: {duration: 6t, period: 2t, modifiers: {attribute: life, add: -0.5}}
  ward: {duration: 9t, immune_to: fire}
  brace: {duration: 4t, modifiers: [{attribute: might, add: 2}, {attribute: armour, add: 3}]}
  charm: {duration: 5t, modifiers: [{attribute: might, add: param.amount}, {attribute: armour, multiply: 1.01}]}
  zeal: {duration: 5t, stacking: {by: source}, modifiers: {attribute: might, add: 1}}
  frenzy: {duration: 2t, modifiers: {attribute: might, compound: 1.1}}
  focus: {duration: 2t, modifiers: {attribute: wits, add: 2}}
  omen: {duration: 2t, modifiers: [{attribute: wits, add: level}, {attribute: luck, multiply: 1.5}]}
  flicker: {duration: 5t, ongoing: self.mana > 30, modifiers: {attribute: cap, add: -30}}
  # Nested so that the limit on nesting stops it before the limit on hooks does.
  spiral: {on_apply: {repeat: 1, do: {repeat: 1, do: {repeat: 1, do: {repeat: 1, do: {repeat: 1, do: {repeat: 1, do: {apply: spiral}}}}}}}}
  mark: {duration: 3t}
  forged: {duration: 12t, modifiers: {attribute: might, add: self.team.tier}}
  stance: {duration: 9t, ongoing: alert, modifiers: {attribute: armour, add: 1}}
  pulse: {duration: 9t, period: level * 0.1, stacking: {limit: 3}, modifiers: {attribute: life, add: snapshot(source.might)}}
  seesaw: {duration: 3t, modifiers: {attribute: cap, compound: 2, if: base(self.mana) < 41}}
  loop: {duration: 3t, modifiers: [{attribute: might, add: self.armour}, {attribute: armour, add: self.might}]}

projectiles:
  corkscrew: {speed: 10, range: 12, radius: 0.2, offset: [0.5, elapsed * 2], z: [0, 1], on_hit: {apply: jab}}
  dart: {speed: 10, range: 8, radius: 0.5, on_hit: {each: {circle: 1}, do: {apply: jab}}}
  spark: {speed: 10, range: 2, radius: 0.1}
areas:
  crater: {circle: 1.5, offset: [0.5, 0], z: [0, 0.5], duration: 2t, on_hit: {impulse: [0, 0, 4]}}

abilities:
  rally: {button: rally, on_start: {each: {where: "is(target, post)"}, do: {grant: salute}}}
  volley: {tags: fire, cooldown: 1s, cooldown_group: guns}
  signal: {on_start: {cue: echo, delay: 2t}}
  salute: {button: rally, on_start: {repeat: 2, do: {apply: jab}}}
  meteor: {tags: spell, range: 3, approach: true, cooldown: 1s, shared_cooldowns: {magic: 1s}, on_start: {area: crater, position: aim}}

items:
  flare: {consumable: true, ability: signal, params: {glow: 2}}
  rope: {}
features:
  curfew: {tags: alert}

attribute_sets:
  body: {life: default, cap: default, mana: default, might: default, armour: default}
units:
  post: {attribute_sets: body, attributes: {wits: default, luck: default}, slots: {belt: {}}}
  sergeant: {attribute_sets: body, abilities: [rally, meteor, volley], radius: 0.4, sight: 6, move: {speed: 8}}
  recruit: {attribute_sets: body, radius: 0.4, height: 1.8, move: {gravity: 30, friction: 12}}

script:
  - {at: 0, spawn: sergeant, player: 0, team: 0, position: [0, 0], as: chief}
  - {at: 0, spawn: recruit, player: 0, team: 0, position: [2, 2], as: ann}
  - {at: 0, spawn: recruit, player: 0, team: 1, position: [6, -2], as: bob}
  - {at: 0, spawn: post, player: 0, as: pole}
  - {at: 0, spawn: recruit, team: 1, position: [5, 3], as: cy}

  # Plain hits: constants, sums, several modifiers, stacks and periods.
  - at: 1t
    each: {where: "is(target, recruit)"}
    do:
      - {repeat: 2, do: {apply: jab, source: chief}}
      - {apply: sip}
      - {apply: strike, source: chief, level: 2, params: {amount: 3}}
      - {apply: drain, stacks: 2}
      - {apply: burn, source: chief, level: 2, stacks: 2}
      - {apply: ember, source: chief}
  - {at: 2t, unit: ann, do: [{apply: brace}, {apply: strike, params: {amount: 500}}, {apply: strike}]}
  - {at: 2t, unit: pole, do: [{apply: focus}, {apply: omen}, {apply: sip, source: chief}]}
  - {at: 3t, unit: bob, apply: strike, params: {amount: 6000000000000}}
  - {at: 4t, each: {where: "is(target, recruit)"}, do: {apply: jab}}
  - {at: 4t, unit: chief, do: [{activate: volley}, {change_cooldown: {tag: fire}, divide: 2}]}

  # An upgrade is passed over until something that it reads changes.
  - {at: 8t, each: {where: "is(target, recruit)"}, do: [{apply: forged}, {apply: stance}]}
  - {at: 9t, unit: ann, change: life, add: 20}
  - {at: 10t, unit: ann, add_tag: alert}
  - {at: 11t, unit: team(1), change: tier, add: 1}

  # So many held modifiers that their sum is kept, and so many records that reading them is work.
  - {at: 21t, unit: cy, do: [{repeat: 20, do: {apply: charm, params: {amount: 0.3}}}, {apply: zeal, stacks: 3}, {apply: zeal}]}
  - {at: 22t, unit: cy, do: [{apply: brace}, {remove: zeal, stacks: 1}, {apply: frenzy}]}
  - {at: 23t, unit: cy, do: [{repeat: 130, do: {apply: mark}}, {apply: jab}, {set: cy.hits, to: "stacks_of(cy, zeal)"}]}
  - {at: 27t, unit: cy, do: [{apply: ward}, {apply: jab}, {apply: pulse, source: chief}]}
  - {at: 28t, do: [{change: might, unit: chief, add: 1}, {apply: pulse, unit: cy, source: chief, level: 2}]}

  # Values that never settle.
  - {at: 30t, unit: chief, apply: seesaw}
  - {at: 34t, unit: chief, apply: loop}
  - {at: 36t, unit: pole, apply: flicker}
  - {at: 37t, unit: pole, apply: spiral}

  # Slides, heights, offsets and aiming.
  - {at: 40t, unit: bob, impulse: [9, 4, 0]}
  - {at: 40t, unit: ann, impulse: [-2, 1, 6]}
  - {at: 42t, unit: chief, do: [{launch: corkscrew, angle: 20}, {launch: dart, angle: 55}, {launch: spark, position: [8, 0]}]}
  - {at: 43t, unit: chief, each: {circle: 9, offset: [1, 0], z: [0, 0.2]}, do: {apply: jab}}
  - {at: 44t, unit: chief, activate: meteor, aim: [5, 3]}
  - {at: 56t, unit: chief, change_cooldown: {tag: spell}, divide: 2}
  - {at: 57t, each: {where: "sees(team(0), target) and not sees(team(3), target)"}, do: {set: target.hits, add: 1}}

  # Names that are worked out, things that are used up, and requests that cannot be met.
  - {at: 58t, unit: chief, do: [{set: chief.hits, to: "random(2, chief.hits * 0)"}, {set: "chief.queue[3]", to: 1}]}
  - {at: 59t, unit: pole, do: [{let: {what: pole.chosen}}, {apply: what}]}
  - {at: 60t, unit: pole, do: [{set: pole.chosen, to: jab}, {let: {what: pole.chosen}}, {apply: what}]}
  - {at: 61t, unit: pole, do: [{set: pole.tool, to: rope}, {let: {what: pole.tool}}, {change: life, add: what.glow}]}
  - {at: 62t, unit: pole, do: [{equip: flare, slot: belt}, {activate: signal}]}
  - {at: 63t, unit: pole, do: [{append: pole.queue, with: [1, 2, 3]}, {append: pole.queue, with: [4, 5, 6]}]}
  - {at: 64t, unit: pole, do: [{dash: 2, duration: 2t}, {each: {circle: 9}, do: {apply: jab}}, {destroy: team(1)}]}
  - {at: 64t, unit: player(0), give: rope}
  - {at: 65t, enable: curfew}
  - {at: 66t, repeat: 9, do: {spawn: post}}
  - {at: 67t, do: [{spawn: post, team: 5}, {disable: curfew}]}
