name: an ability starts on a press, while its button is held, or on being granted
ironstep: 1
include: base.yaml
abilities:
  tap: {button: attack, duration: 5t, on_start: {change: uses, add: 1}}
  spray: {button: attack, activation: while_held, duration: 5t, on_start: {change: seen, add: 1}}
  aura: {activation: on_grant, duration: infinite}
script:
  - {at: 0, unit: a, do: [{grant: tap}, {grant: spray}, {grant: aura}]}
inputs:
  - {at: 10t, player: 0, buttons: attack}
  - {at: 22t, player: 0, buttons: []}
expect:
  - {at: 0, that: ["active(a, aura)", "not active(a, tap)"]}
  - {at: 40t, that: [a.uses == 1, a.seen == 3]}
---
name: blocked input does nothing, and a held button must be pressed anew
ironstep: 1
include: base.yaml
abilities:
  spray: {button: attack, activation: while_held, duration: 5t, on_start: {call: used}}
script:
  - {at: 0, grant: spray, unit: a}
  - {at: 3t, add_tag: input.blocked, unit: a}
  - {at: 10t, remove_tag: input.blocked, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: attack}
  - {at: 20t, player: 0, buttons: []}
  - {at: 21t, player: 0, buttons: attack}
expect:
  - {at: 20t, that: a.uses == 1}
  - {at: 21t, that: a.uses == 2}
---
name: a replaceable run gives way, a blocking run refuses, and an independent one ignores both
ironstep: 1
include: base.yaml
abilities:
  stroll: {group: replaceable, duration: infinite}
  slam: {group: blocking, duration: 10t}
  hum: {duration: infinite}
script:
  - {at: 0, unit: a, do: [{grant: stroll}, {grant: slam}, {grant: hum}, {activate: stroll}]}
  - {at: 1t, activate: slam, unit: a}
  - {at: 2t, unit: a, do: [{activate: stroll}, {activate: hum}]}
  - {at: 11t, activate: stroll, unit: a}
expect:
  - {at: 1t, that: ["not active(a, stroll)", "active(a, slam)"], events: {kind: ability_cancelled, name: stroll}}
  - {at: 2t, that: ["not active(a, stroll)", "active(a, hum)"], events: {kind: ability_failed, name: stroll, flag: group}}
  - {at: 11t, that: ["active(a, stroll)", "active(a, hum)"]}
---
name: a run that changes its group stops blocking, or starts to
ironstep: 1
include: base.yaml
abilities:
  slam: {group: blocking, duration: 20t, timeline: {at: 10t, set_group: replaceable}}
  stroll: {group: replaceable, duration: infinite}
  trance: {duration: 20t, timeline: {at: 5t, set_group: blocking}}
script:
  - {at: 0, unit: a, do: [{grant: stroll}, {grant: slam}, {grant: trance}, {activate: slam}]}
  - {at: 9t, every: 1t, until: 10t, activate: stroll, unit: a}
  - {at: 20t, activate: trance, unit: a}
expect:
  - {at: 9t, that: ["active(a, slam)", "not active(a, stroll)"]}
  - {at: 10t, that: ["not active(a, slam)", "active(a, stroll)"]}
  - {at: 24t, that: ["active(a, trance)", "active(a, stroll)"]}
  - {at: 25t, that: ["active(a, trance)", "not active(a, stroll)"]}
---
name: a cost is a share of the weapon's stamina value
ironstep: 1
include: base.yaml
abilities:
  heavy_blow: {cost: {stamina: item.stamina * 1.5}}
items:
  dagger: {ability: heavy_blow, params: {stamina: 6}}
  maul: {ability: heavy_blow, params: {stamina: 40}}
units:
  knight: {attribute_sets: basic, slots: {hand: {item: dagger}}}
script:
  - {at: 0, spawn: knight, as: k}
  - {at: 0, every: 1t, activate: heavy_blow, unit: k}
  - {at: 0, equip: maul, slot: hand, unit: k}
expect:
  - {at: 0, that: k.stamina == 91}
  - {at: 1t, that: k.stamina == 31}
  - {at: 2t, that: k.stamina == 31, events: {kind: ability_failed, flag: cost, count: 1}}
---
name: health, mana and stamina are paid together or not at all
ironstep: 1
include: base.yaml
abilities:
  ritual: {cost: {health: 10, mana: 60, stamina: 25}}
script:
  - {at: 0, grant: ritual, unit: a}
  - {at: 0, every: 1t, activate: ritual, unit: a}
