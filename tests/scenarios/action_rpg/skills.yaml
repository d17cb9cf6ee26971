name: init, check, enter, execute, break, exit and destroy are each an event
ironstep: 1
include: base.yaml
abilities:
  chant: {duration: 10t, timeline: {at: 2t, call: used}}
script:
  - {at: 0, grant: chant, unit: a}
  - {at: 1t, activate: chant, unit: a}
  - {at: 5t, cancel: chant, unit: a}
  - {at: 6t, revoke: chant, unit: a}
expect:
  - {at: 0, events: {kind: ability_granted, name: chant, count: 1}}
  - {at: 1t, events: [{kind: ability_checked, count: 1}, {kind: ability_started, count: 1}, {kind: ability_committed, count: 1}]}
  - {at: 3t, events: {kind: ability_executed, value: 2, count: 1}}
  - {at: 5t, events: [{kind: ability_cancelled, count: 1}, {kind: ability_ended, flag: early, count: 1}]}
  - {at: 6t, events: {kind: ability_revoked, count: 1}}
---
name: an instant skill starts and ends in one tick
ironstep: 1
include: base.yaml
abilities:
  zap: {button: attack, on_start: {change: damage, add: 7, unit: b}}
script: {at: 0, grant: zap, unit: a}
inputs: {at: 1t, player: 0, buttons: attack}
expect:
  - {at: 1t, that: [b.health == 93, "not active(a, zap)"], events: {kind: ability_ended, flag: naturally, count: 1}}
---
name: a time-window skill can be cast once, and only in its window
ironstep: 1
include: base.yaml
effects:
  opening: {duration: 10t, grants: {abilities: counter}}
abilities:
  counter: {on_start: [{call: used}, {remove: opening}]}
script:
  - {at: 0, apply: opening, unit: a}
  - {at: 0, apply: opening, unit: b}
  - {at: 8t, every: 1t, until: 9t, activate: counter, unit: a}
  - {at: 10t, activate: counter, unit: b}
expect:
  - {at: 10t, that: [a.uses == 1, b.uses == 0]}
---
name: a triggered skill answers an event or a tag
ironstep: 1
include: base.yaml
abilities:
  thorns: {triggers: {event: signal.damaged}, if: value >= 10, on_start: {change: seen, add: value, unit: self}}
  last_words: {triggers: {tag_added: state.dead}, on_start: {call: used}}
  dizzy: {triggers: {tag_present: state.stunned}, duration: infinite}
script:
  - {at: 0, unit: b, do: [{grant: thorns}, {grant: last_words}, {grant: dizzy}]}
  - {at: 1t, unit: b, do: [{change: damage, add: 5}, {change: damage, add: 20}, {add_tag: state.stunned}]}
  - {at: 2t, unit: b, do: [{remove_tag: state.stunned}, {change: damage, add: 75}]}
expect:
  - {at: 1t, that: [b.seen == 20, b.uses == 0, "active(b, dizzy)"]}
  - {at: 2t, that: [b.seen == 95, b.uses == 1, "not active(b, dizzy)"]}
---
name: a state skill toggles, and what is tied to it goes with it
ironstep: 1
include: base.yaml
effects:
  drain: {duration: infinite, period: 5t, modifiers: {attribute: mana, add: -1}}
abilities:
  cloak: {button: special, when_active: toggle, duration: infinite, owns: state.busy, on_start: {apply: drain, tied: true}}
script: {at: 0, grant: cloak, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: special}
  - {at: 2t, player: 0, buttons: []}
  - {at: 13t, player: 0, buttons: special}
expect:
  - {at: 12t, that: ["has(a, state.busy)", a.mana == 97]}
  - {at: 13t, that: "not has(a, state.busy)", events: {kind: ability_ended, flag: naturally}}
  - {at: 30t, that: a.mana == 97}