expect:
  - {at: 0, that: [a.health == 90, a.mana == 40, a.stamina == 75]}
  - {at: 1t, that: [a.health == 90, a.mana == 40, a.stamina == 75], events: {kind: ability_failed, flag: cost}}
---
name: a cost in items
ironstep: 1
include: base.yaml
items: {arrow: {}}
abilities:
  double_shot: {item_cost: {arrow: 2}, on_start: {call: used}}
script:
  - {at: 0, unit: a, do: [{grant: double_shot}, {give: arrow, count: 5}]}
  - {at: 0, every: 1t, activate: double_shot, unit: a}
expect:
  - {at: 2t, that: [a.uses == 2, "carries(a, arrow) == 1"], events: {kind: ability_failed, flag: cost}}
---
name: charges come back one at a time
ironstep: 1
include: base.yaml
abilities:
  hop: {charges: 2, cooldown: 10t, on_start: {call: used}}
script:
  - {at: 0, grant: hop, unit: a}
  - {at: 0, every: 1t, until: 2t, activate: hop, unit: a}
expect:
  - {at: 0, that: "charges(a, hop) == 1"}
  - {at: 2t, that: [a.uses == 2, "charges(a, hop) == 0"], events: {kind: ability_failed, flag: cooldown}}
  - {at: 9t, that: "charges(a, hop) == 0"}
  - {at: 10t, that: "charges(a, hop) == 1"}
  - {at: 20t, that: "charges(a, hop) == 2"}
---
name: a custom cost is a check and the actions that pay it
ironstep: 1
include: base.yaml
effects:
  fury: {duration: infinite, stacking: {by: target}}
abilities:
  finisher:
    cost: {stamina: 10}
    custom_costs: {if: "stacks_of(self, fury) >= 3", pay: {remove: fury, stacks: 3}}
script:
  - {at: 0, unit: a, do: [{grant: finisher}, {apply: fury, stacks: 5}]}
  - {at: 0, every: 1t, activate: finisher, unit: a}
expect:
  - {at: 1t, that: ["stacks_of(a, fury) == 2", a.stamina == 90], events: {kind: ability_failed, flag: cost}}
---
# Group 1, cooldown 2, cost 4, tags 8, blocked 16, condition 32, active 64.
name: every reason for a failure is reported, as flags and to the ability's hook
ironstep: 1
include: base.yaml
abilities:
  storm:
    tags: ability.spell
    group: blocking
    duration: 1s
    cooldown: 1s
    cost: {mana: 60}
    owns: state.busy
    blocks: ability.spell
    require: {none: state.busy}
    if: self.mana == 100
    on_fail: {change: seen, override: value}
script:
  - {at: 0, grant: storm, unit: a}
  - {at: 0, every: 1t, until: 1t, activate: storm, unit: a}
  - {at: 2t, activate: storm, unit: b}
expect:
  - at: 1t
    that: a.seen == 127
    events:
      - {kind: ability_failed, count: 1}
      - {kind: ability_failed, flag: group}
      - {kind: ability_failed, flag: cooldown}
      - {kind: ability_failed, flag: cost}
      - {kind: ability_failed, flag: tags}
      - {kind: ability_failed, flag: blocked}
      - {kind: ability_failed, flag: condition}
      - {kind: ability_failed, flag: active}
  - {at: 2t, events: {kind: ability_failed, unit: b, flag: not_granted}}
---
name: added, avatar set, started, hit, retriggered, ended, failed and removed each have a hook and an event
ironstep: 1
include: base.yaml
sweeps: {reach: {circle: 3, where: target == b}}
abilities:
  slash:
    when_active: restart
    duration: 5t
    cost: {mana: 50}
    timeline: {at: 1t, sweep: reach}
    on_grant: {call: note, with: 1}
    on_avatar: {call: note, with: 2}
    on_start: {call: note, with: 3}
    on_hit: {call: note, with: 4}
    on_retrigger: {call: note, with: 5}
    on_end: {call: note, with: 6}
    on_fail: {call: note, with: 7}
    on_revoke: {call: note, with: 8}
script:
  - {at: 0, spawn: dummy, as: c, position: [2, 1]}
  - {at: 0, grant: slash, unit: c}
  - {at: 1t, set_player: 1, unit: c}
  - {at: 2t, activate: slash, unit: c}
  - {at: 4t, activate: slash, unit: c}
  - {at: 10t, activate: slash, unit: c}
  - {at: 11t, revoke: slash, unit: c}
expect:
  - {at: 0, that: c.trace == 1, events: {kind: ability_granted, name: slash, count: 1}}
  - {at: 1t, that: c.trace == 12, events: {kind: ability_avatar_set, value: 1, count: 1}}
  - {at: 2t, that: c.trace == 123, events: {kind: ability_started, count: 1}}
  - {at: 3t, that: c.trace == 1234, events: {kind: hit, unit: b, source: c, count: 1}}
  - {at: 4t, that: c.trace == 1234563, events: [{kind: ability_retriggered, count: 1}, {kind: ability_cancelled, count: 0}]}
  - {at: 9t, that: c.trace == 123456346, events: {kind: ability_ended, flag: naturally, count: 1}}
  - {at: 10t, that: c.trace == 1234563467, events: {kind: ability_failed, count: 1}}
  - {at: 11t, that: c.trace == 12345634678, events: {kind: ability_revoked, count: 1}}
---
name: dynamic tags are counted, and gate an ability while any count is left
ironstep: 1
include: base.yaml
abilities:
  zap: {require: {none: state}, on_start: {call: used}}
script:
  - {at: 0, unit: a, do: [{grant: zap}, {add_tag: state.stunned}, {add_tag: state.stunned}]}
  - {at: 1t, every: 1t, until: 2t, remove_tag: state.stunned, unit: a}
  - {at: 0, every: 1t, activate: zap, unit: a}
expect:
  - {at: 0, that: "count(a, state) == 2", events: {kind: tag_added, name: state.stunned, count: 1}}
  - {at: 1t, that: a.uses == 0, events: {kind: tag_removed, count: 0}}
  - {at: 2t, that: a.uses == 1, events: {kind: tag_removed, name: state.stunned, count: 1}}
---
name: relationships block, cancel and require by tag
ironstep: 1
include: base.yaml
relationships:
  - {tag: ability.evade, blocks: ability.melee, cancels: ability.spell}
  - {tag: ability, require: {none: state.stunned}}
abilities:
  roll: {tags: ability.evade, duration: 5t}
  slash: {tags: ability.melee}
  chant: {tags: ability.spell, duration: infinite}
script:
  - {at: 0, unit: a, do: [{grant: roll}, {grant: slash}, {grant: chant}, {activate: chant}]}
  - {at: 1t, unit: a, do: [{activate: roll}, {activate: slash}]}
  - {at: 6t, unit: a, do: [{add_tag: state.stunned}, {activate: slash}]}
expect:
  - {at: 1t, that: "not active(a, chant)", events: {kind: ability_failed, name: slash, flag: blocked}}
  - {at: 6t, events: [{kind: ability_failed, name: slash, flag: tags}, {kind: ability_failed, flag: blocked, count: 0}]}
---
name: each unit has its own set of relationships, and can swap it
ironstep: 1
include: base.yaml
relationships:
  - {set: novice, tag: ability.melee, blocks: ability.spell}
  - {set: master, tag: ability.spell, cancels: ability.melee}
abilities:
  slash: {tags: ability.melee, duration: infinite}
  zap: {tags: ability.spell, on_start: {call: used}}
units:
  pupil: {attribute_sets: basic, abilities: [slash, zap], relationships: novice}
script:
  - {at: 0, spawn: pupil, as: p}
  - {at: 0, spawn: pupil, as: q}
  - {at: 0, set_relationships: none, unit: q}
  - {at: 0, unit: p, do: [{activate: slash}, {activate: zap}]}
  - {at: 0, unit: q, do: [{activate: slash}, {activate: zap}]}
  - {at: 1t, unit: p, do: [{set_relationships: master}, {activate: zap}]}
expect:
  - {at: 0, that: [p.uses == 0, q.uses == 1, "active(q, slash)"]}
  - {at: 1t, that: [p.uses == 1, "not active(p, slash)"]}
---
name: abilities are started, cancelled and cooled by tag
ironstep: 1
include: base.yaml
abilities:
  slash: {tags: ability.melee, duration: infinite, cooldown: 1s}
  chant: {tags: ability.spell, duration: infinite, cooldown: 1s}
script:
  - {at: 0, unit: a, do: [{grant: slash}, {grant: chant}, {activate: {tag: ability.spell}}]}
  - {at: 1t, activate: slash, unit: a}
  - {at: 2t, unit: a, do: [{cancel: {tag: ability.melee}}, {change_cooldown: {tag: ability.spell}, multiply: 0.5}]}
expect:
  - {at: 0, that: ["active(a, chant)", "not active(a, slash)"]}
  - {at: 2t, that: ["active(a, chant)", "not active(a, slash)", "cooldown(a, chant) == 29", "cooldown(a, slash) == 59"]}