---
name: stages follow each other, each at its own cost, and the last begins the cooldown
ironstep: 1
include: base.yaml
abilities:
  combo:
    cooldown: 100t
    recast: 20t
    duration: 5t
    stages:
      - {cost: {stamina: 1}, timeline: {at: 2t, change: damage, add: 10, unit: b}}
      - {cost: {stamina: 2}, timeline: {at: 2t, change: damage, add: 20, unit: b}}
      - {cost: {stamina: 4}, duration: 9t, timeline: {at: 7t, change: damage, add: 40, unit: b}}
script:
  - {at: 0, grant: combo, unit: a}
  - {at: 0, every: 15t, activate: combo, unit: a}
expect:
  - {at: 14t, that: [b.health == 90, a.stamina == 99, "next_stage(a, combo) == 2", "cooldown(a, combo) == 0"]}
  - {at: 29t, that: [b.health == 70, a.stamina == 97, "next_stage(a, combo) == 3"]}
  - {at: 30t, that: "cooldown(a, combo) == 100", events: {kind: ability_started, value: 3}}
  - {at: 45t, that: [b.health == 30, a.stamina == 93, "next_stage(a, combo) == 1"], events: {kind: ability_failed, flag: cooldown}}
---
name: a recast window that lapses begins the cooldown, and the combo starts over
ironstep: 1
include: base.yaml
abilities:
  combo: {cooldown: 30t, recast: 20t, on_start: {call: note, with: stage}, stages: [{}, {}]}
script:
  - {at: 0, grant: combo, unit: a}
  - {at: 0, every: 25t, activate: combo, unit: a}
expect:
  - {at: 19t, that: ["next_stage(a, combo) == 2", "cooldown(a, combo) == 0"]}
  - {at: 20t, that: ["next_stage(a, combo) == 1", "cooldown(a, combo) == 30"]}
  - {at: 50t, that: a.trace == 11}
---
name: holding gives the time held, up to its maximum
ironstep: 1
include: base.yaml
abilities:
  draw:
    button: attack
    timeline:
      - {at: 0, hold: 30t}
      - {at: 2t, do: [{change: seen, override: held}, {change: uses, add: timed_out}]}
script: {at: 0, grant: draw, unit: a}
inputs:
  - {at: 10t, player: 0, buttons: attack}
  - {at: 22t, player: 0, buttons: []}
  - {at: 50t, player: 0, buttons: attack}
expect:
  - {at: 23t, that: [a.seen == 0, "active(a, draw)"]}
  - {at: 24t, that: [a.seen == 12, a.uses == 0, "not active(a, draw)"]}
  - {at: 81t, that: a.seen == 12}
  - {at: 82t, that: [a.seen == 30, a.uses == 1]}
---
name: a higher priority interrupts, and an equal or lower one is refused
ironstep: 1
include: base.yaml
abilities:
  slam: {group: blocking, priority: 1, duration: infinite}
  kick: {group: blocking, priority: 1}
  prayer: {group: replaceable, priority: 2, duration: infinite}
script:
  - {at: 0, unit: a, do: [{grant: slam}, {grant: kick}, {grant: prayer}, {activate: slam}, {activate: kick}]}
  - {at: 1t, activate: prayer, unit: a}
  - {at: 2t, activate: slam, unit: a}
expect:
  - {at: 0, events: {kind: ability_failed, name: kick, flag: group}}
  - {at: 1t, that: ["active(a, prayer)", "not active(a, slam)"], events: {kind: ability_cancelled, name: slam}}
  - {at: 2t, that: "active(a, prayer)", events: {kind: ability_failed, name: slam, flag: group}}
---
name: wind-up and recovery can be cancelled, each by its own abilities, and the cast by none
ironstep: 1
include: base.yaml
abilities:
  slash:
    group: blocking
    duration: 30t
    phases:
      wind_up: {owns: state.winding, yields_to: ability.evade}
      cast: {}
      recovery: {yields_to: [ability.evade, ability.spell]}
    timeline: [{at: 0, phase: wind_up}, {at: 10t, phase: cast}, {at: 20t, phase: recovery}]
  roll: {tags: ability.evade, group: blocking, on_start: {call: note, with: 1}}
  zap: {tags: ability.spell, group: blocking, on_start: {call: note, with: 2}}
script:
  - {at: 0, unit: a, do: [{grant: slash}, {grant: roll}, {grant: zap}, {activate: slash}]}
  - {at: 5t, activate: zap, unit: a}
  - {at: 15t, unit: a, do: [{activate: zap}, {activate: roll}]}
  - {at: 20t, activate: zap, unit: a}
  - {at: 40t, activate: slash, unit: a}
  - {at: 45t, activate: roll, unit: a}
expect:
  - {at: 9t, that: "has(a, state.winding)"}
  - {at: 10t, that: "not has(a, state.winding)", events: {kind: ability_phase, name: cast, count: 1}}
  - {at: 19t, that: [a.trace == 0, "active(a, slash)"]}
  - {at: 20t, that: [a.trace == 2, "not active(a, slash)"]}
  - {at: 45t, that: [a.trace == 21, "not active(a, slash)", "not has(a, state.winding)"]}
---
name: the skill's timeline plays the animations
ironstep: 1
include: base.yaml
animations: {raise: {duration: 20t}, strike: {duration: 20t}}
abilities:
  slash:
    duration: 30t
    timeline:
      - {at: 0, play: raise}
      - {at: 10t, play: strike, rate: 2}
      - {at: 12t, change: damage, add: 5, unit: b}
script: {at: 0, unit: a, do: [{grant: slash}, {activate: slash}]}
expect:
  - {at: 0, events: {kind: animation_started, name: raise, value: 1}}
  - {at: 10t, events: [{kind: animation_ended, name: raise, flag: early}, {kind: animation_started, name: strike, value: 2}]}
  - {at: 12t, that: b.health == 95}
  - {at: 20t, that: "active(a, slash)", events: {kind: animation_ended, name: strike, flag: naturally}}
---
name: an animation's notifies drive the skill, at the skill's rate, and a new animation breaks it
ironstep: 1
include: base.yaml
animations:
  swing: {duration: 40t, notifies: {at: 20t, event: signal.heavy, value: 9}}
  stumble: {duration: 5t}
abilities:
  slash: {animation: swing, rate: 2, on_event: {signal.heavy: {change: damage, add: value, unit: b}}}
script:
  - {at: 0, grant: slash, unit: a}
  - {at: 0, every: 30t, until: 30t, activate: slash, unit: a}
  - {at: 35t, play: stumble, unit: a}
expect:
  - {at: 9t, that: b.health == 100}
  - {at: 10t, that: b.health == 91}
  - {at: 19t, that: "active(a, slash)"}
  - {at: 20t, that: "not active(a, slash)"}
  - {at: 35t, events: {kind: ability_cancelled, name: slash}}
  - {at: 50t, that: b.health == 91}
---
name: a timeline waits for an event, or for its timeout
ironstep: 1
include: base.yaml
abilities:
  parry:
    timeline:
      - {at: 0, wait: signal.light, timeout: 10t}
      - {at: 0, call: note, with: "if(timed_out, 9, value)"}
script:
  - {at: 0, grant: parry, unit: a}
  - {at: 0, every: 20t, activate: parry, unit: a}
  - {at: 4t, event: signal.light, value: 3, unit: a}
expect:
  - {at: 3t, that: a.trace == 0}
  - {at: 4t, that: a.trace == 3}
  - {at: 29t, that: a.trace == 3}
  - {at: 30t, that: a.trace == 39}
---
name: a press inside the buffer starts as soon as it can, and an earlier one is lost
ironstep: 1
include: base.yaml
abilities:
  slash: {button: attack, duration: 20t, buffer: 5t, on_start: [{call: used}, {change: seen, override: tick}]}
script: {at: 0, grant: slash, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: attack}
  - {at: 2t, player: 0, buttons: []}
  - {at: 18t, player: 0, buttons: attack}
  - {at: 19t, player: 0, buttons: []}
  - {at: 30t, player: 0, buttons: attack}
  - {at: 31t, player: 0, buttons: []}
expect:
  - {at: 60t, that: [a.uses == 2, a.seen == 21]}
---
name: a global cooldown holds back every spell, beside each one's own
ironstep: 1
include: base.yaml
abilities:
  fire: {cooldown: 30t, shared_cooldowns: {global: 10t}, on_start: {call: note, with: 1}}
  frost: {cooldown: 30t, shared_cooldowns: {global: 10t}, on_start: {call: note, with: 2}}
  kick: {on_start: {call: note, with: 3}}
script:
  - {at: 0, unit: a, do: [{grant: fire}, {grant: frost}, {grant: kick}]}
  - {at: 0, every: 1t, unit: a, do: [{activate: fire}, {activate: frost}]}
  - {at: 1t, activate: kick, unit: a}
expect:
  - {at: 9t, that: a.trace == 13}
  - {at: 10t, that: a.trace == 132}
  - {at: 29t, that: a.trace == 132}
  - {at: 30t, that: a.trace == 1321}
---
name: an ultimate changes what another skill's button does, while it lasts
ironstep: 1
include: base.yaml
effects:
  ascended: {duration: 10t, replaces: {spark: inferno}}
abilities:
  spark: {button: attack, cost: {mana: 1}, on_start: {call: note, with: 1}}
  inferno: {cost: {mana: 10}, on_start: {call: note, with: 2}}
  ascend: {button: special, on_start: {apply: ascended}}
script: {at: 0, unit: a, do: [{grant: spark}, {grant: ascend}]}
inputs:
  - {at: 1t, player: 0, buttons: attack}
  - {at: 2t, player: 0, buttons: special}
  - {at: 11t, player: 0, buttons: attack}
  - {at: 12t, player: 0, buttons: []}
  - {at: 13t, player: 0, buttons: attack}
expect:
  - {at: 13t, that: [a.trace == 121, a.mana == 88]}
---
name: movement, an effect, a summon and a transformation outlive the cast, unless they are tied
ironstep: 1
include: base.yaml
effects:
  frozen: {duration: 20t, grants: {tags: state.stunned}}
  bear_form: {duration: 30t, modifiers: {attribute: attack, multiply: 2}, grants: {abilities: maul}}
abilities:
  maul: {}
  wild_call:
    duration: 5t
    timeline:
      - {at: 1t, dash: 5, duration: 10t, angle: 90}
      - {at: 2t, apply: frozen, unit: b}
      - {at: 3t, spawn: dummy, owner: self, lifetime: 20t, as: cub}
      - {at: 3t, spawn: dummy, owner: self, tied: true}
      - {at: 4t, apply: bear_form}
script: {at: 0, unit: a, do: [{grant: wild_call}, {activate: wild_call}]}
expect:
  - {at: 3t, events: {kind: spawned, count: 2}}
  - {at: 5t, that: ["not active(a, wild_call)", a.position.y == 2.5], events: {kind: destroyed, count: 1}}
  - {at: 21t, that: [a.position.y == 5, "has(b, state.stunned)", a.attack == 20, "granted(a, maul)"]}
  - {at: 23t, that: "not has(b, state.stunned)", events: {kind: destroyed, count: 1}}
  - {at: 34t, that: [a.attack == 10, "not granted(a, maul)"]}
---
name: damage, cost and cooldown grow by level, down to the least cooldown
ironstep: 1
include: base.yaml
curves: {power: {1: 10, 5: 30}}
abilities:
  bolt:
    cost: {mana: 4 + level}
    cooldown: 50t - 10 * level
    min_cooldown: 15t
    on_start: {change: damage, add: "curve(power, level)", unit: b}
script:
  - {at: 0, unit: a, do: [{grant: bolt, level: 2}, {activate: bolt}]}
  - {at: 30t, unit: a, do: [{grant: bolt, level: 4}, {activate: bolt}]}
expect:
  - {at: 0, that: [b.health == 85, a.mana == 94, "cooldown(a, bolt) == 30"]}
  - {at: 30t, that: [b.health == 60, a.mana == 86, "cooldown(a, bolt) == 15"]}
